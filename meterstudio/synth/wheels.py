"""A counter's wheels: where they stand, and how each one looks before a window hides most of it."""

from dataclasses import dataclass

import cv2
import numpy as np

from meterstudio.imaging.geometry import Array
from meterstudio.synth import paint
from meterstudio.synth.numerals import numerals
from meterstudio.synth.rng import Colour, Rng


def wheel_positions(rng: Rng, count: int, worn: float = 0.25) -> tuple[list[float], str]:
    """Where each wheel stands, from 0 to 10, and the digits: those of the value whose last digit shows most.

    `worn` is the chance that a carry is out of step.
    """
    zeros = min(count - 1, rng.choice([0, 0, 0, 1, 1, 2, 2, 3, 4]))
    nines = min(rng.weighted({0: 82, 1: 12, 2: 4, 3: 2}), count - zeros)
    digits = "0" * zeros + rng.digits(count - zeros - nines) + "9" * nines
    turn = rng.random() if rng.chance(0.65) or nines else 0.0
    is_about_to_carry = nines > 0 and rng.chance(worn)
    if is_about_to_carry:
        turn = rng.uniform(0, 0.15)
    # A wheel moves only while all those below it go from 9 to 0.
    moving = min(count, count - len(digits.rstrip("9")) + 1)
    positions = [int(digit) + (turn if index >= count - moving else 0) for index, digit in enumerate(digits)]
    if is_about_to_carry and rng.chance(0.7):
        # The hardest early carry to tell: the next digit has all but arrived.
        positions[count - moving] = int(positions[count - moving]) + rng.uniform(0.65, 0.85)
    elif moving > 1 and rng.chance(worn):
        _carry_out_of_step(rng, positions, count - moving, turn)
    return positions, str((int(digits) + round(turn)) % 10**count).zfill(count)


def _carry_out_of_step(rng: Rng, positions: list[float], highest_moving: int, turn: float) -> None:
    """Worn gears carry early or late, and the lower wheels still decide the value."""
    if turn < 0.2:
        positions[highest_moving] += rng.uniform(0.2, 0.85 - turn)
    elif turn > 0.8:
        positions[highest_moving] -= rng.uniform(0.2, turn - 0.25)


@dataclass(frozen=True)
class WheelColours:
    ground: Colour
    ink: Colour


class WheelPainter:
    """Draws wheels of one design, each `width` pixels wide, for a window `height` pixels tall."""

    def __init__(self, rng: Rng, width: int, height: int, drawn_height: int) -> None:
        self._rng = rng
        self._size = (width, drawn_height)
        digit_height = max(5, round(height * rng.uniform(0.42, 0.9)))
        digit_width = max(3, round(min(width * rng.uniform(0.4, 0.9), digit_height * rng.uniform(0.4, 0.9))))
        self._masks = numerals(rng, digit_width, digit_height)
        # On most counters the next digit comes from below, and on some from above.
        self._period = digit_height * rng.uniform(1.08, rng.choice([1.3, 1.7])) * rng.choice([1, 1, -1])
        self._middle = drawn_height / 2 + float(np.clip(rng.gauss(0, 0.09), -0.26, 0.26)) * height
        self._slack = rng.choice([0.02, 0.04, 0.09])
        self._seam = round(width * rng.uniform(0, 0.14))
        self._seam_colour = rng.grey(5, 190)
        self._teeth = (width - digit_width) * rng.uniform(0.15, 0.65) if rng.chance(0.45) else 0
        self._teeth_left = rng.choice([0, width - self._teeth])
        self._teeth_step = abs(self._period) / rng.choice([1, 1, 2, 2, 5])
        self._teeth_fill = rng.uniform(0.3, 0.75)
        room = width - digit_width - self._teeth
        self._left = room * rng.uniform(0.3, 0.7) + (self._teeth if self._teeth_left == 0 else 0)
        self._dividing_lines = rng.chance(0.05)

    def draw(self, position: float, colours: WheelColours, *, vernier: bool = False) -> Array:
        """One wheel at a position. With `vernier` its right edge is graduated."""
        rng = self._rng
        width, height = self._size
        wheel = paint.plain(width, height, paint.shade(colours.ground, rng.uniform(0.9, 1.04)))
        shown = position + float(np.clip(rng.gauss(0, self._slack), -0.2, 0.2))
        left = self._left
        if vernier:
            left = min(left, max(0, width * 0.7 - self._masks[0].shape[1]))
            self.graduate(wheel, width * rng.uniform(0.68, 0.86), colours.ink)
        elif self._teeth:
            self._draw_teeth(wheel, shown)
        for digit in range(round(shown) - 1, round(shown) + 2):
            mask = self._masks[digit % 10]
            y = self._middle + (digit - shown) * self._period
            # A digit that has turned away is foreshortened.
            squash = max(0.6, 1 - 0.9 * (y / height - 0.5) ** 2)
            mask = cv2.resize(mask, (mask.shape[1], max(1, round(len(mask) * squash))))
            paint.blend(wheel, colours.ink, mask, left, y - len(mask) / 2)
            if self._dividing_lines:
                paint.strokes(wheel, [[(0, y + self._period / 2), (width, y + self._period / 2)]], colours.ink, 1)
        wheel[:, : self._seam] = self._seam_colour
        return wheel

    def graduate(self, wheel: Array, start: float, ink: Colour) -> None:
        """Rule fine lines from column `start` to a wheel's right edge."""
        rng = self._rng
        height, width = wheel.shape[:2]
        rows = np.arange(rng.uniform(0, 4), height, max(2.5, abs(self._period) / rng.choice([2, 5, 5, 10])))
        paint.strokes(wheel, [[(start, y), (width, y)] for y in rows], ink, height * rng.uniform(0.01, 0.035))

    def _draw_teeth(self, wheel: Array, position: float) -> None:
        left, right = round(self._teeth_left), round(self._teeth_left + self._teeth)
        first = (-position * self._period) % self._teeth_step - self._teeth_step
        for y in np.arange(first, len(wheel), self._teeth_step):
            bottom = round(y + self._teeth_step * self._teeth_fill)
            cv2.rectangle(wheel, (left, round(y)), (right, bottom), self._seam_colour, -1)


def shade_drum(rng: Rng, drum: Array, window_height: int, pitch: float) -> Array:
    """A row of wheels with the light of a cylinder that lies deep behind a window."""
    height, width = drum.shape[:2]
    rows = np.linspace(-1, 1, height, dtype=np.float32) * height / window_height
    down = 1 - rng.uniform(0, 0.45) * np.minimum((rows - rng.within(0.4)) ** 2, 1.6)
    if rng.chance(0.5):
        edge = np.clip((rows * rng.choice([1, 1, -1]) + rng.uniform(0.1, 0.9)) * rng.uniform(3, 15), 0, 1)
        down *= 1 - rng.uniform(0.15, 0.65) * (1 - edge)
    across = np.ones(width, np.float32)
    if rng.chance(0.4):
        phase = (np.arange(width) * rng.choice([1, -1]) / pitch) % 1
        across -= np.clip((rng.uniform(0.15, 0.5) - phase) * rng.uniform(4, 25), 0, 1) * rng.uniform(0.15, 0.55)
    drum = (drum * np.outer(down * rng.uniform(0.7, 1), across)[..., None]).astype(np.uint8)
    if rng.chance(0.3):
        # A flash glints along the drum, or along a lens moulded over it.
        glint = np.exp(-(((rows - rng.within(0.8)) / rng.uniform(0.08, 0.5)) ** 2)) * rng.uniform(0.25, 0.75)
        patches = paint.clouds(rng, width, height, rng.randint(3, 30)) * 0.6 + 100
        paint.blend(drum, rng.grey(220, 255), (patches * glint[:, None]).astype(np.uint8))
    return drum
