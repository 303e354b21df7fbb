"""Signs on a counter that the reader overlooks: an unclear carry, and a last wheel in another colour."""

import math
from statistics import median

import cv2
import numpy as np

from meterstudio.imaging.geometry import Array
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.recognizers import digit_decoding
from meterstudio.inference.recognizers.digit_reader import DigitReaderOutput

_UNSEEN_LEAD = (-0.35, 0.1)
"""The reader does not take a wheel to be turning if it puts it this near its digit."""
_MAX_SHIFT = 12
_SLACK = 4
"""In pixels of the strip, of which a row has 35: the shifts that are tried, and the most that sound wheels have."""
_CORE = 0.35
"""How far a wheel's face reaches from its middle, in pitches. Beyond that are its edges."""
_INVERTED_RATIO = 2.2
"""A wheel whose ground is this many times lighter or darker than the others' has another colour."""
_INVERTED_POLARITY = 0.5
"""So has one whose ink, like theirs, is this clearly light or dark, but the other way round."""
_DIGIT_REACH = 0.25
"""How far a digit reaches from its wheel's middle, in pitches."""
_STROKE = np.ones((7, 7), np.uint8)
"""Wider than a digit's strokes are in the strip."""


def wheel_doubts(output: DigitReaderOutput, text: str, *, knows_decimals: bool) -> list[Doubt]:
    """The doubts about a counter that was read as `text`."""
    digits = text.replace(".", "")
    if len(digits) < 3 or len(output.positions) != len(digits):
        return []
    grey = cv2.cvtColor(output.strip, cv2.COLOR_RGB2GRAY)
    middles = digit_decoding.digit_spans(output.characters).mean(1) * grey.shape[1] / len(output.characters)
    pitch = median(np.diff(middles).tolist())
    wheels = [grey[:, _columns_around(x, _CORE * pitch)] for x in middles]
    doubts = []
    if digit_decoding.is_between_carries(digits, output.positions) or _may_carry_early(
        wheels, output.positions, digits
    ):
        doubts.append(Doubt.UNCLEAR_CARRY)
    if not knows_decimals and "." not in text and _ends_in_other_colour(wheels, grey, middles, pitch):
        doubts.append(Doubt.DECIMALS)
    return doubts


def _may_carry_early(wheels: list[Array], positions: list[float], digits: str) -> bool:
    """Whether the wheel before the last nines stands higher or lower than those before it.

    On a worn counter it has then all but carried. The reader takes it for the next digit, and reads ten too high.
    """
    index = len(digits.rstrip("9")) - 1
    if not 0 < index < len(digits) - 1:
        return False
    least, most = _UNSEEN_LEAD
    if not least < digit_decoding.lead(positions[index], digits[index]) < most:
        return False
    *others, own = (np.abs(cv2.Sobel(wheel, cv2.CV_32F, 1, 0)).mean(1) for wheel in wheels[: index + 1])
    usual = np.mean(others, 0)
    shifts = np.arange(-_MAX_SHIFT, _MAX_SHIFT + 1)
    likeness = [np.roll(usual, shift) @ own for shift in shifts]
    return bool(abs(shifts[np.argmax(likeness)]) > _SLACK)


def _ends_in_other_colour(wheels: list[Array], grey: Array, middles: Array, pitch: float) -> bool:
    """Whether the last wheel is black after white ones, or the reverse. On some makes that marks a decimal.

    Shadow and glare can level the wheels' grounds, so it also counts if the last digit's ink is the other way round.
    """
    margin = len(grey) // 5
    *grounds, last_ground = (_median_level(wheel[margin:-margin]) + 10 for wheel in wheels)
    other_ground = abs(math.log(last_ground / median(grounds), _INVERTED_RATIO))
    *inks, last_ink = _ink_polarities(grey, middles, pitch)
    usual_ink = median(inks)
    other_ink = min(abs(usual_ink), abs(last_ink)) / _INVERTED_POLARITY if usual_ink * last_ink < 0 else 0
    return other_ground + other_ink > 1


def _ink_polarities(grey: Array, middles: Array, pitch: float) -> list[float]:
    """For each wheel, the log of the energy of its thin light strokes over that of its dark ones."""
    margin = len(grey) // 4
    light, dark = (
        np.square(cv2.morphologyEx(grey, operation, _STROKE)[margin:-margin], dtype=np.float32).mean(0)
        for operation in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT)
    )
    spans = (_columns_around(x, _DIGIT_REACH * pitch) for x in middles)
    return [math.log((light[span].mean() + 1) / (dark[span].mean() + 1)) for span in spans]


def _columns_around(middle: float, reach: float) -> slice:
    return slice(max(0, int(middle - reach)), int(middle + reach) + 1)


def _median_level(grey: Array) -> int:
    """From a histogram, which is several times quicker than `np.median`."""
    return int(np.bincount(grey.ravel()).cumsum().searchsorted(grey.size / 2))
