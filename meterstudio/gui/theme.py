"""Colours, fonts and icons."""

from functools import cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from meterstudio import RESOURCES

COLOURS = {
    "sunken": "#111419",
    "window": "#171a21",
    "panel": "#1d212a",
    "raised": "#272c37",
    "hover": "#343b49",
    "line": "#2f3541",
    "selected": "#22406e",
    "accent": "#2f7df6",
    "text": "#e7ebf2",
    "muted": "#98a2b3",
    "faint": "#5d6675",
    "good": "#3ccb8a",
    "warning": "#ffb547",
}


def colour(name: str) -> QColor:
    return QColor(COLOURS[name])


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(RESOURCES / "icons" / f"{name}.svg"))


@cache
def swatch(fill: str) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(4, 4, 24, 24, 7, 7)
    made = QIcon(pixmap)
    made.addPixmap(pixmap, QIcon.Mode.Selected)
    return made


def apply_theme(application: QApplication) -> None:
    for font in ("Inter-Regular.otf", "Inter-SemiBold.otf"):
        QFontDatabase.addApplicationFont(str(RESOURCES / "fonts" / font))
    application.setStyle("Fusion")
    application.setFont(QFont("Inter"))
    palette = QPalette(colour("raised"), colour("window"))
    role = QPalette.ColorRole
    for each, name in ((role.Base, "sunken"), (role.Highlight, "accent"), (role.PlaceholderText, "faint")):
        palette.setColor(each, colour(name))
    application.setPalette(palette)
    sheet = Template((RESOURCES / "style.qss").read_text("utf-8"))
    application.setStyleSheet(sheet.substitute(COLOURS, icons=(RESOURCES / "icons").as_posix()))
    application.setWindowIcon(icon("logo"))
