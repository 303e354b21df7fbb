"""A model at work: a folder beside Ultralytics, a long batch, video, the port, and the Evaluate tab's controls.

python benchmarks/throughput.py DATA PEERS PROJECT [CASE ...]

DATA and PEERS are as for speed.py, and PROJECT has a model trained on water. It needs Linux.
"""

import http.client
import json
import os
import random
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import click
import cv2
import numpy as np
from accuracy import COMMAND

YOLO = """
import os, sys, time, torch
os.environ["YOLO_OFFLINE"] = "true"
from ultralytics import YOLO
detector = YOLO("yolo26n.yaml")
detector.predict(imgsz=64, source=torch.zeros(1, 3, 64, 64), device="cpu", verbose=False)
torch.set_num_threads(os.cpu_count())
for _ in detector.predict(sys.argv[1], imgsz=320, device="cpu", verbose=False, stream=True, batch=int(sys.argv[2])):
    print(flush=True)
"""


def lines_a_second(command: list[object]) -> tuple[float, list[int]]:
    """After the first 32, so that starting up counts for nobody; and the memory at each quarter of the way."""
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        times, memory = [], []
        for _ in child.stdout:
            times.append(time.perf_counter())
            if len(times) % 2500 == 2400:
                memory.append(int(Path(f"/proc/{child.pid}/status").read_text().split("VmHWM:")[1].split()[0]) // 1024)
    return (len(times) - 33) / (times[-1] - times[32]), memory


class Cases:
    def __init__(self, data: Path, peers: Path, project: Path, scratch: Path) -> None:
        self._peers, self._project, self._scratch = peers, project, scratch
        images = json.loads((data / "water/test.json").read_bytes())["images"]
        self._photos = [
            data.resolve() / "water" / i["file_name"] for i in images if sorted((i["width"], i["height"])) == [540, 960]
        ]
        self._read = [COMMAND, "read", "--json", "--project", project]

    def _folder(self, count: int) -> Path:
        if not (folder := self._scratch / str(count)).exists():
            folder.mkdir()
            for number, photo in enumerate(islice(cycle(self._photos), count)):
                (folder / f"{number}.jpg").symlink_to(photo)
        return folder

    def folder(self) -> dict:
        photos, peer = self._folder(600), [self._peers / "bin/python", "-c", YOLO]
        readers = {"trained": [*self._read, "--no-text", photos], "starter": [*self._read[:3], "--no-text", photos]}
        readers["starter_with_text"] = [*self._read[:3], photos]
        readers |= {"yolo26n": [*peer, photos, 1], "yolo26n_in_batches_of_8": [*peer, photos, 8]}
        rounds = [{name: lines_a_second(command)[0] for name, command in readers.items()} for _ in range(3)]
        return {name: round(median(each[name] for each in rounds)) for name in readers}

    def long(self) -> dict:
        rate, memory = lines_a_second([*self._read, self._folder(10_000), "--output", self._scratch / "out.xlsx"])
        return {"photos_a_second": round(rate), "peak_megabytes_by_quarter": memory}

    def video(self) -> dict:
        writer = cv2.VideoWriter(
            str(file := self._scratch / "walk.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 60, (1920, 1080)
        )
        for photo in self._photos[:10]:
            image = cv2.imread(str(photo))
            for step in range(60):
                placing = cv2.getRotationMatrix2D((image.shape[1] / 2, image.shape[0] / 2), step / 20, 2 + step / 600)
                placing[:, 2] += np.subtract((960 + step, 540), np.divide(image.shape[1::-1], 2))
                writer.write(cv2.warpAffine(image, placing, (1920, 1080), borderMode=cv2.BORDER_REPLICATE))
        writer.release()
        hands = self._hands()
        hands.window.workspace.show_tab("Predict")
        (tab := hands.window.workspace.predict_tab).drop(file, None)
        hands.wait(lambda: tab.video.frames_shown)
        took, _ = hands.timed(lambda: None, lambda: not tab.video.playing)
        hands.window.close()
        return {
            "command": round(lines_a_second([*self._read, file])[0]),
            "window_at_60": round(1000 * tab.video.frames_shown / took),
        }

    def port(self) -> dict:
        contents = [photo.read_bytes() for photo in self._photos]
        serving = [COMMAND, "serve", "--project", self._project, "--port", "0", "--json", "--stop-with-input"]
        with subprocess.Popen(serving, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            number = json.loads(server.stdout.readline())["port"]

            def client(first: int, count: int = 250) -> int:
                connection, answered = http.client.HTTPConnection("127.0.0.1", number), 0
                for content in islice(cycle(contents), first, first + count):
                    connection.request("POST", "/read", content)
                    answered += "objects" in json.load(connection.getresponse())
                return answered

            client(0, 4)
            began = time.perf_counter()
            with ThreadPoolExecutor(8) as split:
                answered = sum(split.map(client, range(0, 240, 30)))
            rate = 2000 / (time.perf_counter() - began)
        batch = lines_a_second([*self._read, self._folder(2000)])[0]
        return {
            "lost": 2000 - answered,
            "a_second": round(rate),
            "batch": round(batch),
            "share": round(rate / batch, 2),
        }

    def _hands(self):
        from driving import Hands

        return Hands(self._scratch, self._project)

    def window(self) -> dict:
        from driving import peak_megabytes

        hands = self._hands()
        hands.rest(2)
        window, folder = hands.window, self._folder(10_000)
        took, freeze = hands.timed(lambda: window.read_round([folder]), lambda: not window.jobs.busy)
        hands.window.close()
        return {"photos_a_second": round(1e7 / took), "freeze_ms": round(freeze), "peak_megabytes": peak_megabytes()}

    def controls(self) -> dict:
        """The validation photos' results, repeated to 10,000 with a tenth of them made wrong."""
        from meterstudio.evaluation.figures import evaluate
        from meterstudio.evaluation.matching import LabelledPrediction

        hands, rng = self._hands(), random.Random(0)
        hands.window.workspace.show_tab("Evaluate")
        tab = hands.window.workspace.evaluate_tab
        hands.wait(lambda: tab.board)
        evaluation_run, seen = tab.evaluations[0].evaluation_run, []
        for photo, labels, results in islice(cycle(evaluation_run.predictions), 10_000):
            varied = [
                replace(r, confidence=rng.uniform(0.5, 1), reading=r.reading if rng.random() < 0.9 else "0")
                for r in results
            ]
            seen.append(LabelledPrediction(photo, labels, varied))
        began = time.perf_counter()
        evaluation = evaluate(replace(evaluation_run, predictions=seen))
        figures = {"figures_seconds": round(time.perf_counter() - began, 1)}
        figures["showing_ms"] = round(hands.timed(lambda: tab.show_outcome((None, [evaluation])))[0])
        slides = [hands.timed(lambda to=to: tab.board.threshold.slider.setValue(to))[0] for to in range(500, 1000, 10)]
        opens = [
            hands.timed(tile.click)[0] for tile in [*tab.board.tiles.values(), *tab.board.threshold.tiles.values()] * 3
        ]
        hands.window.close()
        return figures | {
            name: [round(median(ms)), round(max(ms))] for name, ms in (("slider_ms", slides), ("drill_down_ms", opens))
        }


NAMES = ("folder", "long", "port", "window", "video", "controls")


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("peers", type=click.Path(exists=True, path_type=Path))
@click.argument("project", type=click.Path(exists=True, path_type=Path))
@click.argument("names", type=click.Choice(NAMES), nargs=-1)
def main(data: Path, peers: Path, project: Path, names: tuple[str, ...]) -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if "DISPLAY" in os.environ else "offscreen")
    with tempfile.TemporaryDirectory() as scratch:
        cases = Cases(data, peers, project, Path(scratch))
        for name in names or NAMES:
            print(json.dumps({"case": name} | getattr(cases, name)()), flush=True)


if __name__ == "__main__":
    main()
