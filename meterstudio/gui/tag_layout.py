"""Where a box's tag goes: clear of every box and tag, near its own box, and over a plain part of the photo."""

from collections.abc import Callable, Iterator, Sequence

from PIL import Image, ImageFilter
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage

NEAREST_GAP = 4
_GAPS = (NEAREST_GAP, 26, 50, 80, 120, 170)
"""The distances from its box, in screen pixels, at which a tag is tried."""
_COST_PER_PIXEL = 0.14
"""In grey levels of edge strength. Print scores 20 or more, so a tag goes far to avoid it, and not to avoid grain."""
_COST_PER_SIDE = 0.3
"""Of places that are about as good, the earlier wins, so that tags mostly sit above their boxes."""
_COST_INSIDE = 25
_ROOMY_BOX = 5
"""A box that is so many tags high may hold its tag in a corner."""
_MARGIN = 2
_EDGE_MAP_SIDE = 320


class EdgeMap:
    """How much detail each part of a photo has. Digits that nobody has boxed yet have a lot."""

    def __init__(self, image: QImage) -> None:
        small = image.scaled(_EDGE_MAP_SIDE, _EDGE_MAP_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        grey = small.convertToFormat(QImage.Format.Format_Grayscale8)
        size = grey.width(), grey.height()
        pixels = Image.frombytes("L", size, bytes(grey.constBits()), "raw", "L", grey.bytesPerLine())
        self._edges = pixels.filter(ImageFilter.FIND_EDGES)

    def strength(self, area: QRectF, photo: QRectF) -> float:
        """The mean edge strength, from 0 to 255, in an area. `photo` is where the photo lies in the same frame."""
        part = area.intersected(photo).translated(-photo.topLeft())
        across = self._edges.width / photo.width()
        down = self._edges.height / photo.height()
        left, right = round(part.left() * across), round(part.right() * across)
        top, bottom = round(part.top() * down), round(part.bottom() * down)
        if right <= left or bottom <= top:
            return 0
        crop = self._edges.crop((left, top, right, bottom))
        mean = crop.resize((1, 1), Image.Resampling.BOX).tobytes()[0]
        return mean * part.width() * part.height() / (area.width() * area.height())


def place_tag(
    size: QSizeF, around: QRectF, taken: Sequence[QRectF], view: QRectF, clutter: Callable[[QRectF], float]
) -> QRectF | None:
    """The best place in `view` for the tag of the box `around`, or None if each would cover something in `taken`.

    A box that encloses this one, as a meter encloses its counter, is not in the way.
    """
    obstacles = [rect for rect in taken if not rect.contains(around)]
    view = view.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
    best = None
    best_cost = float("inf")
    for place, cost in _candidates(size, around, view):
        if cost >= best_cost or not view.contains(place) or any(map(place.intersects, obstacles)):
            continue
        cost += clutter(place)
        if cost < best_cost:
            best = place
            best_cost = cost
    return best


def _candidates(size: QSizeF, around: QRectF, view: QRectF) -> Iterator[tuple[QRectF, float]]:
    """Places beside a box, each with the cost of its distance."""
    ends = (around.left(), around.right() - size.width())
    lefts = [max(min(left, view.right() - size.width()), view.left()) for left in ends]
    middle = around.center().y() - size.height() / 2
    for gap in _GAPS:
        corners = [QPointF(left, around.top() - size.height() - gap) for left in lefts]
        corners += [QPointF(left, around.bottom() + gap) for left in lefts]
        corners += [QPointF(around.right() + gap, middle), QPointF(around.left() - size.width() - gap, middle)]
        for side, corner in enumerate(corners):
            yield QRectF(corner, size), gap * _COST_PER_PIXEL + side * _COST_PER_SIDE
    # A dial that fills the view leaves room only in its own corners.
    inside = around.intersected(view)
    if inside.height() > _ROOMY_BOX * size.height() and inside.width() < 2 * inside.height():
        for top in (inside.top(), inside.bottom() - size.height()):
            for left in lefts:
                yield QRectF(QPointF(left, top), size), _COST_INSIDE
