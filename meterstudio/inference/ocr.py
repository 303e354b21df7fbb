"""Optical character recognition (OCR): finding and reading lines of print with a model's two text networks."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from meterstudio.imaging.geometry import (
    Array,
    Size,
    crop,
    extent,
    from_unit,
    halving_crop,
    homography,
    project,
    to_unit,
    upright_quad,
    upside_down,
)
from meterstudio.inference.crops import TEXT_READER, padded_to
from meterstudio.inference.detectors import text_lines
from meterstudio.inference.detectors.letterbox import PADDING
from meterstudio.inference.detectors.text_lines import LineDetection
from meterstudio.inference.probability import logit, sigmoid, softmax
from meterstudio.inference.recognizers.digit_decoding import ctc_likelihood
from meterstudio.inference.recognizers.text_decoding import ALPHABET
from meterstudio.inference.runner import Runner
from meterstudio.methods.networks import TEXT_DETECTOR
from meterstudio.methods.networks import TEXT_READER as TEXT_READER_NETWORK

_WIDTH_STEP = 32
"""Lines are padded to a multiple of this, so that those of about one length share a batch."""
_TURN_ABOVE = 0.3
"""A line with this probability of being upside down is read again the other way up."""
_MAX_MIRROR_LOGIT = 3
_GROUND_SAMPLES = (24, 8)
_MIN_PART = 0.01


@dataclass(frozen=True)
class LineReading:
    """What the text reader made of one line."""

    quad: Array
    """Its corners, turned the way that it reads."""
    probs: Array
    """CTC probabilities (column, character of `ALPHABET`)."""
    upside_down: float
    mirrored: float
    """Like `upside_down`, a probability."""
    places: Array
    """Where each column lies along the quad, from 0 at its start to 1 at its end."""

    @cached_property
    def columns(self) -> Array:
        """The column at which each character of `text` begins."""
        path = self.probs.argmax(1)
        return np.flatnonzero((path > 0) & np.r_[True, path[1:] != path[:-1]])

    @cached_property
    def text(self) -> str:
        """The best CTC path."""
        return "".join(ALPHABET[index] for index in self.probs[self.columns].argmax(1))

    @property
    def confidence(self) -> float:
        """The probability of `text`."""
        return ctc_likelihood(self.probs, self.text, ALPHABET) if self.text else 0.0

    def part(self, start: int, end: int) -> "LineReading":
        """The reading of just the characters `text[start:end]`."""
        columns = self.columns
        first = 0
        last = len(self.probs)
        left = 0.0
        right = 1.0
        if start > 0:
            first = (columns[start - 1] + columns[start] + 2) // 2
            left = float(np.clip(self.places[first - 1 : first + 1].mean(), 0, 1))
        if end < len(columns):
            last = (columns[end - 1] + columns[end] + 2) // 2
            right = float(np.clip(self.places[last - 1 : last + 1].mean(), 0, 1))
        right = max(right, left + _MIN_PART)
        quad = from_unit(upright_quad((left, 0, right, 1)), self.quad)
        places = (self.places[first:last] - left) / (right - left)
        return replace(self, quad=quad, probs=self.probs[first:last], places=places)


def mirrored_logit(readings: Sequence[LineReading]) -> float:
    """The log-odds that the photo which these lines are from is mirrored.

    Lines are not independent witnesses, so their log-odds are summed and then divided by the root of their count.
    """
    logits = np.clip([logit(reading.mirrored) for reading in readings], -_MAX_MIRROR_LOGIT, _MAX_MIRROR_LOGIT)
    return float(logits.sum() / math.sqrt(max(len(logits), 1)))


@dataclass(frozen=True)
class Ocr:
    """Quads, given and returned, are in the pixels of the image that is passed."""

    run: Runner

    def detect(self, image: Array, region: Array, size: Size, hidden: Sequence[Array] = ()) -> list[LineDetection]:
        """The lines in a region, which the detector sees straightened to `size`: multiples of 32.

        It finds capitals from about 7 to 45 pixels tall there, and best when they are upright. The `hidden` quads are
        painted over first.
        """
        view = halving_crop(image, region, size, PADDING)
        for quad in hidden:
            ground = np.median(crop(image, quad, _GROUND_SAMPLES), (0, 1)).tolist()
            corners = to_unit(quad, region) * size
            cv2.fillConvexPoly(view, corners.round().astype(np.int32), ground)
        (maps,) = self.run(TEXT_DETECTOR.name, [view])
        back = homography(upright_quad((0, 0, *size)), region)
        return [replace(line, quad=project(line.quad, back)) for line in text_lines.decode(maps[0])]

    def read(self, image: Array, quads: Sequence[Array]) -> list[LineReading]:
        """Read lines, each whichever way up it reads best."""
        readings = self.read_as_given(image, quads)
        doubtful = [index for index, reading in enumerate(readings) if reading.upside_down > _TURN_ABOVE]
        turned = self.read_as_given(image, [upside_down(quads[index]) for index in doubtful])
        for index, other in zip(doubtful, turned, strict=True):
            if other.upside_down < readings[index].upside_down:
                readings[index] = other
        return readings

    def read_as_given(self, image: Array, quads: Sequence[Array]) -> list[LineReading]:
        """Read lines in the direction of their quads."""
        crops = [TEXT_READER.cut(image, quad) for quad in quads]
        by_width = defaultdict(list)
        for index, line in enumerate(crops):
            by_width[min(TEXT_READER.size[0], (line.shape[1] // _WIDTH_STEP + 1) * _WIDTH_STEP)].append(index)
        readings = {}
        for width, indices in by_width.items():
            logits, flags = self.run(TEXT_READER_NETWORK.name, [padded_to(crops[index], width) for index in indices])
            for index, probs, pose in zip(indices, softmax(logits), sigmoid(flags).tolist(), strict=True):
                upside_down_prob, mirrored_prob = pose
                places = _column_places(quads[index], len(probs), crops[index].shape[1] / width)
                readings[index] = LineReading(quads[index], probs, upside_down_prob, mirrored_prob, places)
        return [readings[index] for index in range(len(quads))]


def _column_places(quad: Array, count: int, filled: float) -> Array:
    """Where the reader's columns lie along a quad, whose crop with its margins fills that share of the input."""
    growth = extent(TEXT_READER.padded(quad))[0] / max(extent(quad)[0], 1e-6)
    return ((np.arange(count) + 0.5) / count / filled - 0.5) * growth + 0.5
