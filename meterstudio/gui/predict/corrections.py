"""What people typed into batches. It is kept as it is typed, and comes back when the same photos are read again."""

import json
from contextlib import suppress
from typing import TYPE_CHECKING

from meterstudio.gui import preferences
from meterstudio.project.files import saving

if TYPE_CHECKING:
    from meterstudio.batch.rows import Row


class Corrections:
    def __init__(self) -> None:
        self._file = preferences.folder() / "corrections.jsonl"
        self._typed: dict[str, list[str | None]] = {}

    def load(self) -> None:
        for line in self._file.read_bytes().splitlines() if self._file.exists() else ():
            with suppress(ValueError, TypeError):
                key, reading, meter = json.loads(line)
                self._typed[key] = [reading, meter]

    def restore(self, row: "Row") -> None:
        if self._typed and (typed := self._typed.get(_key(row))):
            row.corrected, row.meter = typed[0], typed[1] or row.meter

    def keep(self, rows: list["Row"], meters: list[str]) -> None:
        """`meters` are the ids that the rows would have had if nobody had typed one."""
        lines = [
            (_key(row), row.corrected, row.meter if row.meter != meter else None)
            for row, meter in zip(rows, meters, strict=True)
        ]
        self._typed |= {key: typed for key, *typed in lines}
        with saving(self._file):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._file.open("a") as file:
                file.writelines(f"{json.dumps(line)}\n" for line in lines)


def _key(row: "Row") -> str:
    """A camera may write a new photo over the old name, and one photo may show several meters."""
    result, many = row.result, sum(each.is_read for each in row.photo.results) > 1
    place = (result.label_class.name, [round(edge / 25) for edge in result.box[:2]]) if result and many else ""
    return f"{row.photo.file.absolute()} {row.photo.stamp} {place}"
