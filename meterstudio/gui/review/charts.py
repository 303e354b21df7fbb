"""Two small charts that need no plotting library."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from meterstudio.gui import theme

_ROW = 24
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class Bars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bars: Sequence[tuple[str, int, str]] = ()

    def show_bars(self, bars: Sequence[tuple[str, int, str]]) -> None:
        """Each with its name, count and colour."""
        self.bars = bars
        self.setMinimumHeight(_ROW * len(bars))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        most = max((count for _, count, _ in self.bars), default=0) or 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (name, count, colour) in enumerate(self.bars):
                top, length = place * _ROW, (self.width() - 180) * count / most
                painter.setPen(theme.colour("text"))
                painter.drawText(
                    QRectF(0, top, 104, _ROW),
                    _MIDDLE,
                    self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 104),
                )
                painter.setPen(theme.colour("muted"))
                painter.drawText(QRectF(118 + length, top, 70, _ROW), _MIDDLE, f"{count:,}")
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(QRectF(110, top + 5, length, _ROW - 10), 3, 3)


class DigitCounts(QWidget):
    """A row for each digit, and a column for each place."""

    def __init__(self) -> None:
        super().__init__()
        self.counts: dict[tuple[int, str], int] = {}
        self.setMinimumHeight(11 * 20)

    def show_counts(self, counts: dict[tuple[int, str], int]) -> None:
        self.counts = counts
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        places, most = max((place for place, _ in self.counts), default=-1) + 1, max(self.counts.values(), default=1)
        width, height = min(72, (self.width() - 24) / max(places, 1)), min(26, self.height() / 11)
        with QPainter(self) as painter:
            for line in range(11 if places else 0):
                for place in range(-1, places):
                    cell = QRectF(
                        24 + place * width if place >= 0 else 0, line * height, width if place >= 0 else 20, height
                    )
                    count = self.counts.get((place, str(line - 1)), 0)
                    if line and place >= 0:
                        shade = theme.colour("accent")
                        shade.setAlphaF(0.06 + 0.7 * (count / most) ** 0.6)
                        painter.fillRect(cell.adjusted(1, 1, -1, -1), shade)
                    painter.setPen(theme.colour("text" if count else "muted"))
                    heading = f"#{place + 1}" * (place >= 0) if not line else str(line - 1) if place < 0 else ""
                    painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, f"{count:,}" if count else heading)
