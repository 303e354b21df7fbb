"""How boxes look while they are labelled. Those that are not selected are painted once, and not for every frame."""

from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from meterstudio.gui import theme
from meterstudio.gui.dial_painting import paint_dial
from meterstudio.gui.label import shaping
from meterstudio.gui.photo_view import PhotoView
from meterstudio.gui.tags import SURE_ENOUGH, box_tag
from meterstudio.kinds import LabelClass
from meterstudio.project.model import Box

_KNOB_DISTANCE = 38
_CROWD = 60
"""Among more boxes than this, tags would hide the photo, and thick lines slow every frame."""
_MAGNIFICATION = 3
_LENS = 110
"""The magnifier's radius in screen pixels."""


class BoxView(PhotoView):
    """A photo with its boxes, the handles of the selected one, and a magnifier."""

    def __init__(self) -> None:
        super().__init__()
        self.boxes: Sequence[Box] = ()
        self.chosen: Sequence[Box] = ()
        self.classes: dict[str, LabelClass] = {}
        self.other_readings: dict[str, str] = {}
        self.magnifying = False
        self._paths: dict[tuple[str, bool], QPainterPath] | None = None

    @property
    def selected(self) -> Box | None:
        return self.chosen[0] if len(self.chosen) == 1 else None

    @property
    def is_shaping(self) -> bool:
        """Whether a box is being drawn or changed. The tags then keep out of the way."""
        return False

    def show_boxes(self, boxes: Sequence[Box], chosen: Sequence[Box]) -> None:
        self.boxes = boxes
        self.chosen = chosen
        self._paths = None
        self.redraw()

    def magnify(self, on: bool) -> None:
        self.magnifying = on
        self.want_detail(_MAGNIFICATION if on else 1)
        self.update()

    def grip_position(self, box: Box, grip: shaping.Grip) -> QPointF:
        return self.to_screen(shaping.from_box(box, grip[0] * box.width / 2, grip[1] * box.height / 2))

    def knob_position(self, box: Box) -> QPointF:
        return self.to_screen(shaping.from_box(box, 0, -box.height / 2 - _KNOB_DISTANCE / self.zoom))

    def _colour(self, class_id: str) -> QColor:
        return QColor(self.classes[class_id].colour) if class_id in self.classes else theme.colour("muted")

    def paint_still(self, painter: QPainter) -> None:
        chosen = {box.id for box in self.chosen}
        others = [box for box in self.boxes if box.id not in chosen]
        is_crowded = len(self.boxes) > _CROWD
        if is_crowded:
            self._paths = self._paths or _paths(others)
            self._draw_paths(painter, self._paths)
        else:
            for box in others:
                self._draw_box(painter, box, strong=False)
        if self.is_shaping:
            return
        tagged = self.boxes
        if is_crowded:
            tagged = [self.selected] if self.selected else []
        taken = [self.screen_bounds(box.corners) for box in tagged]
        for box in tagged:
            self._draw_box_tag(painter, box, taken)

    def draw_chosen(self, painter: QPainter, boxes: Sequence[Box]) -> None:
        if len(boxes) > _CROWD // 4:
            self._draw_paths(painter, _paths(boxes), QColor("white"))
            return
        for box in boxes:
            self._draw_box(painter, box, strong=True)
        if len(boxes) == 1:
            self._draw_handles(painter, boxes[0])

    def _draw_paths(
        self, painter: QPainter, paths: dict[tuple[str, bool], QPainterPath], ink: QColor | None = None
    ) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.translate(self.to_screen((0, 0)))
        painter.scale(self.zoom, self.zoom)
        for (class_id, suggested), path in paths.items():
            pen = QPen(ink or self._colour(class_id), 0, Qt.PenStyle.DashLine if suggested else Qt.PenStyle.SolidLine)
            painter.strokePath(path, pen)
        painter.restore()

    def _draw_box(self, painter: QPainter, box: Box, *, strong: bool) -> None:
        colour = self._colour(box.class_id)
        if box.outline:
            painter.setPen(QPen(colour, 1, Qt.PenStyle.DotLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPolygon(QPolygonF([self.to_screen(point) for point in box.outline]))
        polygon = self.draw_outline(painter, box.corners, colour, strong=strong, dashed=box.suggested)
        if strong:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(255, 255, 255, 45 if len(self.chosen) > 1 else 0))
            painter.drawPolygon(polygon)
        if box.dial and (strong or self.tags_shown) and (label_class := self.classes.get(box.class_id)):
            scale = label_class.scale.overridden_by(box.scale)
            paint_dial(self, painter, box.dial, scale, movable=strong and len(self.chosen) == 1)

    def draw_live_tag(self, painter: QPainter, box: Box) -> None:
        """Draw the tag of a box that is being changed, since the others' are hidden then."""
        self._draw_box_tag(painter, box, [self.screen_bounds(box.corners)])

    def _draw_box_tag(self, painter: QPainter, box: Box, taken: list[QRectF]) -> None:
        text = box_tag(box, self.classes.get(box.class_id), self.other_readings.get(box.id))
        doubted = box.id in self.other_readings or (box.confidence or 1) < SURE_ENOUGH
        colour = QColor(theme.AMBER) if doubted else self._colour(box.class_id)
        self.draw_tag(painter, self.screen_bounds(box.corners), text, colour, taken, hollow=box.suggested)

    def draw_crosshair(self, painter: QPainter, at: QPointF) -> None:
        for thickness, colour in ((3, QColor(0, 0, 0, 90)), (1, QColor(255, 255, 255, 190))):
            x = round(at.x()) - thickness // 2
            y = round(at.y()) - thickness // 2
            painter.fillRect(0, y, self.width(), thickness, colour)
            painter.fillRect(x, 0, thickness, self.height(), colour)

    def _draw_handles(self, painter: QPainter, box: Box) -> None:
        painter.setPen(QPen(QColor("white"), 1))
        painter.drawLine(self.grip_position(box, (0, -1)), self.knob_position(box))
        painter.setPen(QPen(QColor("#0b0e13"), 1.2))
        painter.setBrush(QColor("white"))
        painter.drawEllipse(self.knob_position(box), 5.5, 5.5)
        for grip in shaping.GRIPS:
            painter.drawRoundedRect(QRectF(-4, -4, 8, 8).translated(self.grip_position(box, grip)), 2, 2)

    def draw_magnifier(self, painter: QPainter, at: QPointF, boxes: Sequence[Box]) -> None:
        lens = QRectF(at.x() - _LENS, at.y() - _LENS, 2 * _LENS, 2 * _LENS)
        origin = self.to_screen((0, 0))
        origin = at + (origin - at) * _MAGNIFICATION
        rim = QPainterPath()
        rim.addEllipse(lens)
        painter.save()
        painter.setClipPath(rim)
        painter.drawImage(
            lens.topLeft(), self.photo_layer(lens.size().toSize(), origin - lens.topLeft(), self.zoom * _MAGNIFICATION)
        )
        painter.translate(origin)
        painter.scale(self.zoom * _MAGNIFICATION, self.zoom * _MAGNIFICATION)
        for path in _paths(boxes[:_CROWD]).values():
            painter.strokePath(path, QPen(QColor("white"), 0))
        painter.restore()
        painter.strokePath(rim, QPen(QColor("white"), 2))


def _paths(boxes: Sequence[Box]) -> dict[tuple[str, bool], QPainterPath]:
    paths: dict[tuple[str, bool], QPainterPath] = defaultdict(QPainterPath)
    for box in boxes:
        if box.angle:
            paths[box.class_id, box.suggested].addPolygon(
                QPolygonF([QPointF(*at) for at in (*box.corners, box.corners[0])])
            )
        else:
            paths[box.class_id, box.suggested].addRect(box.x, box.y, box.width, box.height)
    return paths
