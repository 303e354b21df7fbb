"""Opening a run: a new one with its snapshot and split, or the latest that was left unfinished."""

from dataclasses import replace
from pathlib import Path

from meterstudio import UserError
from meterstudio.methods.registry import Method
from meterstudio.project.model import Kind
from meterstudio.project.runs import Run, list_runs, new_run, runs_folder
from meterstudio.project.snapshot import Snapshot, require_enough, take_snapshot
from meterstudio.project.splits import extend_split, load_split, save_split
from meterstudio.project.store import Project


def begin_run(folder: Path, method: Method, seed: int, seconds: float) -> tuple[Run, list[str]]:
    snapshot, notes = take_snapshot(Project(folder))
    require_enough(snapshot)
    if unsuited := [label_class.name for label_class in snapshot.classes if label_class.kind not in method.kinds]:
        raise UserError(f"{method.name} cannot learn these classes: {', '.join(unsuited)}.")
    states = {label_class.id for label_class in snapshot.classes if label_class.kind is Kind.STATE}
    teaches = {
        example.photo.id: {f"{b.class_id} {b.reading if b.class_id in states else ''}" for b in example.labels.boxes}
        for example in snapshot.examples
    }
    path = runs_folder(folder) / "split.xml"
    split = extend_split(load_split(path), [example.photo for example in snapshot.examples], teaches, seed)
    snapshot = Snapshot(snapshot.classes, tuple(replace(e, validation=split[e.photo.id]) for e in snapshot.examples))
    for side, examples in (("train on", snapshot.training), ("validate with", snapshot.validation)):
        if not any(example.labels.boxes for example in examples):
            raise UserError(f"No photo with a box is left to {side}. Label a few more photos, of other meters.")
    run = new_run(folder, method.name, seed, seconds)
    save_split(path, split)
    run.training_photos = len(snapshot.training)
    snapshot.save(run.snapshot)
    return run, notes


def unfinished_run(folder: Path, run_id: str | None, seconds: float | None) -> Run:
    """With `seconds`, the rest of its schedule is fitted into that time."""
    run = next((run for run in list_runs(folder) if run.can_resume and run_id in (None, run.id)), None)
    if run is None:
        raise UserError(f"{folder}: there is no unfinished run to resume.")
    run.budget = run.seconds + (seconds or max(run.budget - run.seconds, 15))
    return run
