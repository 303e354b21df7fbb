"""Teaching the digit reader: the reading by CTC, each wheel's position, which way is up, and what is illegible."""

import re
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from torch import Tensor
from torch.nn import functional

from meterstudio.imaging.geometry import (
    Array,
    crop,
    enclosing,
    extent,
    from_unit,
    grown,
    resized,
    rotation,
    to_unit,
    upright_quad,
    whole_picture,
)
from meterstudio.inference.crops import DIGIT_READER
from meterstudio.inference.recognizers.digit_decoding import ALPHABET, WHEEL_BINS
from meterstudio.kinds.numbers import LONGEST_READING
from meterstudio.synth.augment import camera_effects, jitter_quad, occlude
from meterstudio.synth.rng import Rng
from meterstudio.synth.sample import Annotation, Sample
from meterstudio.training.tasks.aligning import anywhere, cut_close_around
from meterstudio.training.tasks.task import Example, Task, ctc_loss, on_ring, weighted_mean

_COLUMNS = DIGIT_READER.size[0] // 4
_IGNORED = -100


@dataclass
class DigitReadingTask(Task):
    batch_size: int = field(default=40, kw_only=True)
    outlier_loss: float | None = field(default=None, kw_only=True)
    """For generated rows, some of which are drawn past reading and would drown what the others teach."""
    reading_weight: float = field(default=0.4, kw_only=True)
    """Of the CTC loss, beside those of the anchors, the wheels and the flags."""

    def example(self, sample: Sample, rng: Rng) -> Example:
        if not sample.annotations:
            image = DIGIT_READER.cut(sample.image, anywhere(sample, rng, rng.uniform(3, 7)))
            return _example(camera_effects(image, rng, self.strength), "", legible=False)
        annotation = sample.annotations[0]
        picture = sample.image
        if annotation.legible and len(annotation.cells) > 12 and rng.chance(0.04):
            image = DIGIT_READER.cut(picture, jitter_quad(_cut_short(annotation, rng), rng, (0.008, 0.05), 0.03))
            return _example(camera_effects(image, rng, self.strength), "", legible=False)
        is_generated = bool(len(annotation.cells))
        annotation = _reframed(annotation, rng)
        if is_generated and not annotation.wheels and rng.chance(0.3):
            # A picture may already be cut to its display, and then the whole of it is read as the row.
            rough = _roughly_cut(_loosely_boxed(annotation, rng), rng)
            picture = _cut_out(picture, rough, rng)
            quad = whole_picture(picture)
            corners = from_unit(to_unit(annotation.cells, rough), quad)
        else:
            quad = jitter_quad(annotation.quad, rng, (0.014, 0.06), 0.035)
            corners = annotation.cells
            if rng.chance(0.15):
                picture = cut_close_around(picture, rng, annotation.quad)
        image = DIGIT_READER.cut(picture, quad)
        cells = to_unit(corners, DIGIT_READER.region(quad)).reshape(-1, 4, 2)
        fault = rng.weighted({None: 85, "upside down": 5, "mirrored": 4, "spoilt": 6})
        if not annotation.legible:
            example = _example(image, "", legible=False)
        elif fault == "upside down":
            example = _example(image[::-1, ::-1], "", upright=False, mirrored=False)
        elif fault == "mirrored":
            example = _example(image[:, ::-1] if rng.chance(0.5) else image[::-1], "", mirrored=True)
        elif fault == "spoilt":
            example = _example(_spoilt(image, rng, cells, annotation), "", legible=False)
        else:
            # Only generated rows say whether they are wheels.
            wheels = bool(annotation.wheels) if is_generated else None
            example = _example(
                image, annotation.reading or "", upright=True, legible=True, mirrored=False, wheels=wheels
            )
            _add_columns(example, annotation, cells)
        return example | {"image": camera_effects(np.ascontiguousarray(example["image"]), rng, self.strength)}

    def loss(self, outputs: tuple[Tensor, ...], batch: dict[str, Tensor]) -> Tensor:
        characters, wheels, flags = outputs
        reading = ctc_loss(characters, batch["reading"], self.outlier_loss)
        anchored = functional.cross_entropy(characters.transpose(1, 2), batch["anchors"], reduction="none")
        positions = -(wheels.log_softmax(2) * batch["wheels"]).sum(2)
        flagged = functional.binary_cross_entropy_with_logits(flags, batch["flags"], reduction="none")
        return (
            reading * self.reading_weight
            + weighted_mean(anchored, batch["anchors"] != _IGNORED) * 0.3
            + weighted_mean(positions, batch["wheels"].sum(2)) * 0.5
            + weighted_mean(flagged, batch["flags_known"])
        )


def _example(
    image: Array,
    reading: str,
    *,
    upright: bool | None = None,
    legible: bool | None = None,
    mirrored: bool | None = None,
    wheels: bool | None = None,
) -> Example:
    """A flag that is None teaches nothing."""
    flags = (upright, legible, mirrored, wheels)
    return {
        "image": image,
        "reading": [ALPHABET.index(character) for character in reading.ljust(LONGEST_READING, ALPHABET[0])],
        "anchors": np.full(_COLUMNS, _IGNORED),
        "wheels": np.zeros((_COLUMNS, WHEEL_BINS), np.float32),
        "flags": [float(bool(flag)) for flag in flags],
        "flags_known": [float(flag is not None) for flag in flags],
    }


def _add_columns(example: Example, annotation: Annotation, cells: Array) -> None:
    """Where cells are known, pin each character to its middle column, beside its wheel's position."""
    characters = re.sub("[.:]", "", annotation.reading or "")
    for index, middle in enumerate(cells[..., 0].mean(1) * _COLUMNS):
        column = min(max(int(middle), 1), _COLUMNS - 2)
        example["anchors"][column] = ALPHABET.index(characters[index])
        if characters[index].isdigit():
            position = annotation.wheels[index] if annotation.wheels else int(characters[index])
            example["wheels"][column - 1 : column + 2] = on_ring(position * WHEEL_BINS / 10, WHEEL_BINS, 0.45)


def _cut_short(row: Annotation, rng: Rng) -> Array:
    """A box that has lost the first or last digits of a row. A counter's may well leave out the decimals."""
    spans = to_unit(row.cells, row.quad)[:, 0].reshape(-1, 4)
    lost = rng.choice([1, 1, 2])
    if row.wheels or rng.chance(0.25):
        return from_unit(upright_quad((spans[lost].min(), 0, 1, 1)), row.quad)
    return from_unit(upright_quad((0, 0, spans[-lost - 1].max(), 1)), row.quad)


def _loosely_boxed(row: Annotation, rng: Rng) -> Array:
    """A box on a display, anywhere between its digits and the edge of its glass."""
    if not len(row.glass) or rng.chance(0.25):
        return row.quad
    tight = np.array(enclosing(to_unit(row.quad, row.glass)))
    slack = np.array([rng.choice([0, rng.random(), 1]), rng.random(), rng.random(), rng.random()])
    slack = np.ones(4) if rng.chance(0.25) else slack ** (1, 2, 1, 2)
    return from_unit(upright_quad(tight + (np.array([0, 0, 1, 1]) - tight) * slack), row.glass)


def _reframed(row: Annotation, rng: Rng) -> Annotation:
    """People box a counter loosely or without its decimals, and a display without the blank left of a leading 1."""
    if not row.wheels:
        if len(row.cells) and (row.reading or "").startswith("1") and rng.chance(0.5):
            blank = to_unit(row.cells[:4], row.quad)[:, 0].max() * rng.uniform(0.2, 0.5)
            return replace(row, quad=from_unit(upright_quad((blank, 0, 1, 1)), row.quad))
        return row
    if rng.chance(0.07):
        wider = (-rng.uniform(0, 0.2), -rng.uniform(0, 0.2), 1 + rng.uniform(0, 0.3), 1 + rng.uniform(0, 0.2))
        return replace(row, quad=from_unit(upright_quad(wider), row.quad))
    whole, _, decimals = (row.reading or "").partition(".")
    if not decimals or row.wheels[len(whole)] > 9 or not rng.chance(0.03):
        return row
    cells = row.cells[: 4 * len(whole)]
    quad = np.array([cells[0], cells[-3], cells[-2], cells[3]])
    return replace(row, quad=quad, reading=whole, cells=cells, wheels=row.wheels[: len(whole)])


def _roughly_cut(quad: Array, rng: Rng) -> Array:
    """An upright cut around a display that was photographed askew."""
    length, height, _ = extent(quad)
    turn = rotation(max(-0.14, min(0.14, rng.gauss(0, 0.17 * height / length))))
    around = upright_quad(enclosing(quad @ turn)) @ turn.T
    return jitter_quad(grown(around, 1.02, rng.uniform(0.92, 1.1)), rng, (0.012, 0.035), 0.02)


def _cut_out(image: Array, quad: Array, rng: Rng) -> Array:
    """A picture that was already cut to the quad, and perhaps shrunk or stretched to a fixed size."""
    length, height, _ = extent(quad)
    cut_height = rng.uniform(22, 40) if rng.chance(0.5) else height
    stretch = rng.uniform(1, 2) if rng.chance(0.4) else 1
    return crop(image, quad, (max(8, round(length * stretch * cut_height / height)), max(8, round(cut_height))))


def _spoilt(image: Array, rng: Rng, cells: Array, annotation: Annotation) -> Array:
    """The strip blurred past reading, cut through, or with characters covered."""
    width, height = DIGIT_READER.size
    count = len((annotation.reading or "").replace(".", ""))
    fault = rng.random()
    if fault < 0.12 or (not len(cells) and fault < 0.3):
        coarse = resized(image, (rng.randint(4, max(5, count + 2)), rng.randint(2, 4)))
        return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
    if fault < 0.24:
        rows, kept = round(height * rng.uniform(0.3, 0.48)), image[:: rng.choice([1, -1])]
        kept[rows:] = kept[rows] if rng.chance(0.5) else rng.grey(0, 255)
        return image
    if len(cells):
        first = rng.randrange(len(cells))
        hidden = cells[first : first + rng.choice([1, 1, 1, 2, 3, 9])].reshape(-1, 2)
    else:
        left = rng.uniform(0.05, 0.65)
        hidden = np.array([[left, 0.1], [left + rng.uniform(2 / max(count, 3), 0.7), 0.9]])
    occlude(image, rng, upright_quad(enclosing(hidden * (width, height))))
    return image
