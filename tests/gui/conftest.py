import pytest
from driver import SMALL_LAPTOP, Driver
from PySide6.QtCore import QSettings, Qt

from meterstudio.gui import photo_cache
from meterstudio.gui.theme import apply_theme
from meterstudio.gui.window import MainWindow


@pytest.fixture(scope="session")
def themed(qapp):
    apply_theme(qapp)


@pytest.fixture
def launch(themed, qtbot, tmp_path, monkeypatch):
    """Opens the real window. Every launch in a test shares its settings."""
    # However busy the machine is, a photo is there as soon as it is chosen.
    for patience in ("_PATIENCE", "_HURRIED_PATIENCE"):
        monkeypatch.setattr(photo_cache, patience, 10)
    windows = []

    def start(project=None):
        settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
        settings.setValue("home", str(tmp_path / "home"))
        settings.setValue("language", settings.value("language", "en"))
        # The offscreen platform has a narrow screen, on which the side bar starts folded away.
        settings.setValue("switches/sidebar", settings.value("switches/sidebar", "on"))
        windows.append(window := MainWindow(settings, project))
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(SMALL_LAPTOP)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return Driver(window, qtbot)

    yield start
    for window in windows:
        window.project_manager.close(discard=True)
        window.close()
        window.deleteLater()


@pytest.fixture
def user(launch, filled):
    filled.close()
    return launch(filled.folder)
