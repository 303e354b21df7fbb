"""Runs work off the window's thread, and delivers its outcome back on it.

All background work in the window is cancelled, and has its stale results dropped, through `Job`.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal

from meterstudio import UserError

Outcome = TypeVar("Outcome")
OnFailure = Callable[[str], object] | None


class Job:
    """A handle on one piece of background work, which both threads may use."""

    def __init__(self) -> None:
        self._cancelled = threading.Event()
        self.is_stale = False

    @property
    def is_cancelled(self) -> bool:
        return self._cancelled.is_set()

    def cancel(self) -> None:
        """Ask the work to end early. Whatever it returns is still delivered."""
        self._cancelled.set()

    def discard(self) -> None:
        """Cancel the work and drop its outcome. Work that has not begun never does."""
        self.is_stale = True
        self.cancel()

    def sleep(self, seconds: float) -> None:
        """Pause the work, waking at once if it is cancelled."""
        self._cancelled.wait(seconds)


class Worker(QObject):
    """Runs jobs in order on one thread, and calls their `done` or `failed` on the window's thread.

    `failed` gets the error's message. Any error but a UserError is then also raised, so that it is logged.
    """

    _ended = Signal(object, object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1)
        self._undelivered: set[Job] = set()
        self.is_open = True
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(self, work: Callable[[Job], Outcome], done: Callable[[Outcome], object], failed: OnFailure = None) -> Job:
        """Queue long work, which should end soon after its job is cancelled."""
        job = Job()
        if not self.is_open:
            job.discard()
            return job
        self._undelivered.add(job)
        future = self._pool.submit(lambda: None if job.is_stale else work(job))
        # The callback must not close over the future, or the two would keep each other and the outcome in memory.
        future.add_done_callback(lambda ended: self._ended.emit(job, ended, done, failed))
        return job

    def submit(self, work: Callable[[], Outcome], done: Callable[[Outcome], object], failed: OnFailure = None) -> Job:
        """Queue work that is too short to need cancelling."""
        return self.start(lambda _: work(), done, failed)

    def cancel_all(self) -> None:
        for job in self._undelivered:
            job.cancel()

    def discard_all(self) -> None:
        """Make every job so far stale, as when the user asks for something else."""
        for job in self._undelivered:
            job.discard()

    def drain(self) -> None:
        """Wait for every job, and deliver its outcome now."""
        if self.is_open:
            self._pool.submit(lambda: None).result()
            QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def close(self) -> None:
        """Discard every job, and wait for the one that is running."""
        self.is_open = False
        self.discard_all()
        self._pool.shutdown(cancel_futures=True)

    def _deliver(self, job: Job, future: Future[Any], done: Callable[[Any], object], failed: OnFailure) -> None:
        self._undelivered.discard(job)
        if job.is_stale:
            return
        error = future.exception()
        if error is None:
            done(future.result())
            return
        if failed:
            failed(str(error))
        if not isinstance(error, UserError):
            raise error


def close_workers(owner: QObject) -> None:
    """Close the workers of a widget and of all its children, before it is deleted."""
    for worker in owner.findChildren(Worker):
        worker.close()
