"""The tabs of one project, or of none. A tab is built when it is first shown, which keeps the launch quick."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QTabWidget, QWidget

from meterstudio.gui.jobs import Jobs
from meterstudio.gui.label.tab import LabelTab
from meterstudio.gui.notices import NoticeBar
from meterstudio.gui.port import Port
from meterstudio.gui.session import Session
from meterstudio.gui.train.process import TrainingProcess
from meterstudio.gui.widgets import action, column, scrolling
from meterstudio.language import QT_TR_NOOP, tr

if TYPE_CHECKING:
    from meterstudio.gui.evaluate.tab import EvaluateTab
    from meterstudio.gui.predict.tab import PredictTab
    from meterstudio.gui.review.statistics import StatisticsTab
    from meterstudio.gui.review.tab import ReviewTab
    from meterstudio.gui.rounds.tab import RoundsTab
    from meterstudio.gui.train.tab import TrainTab

_WITH_A_PROJECT = (
    QT_TR_NOOP("Label"),
    QT_TR_NOOP("Review"),
    QT_TR_NOOP("Statistics"),
    QT_TR_NOOP("Train"),
    QT_TR_NOOP("Evaluate"),
    QT_TR_NOOP("Predict"),
    QT_TR_NOOP("Rounds"),
)
_WITH_NONE = (QT_TR_NOOP("Start"), "Predict")


class Workspace(QTabWidget):
    """The tab widget. Tabs are known by their English titles."""

    def __init__(
        self,
        session: Session | None,
        training: TrainingProcess,
        port: Port,
        jobs: Jobs,
        notices: NoticeBar,
        add_actions: Sequence[QAction],
        welcome: Callable[[], QWidget],
    ) -> None:
        super().__init__()
        self._session = session
        self._training = training
        self._port = port
        self._jobs = jobs
        self._notices = notices
        self._titles = _WITH_A_PROJECT if session else _WITH_NONE
        self._add_actions = add_actions
        self._welcome = welcome
        self.label_tab: LabelTab | None = None
        self.review_tab: ReviewTab | None = None
        self.statistics_tab: StatisticsTab | None = None
        self.train_tab: TrainTab | None = None
        self.evaluate_tab: EvaluateTab | None = None
        self.predict_tab: PredictTab | None = None
        self.rounds_tab: RoundsTab | None = None
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title in self._titles:
            self.addTab(QWidget(), tr(title))
        self.tab_actions = [
            action(self, tr(title), partial(self.show_tab, title), [f"Ctrl+{number}"])
            for number, title in enumerate(self._titles, 1)
        ]
        for title, shows_tab in zip(self._titles, self.tab_actions, strict=True):
            shows_tab.setObjectName(f"tab/{title}")
        self.currentChanged.connect(self._build)
        self.currentChanged.connect(notices.move_on)
        if session:
            session.paused.connect(self._pause)
            session.show_asked.connect(self._show_for_labelling)
            self._pause(session.is_paused)

    @property
    def title(self) -> str:
        """The current tab's title in English, whatever is shown."""
        return self._titles[self.currentIndex()]

    def show_tab(self, title: str) -> None:
        self.setCurrentIndex(self._titles.index(title))

    def build_first_tab(self) -> None:
        """Build Label, or Start. Unlike the others, it must be there whether or not it is shown."""
        if self._session:
            self.label_tab = LabelTab(self._session, self._jobs, self._notices, self._add_actions)
        if page := self.widget(0):
            page.setLayout(column(self.label_tab or self._welcome()))

    def settle(self) -> None:
        """Store whatever is being typed."""
        if self.label_tab:
            self.label_tab.reading_editor.settle()
        if self.review_tab:
            self.review_tab.settle()

    def _pause(self, paused: bool) -> None:
        if paused == self.isEnabled():
            self.settle()
            self.setDisabled(paused)
            if self.label_tab and self.title == "Label":
                self.label_tab.canvas.setFocus()

    def _show_for_labelling(self, photo_ids: list[str], title: str, box_id: str) -> None:
        self.show_tab("Label")
        if self.label_tab:
            self.label_tab.show_photos(photo_ids, title, box_id)

    def _build(self) -> None:
        session = self._session
        page = self.currentWidget()
        if self.currentIndex() == 0 or page.layout():
            return
        tab: QWidget
        if self.title == "Review" and session:
            from meterstudio.gui.review.tab import ReviewTab

            tab = self.review_tab = ReviewTab(session, self._notices)
        elif self.title == "Statistics" and session:
            from meterstudio.gui.review.statistics import StatisticsTab

            tab = self.statistics_tab = StatisticsTab(session)
        elif self.title == "Train" and session:
            from meterstudio.gui.train.tab import TrainTab

            tab = self.train_tab = TrainTab(session, self._training, self._jobs, self._notices)
        elif self.title == "Evaluate" and session:
            from meterstudio.gui.evaluate.tab import EvaluateTab

            tab = self.evaluate_tab = EvaluateTab(session, self._jobs, self._notices)
        elif self.title == "Rounds" and session:
            from meterstudio.gui.rounds.tab import RoundsTab

            tab = self.rounds_tab = RoundsTab(session, self._jobs, self._notices)
        else:
            from meterstudio.gui.predict.tab import PredictTab

            tab = self.predict_tab = PredictTab(session, self._port, self._jobs)
        # On a small screen a tab scrolls, and does not push the window beyond the screen's edge.
        page.setLayout(column(scrolling(tab)))
