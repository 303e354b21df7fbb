"""The project's photos, with thumbnails and states. Only the rows on screen are ever loaded."""

from pathlib import Path

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QImage, QPainter, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from meterstudio.gui import pictures, theme
from meterstudio.gui.session import Session
from meterstudio.gui.tags import SURE_ENOUGH, percent
from meterstudio.gui.thumbnails import Thumbnails
from meterstudio.gui.widgets import plain_tip
from meterstudio.language import counted, tr
from meterstudio.project.model import Photo, Status

Index = QModelIndex | QPersistentModelIndex
_THUMBNAIL = 44
_NAME_BASELINE = 22
_STATE_BASELINE = 41
_STATUS_COLOURS = {Status.UNLABELLED: "faint", Status.LABELLED: "accent", Status.EMPTY: "good", Status.CHECKED: "good"}


class _Photos(QAbstractListModel):
    def __init__(self, photos: list[Photo], parent: QTableView) -> None:
        super().__init__(parent)
        self.photos = photos

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.photos)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        name = self.photos[index.row()].name
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tip(name)
        return name if role == Qt.ItemDataRole.DisplayRole else None


class PhotoList(QTableView):
    """The list of photos. It is a table, because a list view lays out every row before it shows one."""

    chosen = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.photos: list[Photo] = []
        self._model = _Photos(self.photos, self)
        self._thumbnails = Thumbnails(self)
        self.setModel(self._model)
        self.setItemDelegate(_Row(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(tr("Photos"))
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(_THUMBNAIL + 12)
        self.selectionModel().currentRowChanged.connect(self.chosen)
        session.labels_changed.connect(self._repaint)

    @property
    def current(self) -> Photo | None:
        return self.photos[self.currentIndex().row()] if self.currentIndex().isValid() else None

    @property
    def selection(self) -> list[Photo]:
        spans = self.selectionModel().selection().toList()
        return [photo for span in spans for photo in self.photos[span.top() : span.bottom() + 1]]

    def row_of(self, photo_id: str) -> int:
        return next((row for row, photo in enumerate(self.photos) if photo.id == photo_id), -1)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # A photo that was chosen before the list had its size may lie out of view.
        self.scrollTo(self.currentIndex())

    def go_to(self, row: int) -> None:
        if 0 <= row < len(self.photos):
            self.selectionModel().setCurrentIndex(
                self._model.index(row), QItemSelectionModel.SelectionFlag.ClearAndSelect
            )

    def show_photos(self, photos: list[Photo], stay_on: Photo | None) -> None:
        """Replace the list, and go to `stay_on`, or to the photo that takes its place, or else to the first."""
        row = self.currentIndex().row()
        self._model.beginResetModel()
        self.photos[:] = photos
        self._model.endResetModel()
        self.go_to(self._row_to_stay_at(stay_on, row) if stay_on else 0)
        if not photos:
            self.chosen.emit()

    def _row_to_stay_at(self, previous: Photo, previous_row: int) -> int:
        if (row := self.row_of(previous.id)) >= 0:
            return row
        now = self._session.project.photo(previous.id)
        if now and now.removed != previous.removed:
            return min(previous_row, len(self.photos) - 1)
        return 0

    def keyboardSearch(self, search: str) -> None:
        """Letters are the Label tab's keys."""

    def state_of(self, photo: Photo) -> tuple[str, str]:
        """A photo's state in words, and its colour."""
        summary = self._session.summaries.of(photo.id)
        if summary.status is None:
            return tr("Labels damaged"), "warning"
        typed = {label_class.id for label_class in self._session.project.classes if label_class.kind.spec.is_typed}
        if summary.doubt is not None:
            least = round(1 - summary.doubt, 6)
            words = "{} · {}".format(tr("Suggested"), percent(least)) if least else tr("Draft")
            return words, "suggested" if least >= SURE_ENOUGH else "warning"
        if self._session.summaries.disagreement(photo.id):
            return tr("Model differs"), "warning"
        if summary.status is not Status.CHECKED and not typed.isdisjoint(summary.unread):
            return tr("Needs a reading"), "warning"
        content = summary.only_reading or counted(len(summary.classes), tr("{} box"), tr("{} boxes"))
        words = {
            Status.UNLABELLED: tr("Not labelled"),
            Status.LABELLED: content,
            Status.EMPTY: tr("Confirmed empty"),
            Status.CHECKED: "{} · {}".format(tr("Checked"), content),
        }[summary.status]
        if summary.reserved:
            words = "{} · {}".format(tr("Test"), words)
        return words, _STATUS_COLOURS[summary.status]

    def thumbnail(self, row: int) -> QImage | None:
        photo = self.photos[row]
        side = round(_THUMBNAIL * self.devicePixelRatioF())
        return self._thumbnails.get(photo.path, lambda: _thumbnail(self._session.project.file_of(photo), side))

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
        photo = self._view.photos[index.row()]
        area = option.rect.adjusted(0, 1, -2, -1)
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
        left = square.right() + 9
        painter.setBrush(theme.colour(colour))
        painter.drawEllipse(QPointF(left + 4, area.top() + _STATE_BASELINE - 4.5), 3.5, 3.5)
        for text, x, y, ink in (
            (photo.name, left, _NAME_BASELINE, "text"),
            (words, left + 14, _STATE_BASELINE, "muted"),
        ):
            painter.setPen(theme.colour(ink))
            painter.drawText(
                x,
                area.top() + y,
                option.fontMetrics.elidedText(text, Qt.TextElideMode.ElideMiddle, area.right() - x - 4),
            )
        painter.restore()
