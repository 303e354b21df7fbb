"""Detecting again around rows that were small in the detector's input, where neighbouring rows merge or go missing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from meterstudio.imaging.geometry import enclosing, extent, iou
from meterstudio.inference.detectors.base import MIN_SCORE, Detection, Detector
from meterstudio.inference.lazy_image import LazyImage
from meterstudio.inference.result import Result


@dataclass(frozen=True)
class CloseUpThresholds:
    """When a close-up is worth its time, and what it takes in."""

    small_height: float = 15
    """A row with fewer pixels across it, in the detector's input, is looked at again. That is under two cells."""
    clear_evidence: float = 0.8
    """So is one that reads with less evidence."""
    margin: float = 4
    """How much is taken in around the rows, in their heights, which is room for three more above or below."""
    min_zoom: float = 1.3
    """A close-up that magnifies less would show nothing new."""
    same_iou: float = 0.7
    """A detection that overlaps a clearly read row this much is not read again."""


THRESHOLDS = CloseUpThresholds()


def detect_closer(detector: Detector, image: LazyImage, results: Sequence[Result], input_size: int) -> list[Detection]:
    """New detections around the rows among `results`, in the photo's pixels. There are none if all is plain already."""
    rows = [each for each in results if each.label_class.kind.spec.is_row and each.score >= MIN_SCORE]
    if all(row.is_clear_counter for row in rows):
        return []
    heights = [extent(np.array(row.corners))[1] for row in rows]
    clear = [row for row in rows if row.evidence >= THRESHOLDS.clear_evidence]
    is_small = min(heights) * input_size / max(image.size) < THRESHOLDS.small_height
    if not is_small and len(clear) == len(rows):
        return []
    around = enclosing(np.vstack([row.corners for row in rows]))
    bounds = np.add(around, np.array([-1, -1, 1, 1]) * THRESHOLDS.margin * max(heights))
    bounds = np.clip(bounds, 0, image.size * 2)
    side = float((bounds[2:] - bounds[:2]).max())
    if side * THRESHOLDS.min_zoom > max(image.size):
        return []
    pixels, scale = image.showing(side, input_size)
    left, top, right, bottom = (bounds / np.tile(scale, 2)).round().astype(int).tolist()
    if right <= left or bottom <= top:
        return []
    detections = []
    for found in detector(LazyImage(pixels[top:bottom, left:right]), MIN_SCORE):
        x1, y1, x2, y2 = np.add(found.bounds, (left, top, left, top)).tolist()
        detections.append(replace(found, bounds=(x1, y1, x2, y2), quad=found.quad + (left, top)).scaled(scale))
    return [each for each in detections if all(iou(each.bounds, row.box) < THRESHOLDS.same_iou for row in clear)]
