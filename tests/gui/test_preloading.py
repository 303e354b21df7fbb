from PySide6 import QtWidgets
from PySide6.QtCore import QObject

from meterstudio.gui import preloading
from meterstudio.gui.background import close_workers


def test_no_class_of_qt_is_left_for_the_importing_thread_to_make(qtbot, monkeypatch):
    unmade = []
    monkeypatch.setattr(preloading, "_DELAY_MS", 0)
    monkeypatch.setattr(
        preloading, "_import_slow_modules", lambda: unmade.append(set(dir(QtWidgets)) - set(vars(QtWidgets)))
    )
    preloading.preload(owner := QObject())
    qtbot.waitUntil(lambda: bool(unmade))
    close_workers(owner)
    assert unmade == [set()]
