"""The text recognizer: fit a box to the line of print in it, and read that."""

import re
from dataclasses import dataclass

import numpy as np

from meterstudio.imaging.geometry import (
    Array,
    enclosing,
    extent,
    from_unit,
    grown,
    iou,
    to_unit,
    turned_quad,
    upright_quad,
)
from meterstudio.inference.config import ModelConfig
from meterstudio.inference.detectors.letterbox import SIZE_STEP
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.lazy_image import LazyImage
from meterstudio.inference.ocr import LineReading, Ocr
from meterstudio.inference.recognizers.base import Reading, Region
from meterstudio.inference.recognizers.digit_decoding import ctc_beam_search
from meterstudio.inference.recognizers.row_ends import doubt_cut_off
from meterstudio.inference.recognizers.text_decoding import ALPHABET, FOREIGN
from meterstudio.inference.runner import Runner
from meterstudio.inference.text_roles import TextRole
from meterstudio.kinds import LabelClass
from meterstudio.kinds.text import comparable


@dataclass(frozen=True)
class TextThresholds:
    """How a box is fitted to its line. Distances are in heights of the line."""

    box_pixels: float = 26
    """A box's height as the text detector sees it."""
    max_view: int = 320
    surroundings: float = 2
    """How much more than the box the detector sees, on each side, in heights of the box."""
    min_overlap: float = 0.2
    """The least IoU between a box and the part of a line that runs through it."""
    capitals_share: float = 0.72
    """Of a box's height, where no line is detected in it."""
    snap: float = 1.1
    """A line that ends within this of its box's end belongs to it whole."""
    context: float = 3
    """How much of a longer line is read beyond the box, so that no character is cut in two."""
    doubted_evidence: float = 0.3
    mirrored: float = 0.8


THRESHOLDS = TextThresholds()
_TOKEN = re.compile(r"\d+|[^\W\d]+|\S")


class TextRecognizer:
    """Reads the line in a box, or the words of it that the box holds."""

    pixels_to_read = 260

    def __init__(self, config: ModelConfig, run: Runner) -> None:
        self._ocr = Ocr(run)

    def __call__(self, image: LazyImage, at: Region, label_class: LabelClass) -> Reading:
        pixels, scale = at.pixels(image, self.pixels_to_read)
        box = at.quad / scale
        line = line_in(self._ocr, pixels, box)
        (whole,) = self._ocr.read(pixels, [clipped_to(line, box, THRESHOLDS.context)])
        held = held_part(whole, box)
        if not held.text.strip():
            return Reading(evidence=0, doubts=(Doubt.ILLEGIBLE,))
        probs = ctc_beam_search(held.probs, ALPHABET)
        evidence = sum(prob for text, prob in probs.items() if comparable(text) == comparable(held.text))
        reading = Reading(" ".join(held.text.split()), evidence=min(evidence, 1), alternatives=probs)
        if FOREIGN in held.text:
            reading.add_doubt(Doubt.MISSING_CHARACTER, THRESHOLDS.doubted_evidence)
        if whole.mirrored > THRESHOLDS.mirrored:
            reading.add_doubt(Doubt.MIRRORED, THRESHOLDS.doubted_evidence)
        if not at.is_cut_out:
            doubt_cut_off(reading, held.quad * scale, image.size)
        return reading


def line_in(ocr: Ocr, image: Array, box: Array) -> Array:
    """The quad of the line of print that runs through a box: as tall as its capitals, and perhaps longer than the box.

    Both quads are in pixels of `image`. A box that is taller than it is long holds a line that stands on end.
    """
    if extent(box)[1] > 1.5 * extent(box)[0]:
        box = np.roll(box, -1, 0)
    length, height, angle = extent(box)
    sides = np.array([length, height]) + 2 * THRESHOLDS.surroundings * height
    # An upright box around a tilted line is far taller than its print.
    zoom = min(max(THRESHOLDS.box_pixels / max(height, 1), 160 / max(length, 1)), THRESHOLDS.max_view / sides.max())
    width, tall = np.maximum(np.round(sides * zoom / SIZE_STEP), 1).astype(int) * SIZE_STEP
    lines = ocr.detect(image, turned_quad(box.mean(0), width / zoom, tall / zoom, angle), (int(width), int(tall)))

    def overlap_with_box(quad: Array) -> float:
        return iou(enclosing(to_unit(clipped_to(quad, box, 0), box)), (0, 0, 1, 1))

    quads = [line.quad for line in lines if line.roles.argmax() != TextRole.BARCODE]
    held = [quad for quad in quads if overlap_with_box(quad) > THRESHOLDS.min_overlap]
    if not held:
        return grown(box, 1, THRESHOLDS.capitals_share)
    # Words that stand far apart are detected one by one, and the box may hold several.
    line = max(held, key=overlap_with_box)
    pieces = [enclosing(to_unit(quad, line)) for quad in quads if _is_piece(quad, line, box)]
    left = min([0, *(piece[0] for piece in pieces)])
    right = max([1, *(piece[2] for piece in pieces)])
    return from_unit(upright_quad((left, 0, right, 1)), line)


def clipped_to(line: Array, box: Array, beyond: float) -> Array:
    """The part of a line's quad that lies in a box, or no more than `beyond` of its heights outside it."""
    length, height, _ = extent(line)
    left, _, right, _ = enclosing(to_unit(box, line))
    room = beyond * height / length
    start = max(0, left - room)
    end = max(min(1, right + room), start + height / length / 2)
    return from_unit(upright_quad((start, 0, end, 1)), line)


def held_part(reading: LineReading, box: Array) -> LineReading:
    """The words of a line that a box holds. A run of digits or letters is never cut, as a box is seldom exact."""
    length, height, _ = extent(reading.quad)
    left, _, right, _ = enclosing(to_unit(box, reading.quad))
    snap = THRESHOLDS.snap * height / length
    left = -np.inf if left < snap else left
    right = np.inf if right > 1 - snap else right
    places = reading.places[reading.columns]
    held = [token for token in _TOKEN.finditer(reading.text) if left < places[slice(*token.span())].mean() < right]
    return reading.part(held[0].start(), held[-1].end()) if held else reading


def _is_piece(quad: Array, line: Array, box: Array) -> bool:
    """Whether a detected line is in the box and level with another."""
    centre = quad.mean(0, keepdims=True)
    return bool(0 < to_unit(centre, line)[0, 1] < 1 and 0 < to_unit(centre, box)[0, 0] < 1)
