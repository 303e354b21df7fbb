"""The ordinary `meterstudio train`, as a child process. A crash there cannot cost a label."""

import json
import sys
import time
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, Signal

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
        self.stopping = False
        self.warnings: list[str] = []
        self._budget, self._origin, self._outcome = 0.0, 0.0, ""
        self._process = QProcess(self)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.finished.connect(self._finish)
        self._process.errorOccurred.connect(self._fail_to_start)

    def start(self, folder: Path, options: list[str]) -> None:
        self.folder, self.run_id, self.stopping, self.warnings = folder, None, False, []
        self._budget, self._origin, self._outcome = 0, time.monotonic(), ""
        # -P keeps a stray module in the working folder from being imported.
        command = [
            "-P",
            "-X",
            "utf8",
            "-m",
            "meterstudio",
            "train",
            str(folder),
            "--json",
            "--stop-with-input",
            *options,
        ]
        self._process.start(sys.executable, command)
        self.changed.emit()

    def stop(self) -> None:
        """Ask it to end early. It validates, keeps its best model, and can be resumed."""
        self.stopping = True
        self._process.closeWriteChannel()
        self.changed.emit()

    def shut_down(self) -> None:
        if self.folder:
            self.stop()
            if not self._process.waitForFinished(_STOP_PATIENCE_MS):
                self._process.kill()
                self._process.waitForFinished()

    @property
    def progress(self) -> tuple[float, float]:
        """Seconds done, and seconds in all."""
        return min(time.monotonic() - self._origin, self._budget), self._budget

    def _read(self) -> None:
        while self._process.canReadLine():
            line = bytes(self._process.readLine().data())
            event = json.loads(line) if line.startswith(b'{"event"') else {}
            match event.get("event"):
                case "started":
                    self.run_id, self._budget = event["run"], event["budget"]
                    self._origin -= event["seconds"]
                case "warning":
                    self.warnings.append(event["message"])
                case "finished":
                    verdict = "Drop a photo on the window to read it."
                    verdict = (
                        verdict if event["active"] else "It validates worse than the active run, which stays active."
                    )
                    self._outcome = f"{'Stopped, with the best model kept' if event['stopped'] else 'Done'}. {verdict}"
            self.changed.emit()

    def _fail_to_start(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._outcome = f"Training could not start: {self._process.errorString()}"
            self._finish()

    def _finish(self) -> None:
        self._read()
        errors = bytes(self._process.readAllStandardError().data()).decode(errors="replace").strip().splitlines()
        cause = errors[-1] if errors else "it was ended from outside."
        failure = (
            cause.removeprefix("Error: ") if cause.startswith("Error: ") else f"Training stopped unexpectedly: {cause}"
        )
        self.folder = None
        self.ended.emit(self._outcome or failure)
        self.changed.emit()
