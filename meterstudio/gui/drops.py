"""What a drop or a paste carries."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage


def dropped_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def dropped_photo(data: QMimeData) -> Path | bytes | None:
    """The first file, or else the picture itself, as when it is copied from another program."""
    if paths := dropped_paths(data):
        return paths[0]
    if not data.hasImage():
        return None
    QImage(data.imageData()).save(buffer := QBuffer(), "BMP")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
