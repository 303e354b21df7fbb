"""Bringing photos into a project: the slow part, which leaves the catalogue alone and so may run in any thread."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from meterstudio.imaging.decoding import PhotoError, decode, look_of, read_file
from meterstudio.project.files import make_folders, write_atomically
from meterstudio.project.model import LabelClass, Labels, Photo
from meterstudio.project.store import Project
from meterstudio.project.typed import plain_text

Progress = Callable[[int, int], bool]
"""Told how many of how many are done; answers whether to go on."""

_AT_A_TIME = 32


@dataclass
class Intake:
    """What is ready to enter a project, and a line for each thing that was skipped or changed on the way."""

    photos: dict[str, Photo] = field(default_factory=dict)
    classes: list[LabelClass] | None = None
    labels: dict[str, Labels] = field(default_factory=dict)
    boxes: int = 0
    notes: list[str] = field(default_factory=list)
    unreadable: int = 0
    cancelled: bool = False

    def commit(self, project: Project) -> None:
        project.change(classes=self.classes, photos=list(self.photos.values()), labels=self.labels)

    @property
    def summary(self) -> str:
        added = f"Added {counted(len(self.photos), 'photo')}"
        added += f" and {counted(self.boxes, 'box', 'boxes')}" if self.classes is not None else ""
        return added + (" before you cancelled." if self.cancelled else ".")


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def photo_id_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def take_photos(project: Project, files: Sequence[Path], progress: Progress, *, link: bool = False) -> Intake:
    intake = Intake()
    for file, photo, is_new in take_each(project, files, intake, progress, link=link):
        if not is_new:
            intake.notes.append(f"{file}: skipped, the same photo as {photo.name}.")
    return intake


def take_each(
    project: Project, files: Sequence[Path], intake: Intake, progress: Progress, *, link: bool
) -> Iterator[tuple[Path, Photo, bool]]:
    """Each readable file with its photo, and whether that is new to the project."""
    with ThreadPoolExecutor(min(8, (os.cpu_count() or 1) + 1)) as pool:
        for start in range(0, len(files), _AT_A_TIME):
            if not progress(start, len(files)):
                intake.cancelled = True
                return
            batch = files[start : start + _AT_A_TIME]
            for file, photo in zip(batch, pool.map(lambda file: _take(project, file, link), batch), strict=True):
                if isinstance(photo, PhotoError):
                    intake.unreadable += 1
                    intake.notes.append(f"{file}: skipped, {photo.cause}")
                elif known := project.photos.get(photo.id) or intake.photos.get(photo.id):
                    yield file, known, False
                else:
                    intake.photos[photo.id] = photo
                    yield file, photo, True
    progress(len(files), len(files))


def _take(project: Project, file: Path, link: bool) -> Photo | PhotoError:
    try:
        content = read_file(file)
        photo_id = photo_id_of(content)
        if photo_id in project.photos:
            return project.photos[photo_id]
        decoded = decode(content, 64, file)
    except PhotoError as error:
        return error
    path = file.absolute().as_posix()
    if not link:
        path = f"photos/{photo_id[:2]}/{photo_id}{file.suffix.lower() if file.suffix[1:].isalnum() else ''}"
        make_folders(project.folder, (project.folder / path).parent)
        write_atomically(project.folder / path, content)
    try:
        taken = datetime.strptime(decoded.taken or "", "%Y:%m:%d %H:%M:%S")
    except ValueError:
        taken = datetime.fromtimestamp(max(0, int(file.stat().st_mtime)))
    names = plain_text(file.name), plain_text(file.absolute().parent.name)
    return Photo(photo_id, *names, path, *decoded.size, taken.isoformat(), look_of(decoded.image))
