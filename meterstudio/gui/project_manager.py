"""The projects that the user keeps in the list at the side, and which one is open."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, QStandardPaths, Signal

from meterstudio import UserError
from meterstudio.gui.background import Worker, close_workers
from meterstudio.gui.deleting import delete_later
from meterstudio.gui.session import Session
from meterstudio.kinds import LabelClass
from meterstudio.language import tr
from meterstudio.project.catalogue import page_files
from meterstudio.project.files import unused_path
from meterstudio.project.folder import is_project, project_id, project_name
from meterstudio.project.parsing import folder_name
from meterstudio.project.store import Project, copy_project

_PAGES_AT_ONCE = 8
"""A project with so many catalogue pages is opened in the background."""


class ProjectManager(QObject):
    """Opens, makes, copies and closes projects, and remembers them in the settings."""

    listed = Signal()
    leaving = Signal()
    """The open project is about to close: finish with it now."""
    opened = Signal()
    failed = Signal(str)

    def __init__(self, settings: QSettings, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        self._worker = Worker(self)
        self.session: Session | None = None
        count = int(str(settings.value("count", 0)))
        self.folders = [Path(str(settings.value(f"projects/{number}", ""))) for number in range(count)]

    @property
    def home(self) -> Path:
        """Where new projects go."""
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        return Path(str(self._settings.value("home", "")) or Path(documents) / "MeterStudio")

    @property
    def last_opened(self) -> Path | None:
        last = Path(str(self._settings.value("last", "")))
        return last if last in self.folders else None

    def name_of(self, folder: Path) -> str:
        try:
            return project_name(folder)
        except UserError:
            return tr("{name} (missing)", name=folder.name) if not folder.exists() else folder.name

    def copy_of(self, wanted: str) -> Path | None:
        """A listed project with this id: the open one, if that is one."""
        open_folders = [self.session.project.folder] if self.session else []
        for folder in (*open_folders, *self.folders):
            with suppress(UserError):
                if project_id(folder) == wanted:
                    return folder
        return None

    def open(self, folder: Path) -> bool:
        """Open a project in place of the open one. Emits `failed` and returns False if that cannot be done."""
        folder = folder.resolve()
        if self.session and self.session.project.folder == folder:
            return True
        try:
            return self._switch(Project(folder, writable=True))
        except UserError as error:
            self._refuse(str(error))
            return False

    def open_soon(self, folder: Path) -> None:
        """Like `open`, but a large project is read in the background."""
        folder = folder.resolve()
        if len(page_files(folder)) < _PAGES_AT_ONCE or (self.session and self.session.project.folder == folder):
            self.open(folder)
        else:
            self._worker.submit(lambda: Project(folder, writable=True), self._switch, self._refuse)

    def _refuse(self, cause: str) -> None:
        self.failed.emit(cause)
        self.listed.emit()

    def create(self, name: str, parent: Path | None = None, classes: Sequence[LabelClass] = ()) -> bool:
        """Make a project with these classes, each in a colour of its own, and open it."""
        project = Project.create(unused_path((parent or self.home) / folder_name(name)).resolve(), name)
        coloured: list[LabelClass] = []
        for each in classes:
            coloured.append(replace(each, colour=project.new_class(each.name, each.kind, coloured).colour))
        if coloured:
            project.change(classes=coloured)
        if not self._switch(project):
            return False
        if parent:
            self._settings.setValue("home", str(parent))
        return True

    def open_for_readings(self) -> bool:
        """Open, or else make, the project that keeps the rounds which are read while no other is open."""
        folder = self.home / folder_name(tr("Readings"))
        try:
            return self.open(folder) if is_project(folder) else self.create(tr("Readings"))
        except UserError as error:
            self._refuse(str(error))
            return False

    def copy(self, source: Path, name: str, parent: Path, adapt: Callable[[Path], None] | None = None) -> None:
        """Copy a project in the background, `adapt` the copy, and open it."""
        target = unused_path(parent / folder_name(name))

        def work() -> None:
            copy_project(source, target, name)
            if adapt:
                adapt(target)

        self._worker.submit(work, lambda _: self.open_soon(target), self.failed.emit)

    def rename(self, name: str) -> None:
        if session := self.session:
            session.save(lambda: session.project.change(name=name))
            self.listed.emit()

    def forget(self, folder: Path) -> None:
        """Take a project off the list. Its folder stays."""
        if self.session and self.session.project.folder == folder and not self._switch(None):
            return
        self.folders.remove(folder)
        self._remember()

    def close(self, *, discard: bool = False) -> bool:
        """Close the open project. Returns False, leaving it open, if it has edits that cannot be saved."""
        if not (session := self.session):
            return True
        self.leaving.emit()
        session.finish()
        session.save_again()
        if session.project.unsaved and not discard:
            self.failed.emit(tr("This project has edits that are not saved yet, so it stays open."))
            return False
        close_workers(session)
        session.project.close()
        delete_later(session)
        self.session = None
        return True

    def _switch(self, project: Project | None) -> bool:
        if not self.close():
            if project:
                project.close()
            self.listed.emit()
            return False
        if project:
            self.session = Session(project, self)
            if project.folder not in self.folders:
                self.folders.append(project.folder)
            self._settings.setValue("last", str(project.folder))
        self._remember()
        self.opened.emit()
        return True

    def _remember(self) -> None:
        self._settings.remove("projects")
        self._settings.setValue("count", len(self.folders))
        for number, folder in enumerate(self.folders):
            self._settings.setValue(f"projects/{number}", str(folder))
        self._settings.sync()
        self.listed.emit()
