"""Every feature through the command line, the window and the port, at a usual size and at ten times that.

python benchmarks/features.py PEERS LARGE [--photos 50]

PEERS is as for speed.py. LARGE is a 13 MP JPEG, 5,000 links to which are trained on. The other photos are generated
afresh. Times of commands include their start. It needs Linux.
"""

import http.client
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, suppress
from pathlib import Path

import click
from accuracy import COMMAND
from driving import peak_megabytes
from feature_inputs import IMPORT_ONLY, write_set
from window import build

from meterstudio.formats.registry import WRITERS

Measured = Iterator[tuple[str, float, int]]
YOLO = """
import os, sys, torch
from ultralytics import YOLO
torch.set_num_threads(os.cpu_count())
model = YOLO("yolo26n.yaml")
"""
PEER_SCRIPTS = {
    "read": YOLO + "[0 for _ in model.predict(sys.argv[1], imgsz=320, device='cpu', verbose=False, stream=True)]",
    "evaluate": YOLO + "model.val(data=sys.argv[1], split='train', imgsz=320, device='cpu', plots=False, workers=0)",
}


def finished(child: subprocess.Popen, began: float) -> tuple[float, int]:
    # The system's own account of a child's peak would start from ours.
    megabytes = 0
    while child.poll() is None:
        with suppress(OSError, IndexError):
            megabytes = peak_megabytes(child.pid)
        time.sleep(0.005)
    if child.returncode:
        raise click.ClickException(f"{child.args} failed.")
    return time.perf_counter() - began, megabytes


def timed(*command: object) -> tuple[float, int]:
    began = time.perf_counter()
    return finished(
        subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL), began
    )


def first_point(project: Path, seconds: int, *, stop: bool) -> tuple[float, int]:
    """The time until it, and the peak memory of the whole run, whose few lines fit in the pipe."""
    began, training = time.perf_counter(), [COMMAND, "train", project, f"--seconds={seconds}", "--json"]
    child = subprocess.Popen(training, stdout=subprocess.PIPE)
    next(line for line in child.stdout if b'"point"' in line)
    took = time.perf_counter() - began
    if stop:
        child.terminate()
    return took, finished(child, began)[1]


def commands(peers: Path) -> Measured:
    timed(COMMAND, "new", "added")
    yield "add", *timed(COMMAND, "add", "added", "set/images")
    yield "import a table", *timed(COMMAND, "import", "added", "set/readings.csv")
    timed(COMMAND, "import", "project", "set/labels.json")
    yield "info", *timed(COMMAND, "info", "project")
    targets = {"archive": "archive"} | {kind: kind + (writer.suffix or "") for kind, writer in WRITERS.items()}
    for kind, target in targets.items():
        yield f"export {kind}", *timed(COMMAND, "export", "project", target, "--format", kind)
        # A table of boxes holds no photos.
        yield f"import {kind}", *timed(COMMAND, "import", f"from-{kind}" if kind == target else "added", target)
    for file in IMPORT_ONLY:
        yield f"import {file}", *timed(COMMAND, "import", f"from-{Path(file).stem}", f"set/{file}")
    yield "restore zeros", *timed(COMMAND, "restore-zeros", "project")
    yield "merge", *timed(COMMAND, "import", "from-archive", "archive")
    yield "read", *timed(COMMAND, "read", "set/images")
    yield "read --no-text", *timed(COMMAND, "read", "set/images", "--no-text")
    yield "read gauges", *timed(COMMAND, "read", "set/gauges")
    yield "import meters", *timed(COMMAND, "import", "billing", "set/meters.csv", "--meters")
    yield "round", *timed(COMMAND, "round", "billing", "set/images")
    for suffix in (".xlsx", ".html"):
        yield f"round to {suffix}", *timed(COMMAND, "round", "billing", f"--output=round{suffix}")
    yield "Ultralytics: predict", *timed(peers / "bin/python", "-c", PEER_SCRIPTS["read"], "set/images")
    yield "read to files", *timed(COMMAND, "read", "set/images", "--output=read.xlsx", "--annotated=drawn")
    yield "evaluate", *timed(COMMAND, "evaluate", "project", "--html=report.html")
    yield (
        "Ultralytics: val",
        *timed(peers / "bin/python", "-c", PEER_SCRIPTS["evaluate"], Path("yolo/data.yaml").absolute()),
    )
    yield "train, to the first point", *first_point(Path("from-coco"), 120, stop=True)


def port(name: str, photos: str, *options: str) -> Measured:
    serving = [COMMAND, "serve", "--port=0", "--json", "--stop-with-input", *options]
    with subprocess.Popen(serving, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        number, began = json.loads(server.stdout.readline())["port"], time.perf_counter()

        def send(photo: Path) -> None:
            (connection := http.client.HTTPConnection("127.0.0.1", number)).request("POST", "/read", photo.read_bytes())
            assert "objects" in json.load(connection.getresponse())

        with ThreadPoolExecutor(8) as pool:
            list(pool.map(send, Path(photos).iterdir()))
        yield f"port: {name}", time.perf_counter() - began, peak_megabytes(server.pid)


def window() -> None:
    from driving import Hands

    from meterstudio.gui.exchange.export_dialog import ExportDialog

    hands, here = Hands(Path("settings").absolute(), None), Path.cwd()
    main = hands.window
    hands.rest(2)

    def step(name: str, act, until=lambda: not main.jobs.busy) -> None:
        print(json.dumps([f"window: {name}", hands.timed(act, until)[0] / 1000, peak_megabytes()]))

    def show(title: str):
        return lambda: main.workspace.show_tab(title)

    def is_read() -> bool:
        return not (main.jobs.busy or main.workspace.rounds_tab.rounds.is_busy)

    step("add", lambda: main.adding.add([here / "set/images"]))
    step("suggest", lambda: hands.tab.suggest_everywhere(), lambda: not hands.tab.auto_labeller.busy)
    step("import", lambda: main.adding.add([here / "set/labels.json"]))
    step("filter", lambda: hands.tab.filter.show_view("labelled"))
    step("review", show("Review"))
    step("statistics", show("Statistics"), lambda: main.workspace.statistics_tab.statistics)
    step("evaluate", show("Evaluate"), lambda: main.workspace.evaluate_tab.board)
    for name, path in {"import meters": "meters.csv", "round": "images", "read gauges": "gauges"}.items():
        step(name, lambda path=path: main.read_round([here / "set" / path]), is_read)
    for suffix in (".xlsx", ".html"):
        step(f"round to {suffix}", lambda suffix=suffix: main.workspace.rounds_tab.save(here / f"window{suffix}"))
    step("export", ExportDialog(main.notices, main.project_manager.session.project, main.jobs).accept)
    step("merge", lambda: main.adding.open(here / "archive", merging=True))
    main.close()


def everything(count: int, peers: Path) -> Measured:
    write_set(Path("set"), count)
    yield from commands(peers)
    yield from port("read", "set/images")
    yield from port("read gauges", "set/gauges")
    yield from port("match to meters", "set/images", "--project=billing")
    driving = [sys.executable, "-c", "import features; features.window()"]
    yield from map(json.loads, subprocess.check_output(driving).splitlines())


@click.command(help=__doc__)
@click.argument("peers", type=click.Path(exists=True, path_type=Path, resolve_path=True))
@click.argument("large", type=click.Path(exists=True, path_type=Path, resolve_path=True))
@click.option("--photos", default=50, show_default=True)
def main(peers: Path, large: Path, photos: int) -> None:
    os.environ |= {"YOLO_OFFLINE": "true", "PYTHONPATH": str(Path(__file__).absolute().parent)}
    os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if "DISPLAY" in os.environ else "offscreen")
    rows: dict[str, list[str]] = {}
    for count in (photos, 10 * photos):
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
            for name, seconds, megabytes in everything(count, peers):
                rows.setdefault(name, []).extend([f"{seconds:.2f}", str(megabytes)])
                click.echo(f"{count} {name} {seconds:.2f}", err=True)
    print(f"| | {photos:,} photos, s | MB | {10 * photos:,} photos, s | MB |\n" + "|---" * 5 + "|")
    print(*(f"| {' | '.join([name, *cells])} |" for name, cells in rows.items()), sep="\n", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        build(project := Path(scratch) / "large", large, 5000)
        print("5,000 photos of 13 MP: first point at {:.1f} s, {} MB".format(*first_point(project, 60, stop=False)))


if __name__ == "__main__":
    main()
