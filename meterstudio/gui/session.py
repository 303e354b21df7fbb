"""The open project, as the window sees it: every change goes through here, and so can be undone."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from meterstudio import UserError
from meterstudio.project.files import SaveError
from meterstudio.project.model import Box, LabelClass, Labels
from meterstudio.project.store import Project
from meterstudio.project.xml import DamagedFile


@dataclass
class State:
    """Part of a project: some photos' labels, and perhaps the classes."""

    labels: dict[str, Labels] = field(default_factory=dict)
    classes: tuple[LabelClass, ...] | None = None


class _Edit(QUndoCommand):
    def __init__(self, text: str, apply: Callable[[State], None], before: State, after: State, gesture: str | None):
        super().__init__(text)
        self._apply, self._before, self.after, self.gesture = apply, before, after, gesture
        self.at = time.monotonic()
        self.applied = False

    def id(self) -> int:
        return 1 if self.gesture else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other.gesture != self.gesture or other.at - self.at > 1.5:
            return False
        self.after, self.at = other.after, other.at
        return True

    def redo(self) -> None:
        if not self.applied:
            self._apply(self.after)
        self.applied = False

    def undo(self) -> None:
        self._apply(self._before)


class Session(QObject):
    labels_changed = Signal(list)
    classes_changed = Signal()
    photos_added = Signal()
    runs_changed = Signal()
    saved = Signal(str)
    """With why saving failed, or an empty text once everything is on disk."""
    importing = Signal(bool)

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self.project = project
        self.history = QUndoStack(self)
        self._retry = QTimer(self, singleShot=True, interval=3000)
        self._retry.timeout.connect(self.save_again)

    def labels(self, photo_id: str) -> Labels | None:
        """None if the photo's label file is damaged."""
        try:
            return self.project.labels(photo_id)
        except DamagedFile:
            return None

    def set_boxes(
        self,
        text: str,
        photo_id: str,
        boxes: Sequence[Box],
        classes: tuple[LabelClass, ...] | None = None,
        gesture: str | None = None,
    ) -> None:
        """Edits in quick succession that name the same `gesture` undo as one."""
        before = self.project.labels(photo_id)
        if tuple(boxes) != before.boxes:
            # Adding a box is labelling the photo afresh; moving one says nothing of classes made since.
            covers = self._all(classes) if len(boxes) > len(before.boxes) else before.covers
            covers = tuple(dict.fromkeys((*covers, *(box.class_id for box in boxes))))
            after = replace(before, boxes=tuple(boxes), checked=False, covers=covers)
            self._edit(text, State({photo_id: after}, classes), gesture)

    def toggle_checked(self, photo_id: str) -> None:
        before = self.project.labels(photo_id)
        after = replace(before, checked=not before.checked, covers=before.covers if before.checked else self._all(None))
        self._edit("check", State({photo_id: after}))

    def put_class(self, label_class: LabelClass) -> None:
        """Add a class, or replace the one with its id."""
        classes = {each.id: each for each in self.project.classes} | {label_class.id: label_class}
        if sum(each.name == label_class.name for each in classes.values()) > 1:
            raise UserError(f"There is already a class called “{label_class.name}”.")
        self._edit("class", State(classes=tuple(classes.values())))

    def photos_with(self, label_class: LabelClass) -> dict[str, Labels]:
        every = ((photo_id, self.labels(photo_id)) for photo_id in self.project.photos)
        return {
            key: labels for key, labels in every if labels and any(b.class_id == label_class.id for b in labels.boxes)
        }

    def delete_class(self, label_class: LabelClass) -> None:
        labels = {
            photo_id: replace(each, boxes=tuple(box for box in each.boxes if box.class_id != label_class.id))
            for photo_id, each in self.photos_with(label_class).items()
        }
        self._edit("delete class", State(labels, tuple(c for c in self.project.classes if c.id != label_class.id)))

    def record(self, text: str, before: State, after: State) -> None:
        """Make undoable a change that the project already has."""
        edit = _Edit(text, self._apply, before, after, None)
        edit.applied = True
        self.history.push(edit)
        self._announce(after)

    def save(self, change: Callable[[], None]) -> None:
        """Run a change to the project, and tell whether it reached the disk."""
        try:
            change()
        except SaveError as error:
            self._retry.start()
            self.saved.emit(str(error))
        else:
            self.saved.emit("")

    def save_again(self) -> None:
        self.save(self.project.save_pending)

    def _all(self, classes: tuple[LabelClass, ...] | None) -> tuple[str, ...]:
        return tuple(label_class.id for label_class in classes or self.project.classes)

    def _edit(self, text: str, after: State, gesture: str | None = None) -> None:
        classes = None if after.classes is None else self.project.classes
        before = State({photo_id: self.project.labels(photo_id) for photo_id in after.labels}, classes)
        self.history.push(_Edit(text, self._apply, before, after, gesture))

    def _apply(self, state: State) -> None:
        self.save(lambda: self.project.change(classes=state.classes, labels=state.labels))
        self._announce(state)

    def _announce(self, state: State) -> None:
        if state.classes is not None:
            self.classes_changed.emit()
        self.labels_changed.emit(list(state.labels))
