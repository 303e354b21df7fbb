"""Which photo and boxes are being worked on, and the edits that can be made to them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from meterstudio import UserError
from meterstudio.gui.label import shaping
from meterstudio.gui.samples import local_name
from meterstudio.gui.session import Session
from meterstudio.kinds import Kind, LabelClass, new_id
from meterstudio.language import tr
from meterstudio.project import dial_editing, editing, rules
from meterstudio.project.model import Box, Labels, Photo

_DUPLICATE_OFFSET = 1 / 80
"""How far a duplicate lies from its original, as a share of the photo's long side."""


class BoxEditor(QObject):
    """The open photo's boxes and the selection among them. Each command is one named undo step."""

    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.photo: Photo | None = None
        """None also while the photo or its labels cannot be opened, so that nothing edits them blind."""
        self.hidden: set[str] = set()
        """Classes whose boxes are neither shown nor selected."""
        self._chosen_ids: set[str] = set()
        self._copied: tuple[Photo, Sequence[Box]] | None = None

    @property
    def boxes(self) -> tuple[Box, ...]:
        return self._session.project.labels(self.photo.id).boxes if self.photo else ()

    @property
    def shown(self) -> list[Box]:
        return [box for box in self.boxes if box.class_id not in self.hidden]

    @property
    def chosen(self) -> list[Box]:
        """The selected boxes."""
        return [box for box in self.shown if box.id in self._chosen_ids]

    @property
    def selected(self) -> Box | None:
        """The selected box, if just one is."""
        chosen = self.chosen
        return chosen[0] if len(chosen) == 1 else None

    def open(self, photo: Photo | None) -> None:
        self.photo = photo
        self.select([])

    def select(self, box_ids: Iterable[str]) -> None:
        self._chosen_ids = set(box_ids)
        self.changed.emit()

    def select_all(self) -> None:
        self.select(box.id for box in self.shown)

    def add(self, box: Box, label_class: LabelClass | None) -> None:
        """Add a drawn box. A project's first brings a counter class with it, so that nobody has to set one up."""
        classes = None
        if label_class is None:
            label_class = self._session.project.new_class(local_name(Kind.DIGITS.spec.default_class_name), Kind.DIGITS)
            classes = (label_class,)
        self._append(tr("Draw a box"), [replace(box, class_id=label_class.id)], classes)

    def reshape(self, boxes: Sequence[Box]) -> None:
        self._change(tr("Move or resize"), boxes)

    def nudge(self, boxes: Sequence[Box]) -> None:
        self._change(tr("Move or resize"), boxes, "nudge")

    def rotate(self, degrees: float) -> None:
        """Turn the selected boxes clockwise."""
        self._change(tr("Rotate"), [shaping.rotated(box, (box.angle or 0) + degrees) for box in self.chosen], "rotate")

    def reclass(self, label_class: LabelClass) -> None:
        others = [box for box in self.chosen if box.class_id != label_class.id]
        self._change(tr("Change a box's class"), [editing.in_class(box, label_class) for box in others])

    def rescale(self, box: Box) -> None:
        """Store a box whose own scale has been changed."""
        old = next((each for each in self.boxes if each.id == box.id), None)
        if old and (label_class := self._session.project.class_by_id(box.class_id)):
            self._change(tr("Change a box's scale"), [dial_editing.with_scale(old, box.scale, label_class)])

    def toggle_dial_points(self) -> None:
        """Give the selected dial points to drag into place, or take them away."""
        box = self.selected
        label_class = box and self._session.project.class_by_id(box.class_id)
        if box and label_class and label_class.kind.spec.is_continuous:
            marked = replace(box, dial=None) if box.dial else dial_editing.with_usual_points(box, label_class)
            self._change(tr("Mark or unmark the needle"), [marked])

    def duplicate(self) -> None:
        boxes = self.chosen
        if not self.photo or not boxes:
            return
        width = self.photo.width
        height = self.photo.height
        step = max(width, height) * _DUPLICATE_OFFSET
        if any(box.bounds[2] + step > width or box.bounds[3] + step > height for box in boxes):
            step = -step
        moved = shaping.all_moved(boxes, step, step, (width, height))
        self._append(tr("Duplicate"), [replace(box.accepted, id=new_id(), dial=None) for box in moved])

    def copy(self) -> None:
        boxes = self.chosen or self.shown
        if self.photo and boxes:
            self._copied = self.photo, boxes

    def paste(self) -> None:
        if self._copied:
            self.paste_from(*self._copied)

    def paste_from(self, source: Photo, boxes: Sequence[Box]) -> None:
        """Paste boxes. Another photo's readings stay behind, since a stale one is a wrong label that looks done."""
        photo = self.photo
        if not photo:
            return
        stretch = photo.width / source.width, photo.height / source.height
        copies = [replace(shaping.stretched(box.accepted, *stretch), id=new_id()) for box in boxes]
        if source.id != photo.id:
            copies = [replace(box, reading=None, unreadable=False) for box in copies]
        present = {(box.class_id, box.bounds) for box in self.boxes}
        known = {each.id for each in self._session.project.classes}
        new = [box for box in copies if box.class_id in known and (box.class_id, box.bounds) not in present]
        self._append(tr("Paste"), new)

    def delete(self) -> None:
        doomed = {box.id for box in self.chosen}
        self._edit(tr("Delete"), lambda labels, class_ids: editing.delete_boxes(labels, doomed, class_ids))

    def discard_suggestions(self) -> None:
        self._edit(tr("Discard suggestions"), lambda labels, _: editing.discard_suggestions(labels))

    def toggle_checked(self) -> None:
        if not self.photo:
            return
        try:
            self._session.toggle_checked(self.photo.id)
        except UserError as error:
            self._session.refused.emit(str(error))
            self.changed.emit()

    def step_reading(self, steps: int) -> None:
        """Step the last digit of the selected counter, or the only one. A turning wheel is the commonest correction."""
        stepped = []
        for box in self.chosen or self.shown:
            label_class = self._session.project.class_by_id(box.class_id)
            if label_class and box.reading and (reading := label_class.kind.spec.step(box.reading, steps)):
                stepped.append(replace(box, reading=reading))
        if len(stepped) == 1:
            self._change(tr("Step the last digit"), stepped)

    def take_models_readings(self) -> None:
        """Replace readings with the model's, where it disagrees."""
        if self.photo and (disagreement := self._session.summaries.disagreement(self.photo.id)):
            readings = disagreement.readings
            boxes = [replace(box, reading=readings[box.id]) for box in self.chosen or self.shown if box.id in readings]
            self._change(tr("Take the model's reading"), boxes)

    def _append(self, name: str, boxes: Sequence[Box], classes: tuple[LabelClass, ...] | None = None) -> None:
        if self.photo and boxes:
            self._chosen_ids = {box.id for box in boxes}
            self._session.edit_labels(
                name, self.photo.id, lambda labels, class_ids: rules.draw_boxes(labels, boxes, class_ids), classes
            )

    def _change(self, name: str, boxes: Sequence[Box], gesture: str | None = None) -> None:
        if gesture:
            gesture = f"{gesture} {sorted(box.id for box in boxes)}"
        self._edit(name, lambda labels, class_ids: editing.change_boxes(labels, boxes, class_ids), gesture)

    def _edit(self, name: str, edit: Callable[[Labels, Sequence[str]], Labels], gesture: str | None = None) -> None:
        if self.photo:
            self._session.edit_labels(name, self.photo.id, edit, gesture=gesture)
