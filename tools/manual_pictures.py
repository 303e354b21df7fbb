"""Retakes the manual's pictures in every language, from the generated sample projects.

python tools/manual_pictures.py [--trained PROJECT]

It first trains a copy of the wheel counters for two minutes, unless it is given such a copy.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import click
from PySide6.QtCore import QEventLoop, QPointF, QRectF, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from meterstudio import DOCS, SAMPLE_PROJECTS
from meterstudio.gui import translation
from meterstudio.gui.application import new_window
from meterstudio.gui.samples import translate_sample
from meterstudio.kinds.digits import stepped
from meterstudio.language import tr
from meterstudio.project.model import Box, Labels
from meterstudio.project.store import Project

MANUAL = DOCS / "manual"
WINDOW = QSize(1366, 689)
WIDEST_PICTURE = 1100
JPEG_QUALITY = 80
PANEL = QSize(280, 210)
GOOD = QColor("#19c37d")
BAD = QColor("#f0443a")
PATIENCE_SECONDS = 120
SLIP = 9000
"""One label is mistyped by this much, to give the Evaluate tab a mistake to show."""


def rest(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def wait(until: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not until():
        if time.monotonic() > deadline:
            raise TimeoutError
        rest(0.05)


class Photographer:
    """Works the real window in one language, on copies of projects."""

    def __init__(self, language: str, scratch: Path) -> None:
        self._language = language
        self._scratch = scratch
        settings = QSettings(str(scratch / "settings.ini"), QSettings.Format.IniFormat)
        settings.setValue("language", language)
        settings.setValue("switches/sidebar", "on")
        # Only shown in the New project dialog, which is then cancelled.
        settings.setValue("home", "D:/MeterStudio")
        self.window = new_window(settings, None)
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(WINDOW)
        self.window.show()

    def open_copy(self, source: Path, name: str) -> None:
        copy = shutil.copytree(source, self._scratch / name)
        translate_sample(copy)
        self.window.project_manager.open(copy)
        self.window.project_manager.rename(tr(name))

    def save(self, name: str, widget: QWidget | None = None) -> None:
        # Thumbnails and sharper photos arrive in the background.
        rest(2)
        self.window.notices.hide()
        picture = (widget or self.window).grab()
        if picture.width() > WIDEST_PICTURE:
            picture = picture.scaledToWidth(WIDEST_PICTURE, Qt.TransformationMode.SmoothTransformation)
        picture.save(str(MANUAL / self._language / f"{name}.jpg"), quality=JPEG_QUALITY)

    def new_project(self) -> None:
        self.window.projects.new.trigger()
        dialog = self.window.findChild(QDialog)
        self.save("new-project", dialog)
        dialog.reject()

    def counters(self, trained: Path) -> None:
        self.open_copy(trained, "Wheel counters")
        workspace = self.window.workspace
        session = self.window.project_manager.session
        photo_ids = list(session.project.photos)
        for title in ("Review", "Train"):
            workspace.show_tab(title)
            self.save(title.lower())
        (box,) = session.project.labels(photo_ids[5]).boxes
        session.set_reading(photo_ids[5], box.id, stepped(box.reading, SLIP), False)
        workspace.show_tab("Evaluate")
        evaluate = workspace.evaluate_tab
        wait(lambda: evaluate.board)
        evaluate.model.setCurrentIndex(evaluate.model.count() - 1)
        evaluate.evaluate()
        wait(lambda: not self.window.jobs.busy)
        self.save("evaluate")
        workspace.show_tab("Label")
        session.relabel("", photo_ids[2:10], lambda _: Labels())
        workspace.label_tab.photo_list.go_to(2)
        workspace.label_tab.suggest_everywhere()
        wait(lambda: not workspace.label_tab.auto_labeller.busy)
        self.save("label")

    def gauges(self) -> None:
        self.open_copy(SAMPLE_PROJECTS / "pressure-gauges", "Pressure gauges")
        project = self.window.project_manager.session.project
        photo = list(project.photos.values())[1]
        self.window.workspace.show_tab("Predict")
        page = self.window.workspace.predict_tab.photo
        page.take(project.file_of(photo), photo.name)
        wait(lambda: page.table.results)
        self.save("predict")
        self.window.workspace.show_tab("Label")
        tab = self.window.workspace.label_tab
        self.window.project_manager.session.relabel("", [photo.id], lambda _: Labels())
        tab.photo_list.go_to(1)
        wait(lambda: tab.box_editor.photo)
        tab.suggest_here()
        wait(lambda: tab.box_editor.boxes)
        tab.box_editor.select_all()
        self.save("gauge")

    def rounds(self) -> None:
        self.open_copy(SAMPLE_PROJECTS / "billing-rounds", "Billing rounds")
        self.window.workspace.show_tab("Rounds")
        tab = self.window.workspace.rounds_tab
        wait(lambda: tab.rounds.sheet)
        self.save("round-results")
        tab.show_queue()
        self.save("round-check")


def draw_examples() -> None:
    """Draw the two pictures that set a good photo, and a good box, beside bad ones."""
    project = Project(SAMPLE_PROJECTS / "wheel-counters")

    def tilt(photo_id: str) -> float:
        return abs(((project.labels(photo_id).boxes[0].angle or 0) + 180) % 360 - 180)

    labelled = [photo_id for photo_id in project.photos if project.labels(photo_id).boxes]
    photo = project.photos[min(labelled, key=tilt)]
    image = QImage(project.file_of(photo))
    box: Box = project.labels(photo.id).boxes[0]
    left, top, right, bottom = box.bounds
    digits = QRectF(QPointF(left, top), QPointF(right, bottom))

    def view(widths: float, shift: float = 0) -> QRectF:
        area = QRectF(0, 0, widths * digits.width(), widths * digits.width() * PANEL.height() / PANEL.width())
        area.moveCenter(digits.center() + QPointF(shift * digits.width(), 0))
        return area

    whole = QRectF(image.rect())
    _draw_panels(image, "photos", [(whole, None), (view(12), None), (view(1.3, -0.4), None)])
    short = digits.adjusted(digits.width() / 5, 0, 0, 0)
    loose = digits.adjusted(-30, -1.6 * digits.height(), 30, 1.6 * digits.height())
    _draw_panels(image, "boxes", [(view(1.6), each) for each in (digits, short, loose)])


def _draw_panels(image: QImage, name: str, panels: list[tuple[QRectF, QRectF | None]]) -> None:
    """Each panel is a part of the photo, perhaps with a box. The first is marked as good, and the others as bad."""
    gap = 10
    sheet = QImage(len(panels) * (PANEL.width() + gap) - gap, PANEL.height(), QImage.Format.Format_RGB32)
    sheet.fill(QColor("white"))
    with QPainter(sheet) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        for place, (part, box) in enumerate(panels):
            colour = BAD if place else GOOD
            target = QRectF(QPointF(place * (PANEL.width() + gap), 0), PANEL)
            zoom = min(target.width() / part.width(), target.height() / part.height())
            painter.save()
            painter.setClipRect(target)
            painter.fillRect(
                target, image.scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation).pixelColor(0, 0)
            )
            painter.translate(target.center())
            painter.scale(zoom, zoom)
            painter.translate(-part.center())
            painter.drawImage(0, 0, image)
            if box:
                painter.setPen(QPen(colour, 3 / zoom))
                painter.drawRect(box)
            painter.restore()
            badge = QRectF(target.left() + 8, 8, 30, 30)
            painter.fillRect(badge, colour)
            painter.setPen(QColor("white"))
            painter.setFont(QFont("Inter", 15, QFont.Weight.DemiBold))
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, "✕" if place else "✓")
    sheet.save(str(MANUAL / f"{name}.jpg"), quality=JPEG_QUALITY)


@click.command(help=__doc__)
@click.option("--trained", type=click.Path(exists=True, path_type=Path))
def main(trained: Path | None) -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if trained is None:
            trained = shutil.copytree(SAMPLE_PROJECTS / "wheel-counters", Path(scratch) / "trained")
            subprocess.run([sys.executable, "-m", "meterstudio", "train", trained], check=True)
        for language in translation.LANGUAGES:
            photographer = Photographer(language, Path(scratch) / language)
            photographer.new_project()
            photographer.counters(trained)
            photographer.gauges()
            photographer.rounds()
            photographer.window.close()
        draw_examples()
    application.quit()


if __name__ == "__main__":
    main()
