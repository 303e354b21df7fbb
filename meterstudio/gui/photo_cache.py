"""The photos on either side of the one being labelled, decoded before they are asked for."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress

from PySide6.QtCore import QObject, Qt, Signal

from meterstudio.gui import pictures
from meterstudio.project.model import Photo
from meterstudio.project.photo_files import require_available
from meterstudio.project.store import Project

_PATIENCE = 0.055
"""Seconds for which the window may stand still, rather than flash a message between two photos."""
_HURRIED_PATIENCE = 0.015


class PhotoCache(QObject):
    """Decodes the wanted photo and its neighbours in the background, and keeps only those."""

    arrived = Signal()
    _decoded = Signal()

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self._project = project
        pool = self._pool = ThreadPoolExecutor(2)
        self._photos: dict[Photo, Future[pictures.Shown]] = {}
        self._is_hurried = False
        self._decoded.connect(self.arrived, Qt.ConnectionType.QueuedConnection)
        self.destroyed.connect(lambda: pool.shutdown(wait=False, cancel_futures=True))

    def get(self, photo: Photo, neighbours: list[Photo]) -> pictures.Shown | None:
        """The decoded photo, or None if it takes longer; `arrived` then says when to ask again. Raises PhotoError."""
        for unwanted in self._photos.keys() - {photo, *neighbours}:
            self._photos.pop(unwanted).cancel()
        # A file that has gone must not seem to be there.
        if photo in self._photos and not self._project.file_of(photo).exists():
            del self._photos[photo]
        future = self._request(photo)
        is_done = wait([future], _HURRIED_PATIENCE if self._is_hurried else _PATIENCE).done
        # In a hurry, the neighbours would take the window's core. They are asked for again with the photo.
        for neighbour in neighbours if is_done or not self._is_hurried else ():
            self._request(neighbour)
        if not is_done:
            future.add_done_callback(lambda _: self._tell())
            return None
        if future.exception():
            del self._photos[photo]
        return future.result()

    @contextmanager
    def hurried(self) -> Iterator[None]:
        """Hardly wait for a photo meanwhile, because the window has other slow work to do."""
        self._is_hurried = True
        try:
            yield
        finally:
            self._is_hurried = False

    def _request(self, photo: Photo) -> Future[pictures.Shown]:
        if photo not in self._photos:
            self._photos[photo] = self._pool.submit(self._load, photo)
        return self._photos[photo]

    def _load(self, photo: Photo) -> pictures.Shown:
        require_available(self._project, photo)
        return pictures.load(self._project.file_of(photo))

    def _tell(self) -> None:
        with suppress(RuntimeError):  # The tab may have closed meanwhile.
            self._decoded.emit()
