"""Starting the application."""

import os
import signal
import sys
import threading
import traceback
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from meterstudio import UserError
from meterstudio.gui import appearance, preferences
from meterstudio.gui.error_log import log_error
from meterstudio.gui.preloading import preload
from meterstudio.gui.tuning import tune_process
from meterstudio.gui.window import MainWindow


def new_window(settings: QSettings, project: Path | None) -> MainWindow:
    """Set the application up for speed and style, and build the main window."""
    tune_process()
    preferences.use(settings)
    appearance.apply()
    window = MainWindow(settings, project)
    preload(window)
    return window


def report_errors(window: MainWindow) -> None:
    """Log and show whatever a Qt handler raises, so that the window goes on."""

    def show(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, UserError):
            window.notices.say(str(error))
            return
        details = "".join(traceback.format_exception(error))
        message = log_error(details)
        # Not a dialog: an error in painting would raise it again and again.
        window.notices.say(message, details.splitlines())

    sys.excepthook = show
    threading.excepthook = lambda failure: log_error("".join(traceback.format_exception(failure.exc_value)))


def run(project: Path | None) -> int:
    """Show the window until it is closed, and return the exit status."""
    # Every edit is already on disk, so Ctrl+C may end the program at once.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if project:
        project = project.absolute()
    # File dialogs open here, and would otherwise show the program's own folder.
    with suppress(OSError):
        os.chdir(Path.home())
    application = QApplication(sys.argv[:1])
    application.setApplicationName("MeterStudio")
    window = new_window(
        QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "MeterStudio", "MeterStudio"), project
    )
    report_errors(window)
    window.show()
    return application.exec()
