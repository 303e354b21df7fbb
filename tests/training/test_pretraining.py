"""Pretraining's parts, and a tiny run of the command."""

import io
import subprocess
import sys
import zipfile

import numpy as np
import pytest
import torch
from PIL import Image

from meterstudio.synth.photographed import PhotographedParts
from meterstudio.synth.rng import Rng
from meterstudio.training.networks.backbone import Backbone
from meterstudio.training.pretraining.batch_augment import augment
from meterstudio.training.pretraining.replay import ReplayBuffer, ReplayedTask
from meterstudio.training.pretraining.streams import STREAMS
from meterstudio.training.starter import STARTER, new_network
from meterstudio.training.tasks.task import stacked
from meterstudio.training.weights import load_tensors, save_tensors

CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    """Grey stand-ins for the photographed parts."""
    folder = tmp_path_factory.mktemp("photos")
    Image.new("RGB", (20, 32), "grey").save(jpeg := io.BytesIO(), "JPEG")
    labels = {"wheels": [f"{tenth / 10}" for tenth in range(100)], "segments": "0123456789", "needles": ["2.5"]}
    for name, each in labels.items():
        with zipfile.ZipFile(folder / f"{name}.zip", "w") as archive:
            for label in each:
                archive.writestr(f"all/{label}_0.jpg", jpeg.getvalue())
    return folder


def published_like(backbone):
    """An unfrozen backbone's weights, under the names that timm gives them."""
    blocks = [f"blocks.{stage}.{index}" for stage in (0, 1) for index in (0, 1)]
    names = [("conv_stem", "bn1"), *((f"{block}.conv", f"{block}.bn1") for block in blocks)]
    for stage, bottlenecks in ((2, backbone.middle), (3, backbone.coarse)):
        for index, bottleneck in enumerate(bottlenecks):
            layers = [layer for layer in bottleneck.layers if isinstance(layer, torch.nn.Conv2d)]
            parts = ["dw_start"] * (layers[0].groups > 1) + ["pw_exp"] + ["dw_mid"] * (layers[-2].groups > 1)
            prefixes = [f"blocks.{stage}.{index}.{part}" for part in [*parts, "pw_proj"]]
            names += [(f"{prefix}.conv", f"{prefix}.bn") for prefix in prefixes]
    convolutions = [layer for layer in backbone.modules() if isinstance(layer, torch.nn.Conv2d)]
    published = {}
    for layer, (convolution, norm) in zip(convolutions, names, strict=True):
        published |= {f"{convolution}.weight": layer.weight} | layer.norm.state_dict(prefix=f"{norm}.")
    return dict(sorted(published.items()))


def test_the_backbone_loads_published_weights_and_folds_their_norms():
    torch.manual_seed(0)
    images = torch.randint(0, 256, (4, 64, 64, 3), dtype=torch.uint8)
    original, loaded = Backbone(), Backbone()
    original.unfreeze()
    original(images)
    loaded.unfreeze()
    loaded.load_published(published_like(original))
    loaded.freeze()
    for ours, theirs in zip(loaded(images), original.eval()(images), strict=True):
        torch.testing.assert_close(ours, theirs, atol=1e-4, rtol=1e-3)
    assert loaded.state_dict().keys() == Backbone().state_dict().keys()


def test_a_full_buffer_keeps_the_latest_examples():
    buffer = ReplayBuffer(CPU, most_bytes=4)
    for start in (0, 3):
        buffer.add({"image": torch.arange(start, start + 3, dtype=torch.uint8)[:, None]})
    assert set(buffer.draw(200)["image"].flatten().tolist()) == {2, 3, 4, 5}


def test_augmentation_keeps_red_redder_than_grey():
    torch.manual_seed(0)
    images = torch.full((32, 16, 32, 3), 120, dtype=torch.uint8)
    images[:, :, 16:] = torch.tensor([200, 40, 40], dtype=torch.uint8)
    augmented = augment(images, blur=1).float()
    redness = augmented[..., 0] - augmented[..., 1]
    assert (redness[:, :, 20:].mean((1, 2)) > redness[:, :, :12].mean((1, 2))).all()
    assert augmented.mean((1, 2, 3)).std() > 10


@pytest.mark.parametrize("name", STREAMS)
def test_every_network_gets_a_finite_loss_from_its_stream(photos, name):
    plan, rng = STREAMS[name], Rng(0)
    stream = plan.build({each: new_network(each, STARTER) for each in plan.networks}, PhotographedParts(photos))
    losses = {}
    for feed in stream.feeds:
        examples = [feed.tasks[0].example(feed.prepare(stream.generate(rng), rng), rng) for _ in range(2)]
        buffer = ReplayBuffer(CPU, 1e6)
        buffer.add({key: torch.from_numpy(array) for key, array in stacked(examples).items()})
        for task in feed.tasks:
            batch = ReplayedTask(task, buffer, feed.blur, batch_size=2, rate=0).batch(rng)
            losses[task.name] = task.loss(task.network(batch["image"]), batch).item()
    assert losses.keys() == set(plan.networks)
    assert np.isfinite(list(losses.values())).all()


def test_a_tiny_pretraining_goes_on_from_its_checkpoint(photos, tmp_path):
    checkpoint = tmp_path / "text_reader.safetensors"
    before = new_network("text_reader", STARTER).state_dict()
    save_tensors(checkpoint, before, {"seconds": 0, "examples": 1000})
    options = ["--only", "text_reader", "--device", "cpu", "--effort", "2e-6"]
    subprocess.run([sys.executable, "-m", "meterstudio", "pretrain", photos, tmp_path, *options], check=True)
    after, notes = load_tensors(checkpoint)
    assert notes["examples"] > 1000
    assert 0 < (after["columns.weight"] - before["columns.weight"]).abs().max() < 0.01
