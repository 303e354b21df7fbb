"""Work off the window's thread, with its outcome delivered back on it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal

from meterstudio import UserError

Outcome = TypeVar("Outcome")


class Worker(QObject):
    """Runs jobs in order. A UserError goes to `failed`; any other error is raised on the window's thread."""

    closing = Signal()
    """A long job should now stop, since closing waits for it."""
    _ended = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1)
        self.is_open = True
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def submit(
        self,
        job: Callable[[], Outcome],
        done: Callable[[Outcome], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        if self.is_open:
            self._pool.submit(job).add_done_callback(lambda future: self._ended.emit(future, done, failed))

    def _deliver(
        self, future: Future[Any], done: Callable[[Any], object], failed: Callable[[str], object] | None
    ) -> None:
        if not self.is_open:
            return
        error = future.exception()
        if error is None:
            done(future.result())
            return
        if failed:
            failed(str(error))
        if not isinstance(error, UserError):
            raise error

    def drain(self) -> None:
        """Wait for every job, and deliver its outcome now."""
        if self.is_open:
            self._pool.submit(lambda: None).result()
            QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def close(self) -> None:
        self.is_open = False
        self.closing.emit()
        self._pool.shutdown(cancel_futures=True)


def close_workers(owner: QObject) -> None:
    for worker in owner.findChildren(Worker):
        worker.close()
