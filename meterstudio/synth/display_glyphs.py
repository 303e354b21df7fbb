"""The characters of electronic displays: seven and fourteen segments, dot matrices, and the fonts of screens."""

from typing import Protocol

import cv2
import numpy as np

from meterstudio.imaging.geometry import Array
from meterstudio.synth import fonts, paint
from meterstudio.synth.rng import Rng

# Each segment runs between two points of a cell that is one unit wide and one tall. a to g are the usual seven.
_SEGMENT_ENDS = {
    "a": ((0, 0), (1, 0)),
    "b": ((1, 0), (1, 0.5)),
    "c": ((1, 0.5), (1, 1)),
    "d": ((0, 1), (1, 1)),
    "e": ((0, 0.5), (0, 1)),
    "f": ((0, 0), (0, 0.5)),
    "g": ((0, 0.5), (1, 0.5)),
    "h": ((0, 0.5), (0.5, 0.5)),
    "i": ((0.5, 0.5), (1, 0.5)),
    "j": ((0.5, 0), (0.5, 0.5)),
    "k": ((0.5, 0.5), (0.5, 1)),
    "l": ((0.88, 0.08), (0.55, 0.45)),
    "m": ((0.45, 0.55), (0.12, 0.92)),
    "n": ((0.12, 0.08), (0.45, 0.45)),
    "o": ((0.55, 0.55), (0.88, 0.92)),
}
_SEVEN_SEGMENTS = {
    **{"0": "abcdef", "1": "bc", "2": "abged", "3": "abgcd", "4": "fgbc", "5": "afgcd", "6": "afgedc", "7": "abc"},
    **{"8": "abcdefg", "9": "abcdfg", "-": "g", " ": "", "A": "abcefg", "b": "cdefg", "C": "adef", "c": "deg"},
    **{"d": "bcdeg", "E": "adefg", "F": "aefg", "H": "bcefg", "h": "cefg", "L": "def", "n": "ceg", "o": "cdeg"},
    **{"P": "abefg", "r": "eg", "t": "defg", "U": "bcdef", "u": "cde"},
}
LETTERS = "AbCcdEFHhLnoPrtUu"
"""Those that seven segments can show, and that are no digit."""
HALF_DIGIT = "~"
"""Stands for a minus and a 1 in one cell, as the first cell of a 3½-digit display shows them."""
# Five columns by seven rows: each base-32 digit is one row's bits.
_DOT_DESIGNS = [
    ["ehjlphe", "ehhhhhe", "6999996"],
    ["4c4444e", "4ck444v", "4c44444"],
    ["eh1248v", "eh168gv"],
    ["v2421he", "eh161he"],
    ["26aiv22"],
    ["vgu11he"],
    ["68guhhe", "ehguhhe"],
    ["v124888", "vh12444"],
    ["ehhehhe"],
    ["ehhf12c", "ehhf1he"],
]


class Typeface(Protocol):
    pen: float
    """The width of a stroke, as a share of a character's height."""
    slant: float
    """How far right a character's top stands of its foot, as a share of its height."""

    def draw(self, mask: Array, character: str, left: float, top: float, width: float, height: float) -> None:
        """Light a character in an 8-bit mask. The cell is the one around its outer edges, before any slant."""

    def draw_unlit(self, mask: Array, left: float, top: float, width: float, height: float) -> None:
        """Draw what faintly shows of a cell whatever it displays."""


class SegmentTypeface:
    """Seven segments, or fourteen."""

    def __init__(self, rng: Rng, width: float, *, glowing: bool, fourteen: bool = False) -> None:
        """`width` is a character's, as a share of its height."""
        self._rng = rng
        boldest = 0.22 if glowing else rng.choice([0.11, 0.19])
        self.pen = min(rng.uniform(0.07 if glowing else 0.045, boldest), width * rng.uniform(0.2, 0.33))
        self.slant = rng.choice([0, rng.uniform(0.03, 0.22), rng.uniform(0.05, 0.13)]) * max(1, width)
        self._gap = rng.uniform(-0.3, 0.4)
        self._taper = rng.uniform(0.2, 1)
        self._bar_weight = rng.ratio(0.7, 1.25)
        self._waist = rng.gauss(0.5, 0.015)
        self._rounding = rng.choice([0, rng.uniform(0.3, 1.3)])
        self._lit = _SEVEN_SEGMENTS | {"7": rng.choice(["abc", "abc", "abcf"]), HALF_DIGIT: "bcg"}
        if rng.chance(0.25):
            self._lit[HALF_DIGIT] = "bch"
        if rng.chance(0.04):
            self._lit |= {"6": "fgedc", "9": "abcfg"}
        self._all = "abcdefg"
        if fourteen:
            self.pen *= 0.75
            self._all = "abcdefhijklmno"
            self._lit = {character: lit.replace("g", "hi") for character, lit in self._lit.items()}
            self._lit["0"] = rng.choice(["abcdef", "abcdeflm"])
            self._lit["1"] = rng.choice(["bc", "jk", "bcl"])
            self._lit["3"] = rng.choice(["abcdi", "abcdhi"])
            self._lit["7"] = rng.choice(["abc", "alk", "alm"])

    def draw(self, mask: Array, character: str, left: float, top: float, width: float, height: float) -> None:
        for name in self._lit[character]:
            brightness = round(255 * self._rng.uniform(0.82, 1))
            paint.polygon(mask, self._outline(name, left, top, width, height), (brightness,))

    def draw_unlit(self, mask: Array, left: float, top: float, width: float, height: float) -> None:
        for name in self._all:
            paint.polygon(mask, self._outline(name, left, top, width, height), (255,))

    def _outline(self, name: str, left: float, top: float, width: float, height: float) -> list[tuple[float, float]]:
        # Complex numbers are points here, as they are many times quicker than small arrays.
        pen = self.pen * height
        ends = []
        for x, y in _SEGMENT_ENDS[name]:
            inset = self._rounding * pen * 0.35 if y in (0, 1) else 0
            down = self._waist if y == 0.5 else y
            ends.append(complex(pen / 2 + x * (width - pen) + inset * (1 - 2 * x), pen / 2 + down * (height - pen)))
        along = (ends[1] - ends[0]) / (abs(ends[1] - ends[0]) + 1e-6)
        weight = self._bar_weight if name in "adghi" else 0.7 if name in "lmno" else 1
        side = along * 1j * max(0.3, pen * weight / 2 - 0.35)
        taper = along * pen / 2 * self._taper
        start = ends[0] + along * self._gap * pen
        end = ends[1] - along * self._gap * pen
        corners = [start, start + taper + side, end - taper + side, end, end - taper - side, start + taper - side]
        return [(left + c.real + self.slant * (height / 2 - c.imag), top + c.imag) for c in corners]


class FontTypeface:
    """The smooth characters of a graphic screen."""

    pen = 0.14
    slant = 0.0

    def __init__(self, rng: Rng) -> None:
        self._font = rng.choice(fonts.FONTS)

    def cell(self, character: str) -> Array:
        """A character's mask, as wide as a digit and as tall as a capital."""
        mask = fonts.glyph(self._font, character)[fonts.BASELINE - fonts.CAP_HEIGHT : fonts.BASELINE + 1]
        padding = max(0, fonts.glyph(self._font, "0").shape[1] - mask.shape[1]) // 2
        return np.pad(mask, ((0, 0), (padding, padding)))

    def draw(self, mask: Array, character: str, left: float, top: float, width: float, height: float) -> None:
        size = max(2, round(width * 1.12)), max(2, round(height))
        ink = cv2.resize(self.cell(character), size, interpolation=cv2.INTER_AREA)
        paint.blend(mask, (255, 255, 255), ink, left - width * 0.06, top)

    def draw_unlit(self, mask: Array, left: float, top: float, width: float, height: float) -> None:
        """Nothing shows of a screen's dark pixels."""


class DotMatrixTypeface:
    """Characters of 5×7 dots, or a font on a coarse grid of pixels."""

    pen = 0.15
    slant = 0.0

    def __init__(self, rng: Rng) -> None:
        self._font = FontTypeface(rng)
        self._rows = rng.choice([7, 7, 7, 10, 12, 16])
        self._designs = [rng.choice(options) for options in _DOT_DESIGNS]
        dot = np.zeros((8, 8), np.uint8)
        size = rng.choice([6, 7, 7, 8])
        dot[:size, :size] = 255
        self._dot = dot

    def _dots(self, character: str) -> Array:
        if self._rows == 7 and character.isdigit():
            rows = [int(row, 32) for row in self._designs[int(character)]]
            return (np.array(rows)[:, None] >> np.arange(4, -1, -1) & 1).astype(np.uint8)
        grid = (round(self._rows * 0.72), self._rows)
        coarse = cv2.resize(self._font.cell(character), grid, interpolation=cv2.INTER_AREA)
        return (coarse > 0.4 * coarse.max()).astype(np.uint8)

    def _light(self, mask: Array, dots: Array, left: float, top: float, width: float, height: float) -> None:
        size = max(2, round(width)), max(2, round(height))
        ink = cv2.resize(np.kron(dots, self._dot), size, interpolation=cv2.INTER_AREA)
        paint.blend(mask, (255, 255, 255), ink, left, top)

    def draw(self, mask: Array, character: str, left: float, top: float, width: float, height: float) -> None:
        self._light(mask, self._dots(character), left, top, width, height)

    def draw_unlit(self, mask: Array, left: float, top: float, width: float, height: float) -> None:
        self._light(mask, np.ones_like(self._dots("0")), left, top, width, height)


def random_typeface(rng: Rng, width: float, *, glowing: bool) -> Typeface:
    """A typeface for characters whose width is this share of their height."""
    match rng.weighted({"seven": 78, "fourteen": 6, "dots": 9, "font": 7}):
        case "dots":
            return DotMatrixTypeface(rng)
        case "font":
            return FontTypeface(rng)
        case style:
            return SegmentTypeface(rng, width, glowing=glowing, fourteen=style == "fourteen")


def spoilt_digit(rng: Rng, digit: str, side: int, broken: bool) -> Array:
    """A digit's ink in a square, with bites out of it or else blots on it."""
    ink = np.zeros((side, side), np.uint8)
    strokes = [(np.array(_SEGMENT_ENDS[name]) * (0.4, 0.7) + (0.3, 0.15)) * side for name in _SEVEN_SEGMENTS[digit]]
    paint.strokes(ink, strokes, (255,), side / 9)
    for _ in range(4):
        paint.disc(ink, rng.arrays.uniform(0.2, 0.8, 2) * side, side * rng.uniform(0.05, 0.1), (0 if broken else 255,))
    return ink
