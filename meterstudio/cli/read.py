import json
import math
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from meterstudio import UserError
from meterstudio.cli.common import PATH, json_option
from meterstudio.imaging.decoding import PhotoError, photo_files
from meterstudio.project.model import Kind, Scale
from meterstudio.reading.model import MIN_SCORE, Model
from meterstudio.reading.results import Result


@click.command("read")
@click.argument("paths", type=PATH, nargs=-1, required=True)
@click.option("--project", type=PATH, help="Use this project's active model, not the starter models.")
@click.option("--run", "run_id", help="Use this run of the project, not the active one.")
@click.option(
    "--as", "cut_to", type=click.Choice(["digits", "dial"], False), help="Each picture is already cut to one."
)
@click.option("--min-score", type=click.FloatRange(0, 1), default=MIN_SCORE, show_default=True)
@click.option("--range", "span", type=(float, float), metavar="MIN MAX", help="The range of the dials.")
@click.option("--digits", type=click.IntRange(1, 19), help="How many digits the counters have.")
@click.option("--decimals", type=click.IntRange(0, 19), help="How many of them are decimals.")
@click.option("--unit")
@json_option
def command(
    paths: tuple[Path, ...],
    project: Path | None,
    run_id: str | None,
    cut_to: str | None,
    min_score: float,
    span: tuple[float, float] | None,
    digits: int | None,
    decimals: int | None,
    unit: str | None,
    as_json: bool,
) -> None:
    """Read photos, or folders of them. Fails if any is unreadable, after reading the rest."""
    if run_id and not project:
        raise click.UsageError("--run needs --project.")
    if span and (span[0] == span[1] or not math.isfinite(span[1] - span[0])):
        raise click.BadParameter("give two different numbers.", param_hint="--range")
    if not (files := photo_files(list(paths))):
        raise UserError(f"{paths[0]}: there are no photos in this folder.")
    # Many photos go fastest with a core each.
    workers = min(os.cpu_count() or 1, 8) if len(files) > 3 else 1
    threads = 1 if workers > 1 else None
    model = Model.of_project(project, run_id, threads) if project else Model.load(threads=threads)
    model = model.with_scale(Kind.DIGITS, Scale(unit, digits, decimals))
    model = model.with_scale(Kind.DIAL, Scale(unit, None, None, *(span or (None, None))))

    def read(file: Path) -> list[Result] | PhotoError:
        try:
            return model.read(file, Kind(cut_to) if cut_to else None, min_score)
        except PhotoError as error:
            return error

    failed, pool = False, ThreadPoolExecutor(workers)
    try:
        for file, results in zip(files, pool.map(read, files), strict=True):
            if isinstance(results, PhotoError):
                failed = True
                click.echo(str(results), err=True)
                if as_json:
                    click.echo(json.dumps({"image": str(file), "error": str(results)}))
            elif as_json:
                click.echo(json.dumps({"image": str(file), "objects": [result.as_json() for result in results]}))
            else:
                click.echo("\n".join(f"{file}  {line}" for line in map(_line, results)) or f"{file}  no meter found")
    finally:
        pool.shutdown(cancel_futures=True)
    if failed:
        raise SystemExit(1)


def _line(result: Result) -> str:
    check = f"  CHECK: {result.doubt}" if result.doubt else ""
    return f"{result.label_class.name}  {result.text}  {result.confidence:.0%}{check}"
