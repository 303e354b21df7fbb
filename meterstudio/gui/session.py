"""The open project, as the window sees it: every change goes through here, and so can be undone.

What an edit does is decided in `project.editing` and `project.rules`. This saves it, records it and announces it.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from meterstudio.gui.background import Outcome, Worker
from meterstudio.gui.photo_cache import PhotoCache
from meterstudio.gui.project_patch import ProjectPatch
from meterstudio.gui.summaries import Summaries
from meterstudio.kinds import LabelClass
from meterstudio.language import tr
from meterstudio.project import editing
from meterstudio.project.files import SaveError
from meterstudio.project.import_batch import ImportBatch
from meterstudio.project.model import Box, Labels, Photo
from meterstudio.project.rules import with_suggestions_of
from meterstudio.project.store import Project
from meterstudio.project.xml import DamagedFile

_AT_ONCE = 12
"""A change to more photos than this is made in the background, while editing waits."""
_PART = 1000
"""A change to very many photos is made so many at a time, to keep memory flat."""
_GESTURE_SECONDS = 1.5
_RETRY_MILLISECONDS = 3000


class Applied(NamedTuple):
    """A change that the project has taken."""

    before: ProjectPatch
    after: ProjectPatch
    problem: str
    """Why saving it failed, or an empty text."""


class _Edit(QUndoCommand):
    """One undo step, which puts back either of two patches."""

    def __init__(
        self,
        replay: Callable[[ProjectPatch, bool], None],
        before: ProjectPatch,
        after: ProjectPatch,
        gesture: str | None,
    ) -> None:
        super().__init__(after.name or tr("Change labels"))
        self._replay = replay
        self._before = before
        self.after = after
        self.gesture = gesture
        self.made_at = time.monotonic()
        self._is_pushed = False

    def id(self) -> int:
        return 1 if self.gesture else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other.gesture != self.gesture:
            return False
        if other.made_at - self.made_at > _GESTURE_SECONDS:
            return False
        self.after = other.after
        self.made_at = other.made_at
        return True

    def redo(self) -> None:
        # Qt calls this on pushing, when the project already has the change.
        if self._is_pushed:
            self._replay(self.after, False)
        self._is_pushed = True

    def undo(self) -> None:
        self._replay(self._before, True)


class Session(QObject):
    """An open project with its undo history, and the signals by which the tabs follow it."""

    labels_changed = Signal(list)
    classes_changed = Signal()
    photos_changed = Signal()
    records_changed = Signal(object)
    """With the keys of the meters, rounds and rounds' photos that have changed."""
    runs_changed = Signal()
    replayed = Signal(object)
    """With the patch that undo or redo is about to bring back."""
    show_asked = Signal(list, str, str)
    """With the photos to show for labelling, a title for them, and perhaps the id of a box to select."""
    saved = Signal(str)
    """With why saving failed, or an empty text once everything is on disk."""
    paused = Signal(bool)
    refused = Signal(str)
    changing = Signal(bool)
    """Whether a large change is being made."""
    threshold_changed = Signal()

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self.project = project
        self.history = QUndoStack(self)
        self.summaries = Summaries(project, self)
        self.photo_cache = PhotoCache(project, self)
        self.current_photo: Photo | None = None
        """The one being labelled. It is kept here because a change of theme builds the tabs anew."""
        self._worker = Worker(self)
        self._pauses = 0
        self._outside_changes = project.outside_changes
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MILLISECONDS)
        self._retry.timeout.connect(self.save_again)

    @property
    def is_paused(self) -> bool:
        return self._pauses > 0

    def pause(self) -> None:
        """Make editing wait, while something in the background works from the labels as they are."""
        # First, so that a reading that is being typed is saved before the work begins.
        self.paused.emit(True)
        self._pauses += 1

    def resume(self) -> None:
        self._pauses -= 1
        self.paused.emit(self.is_paused)

    def labels(self, photo_id: str, *, keep: bool = True) -> Labels | None:
        """A photo's labels, or None if their file is damaged."""
        try:
            return self.project.labels(photo_id, keep=keep)
        except DamagedFile:
            return None

    def edit(self, patch: ProjectPatch, gesture: str | None = None) -> None:
        """Make an undoable change. Edits in quick succession that name the same `gesture` undo as one."""

        def work() -> Applied:
            before = self._present(patch)
            problem = self.write(patch)
            return Applied(before, self._present(patch), problem)

        self._make(work, len(patch.labels) + len(patch.photos) + len(patch.records), gesture)

    def edit_labels(
        self,
        name: str,
        photo_id: str,
        edit: Callable[[Labels, Sequence[str]], Labels],
        classes: tuple[LabelClass, ...] | None = None,
        gesture: str | None = None,
    ) -> None:
        """Apply `edit` to a photo's labels and the ids of the classes, which become `classes` in the same step."""
        before = self.project.labels(photo_id)
        after = edit(before, [each.id for each in classes or self.project.classes])
        if after != before:
            self.edit(ProjectPatch({photo_id: after}, classes, name=name), gesture)

    def set_boxes(self, photo_id: str, boxes: Sequence[Box]) -> None:
        self.edit_labels(tr("Change labels"), photo_id, lambda labels, ids: editing.with_boxes(labels, boxes, ids))

    def set_reading(self, photo_id: str, box_id: str, reading: str | None, unreadable: bool) -> None:
        """Set a box's reading, which accepts it. A state that is typed for the first time joins its class's values."""
        class_ids = {box.class_id for box in self.project.labels(photo_id).boxes if box.id == box_id}
        classes = tuple(
            editing.with_state_value(each, reading) if each.id in class_ids else each for each in self.project.classes
        )
        self.edit_labels(
            tr("Type a reading"),
            photo_id,
            lambda labels, ids: editing.set_reading(labels, box_id, reading, unreadable, ids),
            None if classes == self.project.classes else classes,
        )

    def toggle_checked(self, photo_id: str) -> None:
        """Raises UserError if the photo cannot be checked yet."""
        name = tr("Remove the check") if self.project.labels(photo_id).checked else tr("Mark checked")
        self.edit_labels(name, photo_id, editing.toggle_checked)

    def accept(self, photo_id: str) -> None:
        """Accept a photo's boxes, even if the model disagrees. Raises UserError if two of them contradict."""
        self.edit_labels(tr("Accept"), photo_id, editing.accept)
        self.summaries.disagreements.pop(photo_id, None)

    def put_class(self, label_class: LabelClass) -> None:
        """Add a class, or replace the one with its id. Raises UserError if another has its name."""
        name = tr("Change a class") if self.project.class_by_id(label_class.id) else tr("Add a class")
        self.edit(ProjectPatch(classes=editing.with_class(self.project.classes, label_class), name=name))

    def set_removed(self, photos: Iterable[Photo], removed: bool) -> None:
        name = tr("Remove photos") if removed else tr("Restore photos")
        self.edit(ProjectPatch(photos=[replace(photo, removed=removed) for photo in photos], name=name))

    def relabel(
        self,
        name: str,
        photo_ids: Sequence[str],
        edit: Callable[[Labels], Labels],
        classes: tuple[LabelClass, ...] | None = None,
    ) -> None:
        """Apply `edit` to any number of photos, and perhaps replace the classes, as one undo step."""

        def work() -> Applied:
            before = self._present(ProjectPatch(classes=classes))
            after = ProjectPatch(classes=classes, name=name)
            for start in range(0, len(photo_ids), _PART):
                # The last part stays unpacked, and is written with the classes.
                if after.labels:
                    self.write(ProjectPatch(after.labels))
                    before.pack(before.labels)
                    after.pack(self._present(after).labels)
                    self.project.forget(after.labels)
                olds = {key: old for key in photo_ids[start : start + _PART] if (old := self.labels(key))}
                after.labels = {key: new for key, old in olds.items() if (new := edit(old)) != old}
                before.labels = {key: olds[key] for key in after.labels}
            problem = self.write(replace(after, packed=[]))
            after.labels = self._present(after).labels
            return Applied(before, after, problem)

        self._make(work, len(photo_ids))

    def commit(self, batch: ImportBatch) -> Applied:
        """Commit an import or a merge, in any thread. Then `record` and `announce` it on the window's."""
        classes = None if batch.classes is None else tuple(batch.classes)
        name = tr("Merge") if batch.header else tr("Import")
        patch = ProjectPatch(batch.labels, classes, batch.entries, name, records=batch.records)
        before = self._present(patch)
        problem = self._try(partial(batch.commit, self.project), patch)
        return Applied(before, self._present(patch), problem)

    def write(self, patch: ProjectPatch) -> str:
        """Make a change with no undo step, in any thread. Returns why saving failed, if it did."""
        return self._write(patch, verbatim=False)

    def record(self, before: ProjectPatch, after: ProjectPatch, gesture: str | None = None) -> None:
        """Make undoable a change that the project already has."""
        self.history.push(_Edit(self._replay, before, after, gesture))

    def announce(self, patch: ProjectPatch, problem: str) -> None:
        """Tell the tabs of a change that the project already has."""
        self._tell_saved(problem)
        changed_outside = self._outside_changes != self.project.outside_changes
        if changed_outside:
            self._outside_changes = self.project.outside_changes
            # Undoing would bring back files from before the other person's work. It may be under way just now.
            QTimer.singleShot(0, self, self.history.clear)
            self.refused.emit(tr("Someone else has changed this project meanwhile. Both changes are kept."))
        if patch.classes is not None or changed_outside:
            self.classes_changed.emit()
        if patch.photos:
            self.photos_changed.emit()
        if patch.records:
            self.records_changed.emit(list(patch.records))
        self.labels_changed.emit(patch.photo_ids)

    def save(self, change: Callable[[], None]) -> None:
        """Run a change to the project, and tell whether it reached the disk."""
        self._tell_saved(self._try(change, ProjectPatch()))

    def save_again(self) -> None:
        self.save(self.project.save_pending)

    def finish(self) -> None:
        """Wait for changes that are under way."""
        self._worker.drain()

    def _present(self, like: ProjectPatch) -> ProjectPatch:
        """The same parts as they are now."""
        project = self.project
        return ProjectPatch(
            labels={key: project.labels(key) for key in like.labels},
            classes=None if like.classes is None else project.classes,
            photos=[own for photo in like.photos if (own := project.photo(photo.id))],
            name=like.name,
            records={key: project.records.get(key) for key in like.records},
        )

    def _write(self, patch: ProjectPatch, *, verbatim: bool) -> str:
        labels = patch.labels
        if patch.suggestions_only:
            labels = {key: with_suggestions_of(self.project.labels(key), each) for key, each in labels.items()}
        change = partial(self.project.change, classes=patch.classes, photos=patch.photos, labels=labels)
        return self._try(partial(change, records=patch.records, verbatim=verbatim), patch)

    def _try(self, change: Callable[[], None], patch: ProjectPatch) -> str:
        try:
            change()
        except SaveError as error:
            return str(error)
        finally:
            summarised = (photo.id for photo in patch.photos if photo.id in self.summaries.known)
            self.summaries.renew([*patch.labels, *summarised])
        return ""

    def _tell_saved(self, problem: str) -> None:
        if problem:
            self._retry.start()
        self.saved.emit(problem)

    def _make(self, work: Callable[[], Applied], size: int, gesture: str | None = None) -> None:
        def done(applied: Applied) -> None:
            self.record(applied.before, applied.after, gesture)
            self.announce(applied.after, applied.problem)

        self._run(work, done, size)

    def _replay(self, patch: ProjectPatch, undoing: bool) -> None:
        def work() -> str:
            problem = ""
            for part in patch.parts(undoing):
                problem = self._write(part, verbatim=True)
                if patch.packed:
                    self.project.forget(part.labels)
            return problem

        self.replayed.emit(patch)
        self._run(work, partial(self.announce, patch), len(patch.photo_ids) + len(patch.photos) + len(patch.records))

    def _run(self, work: Callable[[], Outcome], done: Callable[[Outcome], None], size: int) -> None:
        """Do small work at once, and large work in the background."""
        if size <= _AT_ONCE and not self.is_paused:
            done(work())
            return

        def finish(outcome: Outcome) -> None:
            self.changing.emit(False)
            self.resume()
            done(outcome)

        def fail(problem: str) -> None:
            self.changing.emit(False)
            self.resume()
            self.refused.emit(problem)

        self.pause()
        self.changing.emit(True)
        self._worker.submit(work, finish, fail)
