"""The project's photos, with thumbnails and states. Only the rows on screen are ever loaded."""

from collections import OrderedDict
from functools import partial
from pathlib import Path

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from meterstudio.gui import pictures, theme
from meterstudio.gui.background import Worker
from meterstudio.gui.session import Session
from meterstudio.project.intake import counted
from meterstudio.project.model import Photo, Status

Index = QModelIndex | QPersistentModelIndex
_THUMBNAIL = 52
_THUMBNAILS_KEPT = 300
_STATUS_COLOURS = {Status.UNLABELLED: "faint", Status.LABELLED: "accent", Status.EMPTY: "good", Status.CHECKED: "good"}


class _Photos(QAbstractListModel):
    def __init__(self, photos: list[Photo], parent: QTableView) -> None:
        super().__init__(parent)
        self.photos = photos

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.photos)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        return self.photos[index.row()].name if role == Qt.ItemDataRole.DisplayRole else None


class PhotoList(QTableView):
    """A table, because a list view lays out every row before it shows one."""

    chosen = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.photos = list(session.project.photos.values())
        self._model = _Photos(self.photos, self)
        self._thumbnails: OrderedDict[str, QImage | None] = OrderedDict()
        self._wanted: list[int] = []
        self._loading = False
        self._worker = Worker(self)
        self.setModel(self._model)
        self.setItemDelegate(_Row(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName("Photos")
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(_THUMBNAIL + 12)
        self.selectionModel().currentRowChanged.connect(lambda index: self.chosen.emit(index.row()))
        session.labels_changed.connect(self._repaint)

    def go_to(self, row: int) -> None:
        if 0 <= row < len(self.photos):
            self.setCurrentIndex(self._model.index(row))

    def take_new_photos(self) -> None:
        if new := list(self._session.project.photos.values())[len(self.photos) :]:
            self._model.beginInsertRows(QModelIndex(), len(self.photos), len(self.photos) + len(new) - 1)
            self.photos += new
            self._model.endInsertRows()

    def keyboardSearch(self, search: str) -> None:
        """Letters are the Label tab's keys."""

    def state_of(self, photo: Photo) -> tuple[str, str]:
        """A photo's state in words, and its colour."""
        if (labels := self._session.labels(photo.id)) is None:
            return "Labels damaged", "warning"
        boxes, project = labels.human_boxes, self._session.project
        typed = {label_class.id for label_class in project.classes if label_class.kind.is_typed}
        if not labels.checked and any(b.class_id in typed and not (b.reading or b.unreadable) for b in boxes):
            return "Needs a reading", "warning"
        count = (len(boxes) == 1 and boxes[0].reading) or counted(len(boxes), "box", "boxes")
        words = {
            Status.UNLABELLED: "Not labelled",
            Status.EMPTY: "Confirmed empty",
            Status.CHECKED: f"Checked · {count}",
        }
        return words.get(labels.status, count), _STATUS_COLOURS[labels.status]

    def thumbnail(self, row: int) -> QImage | None:
        photo_id = self.photos[row].id
        if photo_id not in self._thumbnails and row not in self._wanted:
            # Rows that have been scrolled past are forgotten.
            self._wanted = [*self._wanted[-30:], row]
            self._load_next()
        return self._thumbnails.get(photo_id)

    def _load_next(self) -> None:
        if self._wanted and not self._loading:
            self._loading, photo = True, self.photos[self._wanted.pop(0)]
            job = partial(
                _thumbnail, self._session.project.file_of(photo), round(_THUMBNAIL * self.devicePixelRatioF())
            )
            self._worker.submit(job, partial(self._loaded, photo), lambda _: self._loaded(photo, None))

    def _loaded(self, photo: Photo, image: QImage | None) -> None:
        self._thumbnails[photo.id], self._loading = image, False
        if len(self._thumbnails) > _THUMBNAILS_KEPT:
            self._thumbnails.popitem(last=False)
        self._wanted = [row for row in self._wanted if self.photos[row] is not photo]
        self._repaint()
        self._load_next()

    def _repaint(self) -> None:
        self.viewport().update()


def _thumbnail(path: Path, side: int) -> QImage:
    image = pictures.load(path, side * 2).image
    return image.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)


class _Row(QStyledItemDelegate):
    def __init__(self, view: PhotoList) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        photo, area = self._view.photos[index.row()], option.rect.adjusted(0, 1, -2, -1)
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setPen(Qt.PenStyle.NoPen)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setBrush(theme.colour("selected"))
            painter.drawRoundedRect(area, 6, 6)
        square = QRect(area.left() + 5, area.top() + 5, _THUMBNAIL, _THUMBNAIL)
        painter.fillRect(square, theme.colour("sunken"))
        if image := self._view.thumbnail(index.row()):
            size = image.size().scaled(square.size(), Qt.AspectRatioMode.KeepAspectRatio)
            painter.drawImage(QStyle.alignedRect(option.direction, Qt.AlignmentFlag.AlignCenter, size, square), image)
        words, colour = self._view.state_of(photo)
        left = square.right() + 11
        painter.setBrush(theme.colour(colour))
        painter.drawEllipse(QPointF(left + 4, area.top() + 41.5), 3.5, 3.5)
        for text, x, y, ink in ((photo.name, left, 26, "text"), (words, left + 14, 46, "muted")):
            painter.setPen(theme.colour(ink))
            painter.drawText(
                x,
                area.top() + y,
                option.fontMetrics.elidedText(text, Qt.TextElideMode.ElideMiddle, area.right() - x - 4),
            )
        painter.restore()
