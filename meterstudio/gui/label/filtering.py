"""Which photos the list shows: a state or a queue, a class, and words to search for."""

import math
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from meterstudio.gui.session import Session
from meterstudio.gui.summaries import UNTOUCHED
from meterstudio.gui.widgets import column, named
from meterstudio.language import QT_TR_NOOP, tr
from meterstudio.project.index import Summary
from meterstudio.project.model import Photo, Status

VIEWS = {
    "all": QT_TR_NOOP("All photos"),
    "least-sure": QT_TR_NOOP("Least sure first"),
    "disagrees": QT_TR_NOOP("The model disagrees"),
    "unlabelled": QT_TR_NOOP("Not labelled"),
    "unread": QT_TR_NOOP("Needs a reading"),
    "labelled": QT_TR_NOOP("Labelled, not checked"),
    "checked": QT_TR_NOOP("Checked"),
    "empty": QT_TR_NOOP("Confirmed empty"),
    "reserved": QT_TR_NOOP("Reserved for testing"),
    "removed": QT_TR_NOOP("Removed"),
}
QUEUES = ("least-sure", "disagrees")


class Filter(QWidget):
    """The search field and the two choices above the photo list."""

    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._picked: list[str] = []
        self.search = named(
            QLineEdit(placeholderText=tr("Search names and readings"), clearButtonEnabled=True), tr("Search")
        )
        self.view = named(QComboBox(maxVisibleItems=12), tr("Show"))
        self.label_class = named(QComboBox(), tr("Class"))
        for key, title in VIEWS.items():
            self.view.addItem(tr(title), key)
        for choice in (self.view, self.label_class):
            choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            choice.activated.connect(self.changed)
        self.setLayout(column(self.search, self.view, self.label_class, gap=4))
        self._typing = QTimer(self, singleShot=True, interval=60)
        self._typing.timeout.connect(self.changed)
        self.search.textChanged.connect(lambda: self._typing.start())
        session.classes_changed.connect(self._fill_classes)
        self._fill_classes()

    @property
    def key(self) -> str:
        return self.view.currentData()

    @property
    def narrows(self) -> bool:
        """Whether anything other than all photos is asked for."""
        return self.key != "all" or bool(self.label_class.currentData() or self.search.text().strip())

    def show_view(self, key: str, picked: Sequence[str] = (), title: str = "") -> None:
        """Switch to a view and clear the rest. `picked` are the photos of a view that something else made."""
        self.view.removeItem(len(VIEWS))
        if picked:
            self._picked = list(picked)
            self.view.addItem(title, key)
        self.view.setCurrentIndex(self.view.findData(key))
        self.label_class.setCurrentIndex(0)
        self.search.clear()
        self._typing.stop()
        self.changed.emit()

    def _fill_classes(self) -> None:
        chosen = self.label_class.currentData()
        classes = self._session.project.classes
        self.label_class.clear()
        self.label_class.addItem(tr("Any class"))
        for each in classes:
            self.label_class.addItem(each.name, each.id)
        self.label_class.setCurrentIndex(max(0, self.label_class.findData(chosen)))
        self.label_class.setHidden(len(classes) < 2 and not chosen)

    def photos(self) -> Iterable[Photo]:
        """The photos that pass, in the order to show them. They are sifted as they are asked for, on any thread."""
        project = self._session.project
        key = self.key
        summaries = self._session.summaries
        if not self.narrows:
            return project.photos.values()
        found: Iterable[tuple[Photo, Summary]] = summaries.in_order()
        if key in ("removed", "picked"):
            chosen = project.removed.values() if key == "removed" else map(project.photos.get, self._picked)
            found = ((photo, summaries.known.get(photo.id, UNTOUCHED)) for photo in chosen if photo)
        elif key in QUEUES:
            urgency = self._urgency(key)
            found = sorted((each for each in found if each[0].id in urgency), key=lambda each: -urgency[each[0].id])
        elif key in set(Status):
            found = (each for each in found if each[1].status == key)
        elif key == "unread":
            typed = {each.id for each in project.classes if each.kind.spec.is_typed}
            found = (each for each in found if not typed.isdisjoint(each[1].unread))
        elif key == "reserved":
            found = (each for each in found if each[1].reserved)
        if class_id := self.label_class.currentData():
            found = (each for each in found if class_id in each[1].classes)
        for word in self.search.text().casefold().split():
            found = _containing(word, found)
        return (photo for photo, _ in found)

    def _urgency(self, queue: str) -> dict[str, float]:
        summaries = self._session.summaries
        if queue == "disagrees":
            return {
                key: disagreement.confidence
                for key in list(summaries.disagreements)
                if (disagreement := summaries.disagreement(key))
            }
        # A photo in which the model found nothing is the one that it is least sure of.
        unfound = (
            key
            for key in list(summaries.disagreements)
            if summaries.known.get(key, UNTOUCHED).status is Status.UNLABELLED
        )
        doubts = {key: each.doubt for key, each in list(summaries.known.items()) if each.doubt is not None}
        return dict.fromkeys(unfound, math.inf) | doubts


def _containing(word: str, found: Iterable[tuple[Photo, Summary]]) -> Iterable[tuple[Photo, Summary]]:
    return (each for each in found if word in each[1].words or word in f"{each[0].folder}/{each[0].name}".casefold())
