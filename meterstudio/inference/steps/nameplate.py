"""Reading the print around a meter's reading: its serial number, its unit and its codes."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from meterstudio.imaging.geometry import (
    Array,
    area,
    as_points,
    clipped_bounds,
    enclosing,
    extent,
    grown,
    is_inside,
    overlap,
)
from meterstudio.inference.config import ModelConfig
from meterstudio.inference.detectors.base import MIN_SCORE
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.lazy_image import LazyImage
from meterstudio.inference.nameplate.codes import Code, scan_photo, with_codes_among
from meterstudio.inference.nameplate.lines import PhotoPrint, Window
from meterstudio.inference.nameplate.serial_syntax import serial_key
from meterstudio.inference.nameplate.serials import Serial, choice_of, find_candidates, serial_from
from meterstudio.inference.nameplate.units import units_of
from meterstudio.inference.ocr import Ocr, mirrored_logit
from meterstudio.inference.result import Result
from meterstudio.inference.runner import Runner
from meterstudio.inference.steps.base import ReadOptions
from meterstudio.kinds import LabelClass
from meterstudio.kinds.names import plain_text
from meterstudio.kinds.numbers import digit_count


@dataclass(frozen=True)
class NameplateThresholds:
    """Where print is looked for, and what is made of it. Sizes on the meter are in lengths of its main row."""

    min_row_aspect: float = 4.5
    """A row of few digits counts as this many heights long."""
    near_reach: tuple[float, float] = (1.15, 1.25)
    """How far the first search goes from the row's centre, along it and across."""
    near_row_pixels: float = 200
    """The row's length in that search."""
    wide_reach: tuple[float, float] = (2.2, 3)
    wide_row_pixels: float = 150
    near_pixels: float = 150_000
    wide_pixels: float = 200_000
    """The most pixels that a search may have, which bounds its time."""
    max_zoom: float = 1.6
    """Enlarging a photo any more shows nothing new."""
    min_widening: float = 1.4
    """If the wider search would cover less than this many times the first one's area, the first covers all that."""
    level_sine: float = 0.5
    """Beside a row that is turned less than this, barcodes on their side are left to the text detector."""
    enough_choice: float = 0.7
    """With a serial number that is this likely, the search ends."""
    min_choice: float = 0.3
    """A less likely one is not reported."""
    min_found_score: float = 0.5
    """A trained detector's own box on a serial number or code stands from this score."""
    legibility_power: float = 6
    """The text reader learnt from generated print, and is too sure of worn or embossed digits."""
    disputing_legibility: float = 0.9
    edge_room: float = 0.6
    """A serial number with fewer heights between it and the photo's edge may go on beyond it."""
    margin: tuple[float, float] = (0.4, 0.4)
    """What a serial's box adds to its length and height, in heights, as a person's would."""
    code_margin: float = 0.04
    """The same for a code, in lengths."""
    mirrored_logit: float = 1
    doubted_evidence: float = 0.3


THRESHOLDS = NameplateThresholds()


class ReadNameplate:
    """Gives rows their printed units, adds the serial number and the codes, and doubts a mirrored photo."""

    def __init__(self, config: ModelConfig, run: Runner) -> None:
        self._config = config
        self._ocr = Ocr(run)

    def __call__(self, image: LazyImage, results: list[Result], options: ReadOptions) -> list[Result]:
        if not options.text:
            return results
        clear = sorted((each for each in results if each.score >= MIN_SCORE), key=lambda each: -each.score)
        rows = [each for each in clear if each.label_class.kind.spec.is_row and min(extent(_quad(each))[:2]) >= 1]
        quads = [_quad(row) for row in rows]
        found = PhotoPrint(image, self._ocr, quads)
        is_level = bool(quads) and abs(math.sin(extent(quads[0])[2])) < THRESHOLDS.level_sine
        shows_gauge = not quads and any(each.label_class.kind.spec.is_continuous for each in clear)
        codes = scan_photo(image, may_be_turned=not is_level and not shows_gauge)
        candidates = find_candidates(found, codes, quads)
        # A gauge seldom has a serial number in view, and the search would take a quarter of its time.
        for window in () if shows_gauge and not self._config.needs_text else _windows(image, quads):
            found.search(window)
            codes = with_codes_among(image, codes, found.lines)
            candidates = find_candidates(found, codes, quads)
            if choice_of(candidates) >= THRESHOLDS.enough_choice:
                break
        if code_class := self._config.code_class:
            decoded = [_code_result(image, code, code_class) for code in codes]
            results = results if _found_by_detector(results, code_class) else _with(results, decoded)
        if any(row.unit is None for row in rows):
            units = units_of(found, quads, [digit_count(row.reading or "") for row in rows])
        else:
            units = [None] * len(rows)
        if mirrored_logit([line.reading for line in found.lines if line.reading]) > THRESHOLDS.mirrored_logit:
            for result in results:
                if result.label_class.kind.spec.is_typed:
                    result.add_doubt(Doubt.MIRRORED, THRESHOLDS.doubted_evidence)
            return results
        for row, unit in zip(rows, units, strict=True):
            if unit and row.unit is None:
                row.own_scale = replace(row.own_scale, unit=unit)
        if choice_of(candidates) < max(THRESHOLDS.min_choice, options.min_score):
            return results
        serial = serial_from(found, candidates)
        if detected := _found_by_detector(results, self._config.serial_class):
            _compare(detected, serial)
            return results
        return _with(results, [_serial_result(image, serial, self._config.serial_class)])


def _found_by_detector(results: list[Result], label_class: LabelClass) -> list[Result]:
    """The clear results of a class. A model has any only if it was trained on that class."""
    return [
        each for each in results if each.label_class.id == label_class.id and each.score >= THRESHOLDS.min_found_score
    ]


def _with(results: list[Result], added: list[Result]) -> list[Result]:
    """The results, with new ones in place of any weak ones of their class."""
    added = [each for each in added if area(each.box) > 0]
    replaced = {each.label_class.id for each in added}
    return [each for each in results if each.label_class.id not in replaced] + added


def _compare(detected: list[Result], serial: Serial) -> None:
    """Let the serial number, which a barcode may have confirmed, support or dispute a trained reading of its line."""
    for result in detected:
        if not overlap(result.box, enclosing(serial.quad)):
            continue
        own = serial_key(result.reading or "")
        if own == serial_key(serial.text):
            result.evidence = max(result.evidence, serial.choice * serial.legibility)
            result.alternatives = serial.alternatives
        elif serial_key(serial.text) not in own and serial.legibility > THRESHOLDS.disputing_legibility:
            result.add_doubt(Doubt.READERS_DISAGREE, THRESHOLDS.doubted_evidence)


def _quad(result: Result) -> Array:
    return np.array(result.corners, np.float32)


def _windows(image: LazyImage, rows: list[Array]) -> Iterator[Window]:
    """The main row's surroundings, turned upright, and then more of them. With no row, the whole photo."""
    if not rows:
        middle = np.divide(image.size, 2)
        yield Window.around(middle, (math.inf, math.inf), 0, THRESHOLDS.max_zoom, image.size, THRESHOLDS.wide_pixels)
        return
    length, height, angle = extent(rows[0])
    length = max(length, THRESHOLDS.min_row_aspect * height)

    def window(reach: tuple[float, float], row_pixels: float, max_pixels: float) -> Window:
        zoom = min(row_pixels / length, THRESHOLDS.max_zoom)
        in_pixels = (reach[0] * length, reach[1] * length)
        return Window.around(rows[0].mean(0), in_pixels, angle, zoom, image.size, max_pixels)

    near = window(THRESHOLDS.near_reach, THRESHOLDS.near_row_pixels, THRESHOLDS.near_pixels)
    wide = window(THRESHOLDS.wide_reach, THRESHOLDS.wide_row_pixels, THRESHOLDS.wide_pixels)
    if math.prod(extent(wide.quad)[:2]) < THRESHOLDS.min_widening * math.prod(extent(near.quad)[:2]):
        yield window(THRESHOLDS.wide_reach, THRESHOLDS.near_row_pixels, THRESHOLDS.near_pixels)
    else:
        yield near
        yield wide


def _serial_result(image: LazyImage, serial: Serial, label_class: LabelClass) -> Result:
    length, height, _ = extent(serial.quad)
    quad = grown(serial.quad, 1 + THRESHOLDS.margin[0] * height / length, 1 + THRESHOLDS.margin[1])
    result = Result(
        label_class,
        clipped_bounds(quad, image.size),
        serial.choice,
        as_points(quad),
        reading=serial.text,
        evidence=serial.choice * serial.legibility**THRESHOLDS.legibility_power,
        alternatives=serial.alternatives,
    )
    if not is_inside(grown(serial.quad, 1 + 2 * THRESHOLDS.edge_room * height / length, 0.8), image.size):
        result.add_doubt(Doubt.CUT_OFF, THRESHOLDS.doubted_evidence)
    return result


def _code_result(image: LazyImage, code: Code, label_class: LabelClass) -> Result:
    length, height, _ = extent(code.quad)
    margin = THRESHOLDS.code_margin * length
    quad = grown(code.quad, 1 + margin / length, 1 + margin / height)
    return Result(
        label_class, clipped_bounds(quad, image.size), 1, as_points(quad), reading=plain_text(code.text), evidence=1
    )
