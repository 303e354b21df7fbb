"""A list from which to choose a model."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from meterstudio.gui.widgets import plain_tip
from meterstudio.language import tr
from meterstudio.project.runs import Run, active_run, list_runs

_WIDEST_TITLE = "0000-00-00 00:00:00 "
"""A run is called after its time until it is named. A wider name is shortened, and shown whole in its tool tip."""


class RunChoice(QComboBox):
    """Lists a project's runs that have a model, and the starter models. `no_choice` is an entry for neither."""

    def __init__(self, no_choice: str = "") -> None:
        super().__init__()
        self._no_choice = no_choice
        self._runs: list[Run | None] = []
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)

    @property
    def has_choice(self) -> bool:
        return not self._no_choice or self.currentIndex() > 0

    @property
    def run(self) -> Run | None:
        """The chosen run, or None for the starter models."""
        return self._runs[self.currentIndex()]

    def list_runs(self, project: Path | None) -> None:
        """Read the runs again, and choose `no_choice` or else the model in use."""
        active = active_run(project) if project else None
        trained = [run for run in list_runs(project) if run.model] if project else []
        self.clear()
        self._runs = []
        if self._no_choice:
            self._add(self._no_choice, None)
        metrics = self.fontMetrics()
        for run in (*trained, None):
            title = run.title if run else tr("Starter models")
            is_in_use = (run and run.id) == (active and active.id)
            short = metrics.elidedText(title, Qt.TextElideMode.ElideMiddle, metrics.horizontalAdvance(_WIDEST_TITLE))
            self._add(tr("{model} (in use)", model=short) if is_in_use and trained else short, run)
            self.setItemData(self.count() - 1, plain_tip(title), Qt.ItemDataRole.ToolTipRole)
            if is_in_use and not self._no_choice:
                self.setCurrentIndex(self.count() - 1)

    def _add(self, title: str, run: Run | None) -> None:
        self._runs.append(run)
        self.addItem(title)
