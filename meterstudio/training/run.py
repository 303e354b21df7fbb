"""One run from start to end, inside its wall-clock budget: train, checkpoint, validate, keep the best, export."""

import math
import time
from collections.abc import Callable
from pathlib import Path

import msgspec
import torch
from torch import Tensor

from meterstudio import UserError
from meterstudio.clock import awake_time
from meterstudio.evaluation.matching import Case
from meterstudio.evaluation.promotion import compared_photos
from meterstudio.inference.predictor import Predictor
from meterstudio.kinds import new_id
from meterstudio.language import tr
from meterstudio.methods.registry import method_named
from meterstudio.methods.settings import Settings
from meterstudio.project.files import make_folders
from meterstudio.project.run_events import Point, Report, Warned
from meterstudio.project.runs import Figures, Run
from meterstudio.project.snapshot import Snapshot
from meterstudio.synth.rng import Rng
from meterstudio.training import distributed, schedule
from meterstudio.training.best_checkpoint import BestCheckpoint, network_of
from meterstudio.training.export import TorchRunner, export_seconds, save_model
from meterstudio.training.hardware import is_out_of_memory
from meterstudio.training.quantisation import calibration_batches
from meterstudio.training.recipe import TrainConfig, recipe_for
from meterstudio.training.recovery import Recovery
from meterstudio.training.tasks.task import Task
from meterstudio.training.trainer import Trainer
from meterstudio.training.validation import Validator, calibrated
from meterstudio.training.weights import load_tensors, save_tensors, under

_MAX_VALIDATION_WORKERS = 4
_SEEDS_PER_POINT = 1000
"""A resumed run moves its seed on by this for each point of its curve, so that it does not repeat its batches."""
_UNTUNED_MARGIN = 0.02
"""The starter's readers replace the tuned ones only if they score this much higher."""
_LEAST_SECONDS_TO_QUANTISE = 30
"""A shorter run would give too much of its time to that."""


class _CheckpointNotes(msgspec.Struct):
    """What a checkpoint holds beside its tensors."""

    progress: float
    scores: list[float | None]
    """It ends with the best score and the score before training."""
    records: dict[str, list[float]] = msgspec.field(default_factory=dict)
    validation_photos: int | None = None


class Training:
    """Trains a new or resumed run, and saves its model. Whether that becomes active is decided afterwards."""

    def __init__(self, folder: Path, run: Run, device: torch.device, began: float, report: Report) -> None:
        """`began` is the monotonic time at which the command started, from which the budget counts."""
        self._folder = folder
        self._run = run
        self._report = report
        self._origin = awake_time() - (time.monotonic() - began) - run.seconds
        self._snapshot = Snapshot.load(run.snapshot)
        torch.manual_seed(run.seed)
        self._recipe = recipe_for(self._train_config())
        if run.step_limit:
            for task in self._recipe.tasks:
                task.iterations = run.step_limit
        self._trainer = Trainer(self._recipe.tasks, device, run.seed + _SEEDS_PER_POINT * len(run.curve))
        self._model = Predictor.assemble(self._recipe.config, TorchRunner(self._recipe.networks))
        workers = min(_MAX_VALIDATION_WORKERS, torch.get_num_threads()) if device.type == "cpu" else 1
        seconds = schedule.validation_seconds(run.budget)
        self._validator = Validator(folder, self._snapshot, self._recipe.config, seconds, workers)
        self._recovery = Recovery(self._trainer, self._validator, self._warn)
        samplers = self._recipe.validation_samplers
        self._held_out = {
            task.name: task.batch(Rng(0), samplers[task.name]) for task in self._recipe.tasks if task.name in samplers
        }
        self._starting_weights = _copied(self._trainer.weights())
        self._best = BestCheckpoint(self._starting_weights, self._recipe.criteria)
        self._progress = 0.0
        self._losses: dict[str, float] = {}
        self._validation_seconds = 0.0
        if run.checkpoint.exists():
            self._restore()
        if distributed.are_joined():
            self._trainer.join_ranks()

    def follow(self) -> None:
        """Train under torchrun's first process, in place of `complete`."""
        self._trainer.follow(self._recipe.load_more)

    def complete(self, stop: Callable[[], bool]) -> None:
        """Train until the schedule ends or `stop` returns true, then export the best weights."""
        if self._run.curve:
            # A checkpoint is saved before its weights are validated.
            _, figures = self._validate()
            self._best.offer(figures, self._trainer.weights())
        else:
            self._add_point()
        while self._progress < 1 and not stop() and not self._recovery.gave_up:
            self._round(stop)
        self._trainer.close()
        self._export()
        self._run.finished = self._progress >= 1
        self._run.seconds = self._elapsed()
        self._run.review = None
        self._run.save()
        self._run.tidy()

    def _train_config(self) -> TrainConfig:
        run = self._run
        return TrainConfig(
            method=method_named(run.method),
            settings=msgspec.convert(run.settings, Settings) if run.settings else None,
            folder=self._folder,
            snapshot=self._snapshot,
            seed=run.seed,
            seconds=schedule.first_load_seconds(run.budget - run.seconds),
            warn=self._warn,
        )

    def _elapsed(self) -> float:
        return round(awake_time() - self._origin, 2)

    def _warn(self, message: str) -> None:
        self._report(Warned(message))

    def _round(self, stop: Callable[[], bool]) -> None:
        """Load more photos, train for a while, and add a point to the curves."""
        seconds = schedule.round_seconds(self._run.budget, len(self._run.curve), self._validation_seconds)
        if distributed.are_joined():
            distributed.broadcast_command(distributed.LOAD, seconds * schedule.LOADING_SHARE)
        self._recipe.load_more(seconds * schedule.LOADING_SHARE)
        left = self._run.budget - self._elapsed() - self._closing_seconds()
        seconds, goal = schedule.fit_round(seconds, left, self._progress, self._validation_seconds)
        began = awake_time()
        try:
            self._losses |= self._trainer.train(seconds, (self._progress, goal), stop)
        except Exception as error:
            if not is_out_of_memory(error) or distributed.are_joined():
                raise
            self._recovery.from_lack_of_memory()
            return
        if self._trainer.has_diverged:
            self._recovery.from_divergence(self._best.weights)
            return
        share_of_round = (awake_time() - began) / seconds
        if self._trainer.share_done >= 1:
            self._progress = 1.0
        elif share_of_round >= 1:
            self._progress = goal
        else:
            self._progress += (goal - self._progress) * share_of_round
        self._add_point()

    def _closing_seconds(self) -> float:
        """About how long the last validation, the export and the comparison with the model in use will take."""
        validated = len(self._validator)
        compared = len(compared_photos(self._snapshot, validated))
        passes = schedule.CLOSING_PASSES + schedule.COMPARISON_PASSES * compared / validated
        if self._recipe.optional:
            passes += 1
        exporting = sum(export_seconds(task.network, quantise=self._quantises(task)) for task in self._recipe.tasks)
        return exporting + passes * self._validation_seconds + schedule.CLOSING_OVERHEAD

    def _quantises(self, task: Task) -> bool:
        is_worth_it = self._run.budget >= _LEAST_SECONDS_TO_QUANTISE
        return is_worth_it and method_named(self._run.method).network(task.name).is_quantised

    def _add_point(self) -> None:
        # Validating may run out of memory, which must not cost the steps since the last point.
        self._save_checkpoint()
        _, figures = self._validate()
        self._best.offer(figures, self._trainer.weights())
        figures = self._current_losses() | figures
        run = self._run
        run.seconds = self._elapsed()
        run.validation_photos = len(self._validator)
        run.iterations = {name: self._trainer.steps(name) for name in self._trainer.tasks}
        run.curve.append({"seconds": run.seconds, **figures})
        # The window draws from the record, so that comes first.
        run.save()
        self._report(Point(run.seconds, round(self._trainer.share_done, 4), figures))

    def _current_losses(self) -> Figures:
        """The sums over all networks, where they are known and finite."""
        losses = {}
        if len(self._losses) == len(self._recipe.tasks):
            losses["training_loss"] = sum(self._losses.values())
        if self._held_out:
            try:
                losses["validation_loss"] = sum(self._trainer.measure(*each) for each in self._held_out.items())
            except Exception as error:
                # These batches keep their size when training's shrink, and they only draw a curve.
                if not is_out_of_memory(error):
                    raise
        return {name: round(loss, 4) for name, loss in losses.items() if math.isfinite(loss)}

    def _save_checkpoint(self) -> None:
        best = self._best
        tensors = self._trainer.state() | {f"best.{name}": value for name, value in best.weights.items()}
        notes = _CheckpointNotes(self._progress, [best.top, best.floor], best.records, len(self._validator) or None)
        save_tensors(self._run.checkpoint, tensors, msgspec.to_builtins(notes))

    def _restore(self) -> None:
        tensors, record = load_tensors(self._run.checkpoint)
        if any(key not in tensors or tensors[key].shape != each.shape for key, each in self._trainer.state().items()):
            self._warn(tr("This run was begun with other starter models, so it starts again from the present ones."))
            self._run.curve = []
            return
        try:
            notes = msgspec.convert(record, _CheckpointNotes)
            top, floor = notes.scores[-2:]
            self._trainer.restore(tensors)
        except (KeyError, RuntimeError, ValueError, msgspec.ValidationError) as error:
            raise UserError(
                tr("{file}: it does not fit this run, which cannot be resumed. Train again.", file=self._run.checkpoint)
            ) from error
        self._progress = notes.progress
        # Copies, since tensors that map the checkpoint would stop Windows from replacing it.
        self._best = BestCheckpoint(_copied(under("best", tensors)), self._recipe.criteria, top, floor, notes.records)
        self._run.iterations = {name: self._trainer.steps(name) for name in self._trainer.tasks}
        if photos := notes.validation_photos or self._run.validation_photos:
            self._validator.keep(photos)

    def _validate(self) -> tuple[list[Case], Figures]:
        """Measure the networks as they stand. If memory runs short, try once more with less."""
        try:
            return self._measure()
        except Exception as error:
            if not is_out_of_memory(error):
                raise
        # Outside the handler, whose traceback holds on to the tensors of the failed pass.
        self._recovery.from_lack_of_memory_in_validation()
        return self._measure()

    def _measure(self) -> tuple[list[Case], Figures]:
        began = awake_time()
        measurement = self._validator.validate(self._model)
        own = self._recipe.figures(self._model, measurement.cases, self._validator.images)
        self._validation_seconds = awake_time() - began
        return measurement.cases, measurement.figures() | {name: round(value, 4) for name, value in own.items()}

    def _validate_weights(self, weights: dict[str, Tensor]) -> tuple[list[Case], Figures]:
        self._trainer.load_weights(weights)
        return self._validate()

    def _export(self) -> None:
        """Save the best checkpoint, or the last one with untuned readers if that is better."""
        recipe = self._recipe
        untrained = [name for name in recipe.networks if name not in self._trainer.tasks]
        untuned = {name: value for name, value in self._starting_weights.items() if network_of(name) in recipe.optional}
        partly_tuned = _copied(self._trainer.weights()) | untuned if untuned else None
        cases, figures = self._validate_weights(self._best.weights)
        if partly_tuned:
            # Tuning on a few labels, some of them wrong, can spoil a reader that was already good.
            other_cases, other_figures = self._validate_weights(partly_tuned)
            if other_figures["score"] > figures["score"] + _UNTUNED_MARGIN:
                cases = other_cases
                figures = other_figures
                untrained += recipe.optional
            else:
                self._trainer.load_weights(self._best.weights)
        folder = self._run.folder / f"model-{new_id()[:6]}"
        make_folders(self._folder, folder)
        unchanged = [name for name in untrained if name in recipe.from_starter]
        batches = {task.name: calibration_batches(task) for task in recipe.tasks if self._quantises(task)}
        save_model(folder, calibrated(recipe.config, cases), recipe.networks, batches, unchanged)
        self._run.model = folder.name
        self._run.figures = figures


def _copied(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name: value.clone() for name, value in weights.items()}
