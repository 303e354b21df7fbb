"""The main window. It puts the parts together, and sends each drop to the part that it is meant for."""

from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow

from meterstudio.gui import pictures
from meterstudio.gui.adding import Adding
from meterstudio.gui.background import close_workers
from meterstudio.gui.drops import DropZones, Purpose, dropped_paths, dropped_photo, is_label_file, purposes
from meterstudio.gui.notices import NoticeBar, SaveAlarm
from meterstudio.gui.shelf import Shelf
from meterstudio.gui.sidebar import Sidebar
from meterstudio.gui.train.process import TrainingProcess
from meterstudio.gui.welcome import Welcome
from meterstudio.gui.widgets import action, column, confirm, frame, row
from meterstudio.gui.workspace import Workspace
from meterstudio.project.store import PROJECT_FILE
from meterstudio.project.typed import plain_text


class MainWindow(QMainWindow):
    def __init__(self, settings: QSettings, project: Path | None = None) -> None:
        super().__init__()
        self._settings = settings
        self.shelf, self.training = Shelf(settings, self), TrainingProcess(self)
        self.sidebar, self.notices = Sidebar(self.shelf), NoticeBar()
        self.alarm = SaveAlarm(lambda: self.shelf.session.save_again() if self.shelf.session else None)
        self.adding: Adding | None = None
        self.link = action(self, "Link photos in place, without copying", lambda: None)
        self.link.setCheckable(True)
        self._add_actions = [
            action(self, "Photos…", self._choose_photos, icon="photo"),
            action(self, "A folder of photos…", self._choose_folder, icon="folder"),
            action(self, "COCO labels with their photos…", self._choose_labels, ["Ctrl+I"], "import"),
            self.link,
        ]
        self._main = column(self.alarm, self.notices, gap=0)
        self.setCentralWidget(frame("", row(self.sidebar, self._main, gap=0, grow=self._main)))
        self._zones = DropZones(self)
        self.setAcceptDrops(True)
        self.resize(1360, 820)
        if settings.contains("geometry"):
            self.restoreGeometry(settings.value("geometry"))
        self.shelf.failed.connect(self.notices.say)
        self.training.ended.connect(self._training_ended)
        if project := project or self.shelf.last_opened:
            self.shelf.open(project.parent if project.name == PROJECT_FILE else project)
        self._build_workspace()
        self.shelf.leaving.connect(self._finish_with_project)
        self.shelf.opened.connect(self._replace_workspace)
        self.shelf.listed.connect(self._show_title)

    def _build_workspace(self) -> None:
        session = self.shelf.session
        self.workspace = Workspace(session, self.training, self._add_actions, self._welcome)
        self._main.insertWidget(1, self.workspace, 1)
        self.adding = Adding(session, self.notices) if session else None
        self.alarm.hide()
        if session and self.workspace.label_tab:
            session.saved.connect(self.alarm.show_problem)
            self.workspace.label_tab.said.connect(self.notices.say)
            if session.project.problems:
                self.notices.say("Part of this project's list of photos is damaged.", session.project.problems)
        self._show_title()

    def _welcome(self) -> Welcome:
        return Welcome(self.sidebar, self._choose_labels, lambda: self.workspace.show_tab("Predict"))

    def _show_title(self) -> None:
        self.setWindowTitle(f"{self.shelf.session.project.name} – MeterStudio" if self.shelf.session else "MeterStudio")

    def _finish_with_project(self) -> None:
        if self.workspace.label_tab:
            self.workspace.label_tab.editor.settle()
        if self.adding:
            self.adding.cancel()

    def _replace_workspace(self) -> None:
        close_workers(self.workspace)
        self.workspace.hide()
        self.workspace.deleteLater()
        self.notices.hide()
        self._build_workspace()

    def _training_ended(self, message: str) -> None:
        if self.shelf.session:
            self.shelf.session.runs_changed.emit()
        if self.workspace.title != "Train":
            self.notices.say(f"Training: {message}")

    def _choose_photos(self) -> None:
        self.add(
            [Path(name) for name in QFileDialog.getOpenFileNames(self, "Add photos", "", pictures.SUFFIX_FILTER)[0]]
        )

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Add a folder of photos"):
            self.add([Path(folder)])

    def _choose_labels(self) -> None:
        self.add([Path(name) for name in QFileDialog.getOpenFileNames(self, "Import labels", "", "COCO (*.json)")[0]])

    def add(self, paths: list[Path]) -> None:
        """Add photos, folders and label files to the open project, or to a new one named after them."""
        if paths and not self.shelf.session:
            self.shelf.create(plain_text((paths[0] if paths[0].is_dir() else paths[0].parent).name) or "My meters")
        if not paths or not self.adding:
            return
        self.workspace.show_tab("Label")
        for labels in (True, False):
            if chosen := [path for path in paths if is_label_file(path) == labels]:
                self.adding.add(chosen, link=self.link.isChecked(), labels=labels)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if not (offered := purposes(event.mimeData(), self.workspace.title)):
            return
        # Never a move: the source must keep its file.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if offered != [Purpose.READ] or self.workspace.title != "Predict":
            self._zones.offer(offered, self.workspace.geometry())

    def dragLeaveEvent(self, event: QEvent) -> None:
        self._zones.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self._zones.hide()
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        paths = dropped_paths(event.mimeData())
        purpose = self._zones.chosen(purposes(event.mimeData(), self.workspace.title), event.position().toPoint())
        if purpose is Purpose.OPEN:
            self.shelf.open(paths[0] if paths[0].is_dir() else paths[0].parent)
        elif purpose is Purpose.ADD:
            self.add(paths)
        elif source := dropped_photo(event.mimeData()):
            aimed = self.workspace.title == "Predict"
            self.workspace.show_tab("Predict")
            if tab := self.workspace.predict_tab:
                tab.drop(source, self.mapToGlobal(event.position().toPoint()) if aimed else None)
            if len(paths) > 1:
                self.notices.say(f"One photo is read at a time: this is the first of {len(paths)}.", passing=True)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.shelf.close():
            if not confirm(self, "Some edits could not be saved. Close, and lose them?", "Close and lose them"):
                event.ignore()
                return
            self.shelf.close(discard=True)
        self._settings.setValue("geometry", self.saveGeometry())
        self.hide()
        self.training.shut_down()
        close_workers(self)
