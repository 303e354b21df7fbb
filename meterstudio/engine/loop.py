"""The one training loop. It shares a span of wall-clock time among tasks, and decays their rates over that time."""

import threading
import time
from collections.abc import Callable, Sequence
from statistics import fmean

import cv2
import torch
from torch import Tensor

from meterstudio.engine.hardware import torch_pool, training_precision
from meterstudio.engine.optimiser import Optimiser
from meterstudio.engine.tasks.task import Batch, Task
from meterstudio.synth.dice import Dice

_WARM_UP_STEPS = 20


class Trainer:
    def __init__(self, tasks: Sequence[Task], device: torch.device, seed: int) -> None:
        self.tasks = {task.name: task for task in tasks}
        self.device = device
        self._precision = training_precision(device)
        for task in tasks:
            task.network.to(device).to(memory_format=torch.channels_last)
        self._optimisers = {task.name: Optimiser(task.network.named_parameters(), self._precision) for task in tasks}
        self._dice = {task.name: Dice(seed * 64 + index) for index, task in enumerate(tasks)}
        self._spent = dict.fromkeys(self.tasks, 0.0)
        self._idle = set(self.tasks)
        self._lock = threading.Lock()
        # Small networks gain more from a core each than from sharing cores. MPS is not thread-safe.
        threads = torch.get_num_threads()
        self._lanes = 1 if device.type == "mps" else min(len(tasks), threads)
        cv2.setNumThreads(1)
        self._pool = torch_pool(self._lanes, threads // self._lanes)

    def train(self, seconds: float, progress: tuple[float, float], stop: Callable[[], bool]) -> dict[str, float]:
        """Train for a while, going from one share of the whole schedule to another. Returns each task's mean loss."""
        start = time.monotonic()
        losses: dict[str, list[float]] = {name: [] for name in self.tasks}

        def lane() -> None:
            while (share := (time.monotonic() - start) / seconds) < 1 and not stop():
                with self._lock:
                    name = min(self._idle, key=lambda name: (self._spent[name] / self.tasks[name].share, name))
                    self._idle.remove(name)
                began = time.monotonic()
                try:
                    losses[name].append(self._step(name, progress[0] + share * (progress[1] - progress[0])))
                finally:
                    with self._lock:
                        self._spent[name] += time.monotonic() - began
                        self._idle.add(name)

        for future in [self._pool.submit(lane) for _ in range(self._lanes)]:
            future.result()
        return {name: fmean(values) for name, values in losses.items() if values}

    def _step(self, name: str, progress: float) -> float:
        task, optimiser = self.tasks[name], self._optimisers[name]
        task.network.train()
        loss = self._loss(task, task.batch(self._dice[name]))
        loss.backward()
        warmth = min(1.0, (optimiser.state["steps"].item() + 1) / _WARM_UP_STEPS)
        optimiser.step(task.rate * warmth * min(1.0, 1.25 * (1.005 - progress)), task.head_boost)
        return loss.item()

    def _loss(self, task: Task, batch: Batch) -> Tensor:
        tensors = {key: torch.from_numpy(value).to(self.device) for key, value in batch.items()}
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self._precision is torch.bfloat16):
            outputs = task.network(tensors["image"])
        return task.loss(outputs, tensors)

    @torch.no_grad()
    def measure(self, name: str, batch: Batch) -> float:
        """A task's loss on a batch that it does not learn from."""
        self.tasks[name].network.eval()
        return self._loss(self.tasks[name], batch).item()

    def state(self) -> dict[str, Tensor]:
        """The weights and optimisers, as the live tensors: copying into them restores a checkpoint."""
        state: dict[str, Tensor] = {}
        for name, task in self.tasks.items():
            state |= task.network.state_dict(prefix=f"{name}.")
            state |= {f"optimiser.{name}.{key}": value for key, value in self._optimisers[name].state.items()}
        return state

    def restore(self, saved: dict[str, Tensor]) -> None:
        for key, tensor in self.state().items():
            tensor.copy_(saved[key])

    def close(self) -> None:
        self._pool.shutdown()
