import io
import json
import subprocess
import sys

import numpy as np
from PIL import Image

from meterstudio import SAMPLE_PROJECTS
from meterstudio.formats.importing import Source
from meterstudio.project.intake import take_photos
from meterstudio.project.store import Project, copy_project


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


def sample_copy(name, folder):
    copy_project(SAMPLE_PROJECTS / name, folder, name)
    return folder


def command(*arguments):
    return [sys.executable, "-m", "meterstudio", *map(str, arguments)]


def cli(*arguments, fails=False):
    done = subprocess.run(command(*arguments), capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert "Traceback" not in done.stderr, done.stderr
    assert bool(done.returncode) == fails, done.stderr
    return done


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]
