"""The closer look for a display's point."""

import cv2
import numpy as np
import pytest

from meterstudio.kinds import Kind
from meterstudio.synth.display_glyphs import SegmentTypeface
from meterstudio.synth.rng import Rng


def lcd(seed, has_point):
    """Tall, narrow digits at an even pitch, perhaps with a speck of a point before the last."""
    typeface = SegmentTypeface(Rng(seed), 0.3, glowing=False)
    mask = np.zeros((200, 440), np.uint8)
    for place, digit in enumerate("036620"):
        typeface.draw(mask, digit, 30 + 64 * place, 20, 48, 160)
    if has_point:
        cv2.circle(mask, (round(342 - typeface.slant * 76), 176), 4, (255,), -1, cv2.LINE_AA)
    ink = mask[..., None] / 255
    return (np.array([60, 210, 40]) * (1 - 0.7 * ink)).astype(np.uint8)


@pytest.mark.parametrize(("has_point", "reading"), [(True, "03662.0"), (False, "036620")])
def test_a_tiny_point_is_seen_and_none_is_invented(starter, has_point, reading):
    results = [starter.read(lcd(seed, has_point), Kind.DIGITS)[0] for seed in range(6)]
    assert sum(result.reading == reading for result in results) >= 5
    assert all(result.reading == reading or result.needs_review for result in results)
