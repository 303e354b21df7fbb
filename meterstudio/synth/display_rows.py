"""One row of an electronic display: what it shows, and its lit segments."""

import re
from dataclasses import dataclass

import numpy as np

from meterstudio.imaging.geometry import Array, Bounds, enclosing, upright_quad
from meterstudio.inference.recognizers.digit_decoding import HIDDEN, LETTER
from meterstudio.kinds import Kind
from meterstudio.synth import fonts, paint, phrases
from meterstudio.synth.display_glyphs import HALF_DIGIT, LETTERS, SegmentTypeface, Typeface, random_typeface
from meterstudio.synth.rng import Rng
from meterstudio.synth.sample import Annotation

DARK_CELL = "_"
"""A cell inside a number whose digit has failed or is between two refreshes."""
_CELL = re.compile(r"([^.:])([.:]?)")
_CLOCKS = ["1#:##", "0#:##", "#:##", "2#:##:##", "##:##:##", "##.0#.2#", "##-0#-2#", "1#-##"]


def random_number(rng: Rng, cells: int) -> str:
    """A number that fits in so many cells, set to the right with spaces. A point follows its cell's character."""
    used = cells if rng.chance(0.55) else rng.randint(max(1, cells - 4), cells)
    zeros = rng.randint(1, min(5, used - 1)) if used > 2 and rng.chance(0.4 if cells > 5 else 0.15) else 0
    digits = "0" * zeros + rng.digits(used - zeros)
    if rng.chance(0.25 if cells < 5 else 0.15):
        digits = "1" + digits[1:]
    elif rng.chance(0.08):
        digits = digits[: rng.randrange(used)].ljust(used, "0")
    decimals = min(used - 1, rng.weighted({0: 28, 1: 38, 2: 20, 3: 12, 4: 2}))
    shown = digits.rjust(cells)
    if used < cells and rng.chance(0.4 if cells < 6 else 0.05):
        shown = ("-" + digits).rjust(cells) if rng.chance(0.5) else "-" + digits.rjust(cells - 1)
    return f"{shown[:-decimals]}.{shown[-decimals:]}" if decimals else shown


def random_content(rng: Rng, cells: int) -> str:
    """Mostly a number, and sometimes what must not pass for one: a clock, a message, or a number with a dark cell."""
    number = random_number(rng, cells)
    match rng.weighted({"number": 86, "prefixed": 6, "clock": 2.5, "message": 3.5, "dark cell": 4}):
        case "prefixed" if cells > 3:
            space = rng.choice(["", " "])
            return (
                rng.choice(rng.choice([LETTERS, "AbbCtEL"]))
                + space
                + random_number(rng, cells - 1 - len(space)).replace("-", " ")
            )
        case "clock":
            fitting = [pattern for pattern in _CLOCKS if len(_CELL.findall(pattern)) <= cells]
            return phrases.filled(rng, rng.choice(fitting)) if fitting else number
        case "message":
            letters = "".join(rng.choices(LETTERS, k=rng.choice([1, 1, 2, 3, 4])))
            return (letters + rng.choice(["-", "-", ""]) + rng.digits(cells))[: rng.randint(min(3, cells), cells)]
        case "dark cell":
            inner = [found.start() for found in re.finditer(r"\d", number)][1:-1]
            if inner:
                place = rng.choice(inner)
                return number[:place] + DARK_CELL + number[place + 1 :]
    return number


@dataclass
class DisplayMasks:
    """8-bit masks of a display's glass."""

    lit: Array
    unlit: Array | None
    """Every segment, where the unlit ones show too."""


class RowPainter:
    """Draws rows in one style."""

    def __init__(self, rng: Rng, pitch: float, *, glowing: bool) -> None:
        """`pitch` is the distance between two cells, as a share of their height."""
        self._rng = rng
        self._glowing = glowing
        self._fill = rng.uniform(0.64, 0.9)
        self.typeface: Typeface = random_typeface(rng, pitch * self._fill, glowing=glowing)
        self._has_segments = isinstance(self.typeface, SegmentTypeface)
        self._point_size = rng.uniform(0.4, 0.75) if glowing else rng.ratio(0.22, 0.62)
        # Most points stand on the baseline, squeezed between two digits, and some hang below it.
        self._point_drop = rng.uniform(-0.75, -0.2) if rng.chance(0.75) else rng.uniform(-0.35, 0.8)
        # A point may fill the gap between two digits, or be a pale speck in the middle of it.
        self._point_reach = pitch * (rng.uniform(0.08, 0.14) if glowing else rng.ratio(0.035, 0.12))
        self._point_ink = (255 if glowing else rng.choice([255, rng.randint(150, 255)]),)
        self._point_shape = rng.weighted({"round": 5, "square": 5, "comma": 0.8})
        self._point_room = rng.choice([0.4, 0.9])
        if self._has_segments:
            self._point_room = rng.uniform(0.05, 0.3) if rng.chance(0.2) else 0
        self._grouped = rng.chance(0.05)

    def draw(self, masks: DisplayMasks, content: str, area: Bounds, *, may_shrink: bool = True) -> Annotation:
        """Fill an area with a row's cells, and annotate the part that is lit."""
        rng = self._rng
        cells = _CELL.findall(content)
        decimals = len(content.partition(".")[2]) if re.fullmatch(r"[^.]*\.\d+", content) else 0
        shrinks = may_shrink and decimals and rng.chance(0.05 if self._glowing else 0.26)
        small = rng.ratio(0.36, 0.85) if shrinks else 1
        scales = [small if index >= len(cells) - decimals else 1 for index in range(len(cells))]
        point_room = self._point_room + (rng.uniform(0, 0.45) if shrinks else 0)
        rooms = [point_room * bool(separator) for _, separator in cells]
        if self._grouped:
            rooms = [room + 0.25 * ((len(cells) - decimals - index) % 3 == 1) for index, room in enumerate(rooms)]
        left, top, right, bottom = area
        height = bottom - top
        pitch = (right - left) / (sum(scales) + sum(rooms))
        raised = rng.chance(0.1)
        is_half_digit = (
            self._has_segments and content[0] == "1" and len(cells) <= 4 and rng.chance(0.3 if self._glowing else 0.08)
        )

        reading = ""
        quads = []
        x = left
        for index, (character, separator) in enumerate(cells):
            scale = scales[index]
            width = pitch * scale * self._fill
            y = top if raised else bottom - height * scale
            cell = (x + (pitch * scale - width) / 2, y, width, height * scale)
            if masks.unlit is not None:
                self.typeface.draw_unlit(masks.unlit, *cell)
            character = HALF_DIGIT if is_half_digit and index == 0 else character
            if character not in (" ", DARK_CELL):
                self.typeface.draw(masks.lit, character, *cell)
            if character != " ":
                tokens = _tokens(character)
                reading += tokens
                step = pitch * scale / len(tokens)
                quads += [self._slanted((x + n * step, y, x + (n + 1) * step, y + cell[3])) for n in range(len(tokens))]
            x += pitch * (scale + rooms[index])
            gap_centre = x - pitch * rooms[index] / 2
            # Much smaller decimals need no point, and often have none.
            if separator and (small > 0.7 or rng.chance(0.75)):
                self._draw_separator(masks.lit, separator, gap_centre, bottom, height)
            if masks.unlit is not None and self._has_segments:
                self._draw_separator(masks.unlit, ".", gap_centre, bottom, height)
            reading += separator
        if decimals:
            self._mark_decimals(masks.lit, (right - pitch * small * decimals, top, right, bottom), small, raised)
        corners = np.vstack(quads)
        quad = upright_quad(paint.grown_bounds(enclosing(corners), height * 0.05, height * 0.1))
        return Annotation("display", Kind.DIGITS, quad, reading, cells=corners)

    def _mark_decimals(self, mask: Array, area: Bounds, scale: float, raised: bool) -> None:
        """Small decimals often have the unit above them, and some makers draw a bracket around theirs."""
        rng = self._rng
        left, top, right, bottom = area
        height = bottom - top
        if scale < 0.7 and not raised and rng.chance(0.6):
            size = height * (1 - scale) * rng.uniform(0.5, 0.8)
            width = (right - left) * rng.uniform(1, 2.2)
            place = (left + width / 2, top + size * rng.uniform(0.2, 0.6))
            unit = rng.choice(["kWh", "kW h", "kW", "kVAh", "m³"])
            paint.text(mask, unit, place, size, (255, 255, 255), rng.choice(fonts.FONTS), width)
        elif not self._glowing and rng.chance(0.07):
            bracket = upright_quad(paint.grown_bounds(area, 0, height * rng.uniform(0.08, 0.16)))
            paint.strokes(mask, [bracket[: rng.choice([2, 3, 4])]], (255,), height * rng.uniform(0.02, 0.05))

    def _slanted(self, bounds: Bounds) -> Array:
        quad = upright_quad(bounds)
        quad[:, 0] += np.array([1, 1, -1, -1]) * self.typeface.slant * (bounds[3] - bounds[1]) / 2
        return quad

    def _draw_separator(self, mask: Array, separator: str, x: float, bottom: float, height: float) -> None:
        pen = self.typeface.pen * height
        radius = max(height * 0.018, pen * self._point_size)
        reach = np.maximum(np.array([self._point_reach * height, radius]) - 0.4, 0.4)
        rises = (0.3 * height, 0.7 * height) if separator == ":" else (-self._point_drop * pen,)
        for rise in rises:
            centre = (x + self.typeface.slant * (rise - height / 2), bottom - rise)
            if self._point_shape == "square":
                paint.polygon(mask, upright_quad((-1, -1, 1, 1)) * reach * 0.9 + centre, self._point_ink)
            else:
                paint.polygon(mask, paint.arc((0, 0), 1, steps=9) * reach + centre, self._point_ink)
            if self._point_shape == "comma" and separator == ".":
                paint.polygon(mask, np.array([(1, 0), (-0.5, 0), (-0.9, 3)]) * radius + centre, self._point_ink)


def _tokens(character: str) -> str:
    """What the digit reader should make of a cell."""
    if character == HALF_DIGIT:
        return "-1"
    if character == DARK_CELL:
        return HIDDEN
    return LETTER if character in LETTERS else character
