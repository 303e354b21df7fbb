"""Imports the slower tabs soon after launch, so that neither the launch nor a tab's first showing waits for them."""

import time
from collections.abc import Iterator
from importlib import import_module

from PySide6.QtCore import QObject, QTimer

from meterstudio.gui.background import Worker

_SLOW_TO_IMPORT = (
    "meterstudio.gui.train.tab",
    "meterstudio.gui.predict.tab",
    "meterstudio.gui.models",
    "meterstudio.gui.evaluate.board",
    "meterstudio.gui.rounds.tab",
    "meterstudio.gui.review.tab",
)
_QT_MODULES = ("QtCore", "QtGui", "QtWidgets", "QtSvg")
"""Those that the window uses. pyqtgraph touches every class in them."""
_DELAY_MS = 1000
_SLICE_SECONDS = 0.01


def preload(owner: QObject) -> None:
    """Make Qt's classes on the window's thread, a few at a time, and then import the tabs in the background.

    PySide makes each class when it is first used, and crashes if another thread meets one that is half made.
    """
    importer = Worker(owner)
    classes = _qt_classes()

    def go_on() -> None:
        deadline = time.monotonic() + _SLICE_SECONDS
        for _ in classes:
            if time.monotonic() > deadline:
                QTimer.singleShot(0, importer, go_on)
                return
        importer.submit(_import_slow_modules, lambda _: None)

    QTimer.singleShot(_DELAY_MS, importer, go_on)


def _qt_classes() -> Iterator[object]:
    for module_name in _QT_MODULES:
        module = import_module(f"PySide6.{module_name}")
        for name in dir(module):
            yield getattr(module, name)


def _import_slow_modules() -> None:
    for name in _SLOW_TO_IMPORT:
        import_module(name)
