"""Installs MeterStudio into .venv beside this file if need be, then runs it.

python run.py             open the application
python run.py test        run the tests
python run.py ARGUMENTS   any other command; see python run.py --help
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str) -> None:
    """Runs pip only when the project's requirements or its place have changed."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extra or 'base'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing MeterStudio into .venv. The first time, this takes a few minutes.", file=sys.stderr)
    has_pip = PYTHON.exists() and any(PYTHON.parent.glob("pip*"))
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", ENVIRONMENT], stdout=sys.stderr):
        sys.exit(
            "Python could not make an environment. On Debian or Ubuntu, run:\nsudo apt-get install -y python3-venv"
        )
    target = f".[{extra}]" if extra else "."
    if subprocess.call([PYTHON, "-m", "pip", "install", "--editable", target], cwd=ROOT, stdout=sys.stderr):
        sys.exit(
            "The installation failed, for the reason above. Check the connection and free space, and run this again."
        )
    for installed in {stamp, ENVIRONMENT / "installed-base"}:
        installed.write_text(wanted)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("MeterStudio needs Python 3.11 or newer.")
    first = arguments[0] if arguments else ""
    install({"test": "dev", "pretrain": "pretrain"}.get(first, ""))
    if first == "test":
        os.chdir(ROOT)
    module = ["pytest", *arguments[1:]] if first == "test" else ["meterstudio", *arguments]
    command = [str(PYTHON), "-P", "-m", *module]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Ctrl+C reaches the child too, which may still have a model to save.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
