"""Photos as Qt images."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtGui import QImage

from meterstudio.imaging.decoding import SUFFIXES, decode

SUFFIX_FILTER = f"Photos (*{' *'.join(sorted(SUFFIXES))});;All files (*)"
SCREEN_SIDE = 1000


@dataclass(frozen=True)
class Shown:
    source: Path | bytes
    image: QImage
    size: tuple[int, int]
    """The photo's own size. The image may be smaller."""


def load(source: Path | bytes, at_least: float = SCREEN_SIDE, name: str | None = None) -> Shown:
    decoded = decode(source, at_least, name)
    pixels = decoded.image.tobytes()
    image = QImage(pixels, *decoded.image.size, 3 * decoded.image.width, QImage.Format.Format_RGB888)
    return Shown(source, image.convertToFormat(QImage.Format.Format_RGB32), decoded.size)
