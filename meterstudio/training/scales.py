"""Learns a dial's scale from typed values: its range, how uneven it is, and where the pointers must have been.

A *fraction* is how far the needle has turned along the scale, and a *share* how far its value lies along the range.
Bearings and spans are in turns.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from meterstudio import UserError
from meterstudio.imaging.geometry import Array
from meterstudio.inference.config import ClassPriors
from meterstudio.inference.recognizers.dial_reader import DialEstimate
from meterstudio.inference.recognizers.dial_scale import fit_curve
from meterstudio.inference.recognizers.gauges.printed_scale import PrintedScale
from meterstudio.inference.recognizers.gauges.scale_choice import has_range
from meterstudio.kinds import LabelClass
from meterstudio.kinds.dial import scale_distance
from meterstudio.kinds.numbers import share_of_range
from meterstudio.language import tr
from meterstudio.training.dataset import LabelledDial

_MIN_DIALS_FOR_A_CURVE = 8
_MAX_EXCEPTION_SHARE = 0.1
_UNEVEN = 0.025
"""A scale whose curve leaves a straight line by this share is trusted only near the fractions that were labelled."""
_TAUGHT_MARGIN = 0.08
_MAX_DIALS_FOR_A_RANGE = 300
"""The estimate compares every pair."""
_MIN_FRACTIONS_APART = 0.12
_MIN_PAIRS = 4
_SAME_SPAN = 0.08
"""Two scales whose spans differ by less than this share are of one make."""
_NEEDLE_MISTAKEN = 0.06
_NEEDLE_CONFIRMED = 0.02
"""How far the estimated fraction is from the typed one when the needle was surely misjudged, and surely was not."""
_ROUNDING = 0.005
"""A value that was read from its box's points is within this share of them."""
_LEAST_FITTING_SHARE = 0.8


def learn_scale(label_class: LabelClass, dials: Sequence[LabelledDial]) -> ClassPriors:
    """Fit a class's range, if it has none, and its curve from fraction to share.

    A few dials with a range of their own are exceptions, and are left out. With more, the class has no one scale.
    """
    if not dials:
        return ClassPriors()
    if _has_gauges_of_several_ranges(label_class, dials):
        return ClassPriors(mixed_ranges=True)
    implied = _implied_range(label_class, dials)
    ranges = Counter(_range_of(dial, label_class) or implied for dial in dials)
    usual_range = label_class.scale.range or ranges.most_common(1)[0][0]
    exceptions = len(dials) - ranges[usual_range]
    if not ranges[usual_range] or exceptions > max(1, _MAX_EXCEPTION_SHARE * len(dials)):
        return ClassPriors(mixed_ranges=True)
    dials = [dial for dial in dials if (_range_of(dial, label_class) or implied) == usual_range]
    fractions = np.array([_directed(dial.estimate.fraction, label_class) for dial in dials])
    values = np.array([dial.value for dial in dials])
    start, end = usual_range or _estimated_range(label_class, fractions, values)
    if label_class.wraps or len(dials) < _MIN_DIALS_FOR_A_CURVE:
        return ClassPriors(range=(start, end))
    curve = fit_curve(fractions.clip(0, 1), (values - start) / (end - start))
    taught = (0.0, 1.0)
    if np.abs(curve - np.linspace(0, 1, len(curve))).max() > _UNEVEN:
        low, high = np.percentile(fractions, (1, 99)).tolist()
        taught = (round(low - _TAUGHT_MARGIN, 3), round(high + _TAUGHT_MARGIN, 3))
    return ClassPriors(range=(start, end), curve=tuple(curve.round(4).tolist()), taught=taught)


def _implied_range(label_class: LabelClass, dials: Sequence[LabelledDial]) -> tuple[float, float] | None:
    """The range that most suggestions came with, if the values that were typed with no range fit it too."""
    stated = Counter(ends for dial in dials if (ends := _range_of(dial, label_class)))
    if not stated:
        return None
    ends, _ = stated.most_common(1)[0]
    fitting = [
        abs(share_of_range(dial.value, ends) - _directed(dial.estimate.fraction, label_class)) < _NEEDLE_MISTAKEN
        for dial in dials
        if _range_of(dial, label_class) is None
    ]
    return ends if sum(fitting) >= _LEAST_FITTING_SHARE * len(fitting) else None


def _has_gauges_of_several_ranges(label_class: LabelClass, dials: Sequence[LabelledDial]) -> bool:
    """Whether values that were typed with no range are borne out by numerals of different ranges."""
    unranged = [dial for dial in dials if _range_of(dial, label_class) is None]
    scales = [scale for dial in unranged if (scale := _scale_showing_value(dial))]
    if not scales:
        return False
    usual_range, _ = Counter(scale.range for scale in scales).most_common(1)[0]
    # Where a dual gauge's other scale is the usual one, a value that fits both is no exception.
    exceptions = [dial for dial in unranged if _scale_showing_value(dial) and not _prints_range(dial, usual_range)]
    return len(exceptions) > _MAX_EXCEPTION_SHARE * len(scales)


def _prints_range(dial: LabelledDial, ends: tuple[float, float]) -> bool:
    return any(has_range(scale, ends) for scale in dial.printed)


def _scale_showing_value(dial: LabelledDial) -> PrintedScale | None:
    """The printed scale on which the needle, as it was seen, points at about the typed value."""
    for scale in dial.printed:
        low, high = scale.range
        if abs(scale.value_at(dial.estimate.needle) - dial.value) < _NEEDLE_MISTAKEN * (high - low):
            return scale
    return None


def _printed_scale_of(dial: LabelledDial, ends: tuple[float, float] | None) -> PrintedScale | None:
    """The printed scale that a dial's value was typed in, given the range that it was typed in if that is known."""
    if ends:
        return next((scale for scale in dial.printed if has_range(scale, ends) and scale.multiplier == 1), None)
    holding = [scale for scale in dial.printed if scale.range[0] <= dial.value <= scale.range[1]]
    return _scale_showing_value(dial) or (holding[0] if len(dial.printed) == len(holding) == 1 else None)


def place_pointers(label_class: LabelClass, priors: ClassPriors, dials: Sequence[LabelledDial]) -> None:
    """Give each dial's sample the pointers that the starter models saw, moved until they agree with its typed value."""
    if not dials:
        return
    usual_span = max(float(np.median([dial.estimate.span for dial in dials])), 1e-3)
    for dial in dials:
        ends = _range_of(dial, label_class) or priors.range
        is_usual = ends is not None and ends == priors.range
        if _points_show_value(dial, ends):
            on_dial = [dial.estimate.needle, dial.estimate.start, dial.estimate.end]
            _set_pointers(dial, on_dial[:1] if label_class.wraps else on_dial)
            continue
        if not is_usual and (printed := _printed_scale_of(dial, ends)):
            _set_pointers(dial, [printed.bearing_of(dial.value), dial.estimate.start, dial.estimate.end])
            continue
        if ends is None:
            continue
        # A dial with another range is of another make, to which the class's curve and span do not apply.
        curve = priors.curve if is_usual else ClassPriors().curve
        trust_own_span = not is_usual or dial.box.dial is not None or len(dials) < _MIN_DIALS_FOR_A_CURVE
        share = share_of_range(dial.value, ends)
        fraction = _directed(float(np.interp(share, curve, np.linspace(0, 1, len(curve)))), label_class)
        if label_class.wraps:
            bearings = [dial.estimate.needle + fraction - dial.estimate.fraction]
        else:
            bearings = _corrected_bearings(dial.estimate, fraction, usual_span, trust_own_span)
        _set_pointers(dial, bearings)


def _points_show_value(dial: LabelledDial, ends: tuple[float, float] | None) -> bool:
    """Whether a box's points can be taught as they are, since its value does not say otherwise."""
    points = dial.box.dial
    if points is None or ends is None:
        return False
    return scale_distance(points.share, share_of_range(dial.value, ends), wraps=points.wraps) < _ROUNDING


def _set_pointers(dial: LabelledDial, bearings: Sequence[float]) -> None:
    dial.sample.annotations[0].pointers = np.array([dial.estimate.point(each) for each in bearings], np.float32)


def _corrected_bearings(
    estimate: DialEstimate, fraction: float, usual_span: float, trust_own_span: bool
) -> list[float]:
    """The bearings of the needle and of the scale's start and end, such that the needle stands at `fraction`."""
    span = estimate.span
    error = abs(fraction - estimate.fraction)
    has_usual_span = abs(span / usual_span - 1) < _SAME_SPAN
    if has_usual_span and error > _NEEDLE_MISTAKEN:
        # The ends look right, so it is the needle that was mistaken.
        return [estimate.start + fraction * span, estimate.start, estimate.start + span]
    # Another make, read rightly, may span another angle. Otherwise the usual span is the better guess.
    is_other_make = not has_usual_span and error < _NEEDLE_CONFIRMED
    if not is_other_make and not trust_own_span:
        span = usual_span
    return [estimate.needle, estimate.needle - fraction * span, estimate.needle + (1 - fraction) * span]


def _range_of(dial: LabelledDial, label_class: LabelClass) -> tuple[float, float] | None:
    """The range that a dial's value was typed in: its box's own, or else its class's."""
    return label_class.scale.overridden_by(dial.box.scale).range


def _directed(fraction: float, label_class: LabelClass) -> float:
    """Convert between a clockwise fraction and one in the direction in which the class's values rise."""
    return 1 - fraction if label_class.counterclockwise else fraction


def _estimated_range(label_class: LabelClass, fractions: Array, values: Array) -> tuple[float, float]:
    """The Theil–Sen line through the labels, which a few wrong ones do not move, at fractions 0 and 1."""
    fractions = fractions[:_MAX_DIALS_FOR_A_RANGE]
    values = values[:_MAX_DIALS_FOR_A_RANGE]
    runs = fractions[:, None] - fractions
    rises = values[:, None] - values
    apart = runs > _MIN_FRACTIONS_APART
    slope = float(np.median(rises[apart] / runs[apart])) if apart.sum() >= _MIN_PAIRS else 0
    if not slope:
        raise UserError(
            tr(
                "The labels of “{name}” do not show its range. "
                "Enter the range in the class's settings, or label photos with the needle in other places.",
                name=label_class.name,
            )
        )
    start = float(np.median(values - slope * fractions))
    return round(start, 4), round(start + slope, 4)
