"""What each network of the default method is shown. Training and prediction both cut their inputs here."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import cv2

from meterstudio.imaging.geometry import Array, Size, extent, grown, halving_crop


@dataclass(frozen=True)
class View:
    size: Size
    margin: tuple[float, float]
    """How much the quad is grown, along its reading direction and across it."""
    reach: float = field(default=0, kw_only=True)
    """Extra length, in heights of the quad, so that a short row is seen with its neighbours too."""
    crop: Callable[[Array, Array, Size], Array] = field(default=halving_crop, kw_only=True)

    def padded(self, quad: Array) -> Array:
        """The quad with its margins."""
        length, height, _ = extent(quad)
        return grown(quad, self.margin[0] + self.reach * height / max(length, 1), self.margin[1])

    def region(self, quad: Array) -> Array:
        """The part of the photo that the network's whole input stands for."""
        return self.padded(quad)

    def cut(self, image: Array, quad: Array) -> Array:
        return self.crop(image, self.region(quad), self.size)


@dataclass(frozen=True)
class Strip(View):
    """A view that pads a short row with grey, where stretching it to the full width would distort its digits."""

    short_width: int
    """The most that a row of up to six digits fills. Digits read best when about 32 pixels apart."""
    is_short: bool = False
    stretch: float = field(default=1.4, kw_only=True)
    """The strip's heights that a row fills for each height of its own length."""

    def for_digits(self, count: float) -> "Strip":
        return replace(self, is_short=count <= 6 and self.short_width < self.size[0])

    def _content_width(self, quad: Array) -> int:
        length, height, _ = extent(quad)
        widest = self.short_width if self.is_short else self.size[0]
        aspect = length / max(height, 1) + self.reach
        return min(widest, max(24, round(self.stretch / 2 * self.size[1] * aspect)) * 2)

    def region(self, quad: Array) -> Array:
        return grown(self.padded(quad), self.size[0] / self._content_width(quad), 1)

    def cut(self, image: Array, quad: Array) -> Array:
        width = self._content_width(quad)
        content, padding = self.crop(image, self.padded(quad), (width, self.size[1])), (self.size[0] - width) // 2
        return cv2.copyMakeBorder(content, 0, 0, padding, padding, cv2.BORDER_CONSTANT, value=cv2.mean(content))


@dataclass(frozen=True)
class LineView(View):
    """A view of a line of text that keeps its proportions. It is as wide as the text needs, up to `size`."""

    def cut(self, image: Array, quad: Array) -> Array:
        length, height, _ = extent(self.padded(quad))
        width = min(self.size[0], max(8, round(_LINE_STRETCH * self.size[1] * length / max(height, 1))))
        return self.crop(image, self.padded(quad), (width, self.size[1]))


def padded_to(line: Array, width: int) -> Array:
    """A line's crop, filled out at its right with its mean colour."""
    return cv2.copyMakeBorder(line, 0, 0, 0, width - line.shape[1], cv2.BORDER_CONSTANT, value=cv2.mean(line))


_LINE_STRETCH = 1.35
"""Narrow print is widened, since CTC needs a blank column between two like characters."""

ROW_ALIGNER = View((160, 56), (1.3, 2.3), reach=1.3)
DIGIT_READER = Strip((320, 48), (1.03, 1.36), 320, reach=0.7, stretch=1.75)
"""It reaches above and below the row, where the frame and comma that mark decimals are. Narrow digits are
widened, or the point between them would be a single pixel."""
TEXT_READER = LineView((320, 32), (1, 1.55), reach=0.7)
DIAL_ALIGNER = View((160, 160), (1.12, 1.12))
DIAL_FACE = View((288, 288), (1.25, 1.25))
"""The square around a dial's scale, which is then unrolled to `POLAR_SIZE`."""
STATE_READER = View((128, 48), (1.1, 1.1))
POLAR_SIZE = (384, 64)
