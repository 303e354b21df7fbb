"""The photo being labelled. It shows boxes and reports gestures; it never changes the document itself."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen, QPolygonF

from meterstudio.gui import theme
from meterstudio.gui.label import shaping
from meterstudio.gui.photo_view import PhotoView
from meterstudio.gui.tags import box_tag
from meterstudio.project.model import Box, LabelClass, Point

_REACH = 7
"""How near, in screen pixels, the cursor must come to a handle."""
_KNOB_DISTANCE = 38
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_RESIZE_CURSORS = [
    Qt.CursorShape.SizeHorCursor,
    Qt.CursorShape.SizeFDiagCursor,
    Qt.CursorShape.SizeVerCursor,
    Qt.CursorShape.SizeBDiagCursor,
]


@dataclass
class _Drag:
    start: QPointF
    shape: Callable[[Point], Box]
    is_new: bool = False
    box: Box | None = None
    """What the drag has made so far. It stays None until the cursor has really moved."""


class Canvas(PhotoView):
    drawn = Signal(object)
    reshaped = Signal(object)
    nudged = Signal(object)
    picked = Signal(object)
    opened = Signal()
    escaped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes: Sequence[Box] = ()
        self.classes: dict[str, LabelClass] = {}
        self.selected: Box | None = None
        self.drawing = False
        """While set, a drag draws even where it would have moved a box."""
        self.pen_colour = theme.colour("accent")
        self._drag: _Drag | None = None
        self._cursor: QPointF | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Photo to label")
        # With an input method on, W, A and D would start a word and never arrive as keys.
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)

    def show_boxes(self, boxes: Sequence[Box], selected: Box | None) -> None:
        self.boxes, self.selected, self._drag = boxes, selected, None
        self.update()

    def grip_position(self, box: Box, grip: shaping.Grip) -> QPointF:
        return self.to_screen(shaping.from_box(box, grip[0] * box.width / 2, grip[1] * box.height / 2))

    def knob_position(self, box: Box) -> QPointF:
        return self.to_screen(shaping.from_box(box, 0, -box.height / 2 - _KNOB_DISTANCE / self.zoom))

    def _grip_at(self, position: QPointF) -> shaping.Grip | None:
        if not (box := self.selected) or self.drawing:
            return None
        # On a tiny box the handles must leave a middle to move it by.
        reach = min(_REACH, max(3, min(box.width, box.height) * self.zoom / 3))
        offsets = ((grip, self.grip_position(box, grip) - position) for grip in shaping.GRIPS)
        return next((grip for grip, offset in offsets if max(abs(offset.x()), abs(offset.y())) <= reach), None)

    def _on_knob(self, position: QPointF) -> bool:
        box = None if self.drawing else self.selected
        return box is not None and (self.knob_position(box) - position).manhattanLength() <= 2 * _REACH

    def _box_at(self, position: QPointF) -> Box | None:
        """The smallest, so that a box inside another can be reached."""
        point = self.to_photo(position)
        under = (box for box in self.boxes if not self.drawing and shaping.contains(box, point, 3 / self.zoom))
        return min(under, key=lambda box: box.width * box.height, default=None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.shown is None or self._drag:
            return
        if event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
            return
        position, size = event.position(), self.shown.size
        start, grip, turning = self.to_photo(position), self._grip_at(position), self._on_knob(position)
        if not grip and not turning:
            self.picked.emit(under.id if (under := self._box_at(position)) else None)
        if (box := self.selected) is None:
            blank = Box("", 0, 0, 0, 0)
            self._drag = _Drag(position, lambda point: shaping.spanning(blank, start, point, size), is_new=True)
        elif grip:
            self._drag = _Drag(position, lambda point: shaping.resized(box, grip, point, size))
        elif turning:
            self._drag = _Drag(position, lambda point: shaping.rotated(box, shaping.facing(box, point)))
        else:
            self._drag = _Drag(
                position, lambda point: shaping.moved(box, point[0] - start[0], point[1] - start[1], size)
            )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._cursor = position = event.position()
        if drag := self._drag:
            if drag.box or (position - drag.start).manhattanLength() > 3:
                drag.box = drag.shape(self.to_photo(position))
        elif not self.is_panning:
            self.setCursor(self._cursor_shape(position))
        self.update()

    def _cursor_shape(self, position: QPointF) -> Qt.CursorShape:
        if self.shown is None:
            return Qt.CursorShape.ArrowCursor
        if self.selected and (grip := self._grip_at(position)):
            degrees = math.degrees(math.atan2(grip[1], grip[0])) + (self.selected.angle or 0)
            return _RESIZE_CURSORS[round(degrees / 45) % 4]
        if self._on_knob(position):
            return Qt.CursorShape.PointingHandCursor
        return Qt.CursorShape.SizeAllCursor if self._box_at(position) else Qt.CursorShape.CrossCursor

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() != Qt.MouseButton.LeftButton or not (drag := self._drag):
            return
        self._drag = None
        if drag.box or (event.position() - drag.start).manhattanLength() > 3:
            box = drag.shape(self.to_photo(event.position()))
            if not drag.is_new:
                self.reshaped.emit(box)
            elif min(box.width, box.height) >= max(2, 4 / self.zoom):
                self.drawn.emit(box)
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.selected and self._box_at(event.position()):
            self.opened.emit()
        else:
            self.mousePressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._cursor = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_Escape:
            self._drag = None
            self.escaped.emit()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        elif key in _ARROWS and self.selected and self.shown:
            step = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            dx, dy = _ARROWS[Qt.Key(key)]
            self.nudged.emit(shaping.moved(self.selected, dx * step, dy * step, self.shown.size))
        else:
            super().keyPressEvent(event)

    def paint_overlay(self, painter: QPainter) -> None:
        live = self._drag.box if self._drag else None
        if self._cursor is not None and self.cursor().shape() == Qt.CursorShape.CrossCursor:
            self._draw_crosshair(painter, self._cursor)
        taken = [self.screen_bounds(box.corners) for box in self.boxes[:60]]
        for stored in self.boxes:
            box = live if live and live.id == stored.id else stored
            label_class = self.classes.get(box.class_id)
            colour = QColor(label_class.colour) if label_class else theme.colour("muted")
            chosen = self.selected is not None and box.id == self.selected.id
            if box.outline:
                painter.setPen(QPen(colour, 1, Qt.PenStyle.DotLine))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawPolygon(QPolygonF([self.to_screen(point) for point in box.outline]))
            polygon = self.draw_outline(painter, box.corners, colour, strong=chosen, dashed=box.suggested)
            self.draw_tag(painter, polygon.boundingRect(), box_tag(box, label_class), colour, taken)
        if live and self._drag and self._drag.is_new:
            self.draw_outline(painter, live.corners, self.pen_colour, strong=True)
        elif self.selected:
            self._draw_handles(painter, live or self.selected)

    def _draw_crosshair(self, painter: QPainter, at: QPointF) -> None:
        for pen in (QPen(QColor(0, 0, 0, 90), 3), QPen(QColor(255, 255, 255, 190), 1)):
            painter.setPen(pen)
            painter.drawLine(QPointF(0, at.y()), QPointF(self.width(), at.y()))
            painter.drawLine(QPointF(at.x(), 0), QPointF(at.x(), self.height()))

    def _draw_handles(self, painter: QPainter, box: Box) -> None:
        painter.setPen(QPen(QColor("white"), 1))
        painter.drawLine(self.grip_position(box, (0, -1)), self.knob_position(box))
        painter.setPen(QPen(QColor("#0b0e13"), 1.2))
        painter.setBrush(QColor("white"))
        painter.drawEllipse(self.knob_position(box), 5.5, 5.5)
        for grip in shaping.GRIPS:
            painter.drawRoundedRect(QRectF(-4, -4, 8, 8).translated(self.grip_position(box, grip)), 2, 2)
