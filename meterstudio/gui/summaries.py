"""What is known of every photo's labels. It is read in the background after launch, and then kept current."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QObject, QTimer, Signal

from meterstudio.gui.background import Job, Worker
from meterstudio.project.disagreements import Disagreement, load_disagreements
from meterstudio.project.index import Summary, read_index, summarise
from meterstudio.project.model import Photo
from meterstudio.project.store import Project
from meterstudio.project.xml import DamagedFile

UNTOUCHED = Summary()
_LARGE_PROJECT = 2000
_LARGE_PROJECT_DELAY_MS = 250


class Summaries(QObject):
    """A `Summary` of each photo's labels, and the model's disagreements with them."""

    completed = Signal()

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self._project = project
        self._worker = Worker(self)
        self.known: dict[str, Summary] = {}
        self.disagreements: dict[str, Disagreement] = {}
        self.is_complete = False
        self._lined_up: tuple[dict[str, Photo], list[Summary], dict[str, int]] = ({}, [], {})
        # Reading many labels would hold up the first photo.
        QTimer.singleShot(_LARGE_PROJECT_DELAY_MS if len(project.photos) > _LARGE_PROJECT else 0, self, self._start)

    def _start(self) -> None:
        self._worker.start(self._read, self._complete)

    def _read(self, job: Job) -> None:
        for part in read_index(self._project):
            if job.is_cancelled:
                return
            for photo_id, summary in part.items():
                self.known.setdefault(photo_id, summary)
        for photo_id, disagreement in load_disagreements(self._project.folder).items():
            self.disagreements.setdefault(photo_id, disagreement)

    def of(self, photo_id: str) -> Summary:
        """One photo's summary. Its file is read only if the background has not come to it yet."""
        if photo_id not in self.known and not self.is_complete:
            self.renew([photo_id])
        return self.known.get(photo_id, UNTOUCHED)

    def in_order(self) -> Iterator[tuple[Photo, Summary]]:
        """Each photo with its summary. Looking 50,000 up by id would be most of a filter's time."""
        photos = self._project.photos
        if self._lined_up[0] is not photos or not self.is_complete:
            places = {photo_id: place for place, photo_id in enumerate(photos)}
            self._lined_up = photos, [self.known.get(photo_id, UNTOUCHED) for photo_id in photos], places
        return zip(photos.values(), self._lined_up[1], strict=True)

    def _complete(self, _: None) -> None:
        self.in_order()
        self.is_complete = True
        self.completed.emit()

    def renew(self, photo_ids: Iterable[str]) -> None:
        """Summarise these photos again, after their labels have changed."""
        for photo_id in photo_ids:
            try:
                self.known[photo_id] = summarise(self._project.labels(photo_id, keep=False))
            except DamagedFile:
                self.known[photo_id] = Summary(None)
            _, summaries, places = self._lined_up
            if photo_id in places:
                summaries[places[photo_id]] = self.known[photo_id]

    def disagreement(self, photo_id: str) -> Disagreement | None:
        """The model's disagreement with a photo's labels as they are now."""
        disagreement = self.disagreements.get(photo_id)
        if disagreement is None or not disagreement.disagrees:
            return None
        if disagreement.revision != self.known.get(photo_id, UNTOUCHED).revision:
            return None
        return disagreement

    def having(self, class_id: str) -> list[str]:
        """The photos that may have boxes of a class, removed ones too."""
        if not self.is_complete:
            return [*self._project.photos, *self._project.removed]
        return [photo_id for photo_id, summary in list(self.known.items()) if class_id in summary.classes]
