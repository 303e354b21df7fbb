"""A row's photo: the whole of it with its boxes, and close-ups that are made before they are asked for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from meterstudio.gui import pictures, theme
from meterstudio.gui.photo_cache import PhotoCache
from meterstudio.gui.photo_view import PhotoView
from meterstudio.project.matching import holds_centre
from meterstudio.project.model import Box, Photo, Point
from meterstudio.project.photo_files import require_available
from meterstudio.project.rounds import Finding
from meterstudio.project.store import Project
from meterstudio.rounds.rows import Row

_CLOSE_UP_SIDE = 520
"""A close-up's long side in pixels, which is enough for a dense screen."""
_FLAT_ASPECT = 0.55
_ROW_HEIGHT = 110
"""Every flat close-up is given the same height, so that the field under it stays in its place."""
_SCREEN_SIDE = 1300
_LEAST_DRAG = 8
_OTHER_COLOUR = "#cfd6e1"
_SERIAL_COLOUR = "#14c4d4"
_NEEDLE_COLOUR = "#19e68c"


def close_up(shown: pictures.Shown, box: Box) -> QImage:
    """A box turned level, with a little around it, in its own proportions."""
    width = 1.1 * box.width + 0.3 * box.height + 1
    height = 1.3 * box.height + 1 if box.width > 1.5 * box.height else 1.1 * box.height + 1
    zoom = _CLOSE_UP_SIDE / max(width, height)
    image = QImage(max(1, round(width * zoom)), max(1, round(height * zoom)), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.black)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.translate(image.width() / 2, image.height() / 2)
        painter.scale(zoom, zoom)
        painter.rotate(-(box.angle or 0))
        painter.translate(-QPointF(*box.centre))
        painter.drawImage(QRectF(0, 0, *shown.size), shown.image)
    return image


def boxes_to_enlarge(row: Row) -> list[Box]:
    boxes = (row.box, row.serial.box if row.serial else None)
    return [box for box in boxes if box and not box.unplaced]


@dataclass(frozen=True)
class Prepared(pictures.Shown):
    """A photo for the screen, with close-ups that were cut from a finer version. They go by their boxes' corners."""

    close_ups: dict[tuple[Point, ...], QImage] = field(default_factory=dict)


class QueueCache(PhotoCache):
    """Decodes the photos that come next in the queue, and cuts their close-ups."""

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(project, parent)
        self._boxes: dict[str, list[Box]] = {}

    def get_for(self, row: Row, coming: Sequence[Row]) -> pictures.Shown | None:
        """As `get`, for a row that has a photo."""
        assert row.photo
        boxes: dict[str, list[Box]] = {}
        for each in (row, *coming):
            boxes.setdefault(each.entry.photo_id, []).extend(boxes_to_enlarge(each))
        self._boxes = boxes
        return self.get(row.photo, [each.photo for each in coming if each.photo])

    def _load(self, photo: Photo) -> Prepared:
        require_available(self._project, photo)
        boxes = self._boxes.get(photo.id, [])
        long_side = max(photo.width, photo.height)
        # Half the close-up's pixels are sharp enough, and often save a whole step of JPEG decoding.
        needed = (long_side * _CLOSE_UP_SIDE / 2 / max(box.width, box.height, 1) for box in boxes)
        fine = pictures.load(self._project.file_of(photo), min(max(pictures.SCREEN_SIDE, *needed, 0), long_side))
        image = fine.image
        if max(image.width(), image.height()) > _SCREEN_SIDE:
            smooth = Qt.TransformationMode.SmoothTransformation
            image = image.scaled(_SCREEN_SIDE, _SCREEN_SIDE, Qt.AspectRatioMode.KeepAspectRatio, smooth)
        return Prepared(fine.source, image, fine.size, {tuple(box.corners): close_up(fine, box) for box in boxes})


class CloseUp(QWidget):
    """Shows a box of a photo, as large as fits in at most `height` pixels. With nothing to show, it is hidden."""

    def __init__(self, height: int) -> None:
        super().__init__()
        self.image: QImage | None = None
        self._most_height = height
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.setMinimumHeight(36)

    def show_box(self, shown: pictures.Shown | None, box: Box | None) -> None:
        self.image = None
        if shown and box and not box.unplaced:
            ready = shown.close_ups.get(tuple(box.corners)) if isinstance(shown, Prepared) else None
            self.image = ready or close_up(shown, box)
        self.setVisible(self.image is not None)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        aspect = self.image.height() / self.image.width() if self.image else 0
        return QSize(200, self._most_height if aspect > _FLAT_ASPECT else min(self._most_height, _ROW_HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image is None:
            return
        target = QRectF(QPointF(), self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
        target.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("sunken"))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(target, self.image)


class RowView(PhotoView):
    """The whole photo, with the row's box bold and the model's other findings faint.

    If it `is_editable`, dragging draws another box, a click picks a faint one, and the other buttons pan.
    """

    drawn = Signal(float, float, float, float)
    """With the new box's x, y, width and height."""
    picked = Signal(object)

    def __init__(self, placeholder: str = "", *, is_editable: bool = False) -> None:
        super().__init__(placeholder)
        self.box: Box | None = None
        self._row: Row | None = None
        self._is_editable = is_editable
        self._drag: tuple[QPointF, QPointF] | None = None
        if is_editable:
            self.setCursor(Qt.CursorShape.CrossCursor)

    def mark(self, row: Row | None, box: Box | None) -> None:
        self._row = row
        self.box = box
        self.update()

    def paint_overlay(self, painter: QPainter) -> None:
        row = self._row
        if row is None:
            return
        for finding in self._others() if self._is_editable else ():
            self.draw_outline(painter, finding.box.corners, QColor(_OTHER_COLOUR), dashed=True)
        if row.serial and not row.serial.box.unplaced:
            self.draw_outline(painter, row.serial.box.corners, QColor(_SERIAL_COLOUR))
        if self.box and not self.box.unplaced:
            colour = QColor(theme.AMBER if row.needs_review else _NEEDLE_COLOUR)
            self.draw_outline(painter, self.box.corners, colour, strong=True)
        if row.finding and (dial := row.finding.box.dial) and self.box is row.box:
            painter.setPen(QPen(QColor(_NEEDLE_COLOUR), 1.5, Qt.PenStyle.DashLine))
            painter.drawLine(self.to_screen(dial.pivot), self.to_screen(dial.needle))
        if self._drag:
            painter.setPen(QPen(QColor(theme.AMBER), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(QRectF(*self._drag).normalized())

    def _others(self) -> list[Finding]:
        findings = self._row.entry.findings if self._row else ()
        numeric = [each for each in findings if each.kind.spec.is_numeric]
        return [each for each in numeric if not (self.box and each.box.id == self.box.id)]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._is_editable and self.shown and event.button() == Qt.MouseButton.LeftButton:
            self._drag = (event.position(), event.position())
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag = (self._drag[0], event.position())
            self.update()
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag = self._drag
        self._drag = None
        super().mouseReleaseEvent(event)
        if self._is_editable:
            self.setCursor(Qt.CursorShape.CrossCursor)
        if drag is None or self.shown is None:
            return
        self.update()
        start, end = self.to_photo(drag[0]), self.to_photo(event.position())
        if math.dist(start, end) * self.zoom < _LEAST_DRAG:
            under = [each for each in self._others() if holds_centre(each.box, Box("", *end, 0, 0))]
            if under:
                self.picked.emit(min(under, key=lambda each: each.box.width))
            return
        area = QRectF(QPointF(*start), QPointF(*end)).normalized() & QRectF(0, 0, *self.shown.size)
        if min(area.width(), area.height()) * self.zoom >= _LEAST_DRAG / 2:
            self.drawn.emit(*(round(each, 1) for each in (area.x(), area.y(), area.width(), area.height())))
