"""How a dial's needle and scale look over its photo."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from meterstudio.gui.photo_view import PhotoView
from meterstudio.gui.tag_painting import paint_tag, tag_size
from meterstudio.kinds import Scale
from meterstudio.project.dial_points import DialPart, DialPoints

_SCALE_COLOUR = QColor("#2f9bff")
_NEEDLE_COLOUR = QColor("#19e68c")
_DOT_RADIUS = 3.5
_HANDLE_RADIUS = 6
_LEAST_CAPTIONED_RADIUS = 70
"""In screen pixels. Around a smaller dial, the values of its ends would hide it."""
_CAPTION_GAP = 16


def paint_dial(view: PhotoView, painter: QPainter, dial: DialPoints, scale: Scale, *, movable: bool = False) -> None:
    """Draw a line along the needle, a dashed one along the scale, and beside each end of that its value."""
    places = {part: view.to_screen(point) for part, point in dial.parts.items()}
    pivot = places[DialPart.PIVOT]
    marks = [view.to_screen(mark) for mark in dial.marks]
    painter.setPen(QPen(_SCALE_COLOUR, 1.6, Qt.PenStyle.DashLine))
    painter.drawPolyline(QPolygonF(marks))
    painter.setPen(QPen(_NEEDLE_COLOUR, 1.6))
    painter.drawLine(pivot, places[DialPart.NEEDLE])
    if scale.range and QLineF(pivot, marks[0]).length() >= _LEAST_CAPTIONED_RADIUS:
        first, last = scale.range
        if not dial.wraps:
            _paint_caption(painter, QLineF(marks[1], marks[0]), f"{first:g}")
        _paint_caption(painter, QLineF(marks[-2], marks[-1]), f"{last:g} {scale.unit or ''}".strip())
    radius = _HANDLE_RADIUS if movable else _DOT_RADIUS
    painter.setPen(QPen(QColor("black"), 1))
    for part, place in reversed(places.items()):
        if part is DialPart.START:
            painter.setBrush(QColor("white"))
        else:
            painter.setBrush(_SCALE_COLOUR if part is DialPart.END else _NEEDLE_COLOUR)
        painter.drawEllipse(place, radius, radius)


def _paint_caption(painter: QPainter, ray: QLineF, text: str) -> None:
    """Write past an end of the scale, where its last step leads, so that the printed numeral stays in view."""
    size = tag_size(painter, text)
    outward = ray.unitVector()
    offset = QPointF(
        outward.dx() * (size.width() / 2 + _CAPTION_GAP), outward.dy() * (size.height() / 2 + _CAPTION_GAP)
    )
    place = QRectF(QPointF(), size)
    place.moveCenter(ray.p2() + offset)
    paint_tag(painter, place, text, _SCALE_COLOUR, hollow=False)
