"""Which photo and box are being worked on, and the edits that can be made to them."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from meterstudio import UserError
from meterstudio.gui.label import shaping
from meterstudio.gui.session import Session
from meterstudio.project.model import Box, Kind, LabelClass, Photo, new_id
from meterstudio.project.typed import parse_reading


class Editing(QObject):
    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.photo: Photo | None = None
        """None also while the photo or its labels cannot be opened, so that nothing edits them blind."""
        self._selected_id: str | None = None

    @property
    def boxes(self) -> tuple[Box, ...]:
        return self._session.project.labels(self.photo.id).boxes if self.photo else ()

    @property
    def selected(self) -> Box | None:
        return next((box for box in self.boxes if box.id == self._selected_id), None)

    def open(self, photo: Photo | None) -> None:
        self.photo = photo
        self.select(None)

    def select(self, box_id: str | None) -> None:
        self._selected_id = box_id
        self.changed.emit()

    def add(self, box: Box, label_class: LabelClass | None) -> None:
        """A project's first box brings a counter class with it, so that nobody has to set one up first."""
        if self.photo:
            made = label_class or self._session.project.new_class("counter", Kind.DIGITS)
            self._selected_id = box.id
            boxes = [*self.boxes, replace(box, class_id=made.id)]
            self._session.set_boxes("draw", self.photo.id, boxes, None if label_class else (made,))

    def reshape(self, box: Box, gesture: str | None = None) -> None:
        if self.photo:
            boxes = [replace(box, suggested=False) if each.id == box.id else each for each in self.boxes]
            self._session.set_boxes("edit", self.photo.id, boxes, gesture=gesture and f"{gesture} {box.id}")

    def nudge(self, box: Box) -> None:
        self.reshape(box, "nudge")

    def rotate(self, degrees: float) -> None:
        if box := self.selected:
            self.reshape(shaping.rotated(box, (box.angle or 0) + degrees), "rotate")

    def reclass(self, label_class: LabelClass) -> None:
        if (box := self.selected) and box.class_id != label_class.id:
            try:
                reading = parse_reading(box.reading or "", label_class) if label_class.kind.is_typed else box.reading
            except UserError:
                reading = None
            self.reshape(replace(box, class_id=label_class.id, reading=reading))

    def duplicate(self) -> None:
        if self.photo and (box := self.selected):
            size = self.photo.width, self.photo.height
            step = max(size) / 80
            step *= -1 if box.bounds[2] + step > size[0] or box.bounds[3] + step > size[1] else 1
            copy = replace(shaping.moved(box, step, step, size), id=new_id())
            self._selected_id = copy.id
            self._session.set_boxes("duplicate", self.photo.id, [*self.boxes, copy])

    def delete(self) -> None:
        if self.photo and self.selected:
            self._session.set_boxes("delete", self.photo.id, [box for box in self.boxes if box.id != self._selected_id])

    def toggle_checked(self) -> None:
        if self.photo:
            self._session.toggle_checked(self.photo.id)

    def set_reading(self, photo_id: str, box_id: str, reading: str | None, unreadable: bool) -> None:
        """A state that is typed for the first time joins its class's values."""
        project = self._session.project
        boxes = project.labels(photo_id).boxes
        taught = {box.class_id for box in boxes if box.id == box_id}
        classes = tuple(
            replace(c, values=(*c.values, reading))
            if c.id in taught and c.kind is Kind.STATE and reading and reading not in c.values
            else c
            for c in project.classes
        )
        edited = [replace(box, reading=reading, unreadable=unreadable) if box.id == box_id else box for box in boxes]
        self._session.set_boxes("reading", photo_id, edited, None if classes == project.classes else classes)
