"""The edits that a person makes to a dial's points and range, and what they do to its value."""

from dataclasses import replace

from meterstudio.kinds import LabelClass, Scale
from meterstudio.kinds.dial import dial_reading, scale_distance
from meterstudio.kinds.numbers import NUMBER, share_of_range
from meterstudio.project.dial_points import DialPart, DialPoints
from meterstudio.project.model import Box, Origin, Point

_SCALE_RADIUS = 0.4
"""Where a usual dial's scale lies, as a share of its box's shorter side."""
_SAME_SHARE = 0.01


def with_usual_points(box: Box, label_class: LabelClass) -> Box:
    """The box with the points of a usual dial, for a person to drag into place."""
    share = _share_of_reading(box, label_class)
    points = DialPoints.usual(
        box.centre,
        _SCALE_RADIUS * min(box.width, box.height),
        0.5 if share is None else share,
        wraps=label_class.wraps,
        counterclockwise=label_class.counterclockwise,
    )
    return replace(box, dial=points)


def with_part_moved(box: Box, part: DialPart, point: Point, label_class: LabelClass) -> Box:
    """The box with one of its dial's points moved."""
    if box.dial is None:
        return box
    return _with_value_following(box, replace(box, dial=box.dial.with_part(part, point)), label_class)


def with_scale(box: Box, scale: Scale, label_class: LabelClass) -> Box:
    """The box with another scale of its own."""
    rescaled = replace(box, scale=scale)
    if _scale(rescaled, label_class).range == _scale(box, label_class).range:
        return rescaled
    return _with_value_following(box, rescaled, label_class)


def _with_value_following(before: Box, after: Box, label_class: LabelClass) -> Box:
    """`after` with the value that its points show, unless a person has typed one that the points did not show."""
    scale = _scale(after, label_class)
    if before.dial is None or after.dial is None or scale.range is None or before.unreadable:
        return after
    if before.reading and before.origin is not Origin.MODEL:
        typed = _share_of_reading(before, label_class)
        if typed is None or scale_distance(typed, before.dial.share, wraps=before.dial.wraps) > _SAME_SHARE:
            return after
    return replace(after, reading=dial_reading(after.dial.share, scale.range, scale.decimals, wraps=after.dial.wraps))


def _share_of_reading(box: Box, label_class: LabelClass) -> float | None:
    ends = _scale(box, label_class).range
    if ends is None or not box.reading or not NUMBER.fullmatch(box.reading):
        return None
    return share_of_range(float(box.reading), ends)


def _scale(box: Box, label_class: LabelClass) -> Scale:
    return label_class.scale.overridden_by(box.scale)
