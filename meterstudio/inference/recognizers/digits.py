"""The digit recognizer: align a row, tell up from down, read it by CTC, and doubt it where it may be incomplete."""

import math
from dataclasses import replace

import numpy as np

from meterstudio.imaging.geometry import (
    Array,
    crop,
    extent,
    from_unit,
    grown,
    turned_quad,
    upright_quad,
    upside_down,
)
from meterstudio.inference.config import ModelConfig
from meterstudio.inference.crops import DIGIT_READER
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.lazy_image import LazyImage
from meterstudio.inference.recognizers.base import Reading, Region
from meterstudio.inference.recognizers.digit_reader import align_row
from meterstudio.inference.recognizers.digit_thresholds import THRESHOLDS
from meterstudio.inference.recognizers.row_ends import doubt_cut_off, doubt_cut_off_cells
from meterstudio.inference.recognizers.row_reader import RowReader
from meterstudio.inference.runner import Runner
from meterstudio.kinds import LabelClass
from meterstudio.kinds.numbers import digit_count

_DOUBTS_OF_CONTENT = frozenset(
    {Doubt.MIRRORED, Doubt.NOT_A_VALUE, Doubt.DARK_DIGIT, Doubt.ILLEGIBLE, Doubt.UNCLEAR_CARRY}
)
_PIXELS_TO_ALIGN = 110
"""About the length of a row in the aligner's input."""


class DigitRecognizer:
    """Reads a wheel counter, LCD or LED display."""

    pixels_to_read = 220

    def __init__(self, config: ModelConfig, run: Runner) -> None:
        self._config = config
        self._run = run
        self._reader = RowReader(config, run)
        # From generation 3 on, the networks tell a whole row from a part of one well enough to search for its ends.
        self._sees_row_ends = config.generation >= 3

    def __call__(self, image: LazyImage, at: Region, label_class: LabelClass) -> Reading:
        if at.is_axis_aligned:
            at = replace(at, quad=_lengthwise(at.quad))
        reading = self._read(image, at, label_class)
        if at.is_cut_out and self._sees_row_ends and self._config.generic_classes:
            return self._or_aligned(image, at, label_class, reading)
        is_doubtful = reading.support > 0 and reading.evidence < THRESHOLDS.retry_below_evidence
        reads_as_something = max(reading.alternatives.values(), default=0) > THRESHOLDS.retry_above_probability
        if not (self._sees_row_ends and is_doubtful and reads_as_something and reading.quad is not None):
            return reading
        # The box may have lost a last wheel or small decimals, or a faint first digit.
        length, height, angle = extent(reading.quad)
        upright_logit = at.upright_logit * math.cos(angle - extent(at.quad)[2])
        extra = THRESHOLDS.retry_reach * height / length
        attempts = []
        for span in ((0, 0, 1 + extra, 1), (-extra, 0, 1, 1)):
            quad = from_unit(upright_quad(span), reading.quad)
            longer = replace(at, quad=quad, upright_logit=upright_logit, min_support=0, already_read=(reading.quad,))
            attempts.append(self._read(image, longer, label_class))
        # A box that leaves out what was wrong with the row reads well, so that doubt yields only to more digits.
        fewest = len(reading.text or "") + bool(_DOUBTS_OF_CONTENT & set(reading.doubts))
        better = [each for each in attempts if len(each.text or "") >= fewest]
        return max([reading, *better], key=lambda each: each.evidence)

    def _or_aligned(self, image: LazyImage, at: Region, label_class: LabelClass, reading: Reading) -> Reading:
        """A cut-out may be loose or askew, and then the row inside it reads better, and may show a point."""
        text = reading.text or ""
        is_settled = "." in text and reading.evidence > THRESHOLDS.large_below_evidence
        if is_settled or _DOUBTS_OF_CONTENT & set(reading.doubts):
            return reading
        pixels, scale = at.pixels(image, DIGIT_READER.size[0])
        quad, presence = align_row(self._run, self._config.views.row_aligner, pixels, at.quad / scale)
        if presence < THRESHOLDS.min_presence:
            return reading
        aligned = self._read(image, replace(at, quad=quad * scale), label_class)
        if digit_count(aligned.text or "") < digit_count(text):
            return reading
        adds_point = aligned.text != text and (aligned.text or "").replace(".", "") == text
        needed = min(reading.evidence, THRESHOLDS.added_point_evidence) if adds_point else reading.evidence
        return aligned if aligned.evidence > needed else reading

    def _read(self, image: LazyImage, at: Region, label_class: LabelClass) -> Reading:
        quad, presence = (at.quad, 1.0) if at.is_cut_out else self._aligned(image, at)
        if _support(presence, evidence=1) < at.min_support:
            # It would be left out however well it read.
            return Reading(doubts=(Doubt.PARTLY_HIDDEN,), support=0)
        if self._sees_row_ends and any(_is_same_row(quad, other) for other in at.already_read):
            return Reading(evidence=0, doubts=(Doubt.NO_DIGITS,), support=0)
        pixels, scale = at.pixels(image, DIGIT_READER.size[0] if self._sees_row_ends else self.pixels_to_read)
        priors = self._config.priors_of(label_class)
        quad, reading = self._reader(pixels, quad / scale, at.upright_logit, label_class, priors)
        support = _support(presence, reading.evidence)
        is_hopeless = presence < THRESHOLDS.min_presence and reading.evidence < THRESHOLDS.hopeless
        if self._sees_row_ends and is_hopeless and _is_flat(pixels, quad):
            support = 0
        quad = quad * scale
        reading.evidence *= presence
        _doubt_size(reading, quad)
        if at.is_cut_out:
            return reading
        if presence < THRESHOLDS.min_presence:
            reading.add_doubt(Doubt.PARTLY_HIDDEN)
        if not self._config.knows_length(label_class):
            _doubt_shortness(reading, quad)
        if self._sees_row_ends:
            doubt_cut_off_cells(reading, quad / scale, pixels)
        else:
            doubt_cut_off(reading, quad, image.size)
        is_whole = presence > THRESHOLDS.clear_counter and not reading.doubts
        return replace(reading, quad=quad, support=support, is_clear_counter=reading.is_clear_counter and is_whole)

    def _aligned(self, image: LazyImage, at: Region) -> tuple[Array, float]:
        """The row's exact quad and its presence. Only a box that holds a row goes on to pay for finer decoding."""
        pixels, scale = at.pixels(image, _PIXELS_TO_ALIGN if self._sees_row_ends else self.pixels_to_read)
        view = self._config.views.row_aligner
        quad, presence = align_row(self._run, view, pixels, at.quad / scale, may_settle=self._sees_row_ends)
        return quad * scale, presence


def _is_same_row(quad: Array, other: Array) -> bool:
    """Whether two aligned quads all but coincide, either way up."""
    shift = min(abs(each - other).max() for each in (quad, upside_down(quad)))
    return bool(shift < THRESHOLDS.same_row_shift * extent(other)[1])


def _doubt_size(reading: Reading, quad: Array) -> None:
    length, height, _ = extent(quad)
    if length < THRESHOLDS.min_digit_pitch * len(reading.text or "") or height < THRESHOLDS.min_height:
        reading.add_doubt(Doubt.TOO_SMALL, THRESHOLDS.doubted_evidence)


def _doubt_shortness(reading: Reading, quad: Array) -> None:
    length, height, _ = extent(quad)
    if len(reading.text or "") < THRESHOLDS.short_row_characters and length < THRESHOLDS.short_row_aspect * height:
        reading.add_doubt(Doubt.SHORT_ROW, THRESHOLDS.doubted_evidence)


def _is_flat(image: Array, quad: Array) -> bool:
    """Whether a box and its surroundings are all of one colour. The detector may take that for a blank display."""
    around = crop(image, grown(quad, 1.3, 1.6), (48, 24))
    return bool(np.ptp(around, axis=(0, 1)).max() < THRESHOLDS.min_contrast)


def _support(presence: float, evidence: float) -> float:
    """The share of the detector's score that a row keeps."""
    return THRESHOLDS.base_support + presence * (THRESHOLDS.presence_support + THRESHOLDS.evidence_support * evidence)


def _lengthwise(quad: Array) -> Array:
    """An upright box as a row of digits would lie in it."""
    width, height = (quad[2] - quad[0]).tolist()
    return quad if width >= height else turned_quad(quad.mean(0), height, width, np.pi / 2)
