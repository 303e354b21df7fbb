"""The ordinary `meterstudio train`, as a child process. A crash there cannot cost a label."""

import time
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, Signal

from meterstudio.gui import child
from meterstudio.language import tr

_STOP_PATIENCE_MS = 30_000


class TrainingProcess(QObject):
    changed = Signal()
    ended = Signal(str)
    """With what to tell the user."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.folder: Path | None = None
        """The project that is being trained, if any."""
        self.run_id: str | None = None
        self.stopping = self.sending = False
        self._seconds_by_iterations = 0.0
        self.warnings: list[str] = []
        self._budget, self._origin, self._outcome = 0.0, 0.0, ""
        self._process = QProcess(self)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.finished.connect(self._finish)
        self._process.errorOccurred.connect(self._fail_to_start)

    def start(self, folder: Path, options: list[str]) -> None:
        self.folder, self.run_id, self.stopping, self.warnings = folder, None, False, []
        self._budget, self._origin, self._outcome = 0, time.monotonic(), ""
        self.sending, self._seconds_by_iterations = False, 0.0
        child.start_command(self._process, "train", str(folder), *options)
        self.changed.emit()

    def stop(self) -> None:
        """Ask it to end early. It validates, keeps its best model, and can be resumed."""
        self.stopping = True
        self._process.closeWriteChannel()
        self.changed.emit()

    def shut_down(self) -> None:
        child.shut_down(self._process, _STOP_PATIENCE_MS)

    @property
    def progress(self) -> tuple[float, float]:
        """Seconds done, and seconds in all, by the clock or by the iterations if those will end it sooner."""
        total = min(self._budget, self._seconds_by_iterations or self._budget)
        return min(time.monotonic() - self._origin, total), total

    def _read(self) -> None:
        for event in child.events_of(self._process):
            self.sending = event["event"] == "sending"
            match event["event"]:
                case "started":
                    self.run_id, self._budget = event["run"], event["budget"]
                    self._origin -= event["seconds"]
                case "point":
                    self._origin = time.monotonic() - event["seconds"]
                    self._seconds_by_iterations = event["seconds"] / event["done"] if event["done"] else 0
                case "warning":
                    self.warnings.append(event["message"])
                case "finished":
                    worse = tr("It validates worse than the active run, which stays active.")
                    verdict = tr("Drop a photo on the window to read it.") if event["active"] else worse
                    self._outcome = "{} {}".format(
                        tr("Stopped, with the best model kept.") if event["stopped"] else tr("Done."), verdict
                    )
            self.changed.emit()

    def _fail_to_start(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._outcome = tr("Training could not start: {cause}", cause=self._process.errorString())
            self._finish()

    def _finish(self) -> None:
        self._read()
        cause = child.last_error(self._process) or tr(
            "it was ended from outside, perhaps for lack of memory. Close other programs, and resume it."
        )
        failure = (
            cause.removeprefix("Error: ")
            if cause.startswith("Error: ")
            else tr("Training stopped unexpectedly: {cause}", cause=cause)
        )
        self.folder = None
        self.ended.emit(self._outcome or failure)
        self.changed.emit()
