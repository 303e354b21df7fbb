"""A closer look for a display's decimal point, which may be a single pixel in the reader's usual crop.

Seeing a point is strong evidence and missing one is weak, so the crop that shows it best decides.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from meterstudio.imaging.geometry import Array, grown
from meterstudio.inference.crops import Strip
from meterstudio.inference.recognizers.digit_reader import DigitNetwork, DigitReaderOutput, SeenPoint
from meterstudio.kinds.numbers import decimal_count, digit_count

_MAGNIFIED = ((0.97, 0.8), (0.97, 0.92))
"""How each closer crop is grown, along the row and across it."""
_SHARPENING = 1.2
_SHARPENING_SIGMA = 2
_MAX_POINTLESS = 0.05
"""With less probability of having no point, a row needs no closer look."""
_CAUTION = 3
"""The best of several crops may have found a speck of dirt, so its probability is raised to this power."""
_LEAST_SEEN = 0.1


def with_small_point(
    network: DigitNetwork, strip: Strip, image: Array, quad: Array, outputs: Sequence[DigitReaderOutput], digits: int
) -> list[DigitReaderOutput]:
    """The outputs for a row of so many digits, each told of any point that one of them or a closer crop shows."""
    places = [_places(output, digits) for output in outputs]
    if all(each[0] < _MAX_POINTLESS for each in places):
        return list(outputs)
    crops = [_sharpened(strip.cut(image, grown(quad, *growth))) for growth in _MAGNIFIED]
    if not _has_dark_digits(crops[0]):
        # A glowing point is never small, and sharpening would make one of any blob.
        return list(outputs)
    places += [_places(output, digits) for output in network.read(crops)]
    seen = [SeenPoint(place, prob**_CAUTION) for each in places for place, prob in each.items() if 0 < place < digits]
    best = max(seen, key=lambda each: each.probability, default=None)
    if best is None or best.probability < _LEAST_SEEN:
        return list(outputs)
    return [replace(output, seen_point=best) for output in outputs]


def _places(output: DigitReaderOutput, digits: int) -> dict[int, float]:
    """The probability of a reading with so many digits, by its number of decimals."""
    places: dict[int, float] = defaultdict(float)
    for text, prob in output.readings.items():
        if digit_count(text) == digits and text.count(".") <= 1:
            places[decimal_count(text)] += prob
    return places


def _has_dark_digits(crop: Array) -> bool:
    """Digits cover less than half of a row, so they pull its mean away from its median."""
    height, width = crop.shape[:2]
    middle = cv2.cvtColor(crop[height // 5 : -height // 5, width // 3 : -width // 3], cv2.COLOR_RGB2GRAY)
    return bool(middle.mean() < np.median(middle))


def _sharpened(crop: Array) -> Array:
    """By an unsharp mask."""
    return cv2.addWeighted(crop, 1 + _SHARPENING, cv2.GaussianBlur(crop, (0, 0), _SHARPENING_SIGMA), -_SHARPENING, 0)
