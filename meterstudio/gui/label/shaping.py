"""How dragging and nudging change a box. Boxes stay on their photo, whose `size` is in pixels."""

import math
from collections.abc import Sequence
from dataclasses import replace

from meterstudio.project.model import Box, Point

Size = tuple[int, int]
Grip = tuple[int, int]
"""Which sides a handle holds: -1 is left or top, 1 is right or bottom, 0 is neither."""
GRIPS: list[Grip] = [(-1, -1), (1, -1), (1, 1), (-1, 1), (0, -1), (1, 0), (0, 1), (-1, 0)]
_SHORTEST_SIDE = 2


def _turned(x: float, y: float, degrees: float) -> Point:
    cos = math.cos(math.radians(degrees))
    sin = math.sin(math.radians(degrees))
    return x * cos - y * sin, x * sin + y * cos


def from_box(box: Box, x: float, y: float) -> Point:
    """Convert a point from the box's own axes, which start at its centre, to the photo's pixels."""
    middle_x, middle_y = box.centre
    dx, dy = _turned(x, y, box.angle or 0)
    return middle_x + dx, middle_y + dy


def to_box(box: Box, point: Point) -> Point:
    """The inverse of `from_box`."""
    middle_x, middle_y = box.centre
    return _turned(point[0] - middle_x, point[1] - middle_y, -(box.angle or 0))


def contains(box: Box, point: Point, slack: float) -> bool:
    """Whether a point lies in a box, or within `slack` pixels of it."""
    if not box.angle:
        return -slack <= point[0] - box.x <= box.width + slack and -slack <= point[1] - box.y <= box.height + slack
    x, y = to_box(box, point)
    return abs(x) <= box.width / 2 + slack and abs(y) <= box.height / 2 + slack


def clamped(point: Point, size: Size) -> Point:
    return min(max(point[0], 0), size[0]), min(max(point[1], 0), size[1])


def _placed(box: Box, x: float, y: float, width: float, height: float) -> Box:
    return replace(box, x=round(x, 2), y=round(y, 2), width=round(width, 2), height=round(height, 2))


def spanning(box: Box, first: Point, second: Point, size: Size) -> Box:
    """The box with two opposite corners at these points."""
    first = clamped(first, size)
    second = clamped(second, size)
    left, right = sorted((first[0], second[0]))
    top, bottom = sorted((first[1], second[1]))
    return _placed(box, left, top, right - left, bottom - top)


def all_moved(boxes: Sequence[Box], dx: float, dy: float, size: Size) -> list[Box]:
    """Move boxes together. They all stop when one reaches the photo's edge."""
    if not boxes:
        return []
    lefts, tops, rights, bottoms = zip(*(box.bounds for box in boxes), strict=True)
    dx = min(max(dx, min(-min(lefts), 0)), max(size[0] - max(rights), 0))
    dy = min(max(dy, min(-min(tops), 0)), max(size[1] - max(bottoms), 0))
    return [_moved(box, dx, dy) for box in boxes]


def stretched(box: Box, across: float, down: float) -> Box:
    """Scale a box to a photo that is so many times as wide and as high. A dial's points stay behind."""
    outline = tuple((round(x * across, 2), round(y * down, 2)) for x, y in box.outline)
    return replace(
        _placed(box, box.x * across, box.y * down, box.width * across, box.height * down), outline=outline, dial=None
    )


def _moved(box: Box, dx: float, dy: float) -> Box:
    outline = tuple((round(x + dx, 2), round(y + dy, 2)) for x, y in box.outline)
    return replace(_placed(box, box.x + dx, box.y + dy, box.width, box.height), outline=outline)


def resized(box: Box, grip: Grip, point: Point, size: Size) -> Box:
    """Drag a grip to a point. The opposite side stays, and an imported outline stretches with its box."""
    along, across = to_box(box, clamped(point, size))
    middle_x, width = _dragged_span(grip[0], box.width, along)
    middle_y, height = _dragged_span(grip[1], box.height, across)
    x, y = from_box(box, middle_x, middle_y)
    new = _placed(box, x - width / 2, y - height / 2, width, height)
    stretch = width / max(box.width, 1e-6), height / max(box.height, 1e-6)
    outline = ((new.x + (x - box.x) * stretch[0], new.y + (y - box.y) * stretch[1]) for x, y in box.outline)
    return replace(new, outline=tuple((round(x, 2), round(y, 2)) for x, y in outline))


def _dragged_span(side: int, length: float, reach: float) -> tuple[float, float]:
    """The middle and length of a box along one of its axes, after its `side` is dragged to `reach` from the centre."""
    if not side:
        return 0, length
    fixed = -side * length / 2
    return (fixed + reach) / 2, max(abs(reach - fixed), _SHORTEST_SIDE)


def rotated(box: Box, degrees: float) -> Box:
    """Set a box's clockwise angle. An imported outline, which only hinted at the angle, goes."""
    return replace(box, angle=round(degrees % 360, 1) % 360, outline=())


def facing(box: Box, point: Point) -> float:
    """The clockwise angle, in degrees, at which the box's top faces a point."""
    x, y = box.centre
    return math.degrees(math.atan2(point[0] - x, y - point[1]))
