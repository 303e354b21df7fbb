"""The table in docs/methods.md: the papers' methods beside the default, and their additions on and off.

python benchmarks/methods.py DATA SCORER WORK

DATA and SCORER are as for accuracy.py. WORK keeps every finished row, so running the command again resumes it.
Each run has one core to itself (Linux only). Latencies are taken last, one at a time.
"""

import json
import os
import queue
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median

import click
from scenes import GENERATED, generate

from meterstudio.imaging.geometry import iou
from meterstudio.inference.predictor import MIN_SCORE, Predictor
from meterstudio.methods.registry import DEFAULT_METHOD, METHODS
from meterstudio.project.runs import active_run

COMMAND = [sys.executable, "-P", "-m", "meterstudio"]
DOCUMENT = Path(__file__).parents[1] / "docs" / "methods.md"
VOLTS_A_DIVISION = 10


@dataclass(frozen=True)
class Row:
    set: str
    method: str = DEFAULT_METHOD.name
    off: str = ""
    options: str = ""
    seconds: int = 180
    read_at: int = 0

    @property
    def run(self) -> str:
        """Rows that differ only in how they read share one training."""
        off = "" if self.off in ("enlargement", "cross-class") else self.off
        return re.sub(r"\W+", "-", f"{self.set} {self.method} {off} {self.options} {self.seconds}")

    @property
    def key(self) -> str:
        return f"{self.run}.{self.off}.{self.read_at}"


def on_and_off(data: str, method: str, but: str = "", seconds: int = 180) -> list[Row]:
    return [
        Row(data, method, off, seconds=seconds) for off in ("", *METHODS[method].additions) if not but or off != but
    ]


ROWS = [
    Row("panel-digits"),
    Row("panel-digits", "yolov3-tiny"),
    Row("panel-digits", "yolov3"),
    *on_and_off("panel-digits", "guided-yolov3"),
    *on_and_off("panel-digits", "mobilenet-yolov3"),
    Row("electric-counters", seconds=600),
    *on_and_off("electric-counters", "two-stage-yolo", seconds=600),
    Row("panel"),
    *on_and_off("panel", "densenet-preset", but="template"),
    Row("voltmeter"),
    *on_and_off("voltmeter", "attention-ssr"),
    Row("nameplates"),
    *(Row("nameplates", method, options="--input-size 416 --batch 4") for method in ("yolov3", "guided-yolov3")),
    Row("small-gauges"),
    *(
        Row("small-gauges", method, options="--input-size 416 --batch 8", read_at=size)
        for size in (320, 416, 608)
        for method in ("yolov3", "mobilenet-yolov3")
    ),
    Row("uneven-light"),
    *on_and_off("uneven-light", "densenet-preset", but="presets"),
]


class Bench:
    def __init__(self, data: Path, scorer: Path, work: Path) -> None:
        self.data, self.scorer, self.work = data.resolve(), scorer, work.resolve()

    def folder(self, row: Row) -> Path:
        return (self.work if row.set in GENERATED else self.data) / row.set

    def truth(self, row: Row) -> dict:
        return json.loads((self.folder(row) / "test.json").read_bytes())

    def photos(self, row: Row) -> list[Path]:
        return [self.folder(row) / image["file_name"] for image in self.truth(row)["images"]]

    def project(self, row: Row) -> Path:
        return self.work / row.key

    def results(self, row: Row) -> Path:
        return self.work / f"{row.key}.jsonl"

    def train(self, rows: list[Row], core: int) -> None:
        """Rows that share a run."""
        first, pinned = rows[0], ["taskset", "-c", str(core), *COMMAND]
        trained = self.work / first.run
        if not active_run(trained):
            shutil.rmtree(trained, ignore_errors=True)
            labels = self.folder(first) / "train.json"
            subprocess.run([*pinned, "import", "--link", trained, labels], check=True, capture_output=True)
            options = ["--method", first.method, "--seconds", str(first.seconds), *first.options.split()]
            options += ["--off", first.off] if first.off else []
            subprocess.run(
                [*pinned, "train", trained, "--device", "cpu", "--json", *options],
                check=True,
                stdout=subprocess.DEVNULL,
            )
            # It is the method that is measured, even where the starter models do better.
            subprocess.run([*pinned, "activate", trained], check=True, capture_output=True)
        for row in rows:
            shutil.copytree(trained, self.project(row), dirs_exist_ok=True)
            path = active_run(self.project(row)).model_folder / "model.json"
            model = json.loads(path.read_bytes())
            model |= {"off": [row.off] if row.off else [], "input_size": row.read_at or model["input_size"]}
            path.write_text(json.dumps(model))
            # Average precision is taken over weak finds too, but only those at the usual score count as found.
            weak = ["--min-score", "0.02"] if "map" in MEASURES[row.set] else []
            reading = ["read", "--json", *weak, "--project", self.project(row), *self.photos(row)]
            self.results(row).write_bytes(subprocess.check_output([*pinned, *reading]))
            print(row.key, self.figures(row), flush=True)

    def figures(self, row: Row) -> dict[str, float]:
        scoring = [sys.executable, self.scorer, self.folder(row) / "test.json", self.results(row)]
        truth, lines = self.truth(row), self.results(row).read_text().splitlines()
        objects = {image["id"]: json.loads(line)["objects"] for image, line in zip(truth["images"], lines, strict=True)}
        sides = {image["id"]: max(image["width"], image["height"]) for image in truth["images"]}
        kinds = {category["id"]: category for category in truth["categories"]}
        shares: dict[str, list[bool]] = {}
        for label in truth["annotations"]:
            (x, y, width, height), category = label["bbox"], kinds[label["category_id"]]
            own = [o for o in objects[label["image_id"]] if o["class"] == category["name"] and o["score"] >= MIN_SCORE]
            found = any(iou(each["box"], (x, y, x + width, y + height)) >= 0.5 for each in own)
            shares.setdefault(f"found {category['name']}", []).append(found)
            if width * height < (32 / 416 * sides[label["image_id"]]) ** 2:
                shares.setdefault("found small", []).append(found)
            if category["kind"] == "dial":
                off = abs(own[0]["value"] - float(label["attributes"]["reading"])) / VOLTS_A_DIVISION
                for name, holds in (("within one", off <= 1), ("one to two", 1 < off <= 2), ("over two", off > 2)):
                    shares.setdefault(name, []).append(holds)
        return json.loads(subprocess.check_output(scoring)) | {name: fmean(each) for name, each in shares.items()}

    def milliseconds(self, row: Row) -> float:
        path = self.work / f"{row.key}.ms"
        if not path.exists():
            model, times = Predictor.of_project(self.project(row)).with_options(text=False), []
            for photo in self.photos(row)[:20] * 5:
                began = time.perf_counter()
                model.read(photo)
                times.append(time.perf_counter() - began)
            path.write_text(str(1000 * median(min(times[place::20]) for place in range(20))))
        return float(path.read_text())

    def line(self, row: Row) -> str:
        run = active_run(self.project(row))
        model = json.loads((run.model_folder / "model.json").read_bytes())
        figures = {name.replace(" ", "_").replace(".", "_"): value for name, value in self.figures(row).items()}
        accuracy = MEASURES[row.set].format_map(figures)
        accuracy += f"; anchor IoU {run.figures['anchor_iou']:.1%}" if row.method == "mobilenet-yolov3" else ""
        settings, networks = "", list(run.model_folder.glob("*.onnx"))
        if run.settings:
            sizes = [model["input_size" if name == "detector" else "reader_size"] for name in run.settings["schedules"]]
            optimiser = next(iter(run.settings["schedules"].values()))["optimiser"]
            settings = f"×{run.settings['width']:g}, {' + '.join(map(str, sizes))} px, {optimiser}"
            networks = [file for file in networks if file.stem in run.iterations]
        cells = [
            row.set + " (generated)" * (row.set in GENERATED),
            f"without `{row.off}`" if row.off else f"`{row.method}`",
            settings,
            " + ".join(f"{steps:,}" for steps in run.iterations.values()),
            accuracy,
            f"{self.milliseconds(row):.1f}",
            f"{sum(file.stat().st_size for file in networks) / 1e6:.1f}",
        ]
        return f"| {' | '.join(cells)} |"


_BOXES = "mAP50 {map50:.3f}, mAP50-95 {map50_95:.3f}"
MEASURES = {
    "panel-digits": _BOXES,
    "electric-counters": "{exact:.1%} exact, {found_counter:.0%} found",
    "panel": "{exact_ignoring_point:.1%} exact ignoring the point, {exact:.1%} with it",
    "voltmeter": "mean error {mean_error_fs:.2%}; {within_one:.0%} / {one_to_two:.0%} / {over_two:.0%}",
    "nameplates": _BOXES + "; found {found_nameplate:.0%} of nameplates, {found_lamp:.0%} of lamps",
    "small-gauges": _BOXES + "; found {found_small:.0%} of the small",
    "uneven-light": "{found_LCD:.0%} found, {exact_ignoring_point:.0%} exact ignoring the point",
}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("scorer", type=click.Path(exists=True, path_type=Path))
@click.argument("work", type=click.Path(path_type=Path))
@click.option("--only", default="", help="Train and rewrite just the rows that match this pattern.")
def main(data: Path, scorer: Path, work: Path, only: str) -> None:
    bench, runs = Bench(data, scorer, work), {}
    for row in ROWS:
        if not bench.results(row).exists() and re.search(only, row.run):
            runs.setdefault(row.run, []).append(row)
            if not (bench.folder(row) / "test.json").exists() and row.set in GENERATED:
                generate(row.set, bench.folder(row))
    cores = queue.SimpleQueue()
    for core in os.sched_getaffinity(0):
        cores.put(core)

    def train(rows: list[Row]) -> None:
        try:
            bench.train(rows, core := cores.get())
        finally:
            cores.put(core)

    with ThreadPoolExecutor(cores.qsize()) as pool:
        list(pool.map(train, runs.values()))
    lines = DOCUMENT.read_text().split("\n")
    first = next(index for index, line in enumerate(lines) if line.startswith("| Set | Method ")) + 2
    for index, row in enumerate(ROWS, first):
        if re.search(only, row.run):
            lines[index] = bench.line(row)
    DOCUMENT.write_text("\n".join(lines))


if __name__ == "__main__":
    main()
