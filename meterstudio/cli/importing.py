from pathlib import Path

import click

from meterstudio.cli.common import PATH, link_option, progress_bar, project_argument, report
from meterstudio.formats.importing import read_label_sets, take_labels
from meterstudio.project.store import Project, is_project


@click.command("import")
@project_argument
@click.argument("source", type=PATH)
@link_option
def command(project: Path, source: Path, link: bool) -> None:
    """Import COCO labels and their photos. Makes PROJECT if it is absent."""
    label_sets = read_label_sets(source)
    opened = Project(project, writable=True) if is_project(project) else Project.create(project)
    with opened, progress_bar() as progress:
        intake = take_labels(opened, label_sets, progress, link=link)
        intake.commit(opened)
    report(intake)
