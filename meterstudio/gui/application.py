"""Starting the application."""

import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from meterstudio import UserError
from meterstudio.gui import appearance, preferences
from meterstudio.gui.widgets import message_box
from meterstudio.gui.window import MainWindow
from meterstudio.language import tr


def run(project: Path | None) -> int:
    # Every edit is already on disk, so Ctrl+C may end the program at once.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = QApplication(sys.argv[:1])
    application.setApplicationName("MeterStudio")
    settings = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "MeterStudio", "MeterStudio")
    preferences.use(settings)
    appearance.apply()
    window = MainWindow(settings, project)

    def show_error(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, UserError):
            window.notices.say(str(error))
            return
        details = "".join(traceback.format_exception(error))
        print(details, file=sys.stderr)
        if not application.activeModalWidget():
            message_box(window, tr("Something went wrong. Labels that were saved are safe."), details).open()

    sys.excepthook = show_error
    window.show()
    return application.exec()
