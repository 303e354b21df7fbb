"""The Review tab: one class's crops beside their readings, which are corrected in place."""

import math
from bisect import bisect_right
from functools import partial
from itertools import accumulate
from pathlib import Path

from PySide6.QtCore import QAbstractItemModel, QEvent, QModelIndex, QObject, Qt, QTimer
from PySide6.QtGui import QImage, QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QComboBox,
    QLineEdit,
    QStyleOptionViewItem,
    QWidget,
)

from meterstudio import UserError
from meterstudio.gui import pictures
from meterstudio.gui.crop_grid import SQUARE_CROP, WIDE_CROP, CropGrid, Index, Tile, TilePainter
from meterstudio.gui.label.reading_editor import UNREADABLE, typed_reading
from meterstudio.gui.notices import NoticeBar
from meterstudio.gui.session import Session
from meterstudio.gui.shortcuts import undo_commands
from meterstudio.gui.tags import SURE_ENOUGH, percent, reading_text
from meterstudio.gui.widgets import (
    ElidedLabel,
    action,
    column,
    configured,
    context_menu,
    frame,
    label,
    named,
    row,
    tool,
)
from meterstudio.kinds import LabelClass
from meterstudio.language import counted, tr
from meterstudio.project.index import Summary
from meterstudio.project.model import Box, Photo

_LEAST_SURE_FIRST = 1
_BY_READING = 2
_FIELD_HEIGHT = 26
_PHOTOS_LISTED_AT_ONCE = 5000


class ReviewTab(QWidget):
    """A grid with a tile for each box of one class."""

    def __init__(self, session: Session, notices: NoticeBar) -> None:
        super().__init__()
        self._session = session
        self._notices = notices
        self._found: list[tuple[Photo, Summary]] = []
        self._starts = [0]
        """The number of each photo's first tile."""
        self.label_class = named(configured(QComboBox(), minimumWidth=180), tr("Class"))
        self.order = named(QComboBox(), tr("Order"))
        self.order.addItems([tr("In the photos' order"), tr("Least sure first"), tr("By reading")])
        self.grid = CropGrid(self._tile, 2)
        self._count = label("", "muted")
        self.grid.setItemDelegate(_Editor(self))
        triggers = QAbstractItemView.EditTrigger
        self.grid.setEditTriggers(triggers.AnyKeyPressed | triggers.SelectedClicked | triggers.EditKeyPressed)
        edit = action(
            self.grid, tr("Edit the reading"), lambda: self.grid.edit(self.grid.currentIndex()), ["Return", "Enter"]
        )
        edit.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        undo_actions = undo_commands(self, session.history)
        open_photo = action(self, tr("Open the photo"), lambda: self._open(self.grid.currentIndex()))
        context_menu(self.grid, [edit, open_photo, None, *undo_actions])
        hint = ElidedLabel(tr("Type to correct a reading; Enter goes on. Double-click opens the photo."), "muted")
        top = row(
            self.label_class,
            self.order,
            6,
            self._count,
            12,
            hint,
            *map(tool, undo_actions),
            grow=hint,
        )
        self.setLayout(column(top, frame("card", column(self.grid, margin=6)), margin=8))
        self.label_class.activated.connect(self._list)
        self.order.activated.connect(self._list)
        self.grid.doubleClicked.connect(self._open)
        session.labels_changed.connect(self._repaint)
        for changed in (session.summaries.completed, session.classes_changed, session.photos_changed):
            changed.connect(self._list_if_stale)

    def showEvent(self, event: QShowEvent) -> None:
        if len(self._session.project.photos) > _PHOTOS_LISTED_AT_ONCE:
            # Together with building and laying out the tab, it would freeze the window for too long.
            QTimer.singleShot(1, self, self._list)
        else:
            self._list()
        self.grid.setFocus()

    def settle(self) -> None:
        """Store a reading that is still being typed."""
        if editor := self.grid.findChild(QLineEdit):
            self.grid.commitData(editor)

    def _list_if_stale(self) -> None:
        if self.isVisible() and not self.grid.findChild(QLineEdit):
            self._list()

    def _list(self) -> None:
        project = self._session.project
        summaries = self._session.summaries
        chosen = self.label_class.currentData()
        self.label_class.clear()
        for each in project.classes:
            self.label_class.addItem(each.name, each.id)
        self.label_class.setCurrentIndex(max(0, self.label_class.findData(chosen)))
        chosen = self.label_class.currentData()
        found = [each for each in summaries.in_order() if chosen in each[1].classes]
        if self.order.currentIndex() == _LEAST_SURE_FIRST:
            disputed = set(filter(summaries.disagreement, list(summaries.disagreements)))
            found.sort(key=lambda each: math.inf if each[0].id in disputed else each[1].doubt or 0, reverse=True)
        elif self.order.currentIndex() == _BY_READING:
            found.sort(key=lambda each: each[1].words)
        self._found = found
        self._starts = [0, *accumulate([summary.classes.count(chosen) for _, summary in found])]
        self._count.setText(counted(self._starts[-1], tr("{} box"), tr("{} boxes")))
        self.grid.placeholder = (
            tr("Boxes show here once photos are labelled.")
            if self._session.summaries.is_complete
            else tr("Still reading the labels…")
        )
        label_class = project.class_by_id(chosen)
        is_round = label_class is not None and label_class.kind.spec.is_continuous
        self.grid.show_tiles(self._starts[-1], SQUARE_CROP if is_round else WIDE_CROP)
        self.grid.go_to(0)

    def _repaint(self) -> None:
        self.grid.viewport().update()

    def box_at(self, number: int) -> tuple[Photo, Box, LabelClass] | None:
        """The box on the tile with this number, or None if it has gone since the list was made."""
        at = bisect_right(self._starts, number) - 1
        photo, summary = self._found[at]
        places = [place for place, class_id in enumerate(summary.classes) if class_id == self.label_class.currentData()]
        if number - self._starts[at] >= len(places):
            return None
        place = places[number - self._starts[at]]
        labels = self._session.labels(photo.id)
        box = labels.boxes[place] if labels and place < len(labels.boxes) else None
        label_class = box and self._session.project.class_by_id(box.class_id)
        return (photo, box, label_class) if box and label_class else None

    def _tile(self, number: int) -> Tile | None:
        if not (found := self.box_at(number)):
            return None
        photo, box, label_class = found
        disagreement = self._session.summaries.disagreement(photo.id)
        other = disagreement.readings.get(box.id) if disagreement else None
        note = percent(box.confidence) if box.confidence else ""
        if other:
            note = tr("model: {reading}", reading=other)
        colour = "suggested" if box.suggested else "text"
        if other or (box.confidence or 1) < SURE_ENOUGH or (label_class.kind.spec.is_typed and not box.reading):
            colour = "warning"
        lines = [
            (reading_text(box, label_class) or label_class.name, colour),
            (" · ".join(filter(None, [note, photo.name])), "muted"),
        ]
        picture = partial(_crop, self._session.project.file_of(photo), photo, box, self.grid.crop_pixels)
        return Tile((photo.path, box.bounds, box.angle, self.grid.crop_pixels), picture, lines, box.suggested)

    def store(self, photo: Photo, box: Box, label_class: LabelClass, text: str) -> bool:
        """Store typed text as a box's reading. Says why, and returns False, if it is refused."""
        try:
            self._session.set_reading(photo.id, box.id, *typed_reading(text, box, label_class))
        except UserError as error:
            self._notices.say(tr("Not saved: {problem}", problem=error), passing=True)
            return False
        return True

    def _open(self, index: QModelIndex) -> None:
        if self.grid.tile_at(index) and (found := self.box_at(self.grid.number_of(index))):
            self._session.show_asked.emit([found[0].id], "", found[1].id)


def _crop(file: Path, photo: Photo, box: Box, size: tuple[int, int]) -> QImage:
    side = max(photo.width, photo.height) * pictures.zoom_to_fit(box, size)
    return pictures.cut_out(pictures.load(file, side), box, size)


class _Field(QLineEdit):
    def __init__(self, parent: QWidget, target: tuple[Photo, Box, LabelClass]) -> None:
        super().__init__(UNREADABLE if target[1].unreadable else target[1].reading or "", parent)
        self.target = target


class _Editor(TilePainter):
    def __init__(self, tab: ReviewTab) -> None:
        super().__init__(tab.grid)
        self._tab = tab

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        found = self._tab.box_at(self.grid.number_of(index))
        return _Field(parent, found) if found and found[2].kind.spec.is_typed else None  # type: ignore[return-value]

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        picture = self.grid.picture_place(option.rect)
        editor.setGeometry(picture.left(), picture.bottom() + 4, picture.width(), _FIELD_HEIGHT)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The field is made with its text."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """Leaving a suggestion as it is does not accept it; Enter does."""
        if isinstance(editor, _Field) and editor.isModified():
            editor.setModified(False)
            self._tab.store(*editor.target, editor.text())

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        if isinstance(editor, _Field) and pressed in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self._tab.store(*editor.target, editor.text()):
                editor.setModified(False)
                self.closeEditor.emit(editor, QAbstractItemDelegate.EndEditHint.NoHint)
                self.grid.go_to(self.grid.number_of(self.grid.currentIndex()) + 1)
            return True
        return super().eventFilter(editor, event)
