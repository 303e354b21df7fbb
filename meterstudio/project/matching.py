"""Deciding whether two boxes on one photo mark the same thing. Boxes are compared by their upright bounds."""

from meterstudio.project.model import Box, Point

_NUDGE = 0.15
"""How far an edge may have moved, as a share of the box's short side, for it to be the same label still."""
_SHARE_OF_SMALLER = 0.65
_SHARE_OF_LARGER = 0.25
"""Two boxes of one object share this much. The second limit keeps a digit apart from the row that holds it."""
_SAME_OBJECT_IOU = 0.6
"""Boxes that overlap this much are one object, whatever their classes."""


def same_label(first: Box, second: Box) -> bool:
    """Whether they are one label, perhaps nudged since it was first imported."""
    if first.class_id != second.class_id:
        return False
    slack = _NUDGE * min(second.width, second.height)
    return all(abs(a - b) <= slack for a, b in zip(first.bounds, second.bounds, strict=True))


def same_object(first: Box, second: Box) -> bool:
    """Whether they are of one class and mark one object, however differently they were drawn."""
    if first.class_id != second.class_id:
        return False
    smaller, larger = sorted((_area(first), _area(second)))
    return _intersection(first, second) > max(_SHARE_OF_SMALLER * smaller, _SHARE_OF_LARGER * larger)


def duplicates(suggestion: Box, box: Box) -> bool:
    """Whether a suggestion only repeats a box, in that box's class or in another."""
    shared = _intersection(suggestion, box)
    union = _area(suggestion) + _area(box) - shared
    return shared > _SAME_OBJECT_IOU * union or same_object(suggestion, box)


def holds_centre(box: Box, other: Box) -> bool:
    """Whether the centre of `other` lies in `box`."""
    return holds_point(box, other.centre)


def holds_point(box: Box, point: Point) -> bool:
    left, top, right, bottom = box.bounds
    x, y = point
    return left <= x <= right and top <= y <= bottom


def readings_differ(first: Box, second: Box) -> bool:
    """Whether both say what the meter shows, and say different things. "Unreadable" counts as saying something."""
    if not (first.is_read and second.is_read):
        return False
    return (first.reading, first.unreadable) != (second.reading, second.unreadable)


def _area(box: Box) -> float:
    left, top, right, bottom = box.bounds
    return (right - left) * (bottom - top)


def _intersection(first: Box, second: Box) -> float:
    a, b = first.bounds, second.bounds
    width = min(a[2], b[2]) - max(a[0], b[0])
    height = min(a[3], b[3]) - max(a[1], b[1])
    return max(width, 0) * max(height, 0)
