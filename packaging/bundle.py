"""Assembles the folder that Windows runs: Python, the Visual C++ runtime, MeterStudio and its dependencies."""

import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "build" / "windows"
PYTHON_VERSION = "3.12"
SITE_PACKAGES = "Lib/site-packages"
PATH_FILE = f"python{PYTHON_VERSION.replace('.', '')}._pth"

_QT = "PySide6-Essentials==6.8.*"
"""Qt's long-term series. Qt 6.12 does not start under Wine 8, and what is shipped must be what was tested."""
_QT_MODULES = ("Core", "Gui", "Widgets", "Network", "Svg", "SvgWidgets", "OpenGL", "OpenGLWidgets", "Test")
"""Those that the window or pyqtgraph imports."""
_QT_PLUGINS = ("iconengines", "imageformats", "networkinformation", "platforms", "styles")
_UNUSED_IN_PYTHON = (
    "conda-meta etc include libs share Library Scripts Tools DLLs/_tkinter.pyd DLLs/_test* DLLs/t[ck]*.dll"
)
_UNUSED_IN_LIB = "ensurepip idlelib test tkinter turtledemo site-packages/bin site-packages/pip site-packages/pip-*"
_UNUSED_IN_PACKAGES = (
    "cv2/data/*.xml numpy/**/tests onnx/backend/test onnx/test onnxruntime/transformers/models pyqtgraph/examples "
    "torch/bin/*.exe torch/include torch/share *.dist-info/direct_url.json "
    "PySide6/*.exe PySide6/glue PySide6/include PySide6/metatypes PySide6/qml PySide6/resources PySide6/typesystems "
    "PySide6/opengl32sw.dll PySide6/pyside6qml*"
)
_UNUSED_ANYWHERE = "**/*.lib **/*.pdb **/__pycache__"


def project_settings() -> dict[str, Any]:
    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def require_programs(*names: str) -> None:
    """Exits with the names of those that are not on the PATH."""
    missing = [name for name in names if not shutil.which(name)]
    if missing:
        sys.exit(f"Install {', '.join(missing)} first. See docs/installing.md.")


def remove(path: Path) -> None:
    """Deletes a file or a folder, if it is there."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def copy_source(target: Path) -> Path:
    """Copies the files that git does not ignore, so that no leftover of an earlier build is packed."""
    remove(target)
    listing = subprocess.check_output(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], cwd=ROOT)
    for name in listing.decode().split("\0"):
        if (ROOT / name).is_file():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, target / name)
    return target


def install_python(runtime: Path) -> None:
    """Installs conda-forge's Python for Windows, which comes with the Visual C++ runtime."""
    remove(runtime)
    options = ["--yes", "--quiet", "--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    subprocess.run(["micromamba", "create", *options, "--prefix", str(runtime), f"python={PYTHON_VERSION}"], check=True)
    if sys.platform == "linux":
        # micromamba puts pip where Linux would have it, and Windows cannot tell that lib from Lib.
        remove(runtime / "lib")
        remove(runtime / "bin")
    # Windows looks for an extension module's libraries beside it, with no conda environment to activate.
    for library in list((runtime / "Library" / "bin").glob("*.dll")):
        if not (runtime / library.name).exists():
            library.replace(runtime / "DLLs" / library.name)


def install_wheels(runtime: Path, *requirements: str) -> None:
    """Installs packages as they are built for 64-bit Windows."""
    platform = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION]
    target = ["--target", str(runtime / SITE_PACKAGES)]
    subprocess.run(["uv", "pip", "install", "--quiet", *platform, *target, *requirements], check=True)


def install_application(runtime: Path) -> None:
    """Installs MeterStudio from this checkout, with PyPI's PyTorch, which on Windows is the CPU build."""
    install_wheels(runtime, str(copy_source(WORK / "wheel-source")), _QT)


def prune(runtime: Path) -> None:
    """Deletes what only a compiler, a debugger or an unused part of a library needs."""
    packages = runtime / SITE_PACKAGES
    for folder, patterns in (
        (runtime, _UNUSED_IN_PYTHON),
        (runtime / "Lib", _UNUSED_IN_LIB),
        (packages, _UNUSED_IN_PACKAGES),
        (runtime, _UNUSED_ANYWHERE),
    ):
        for pattern in patterns.split():
            _remove_all(folder.glob(pattern))
    qt = packages / "PySide6"
    modules = [*qt.glob("Qt*.pyd"), *qt.glob("Qt*.pyi"), *qt.glob("Qt6*.dll")]
    _remove_all(file for file in modules if file.stem.removeprefix("Qt").removeprefix("6") not in _QT_MODULES)
    _remove_all(folder for folder in (qt / "plugins").iterdir() if folder.name not in _QT_PLUGINS)
    _remove_all(file for file in (qt / "translations").iterdir() if not file.name.startswith("qtbase_"))


def _remove_all(paths: Iterable[Path]) -> None:
    for path in list(paths):
        remove(path)


def isolate(runtime: Path) -> None:
    """Makes this Python ignore any other on the computer, with its variables, registry keys and packages."""
    # With no `import site` line, the user's own site-packages is left out too.
    (runtime / PATH_FILE).write_text(f"Lib\nDLLs\n{SITE_PACKAGES}\n", "ascii")
