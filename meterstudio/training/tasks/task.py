"""A network, with the examples that it learns from and its loss."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from meterstudio.synth.rng import Rng
from meterstudio.synth.sample import Sample
from meterstudio.training.samplers import Sampler

Batch = Mapping[str, np.ndarray | Tensor]
Example = dict[str, Any]


@dataclass
class Task(ABC):
    name: str
    network: nn.Module
    sampler: Sampler
    rate: float
    share: float = 1
    """Its part of the time, against the other tasks'."""
    strength: float = 1
    """How hard pictures are degraded. Real photos bring their own faults and need less."""
    head_boost: float = field(default=1, kw_only=True)
    """How much faster its output layers learn, for when they start from nothing."""
    batch_size: int = field(default=32, kw_only=True)
    parts: int = field(default=1, kw_only=True)
    """How many batches' gradients make one step."""
    optimiser: str = field(default="muon", kw_only=True)
    iterations: int | None = field(default=None, kw_only=True)
    """The steps after which it is done, if time has not run out first."""

    def begin_step(self, step: int) -> None:  # noqa: B027
        """For a task whose examples change as training goes on."""

    def inputs(self, batch: dict[str, Tensor]) -> tuple:
        return (batch["image"],)

    @abstractmethod
    def example(self, sample: Sample, rng: Rng) -> Example:
        """The network's input, under "image", and its targets."""

    @abstractmethod
    def loss(self, outputs: tuple[Tensor, ...], batch: dict[str, Tensor]) -> Tensor: ...

    def batch(self, rng: Rng, sampler: Sampler | None = None) -> Batch:
        return stacked([self.example((sampler or self.sampler)(rng), rng) for _ in range(self.batch_size)])


def stacked(examples: list[Example]) -> dict[str, np.ndarray]:
    arrays = {key: np.array([example[key] for example in examples]) for key in examples[0]}
    return {key: value.astype(np.float32) if value.dtype == np.float64 else value for key, value in arrays.items()}


def weighted_mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1)


def ctc_loss(logits: Tensor, targets: Tensor, outlier_loss: float | None = None) -> Tensor:
    """The mean CTC loss of (batch, column, character) logits. Blanks pad the targets; empty ones are left out.

    An example's loss grows only with its logarithm beyond `outlier_loss`.
    """
    # MPS has no CTC, and it is cheap on the CPU.
    device = torch.device("cpu") if logits.is_mps else logits.device
    log_probs = logits.log_softmax(2).transpose(0, 1).to(device)
    lengths = (targets > 0).sum(1).to(device)
    columns = torch.full_like(lengths, len(log_probs))
    losses = functional.ctc_loss(log_probs, targets.to(device), columns, lengths, reduction="none", zero_infinity=True)
    if outlier_loss is not None:
        losses = outlier_loss * (losses / outlier_loss).log1p()
    return weighted_mean(losses, lengths > 0).to(logits.device)


def on_ring(place: float, bins: int, spread: float) -> np.ndarray:
    """A soft target around a fractional bin of a circular scale."""
    distance = (np.arange(bins) - place + bins / 2) % bins - bins / 2
    weights = np.exp(-0.5 * (distance / spread) ** 2)
    return (weights / weights.sum()).astype(np.float32)
