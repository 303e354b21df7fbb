import contextlib
import json
import math
import os
import signal
import sys
import threading
from pathlib import Path
from typing import Any

import click

from meterstudio.cli import STARTED
from meterstudio.cli.common import device_option, json_option, project_argument
from meterstudio.methods.registry import DEFAULT_METHOD, SHORTEST_TRAINING, method_named
from meterstudio.project import locks
from meterstudio.project.files import make_folders
from meterstudio.project.runs import describe_figures, runs_folder
from meterstudio.project.store import project_classes


@click.command("train")
@project_argument
@click.option(
    "--seconds", type=click.FloatRange(SHORTEST_TRAINING, 7 * 86400), help="Time for the whole command. Default: 120."
)
@click.option("--method", default=DEFAULT_METHOD.name, show_default=True)
@click.option("--seed", type=click.IntRange(0, 2**31), default=0)
@device_option
@click.option("--resume", is_flag=True, help="Go on with the latest unfinished run.")
@click.option("--run", "run_id", help="The run to resume, if not the latest.")
@json_option
@click.option("--stop-with-input", is_flag=True, hidden=True)
def command(
    project: Path,
    seconds: float | None,
    method: str,
    seed: int,
    device: str,
    resume: bool,
    run_id: str | None,
    as_json: bool,
    stop_with_input: bool,
) -> None:
    """Train a model. Ctrl+C stops early and keeps the best so far."""
    from meterstudio.engine.opening import begin_run, unfinished_run

    if seconds and math.isnan(seconds):
        raise click.BadParameter("not a number.", param_hint="--seconds")
    chosen, stop = method_named(method), _stop_on_signals()
    report = _print_json if as_json else _print_text
    project_classes(project)
    make_folders(project, runs_folder(project))
    unlock = locks.acquire(runs_folder(project), f"{project}: this project is already being trained.")
    if resume or run_id:
        run, notes = unfinished_run(project, run_id, seconds), list[str]()
    else:
        run, notes = begin_run(project, chosen, seed, seconds or chosen.seconds)
    try:
        report(
            {
                "event": "started",
                "run": run.id,
                "seconds": run.seconds,
                "budget": run.budget,
                "photos": run.training_photos,
            }
        )
        for note in notes:
            report({"event": "warning", "message": note})
        from meterstudio.engine.hardware import choose_device
        from meterstudio.engine.training import Training

        if stop_with_input:
            # Not sooner: on Windows, a thread that waits for input can block the loading of libraries.
            threading.Thread(target=_stop_at_end_of_input, args=(stop,), daemon=True).start()
        Training(project, run, choose_device(device), STARTED, report).complete(stop.is_set)
    finally:
        run.discard_if_unstarted()
        unlock()


def _stop_at_end_of_input(stop: threading.Event) -> None:
    """The window asks for a stop by closing our input, which also happens if it crashes."""
    os.read(sys.stdin.fileno(), 1)
    stop.set()


def _stop_on_signals() -> threading.Event:
    stop = threading.Event()

    def interrupted(number: int, _: object) -> None:
        stop.set()
        signal.signal(number, signal.SIG_DFL)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, interrupted)
    return stop


def _print_json(event: dict[str, Any]) -> None:
    with contextlib.suppress(BrokenPipeError):
        click.echo(json.dumps(event))


def _print_text(event: dict[str, Any]) -> None:
    match event["event"]:
        case "started":
            click.echo(
                f"Training on {event['photos']} photos for {event['budget'] - event['seconds']:.0f} s.", err=True
            )
        case "warning":
            click.echo(event["message"], err=True)
        case "point":
            click.echo(f"{event['seconds']:5.0f} s  {describe_figures(event)}", err=True)
        case "finished":
            outcome = "is now active" if event["active"] else "validates worse than the active run, which stays active"
            click.echo(f"Run {event['run']} {outcome}. On validation photos: {describe_figures(event)}.")
