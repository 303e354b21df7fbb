"""Records of training runs. The `runs` folder belongs to the trainer, and needs no project lock."""

import json
import re
import shutil
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from meterstudio import UserError
from meterstudio.project.files import make_folders, write_atomically
from meterstudio.project.model import new_id

Figures = dict[str, float]


@dataclass
class Run:
    folder: Path
    method: str
    seed: int
    budget: float
    started: str
    training_photos: int = 0
    validation_photos: int = 0
    seconds: float = 0
    finished: bool = False
    model: str | None = None
    """The name of the folder that holds its model, once it has one."""
    figures: Figures = field(default_factory=dict)
    """The model's, on the validation photos."""
    curve: list[Figures] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def title(self) -> str:
        return self.started[:19].replace("T", " ")

    @property
    def checkpoint(self) -> Path:
        return self.folder / "checkpoint.safetensors"

    @property
    def snapshot(self) -> Path:
        return self.folder / "snapshot.xml"

    @property
    def can_resume(self) -> bool:
        return not self.finished and self.checkpoint.exists()

    @property
    def model_folder(self) -> Path:
        if not self.model or not re.fullmatch(r"[\w-]+", self.model):
            raise UserError(f"{self.folder}: this run has no model yet. Resume it, or train again.")
        return self.folder / self.model

    def save(self) -> None:
        record = asdict(self)
        del record["folder"]
        write_atomically(self.folder / "run.json", json.dumps(record, indent=1).encode())

    def discard_if_unstarted(self) -> None:
        if not (self.folder / "run.json").exists():
            shutil.rmtree(self.folder, ignore_errors=True)


def runs_folder(project: Path) -> Path:
    return project / "runs"


def new_run(project: Path, method: str, seed: int, budget: float) -> Run:
    now = datetime.now()
    folder = runs_folder(project) / f"{now:%Y%m%d-%H%M%S}-{new_id()[:6]}"
    make_folders(project, folder)
    return Run(folder, method, seed, budget, now.isoformat(timespec="milliseconds"))


def _read(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise UserError(f"{path}: cannot be read ({error}).") from error


def load_run(project: Path, run_id: str) -> Run:
    folder = runs_folder(project) / run_id
    if not re.fullmatch(r"[\w-]+", run_id) or not (folder / "run.json").is_file():
        raise UserError(f"{project}: there is no run called {run_id}.")
    try:
        return Run(folder, **_read(folder / "run.json"))
    except TypeError as error:
        raise UserError(f"{folder / 'run.json'}: not a run's record.") from error


def list_runs(project: Path) -> list[Run]:
    """Newest first. A damaged record costs only its own run."""
    runs = []
    for path in runs_folder(project).glob("*/run.json"):
        try:
            runs.append(load_run(project, path.parent.name))
        except UserError:
            continue
    return sorted(runs, key=lambda run: run.started, reverse=True)


def active_run(project: Path) -> Run | None:
    path = runs_folder(project) / "active.json"
    run_id = str(_read(path)) if path.exists() else None
    return next((run for run in list_runs(project) if run.id == run_id and run.model), None)


def activate(run: Run) -> None:
    write_atomically(run.folder.parent / "active.json", json.dumps(run.id).encode())


def describe_figures(figures: Figures) -> str:
    wording = {
        "exact": "{:.0%} of readings exactly right",
        "dial_error": "dials off by {:.1%} of full scale",
        "map50_95": "boxes mAP50-95 {:.2f}",
    }
    return ", ".join(text.format(figures[name]) for name, text in wording.items() if name in figures)
