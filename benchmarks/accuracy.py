"""Accuracy on real photos, through the installed command.

python benchmarks/accuracy.py DATA SCORER [CASE ...]

DATA holds the sets, each as COCO JSON beside images/. SCORER is a script that takes a set's test.json and the output
of `meterstudio read --json`, and prints figures as JSON. Training sees only train*.json.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import click

COMMAND = str(Path(sys.executable).with_name("meterstudio"))


@dataclass(frozen=True)
class Case:
    folder: str
    labels: str | None = None
    seconds: int = 120
    cut_to: str | None = None
    upright_boxes: bool = False


CASES = {
    "water-untrained": Case("water"),
    "mixed-untrained": Case("mixed"),
    "panel-untrained": Case("panel", cut_to="digits"),
    "lcd-untrained": Case("lcd", cut_to="digits"),
    "needles-untrained": Case("needles", cut_to="dial"),
    "gauges-untrained": Case("gauges"),
    "water": Case("water", "train-100.json"),
    "water-boxes": Case("water", "train-100.json", upright_boxes=True),
    "water-60s": Case("water", "train-100.json", 60),
    "mixed": Case("mixed", "train-100.json"),
    "mixed-boxes": Case("mixed", "train-100.json", upright_boxes=True),
    "mixed-60s": Case("mixed", "train-100.json", 60),
    "panel": Case("panel", "train.json"),
    "panel-digits": Case("panel-digits", "train.json", 60),
    "needles": Case("needles", "train.json"),
    "voltmeter": Case("voltmeter", "train.json"),
}


def train(case: Case, folder: Path, project: Path, seed: int) -> dict[str, float]:
    labels = json.loads((folder / str(case.labels)).read_bytes())
    for image in labels["images"]:
        image["file_name"] = str(folder / image["file_name"])
    for annotation in labels["annotations"] if case.upright_boxes else ():
        annotation.pop("segmentation", None)
    (source := project.with_name("labels.json")).write_text(json.dumps(labels))
    subprocess.run([COMMAND, "import", project, source], check=True, capture_output=True)
    began = time.monotonic()
    options = ["--seconds", str(case.seconds), "--seed", str(seed), "--device", "cpu", "--json"]
    child = subprocess.Popen([COMMAND, "train", project, *options], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise click.ClickException("Training failed.")
    return {"train_seconds": round(time.monotonic() - began, 1), "train_megabytes": usage.ru_maxrss // 1024}


def measure(case: Case, data: Path, scorer: Path, seed: int) -> dict[str, float]:
    folder = data.resolve() / case.folder
    with tempfile.TemporaryDirectory() as scratch:
        project, results = Path(scratch) / "project", Path(scratch) / "results.jsonl"
        figures = train(case, folder, project, seed) if case.labels else {}
        options = ["--project", str(project)] if case.labels else ["--as", case.cut_to] if case.cut_to else []
        photos = [folder / image["file_name"] for image in json.loads((folder / "test.json").read_bytes())["images"]]
        results.write_bytes(subprocess.check_output([COMMAND, "read", "--json", *options, *photos]))
        return json.loads(subprocess.check_output([sys.executable, scorer, folder / "test.json", results])) | figures


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("scorer", type=click.Path(exists=True, path_type=Path))
@click.argument("cases", type=click.Choice(list(CASES)), nargs=-1)
@click.option("--seed", default=0)
def main(data: Path, scorer: Path, cases: tuple[str, ...], seed: int) -> None:
    for name in cases or CASES:
        print(json.dumps({"case": name} | measure(CASES[name], data, scorer, seed)), flush=True)


if __name__ == "__main__":
    main()
