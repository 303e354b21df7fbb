"""Telling, before it is read, a detection that is only a part of a utility meter's face."""

from collections.abc import Sequence

from meterstudio.imaging.geometry import area, overlap
from meterstudio.inference.detectors.base import Detection
from meterstudio.inference.result import Result
from meterstudio.kinds import LabelClass
from meterstudio.kinds.numbers import digit_count

_FEWEST_WHEELS = 5
"""A shorter counter may be a gauge's own, as on a surge arrester's monitor."""
_MAX_DIAL_SCORE = 0.6
_MAX_DISPLAY_SCORE = 0.45
_INSIDE_SHARE = 0.5


def is_mistaken_face(detection: Detection, label_class: LabelClass, results: Sequence[Result]) -> bool:
    """Whether a weak detection is the round face around a clear counter, or a label that passes for a display."""
    counters = [each for each in results if each.is_clear_counter and digit_count(each.reading or "") >= _FEWEST_WHEELS]
    if label_class.kind.spec.is_continuous:
        is_around = any(overlap(each.box, detection.bounds) > _INSIDE_SHARE * area(each.box) for each in counters)
        return is_around and detection.score < _MAX_DIAL_SCORE
    is_other_row = label_class.kind.spec.is_row and any(each.label_class.id != label_class.id for each in counters)
    return is_other_row and detection.score < _MAX_DISPLAY_SCORE
