"""The Label tab: it puts the photo list, the canvas and the panels together, and gives them their keys."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QColor, QHideEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSplitter, QWidget

from meterstudio import UserError
from meterstudio.gui import pictures, theme
from meterstudio.gui.background import Worker
from meterstudio.gui.label.canvas import Canvas
from meterstudio.gui.label.class_panel import NUMBER_KEYS, ClassPanel
from meterstudio.gui.label.editing import Editing
from meterstudio.gui.label.photo_list import PhotoList
from meterstudio.gui.label.reading_editor import ReadingEditor
from meterstudio.gui.session import Session
from meterstudio.gui.tags import box_tag
from meterstudio.gui.widgets import action, column, frame, label, menu_button, named, row, tool
from meterstudio.project.intake import counted
from meterstudio.project.model import Box, Photo

_NO_PHOTOS = "Drop photos, a folder or a COCO file here,\nor press Add at the top left."
_KEYS = [
    ("Drag, or W", "draw a box"),
    ("Enter", "type its reading"),
    ("A, D", "previous, next photo"),
    ("Space", "checked, or empty"),
    ("1 to 9", "class"),
    ("Arrows", "nudge"),
    ("Z, X, C, V", "rotate"),
    ("Wheel", "zoom"),
    ("Right drag", "pan"),
]


class LabelTab(QWidget):
    said = Signal(str)

    def __init__(self, session: Session, add_actions: Sequence[QAction]) -> None:
        super().__init__()
        self._session = session
        self.editing = Editing(session, self)
        self.canvas, self.photo_list, self.classes = Canvas(), PhotoList(session), ClassPanel(session)
        self.editor = ReadingEditor(self.canvas)
        self.box_list = named(QListWidget(), "Boxes on this photo")
        self.box_list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._count, self._position = label("", "caption"), label("", "muted")
        self._prefetcher, self._ahead = Worker(self), dict[str, pictures.Shown]()
        self._upcoming: list[Photo] = []
        self._finished_box: str | None = None
        self._lay_out(add_actions, self._make_tools())
        self._connect()
        self.canvas.show_photo(None, _NO_PHOTOS)
        self._take_new_photos()
        self._refresh()

    def _make_tools(self) -> QWidget:
        editing, history = self.editing, self._session.history
        self.draw_action = action(self, "Draw a box", self._toggle_drawing, ["W"], "box")
        self.check_action = action(self, "Mark checked, or empty", editing.toggle_checked, ["Space"], "check")
        for toggle in (self.draw_action, self.check_action):
            toggle.setCheckable(True)
            toggle.setAutoRepeat(False)
        previous = action(self, "Previous photo", partial(self._step, -1), ["A", "PgUp"], "previous")
        following = action(self, "Next photo", partial(self._step, 1), ["D", "PgDown"], "next")
        self._delete = action(self, "Delete the box", editing.delete, ["Delete", "Backspace"], "delete")
        undo = action(self, "Undo", history.undo, ["Ctrl+Z"], "undo")
        redo = action(self, "Redo", history.redo, ["Ctrl+Shift+Z", "Ctrl+Y"], "redo")
        for each, changed, can in (
            (undo, history.canUndoChanged, history.canUndo),
            (redo, history.canRedoChanged, history.canRedo),
        ):
            each.setEnabled(can())
            changed.connect(each.setEnabled)
        fit = action(self, "Fit the photo", self.canvas.fit, ["Ctrl+F", "F"], "fit")
        action(self, "Zoom in", partial(self.canvas.zoom_by, 1.3), ["Ctrl++", "Ctrl+="])
        action(self, "Zoom out", partial(self.canvas.zoom_by, 1 / 1.3), ["Ctrl+-"])
        action(self, "Duplicate the box", editing.duplicate, ["Ctrl+D"])
        for key, degrees in (("Z", -5), ("X", -1), ("C", 1), ("V", 5)):
            action(self, "Rotate the box", partial(editing.rotate, degrees), [key])
        for key in NUMBER_KEYS:
            action(self, "Choose a class", partial(self._number_pressed, key), [key])
        edits = [tool(self.draw_action, with_text=True), tool(self.check_action, with_text=True), tool(self._delete)]
        steps = [tool(previous), self._position, tool(following)]
        return frame("toolbar", row(*edits, 10, tool(undo), tool(redo), None, tool(fit), 10, *steps, margin=6, gap=2))

    def _lay_out(self, add_actions: Sequence[QAction], tools: QWidget) -> None:
        heading = row(4, self._count, None, menu_button("Add", "add", add_actions, with_text=True), gap=0)
        left = frame("panel", column(heading, self.photo_list, margin=8, gap=4))
        middle = frame("", column(tools, self.canvas, gap=0, grow=self.canvas))
        keys = row(*(label("\n".join(texts), "muted") for texts in zip(*_KEYS, strict=True)), None, gap=12)
        boxes = column(label("ON THIS PHOTO", "caption"), self.box_list, gap=6)
        right = frame("panel", column(self.classes, boxes, label("KEYS", "caption"), keys, margin=12))
        splitter = QSplitter(handleWidth=1, childrenCollapsible=False)
        for part, stretch in ((left, 0), (middle, 1), (right, 0)):
            splitter.addWidget(part)
            splitter.setStretchFactor(splitter.count() - 1, stretch)
        splitter.setSizes([230, 700, 250])
        self.setLayout(column(splitter))

    def _connect(self) -> None:
        canvas, editing, session = self.canvas, self.editing, self._session
        canvas.drawn.connect(self._add_box)
        canvas.reshaped.connect(editing.reshape)
        canvas.nudged.connect(editing.nudge)
        canvas.picked.connect(self._pick)
        canvas.opened.connect(self._edit_reading)
        canvas.escaped.connect(self._escape)
        canvas.moved.connect(self._place_editor)
        self.editor.confirmed.connect(self._finish_box)
        self.editor.refused.connect(self.said)
        self.photo_list.chosen.connect(self._show_photo)
        self.photo_list.clicked.connect(lambda: canvas.setFocus())
        self.box_list.clicked.connect(lambda index: self._pick(editing.boxes[index.row()].id))
        self.box_list.doubleClicked.connect(self._edit_reading)
        self.classes.chosen.connect(self._show_pen)
        editing.changed.connect(self._refresh)
        session.labels_changed.connect(self._labels_changed)
        session.photos_added.connect(self._take_new_photos)
        session.importing.connect(self._pause)

    def showEvent(self, event: QShowEvent) -> None:
        if self.editor.isHidden():
            self.canvas.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self.editor.settle()

    def _pause(self, paused: bool) -> None:
        if paused == self.isEnabled():
            self.editor.settle()
            self.setDisabled(paused)
            self.canvas.setFocus()

    def _take_new_photos(self) -> None:
        first_new = len(self.photo_list.photos) if self.photo_list.currentIndex().isValid() else 0
        self.photo_list.take_new_photos()
        self._count.setText(counted(len(self.photo_list.photos), "photo").upper())
        # Someone in the middle of a label is not pulled away from it.
        if self.editing.selected is None:
            self.photo_list.go_to(first_new)
        self._show_position()

    def _step(self, rows: int) -> None:
        self.photo_list.go_to(self.photo_list.currentIndex().row() + rows)

    def _show_position(self) -> None:
        photos = len(self.photo_list.photos)
        self._position.setText(f"{self.photo_list.currentIndex().row() + 1:,} of {photos:,}" if photos else "")

    def _show_photo(self, index: int) -> None:
        self.editor.settle()
        photos, project = self.photo_list.photos, self._session.project
        photo = photos[index]
        try:
            project.labels(photo.id)
            shown = self._ahead.get(photo.id) or pictures.load(project.file_of(photo))
            if shown.size != (photo.width, photo.height):
                raise UserError(f"{project.file_of(photo)}: this is no longer the photo that was added.")
        except UserError as error:
            self.canvas.show_photo(None, str(error))
            self.editing.open(None)
        else:
            self.canvas.show_photo(shown)
            self.editing.open(photo)
        self._show_position()
        self._upcoming = photos[index + 1 : index + 2]
        self._prefetcher.submit(self._load_ahead, self._keep_ahead)

    def _load_ahead(self) -> dict[str, pictures.Shown]:
        ready = self._ahead
        return {p.id: ready.get(p.id) or pictures.load(self._session.project.file_of(p)) for p in self._upcoming}

    def _keep_ahead(self, loaded: dict[str, pictures.Shown]) -> None:
        self._ahead = loaded

    def _labels_changed(self, photo_ids: list[str]) -> None:
        photo = self.editing.photo
        # Undoing an edit on another photo goes there, so that nothing changes unseen.
        if len(photo_ids) == 1 and (photo is None or photo.id != photo_ids[0]):
            ids = [each.id for each in self.photo_list.photos]
            self.photo_list.go_to(ids.index(photo_ids[0]) if photo_ids[0] in ids else -1)
        self._refresh()

    def _refresh(self) -> None:
        editing, project = self.editing, self._session.project
        boxes, selected = editing.boxes, editing.selected
        self.canvas.classes = {label_class.id: label_class for label_class in project.classes}
        self.canvas.show_boxes(boxes, selected)
        self.box_list.clear()
        for box in boxes:
            label_class = self.canvas.classes.get(box.class_id)
            swatch = theme.swatch(label_class.colour if label_class else theme.COLOURS["muted"])
            self.box_list.addItem(QListWidgetItem(swatch, box_tag(box, label_class)))
        self.box_list.setCurrentRow(boxes.index(selected) if selected else -1)
        self.check_action.setChecked(editing.photo is not None and project.labels(editing.photo.id).checked)
        words = ("Mark checked", "Checked") if boxes else ("Mark empty", "Empty")
        self.check_action.setText(words[self.check_action.isChecked()])
        self._delete.setEnabled(selected is not None)
        for needs_photo in (self.draw_action, self.check_action):
            needs_photo.setEnabled(editing.photo is not None)
        self._show_pen()

    def _show_pen(self) -> None:
        current = self.classes.current
        self.canvas.pen_colour = QColor(current.colour) if current else theme.colour("accent")

    def _set_drawing(self, drawing: bool) -> None:
        self.canvas.drawing = drawing
        self.draw_action.setChecked(drawing)
        if drawing:
            self.canvas.setCursor(Qt.CursorShape.CrossCursor)

    def _toggle_drawing(self) -> None:
        self._pick(None)
        self._set_drawing(not self.canvas.drawing)

    def _escape(self) -> None:
        self._set_drawing(False)
        self._pick(None)

    def _pick(self, box_id: str | None) -> None:
        self.editor.settle()
        self._finished_box = None
        self.editing.select(box_id)
        self.canvas.setFocus()

    def _add_box(self, box: Box) -> None:
        self._set_drawing(False)
        self.editing.add(box, self.classes.current)
        self._edit_reading()

    def _edit_reading(self) -> None:
        photo, boxes = self.editing.photo, self.editing.boxes
        box = self.editing.selected or (boxes[0] if len(boxes) == 1 else None)
        if photo and box and (label_class := self.canvas.classes.get(box.class_id)) and label_class.kind.is_typed:
            self.editing.select(box.id)
            self.editor.edit(box, label_class, partial(self.editing.set_reading, photo.id, box.id))
            self._place_editor()

    def _place_editor(self) -> None:
        if self.canvas.selected:
            self.editor.place_beside(self.canvas.screen_bounds(self.canvas.selected.corners))

    def _finish_box(self) -> None:
        self._finished_box = box.id if (box := self.editing.selected) else None

    def _number_pressed(self, key: str) -> None:
        if not (label_class := self.classes.keys.get(key)):
            return
        self.classes.choose(label_class)
        # After a reading is entered, a number picks the next box's class and leaves the finished one alone.
        if (box := self.editing.selected) and box.id == self._finished_box:
            self._pick(None)
        else:
            self.editing.reclass(label_class)
