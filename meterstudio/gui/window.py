"""The main window. It puts the parts together, and sends each drop to the part that it is meant for."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import shiboken6
from PySide6.QtCore import QEvent, QPoint, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from meterstudio.gui import appearance, file_dialogs, pictures, preferences
from meterstudio.gui.background import close_workers
from meterstudio.gui.deleting import delete_later, drop_attributes_once_deleted
from meterstudio.gui.drops import DropZones, Purpose, dropped_paths, dropped_photo, purposes
from meterstudio.gui.exchange.import_controller import ImportController
from meterstudio.gui.exchange.menus import ExchangeActions
from meterstudio.gui.help.actions import HelpActions
from meterstudio.gui.jobs import Jobs
from meterstudio.gui.menu_bar import MenuBar
from meterstudio.gui.notices import NoticeBar, SaveAlarm
from meterstudio.gui.port import Port
from meterstudio.gui.project_actions import ProjectActions
from meterstudio.gui.project_manager import ProjectManager
from meterstudio.gui.shortcuts import command, switch
from meterstudio.gui.sidebar import Sidebar
from meterstudio.gui.train.process import TrainingProcess
from meterstudio.gui.welcome import Welcome
from meterstudio.gui.widgets import column, confirm, frame, row, tool
from meterstudio.gui.workspace import Workspace
from meterstudio.language import tr
from meterstudio.project.folder import PROJECT_FILE

_RESTYLE_RETRY_MS = 100
_NEXT_TURN_MS = 1
_FIRST_SIZE = QSize(1500, 880)
_SHARE_OF_SCREEN = 0.9
_NARROWEST_WITH_SIDEBAR = 1280
"""A 1366 px screen at 125% is 1093 wide, which the tabs need for themselves."""


class MainWindow(QMainWindow):
    """Owns what outlives a project or a theme: the projects, the jobs, the training process and the field port."""

    def __init__(self, settings: QSettings, project: Path | None = None) -> None:
        super().__init__()
        preferences.use(settings)
        self._settings = settings
        self.project_manager = ProjectManager(settings, self)
        self.jobs = Jobs(self)
        self.training = TrainingProcess(self)
        self.port = Port(self)
        self.adding = ImportController(self, self.project_manager, self.jobs)
        self.setAcceptDrops(True)
        self._take_place_on_screen()
        self._build_frame()
        self.training.ended.connect(self._training_ended)
        is_archive = project is not None and project.is_file() and project.name != PROJECT_FILE
        folder = self.project_manager.last_opened if is_archive or not project else project
        if folder:
            self.project_manager.open(folder.parent if folder.name == PROJECT_FILE else folder)
        self._build_workspace()
        self.project_manager.leaving.connect(self._finish_with_project)
        self.project_manager.opened.connect(self._replace_workspace)
        self.project_manager.listed.connect(self._show_title)
        if project and is_archive:
            self.adding.open(project)

    def _take_place_on_screen(self) -> None:
        """Go where the window last was. The first time, fill a small screen."""
        if self._settings.contains("geometry") and self.restoreGeometry(self._settings.value("geometry")):
            return
        room = self.screen().availableSize() * _SHARE_OF_SCREEN
        self.resize(_FIRST_SIZE.boundedTo(room))
        if self.size() != _FIRST_SIZE:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _build_frame(self) -> None:
        columns = row(gap=0)
        central = frame("", columns)
        self.setCentralWidget(central)
        self._workspace_layout = column()
        self._host = frame("", self._workspace_layout)
        self.notices = NoticeBar(self._host)
        self.alarm = SaveAlarm(self._save_again)
        self.exchange = ExchangeActions(central, self.notices, self.project_manager, self.adding, self.jobs)
        self.projects = ProjectActions(central, self.project_manager, self.exchange)
        self.appearance = appearance.AppearanceActions(central, self._restyle)
        self.sidebar = Sidebar(self.project_manager, self.projects, self.appearance)
        columns.addWidget(self.sidebar)
        columns.addLayout(column(self.alarm, self._host, gap=0, grow=self._host), 1)
        self._zones = DropZones(self._host)
        has_room = self.screen().availableSize().width() >= _NARROWEST_WITH_SIDEBAR
        self.show_sidebar = switch(central, "sidebar", self.sidebar.setVisible, "sidebar", on_at_first=has_room)
        command(central, "read-photo", self._read_photo)
        command(central, "last-message", self.notices.show_again)
        self.help = HelpActions(central, lambda: self.workspace.title)
        command(central, "quit", self.close)
        self.menus = MenuBar(
            self,
            {
                "recent-projects": self.projects.recent,
                "samples": lambda: self.projects.samples,
                "recent-folders": self.exchange.recent_folders,
                "tabs": lambda: self.workspace.tab_actions,
                "themes": lambda: self.appearance.themes,
                "languages": lambda: self.appearance.languages,
            },
        )
        self.setMenuBar(self.menus)
        for failed in (self.project_manager.failed, self.jobs.failed):
            failed.connect(self.notices.say)
        self.adding.reported.connect(self.notices.report)
        self.jobs.progressed.connect(self.notices.show_progress)
        self.jobs.idle.connect(self.notices.end_progress)
        self.notices.cancelled.connect(self.jobs.cancel)

    def _build_workspace(self) -> None:
        self._add_workspace()
        self.workspace.build_first_tab()
        session = self.project_manager.session
        if session and session.project.records.has_meter_list:
            self.workspace.show_tab("Rounds")

    def _add_workspace(self) -> None:
        """Add the open project's tabs, all still empty."""
        session = self.project_manager.session
        self.workspace = Workspace(
            session, self.training, self.port, self.jobs, self.notices, self.exchange.adding, self._welcome
        )
        self.workspace.setCornerWidget(frame("corner", row(tool(self.show_sidebar), margin=3)), Qt.Corner.TopLeftCorner)
        self.workspace.setCornerWidget(frame("corner", row(tool(self.help.for_tab), margin=3)))
        self._workspace_layout.addWidget(self.workspace)
        self.workspace.lower()
        self.alarm.hide()
        if session:
            session.saved.connect(self.alarm.show_problem)
            session.refused.connect(self.notices.say)
            session.changing.connect(self.notices.show_waiting)
            if session.project.problems:
                self.notices.say(tr("Part of this project's list of photos is damaged."), session.project.problems)
            elif session.project.notes:
                self.notices.say(tr("Other people's changes to this project were merged in."), session.project.notes)
        self._show_title()

    def _restyle(self, *, keep_notice: bool = False) -> None:
        """Build the window anew in another theme or language. The project, its undo history and any training go on."""
        # A running job reports to widgets that are about to be deleted, so it finishes first.
        if self.jobs.busy or QApplication.activeModalWidget():
            QTimer.singleShot(_RESTYLE_RETRY_MS, self, partial(self._restyle, keep_notice=True))
            return
        if old := self.centralWidget():
            drop_attributes_once_deleted(old)
        # Each part gets its own turn of the event loop, since together they would freeze the window for too long.
        QTimer.singleShot(_NEXT_TURN_MS, self, partial(self._rebuild, keep_notice))

    def _rebuild(self, keep_notice: bool) -> None:
        notice = (self.notices.text.text(), self.notices.details) if keep_notice and self.notices.isVisible() else None
        title = self.workspace.title
        self._finish_with_project()
        if old := self.centralWidget():
            close_workers(old)
            # At once, or the new style would be worked out for all of it too.
            shiboken6.delete(old)
        appearance.apply()
        self._build_frame()
        self._add_workspace()
        self._save_again()
        workspace = self.workspace

        def build_tabs() -> None:
            if workspace is not self.workspace:
                return
            workspace.build_first_tab()
            QTimer.singleShot(_NEXT_TURN_MS, workspace, partial(workspace.show_tab, title))

        QTimer.singleShot(_NEXT_TURN_MS, workspace, build_tabs)
        if notice:
            self.notices.say(*notice)

    def _save_again(self) -> None:
        if self.project_manager.session:
            self.project_manager.session.save_again()

    def _welcome(self) -> Welcome:
        return Welcome(
            self.projects, self.exchange.choose_labels, self._read_photo, self.read_round, self.help.for_tab.trigger
        )

    def _read_photo(self) -> None:
        if photo := file_dialogs.open_file(self, tr("A photo to read"), pictures.photo_filter()):
            self._read(photo, None)

    def _read(self, source: list[Path] | Path | bytes, at: QPoint | None) -> None:
        self.workspace.show_tab("Predict")
        if tab := self.workspace.predict_tab:
            tab.drop(source, at)

    def read_round(self, paths: Sequence[Path] = (), *, into_shown: bool = False) -> None:
        """Show the Rounds tab, and give it photos or a meter list. Dropped on Predict, they are read by its model."""
        predict = self.workspace.predict_tab if self.workspace.title == "Predict" else None
        reader = predict.card.reader if predict else None
        if self.project_manager.session or self.project_manager.open_for_readings():
            self.workspace.show_tab("Rounds")
            if tab := self.workspace.rounds_tab:
                tab.drop(paths, into_shown=into_shown, reader=reader)

    def _show_title(self) -> None:
        session = self.project_manager.session
        self.setWindowTitle(f"{session.project.name} – MeterStudio" if session else "MeterStudio")

    def _finish_with_project(self) -> None:
        self.workspace.settle()
        self.jobs.finish()

    def _replace_workspace(self) -> None:
        close_workers(self.workspace)
        self.workspace.hide()
        delete_later(self.workspace)
        self.notices.hide()
        self._build_workspace()

    def _training_ended(self, message: str) -> None:
        if self.project_manager.session:
            self.project_manager.session.runs_changed.emit()
        if self.workspace.title != "Train":
            self.notices.say(tr("Training: {message}", message=message))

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
        aimed = self.workspace.title == "Predict"
        purpose = self._zones.chosen(
            purposes(event.mimeData(), self.workspace.title), self._host.mapFrom(self, event.position().toPoint())
        )
        if purpose is Purpose.OPEN:
            self.adding.open(paths[0])
        elif purpose is Purpose.ADD:
            self.adding.add(paths)
            self.workspace.show_tab("Label" if self.project_manager.session else "Start")
        elif purpose in (Purpose.NEW_ROUND, Purpose.THIS_ROUND, Purpose.METER_LIST):
            self.read_round(paths, into_shown=purpose is Purpose.THIS_ROUND)
        elif purpose is Purpose.EVALUATE and self.workspace.evaluate_tab:
            self.workspace.evaluate_tab.evaluate_on(paths[0])
        elif source := dropped_photo(event.mimeData()):
            self._read(paths or source, self.mapToGlobal(event.position().toPoint()) if aimed else None)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.project_manager.close():
            if not confirm(self, tr("Some edits could not be saved. Close, and lose them?"), tr("Close and lose them")):
                event.ignore()
                return
            self.project_manager.close(discard=True)
        self._settings.setValue("geometry", self.saveGeometry())
        self.hide()
        self.port.shut_down()
        self.training.shut_down()
        close_workers(self)
