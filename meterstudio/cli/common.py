"""What several commands share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from meterstudio.project.intake import Intake, Progress

PATH = click.Path(path_type=Path, readable=False)
project_argument = click.argument("project", type=PATH)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
link_option = click.option("--link", is_flag=True, help="Leave the photos where they are, and do not copy them in.")
device_option = click.option("--device", type=click.Choice(["auto", "cpu", "cuda", "mps"], False), default="auto")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    with click.progressbar(length=1000, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:

        def advance(done: int, total: int) -> bool:
            bar.update(1000 * done // max(total, 1) - bar.pos)
            return True

        yield advance


def report(intake: Intake) -> None:
    for line in (*intake.notes, intake.summary):
        click.echo(line, err=True)
