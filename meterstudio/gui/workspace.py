"""The tabs of one project, or of none. A tab is built when it is first shown, which keeps the launch quick."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QTabWidget, QWidget

from meterstudio.gui.label.tab import LabelTab
from meterstudio.gui.session import Session
from meterstudio.gui.train.process import TrainingProcess
from meterstudio.gui.widgets import column

if TYPE_CHECKING:
    from meterstudio.gui.predict.tab import PredictTab
    from meterstudio.gui.train.tab import TrainTab


class Workspace(QTabWidget):
    def __init__(
        self,
        session: Session | None,
        training: TrainingProcess,
        add_actions: Sequence[QAction],
        welcome: Callable[[], QWidget],
    ) -> None:
        super().__init__()
        self._session, self._training = session, training
        self.label_tab = LabelTab(session, add_actions) if session else None
        self.train_tab: TrainTab | None = None
        self.predict_tab: PredictTab | None = None
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.addTab(self.label_tab or welcome(), "Label" if session else "Start")
        for title in ("Train", "Predict") if session else ("Predict",):
            self.addTab(QWidget(), title)
        self.currentChanged.connect(self._build)

    @property
    def title(self) -> str:
        return self.tabText(self.currentIndex())

    def show_tab(self, title: str) -> None:
        self.setCurrentIndex([self.tabText(index) for index in range(self.count())].index(title))

    def _build(self) -> None:
        if self.title == "Train" and self._session and not self.train_tab:
            from meterstudio.gui.train.tab import TrainTab

            self.train_tab = TrainTab(self._session, self._training)
            self.currentWidget().setLayout(column(self.train_tab))
        elif self.title == "Predict" and not self.predict_tab:
            from meterstudio.gui.predict.tab import PredictTab

            self.predict_tab = PredictTab(self._session)
            self.currentWidget().setLayout(column(self.predict_tab))
