"""Writing files so that a crash leaves either the old one or the new one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from meterstudio import UserError
from meterstudio.project.model import new_id


class SaveError(UserError):
    pass


@contextmanager
def saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(f"{path}: could not be saved ({error.strerror or error}).") from error


def write_atomically(path: Path, content: bytes) -> None:
    temporary = path.with_name(f".{new_id()}.tmp")
    try:
        with saving(path):
            with temporary.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()


def make_folders(root: Path, folder: Path) -> None:
    """Make a folder under `root`, but never `root` itself: a project that has vanished must not seem to save."""
    with saving(folder):
        for part in folder.relative_to(root).parts:
            root /= part
            root.mkdir(exist_ok=True)


def unused_path(wanted: Path) -> Path:
    path, number = wanted, 1
    while path.exists():
        number += 1
        path = wanted.with_name(f"{wanted.name} {number}")
    return path
