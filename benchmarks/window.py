"""The window on a large project of 13 MP photos, four boxes each.

python benchmarks/window.py PHOTO [--photos 50000]

PHOTO is a 13 MP JPEG, to which every photo of the project is a link. It needs Linux and Xvfb.
"""

import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

import click

from meterstudio.imaging.decoding import decode
from meterstudio.kinds import Kind, LabelClass
from meterstudio.project.model import Box, Labels, Photo
from meterstudio.project.store import Project

CLASSES = [LabelClass("counter", Kind.DIGITS), LabelClass("second", Kind.DIGITS), *map(LabelClass, ("plate", "seal"))]
CROWDED = 40
VIEWS = ("checked", "unread", "labelled", "all")


def build(folder: Path, photo: Path, count: int) -> None:
    rng, (width, height) = random.Random(0), decode(photo, 16).size

    def boxes(number: int, side: int) -> tuple[Box, ...]:
        places = ((rng.randrange(width - 3 * side), rng.randrange(height - side)) for _ in range(number))
        return tuple(
            Box(CLASSES[n % 4].id, *place, 3 * side, side, reading=f"{rng.randrange(10**5):05}" if n % 4 < 2 else None)
            for n, place in enumerate(places)
        )

    with Project.create(folder) as project:
        (folder / "photos").mkdir()
        photos, covers = [], tuple(each.id for each in CLASSES)
        for number in range(count):
            (folder / (path := f"photos/{number}.jpg")).symlink_to(photo.resolve())
            key, look = (f"{rng.getrandbits(4 * digits):0{digits}x}" for digits in (32, 64))
            photos.append(
                Photo(key, f"IMG_{number:05}.jpg", "camera", path, width, height, "2026-01-01T00:00:00", look)
            )
        # The launch is timed until the screen shows magenta.
        (folder / photos[0].path).unlink()
        first = decode(photo).image
        first.paste("magenta", (0, height // 4, width, 3 * height // 4))
        first.save(folder / photos[0].path, quality=92)
        labels = {each.id: Labels(boxes(4, 200), rng.random() < 0.5, covers=covers) for each in photos}
        labels[photos[CROWDED].id] = Labels(boxes(500, 50), covers=covers)
        project.change(classes=CLASSES, photos=photos, labels=labels)


def measure(folder: Path, scratch: Path) -> None:
    from driving import Hands, peak_megabytes
    from PySide6.QtCore import QPoint, Qt, QTimer
    from PySide6.QtTest import QTest

    hands, freezes = Hands(scratch, folder), {}
    window, tab, session = hands.window, hands.tab, hands.window.project_manager.session

    def say(name: str, times: list[float]) -> None:
        print(
            json.dumps({"case": name, "median_ms": round(median(times), 1), "worst_ms": round(max(times), 1)}),
            flush=True,
        )

    def operation(name: str, act, until=lambda: True) -> None:
        hands.timed(lambda: None)
        hands.freeze_cpu = 0
        took, freezes[name] = hands.timed(act, until)
        freezes[name] = max(freezes[name], hands.timed(lambda: hands.rest(0.3))[1])
        figures = {
            "ms": round(took),
            "freeze_ms": round(freezes[name]),
            "freeze_cpu_ms": round(1000 * hands.freeze_cpu),
        }
        print(json.dumps({"case": name, **figures, "MB": peak_megabytes()}), flush=True)

    def settled() -> bool:
        return not (window.project_manager.session.is_paused or window.jobs.busy)

    operation("read every photo's labels", lambda: None, lambda: session.summaries.is_complete)
    tab.canvas.setFocus()
    for name, pause in (("next photo, five a second", 0.2), ("next photo, key held down", 0)):
        say(
            name,
            [
                (hands.timed(lambda: hands.press("D"), lambda: tab.canvas.shown)[0], hands.rest(pause))[0]
                for _ in range(15)
            ],
        )
    hands.rest(0.5)
    photo_id, edits = tab.box_editor.photo.id, []
    for step in range(40):
        first, *rest = tab.box_editor.boxes
        began = time.perf_counter()
        session.set_boxes(photo_id, [replace(first, x=step), *rest])
        edits.append(1000 * (time.perf_counter() - began))
        hands.rest(0.01)
    say("save one edit", edits)
    operation("show 500 boxes", lambda: tab.photo_list.go_to(CROWDED), lambda: tab.canvas.shown)
    box, canvas = tab.box_editor.boxes[0], tab.canvas
    start = canvas.to_screen((box.x + box.width / 2, box.y + box.height / 2)).toPoint()
    for name, button in (
        ("a frame of a drag among 500", Qt.MouseButton.LeftButton),
        ("a frame of a pan", Qt.MouseButton.RightButton),
    ):
        QTest.mousePress(canvas, button, pos=start)
        hands.rest(0.1)
        say(name, [hands.timed(lambda n=n: QTest.mouseMove(canvas, start + QPoint(n, n)))[0] for n in range(5, 65)])
        operation("let go", lambda button=button: QTest.mouseRelease(canvas, button, pos=start + QPoint(60, 60)))

    def freeze_of(act) -> float:
        return hands.timed(lambda: (QTimer.singleShot(0, act), hands.rest(0.4)))[1]

    filters = [freeze_of(lambda view=view: tab.filter.show_view(view)) for view in VIEWS * 2]
    filters += [freeze_of(lambda words=words: tab.filter.search.setText(words)) for words in ("123", "img_4", "9", "")]
    say("the freeze of filtering the list", filters)
    workspace = window.workspace
    operation("Review", lambda: workspace.show_tab("Review"))
    operation(
        "Statistics",
        lambda: workspace.show_tab("Statistics"),
        lambda: workspace.statistics_tab and workspace.statistics_tab.statistics,
    )
    for title in ("Train", "Predict", "Rounds", "Label"):
        operation(title, lambda title=title: workspace.show_tab(title))
    operation(
        "suggest for all, 4 s of it",
        lambda: (tab.suggest_everywhere(), hands.rest(4), tab.auto_labeller.cancel()),
        lambda: not tab.auto_labeller.busy,
    )
    operation("remove a photo", tab.photo_actions.remove.trigger, settled)
    operation("bring it back", session.history.undo, settled)
    operation("select all photos", tab.photo_list.selectAll)
    operation("merge two classes", lambda: tab.classes.merge(*session.project.classes[:2]), settled)
    operation("undo that", session.history.undo, settled)
    operation("light theme", window.appearance.actions["light"].trigger, lambda: hands.tab not in (tab, None))
    # This script must not keep the closed project alive.
    tab = session = canvas = workspace = None
    operation("close the project", window.projects.forget.trigger)
    operation("open it", lambda: window.adding.open(folder), lambda: hands.tab and settled())
    print(
        json.dumps(
            {
                "longest_freeze_ms": round(max(freezes.values())),
                "in": max(freezes, key=freezes.get),
                "MB": peak_megabytes(),
            }
        )
    )
    window.close()


@click.command(help=__doc__)
@click.argument("photo", type=click.Path(exists=True, path_type=Path))
@click.option("--photos", default=50_000, show_default=True)
@click.option("--keep", type=click.Path(path_type=Path), help="Build the project here, or use the one that is here.")
def main(photo: Path, photos: int, keep: Path | None) -> None:
    from accuracy import COMMAND
    from launch import launches, virtual_screen

    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch) / "project"
        if not folder.exists():
            build(folder, photo, photos)
        with virtual_screen(Path(scratch)) as (screen, environment):
            print(
                json.dumps({"case": "launch to first photo"} | launches([COMMAND, str(folder)], screen, environment)),
                flush=True,
            )
            shutil.rmtree(folder / "cache", ignore_errors=True)
            script = "import window, sys, pathlib; window.measure(*map(pathlib.Path, sys.argv[1:]))"
            subprocess.run(
                [sys.executable, "-c", script, folder.absolute(), scratch],
                check=True,
                cwd=Path(__file__).parent,
                env=environment,
            )


if __name__ == "__main__":
    main()
