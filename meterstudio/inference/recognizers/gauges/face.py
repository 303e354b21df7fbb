"""Reading the print on a dial's face, and from it the dial's scales."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from meterstudio.imaging.geometry import Array, bearing, crop, extent, grown, heading, rotation, upright_quad
from meterstudio.inference.detectors.letterbox import SIZE_STEP
from meterstudio.inference.detectors.text_lines import LineDetection
from meterstudio.inference.ocr import LineReading, Ocr, mirrored_logit
from meterstudio.inference.recognizers.dial_reader import DialDetails, DialEstimate
from meterstudio.inference.recognizers.dial_thresholds import THRESHOLDS
from meterstudio.inference.recognizers.digit_decoding import ctc_beam_search
from meterstudio.inference.recognizers.gauges.numerals import Numeral
from meterstudio.inference.recognizers.gauges.printed_scale import Marks, PrintedScale, find_scales
from meterstudio.inference.recognizers.gauges.scale_choice import is_clear, scale_evidence
from meterstudio.inference.recognizers.gauges.units import printed_multiplier, printed_units, with_units
from meterstudio.inference.recognizers.text_decoding import ALPHABET
from meterstudio.inference.text_roles import TextRole

FACE_PIXELS = 448
"""How finely a dial's box is decoded for its print to be read."""
_LOOK_SIDES = (416, 640, 256)
"""The long sides at which the text detector sees a face: as a rule, then for small print, and then for huge."""
_FACE_REACH = 1.32
"""How far out print is looked for, in radii of the scale."""
_LEAST_RADIUS_TO_ENLARGE = 110
"""In pixels. Enlarging a smaller face any further only makes its ticks look like digits."""
_MOST_LINES = 44
_LONGEST_NUMERAL = 7
"""In characters. Longer lines are not worth a search for other ways to read them."""
_MOST_ALTERNATIVES = 4
_LEAST_ALTERNATIVE = 0.02
_HOPELESS_PATH = 0.004
"""A line whose best CTC path is less likely is a tick or a stain, and the search among its readings is long."""
_LONGEST_LINE = 16
"""In heights. A longer line is neither a numeral nor a caption with a unit in it."""


@dataclass(frozen=True)
class Face:
    scales: list[PrintedScale]
    """The outer one first."""
    mirrored_logit: float
    """The log-odds, by its print, that the photo is mirrored."""
    reads_in_a_mirror: bool = False
    """Whether its numerals make a scale only once left and right are swapped."""


def read_face(ocr: Ocr, image: Array, dial: DialEstimate) -> Face:
    """The scales of a dial, whose estimate is in the pixels of `image`."""
    face = _read(ocr, image, dial, _LOOK_SIDES)
    if dial.wraps or any(is_clear(scale, dial.needle, face.scales) for scale in face.scales):
        return face
    # Many numerals look like numerals in a mirror too, but they then make no scale.
    mirrored = dial.mirrored(image.shape[1])
    other = _read(ocr, cv2.flip(image, 1), mirrored, _LOOK_SIDES[:1])
    gain = _best_evidence(other, mirrored) - _best_evidence(face, dial)
    return replace(face, reads_in_a_mirror=gain > THRESHOLDS.max_mirror_gain)


def _best_evidence(face: Face, dial: DialEstimate) -> float:
    return max((scale_evidence(scale, dial.needle, face.scales) for scale in face.scales), default=0)


def _read(ocr: Ocr, image: Array, dial: DialEstimate, sides: Sequence[int]) -> Face:
    """Look at each size in turn, until a scale is clear."""
    details = dial.details
    if details is None:
        return Face([], 0)
    marks = Marks(None if dial.wraps else (dial.start, dial.end), details.outer_ticks, details.inner_ticks)
    lines: list[Numeral] = []
    readings: list[LineReading] = []
    for side in sides:
        if side > sides[0] and np.abs(dial.axes).max() < _LEAST_RADIUS_TO_ENLARGE:
            continue
        found = _detect(ocr, image, dial, details, side)
        read = ocr.read(image, [each.quad for each in found])
        lines += [_placed(reading, detection, dial) for detection, reading in zip(found, read, strict=True)]
        readings += read
        scales = _scales_with_units(lines, readings, marks, image)
        # Most dials that wrap are a meter's sub-dials, whose digits no further look would turn into a scale.
        if any(is_clear(scale, dial.needle, scales) for scale in scales) or (dial.wraps and not _has_tens(lines)):
            break
    return Face([each for each in scales if _is_usable(each, dial, scales)], mirrored_logit(readings))


def _has_tens(lines: list[Numeral]) -> bool:
    return sum(line.confidence > 0.5 and line.text.isdigit() and line.text[1:].endswith("0") for line in lines) > 1


def _is_usable(scale: PrintedScale, dial: DialEstimate, scales: list[PrintedScale]) -> bool:
    if not dial.wraps:
        return scale_evidence(scale, dial.needle, scales) > THRESHOLDS.min_guess_evidence
    # A sub-dial's digits are one place of a larger number, and say nothing of its range.
    is_sub_dial = all(link.value in range(10) for link in scale.chain.links)
    return is_clear(scale, dial.needle, scales) and not is_sub_dial


def _scales_with_units(
    lines: list[Numeral], readings: list[LineReading], marks: Marks, image: Array
) -> list[PrintedScale]:
    if len({each.unit for line in lines for each in printed_units(line)}) > 1:
        # Only then does it matter which colour a line has.
        pairs = zip(lines, readings, strict=True)
        lines = [replace(line, redness=_redness(image, reading.quad)) for line, reading in pairs]
    units = [unit for line in lines for unit in printed_units(line)]
    return with_units(find_scales(lines, marks), units, printed_multiplier([line.text for line in lines]))


def _detect(ocr: Ocr, image: Array, dial: DialEstimate, details: DialDetails, side: int) -> list[LineDetection]:
    """The lines that are most likely to be numerals or units."""
    lines = [line for line in ocr.detect(image, *_upright_region(dial, details, side)) if _may_matter(line)]
    lines.sort(key=lambda line: -line.score * (1 - 0.5 * line.roles[TextRole.OTHER]))
    return lines[:_MOST_LINES]


def _upright_region(dial: DialEstimate, details: DialDetails, side: int) -> tuple[Array, tuple[int, int]]:
    """The quad that shows the face from the front with its print upright, and the size to see it at."""
    turned_by = (details.top - dial.image_top + 0.5) % 1 - 0.5
    is_turned = details.top_certainty > THRESHOLDS.min_top_certainty and abs(turned_by) > THRESHOLDS.max_upright_turn
    top = details.top if is_turned else dial.image_top
    if dial.wraps or dial.span > THRESHOLDS.narrow_span:
        bounds = np.array([-1, -1, 1, 1]) * _FACE_REACH
    else:
        arc = [heading(dial.start - top + share * dial.span) * _FACE_REACH for share in np.linspace(-0.1, 1.1, 9)]
        bounds = np.r_[np.min([*arc, (0, 0)], 0), np.max([*arc, (0, 0)], 0)]
    sides = bounds[2:] - bounds[:2]
    width, height = np.maximum(np.round(sides / sides.max() * side / SIZE_STEP), 1).astype(int) * SIZE_STEP
    region = dial.pivot + upright_quad(bounds) @ (dial.axes @ rotation(top * math.tau)).T
    return region.astype(np.float32), (int(width), int(height))


def _may_matter(line: LineDetection) -> bool:
    length, height, _ = extent(line.quad)
    return line.roles.argmax() != TextRole.BARCODE and 0 < length < _LONGEST_LINE * height


def _placed(reading: LineReading, detection: LineDetection, dial: DialEstimate) -> Numeral:
    """A line with its place in the dial's own frame."""
    corners = np.linalg.solve(dial.axes, (reading.quad - dial.pivot).T).T
    centre = corners.mean(0)
    reach = max(float(np.hypot(*centre)), 1e-3)
    along_the_ring = corners @ (-centre[1], centre[0]) / reach
    width = float(np.ptp(along_the_ring)) / reach / math.tau
    from_needle = abs((bearing(centre) - dial.needle + 0.5) % 1 - 0.5)
    (text, confidence), *alternatives = _likely_texts(reading)
    return Numeral(
        text,
        bearing(centre),
        reach,
        confidence,
        width,
        alternatives=tuple(alternatives),
        role=TextRole(int(detection.roles.argmax())),
        is_by_needle=from_needle < width,
    )


def _likely_texts(reading: LineReading) -> list[tuple[str, float]]:
    """With their probabilities, the likeliest first."""
    if len(reading.text) > _LONGEST_NUMERAL:
        return [(reading.text, float(reading.probs.max(1).min()))]
    clearest = reading.probs.max(1)
    if clearest.min() > 1 - _LEAST_ALTERNATIVE or clearest.prod() < _HOPELESS_PATH:
        return [(reading.text, float(clearest.prod()))]
    texts = ctc_beam_search(reading.probs, ALPHABET, negligible=_LEAST_ALTERNATIVE / 2)
    best, *others = sorted(texts.items(), key=lambda each: -each[1])
    return [best, *(each for each in others[:_MOST_ALTERNATIVES] if each[1] > _LEAST_ALTERNATIVE)]


def _redness(image: Array, quad: Array) -> float:
    """How much redder a line's ink is than its ground, for each unit of contrast between them."""
    pixels = crop(image, grown(quad, 1.1, 1.4), (24, 12)).reshape(-1, 3).astype(np.float32)
    from_ground = pixels - np.median(pixels, 0)
    contrast = np.abs(from_ground).sum(1)
    red, green, blue = from_ground[contrast >= np.percentile(contrast, 85)].mean(0)
    return float((red - (green + blue) / 2) / (max(abs(red), abs(green), abs(blue)) + 10))
