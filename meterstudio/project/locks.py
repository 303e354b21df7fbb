"""Locks that the operating system releases when their holder dies."""

from collections.abc import Callable
from pathlib import Path

from meterstudio import UserError
from meterstudio.project.files import saving


class Busy(UserError):
    pass


def acquire(folder: Path, message: str, patience: float = 0) -> Callable[[], None]:
    """Lock a folder and return what unlocks it, or raise Busy with the message."""
    import filelock

    lock = filelock.FileLock(folder / ".lock", thread_local=False)
    with saving(folder):
        try:
            lock.acquire(timeout=patience)
        except filelock.Timeout:
            raise Busy(message) from None
    return lock.release
