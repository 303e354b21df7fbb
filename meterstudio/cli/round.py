"""`meterstudio round`: read photos into a round of a project, and print or save its results."""

import json
from collections import Counter
from contextlib import closing
from pathlib import Path

import click

from meterstudio import UserError
from meterstudio.allocator import return_freed_memory
from meterstudio.cli.common import PATH, json_option, link_option, progress_bar, project_argument
from meterstudio.cli.projects import opened_or_made
from meterstudio.imaging.folders import list_files
from meterstudio.inference.predictor import Predictor
from meterstudio.project.rounds import Round
from meterstudio.project.store import Project
from meterstudio.rounds.reading import ReadPhoto, RoundReader, round_called, round_for
from meterstudio.rounds.report import save_report
from meterstudio.rounds.rows import Row, number_text
from meterstudio.rounds.sheet import RoundSheet
from meterstudio.rounds.tables import Results

_OUTPUT_SUFFIXES = (".xlsx", ".csv", ".json", ".html")


@click.command("round")
@project_argument
@click.argument("paths", type=PATH, nargs=-1)
@click.option("--name", help="The round to make or add to. By default, the folder's name.")
@click.option("--output", type=PATH, multiple=True, help="Save the results as .xlsx, .csv, .json or an .html report.")
@link_option
@json_option
def command(
    project: Path, paths: tuple[Path, ...], name: str | None, output: tuple[Path, ...], link: bool, as_json: bool
) -> None:
    """Read photos into a round, and match them to the project's meters. With no PATHS, give a round's results."""
    return_freed_memory()
    for target in output:
        if target.suffix.lower() not in _OUTPUT_SUFFIXES:
            raise UserError(f"{target}: the name must end in .xlsx, .csv, .json or .html.")
        if not target.absolute().parent.is_dir():
            raise UserError(f"{target}: there is no such folder.")
    if not paths:
        opened = Project(project)
        sheet = RoundSheet.load(opened, _existing_round(opened, name))
        _print([(row.entry.name, row) for row in sheet.rows], as_json)
        _finish(sheet, output)
        return
    listing = list_files(paths)
    listing.skipped |= dict.fromkeys(listing.videos, "it is a video. Use `meterstudio read` for it.")
    for note in listing.notes_for_photos_only():
        click.echo(note, err=True)
    if not listing.photos:
        raise UserError(f"{paths[0]}: there are no photos in this folder.")
    with opened_or_made(project) as opened:
        round_ = round_called(opened, name) if name else round_for(opened, paths, listing.photos)
        round_, read = _read(opened, round_, listing.photos, link)
        sheet = RoundSheet.load(opened, round_)
        for each in read:
            if each.entry:
                _print([(str(each.file), row) for row in sheet.rows_of(each.entry.id)], as_json)
            else:
                _print_failure(each, as_json)
        _finish(sheet, output)
    if any(each.error for each in read):
        raise SystemExit(1)


def _existing_round(project: Project, name: str | None) -> Round:
    rounds = [each for each in project.records.rounds if name in (None, each.name)]
    if not rounds:
        names = ", ".join(f"“{each.name}”" for each in project.records.rounds) or "none"
        raise UserError(f"Give photos to read, or the --name of a round. The project's rounds: {names}.")
    return rounds[-1]


def _read(project: Project, round_: Round, files: list[Path], link: bool) -> tuple[Round, list[ReadPhoto]]:
    reader = RoundReader(project, round_, Predictor.of_project(project.folder, threads=1), link=link)
    read = []
    with progress_bar() as progress, closing(reader.read(files)) as photos:
        for photo in photos:
            read.append(photo)
            progress(len(read), len(files))
    reader.batch(read).commit(project)
    return reader.round, read


def _print(rows: list[tuple[str, Row]], as_json: bool) -> None:
    for image, row in rows:
        if as_json:
            click.echo(json.dumps(row.as_json() | {"image": image}))
            continue
        used = "" if row.consumption is None else f"used {number_text(row.consumption)}"
        remarks = " ".join(row.remarks)
        parts = [image, row.meter_id or "?", row.text_with_unit or "?", used]
        click.echo("  ".join(filter(None, [*parts, f"CHECK: {remarks}" if row.needs_review else remarks])))


def _print_failure(photo: ReadPhoto, as_json: bool) -> None:
    click.echo(str(photo.error), err=True)
    if as_json:
        line = dict.fromkeys(("image", "meter", "reading", "value", "unit", "previous", "consumption"))
        failure = {"image": str(photo.file), "needs_review": True, "doubts": ["no_photo"], "error": str(photo.error)}
        click.echo(json.dumps(line | failure))


def _finish(sheet: RoundSheet, output: tuple[Path, ...]) -> None:
    for problem in sheet.project.records.problems:
        click.echo(problem, err=True)
    results = Results(sheet)
    for target in output:
        if target.suffix.lower() == ".html":
            with progress_bar() as progress:
                save_report(results, target, progress)
        else:
            results.save(target)
    counts = Counter(row.needs_review for row in results.rows)
    summary = f"“{sheet.round.name}”: photos: {sheet.photo_count:,}; rows to check: {counts[True]:,}"
    click.echo(summary + (f"; meters with no photo: {len(results.missing):,}." if sheet.meters else "."), err=True)
