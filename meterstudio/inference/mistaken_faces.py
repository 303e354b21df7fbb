"""Rules out, before they are read, false detections on the face of a meter or gauge that has been read."""

import math
from collections.abc import Sequence

import numpy as np

from meterstudio.imaging.geometry import Array, area, extent, overlap
from meterstudio.inference.config import DISPLAY_CLASS_INDEX
from meterstudio.inference.detectors.base import Detection
from meterstudio.inference.result import Result
from meterstudio.kinds import LabelClass
from meterstudio.kinds.numbers import digit_count

_FEWEST_WHEELS = 5
"""A shorter counter may be a gauge's own, as on a surge arrester's monitor."""
_MAX_SCORE = 0.62
"""A detection that scores this much is always read."""
_MAX_FACE_SCORE = 0.8
"""The same for a dial on a counter's face, since a water meter is as round as a gauge."""
_MIN_GAUGE_EVIDENCE = 0.3
_INSIDE_SHARE = 0.8
"""A display with this share of its box inside a gauge that has that much evidence is the gauge's own print."""
_FACE_REACH = 1.3
"""How far a meter's sub-dials are from its counter at most, in that counter's lengths."""


def counters_first(detections: Sequence[Detection]) -> list[Detection]:
    """The starter models' counters, then their dials, and then their displays. Each may rule out some of the next."""
    return sorted(detections, key=lambda each: (each.class_index == DISPLAY_CLASS_INDEX, each.class_index))


def is_mistaken_face(detection: Detection, label_class: LabelClass, results: Sequence[Result]) -> bool:
    """Whether a weak detection is the round face or a sub-dial of a clear counter, or print taken for a display."""
    is_dial = label_class.kind.spec.is_continuous
    if detection.score >= (_MAX_FACE_SCORE if is_dial else _MAX_SCORE):
        return False
    counters = [each for each in results if each.is_clear_counter and digit_count(each.reading or "") >= _FEWEST_WHEELS]
    if is_dial:
        return is_on_a_counters_face(detection.quad.mean(0), counters)
    if detection.class_index != DISPLAY_CLASS_INDEX:
        return False
    gauges = [each for each in results if each.dial and each.evidence > _MIN_GAUGE_EVIDENCE]
    is_numeral = any(overlap(each.box, detection.bounds) > _INSIDE_SHARE * area(detection.bounds) for each in gauges)
    return is_numeral or bool(counters)


def is_on_a_counters_face(point: Array, results: Sequence[Result]) -> bool:
    """Whether a point of the photo lies near one of the clear counters among the results."""
    counters = [np.array(result.corners) for result in results if result.is_clear_counter]
    return any(math.dist(point, quad.mean(0)) < _FACE_REACH * extent(quad)[0] for quad in counters)
