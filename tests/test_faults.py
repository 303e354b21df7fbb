"""Kills, failing disks, bad input and damaged models."""

import io
import os
import shutil
import struct
import subprocess
import sys
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from fuzzing import READERS, Fuzzer
from helpers import command, files_of, go_on, json_lines, noise_photo, sample, sample_copy, starter_run
from PIL import Image

from meterstudio import UserError
from meterstudio.evaluation.run import run_model
from meterstudio.evaluation.selection import choose_photos
from meterstudio.inference.class_mapping import candidate_classes
from meterstudio.inference.config import ModelConfig
from meterstudio.inference.predictor import Predictor
from meterstudio.kinds import Kind, LabelClass
from meterstudio.project.files import SaveError
from meterstudio.project.model import Box, Labels
from meterstudio.project.runs import active_run
from meterstudio.project.store import Project

COUNTER = LabelClass("counter", Kind.DIGITS)
ONE_BOX = Labels((Box(COUNTER.id, 1, 2, 30, 10, reading="007"),))

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs fork and resource limits.")


@on_linux
@pytest.mark.parametrize(("work", "kills"), [("editing", 100), ("training", 3)])
def test_kills_at_random_moments_lose_nothing(tmp_path, work, kills):
    script = [sys.executable, Path(__file__).with_name("killing.py"), work, tmp_path, str(kills)]
    done = subprocess.run(script, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]


@pytest.mark.parametrize("reader", READERS)
def test_spoilt_files_are_refused_or_leave_a_sound_project(tmp_path, reader):
    fuzzer = Fuzzer(reader, tmp_path)
    assert sum(bool(fuzzer.attempt(seed)) for seed in range(25))


def test_a_folder_that_vanishes_and_returns_keeps_its_labels_and_the_new_edit(filled, tmp_path):
    first, second, _ = filled.photos
    filled.change(classes=[COUNTER], labels={first: ONE_BOX, second: ONE_BOX})
    filled.close()
    with Project(filled.folder, writable=True) as project:
        project.labels(first)
        project.folder.rename(tmp_path / "unplugged")
        with pytest.raises(UserError, match="folder is gone"):
            project.labels(second)
        with pytest.raises(SaveError):
            project.change(labels={first: Labels(checked=True)})
        (tmp_path / "unplugged").rename(project.folder)
        project.save_pending()
        assert project.labels(second).boxes == ONE_BOX.boxes and Project(project.folder).labels(first).checked


def limited(limit, *arguments):
    return subprocess.run([*limit, *command(*arguments)], capture_output=True, text=True, timeout=60)


@on_linux
def test_a_disk_that_fills_or_cannot_be_written_is_named_and_nothing_changes(filled, tmp_path):
    filled.close()
    before, new = files_of(filled.folder), noise_photo(tmp_path / "new.png", 9)
    full = limited(["prlimit", "--fsize=500"], "add", filled.folder, new)
    for path in (filled.folder, *filled.folder.rglob("*")):
        path.chmod(0o555)
    # Root may write anywhere, unless it gives that right up.
    locked = limited(["setpriv", "--bounding-set=-dac_override"] * (os.getuid() == 0), "add", filled.folder, new)
    assert "could not be saved (File too large)" in full.stderr and "(Permission denied)" in locked.stderr
    assert files_of(filled.folder) == before


@on_linux
def test_200_megapixels_open_and_bad_photos_are_refused_within_2_gigabytes(tmp_path):
    Image.new("L", (16320, 12240), 128).save(tmp_path / "0.jpg", quality=10)
    Image.new("RGB", (8, 8)).save(small := io.BytesIO(), "PNG")
    for name, side in (("1.png", 16000), ("2.png", 2**31 - 1)):
        header = b"IHDR" + struct.pack(">II", side, side) + small.getvalue()[24:29]
        (tmp_path / name).write_bytes(
            small.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + small.getvalue()[33:]
        )
    with (tmp_path / "3.jpg").open("wb") as file:
        file.truncate(2 << 30)
    large, *refused = json_lines(limited(["prlimit", f"--data={2 << 30}"], "read", "--json", tmp_path))
    assert large["objects"] == []
    assert all(cause in line["error"] for line, cause in zip(refused, ("damaged", "260 mega", "1 GB"), strict=True))


def test_a_model_whose_classes_do_not_fit_its_finder_is_refused():
    starter, (photo, _) = Predictor.load(), next(sample("wheel-counters"))
    *classes, last = starter.config.classes
    for wrong in (classes, [*classes, replace(last, kind=Kind.DIAL)]):
        with pytest.raises(UserError, match="damaged"):
            Predictor.assemble(replace(starter.config, classes=tuple(wrong)), starter.run).read(photo)


def test_a_damaged_model_is_named_and_never_read_with(tmp_path):
    run, (photo, _) = (
        starter_run(folder := sample_copy("wheel-counters", tmp_path / "p")),
        next(sample("wheel-counters")),
    )
    (folder / "runs/active.json").write_text("{")
    assert active_run(folder) == run
    replace(ModelConfig.load(run.model_folder), generation=1).save(run.model_folder)
    with pytest.raises(UserError, match=r"model\.json.*damaged"):
        Predictor.of_project(folder).read(photo)
    replace(ModelConfig.load(run.model_folder), generation=3).save(run.model_folder)
    with (run.model_folder / "digit_reader.onnx").open("r+b") as file:
        file.seek(1_000_000)
        file.write(bytes(64))
    with pytest.raises(UserError, match=r"digit_reader.onnx.*damaged"):
        Predictor.of_project(folder).read(photo)
    shutil.rmtree(run.model_folder)
    with pytest.raises(UserError, match=r"model\.json"):
        Predictor.of_project(folder)


def test_an_old_model_gives_nothing_to_a_class_that_has_become_another(tmp_path):
    run, (photo, _) = (
        starter_run(folder := sample_copy("wheel-counters", tmp_path / "p")),
        next(sample("wheel-counters")),
    )
    with Project(folder, writable=True) as project:
        project.change(classes=[replace(project.classes[0], name="lamp", kind=Kind.STATE)])
    results = Predictor.of_project(folder).read(photo)
    assert results[0].label_class.name == "counter" and not candidate_classes(
        results[0].label_class, project.classes, generic=False
    )
    with pytest.raises(UserError, match="knows none"):
        run_model(project, run, choose_photos(project, [run], None, go_on), go_on)
