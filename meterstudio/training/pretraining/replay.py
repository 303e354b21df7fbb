"""Examples that wait on the training device, to be shown many times while the CPU generates more."""

import threading

import torch
from torch import Tensor

from meterstudio.synth.rng import Rng
from meterstudio.synth.sample import Sample
from meterstudio.training.pretraining.batch_augment import augment
from meterstudio.training.samplers import Sampler
from meterstudio.training.tasks.task import Batch, Example, Task

_DEGRADED_SHARE = 0.6
"""The rest of a batch stays as it was generated, which is already as hard to read as most photos."""


class ReplayBuffer:
    """The latest examples that fit in a number of bytes. One thread may add while another draws."""

    def __init__(self, device: torch.device, most_bytes: float) -> None:
        self._device = device
        self._most_bytes = most_bytes
        self._tensors: dict[str, Tensor] = {}
        self._capacity = 0
        self._lock = threading.Lock()
        self.added = 0
        self.drawn = 0

    def add(self, examples: dict[str, Tensor]) -> None:
        """Store stacked examples over the oldest."""
        arrived = {key: tensor.to(self._device) for key, tensor in examples.items()}
        count = len(arrived["image"])
        with self._lock:
            if not self._tensors:
                self._capacity = max(count, int(self._most_bytes / sum(each[0].nbytes for each in arrived.values())))
                self._tensors = {key: each.new_empty(self._capacity, *each.shape[1:]) for key, each in arrived.items()}
            places = torch.arange(self.added, self.added + count, device=self._device) % self._capacity
            for key, tensor in arrived.items():
                self._tensors[key][places] = tensor
            self.added += count

    def draw(self, count: int) -> dict[str, Tensor]:
        """A random batch, with its half-precision targets widened again."""
        with self._lock:
            self.drawn += count
            places = torch.randint(min(self.added, self._capacity), (count,), device=self._device)
            batch = {key: tensor[places] for key, tensor in self._tensors.items()}
        return {key: tensor.float() if tensor.is_floating_point() else tensor for key, tensor in batch.items()}


class ReplayedTask(Task):
    """A task whose batches come from a buffer, and are augmented on the device."""

    def __init__(self, task: Task, buffer: ReplayBuffer, blur: float, batch_size: int, rate: float) -> None:
        super().__init__(task.name, task.network, task.sampler, rate, task.share, batch_size=batch_size)
        self._task = task
        self._buffer = buffer
        self._blur = blur

    @property
    def generated(self) -> int:
        """How many different examples have reached its buffer."""
        return self._buffer.added

    def example(self, sample: Sample, rng: Rng) -> Example:
        return self._task.example(sample, rng)

    def loss(self, outputs: tuple[Tensor, ...], batch: dict[str, Tensor]) -> Tensor:
        return self._task.loss(outputs, batch)

    def batch(self, rng: Rng, sampler: Sampler | None = None) -> Batch:
        batch = self._buffer.draw(self.batch_size)
        images = batch["image"]
        degraded = round(self.batch_size * _DEGRADED_SHARE)
        images[:degraded] = augment(images[:degraded], self._blur)
        if "content_width" in batch:
            images = _repadded(images, batch["content_width"])
        return batch | {"image": images}


def _repadded(images: Tensor, widths: Tensor) -> Tensor:
    """Lines of text with their padding made flat again, as it is when they are read."""
    is_content = (torch.arange(images.shape[2], device=images.device) < widths[:, None])[:, None, :, None]
    means = (images * is_content).sum((1, 2), keepdim=True) / (widths * images.shape[1]).reshape(-1, 1, 1, 1)
    return torch.where(is_content, images, means.round().to(torch.uint8))
