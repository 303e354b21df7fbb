import io
import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

from meterstudio import SAMPLE_PROJECTS, STARTER_MODEL
from meterstudio.formats.importing import Source
from meterstudio.inference.predictor import Predictor
from meterstudio.project.import_batch import take_photos
from meterstudio.project.runs import activate, new_run
from meterstudio.project.snapshot import take_snapshot
from meterstudio.project.store import Project, copy_project

UNDER_WINE = sys.platform == "win32" and "WINEPREFIX" in os.environ
"""Wine 8 corrupts its heap when PyTorch's C++ throws in a thread."""


def noise_photo(path, seed=0, size=(320, 240)):
    path.parent.mkdir(parents=True, exist_ok=True)
    blocks = np.random.default_rng(seed).integers(0, 256, (12, 16, 3), np.uint8)
    Image.fromarray(blocks).resize(size).save(path)
    return path


def add_photos(project, files, **options):
    intake = take_photos(project, files, lambda done, total: True, **options)
    intake.commit(project)
    return intake


def go_on(done, total):
    return True


def import_into(project, path, **options):
    with Source(path, go_on) as source:
        intake = source.take(project, lambda photo, label_class: None, go_on, **options)
    intake.commit(project)
    return intake


def encoded(pixels):
    Image.fromarray(pixels).save(file := io.BytesIO(), "BMP")
    return file.getvalue()


def sample(name):
    """Each labelled photo of a sample project: its file, and its boxes by class name."""
    project = Project(SAMPLE_PROJECTS / name)
    for photo in project.photos.values():
        if boxes := project.labels(photo.id).boxes:
            yield project.file_of(photo), {project.class_by_id(box.class_id).name: box for box in boxes}


def clear_counters():
    """Those of the sample's counters that the starter models are sure of, as `sample` gives them."""
    from meterstudio.inference.predictor import Predictor

    starter = Predictor.load(threads=1).with_options(text=False)
    return ((file, boxes) for file, boxes in sample("wheel-counters") if starter.read(file)[0].confidence > 0.98)


def sample_copy(name, folder):
    copy_project(SAMPLE_PROJECTS / name, folder, name)
    return folder


def command(*arguments):
    return [sys.executable, "-m", "meterstudio", *map(str, arguments)]


def cli(*arguments, fails=False):
    done = subprocess.run(command(*arguments), capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)
    assert "Traceback" not in done.stderr, done.stderr
    assert bool(done.returncode) == fails, done.stderr
    return done


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def files_of(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def write_video(path, frames, rate=30):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), rate, frames[0].shape[1::-1])
    for frame in frames:
        writer.write(np.ascontiguousarray(frame[..., ::-1]))
    writer.release()
    return path


def starter_run(folder, validation=4):
    """A run whose model is the starter's in the project's one class, which costs no training."""
    snapshot, _ = take_snapshot(Project(folder))
    run = new_run(folder, "find-and-read", 0, 10)
    examples = (replace(each, validation=place < validation) for place, each in enumerate(snapshot.examples))
    replace(snapshot, examples=tuple(examples)).save(run.snapshot)
    run.model, run.finished, run.curve = "model-0", True, [{"seconds": 1, "score": 1}, {"seconds": 9, "score": 2}]
    shutil.copytree(STARTER_MODEL, run.model_folder, ignore=shutil.ignore_patterns("weights.*"))
    Predictor.load().for_classes(snapshot.classes).config.save(run.model_folder)
    run.save()
    activate(run)
    return run
