"""From launch to the first photo on screen, with 10,000 photos, beside labelme. Needs Linux and Xvfb.

python benchmarks/launch.py LABELME

LABELME is an environment of its own: python -m venv LABELME && LABELME/bin/pip install labelme
Its Qt 5 needs Debian's libxcb-xinerama0.

The photos are magenta, and the clock stops when the middle of the virtual screen is.
"""

import json
import mmap
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import click
from accuracy import COMMAND
from PIL import Image

WIDTH, HEIGHT = 1920, 1080


def shows_photo(screen: mmap.mmap) -> bool:
    """Whether a stretch of magenta, wider than any thumbnail, crosses one of three rows of the BGRX frame buffer."""
    rows = (screen[-y * WIDTH * 4 : -(y - 1) * WIDTH * 4] for y in (480, 630, 780))
    return any(re.search(rb"(?s)(?:[\xf0-\xff][\x00-\x10][\xf0-\xff].){100}", row) for row in rows)


def launch(command: list[str], screen: mmap.mmap, environment: dict[str, str]) -> tuple[float, int]:
    began = time.perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        while not shows_photo(screen):
            if child.poll() is not None or time.perf_counter() - began > 60:
                child.kill()
                raise click.ClickException(f"{command[0]} never showed a photo.")
            time.sleep(0.01)
        took = time.perf_counter() - began
        time.sleep(1.5)
        peak = Path(f"/proc/{child.pid}/status").read_text().split("VmHWM:")[1].split()[0]
        child.kill()
    time.sleep(0.5)
    return took, int(peak) // 1024


def launches(command: list[str], screen: mmap.mmap, environment: dict[str, str]) -> dict[str, float]:
    times, peaks = zip(*(launch(command, screen, environment) for _ in range(5)), strict=True)
    return {"seconds": round(median(times), 2), "megabytes": max(peaks)}


@contextmanager
def virtual_screen(scratch: Path) -> Iterator[tuple[mmap.mmap, dict[str, str]]]:
    """Its pixels, and the environment in which a program opens on it."""
    options = ["-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", scratch, "-noreset"]
    with subprocess.Popen(["Xvfb", *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            environment = os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "HOME": str(scratch)}
            with (scratch / "Xvfb_screen0").open("rb") as file:
                yield mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), environment
        finally:
            server.terminate()


@click.command(help=__doc__)
@click.argument("labelme", type=click.Path(exists=True, path_type=Path))
@click.option("--photos", default=10_000)
def main(labelme: Path, photos: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (folder := scratch / "photos").mkdir()
        Image.new("RGB", (540, 960), "magenta").save(first := folder / "00000.jpg")
        for number in range(1, photos):
            (folder / f"{number:05}.jpg").write_bytes(first.read_bytes() + str(number).encode())
        began = time.perf_counter()
        for arguments in (["new", scratch / "project"], ["add", scratch / "project", folder]):
            subprocess.run([COMMAND, *arguments], check=True, capture_output=True)
        print(json.dumps({"add_seconds": round(time.perf_counter() - began, 1)}), flush=True)
        commands = {"meterstudio": [COMMAND, f"{name}/project"], "labelme": [str(labelme / "bin/labelme"), str(folder)]}
        with virtual_screen(scratch) as (screen, environment):
            for tool, command in commands.items():
                print(json.dumps({"tool": tool} | launches(command, screen, environment)), flush=True)


if __name__ == "__main__":
    main()
