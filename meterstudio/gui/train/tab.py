"""The Train tab."""

import sys

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QProgressBar, QSpinBox, QWidget

from meterstudio.gui.session import Session
from meterstudio.gui.train.curves import Curves
from meterstudio.gui.train.history import History
from meterstudio.gui.train.process import TrainingProcess
from meterstudio.gui.widgets import button, captioned, column, frame, label, row
from meterstudio.methods.registry import DEFAULT_METHOD, METHODS, SHORTEST_TRAINING
from meterstudio.project.runs import describe_figures

_DEVICES = {"Best available": "auto", "CPU": "cpu"} | (
    {"Apple GPU (MPS)": "mps"} if sys.platform == "darwin" else {"NVIDIA GPU (CUDA)": "cuda"}
)


class TrainTab(QWidget):
    def __init__(self, session: Session, training: TrainingProcess) -> None:
        super().__init__()
        self._session, self._training = session, training
        self.method, self.device = QComboBox(), QComboBox()
        self.method.addItems(list(METHODS))
        self.device.addItems(list(_DEVICES))
        self.seconds = QSpinBox(minimum=SHORTEST_TRAINING, maximum=86400, singleStep=30, suffix=" seconds")
        self.seconds.setValue(DEFAULT_METHOD.seconds)
        for choice in (self.method, self.seconds, self.device):
            choice.setFixedSize(180, 34)
        self.train_button = button("Train", self._start, "primary")
        self.stop_button = button("Stop and keep the best", training.stop)
        for large in (self.train_button, self.stop_button):
            large.setMinimumSize(170, 40)
        self.status, self.time_left = label("", wrap=True), label("", "muted")
        self._summary, self._warnings = label("", "muted", wrap=True), label("", "problem", wrap=True)
        self._bar = QProgressBar(maximum=1000, textVisible=False)
        self.curves, self.history = Curves(), History(session)
        self.history.setFixedHeight(210)
        choices = [captioned("Method", self.method), captioned("Time", self.seconds), captioned("Device", self.device)]
        top = row(*choices, None, self.train_button, self.stop_button, gap=14)
        progress = row(self.status, self.time_left, grow=self.status)
        controls = frame("card", column(top, self._summary, 2, self._bar, progress, self._warnings, margin=16))
        self.setLayout(column(controls, self.curves, self.history, margin=16, gap=12, grow=self.curves))
        self._clock = QTimer(self, interval=250)
        self._clock.timeout.connect(self._tick)
        self.method.currentTextChanged.connect(self._describe_method)
        self.history.selected.connect(self._show_run)
        self.history.resume_asked.connect(lambda run_id: self._launch("--run", run_id))
        training.changed.connect(self._refresh)
        training.ended.connect(self.status.setText)
        session.runs_changed.connect(self._refresh)
        self.status.setText("Press Train. You can go on labelling while it runs.")
        self._describe_method()
        self._refresh()

    @property
    def _is_training(self) -> bool:
        return self._training.folder == self._session.project.folder

    def _describe_method(self) -> None:
        self._summary.setText(METHODS[self.method.currentText()].summary)

    def _start(self) -> None:
        self._launch("--method", self.method.currentText(), "--seconds", str(self.seconds.value()))

    def _launch(self, *options: str) -> None:
        self._training.start(self._session.project.folder, [*options, "--device", _DEVICES[self.device.currentText()]])

    def _refresh(self) -> None:
        training, busy = self._training, self._training.folder is not None
        self.history.refresh(training.run_id if self._is_training else None, busy)
        self.train_button.setVisible(not self._is_training)
        self.stop_button.setVisible(self._is_training)
        self.stop_button.setEnabled(not training.stopping)
        for control in (self.train_button, self.method, self.seconds, self.device):
            control.setEnabled(not busy)
        more = f" And {len(training.warnings) - 1} more like it." if len(training.warnings) > 1 else ""
        self._warnings.setText("".join(training.warnings[:1]) + more)
        self._warnings.setVisible(bool(training.warnings))
        if self._is_training:
            run = self.history.current
            figures = describe_figures(run.curve[-1]) if run and run.id == training.run_id and run.curve else ""
            doing = f"Training. On validation photos: {figures}." if figures else "Getting the photos ready…"
            self.status.setText("Stopping, and keeping the best model…" if training.stopping else doing)
            self._clock.start()
        elif busy:
            self.status.setText("Another project is being trained. This one can start when it ends.")
        self._tick()

    def _tick(self) -> None:
        done, budget = self._training.progress if self._is_training else (0, 0)
        self._bar.setValue(round(1000 * done / budget) if budget else 0)
        self.time_left.setText("{}:{:02} left".format(*divmod(round(budget - done), 60)) if budget else "")
        if not self._is_training:
            self._clock.stop()

    def _show_run(self) -> None:
        run = self.history.current
        self.curves.show_curve(run.curve if run else [], run.budget if run else self.seconds.value())
