"""Reading speed beside Ultralytics and RapidOCR, which take turns with it in one run.

python benchmarks/speed.py DATA PEERS [--project PROJECT]

PEERS is an environment of their own:
python -m venv PEERS && PEERS/bin/pip install ultralytics rapidocr onnxruntime
"""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean, median

import click
from accuracy import COMMAND
from PIL import Image

WORKER = Path(__file__).with_name("timed_reader.py")
ROUNDS = 3


def warm(readers: dict[str, list[str]], photos: list[Path]) -> dict[str, dict[str, float]]:
    """Milliseconds from file to result. Each reader takes the photos in turn, and the first round only warms up."""
    times: dict[str, list[float]] = {name: [] for name in readers}
    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        children = {name: stack.enter_context(subprocess.Popen(c, text=True, **pipes)) for name, c in readers.items()}
        for turn in range(ROUNDS + 1):
            for name, child in children.items():
                time.sleep(0.5)
                for photo in photos[: 4 if name == "rapidocr" else None]:
                    print(photo, file=child.stdin, flush=True)
                    took = float(next(line for line in child.stdout if line.startswith("took")).split()[1])
                    times[name] += [1000 * took] * (turn > 0)
    return {name: {"median": round(median(ms), 1), "mean": round(fmean(ms), 1)} for name, ms in times.items()}


def seconds(*arguments: object) -> float:
    began = time.perf_counter()
    subprocess.run([COMMAND, *map(str, arguments)], check=True, capture_output=True)
    return round(time.perf_counter() - began, 3)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("peers", type=click.Path(exists=True, path_type=Path))
@click.option("--project", default="", help="Time this project's model, not the starter models.")
def main(data: Path, peers: Path, project: str) -> None:
    images = json.loads((data / "water/test.json").read_bytes())["images"]
    every = [data / "water" / i["file_name"] for i in images if sorted((i["width"], i["height"])) == [540, 960]]
    small, peer = every[:40], [str(peers / "bin/python"), str(WORKER)]
    with tempfile.TemporaryDirectory() as scratch:
        large = [Path(scratch) / photo.name for photo in small[:8]]
        for source, target in zip(small, large, strict=False):
            image = Image.open(source)
            image.resize((image.width * 5, image.height * 5), Image.Resampling.BICUBIC).save(target, quality=92)
        for name, photos, size in (("540x960", small, "320"), ("13 MP", large, "640")):
            readers = {"meterstudio": [sys.executable, str(WORKER), "meterstudio", project]}
            readers |= {"yolo26n": [*peer, "yolo", size], "rapidocr": [*peer, "rapidocr", ""]}
            print(json.dumps({"photos": name, "milliseconds": warm(readers, photos)}), flush=True)
    read = ["read", *(["--project", project] if project else [])]
    print(json.dumps({"cold_read_seconds": median(seconds(*read, photo) for photo in small[:7])}))
    print(json.dumps({"command_photos_a_second": round(4 * len(every) / seconds(*read, *every * 4))}))


if __name__ == "__main__":
    main()
