"""Finding a photo's lines of print region by region, and reading those that are asked for."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from meterstudio.imaging.geometry import (
    Array,
    Bounds,
    Size,
    enclosing,
    extent,
    from_unit,
    grown,
    rotation,
    to_unit,
    upright_quad,
)
from meterstudio.inference.detectors.letterbox import SIZE_STEP
from meterstudio.inference.lazy_image import LazyImage
from meterstudio.inference.ocr import LineReading, Ocr
from meterstudio.inference.text_roles import TextRole

_READING_HEIGHT = 16
"""A photo is decoded finely enough for a line's capitals to be this many pixels tall, if it has them."""
_MIN_LINE_SCORE = 0.5
_MIN_LINE_HEIGHT = 3
"""In pixels of the photo."""
_MAX_OFFSET = 0.35
_MAX_WORD_GAP = 1.1
_MAX_HEIGHT_RATIO = 1.3
"""Two pieces of one line are level and close, by these measures in heights, and about equally tall."""


@dataclass(eq=False)
class Line:
    """A line of print or a barcode. Its quad is in pixels of the upright photo."""

    quad: Array
    score: float
    roles: Array
    """The probability of each `TextRole`."""
    reading: LineReading | None = None

    def __post_init__(self) -> None:
        # Every pair of lines is compared, which is several times quicker in plain floats.
        self.centre: Array = self.quad.mean(0)
        self.length, self.height, self._angle = extent(self.quad)
        self._x, self._y = self.centre.tolist()

    @property
    def aspect(self) -> float:
        """Its length in heights."""
        return self.length / self.height

    @cached_property
    def surroundings(self) -> Bounds:
        """The upright box around it and half a gap between words at each end."""
        return enclosing(grown(self.quad, 1 + _MAX_WORD_GAP / self.aspect, 1))

    @cached_property
    def is_barcode(self) -> bool:
        return self.roles.argmax() == TextRole.BARCODE

    def gap_to(self, other: "Line") -> float:
        """How far another line begins after this one's end, in its heights. Infinite unless the two are level."""
        cos, sin = math.cos(self._angle), math.sin(self._angle)
        along = (other._x - self._x) * cos + (other._y - self._y) * sin
        across = (other._y - self._y) * cos - (other._x - self._x) * sin
        if along <= 0 or abs(across) > _MAX_OFFSET * self.height:
            return math.inf
        return (along - self.length / 2 - other.length / 2) / self.height

    def lies_in(self, quad: Array) -> bool:
        """Whether its centre is inside a quad."""
        place = to_unit(self.centre[None], quad)
        return bool((place > 0).all() and (place < 1).all())


@dataclass(frozen=True)
class Window:
    """A part of a photo as the text detector is to see it."""

    quad: Array
    """In pixels of the upright photo."""
    size: Size
    """Of the detector's input."""

    @classmethod
    def around(
        cls, centre: Array, reach: tuple[float, float], angle: float, zoom: float, photo: Size, max_pixels: float
    ) -> "Window":
        """What the photo has within `reach` of a point, along and across the direction `angle`, in radians.

        It is enlarged by `zoom`, or by less if it would then have more than about `max_pixels`.
        """
        turn = rotation(angle)
        corners = (upright_quad((0, 0, *photo)) - centre) @ turn
        low = np.maximum(corners.min(0), np.negative(reach))
        high = np.minimum(corners.max(0), reach)
        sides = np.maximum(high - low, 1)
        zoom = min(zoom, math.sqrt(max_pixels / sides.prod()))
        width, height = np.maximum(np.round(sides * zoom / SIZE_STEP), 1).astype(int) * SIZE_STEP
        return cls(upright_quad((*low, *(low + sides))) @ turn.T + centre, (int(width), int(height)))

    @property
    def zoom(self) -> float:
        """The detector's pixels for each of the photo's."""
        length, height, _ = extent(self.quad)
        return math.sqrt(self.size[0] * self.size[1] / (length * height))


class PhotoPrint:
    """The print that has been found in one photo so far."""

    def __init__(self, image: LazyImage, ocr: Ocr, rows: Sequence[Array]) -> None:
        """The quads of `rows` are hidden from the text detector, which would join their digits with the unit."""
        self.image = image
        self.lines: list[Line] = []
        self._ocr = ocr
        self._rows = rows

    def search(self, window: Window) -> None:
        """Add the lines in a window. Where one is found again, the fuller of the two stays."""
        pixels, scale = self.image.showing(1, window.zoom)
        earlier = list(self.lines)
        detections = self._ocr.detect(pixels, window.quad / scale, window.size, [row / scale for row in self._rows])
        lines = [Line(each.quad * scale, each.score, each.roles) for each in detections]
        for line in _joined(
            [each for each in lines if each.score >= _MIN_LINE_SCORE and each.height >= _MIN_LINE_HEIGHT]
        ):
            same = [other for other in _near(line, earlier) if line.lies_in(other.quad) or other.lies_in(line.quad)]
            if all(_fullness(line) > _fullness(other) for other in same):
                self.lines = [other for other in self.lines if other not in same]
                self.lines.append(line)

    def read(self, lines: Iterable[Line]) -> list[tuple[Line, LineReading]]:
        """The lines with their readings. Each is read only once."""
        lines = list(lines)
        unread = [line for line in lines if line.reading is None]
        for line, reading in zip(unread, self.read_quads([line.quad for line in unread], may_turn=True), strict=True):
            line.reading = reading
        return [(line, line.reading) for line in lines if line.reading]

    def read_quads(self, quads: list[Array], *, may_turn: bool = False) -> list[LineReading]:
        """Read quads of the photo, as they lie or, with `may_turn`, whichever way up they read best."""
        if not quads:
            return []
        pixels, scale = self.image.showing(min(extent(quad)[1] for quad in quads), _READING_HEIGHT)
        read = self._ocr.read if may_turn else self._ocr.read_as_given
        readings = read(pixels, [quad / scale for quad in quads])
        return [replace(reading, quad=reading.quad * scale) for reading in readings]


def _near(line: Line, others: list[Line]) -> list[Line]:
    """Those of the others that are close enough to touch a line or go on from it."""
    left, top, right, bottom = line.surroundings
    return [
        other
        for other in others
        if (bounds := other.surroundings)[0] < right and bounds[2] > left and bounds[1] < bottom and bounds[3] > top
    ]


def _joined(lines: list[Line]) -> list[Line]:
    """The lines, with those that the detector broke at a wide space made whole again."""
    whole = list(lines)
    for line in sorted(lines, key=lambda each: each.aspect):
        before = next((other for other in _near(line, whole) if _goes_on(other, line)), None)
        if before and line in whole:
            whole = [other for other in whole if other not in (before, line)]
            right = enclosing(to_unit(line.quad, before.quad))[2]
            share = before.aspect / (before.aspect + line.aspect)
            roles = share * before.roles + (1 - share) * line.roles
            whole.append(Line(from_unit(upright_quad((0, 0, max(right, 1), 1)), before.quad), before.score, roles))
    return whole if len(whole) == len(lines) else _joined(whole)


def _goes_on(first: Line, second: Line) -> bool:
    if first is second or first.is_barcode != second.is_barcode:
        return False
    is_as_tall = 1 / _MAX_HEIGHT_RATIO < first.height / second.height < _MAX_HEIGHT_RATIO
    return is_as_tall and -1 < first.gap_to(second) < _MAX_WORD_GAP


def _fullness(line: Line) -> float:
    """Favours a line that was seen whole over a piece of it at a window's edge."""
    return line.length * line.score
