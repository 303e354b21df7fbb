import math
from dataclasses import replace

import numpy as np
import pytest
from helpers import add_photos, cli, encoded, json_lines, sample, sample_copy
from PIL import Image
from tiny_projects import default_run, train

from meterstudio.evaluation.promotion import review_run
from meterstudio.inference.predictor import Predictor
from meterstudio.kinds import Kind, LabelClass, Scale
from meterstudio.methods.registry import DEFAULT_METHOD
from meterstudio.project.model import Box, Labels
from meterstudio.project.snapshot import take_snapshot
from meterstudio.project.store import Project
from meterstudio.synth.generators import CHARACTERS, character_photo
from meterstudio.synth.sample_projects import TameDice, device_photo
from meterstudio.training.recipe import TrainConfig
from meterstudio.training.recipes.find_and_read import FindAndReadRecipe


def test_the_device_sample_learns_all_seven_features_and_becomes_active(tmp_path):
    folder = sample_copy("metering-devices", tmp_path / "devices")
    run = default_run(folder, steps=1)
    train(folder, run, finder=45, state_reader=35)
    assert review_run(folder, run).is_active
    assert run.curve[0]["exact"] < 0.5 and run.figures["exact"] > 0.75

    with Project(folder, writable=True) as project:
        project.change(classes=[replace(c, name=c.name.upper()) for c in reversed(project.classes)])
    model, right = Predictor.of_project(folder), set()
    for seed in range(100, 105):
        scene = device_photo(TameDice(seed))
        readings = {result.label_class.name: result.reading for result in reversed(model.read(encoded(scene.image)))}
        right |= {mark.name for mark in scene.annotations if readings.get(mark.name.upper()) == mark.reading}
    assert len(right) == 7


def relabelled_gauges(tmp_path, scale, value_of):
    with Project(sample_copy("pressure-gauges", tmp_path / "gauges"), writable=True) as project:
        labels = {photo_id: project.labels(photo_id) for photo_id in project.photos}
        for photo_id, each in labels.items():
            labels[photo_id] = replace(
                each, boxes=tuple(replace(b, reading=f"{value_of(float(b.reading) / 10):.2f}") for b in each.boxes)
            )
        project.change(classes=[replace(project.classes[0], scale=scale)], labels=labels)
    return project


def test_typed_values_teach_an_uneven_scale(tmp_path):
    def uneven(fraction):
        return 100 * fraction + 12 * math.sin(fraction * math.pi)

    project = relabelled_gauges(tmp_path, Scale(maximum=100), uneven)
    run = default_run(project.folder, steps=3)
    train(project.folder, run)
    assert review_run(project.folder, run).is_active and run.figures["dial_error"] < 0.02
    model, errors = Predictor.of_project(project.folder), []
    for file, boxes in sample("pressure-gauges"):
        errors.append(abs(model.read(file)[0].value - uneven(float(boxes["pressure"].reading) / 10)))
    assert np.median(errors) < 1.2


def test_typed_values_teach_a_range_that_was_never_entered(tmp_path):
    project = relabelled_gauges(tmp_path, Scale(), lambda fraction: -20 + 80 * fraction)
    snapshot, _ = take_snapshot(project)
    recipe = FindAndReadRecipe(TrainConfig(DEFAULT_METHOD, None, project.folder, snapshot, 0, 60, pytest.fail))
    assert recipe.config.priors_of(project.classes[0]).range == pytest.approx((-20, 60), abs=1.5)


def test_character_boxes_give_characters_and_a_row(tmp_path):
    classes = {name: LabelClass(name, Kind.CHARACTER) for name in CHARACTERS}
    rng, truths = TameDice(0), {}
    with Project.create(tmp_path / "characters") as project:
        project.change(classes=list(classes.values()))
        for number in range(50):
            scene = character_photo(rng, counters=1)
            Image.fromarray(scene.image).save(file := tmp_path / f"{number}.png")
            row, *characters = scene.annotations
            truths[file] = row.reading
            if number < 40 and characters:
                (photo_id,) = add_photos(project, [file]).photos
                boxes = [Box(classes[m.name].id, *m.bounds[:2], *np.ptp(m.quad, axis=0).tolist()) for m in characters]
                project.change(labels={photo_id: Labels(tuple(boxes), covers=tuple(c.id for c in classes.values()))})
    run = default_run(project.folder, steps=12)
    train(project.folder, run)
    assert review_run(project.folder, run).is_active
    right = 0
    for line, truth in zip(
        json_lines(cli("read", "--json", "--project", project.folder, *list(truths)[40:])),
        list(truths.values())[40:],
        strict=True,
    ):
        rows = [each for each in line["objects"] if each["kind"] == "digits"]
        right += [row["reading"].replace(".", "") for row in rows] == [truth.replace(".", "")]
        assert all(row["needs_review"] or row["reading"].replace(".", "") == truth.replace(".", "") for row in rows)
    assert right >= 5
