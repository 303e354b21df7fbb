"""Running pretraining: worker processes generate, one trainer a stream learns, and checkpoints let it resume."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from multiprocessing.synchronize import Event
from pathlib import Path

import cv2
import numpy as np
import torch
from safetensors.torch import load_file
from torch import nn
from torch.utils.data import DataLoader, IterableDataset

from meterstudio.inference.predictor import Predictor
from meterstudio.synth import fonts
from meterstudio.synth.photographed import PhotographedParts
from meterstudio.synth.rng import Rng
from meterstudio.training.export import save_model
from meterstudio.training.networks.backbone import IMAGENET_WEIGHTS
from meterstudio.training.networks.centernet import CenterNet
from meterstudio.training.pretraining.calibration import calibrate
from meterstudio.training.pretraining.replay import ReplayBuffer, ReplayedTask
from meterstudio.training.pretraining.streams import STREAMS, Stream
from meterstudio.training.starter import STARTER, new_network
from meterstudio.training.tasks.task import stacked
from meterstudio.training.trainer import Trainer
from meterstudio.training.weights import load_tensors, save_tensors

NETWORKS = tuple(name for plan in STREAMS.values() for name in plan.networks)
_CHECKPOINT_SECONDS = 60
_BUFFER_BYTES = {"cuda": 5e9, "mps": 3e8, "cpu": 3e8}
_LEAST_REUSE = 3
"""Generating waits until examples have been shown this often on average, which leaves the cores to a CPU's training."""
_CPU_BATCH_DIVISOR = 5
"""Where steps are slow, many small batches teach more than a few large ones. The rate falls with the root of this."""


@dataclass(frozen=True)
class Pretraining:
    photos: Path
    """The folder of photographed parts, backgrounds and fonts."""
    work: Path
    """The folder of checkpoints."""
    seconds: float
    """What each stream is to have had in all, counting earlier runs."""
    device: torch.device
    networks: Sequence[str] = NETWORKS


@cache
def _parts(photos: Path) -> PhotographedParts:
    fonts.add_fonts(photos / "fonts")
    return PhotographedParts(photos)


def _stream(name: str, photos: Path) -> Stream:
    plan = STREAMS[name]
    networks = {network: _pretrainable(network) for network in plan.networks}
    return plan.build(networks, _parts(photos))


def _pretrainable(name: str) -> nn.Module:
    network = new_network(name, STARTER)
    if isinstance(network, CenterNet):
        network.trunk.unfreeze()
    return network


class _Deliveries(IterableDataset):
    """Stacks of examples, one for each of a stream's feeds, until training has finished. It runs in the workers."""

    def __init__(self, name: str, photos: Path, finished: Event) -> None:
        self._name = name
        self._finished = finished
        self._photos = photos

    def __iter__(self) -> Iterator[list[dict[str, np.ndarray]]]:
        cv2.setNumThreads(1)
        stream = _stream(self._name, self._photos)
        rng = Rng()
        while not self._finished.is_set():
            yield _delivery(stream, rng)


def _delivery(stream: Stream, rng: Rng) -> list[dict[str, np.ndarray]]:
    """A stack of new examples for each of a stream's feeds."""
    samples = [stream.generate(rng) for _ in range(stream.samples_per_delivery)]
    delivery = []
    for feed in stream.feeds:
        shown = samples * feed.per_sample
        arrays = stacked([feed.tasks[0].example(feed.prepare(sample, rng), rng) for sample in shown])
        delivery.append({key: _compact(array) for key, array in arrays.items()})
    return delivery


def _compact(array: np.ndarray) -> np.ndarray:
    """Target maps in half precision. Lists of coordinates keep theirs."""
    return array.astype(np.float16) if array.dtype == np.float32 and array[0].size > 1000 else array


def pretrain(job: Pretraining) -> None:
    """Train every stream that has a network asked for, side by side in a process each."""
    job.work.mkdir(parents=True, exist_ok=True)
    names = [name for name, plan in STREAMS.items() if set(plan.networks) & set(job.networks)]
    if len(names) == 1:
        _train_stream(0, names, job)
    else:
        torch.multiprocessing.spawn(_train_stream, (names, job), len(names))


def _train_stream(index: int, names: list[str], job: Pretraining) -> None:
    name = names[index]
    spare_cores = (os.cpu_count() or 1) - len(names)
    workers = max(1, round(spare_cores * STREAMS[name].core_share / sum(STREAMS[each].core_share for each in names)))
    stream = _stream(name, job.photos)
    # A forked worker would deadlock on the thread pools that OpenCV and PyTorch have started.
    context = torch.multiprocessing.get_context("spawn")
    finished = context.Event()
    generated = _Deliveries(name, job.photos, finished)
    deliveries = iter(DataLoader(generated, batch_size=None, num_workers=workers, multiprocessing_context=context))
    torch.set_num_threads(1)
    buffers = [ReplayBuffer(job.device, _BUFFER_BYTES[job.device.type]) for _ in stream.feeds]

    def store(delivery: list[dict[str, torch.Tensor]]) -> None:
        for buffer, examples in zip(buffers, delivery, strict=True):
            buffer.add(examples)

    def keep_storing() -> None:
        for delivery in deliveries:
            store(delivery)
            while all(buffer.drawn < _LEAST_REUSE * buffer.added for buffer in buffers) and not finished.is_set():
                time.sleep(0.005)

    divisor = 1 if job.device.type == "cuda" else _CPU_BATCH_DIVISOR
    tasks = [
        ReplayedTask(task, buffer, feed.blur, feed.gpu_batch_size // divisor, task.rate / divisor**0.5)
        for feed, buffer in zip(stream.feeds, buffers, strict=True)
        for task in feed.tasks
        if task.name in job.networks
    ]
    store(next(deliveries))
    with ThreadPoolExecutor(1) as pool:
        storing = pool.submit(keep_storing)
        try:
            # If a generator fails, the networks must not go on learning its last examples by heart.
            _train(tasks, job, stop=storing.done)
        finally:
            finished.set()
        storing.result()


def _train(tasks: list[ReplayedTask], job: Pretraining, stop: Callable[[], bool]) -> None:
    notes = {task.name: _restore(task.network, job.work / f"{task.name}.safetensors") for task in tasks}
    done = min(note["seconds"] for note in notes.values())
    trainer = Trainer(tasks, job.device, round(done))
    while done < job.seconds and not stop():
        span = min(_CHECKPOINT_SECONDS, job.seconds - done)
        began = time.monotonic()
        losses = trainer.train(span, (done / job.seconds, (done + span) / job.seconds), stop)
        done += time.monotonic() - began
        for task in tasks:
            shown = notes[task.name]["examples"] + trainer.steps(task.name) * task.batch_size
            checkpoint = job.work / f"{task.name}.safetensors"
            save_tensors(checkpoint, task.network.state_dict(), {"seconds": done, "examples": shown})
            progress = f"{done:.0f} of {job.seconds:.0f} s, {shown:,} examples, {task.generated:,} new in this run"
            print(f"{task.name}: {progress}, loss {losses.get(task.name, 0):.3f}", file=sys.stderr)
    trainer.close()


def _restore(network: nn.Module, checkpoint: Path) -> dict[str, float]:
    """Load a network's checkpoint, or else what it starts from. Returns the seconds and examples that it has had."""
    if checkpoint.exists():
        weights, notes = load_tensors(checkpoint)
        network.load_state_dict(weights)
        return notes
    if isinstance(network, CenterNet):
        from huggingface_hub import hf_hub_download

        network.trunk.load_published(load_file(hf_hub_download(IMAGENET_WEIGHTS, "model.safetensors")))
    return {"seconds": 0, "examples": 0}


def export(photos: Path, work: Path, target: Path) -> None:
    """Write the checkpoints as one model."""
    networks = {name: _pretrainable(name) for name in NETWORKS}
    for name, network in networks.items():
        network.load_state_dict(load_tensors(work / f"{name}.safetensors")[0])
        if isinstance(network, CenterNet):
            network.trunk.freeze()
    batches: dict[str, list[np.ndarray]] = {}
    for name in STREAMS:
        stream = _stream(name, photos)
        for feed, examples in zip(stream.feeds, _delivery(stream, Rng(0)), strict=True):
            batches |= {task.name: list(examples["image"][:, None]) for task in feed.tasks}
    target.mkdir(parents=True, exist_ok=True)
    save_model(target, STARTER, networks, batches)


def assemble(photos: Path, work: Path, target: Path) -> None:
    """Export the checkpoints, and calibrate the model's confidence."""
    export(photos, work, target)
    model = Predictor.load(target)
    replace(model.config, calibration=calibrate(model)).save(target)
