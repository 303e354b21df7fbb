"""The Label tab: it puts the photo list, the canvas and the panels together."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QColor, QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from meterstudio import UserError
from meterstudio.gui import pictures, theme
from meterstudio.gui.background import Worker
from meterstudio.gui.jobs import Jobs
from meterstudio.gui.label.auto_labeller import AutoLabeller
from meterstudio.gui.label.box_editor import BoxEditor
from meterstudio.gui.label.box_panel import BoxPanel
from meterstudio.gui.label.canvas import Canvas
from meterstudio.gui.label.class_panel import ClassPanel
from meterstudio.gui.label.filtering import QUEUES, Filter
from meterstudio.gui.label.photo_actions import PhotoActions
from meterstudio.gui.label.photo_list import PhotoList
from meterstudio.gui.label.reading_editor import ReadingEditor
from meterstudio.gui.label.scale_dialog import ScaleDialog
from meterstudio.gui.label.tools import Tools
from meterstudio.gui.notices import NoticeBar
from meterstudio.gui.panes import panes
from meterstudio.gui.project_patch import ProjectPatch
from meterstudio.gui.session import Session
from meterstudio.gui.shortcuts import keys_text, undo_commands
from meterstudio.gui.summaries import UNTOUCHED
from meterstudio.gui.widgets import column, context_menu, frame, label, menu_button, row
from meterstudio.language import counted, tr
from meterstudio.project.editing import rival_drafts
from meterstudio.project.model import Box, Labels, Photo, Status

_PREFETCHED = (1, 2, 3, -1)
"""The rows around the current one whose photos are decoded ahead."""
_PHOTOS_SIFTED_AT_ONCE = 5000
"""A larger project is filtered in the background."""


class LabelTab(QWidget):
    """Where photos are labelled: the list on the left, the photo in the middle, its classes and boxes on the right."""

    def __init__(self, session: Session, jobs: Jobs, notices: NoticeBar, add_actions: Sequence[QAction]) -> None:
        super().__init__()
        self._session = session
        self._jobs = jobs
        self._notices = notices
        self.undo_actions = undo_commands(self, session.history)
        self.box_editor = BoxEditor(session, self)
        self.auto_labeller = AutoLabeller(session, self)
        self.canvas = Canvas()
        self.photo_list = PhotoList(session)
        self.classes = ClassPanel(session)
        self.reading_editor = ReadingEditor(self.canvas)
        self.filter = Filter(session)
        self.boxes = BoxPanel(self.canvas)
        self.photo_actions = PhotoActions(session, self.photo_list, jobs, notices)
        self.tools = Tools(self, self, self.box_editor, self.canvas, self.undo_actions)
        self._count = label("", "caption")
        self._sifter = Worker(self)
        self._finished_box: str | None = None
        self._box_to_open = ""
        """The box whose reading is to be opened once the current photo has been decoded."""
        self._known_photos = len(session.project.photos) + len(session.project.removed)
        self._lay_out(add_actions)
        self._connect()
        self._list_photos(session.current_photo)

    def _lay_out(self, add_actions: Sequence[QAction]) -> None:
        menus = (
            menu_button(tr("Add"), "add", add_actions, with_text=True),
            menu_button(tr("The selected photos"), "more", self.photo_actions.all),
        )
        left = frame(
            "panel", column(row(4, self._count, None, *menus, gap=0), self.filter, self.photo_list, margin=6, gap=4)
        )
        middle = frame("", column(self.tools.top, self.canvas, self.tools.bottom, gap=0, grow=self.canvas))
        lists = panes("label-lists", {self.classes: 236, self.boxes: 374}, grow=self.boxes, vertical=True)
        right = frame("panel", column(lists, margin=8))
        self.setLayout(column(panes("label", {left: 236, middle: 700, right: 244}, grow=middle, gap=False)))
        context_menu(self.boxes.list, self.tools.box_menu)

    def _connect(self) -> None:
        canvas = self.canvas
        box_editor = self.box_editor
        session = self._session
        canvas.drawn.connect(self._add_box)
        canvas.reshaped.connect(box_editor.reshape)
        canvas.nudged.connect(box_editor.nudge)
        canvas.picked.connect(self._pick)
        canvas.opened.connect(self.edit_reading)
        canvas.escaped.connect(self._escape)
        canvas.moved.connect(self._place_editor)
        self.reading_editor.confirmed.connect(self._finish_box)
        self.reading_editor.refused.connect(self._notices.say)
        self.photo_list.chosen.connect(self._go_to_chosen_photo)
        self.photo_list.chosen.connect(self._notices.move_on)
        self.photo_list.clicked.connect(lambda: canvas.setFocus())
        self.filter.changed.connect(self._apply_filter)
        self.filter.search.returnPressed.connect(canvas.setFocus)
        self.boxes.picked.connect(self._pick)
        self.boxes.list.doubleClicked.connect(self.edit_reading)
        self.classes.chosen.connect(self._show_pen)
        self.classes.hidden_changed.connect(self._refresh)
        self.auto_labeller.progressed.connect(self._show_suggesting)
        self.auto_labeller.ended.connect(self._suggested)
        self._notices.cancelled.connect(self.auto_labeller.cancel)
        session.photo_cache.arrived.connect(self._photo_arrived)
        box_editor.changed.connect(self._refresh)
        session.labels_changed.connect(self._labels_changed)
        session.classes_changed.connect(self._refresh)
        session.photos_changed.connect(self._photos_changed)
        session.replayed.connect(self._follow_replay)
        session.summaries.completed.connect(self._index_completed)

    def showEvent(self, event: QShowEvent) -> None:
        if self.reading_editor.isHidden():
            self.canvas.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self.reading_editor.settle()

    def show_photos(self, photo_ids: list[str], title: str, box_id: str) -> None:
        """Go to the first of some photos. With a `title` they become a list of their own; a box's reading is opened."""
        if title:
            self.filter.show_view("picked", photo_ids, title)
        elif self.photo_list.row_of(photo_ids[0]) < 0:
            self.filter.show_view("all")
        with self._session.photo_cache.hurried():
            self.photo_list.go_to(self.photo_list.row_of(photo_ids[0]))
        self._box_to_open = box_id
        self._open_awaited_box()

    def _open_awaited_box(self) -> None:
        if self._box_to_open and self.box_editor.photo:
            self._pick([self._box_to_open])
            self._box_to_open = ""
            self.edit_reading()

    def _list_photos(self, stay_on: Photo | None) -> None:
        self._show_list(list(self.filter.photos()), stay_on)

    def _show_list(self, photos: list[Photo], stay_on: Photo | None) -> None:
        self._sifter.discard_all()
        self.reading_editor.settle()
        with self._session.photo_cache.hurried():
            self.photo_list.show_photos(photos, stay_on)
        shown = len(self.photo_list.photos)
        total = len(self._session.project.photos)
        part = tr("{shown:,} of {total:,}", shown=shown, total=total)
        self._count.setText((part if self.filter.narrows else counted(total, tr("{} photo"), tr("{} photos"))).upper())

    def _apply_filter(self) -> None:
        def show(photos: list[Photo]) -> None:
            self._show_list(photos, None if self.filter.key in QUEUES else self.photo_list.current)

        sift = partial(list[Photo], self.filter.photos())
        is_long = self.filter.narrows and self.filter.key != "picked"
        if is_long and len(self._session.project.photos) > _PHOTOS_SIFTED_AT_ONCE:
            self._sifter.discard_all()
            self._sifter.submit(sift, show)
        else:
            show(sift())
        if not self.filter.search.hasFocus():
            self.canvas.setFocus()

    def _index_completed(self) -> None:
        if self.filter.narrows:
            self._list_photos(self.photo_list.current)
        elif self.box_editor.photo and self._session.summaries.disagreement(self.box_editor.photo.id):
            self._refresh()

    def _photos_changed(self) -> None:
        project = self._session.project
        known = self._known_photos
        self._known_photos = len(project.photos) + len(project.removed)
        self._list_photos(self.photo_list.current)
        # Someone in the middle of a label is not pulled away from it.
        if self._known_photos > known and not self.box_editor.chosen and not self.filter.narrows:
            self.photo_list.go_to(len(project.photos) - (self._known_photos - known))

    def step(self, rows: int) -> None:
        """Go so many rows down the list."""
        self.photo_list.go_to(self.photo_list.currentIndex().row() + rows)

    def _go_to_chosen_photo(self) -> None:
        self._box_to_open = ""
        self._show_photo()

    def _show_photo(self) -> None:
        photos = self.photo_list.photos
        index = self.photo_list.currentIndex().row()
        self.tools.position.setText(tr("{shown:,} of {total:,}", shown=index + 1, total=len(photos)) if photos else "")
        photo = self._session.current_photo = self.photo_list.current
        if photo and photo == self.box_editor.photo:
            return
        self.reading_editor.settle()
        self.canvas.cancel_drag()
        shown, placeholder = self._load(photo, index) if photo else (None, self._nothing_to_show())
        self.canvas.show_photo(shown, placeholder)
        self.box_editor.open(photo if shown else None)

    def _load(self, photo: Photo, index: int) -> tuple[pictures.Shown | None, str]:
        """The photo in a row of the list if it is ready to label, and what to say in its place if it is not."""
        project = self._session.project
        photos = self.photo_list.photos
        file = project.file_of(photo)
        neighbours = [photos[index + step] for step in _PREFETCHED if 0 <= index + step < len(photos)]
        try:
            project.labels(photo.id)
            shown = self._session.photo_cache.get(photo, neighbours)
        except UserError as error:
            if file.exists():
                return None, str(error)
            return None, "{}\n{}".format(error, tr("If it has moved, choose “Find moved photos” from the Photo menu."))
        if shown and shown.size != (photo.width, photo.height):
            return None, tr("{file}: this is no longer the photo that was added.", file=file)
        return shown, tr("Opening…")

    def _photo_arrived(self) -> None:
        if self.box_editor.photo is None:
            self._show_photo()
            self._open_awaited_box()

    def _nothing_to_show(self) -> str:
        if not self.filter.narrows:
            return tr("Drop photos, a video, a folder or another tool's labels here,\nor press Add at the top left.")
        if not self._session.summaries.is_complete:
            return tr("Still reading the labels…")
        ask = tr("Nothing is waiting. Press {key} to have the model look at every photo.", key=keys_text("suggest-all"))
        return ask if self.filter.key in QUEUES else tr("No photo matches.")

    def _follow_replay(self, patch: ProjectPatch) -> None:
        """Undoing an edit on another photo goes there, so that nothing changes unseen."""
        self.canvas.cancel_drag()
        if len(patch.labels) == 1 and (photo_id := next(iter(patch.labels))) in self._session.project.photos:
            self.show_photos([photo_id], "", "")

    def _labels_changed(self, photo_ids: list[str]) -> None:
        if self.box_editor.photo and self.box_editor.photo.id in photo_ids:
            self._refresh()

    def _refresh(self) -> None:
        box_editor = self.box_editor
        canvas = self.canvas
        session = self._session
        box_editor.hidden = self.classes.hidden
        disagreement = session.summaries.disagreement(box_editor.photo.id) if box_editor.photo else None
        canvas.classes = {label_class.id: label_class for label_class in session.project.classes}
        canvas.other_readings = disagreement.readings if disagreement else {}
        canvas.show_boxes(box_editor.shown, box_editor.chosen)
        self.auto_labeller.in_hand = box_editor.photo.id if box_editor.photo and canvas.chosen else None
        self.boxes.refresh()
        hint = ""
        if disagreement and disagreement.readings:
            hint = tr("The model reads it otherwise. {key} takes its reading.", key=keys_text("take-reading"))
        elif disagreement:
            hint = tr("The model finds other boxes here.")
        labels = session.project.labels(box_editor.photo.id) if box_editor.photo else Labels()
        if rival_drafts(labels):
            hint = tr("Two boxes disagree about one thing here. Delete the wrong one first.")
        self.tools.refresh(labels.checked, hint)
        self._show_pen()

    def _show_pen(self) -> None:
        current = self.classes.current
        self.auto_labeller.preferred_class = current
        self.canvas.pen_colour = QColor(current.colour) if current else theme.colour("accent")

    def suggest_here(self) -> None:
        if self.box_editor.photo:
            self.auto_labeller.suggest([self.box_editor.photo], asked=True)

    def suggest_everywhere(self) -> None:
        """Suggest for every photo: first those that the person will come to next, and last the labelled ones."""
        listed = self.photo_list.photos[max(0, self.photo_list.currentIndex().row()) :]
        known = self._session.summaries.known
        photos = {photo.id: photo for photo in listed if not photo.removed} | self._session.project.photos
        order = sorted(
            photos.values(), key=lambda photo: known.get(photo.id, UNTOUCHED).status is not Status.UNLABELLED
        )
        self.auto_labeller.suggest(order, asked=False)

    def _show_suggesting(self, done: int, total: int) -> None:
        if total > 1:
            self._notices.show_progress(
                tr("{title}: {count:,} of {total:,}", title=tr("Suggesting"), count=done, total=total), done, total
            )

    def _suggested(self, message: str) -> None:
        if not self.auto_labeller.busy and not self._jobs.busy:
            self._notices.end_progress()
        if message:
            self._notices.say(message, passing=True)
        if self.filter.key in QUEUES and not self.box_editor.chosen:
            self._list_photos(None if message else self.photo_list.current)

    def accept_and_go_on(self) -> None:
        """Accept the photo's boxes and go to the next, unless some of them are hidden."""
        if not (photo := self.box_editor.photo):
            return
        if any(box.suggested and box.class_id in self.box_editor.hidden for box in self.box_editor.boxes):
            self._notices.say(tr("Some suggestions are hidden. Show their class first."), passing=True)
            return
        try:
            self._session.accept(photo.id)
        except UserError as error:
            self._notices.say(str(error), passing=True)
            return
        self._refresh()
        self.step(1)

    def paste_previous(self) -> None:
        """Paste the boxes of the photo above, without their readings."""
        if (index := self.photo_list.currentIndex().row()) > 0:
            previous = self.photo_list.photos[index - 1]
            self.box_editor.paste_from(previous, self._session.project.labels(previous.id).human_boxes)
            self.edit_reading()

    def edit_box_scale(self) -> None:
        if (box := self.box_editor.selected) and (label_class := self.canvas.classes.get(box.class_id)):
            bounds = self.canvas.screen_bounds(box.corners).toRect()
            dialog = ScaleDialog(self, box, label_class.kind, self.box_editor.rescale)
            dialog.open_clear_of(bounds.translated(self.canvas.mapToGlobal(QPoint())))

    def _set_drawing(self, drawing: bool) -> None:
        self.canvas.drawing = drawing
        self.tools.draw.setChecked(drawing)
        if drawing:
            self.canvas.setCursor(Qt.CursorShape.CrossCursor)

    def focus_search(self) -> None:
        self.filter.search.setFocus()

    def toggle_drawing(self) -> None:
        self._pick([])
        self._set_drawing(not self.canvas.drawing)

    def _escape(self) -> None:
        self._set_drawing(False)
        self._pick([])

    def _pick(self, box_ids: list[str]) -> None:
        self.reading_editor.settle()
        self._finished_box = None
        self.box_editor.select(box_ids)
        self.canvas.setFocus()

    def _add_box(self, box: Box) -> None:
        self._set_drawing(False)
        self.classes.reveal(self.classes.current)
        self.box_editor.add(box, self.classes.current)
        self.edit_reading()

    def edit_reading(self) -> None:
        """Open the field in which a box's reading is typed."""
        photo = self.box_editor.photo
        box = self._box_to_read()
        if photo and box:
            self.box_editor.select([box.id])
            store = partial(self._session.set_reading, photo.id, box.id)
            self.reading_editor.edit(box, self.canvas.classes[box.class_id], store)
            self._place_editor()

    def _box_to_read(self) -> Box | None:
        """The selected box, unless it was just finished. Else one with no reading, or the least sure, or the only."""
        typed_ids = {each.id for each in self.canvas.classes.values() if each.kind.spec.is_typed}
        typed = [box for box in self.box_editor.shown if box.class_id in typed_ids]
        waiting = [box for box in typed if box.suggested or not box.is_read]
        if not waiting and len(typed) == 1:
            waiting = typed
        selected = self.box_editor.selected
        if selected and not (waiting and selected.id == self._finished_box):
            return selected if selected in typed else None
        return min(waiting, key=lambda box: box.confidence or 0, default=None)

    def _place_editor(self) -> None:
        if self.canvas.selected:
            self.reading_editor.place_beside(self.canvas.screen_bounds(self.canvas.selected.corners))

    def _finish_box(self) -> None:
        selected = self.box_editor.selected
        self._finished_box = selected.id if selected else None

    def number_pressed(self, key: str) -> None:
        """Choose the class that has this number key, also for the selected boxes."""
        if not (label_class := self.classes.keys.get(key)):
            return
        self.classes.choose(label_class)
        # After a reading is entered, a number picks the next box's class and leaves the finished one alone.
        if (box := self.box_editor.selected) and box.id == self._finished_box:
            self._pick([])
        else:
            self.box_editor.reclass(label_class)
