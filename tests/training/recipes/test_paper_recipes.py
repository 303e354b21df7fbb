"""Every method through the one loop, run format and prediction pipeline. Iterations end these runs, not the clock."""

from dataclasses import replace

import pytest
from helpers import cli
from tiny_projects import COUNTER, DIAL, DIGITS, PLATE, fill, scene, train

from meterstudio import UserError
from meterstudio.cli.settings import settings_from
from meterstudio.cli.train import command as train_command
from meterstudio.imaging.geometry import iou
from meterstudio.inference.predictor import Predictor
from meterstudio.methods.registry import METHODS
from meterstudio.methods.settings import Schedule, Settings
from meterstudio.project.snapshot import Snapshot
from meterstudio.training.run_setup import begin_run, unfinished_run
from meterstudio.training.validation import Validator

PLANS = {
    "yolov3-tiny": ([PLATE], {"detector": (110, 64)}),
    "yolov3": ([PLATE], {"detector": (110, 64)}),
    "guided-yolov3": ([PLATE], {"detector": (160, 64)}),
    "mobilenet-yolov3": ([PLATE], {"detector": (110, 64)}),
    "two-stage-yolo": ([COUNTER, *DIGITS.values()], {"detector": (110, 64), "digit_detector": (200, 64)}),
    "densenet-preset": ([COUNTER], {"digit_classifier": (200, 32)}),
    "attention-ssr": ([DIAL], {"dial_regressor": (150, 32)}),
}


def test_every_paper_has_a_plan():
    assert PLANS.keys() == {name for name, method in METHODS.items() if method.paper}


@pytest.mark.parametrize("name", PLANS)
def test_a_method_fits_a_tiny_set(name, project, tmp_path):
    classes, networks = PLANS[name]
    folder = project.folder
    fill(project, classes, tmp_path)
    batch = 4 if name == "densenet-preset" else 8
    schedules = {network: Schedule(steps, batch, 0.01, "muon", size) for network, (steps, size) in networks.items()}
    run, _ = begin_run(
        folder,
        METHODS[name],
        Settings(schedules, 0.25 if len(classes) == 1 and classes != [PLATE] else 0.0625),
        0,
        3600,
    )
    if name in ("guided-yolov3", "attention-ssr"):
        train(folder, run, stop_at=0.3)
        assert run.can_resume
        run = unfinished_run(folder, None, None)
    train(folder, run)
    assert run.finished and run.iterations == {network: steps for network, (steps, _) in networks.items()}
    assert run.curve[-1]["validation_loss"] < 0.6 * run.curve[0]["validation_loss"]

    model, right = Predictor.of_project(folder, run.id), 0
    for number in range(12):
        image, (truth, *_) = scene(number, classes)
        for best in [result for result in model.read(image) if result.label_class.id == truth.class_id][:1]:
            reads = abs(best.value - float(truth.reading)) < 1 if classes == [DIAL] else best.reading == truth.reading
            right += reads and iou(best.box, truth.bounds) >= 0.5
            assert reads or best.needs_review
    assert right >= 9
    # The same pass, with ONNX Runtime here and with PyTorch while it trained.
    exported = Validator(folder, Snapshot.load(run.snapshot), model.config, 60, 1).validate(model).figures()
    shared = exported.keys() & run.figures.keys() - {"map50_95", "score"}
    assert shared and all(exported[key] == pytest.approx(run.figures[key], abs=0.02) for key in shared)


def test_a_method_that_does_not_suit_the_classes_is_refused(project, tmp_path):
    fill(project, [COUNTER], tmp_path)
    for name, cause in (("attention-ssr", "cannot learn.*counter"), ("two-stage-yolo", "each digit")):
        with pytest.raises(UserError, match=cause):
            begin_run(project.folder, METHODS[name], METHODS[name].quick, 0, 60)
    method = METHODS["densenet-preset"]
    run, _ = begin_run(project.folder, method, replace(method.quick, template="3.png"), 0, 60)
    assert project.photos[run.settings["template"]].name == "3.png"
    with pytest.raises(UserError, match="template"):
        begin_run(project.folder, method, replace(method.quick, template="other.png"), 0, 60)
    assert "has no elu" in cli("train", project.folder, "--method", "yolov3", "--off", "elu", fails=True).stderr


@pytest.mark.parametrize("name", PLANS)
def test_settings_reach_the_command_unchanged(name):
    method = METHODS[name]
    for settings in (method.quick, replace(method.paper, off=tuple(method.additions))):
        given = train_command.make_context("train", ["project", *settings.as_options()]).params
        own = ("paper", "width", "iterations", "batch", "rate", "optimiser", "input_size", "off", "template")
        assert settings_from(method, {key: given[key] for key in own}) == settings
