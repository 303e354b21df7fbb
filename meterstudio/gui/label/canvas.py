"""The photo being labelled. It shows boxes and reports gestures; it never changes the document itself."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from meterstudio.gui import theme
from meterstudio.gui.label import shaping
from meterstudio.gui.label.box_view import BoxView
from meterstudio.language import tr
from meterstudio.project.dial_editing import with_part_moved
from meterstudio.project.dial_points import DialPart
from meterstudio.project.model import Box, Point

_REACH = 7
"""How near, in screen pixels, the cursor must come to a handle."""
_DRAG_THRESHOLD = 3
"""How far, in screen pixels, the cursor must move before a press is a drag and not a click."""
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_RESIZE_CURSORS = [
    Qt.CursorShape.SizeHorCursor,
    Qt.CursorShape.SizeFDiagCursor,
    Qt.CursorShape.SizeVerCursor,
    Qt.CursorShape.SizeBDiagCursor,
]


class _Purpose(Enum):
    DRAW = auto()
    RESHAPE = auto()
    SELECT = auto()


@dataclass
class _Drag:
    start: QPointF
    purpose: _Purpose
    shape: Callable[[Point], list[Box]]
    boxes: list[Box] = field(default_factory=list)
    """What the drag has made so far. It stays empty until the cursor has really moved."""

    def has_begun(self, position: QPointF) -> bool:
        return bool(self.boxes) or (position - self.start).manhattanLength() > _DRAG_THRESHOLD


class Canvas(BoxView):
    """Turns the mouse and the arrow keys into signals that carry boxes, in pixels of the upright photo."""

    drawn = Signal(object)
    reshaped = Signal(list)
    nudged = Signal(list)
    picked = Signal(list)
    opened = Signal()
    escaped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.drawing = False
        """While set, a drag draws even where it would have moved a box."""
        self.pen_colour = theme.colour("accent")
        self._drag: _Drag | None = None
        self._cursor: QPointF | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Photo to label"))
        # With an input method on, W, A and D would start a word and never arrive as keys.
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        self.menu_asked.connect(self._pick_for_menu)

    def cancel_drag(self) -> None:
        self._drag = None
        self.redraw()

    @property
    def is_shaping(self) -> bool:
        return self._drag is not None and bool(self._drag.boxes)

    def _pick_for_menu(self, position: QPointF) -> None:
        if (under := self._box_at(position)) and under not in self.chosen:
            self.picked.emit([under.id])

    @property
    def is_dragging(self) -> bool:
        return self._drag is not None

    def _grip_at(self, position: QPointF) -> shaping.Grip | None:
        if not (box := self.selected) or self.drawing:
            return None
        # On a tiny box the handles must leave a middle to move it by.
        reach = min(_REACH, max(3, min(box.width, box.height) * self.zoom / 3))
        offsets = ((grip, self.grip_position(box, grip) - position) for grip in shaping.GRIPS)
        return next((grip for grip, offset in offsets if max(abs(offset.x()), abs(offset.y())) <= reach), None)

    def _dial_part_at(self, position: QPointF) -> tuple[Box, DialPart] | None:
        """The dial's point under the cursor. The pivot lies where a box is grabbed, so it must be selected first."""
        near = [
            ((self.to_screen(point) - position).manhattanLength(), box, part)
            for box in self.boxes
            if box.dial and box.class_id in self.classes and not self.drawing
            for part, point in box.dial.parts.items()
            if box == self.selected or (self.tags_shown and part is not DialPart.PIVOT)
        ]
        within_reach = [each for each in near if each[0] <= 2 * _REACH]
        return min(within_reach, key=lambda each: each[0])[1:] if within_reach else None

    def _dial_drag(self, position: QPointF, box: Box, part: DialPart) -> _Drag:
        label_class = self.classes[box.class_id]
        return _Drag(position, _Purpose.RESHAPE, lambda point: [with_part_moved(box, part, point, label_class)])

    def _on_knob(self, position: QPointF) -> bool:
        box = None if self.drawing else self.selected
        return box is not None and (self.knob_position(box) - position).manhattanLength() <= 2 * _REACH

    def _box_at(self, position: QPointF) -> Box | None:
        """The smallest box under the cursor, so that a box inside another can be reached."""
        point = self.to_photo(position)
        under = (box for box in self.boxes if not self.drawing and shaping.contains(box, point, 3 / self.zoom))
        return min(under, key=lambda box: box.width * box.height, default=None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.shown is None or self._drag:
            return
        if event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
            return
        position = event.position()
        size = self.shown.size
        blank = Box("", 0, 0, 0, 0)
        start = self.to_photo(position)
        under = self._box_at(position)
        box = self.selected
        if event.modifiers() & (Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier):
            self._drag = _Drag(position, _Purpose.SELECT, lambda point: [shaping.spanning(blank, start, point, size)])
        elif box and (grip := self._grip_at(position)):
            self._drag = _Drag(position, _Purpose.RESHAPE, lambda point: [shaping.resized(box, grip, point, size)])
        elif box and self._on_knob(position):
            self._drag = _Drag(
                position, _Purpose.RESHAPE, lambda point: [shaping.rotated(box, shaping.facing(box, point))]
            )
        elif held := self._dial_part_at(position):
            self.picked.emit([held[0].id])
            self._drag = self._dial_drag(position, *held)
        elif under:
            self.picked.emit([each.id for each in self.chosen] if under in self.chosen else [under.id])
            boxes = self.chosen
            self._drag = _Drag(
                position,
                _Purpose.RESHAPE,
                lambda to: shaping.all_moved(boxes, to[0] - start[0], to[1] - start[1], size),
            )
        else:
            self.picked.emit([])
            self._drag = _Drag(position, _Purpose.DRAW, lambda point: [shaping.spanning(blank, start, point, size)])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._cursor = position = event.position()
        if drag := self._drag:
            if drag.has_begun(position):
                if not drag.boxes:
                    self.redraw()
                drag.boxes = drag.shape(self.to_photo(position))
        elif not self.is_panning:
            self.setCursor(self._cursor_shape(position))
        self.update()

    def _cursor_shape(self, position: QPointF) -> Qt.CursorShape:
        if self.shown is None:
            return Qt.CursorShape.ArrowCursor
        if self.selected and (grip := self._grip_at(position)):
            degrees = math.degrees(math.atan2(grip[1], grip[0])) + (self.selected.angle or 0)
            return _RESIZE_CURSORS[round(degrees / 45) % 4]
        if self._on_knob(position) or self._dial_part_at(position):
            return Qt.CursorShape.PointingHandCursor
        return Qt.CursorShape.SizeAllCursor if self._box_at(position) else Qt.CursorShape.CrossCursor

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() != Qt.MouseButton.LeftButton or not (drag := self._drag):
            return
        self._drag = None
        position = event.position()
        boxes = drag.shape(self.to_photo(position)) if drag.has_begun(position) else []
        chosen = {box.id for box in self.chosen}
        under = self._box_at(position)
        if drag.purpose is _Purpose.SELECT and boxes:
            self.picked.emit([*chosen, *(box.id for box in self.boxes if shaping.contains(boxes[0], box.centre, 0))])
        elif drag.purpose is _Purpose.SELECT:
            self.picked.emit(list(chosen ^ {under.id} if under else chosen))
        elif drag.purpose is _Purpose.RESHAPE and boxes:
            self.reshaped.emit(boxes)
        elif len(chosen) > 1 and under:
            self.picked.emit([under.id])
        elif boxes and min(boxes[0].width, boxes[0].height) >= max(2, 4 / self.zoom):
            self.drawn.emit(boxes[0])
        self.redraw()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.selected and self._box_at(event.position()) and not event.modifiers():
            self.opened.emit()
        else:
            self.mousePressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._cursor = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_Escape:
            self.cancel_drag()
            self.escaped.emit()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        elif key in _ARROWS and self.chosen and self.shown:
            step = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            dx, dy = _ARROWS[Qt.Key(key)]
            self.nudged.emit(shaping.all_moved(self.chosen, dx * step, dy * step, self.shown.size))
        else:
            super().keyPressEvent(event)

    def paint_overlay(self, painter: QPainter) -> None:
        drag = self._drag if self._drag and self._drag.boxes else None
        if self._cursor is not None and self.cursor().shape() == Qt.CursorShape.CrossCursor:
            self.draw_crosshair(painter, self._cursor)
        chosen = drag.boxes if drag and drag.purpose is _Purpose.RESHAPE else self.chosen
        self.draw_chosen(painter, chosen)
        if drag and len(chosen) == 1 and chosen[0].dial:
            self.draw_live_tag(painter, chosen[0])
        if drag and drag.purpose is not _Purpose.RESHAPE:
            drawing = drag.purpose is _Purpose.DRAW
            self.draw_outline(
                painter,
                drag.boxes[0].corners,
                self.pen_colour if drawing else theme.colour("muted"),
                strong=drawing,
                dashed=not drawing,
            )
        if self._cursor is not None and self.magnifying:
            self.draw_magnifier(painter, self._cursor, drag.boxes if drag else self.chosen)
