"""Where a dial's pivot, needle and scale are in a photo, and the share of its range that they show.

Bearings and spans are in turns, clockwise on screen.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import accumulate, pairwise

Point = tuple[float, float]

SCALE_STEPS = 10
"""How many equal steps in value a scale is marked at. That follows an uneven or tilted scale to well under 1%."""
_USUAL_START = 0.625
_USUAL_SPAN = 0.75
_LEAST_SPAN = 0.05


class DialPart(Enum):
    """The points that a person can move."""

    NEEDLE = auto()
    PIVOT = auto()
    START = auto()
    END = auto()


@dataclass(frozen=True, slots=True)
class DialPoints:
    """A dial's parts, in pixels of the upright photo."""

    pivot: Point
    needle: Point
    """A point that the needle points at."""
    marks: tuple[Point, ...]
    """Points on the scale at equal steps in value, from its first to its last. If it wraps, those two are the same."""

    @classmethod
    def usual(cls, pivot: Point, radius: float, share: float, *, wraps: bool, counterclockwise: bool) -> "DialPoints":
        """The points of a usual upright dial, whose needle is at a share of its range."""
        start, span = (0.0, 1.0) if wraps else (_USUAL_START, _USUAL_SPAN)
        if counterclockwise:
            start, span = start + span, -span
        marks = [_at(pivot, start + span * step / SCALE_STEPS, radius) for step in range(SCALE_STEPS + 1)]
        return cls(pivot, _at(pivot, start + span * share, radius), tuple(marks)).rounded()

    @classmethod
    def from_text(cls, text: str) -> "DialPoints | None":
        """The inverse of `as_text`. None if there are too few numbers. Raises ValueError if it has other words."""
        numbers = [float(word) for word in text.split()]
        points = list(zip(numbers[::2], numbers[1::2], strict=False))
        if len(points) < 4 or not all(map(math.isfinite, numbers)):
            return None
        return cls(points[0], points[1], tuple(points[2:]))

    def as_text(self) -> str:
        """The x and y of the pivot, the needle and each mark."""
        return " ".join(str(number) for point in (self.pivot, self.needle, *self.marks) for number in point)

    @property
    def wraps(self) -> bool:
        return math.dist(self.marks[0], self.marks[-1]) < 0.5

    @property
    def parts(self) -> dict[DialPart, Point]:
        """Where each movable part is. A scale that wraps has no end apart from its start."""
        parts = {DialPart.NEEDLE: self.needle, DialPart.PIVOT: self.pivot, DialPart.START: self.marks[0]}
        return parts if self.wraps else parts | {DialPart.END: self.marks[-1]}

    @property
    def span(self) -> float:
        """How far the scale turns, which is negative if it runs counterclockwise."""
        return self._turns()[-1]

    @property
    def share(self) -> float:
        """How far along its range the needle stands, from 0 to 1."""
        turns = self._turns()
        direction = math.copysign(1, turns[-1])
        along = [direction * each for each in turns]
        needle = direction * (self._bearing(self.needle) - self._bearing(self.marks[0]))
        # Off the scale, the needle belongs to the nearer end.
        needle = (needle - along[-1] / 2 + 0.5) % 1 - 0.5 + along[-1] / 2
        steps = sum(min(max((needle - low) / max(high - low, 1e-9), 0), 1) for low, high in pairwise(along))
        return steps / (len(along) - 1)

    def mapped(self, move: Callable[[Point], Point]) -> "DialPoints":
        """The same dial with every point moved."""
        return DialPoints(move(self.pivot), move(self.needle), tuple(map(move, self.marks)))

    def rounded(self) -> "DialPoints":
        """To a tenth of a pixel, as it is stored."""
        return self.mapped(lambda point: (round(point[0], 1), round(point[1], 1)))

    def with_part(self, part: DialPart, point: Point) -> "DialPoints":
        """The dial with one part moved. Moving an end stretches the scale, which keeps its spacing."""
        if part is DialPart.NEEDLE:
            moved = replace(self, needle=point)
        elif part is DialPart.PIVOT:
            moved = replace(self, pivot=point)
        elif part is DialPart.START:
            moved = replace(self, marks=self._stretched(self.marks[::-1], point)[::-1])
        else:
            moved = replace(self, marks=self._stretched(self.marks, point))
        return moved.rounded()

    def _stretched(self, marks: Sequence[Point], last: Point) -> tuple[Point, ...]:
        """The marks, with the last one at a new place. A scale that wraps turns as a whole."""
        turns = self._turns(marks)
        first = self._bearing(marks[0])
        radii = [math.dist(self.pivot, mark) for mark in marks]
        if self.wraps:
            return tuple(
                _at(self.pivot, self._bearing(last) + turn, radius) for turn, radius in zip(turns, radii, strict=True)
            )
        direction = math.copysign(1, turns[-1])
        span = direction * max(direction * (self._bearing(last) - first) % 1, _LEAST_SPAN)
        shares = [turn / (turns[-1] or 1) for turn in turns]
        widening = math.dist(self.pivot, last) - radii[-1]
        return tuple(
            _at(self.pivot, first + share * span, radius + share * widening)
            for share, radius in zip(shares, radii, strict=True)
        )

    def _bearing(self, point: Point) -> float:
        return math.atan2(point[0] - self.pivot[0], self.pivot[1] - point[1]) / math.tau

    def _turns(self, marks: Sequence[Point] = ()) -> list[float]:
        """How far each mark has turned from the first."""
        bearings = map(self._bearing, marks or self.marks)
        return list(accumulate(((after - before + 0.5) % 1 - 0.5 for before, after in pairwise(bearings)), initial=0))


def _at(pivot: Point, bearing: float, radius: float) -> Point:
    return pivot[0] + radius * math.sin(bearing * math.tau), pivot[1] - radius * math.cos(bearing * math.tau)
