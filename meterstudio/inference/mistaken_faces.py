"""Telling, before it is read, a detection that is only a part of a utility meter's face."""

import math
from collections.abc import Sequence

import numpy as np

from meterstudio.imaging.geometry import Array, extent
from meterstudio.inference.detectors.base import Detection
from meterstudio.inference.result import Result
from meterstudio.kinds import LabelClass
from meterstudio.kinds.numbers import digit_count

_FEWEST_WHEELS = 5
"""A shorter counter may be a gauge's own, as on a surge arrester's monitor."""
_MAX_SCORE = 0.62
_FACE_REACH = 1.3
"""How far a meter's sub-dials are from its counter at most, in that counter's lengths."""


def is_mistaken_face(detection: Detection, label_class: LabelClass, results: Sequence[Result]) -> bool:
    """Whether a weak detection is the round face or a sub-dial of a clear counter, or a label taken for a display."""
    if detection.score >= _MAX_SCORE:
        return False
    counters = [each for each in results if each.is_clear_counter and digit_count(each.reading or "") >= _FEWEST_WHEELS]
    if label_class.kind.spec.is_continuous:
        return is_on_a_counters_face(detection.quad.mean(0), counters)
    return label_class.kind.spec.is_row and any(each.label_class.id != label_class.id for each in counters)


def is_on_a_counters_face(point: Array, results: Sequence[Result]) -> bool:
    """Whether a point of the photo lies near one of the clear counters among the results."""
    counters = [np.array(result.corners) for result in results if result.is_clear_counter]
    return any(math.dist(point, quad.mean(0)) < _FACE_REACH * extent(quad)[0] for quad in counters)
