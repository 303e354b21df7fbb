import math

import pytest
import torch
from helpers import UNDER_WINE
from tiny_projects import DIAL, dial_run, fill, train

from meterstudio.inference.predictor import Predictor
from meterstudio.project.runs import load_run
from meterstudio.training.tasks.dial_regression import DialRegressionTask
from meterstudio.training.trainer import Trainer
from meterstudio.training.validation import Validator
from meterstudio.training.weights import load_tensors, save_tensors


@pytest.fixture
def run(project, tmp_path):
    fill(project, [DIAL], tmp_path)
    return dial_run(project.folder, 12)


def reads(project, run):
    photo = project.file_of(next(iter(project.photos.values())))
    return math.isfinite(Predictor.of_project(project.folder, run.id).read(photo)[0].value)


def run_out_of_memory():
    if UNDER_WINE:
        raise RuntimeError("DefaultCPUAllocator: not enough memory")
    torch.empty(1 << 50)


@pytest.mark.parametrize(
    ("fault", "told", "finishes"),
    [("nan", "smaller steps", True), ("tight", "fewer pictures", True), ("none", "Memory ran out", False)],
)
def test_a_run_recovers_or_ends_with_advice_and_a_model(project, run, monkeypatch, fault, told, finishes):
    loss = DialRegressionTask.loss

    def failing(task, outputs, batch):
        if task.network.training and task.batch_size > {"nan": 8, "tight": 2, "none": 0}[fault]:
            run_out_of_memory()
        return loss(task, outputs, batch) * (math.nan if fault == "nan" and task.rate == 0.01 else 1)

    monkeypatch.setattr(DialRegressionTask, "loss", failing)
    assert any(told in warning for warning in train(project.folder, run))
    assert run.finished == finishes and reads(project, run)


def test_training_that_keeps_going_wrong_ends_with_advice_and_the_starting_model(project, run, monkeypatch):
    def ruin(trainer, seconds, progress, stop):
        for task in trainer.tasks.values():
            for parameter in task.network.parameters():
                parameter.data.fill_(math.nan)
        return {}

    monkeypatch.setattr(Trainer, "train", ruin)
    assert "lower rate" in train(project.folder, run)[-1]
    assert run.figures["score"] == pytest.approx(run.curve[0]["score"], abs=1e-3)
    assert run.can_resume and reads(project, run)


def fail_validations(monkeypatch, numbers):
    validate, calls = Validator.validate, []

    def failing(validator, model):
        calls.append(model)
        if len(calls) in numbers:
            run_out_of_memory()
        return validate(validator, model)

    monkeypatch.setattr(Validator, "validate", failing)


def test_a_validation_that_runs_out_of_memory_is_tried_again(project, run, monkeypatch):
    fail_validations(monkeypatch, {2})
    assert "fewer pictures" in train(project.folder, run)[-1]
    assert run.finished and reads(project, run)


def test_the_steps_before_a_failed_validation_are_kept(project, run, monkeypatch):
    fail_validations(monkeypatch, {2, 3})
    with pytest.raises(RuntimeError):
        train(project.folder, run)
    assert load_tensors(run.checkpoint)[0]["optimiser.dial_regressor.steps"] > 0
    resumed = load_run(project.folder, run.id)
    train(project.folder, resumed)
    assert resumed.finished and resumed.fewest_steps == 12


def test_a_run_begun_on_other_networks_starts_again_and_says_so(project, run):
    save_tensors(run.checkpoint, {"finder.heat.weight": torch.zeros(3)}, {"progress": 0.5})
    warnings = train(project.folder, run)
    assert any("other starter models" in warning for warning in warnings)
    assert reads(project, run)
