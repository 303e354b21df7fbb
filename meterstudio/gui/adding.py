"""Adding photos and importing labels in the background, with progress and cancel."""

import threading
from collections import deque
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from meterstudio import UserError
from meterstudio.gui.background import Worker
from meterstudio.gui.notices import NoticeBar
from meterstudio.gui.session import Session, State
from meterstudio.imaging.decoding import photo_files
from meterstudio.project.files import SaveError
from meterstudio.project.intake import Intake, counted, take_photos


class Adding(QObject):
    """Requests wait their turn, so that each sees what the one before it added."""

    _progressed = Signal(int, int)

    def __init__(self, session: Session, notices: NoticeBar) -> None:
        super().__init__(session)
        self._session, self._notices = session, notices
        self._waiting: deque[tuple[list[Path], bool, bool]] = deque()
        self._cancel = threading.Event()
        self._worker = Worker(self)
        self.busy = False
        self._progressed.connect(self._show_progress)
        notices.cancelled.connect(self.cancel)

    def add(self, paths: list[Path], *, link: bool, labels: bool = False) -> None:
        """With `labels`, the paths are label files or folders of them."""
        self._waiting.append((paths, link, labels))
        self._next()

    def cancel(self) -> None:
        self._waiting.clear()
        self._cancel.set()

    def _next(self) -> None:
        if self.busy or not self._waiting:
            return
        paths, link, labels = self._waiting.popleft()
        self.busy = True
        self._cancel.clear()
        self._notices.show_progress("Looking for photos…", 0, 0)
        if labels:
            # An import merges into existing labels, so editing waits for it.
            self._session.importing.emit(True)
            self._worker.submit(partial(self._import, paths, link), self._imported, self._end)
        else:
            self._worker.submit(partial(self._take, paths, link), self._taken, self._end)

    def _progress(self, done: int, total: int) -> bool:
        self._progressed.emit(done, total)
        return not self._cancel.is_set()

    def _show_progress(self, done: int, total: int) -> None:
        self._notices.show_progress(f"Adding photos: {done:,} of {total:,}", done, total)

    def _take(self, paths: list[Path], link: bool) -> Intake:
        if not (files := photo_files(paths)):
            raise UserError(f"{paths[0]}: there are no photos in this folder.")
        return take_photos(self._session.project, files, self._progress, link=link)

    def _taken(self, intake: Intake) -> None:
        self._session.save(partial(intake.commit, self._session.project))
        self._report(intake)

    def _import(self, paths: list[Path], link: bool) -> tuple[Intake, State]:
        from meterstudio.formats.importing import read_label_sets, take_labels

        project = self._session.project
        label_sets = [label_set for path in paths for label_set in read_label_sets(path)]
        intake = take_labels(project, label_sets, self._progress, link=link)
        before = State({photo_id: project.labels(photo_id) for photo_id in intake.labels}, project.classes)
        # What could not be saved is still pending, and is reported when it is tried again.
        with suppress(SaveError):
            intake.commit(project)
        return intake, before

    def _imported(self, outcome: tuple[Intake, State]) -> None:
        intake, before = outcome
        self._session.record("import", before, State(intake.labels, self._session.project.classes))
        self._session.save_again()
        self._report(intake)

    def _report(self, intake: Intake) -> None:
        self._session.photos_added.emit()
        skipped = (
            f" {counted(len(intake.notes), 'thing was', 'things were')} skipped or changed." if intake.notes else ""
        )
        self._end(intake.summary + skipped, intake.notes, passing=True)

    def _end(self, message: str, notes: list[str] | None = None, *, passing: bool = False) -> None:
        self.busy = False
        self._session.importing.emit(False)
        self._notices.say(message, notes or (), passing=passing)
        self._next()
