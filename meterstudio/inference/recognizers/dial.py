"""The dial recognizer: from a dial's bearings and print to its fraction, its value and its doubts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from meterstudio.imaging.geometry import Array, as_points, half_axes, is_inside
from meterstudio.inference.config import REGISTER_DIAL_ID, ClassPriors, ModelConfig
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.lazy_image import LazyImage
from meterstudio.inference.ocr import Ocr
from meterstudio.inference.recognizers import ticks
from meterstudio.inference.recognizers.base import Reading, Region
from meterstudio.inference.recognizers.dial_reader import DialEstimate, estimate_dial
from meterstudio.inference.recognizers.dial_scale import along_curve
from meterstudio.inference.recognizers.dial_thresholds import THRESHOLDS
from meterstudio.inference.recognizers.gauges.face import FACE_PIXELS, Face, read_face
from meterstudio.inference.recognizers.gauges.printed_scale import PrintedScale
from meterstudio.inference.recognizers.gauges.scale_choice import (
    has_range,
    interpolation_evidence,
    is_clear,
    preferred_scale,
    scale_evidence,
)
from meterstudio.inference.recognizers.gauges.units import same_unit
from meterstudio.inference.runner import Runner
from meterstudio.kinds import LabelClass, Scale
from meterstudio.kinds.dial import dial_reading
from meterstudio.kinds.numbers import share_of_range
from meterstudio.methods.networks import TEXT_DETECTOR
from meterstudio.project.dial_points import SCALE_STEPS, DialPoints

_MARKED_SHARES = np.linspace(0, 1, SCALE_STEPS + 1)


@dataclass(frozen=True)
class _Dial:
    """One dial that is being read."""

    image: LazyImage
    estimate: DialEstimate
    """In pixels of the upright photo."""
    face: Face
    label_class: LabelClass
    priors: ClassPriors

    @property
    def is_panel_meter(self) -> bool:
        return not self.estimate.wraps and self.estimate.span < THRESHOLDS.narrow_span

    def allows(self, scale: PrintedScale) -> bool:
        """A class that is set to run counterclockwise is believed over numerals that do not."""
        return scale.is_counterclockwise or not self.label_class.counterclockwise

    def shows_clearly(self, scale: PrintedScale) -> bool:
        return is_clear(scale, self.estimate.needle, self.face.scales)


class DialRecognizer:
    """Reads a gauge with a needle, or a sub-dial whose needle goes all the way round.

    A range that is known wins. Without one, the value, range and unit are those printed on the face.
    """

    pixels_to_read = 220

    def __init__(self, config: ModelConfig, run: Runner) -> None:
        self._config = config
        self._run = run

    def __call__(self, image: LazyImage, at: Region, label_class: LabelClass) -> Reading:
        config = self._config
        if label_class.id == REGISTER_DIAL_ID:
            # These are read a row at a time, by a step.
            return Reading()
        pixels, scale = at.pixels(image, self.pixels_to_read if config.generation < 3 else FACE_PIXELS)
        wraps = None if config.infers_wrapping and not label_class.wraps else label_class.wraps
        priors = config.priors_of(label_class)
        ends = known_range(label_class, priors)
        # Numerals make up for a slightly misplaced pivot, so without a range one crop is enough unless it leaves doubt.
        is_one_crop_enough = ends is None and config.has_network(TEXT_DETECTOR)
        look = partial(estimate_dial, self._run, config.views, pixels, at.quad / scale, wraps)
        estimate = look(crop_scales=(1,)) if is_one_crop_enough else look()
        is_doubtful = estimate.wraps or estimate.evidence < THRESHOLDS.min_one_crop_evidence
        if is_one_crop_enough and is_doubtful and self._likeness(estimate) > THRESHOLDS.hopeless_likeness:
            estimate = look()
        presence = estimate.presence if config.doubts_unfamiliar_dials else 1
        likeness = self._likeness(estimate)
        support = THRESHOLDS.base_support + (1 - THRESHOLDS.base_support) * likeness
        # A sub-dial with a range counts clockwise from the top, whichever way its numerals run.
        needs_face = not (label_class.wraps and ends)
        if support < at.min_support or likeness < THRESHOLDS.min_likeness_for_print:
            needs_face = False
        face = self._read_face(pixels, estimate) if needs_face else Face([], 0)
        dial = _Dial(image, estimate.zoomed(scale), face, label_class, priors)

        printed = preferred_scale(list(filter(dial.allows, face.scales)), estimate.needle, label_class.scale.unit)
        if priors.mixed_ranges and printed and dial.shows_clearly(printed):
            # The class's range is only that of some of its gauges.
            ends = None
        if ends:
            reading = self._by_known_range(dial, ends)
        elif printed:
            reading = _by_numerals(dial, printed)
        else:
            reading = self._by_bearings(dial)
        reading.evidence *= presence
        self._doubt(reading, dial, at)
        if not at.is_cut_out:
            reading.support = support
        return reading

    def _likeness(self, estimate: DialEstimate) -> float:
        """The probability that it is a dial whose needle can be seen."""
        return estimate.legible * (estimate.presence if self._config.doubts_unfamiliar_dials else 1)

    def _read_face(self, pixels: Array, estimate: DialEstimate) -> Face:
        if not self._config.has_network(TEXT_DETECTOR):
            return Face([], 0)
        return read_face(Ocr(self._run), pixels, estimate)

    def _by_bearings(self, dial: _Dial) -> Reading:
        """The needle's fraction of the arc, and the value that has in a known range."""
        estimate = dial.estimate
        fraction = estimate.fraction
        if self._config.counts_ticks and not estimate.wraps and not dial.is_panel_meter:
            fraction = _counted_fraction(dial.image, estimate)
        if dial.label_class.counterclockwise:
            fraction = 1 - fraction
        reading = _needle_reading(estimate, fraction, estimate.evidence, _marks_along_arc(dial))
        on_scale = reading.fraction or 0
        set_value(
            reading, along_curve(on_scale, dial.priors.curve), dial.label_class, dial.priors, wraps=estimate.wraps
        )
        first_taught, last_taught = dial.priors.taught
        if Doubt.OFF_SCALE not in reading.doubts and not first_taught <= on_scale <= last_taught:
            reading.add_doubt(Doubt.UNTAUGHT_SCALE, THRESHOLDS.doubted_evidence)
        if reading.text and dial.is_panel_meter and not dial.priors.has_curve:
            reading.add_doubt(Doubt.UNEVEN_SCALE, THRESHOLDS.uneven_evidence)
        if reading.text and dial.priors.mixed_ranges:
            reading.add_doubt(Doubt.RANGE_ASSUMED)
        return reading

    def _by_known_range(self, dial: _Dial, ends: tuple[float, float]) -> Reading:
        """Numerals that match the range show how the scale is spaced and which way it runs. Others are a doubt."""
        clear = [scale for scale in dial.face.scales if dial.shows_clearly(scale)]
        matching = next((scale for scale in clear if has_range(scale, ends) and dial.allows(scale)), None)
        if matching and not dial.priors.has_curve and ends[0] < ends[1]:
            reading = _along_numerals(dial, matching)
            set_value(reading, reading.fraction or 0, dial.label_class, dial.priors, wraps=dial.estimate.wraps)
        else:
            reading = self._by_bearings(dial)
        if matching and not dial.label_class.scale.unit:
            is_multiplied = max(map(abs, ends)) > 2 * max(map(abs, matching.range))
            reading.scale = replace(reading.scale, unit=matching.unit if is_multiplied else matching.full_unit)
        if clear and not matching and not any(_gives_value(dial, scale, reading, ends) for scale in clear):
            reading.add_doubt(Doubt.SCALE_CLASH, THRESHOLDS.doubted_evidence)
        return reading

    def _doubt(self, reading: Reading, dial: _Dial, at: Region) -> None:
        estimate = dial.estimate
        if estimate.legible < THRESHOLDS.min_legible:
            reading.add_doubt(Doubt.NO_NEEDLE)
        min_radius = THRESHOLDS.min_wrapping_radius if estimate.wraps else THRESHOLDS.min_radius
        if np.abs(half_axes(at.quad)).max() < min_radius:
            reading.add_doubt(Doubt.TOO_SMALL, THRESHOLDS.doubted_evidence)
        if _looks_mirrored(dial):
            reading.add_doubt(Doubt.MIRRORED, THRESHOLDS.doubted_evidence)
        if at.is_cut_out:
            return
        if estimate.wraps and self._config.infers_wrapping and not any(each.ends_agree for each in dial.face.scales):
            reading.add_doubt(Doubt.ZERO_ASSUMED, THRESHOLDS.doubted_evidence)
        if not is_inside(_points_in_view(estimate), dial.image.size):
            reading.add_doubt(Doubt.CUT_OFF, THRESHOLDS.doubted_evidence)


def known_range(label_class: LabelClass, priors: ClassPriors) -> tuple[float, float] | None:
    """The range that the user gave, or else the one that all the class's labels had."""
    return label_class.scale.range or priors.range


def set_value(reading: Reading, share: float, label_class: LabelClass, priors: ClassPriors, *, wraps: bool) -> None:
    """Give a dial's reading its text, value and range from its share of that range, if the range is known."""
    if ends := known_range(label_class, priors):
        _set_share_of_range(reading, share, ends, label_class.scale.decimals, wraps)


def _set_share_of_range(
    reading: Reading, share: float, ends: tuple[float, float], decimals: int | None, wraps: bool
) -> None:
    reading.text = dial_reading(share, ends, decimals, wraps=wraps)
    reading.value = float(reading.text)
    reading.scale = Scale(minimum=ends[0], maximum=ends[1])


def _by_numerals(dial: _Dial, scale: PrintedScale) -> Reading:
    """The value, range and unit that the face shows."""
    wanted = dial.label_class.scale
    reading = _along_numerals(dial, scale)
    _set_share_of_range(reading, reading.fraction or 0, scale.range, wanted.decimals, dial.estimate.wraps)
    is_other_unit = bool(wanted.unit and scale.full_unit and not same_unit(wanted.unit, scale.full_unit))
    if is_other_unit or not wanted.unit:
        reading.scale = replace(reading.scale, unit=scale.full_unit)
    is_unit_unclear = wanted.unit and not scale.unit and len(dial.face.scales) > 1
    if is_other_unit or is_unit_unclear:
        reading.add_doubt(Doubt.SCALE_CLASH, THRESHOLDS.doubted_evidence)
    if not dial.shows_clearly(scale):
        reading.add_doubt(Doubt.UNCLEAR_SCALE)
        if not dial.estimate.wraps and not scale.is_counterclockwise:
            # The ends that the reader saw are then the better guide.
            reading.fraction = min(max(dial.estimate.fraction, 0.0), 1.0)
    return reading


def _along_numerals(dial: _Dial, scale: PrintedScale) -> Reading:
    """A reading whose fraction is the needle's share of a printed scale's range."""
    estimate = dial.estimate
    share = share_of_range(scale.value_at(estimate.needle), scale.range)
    low, high = scale.range
    marks = [scale.bearing_of(value) for value in low + _MARKED_SHARES * (high - low)]
    evidence = estimate.needle_evidence * scale_evidence(scale, estimate.needle, dial.face.scales)
    evidence *= interpolation_evidence(scale, estimate.needle)
    return _needle_reading(estimate, share, evidence, marks)


def _needle_reading(estimate: DialEstimate, fraction: float, evidence: float, marks: Sequence[float]) -> Reading:
    """`marks` are the bearings of `_MARKED_SHARES` of the range."""
    pivot, needle, *on_scale = as_points(np.array([estimate.pivot, *map(estimate.point, (estimate.needle, *marks))]))
    points = DialPoints(pivot, needle, tuple(on_scale))
    reading = Reading(evidence=evidence, fraction=min(max(fraction, 0.0), 1.0), dial=points)
    if not -THRESHOLDS.off_scale_margin <= fraction <= 1 + THRESHOLDS.off_scale_margin:
        reading.add_doubt(Doubt.OFF_SCALE, THRESHOLDS.doubted_evidence)
    return reading


def _gives_value(dial: _Dial, scale: PrintedScale, reading: Reading, ends: tuple[float, float]) -> bool:
    """Whether a printed scale has the reading's value at the needle, though its ends were taken for others."""
    difference = scale.value_at(dial.estimate.needle) - (reading.value or 0)
    return not scale.ends_agree and abs(difference) < THRESHOLDS.off_scale_margin * abs(ends[1] - ends[0])


def _looks_mirrored(dial: _Dial) -> bool:
    details = dial.estimate.details
    if details is None or dial.label_class.wraps:
        return False
    by_print = dial.face.mirrored_logit
    if not dial.label_class.counterclockwise and not any(map(dial.shows_clearly, dial.face.scales)):
        # Ticks, noughts and ones read well in a mirror too, so print that makes no scale does not clear a photo.
        by_print = max(by_print, 0)
    return dial.face.reads_in_a_mirror or details.mirrored_logit + by_print > THRESHOLDS.max_mirrored_logit


def _marks_along_arc(dial: _Dial) -> list[float]:
    """The bearings of `_MARKED_SHARES` of the range, on the arc that the reader saw and by the class's curve."""
    estimate = dial.estimate
    curve = dial.priors.curve
    fractions = np.interp(_MARKED_SHARES, curve, np.linspace(0, 1, len(curve)))
    fractions[[0, -1]] = 0, 1
    if dial.label_class.counterclockwise:
        fractions = 1 - fractions
    start, span = (estimate.image_top, 1.0) if estimate.wraps else (estimate.start, estimate.span)
    return (start + fractions * span).tolist()


def _points_in_view(estimate: DialEstimate) -> Array:
    """The points that a photo must show for the dial to be read."""
    bearings = [estimate.needle] if estimate.wraps else [estimate.needle, estimate.start, estimate.end]
    return np.array([estimate.pivot, *map(estimate.point, bearings)])


def _counted_fraction(image: LazyImage, estimate: DialEstimate) -> float:
    """The fraction by the ticks, which take a finer image. The estimate is in pixels of the upright photo."""
    pixels, scale = image.showing(2 * np.abs(estimate.axes).max(), ticks.PIXELS_TO_COUNT)
    return ticks.counted_fraction(pixels, estimate.zoomed(1 / scale))
