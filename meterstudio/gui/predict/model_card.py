"""The choice of run, and what is known of its model."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFrame

from meterstudio import STARTER_MODEL, UserError
from meterstudio.gui.session import Session
from meterstudio.gui.widgets import captioned, column, label, row
from meterstudio.methods.description import Description
from meterstudio.project.intake import counted
from meterstudio.project.model import Kind
from meterstudio.project.runs import Run, active_run, list_runs


class ModelCard(QFrame):
    changed = Signal()

    def __init__(self, session: Session | None) -> None:
        super().__init__()
        self._session = session
        self._runs: list[Run] = []
        self.choice = QComboBox()
        self.choice.setMinimumWidth(250)
        self.method = label("", "muted")
        self.classes, self.photos, self.accuracy = (label("", "figure") for _ in range(3))
        self._accuracy_note = label("", "muted")
        figures = [
            column(captioned("Classes", self.classes), None),
            column(captioned("Photos trained on", self.photos), None),
            column(captioned("Validation accuracy", self.accuracy), self._accuracy_note, gap=0),
        ]
        self.setObjectName("card")
        self.setLayout(
            row(column(captioned("Model", self.choice), self.method, gap=4), None, *figures, margin=14, gap=34)
        )
        self.choice.activated.connect(self._describe)
        if session:
            session.runs_changed.connect(self._fill)
        self._fill()

    @property
    def run(self) -> Run | None:
        """None for the starter models."""
        index = self.choice.currentIndex()
        return self._runs[index] if index < len(self._runs) else None

    def _fill(self) -> None:
        folder = self._session.project.folder if self._session else None
        self._runs = [run for run in list_runs(folder) if run.model] if folder else []
        ids, active = [run.id for run in self._runs], active_run(folder) if folder else None
        self.choice.clear()
        self.choice.addItems([run.title + " (active)" * (run == active) for run in self._runs] + ["Starter models"])
        self.choice.setCurrentIndex(ids.index(active.id) if active and active.id in ids else len(ids))
        self._describe()

    def _describe(self) -> None:
        run = self.run
        try:
            description = Description.load(run.model_folder if run else STARTER_MODEL)
        except UserError:
            self.method.setText("This model is damaged.")
            self.classes.setText("–")
        else:
            self.method.setText(f"Method: {description.method}")
            self.classes.setText(str(sum(bool(run) or c.kind is not Kind.CHARACTER for c in description.classes)))
        self.photos.setText(f"{run.training_photos:,}" if run else "–")
        figures, photos = run.figures if run else {}, counted(run.validation_photos if run else 0, "photo")
        wording = [
            ("exact", "{:.0%}", "exactly right"),
            ("dial_error", "±{:.1%}", "of full scale"),
            ("map50", "{:.0%}", "mAP50"),
        ]
        measured = [
            (form.format(figures[name]), f"{words}, on {photos}") for name, form, words in wording if name in figures
        ]
        figure, note = measured[0] if measured else ("–", "not measured on your photos")
        self.accuracy.setText(figure)
        self._accuracy_note.setText(note)
        self.changed.emit()
