"""Steers Python and Qt around the functions that Wine 8 lacks. Only wine.py installs it; it is never shipped."""

import _winapi
import os
import sys

# platform asks WMI, whose answer needs propsys.VariantToString.
sys.modules["_wmi"] = None
# shutil copies by itself if this is absent.
del _winapi.CopyFile2
# Python's own calls PssCaptureSnapshot. Only the workers of PyTorch's DataLoader ask.
os.getppid = lambda: sys.modules["multiprocessing"].parent_process().pid

if sys.executable.endswith("pythonw.exe") and "--json" not in sys.orig_argv and "QT_QPA_PLATFORM" not in os.environ:
    from PySide6.QtGui import QGuiApplication

    # Qt's Windows plugin would ask WinRT's UISettings for the desktop's colours.
    QGuiApplication.setDesktopSettingsAware(False)
