"""The photos on either side of the one being labelled, decoded before they are asked for."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal

from meterstudio.gui import pictures

_PATIENCE = 0.12
"""Seconds for which the window may stand still, rather than flash a message between two photos."""


class PhotoCache(QObject):
    arrived = Signal()
    _decoded = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        pool = self._pool = ThreadPoolExecutor(2)
        self._photos: dict[Path, Future[pictures.Shown]] = {}
        self._decoded.connect(self.arrived, Qt.ConnectionType.QueuedConnection)
        self.destroyed.connect(lambda: pool.shutdown(wait=False, cancel_futures=True))

    def get(self, file: Path, neighbours: list[Path]) -> pictures.Shown | None:
        """None if it takes longer; `arrived` then says when to ask again. Raises PhotoError."""
        wanted = dict.fromkeys([file, *neighbours])
        for path in self._photos.keys() - wanted:
            self._photos.pop(path).cancel()
        # A file that has gone must not seem to be there.
        if file in self._photos and not file.exists():
            del self._photos[file]
        future = self._photos[file] = self._photos.get(file) or self._pool.submit(pictures.load, file)
        done = wait([future], _PATIENCE).done
        for path in neighbours:
            self._photos[path] = self._photos.get(path) or self._pool.submit(pictures.load, path)
        if not done:
            future.add_done_callback(lambda _: self._tell())
            return None
        if future.exception():
            del self._photos[file]
        return future.result()

    def _tell(self) -> None:
        with suppress(RuntimeError):  # The tab may have closed meanwhile.
            self._decoded.emit()
