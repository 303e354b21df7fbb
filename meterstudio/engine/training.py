"""One run from start to end, inside its wall-clock budget: train, validate, checkpoint, keep the best, export."""

import math
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from meterstudio import UserError
from meterstudio.engine.export import TorchRunner, save_model
from meterstudio.engine.loop import Trainer
from meterstudio.engine.recipe import recipe_for
from meterstudio.engine.validation import Validator
from meterstudio.engine.weights import load_tensors, save_tensors, under
from meterstudio.evaluation.metrics import Judged
from meterstudio.methods.registry import method_named
from meterstudio.project.files import make_folders
from meterstudio.project.model import new_id
from meterstudio.project.runs import Figures, Run, activate, active_run
from meterstudio.project.snapshot import Snapshot
from meterstudio.reading.model import Model
from meterstudio.synth.dice import Dice

Event = dict[str, Any]
_EXPORT_SECONDS = 0.45


class Training:
    def __init__(
        self, folder: Path, run: Run, device: torch.device, began: float, report: Callable[[Event], None]
    ) -> None:
        """`began` is the monotonic time at which the command started, from which the budget counts."""
        self._folder, self._run, self._report = folder, run, report
        self._origin = began - run.seconds
        left = run.budget - run.seconds
        snapshot = Snapshot.load(run.snapshot)
        torch.manual_seed(run.seed)
        self._recipe = recipe_for(method_named(run.method), folder, snapshot, min(left * 0.08, 7), self._warn)
        self._trainer = Trainer(self._recipe.tasks, device, run.seed + 1000 * len(run.curve))
        self._model = Model(self._recipe.description, TorchRunner(self._recipe.networks))
        workers = min(4, torch.get_num_threads()) if device.type == "cpu" else 1
        self._validator = Validator(folder, snapshot, self._recipe.description, run.budget * 0.008, workers)
        sources = self._recipe.validation_sources
        self._held_out = {t.name: t.batch(Dice(0), sources[t.name]) for t in self._recipe.tasks if t.name in sources}
        self._starting = self._weights()
        self._best, self._progress = self._starting, 0.0
        self._best_score = self._top_score = self._floor = -math.inf
        if run.checkpoint.exists():
            self._restore()

    def complete(self, stop: Callable[[], bool]) -> None:
        run = self._run
        if not run.curve:
            self._validate(None)
            self._floor = self._best_score
        while self._progress < 1 and not stop():
            self._round(stop)
        self._trainer.close()
        self._export()
        run.finished, run.seconds = self._progress >= 1, self._elapsed()
        run.save()
        if run.finished:
            run.checkpoint.unlink(missing_ok=True)
        for old in run.folder.glob("model-*"):
            if old.name != run.model:
                shutil.rmtree(old, ignore_errors=True)
        active = self._beats_active()
        if active:
            activate(run)
        self._report({"event": "finished", "run": run.id, "stopped": not run.finished, "active": active, **run.figures})

    def _elapsed(self) -> float:
        return round(time.monotonic() - self._origin, 2)

    def _warn(self, message: str) -> None:
        self._report({"event": "warning", "message": message})

    def _round(self, stop: Callable[[], bool]) -> None:
        # Early points come sooner, so that the curves move at once; validating takes at most a tenth of the time.
        check = self._validator.last_seconds
        span = min(max(self._run.budget / 14, 9 * check), 2.0 ** (len(self._run.curve) + 0.5), 60)
        self._recipe.load_more(span * 0.3)
        closing = _EXPORT_SECONDS * len(self._recipe.tasks) + check * (2.5 + bool(self._recipe.optional)) + 0.6
        left = self._run.budget - self._elapsed() - closing
        last = left < span * 1.5 + check
        span = max(left, 0.5) if last else span
        goal = 1.0 if last else self._progress + (1 - self._progress) * (span + check) / left
        began = time.monotonic()
        losses = self._trainer.train(span, (self._progress, goal), stop)
        done = min(1.0, (time.monotonic() - began) / span)
        self._progress = goal if done == 1 else self._progress + (goal - self._progress) * done
        self._validate(sum(losses.values()) if len(losses) == len(self._recipe.tasks) else None)

    def _validate(self, training_loss: float | None) -> None:
        figures = self._validator.figures(self._validator.judge(self._model))
        losses = {"training_loss": training_loss}
        if self._held_out:
            losses["validation_loss"] = sum(
                self._trainer.measure(name, batch) for name, batch in self._held_out.items()
            )
        point = {name: round(loss, 4) for name, loss in losses.items() if loss is not None and math.isfinite(loss)}
        # A few photos measure roughly, so a later model that is level within one reading counts as the better.
        noise = 0.025 + min(0.08, 1 / max(figures["readings"], 1)) * ("exact" in figures)
        self._top_score = max(self._top_score, figures["score"])
        if figures["score"] >= max(self._top_score - noise, self._floor):
            self._best, self._best_score = self._weights(), figures["score"]
        run = self._run
        run.seconds, run.validation_photos = self._elapsed(), len(self._validator)
        run.curve.append({"seconds": run.seconds, **point, **figures})
        self._report({"event": "point", **run.curve[-1]})
        if self._progress < 1:
            scores = [self._best_score, self._top_score, self._floor if run.curve[1:] else self._best_score]
            tensors = self._trainer.state() | {f"best.{name}": value for name, value in self._best.items()}
            save_tensors(run.checkpoint, tensors, {"progress": self._progress, "scores": scores})
        run.save()

    def _restore(self) -> None:
        tensors, notes = load_tensors(self._run.checkpoint)
        self._trainer.restore(tensors)
        self._best, self._progress = under("best", tensors), notes["progress"]
        self._best_score, self._top_score, self._floor = notes["scores"]
        self._validator.keep(self._run.validation_photos)

    def _weights(self) -> dict[str, Tensor]:
        state = self._trainer.state()
        return {name: value.clone() for name, value in state.items() if not name.startswith("optimiser.")}

    def _try(self, weights: dict[str, Tensor]) -> tuple[list[Judged], Figures]:
        self._trainer.restore(self._trainer.state() | weights)
        judged = self._validator.judge(self._model)
        return judged, self._validator.figures(judged)

    def _export(self) -> None:
        untuned = {name: value for name, value in self._starting.items() if name.split(".")[0] in self._recipe.optional}
        # Tuning on a few labels, some of them wrong, can spoil a reader that was already good.
        half_tuned = self._weights() | untuned
        rival = self._try(half_tuned) if untuned else None
        judged, figures = self._try(self._best)
        unchanged = [name for name in self._recipe.networks if name not in self._trainer.tasks]
        if rival and rival[1]["score"] > figures["score"] + 0.02:
            self._trainer.restore(self._trainer.state() | half_tuned)
            (judged, figures), unchanged = rival, unchanged + self._recipe.optional
        folder = self._run.folder / f"model-{new_id()[:6]}"
        make_folders(self._folder, folder)
        description = self._validator.calibrated(self._recipe.description, judged)
        save_model(folder, description, self._recipe.networks, [n for n in unchanged if n != "state_reader"])
        self._run.model, self._run.figures = folder.name, figures

    def _beats_active(self) -> bool:
        try:
            active = active_run(self._folder)
            if active is None or active.id == self._run.id:
                return True
            rival = self._validator.figures(self._validator.judge(Model.of_project(self._folder, threads=1)))
        except UserError:
            return True
        return self._run.figures["score"] >= rival["score"]
