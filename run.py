"""Installs MeterStudio into .venv beside this file if need be, then runs it.

python run.py             open the application
python run.py test        run the tests
python run.py shortcut    put MeterStudio on the desktop
python run.py wheels      gather wheels/, from which a copy of this folder installs with no network
python run.py ARGUMENTS   any other command; see python run.py --help
"""

import hashlib
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
WHEELS = ROOT / "wheels"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def pip(*arguments: str | Path, advice: str = "Check the connection and free space, and run this again.") -> None:
    has_pip = PYTHON.exists() and any(PYTHON.parent.glob("pip*"))
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", ENVIRONMENT], stdout=sys.stderr):
        sys.exit(
            "Python could not make an environment. On Debian or Ubuntu, run:\nsudo apt-get install -y python3-venv"
        )
    if subprocess.call([PYTHON, "-m", "pip", *arguments], cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"That failed, for the reason above. {advice}")


def install(extra: str) -> None:
    """Runs pip only when the project's requirements or its place have changed."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extra or 'base'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing MeterStudio into .venv. The first time, this takes a few minutes.", file=sys.stderr)
    target = f".[{extra}]" if extra else "."
    if WHEELS.is_dir() and not extra:
        advice = "The wheels must be gathered on the same system and Python as here."
        pip("install", "--no-index", "--find-links", WHEELS, "--editable", target, advice=advice)
    else:
        pip("install", "--editable", target)
    for installed in {stamp, ENVIRONMENT / "installed-base"}:
        installed.write_text(wanted)


def gather_wheels() -> None:
    """Half a folder of wheels would break every later installation, so it gets its name only when it is whole."""
    import tomllib

    settings, partial = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8")), ROOT / "wheels-partial"
    pip("wheel", "--wheel-dir", partial, *settings["project"]["dependencies"], *settings["build-system"]["requires"])
    shutil.rmtree(WHEELS, ignore_errors=True)
    partial.rename(WHEELS)
    print(f"Copy {ROOT}, without its .venv, to a computer with this system and Python, and open run.py there.")


def add_shortcut() -> None:
    start, icons = ["-P", "-m", "meterstudio"], ROOT / "resources" / "icons"
    if os.name == "nt":
        # Paths go by the environment, where PowerShell cannot take them for code.
        script = (
            "$shell = New-Object -ComObject WScript.Shell;"
            "$link = $shell.CreateShortcut((Join-Path $shell.SpecialFolders.Item('Desktop') 'MeterStudio.lnk'));"
            f"$link.TargetPath = $env:TARGET; $link.Arguments = '{' '.join(start)}';"
            "$link.IconLocation = $env:ICON; $link.Save()"
        )
        paths = {"TARGET": str(PYTHON.with_name("pythonw.exe")), "ICON": str(icons / "logo.ico")}
        subprocess.run(["powershell", "-NoProfile", "-Command", script], env=os.environ | paths, check=True)
    elif sys.platform == "darwin":
        write_program(
            Path.home() / "Desktop/MeterStudio.command", f"#!/bin/sh\nexec {shlex.join([str(PYTHON), *start])}\n"
        )
    else:
        # A desktop entry escapes twice: once for its quotes, and once as a value.
        program = re.sub(r'["`$\\]', r"\\\g<0>", str(PYTHON)).replace("\\", "\\\\").replace("%", "%%")
        entry = f'[Desktop Entry]\nType=Application\nName=MeterStudio\nExec="{program}" {" ".join(start)} %f\n'
        entry += f"Icon={icons / 'logo.svg'}\nCategories=Graphics;\n"
        menu = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "applications"
        named = shutil.which("xdg-user-dir") and subprocess.check_output(["xdg-user-dir", "DESKTOP"], text=True).strip()
        for folder in (menu, Path(named or Path.home() / "Desktop")):
            write_program(folder / "meterstudio.desktop", entry)
    print("MeterStudio is now on the desktop.")


def write_program(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    path.chmod(0o755)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("MeterStudio needs Python 3.11 or newer.")
    first = arguments[0] if arguments else ""
    if first == "wheels":
        return gather_wheels()
    # Whoever opens a copy that came with its wheels may have no terminal in which to ask for a shortcut.
    handed_over = not arguments and WHEELS.is_dir() and not (ENVIRONMENT / "installed-base").exists()
    install({"test": "dev", "pretrain": "pretrain"}.get(first, ""))
    if first == "shortcut" or handed_over:
        add_shortcut()
    if first == "shortcut":
        return None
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
