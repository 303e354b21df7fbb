"""A line about each photo's labels, by which 50,000 photos are filtered without opening 50,000 files."""

import hashlib
import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from meterstudio.project.files import SaveError, make_folders, write_atomically
from meterstudio.project.model import Labels, Status
from meterstudio.project.store import Project
from meterstudio.project.xml import DamagedFile

_VERSION = 3
_ID_LENGTH = 32
_FEWEST_TO_CACHE = 9


class Summary(NamedTuple):
    """What the photo list needs to know of one photo's labels."""

    status: Status | None = Status.UNLABELLED
    """None if the file is damaged."""
    classes: tuple[str, ...] = ()
    """The class id of each box."""
    unread: tuple[str, ...] = ()
    """The classes of people's boxes that have no reading."""
    words: str = ""
    """The meter id and the readings, in lower case, to search in."""
    doubt: float | None = None
    """1 less the confidence of its least sure suggestion, if it has any."""
    reserved: bool = False
    revision: str = ""
    only_reading: str | None = None
    """The reading of its box, if it has just one."""


def summarise(labels: Labels) -> Summary:
    return Summary(
        labels.status,
        _shared(tuple(box.class_id for box in labels.boxes)),
        _shared(tuple(box.class_id for box in labels.human_boxes if not box.is_read)),
        " ".join(filter(None, [labels.meter_id, *(box.reading for box in labels.boxes)])).casefold(),
        max((1 - (box.confidence or 0) for box in labels.boxes if box.suggested), default=None),
        labels.reserved,
        labels.revision,
        labels.boxes[0].reading if len(labels.boxes) == 1 else None,
    )


def read_index(project: Project) -> Iterator[dict[str, Summary]]:
    """Yield the summaries of the labels on disk, a folder at a time, from the cache unless a file there has changed."""
    for shard in sorted((project.folder / "labels").glob("[0-9a-f][0-9a-f]")):
        files = {file.name[:_ID_LENGTH]: file.stat() for file in os.scandir(shard) if file.name[_ID_LENGTH:] == ".xml"}
        stamps = sorted((photo_id, stat.st_mtime_ns, stat.st_size) for photo_id, stat in files.items())
        stamp = hashlib.sha256(repr((_VERSION, stamps, sorted(project.header.aliases))).encode()).hexdigest()
        cache = project.folder / "cache" / "index" / f"{shard.name}.json"
        try:
            summaries = {photo_id: _revived(*line) for photo_id, line in json.loads(cache.read_bytes())[stamp].items()}
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            summaries = {photo_id: _read(project, photo_id) for photo_id in files}
            if len(files) >= _FEWEST_TO_CACHE:
                with suppress(SaveError):
                    make_folders(project.folder, cache.parent)
                    write_atomically(cache, json.dumps({stamp: summaries}).encode())
        yield summaries


def _read(project: Project, photo_id: str) -> Summary:
    try:
        return summarise(project.labels(photo_id, keep=False))
    except DamagedFile:
        return Summary(None)


def _revived(status: str | None, classes: list[str], unread: list[str], *rest: object) -> Summary:
    return Summary._make((status and Status(status), _shared(tuple(classes)), _shared(tuple(unread)), *rest))


@lru_cache(4096)
def _shared(class_ids: tuple[str, ...]) -> tuple[str, ...]:
    """One object for equal lists of classes, since most of a project's photos have the same few."""
    return tuple(map(sys.intern, class_ids))
