"""The project's runs, one of them active."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from meterstudio.gui import theme
from meterstudio.gui.session import Session
from meterstudio.gui.widgets import Table, button, column, label, row
from meterstudio.language import tr
from meterstudio.project.runs import Run, activate, active_run, describe_figures, list_runs


class History(QFrame):
    selected = Signal()
    resume_asked = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._runs: list[Run] = []
        self._active_id: str | None = None
        self._busy = False
        self.table = Table(
            tr("Started"), tr("State"), tr("Method"), tr("Time"), tr("Photos"), tr("On validation photos")
        )
        self.activate_button = button(tr("Make active"), self._activate)
        self.resume_button = button(tr("Resume"), self._resume)
        self.setObjectName("card")
        heading = row(label(tr("Runs"), "heading"), None, self.resume_button, self.activate_button)
        self.setLayout(column(heading, self.table, margin=14))
        self.table.itemSelectionChanged.connect(self._selection_changed)

    @property
    def current(self) -> Run | None:
        index = self.table.currentRow()
        return self._runs[index] if 0 <= index < len(self._runs) else None

    def refresh(self, running_id: str | None, busy: bool) -> None:
        """A run is selected when it first appears; after that the user's choice stays."""
        folder, known, chosen = self._session.project.folder, {run.id for run in self._runs}, self.current
        self._runs, self._busy = list_runs(folder), busy
        self._active_id = active.id if (active := active_run(folder)) else None
        self.table.setRowCount(0)
        for run in self._runs:
            states = {tr("Active"): run.id == self._active_id, tr("Training"): run.id == running_id}
            states[tr("On a server") if run.remote else tr("Stopped")] = not run.finished and run.id != running_id
            state = ", ".join(name for name, holds in states.items() if holds) or tr("Finished")
            photos = f"{run.training_photos} + {run.validation_photos}"
            items = self.table.add_row(
                run.title, state, run.method, f"{run.seconds:.0f} s", photos, describe_figures(run.figures)
            )
            items[1].setForeground(theme.colour("good" if run.id == self._active_id else "muted"))
        ids = [run.id for run in self._runs]
        self.table.selectRow(ids.index(chosen.id) if chosen and chosen.id in ids and ids[0] in known else 0)
        self._selection_changed()

    def _selection_changed(self) -> None:
        run = self.current
        self.activate_button.setEnabled(bool(run and run.model and run.id != self._active_id))
        self.resume_button.setEnabled(bool(run and run.can_resume and not self._busy))
        self.selected.emit()

    def _resume(self) -> None:
        if self.current:
            self.resume_asked.emit(self.current.id)

    def _activate(self) -> None:
        if self.current:
            activate(self.current)
            self._session.runs_changed.emit()
