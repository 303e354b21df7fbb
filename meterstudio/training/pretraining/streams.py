"""What pretraining generates, and which networks learn from it.

A stream is one generator. Each of its samples is cut into examples for several networks, since generating is the
costly part.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from torch import nn

from meterstudio.synth import generators
from meterstudio.synth.framing import framed
from meterstudio.synth.gauges import dial_close_up
from meterstudio.synth.photographed import PhotographedParts
from meterstudio.synth.rng import Rng
from meterstudio.synth.sample import Sample
from meterstudio.synth.text_lines import text_line
from meterstudio.training.samplers import Sampler, mixed, pooled
from meterstudio.training.starter import STARTER
from meterstudio.training.tasks.aligning import RowAlignmentTask
from meterstudio.training.tasks.detection import DetectionTask
from meterstudio.training.tasks.dials import dial_tasks
from meterstudio.training.tasks.digit_reading import DigitReadingTask
from meterstudio.training.tasks.task import Task
from meterstudio.training.tasks.text_detection import TextDetectionTask
from meterstudio.training.tasks.text_reading import TextReadingTask

_RATE = 3e-3
_OUTLIER_LOSS = 4


@dataclass(frozen=True)
class Feed:
    """Examples of one shape, and the tasks that share them."""

    tasks: list[Task]
    per_sample: int
    """How many examples are cut from each sample."""
    blur: float
    """The most that they are blurred, as a sigma in pixels."""
    gpu_batch_size: int
    prepare: Callable[[Sample, Rng], Sample] = lambda sample, rng: sample


@dataclass(frozen=True)
class Stream:
    generate: Sampler
    feeds: list[Feed]
    samples_per_delivery: int


def _or_nothing(chance: float) -> Callable[[Sample, Rng], Sample]:
    """Swaps a sample, now and then, for one with nothing to read."""
    nothing = pooled(generators.nothing, 3, 300)
    return lambda sample, rng: nothing(rng) if rng.chance(chance) else sample


def _rows(networks: Mapping[str, nn.Module], parts: PhotographedParts) -> Stream:
    generate = partial(generators.close_up, parts=parts)
    aligner = RowAlignmentTask("row_aligner", networks["row_aligner"], generate, _RATE, share=0.55, strength=0)
    readers: list[Task] = [
        DigitReadingTask(
            name, networks[name], generate, _RATE * 0.8, share, 0, outlier_loss=_OUTLIER_LOSS, reading_weight=0.7
        )
        for name, share in (("digit_reader", 1.0), ("large_digit_reader", 1.6))
    ]
    feeds = [Feed([aligner], 2, 1.1, 256, _or_nothing(0.1)), Feed(readers, 3, 1.8, 256, _or_nothing(0.015))]
    return Stream(generate, feeds, 32)


def _photos(networks: Mapping[str, nn.Module], parts: PhotographedParts) -> Stream:
    generate = partial(generators.photo, parts=parts)
    side = STARTER.input_size
    classes = {label_class.name: label_class.kind for label_class in STARTER.classes}
    detector = DetectionTask(
        "finder", networks["finder"], generate, _RATE, 1.5, 0, classes=classes, window=(side, side), zoom=(0.8, 1.15)
    )
    text_detector = TextDetectionTask("text_detector", networks["text_detector"], generate, _RATE, strength=0)

    def frame(sample: Sample, rng: Rng) -> Sample:
        return generators.character_photo(rng) if rng.chance(0.05) else framed(sample, rng, side, parts)

    return Stream(generate, [Feed([detector], 4, 0.9, 96, frame), Feed([text_detector], 2, 1.3, 48)], 8)


def _dials(networks: Mapping[str, nn.Module], parts: PhotographedParts) -> Stream:
    generate = mixed((partial(dial_close_up, parts=parts), 0.95), (generators.nothing, 0.05))
    return Stream(generate, [Feed([task], 2, 1.2, 128) for task in dial_tasks(networks)], 32)


def _print(networks: Mapping[str, nn.Module], parts: PhotographedParts) -> Stream:
    reader = TextReadingTask("text_reader", networks["text_reader"], text_line, _RATE, strength=0)
    return Stream(text_line, [Feed([reader], 1, 1.4, 384)], 256)


@dataclass(frozen=True)
class StreamPlan:
    build: Callable[[Mapping[str, nn.Module], PhotographedParts], Stream]
    networks: tuple[str, ...]
    core_share: float
    """Its part of the cores that generate."""


STREAMS = {
    "rows": StreamPlan(_rows, ("row_aligner", "digit_reader", "large_digit_reader"), 0.35),
    "photos": StreamPlan(_photos, ("finder", "text_detector"), 0.3),
    "dials": StreamPlan(_dials, ("dial_aligner", "dial_reader"), 0.25),
    "print": StreamPlan(_print, ("text_reader",), 0.1),
}
