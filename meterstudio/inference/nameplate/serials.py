"""Choosing a meter's serial number among its lines of print and its codes."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from statistics import fmean
from string import ascii_uppercase, digits

import numpy as np

from meterstudio.imaging.geometry import Array, extent, grown
from meterstudio.inference.nameplate.codes import Code
from meterstudio.inference.nameplate.lines import Line, PhotoPrint
from meterstudio.inference.nameplate.serial_syntax import (
    caption_factor,
    plausibility,
    serial_key,
    serial_span,
)
from meterstudio.inference.ocr import LineReading
from meterstudio.inference.recognizers.text_decoding import Folding
from meterstudio.inference.text_roles import TextRole


@dataclass(frozen=True)
class SerialThresholds:
    """How a serial number is chosen. A weight is the odds of being the serial, against other print's."""

    aspects: tuple[float, float] = (2.2, 28)
    """The shortest and the longest line that may hold one, in heights."""
    usual_aspects: tuple[float, float] = (3.8, 13)
    """Lines outside these are read last."""
    max_read: int = 7
    read_first: int = 2
    convincing_weight: float = 1.5
    """If one of the first lines that are read has this, only those that look at least as `rival_role` follow."""
    rival_role: float = 0.15
    role_floor: float = 0.2
    """Added to the likelihood that a line is a serial by its looks, since what it says tells more."""
    caption_gap: float = 6
    """How far before a number its caption may stand, in heights."""
    beside_barcode: float = 3
    """The factor for a line that is printed against a barcode."""
    size_exponent: float = 1.5
    """Larger print is likelier, by its height against the other candidates' to this power."""
    linear_code: float = 0.5
    matrix_code: float = 0.1
    """The weights of codes, before their text is judged."""
    product_code: float = 0.05
    confirmed: float = 10
    """The factor for a number that is both printed and encoded."""
    none: float = 0.02
    """The weight of the serial being nowhere among the candidates."""
    lone_code_certainty: float = 0.8
    """A code that no print confirms may hold any number."""
    min_similarity: float = 0.7
    """Two readings that are this alike are of one number."""
    clear: float = 0.85
    """A printed number that is less probable gives way to a code that is like it."""
    min_encoded_length: int = 6
    """A number of this length is supported by a longer one, printed or encoded, that holds it."""
    held_in_code: float = 3
    """The factor for such a number."""
    lookalike: float = 0.1
    """The prior of a letter that looks like a digit, after a digit."""
    misread: float = 1e-3
    """The least probability that any reading of a line has."""
    second_look_reach: float = 1.2
    """How much longer, in heights, the chosen line's second crop is. It shows characters that the first cut off."""


THRESHOLDS = SerialThresholds()
_LOOKALIKE = re.compile(r"(?<=\d)[BGISTZ](?![A-Z])")
_AS_DIGITS = str.maketrans("Ool", "001")
_FOLDING = Folding(digits + ascii_uppercase, lambda character: character.translate(_AS_DIGITS).upper())


@dataclass
class Candidate:
    """One number, from every line and code that shows it."""

    quad: Array
    spelling: str
    """As it is printed, with any hyphens and points."""
    probs: dict[str, float]
    """Of each `serial_key` that it may be."""
    weight: float
    lines: list[LineReading] = field(default_factory=list)
    is_encoded: bool = False

    @property
    def key(self) -> str:
        return max(self.probs, key=self.probs.__getitem__)

    @property
    def text(self) -> str:
        return self.spelling.replace(" ", "").upper() if serial_key(self.spelling) == self.key else self.key


@dataclass(frozen=True)
class Serial:
    """A meter's serial number. Its quad is in pixels of the upright photo."""

    text: str
    quad: Array
    choice: float
    """The probability that this line is the serial number."""
    legibility: float
    """The probability that every character of it is read rightly."""
    alternatives: dict[str, float]
    """The probability of each serial number that the meter may have, this one's included."""


def find_candidates(found: PhotoPrint, codes: Sequence[Code], rows: Sequence[Array]) -> list[Candidate]:
    """The numbers that may be the serial, likeliest first. Print inside the quads of `rows` is a reading."""
    barcodes = [line.quad for line in found.lines if line.is_barcode and line.aspect > THRESHOLDS.aspects[0]]
    barcodes += [code.quad for code in codes if code.is_linear]
    looks = {line: _weight_by_looks(line, barcodes) for line in found.lines if _may_be_serial(line, rows)}
    likeliest = sorted(looks, key=lambda line: -looks[line] * _urgency(line))[: THRESHOLDS.max_read]
    printed: list[Candidate] = []
    for index, line in enumerate(likeliest):
        is_settled = index >= THRESHOLDS.read_first and any(
            each.weight > THRESHOLDS.convincing_weight for each in printed
        )
        if is_settled and looks[line] < THRESHOLDS.role_floor + THRESHOLDS.rival_role:
            continue
        ((_, reading),) = found.read([line])
        if candidate := _printed(reading, looks[line]):
            if candidate.spelling == reading.text:
                candidate.weight *= _factor_by_caption(found, line)
            printed.append(candidate)
    candidates = _merged(_weighed_by_size(printed))
    for code in codes:
        _add_code(candidates, code)
    return sorted(candidates, key=lambda candidate: -candidate.weight)


def choice_of(candidates: Sequence[Candidate]) -> float:
    """The probability that the first of the candidates is the serial number."""
    return candidates[0].weight / _total_weight(candidates) if candidates else 0


def serial_from(found: PhotoPrint, candidates: Sequence[Candidate]) -> Serial:
    """The first of the candidates, after a second look at it."""
    best = candidates[0]
    if not best.is_encoded:
        _look_again(found, best)
    total = _total_weight(candidates)
    alternatives: dict[str, float] = {}
    for candidate in candidates:
        for key, prob in candidate.probs.items():
            text = candidate.text if key == candidate.key else key
            alternatives[text] = alternatives.get(text, 0) + prob * candidate.weight / total
    choice = choice_of(candidates)
    if not best.lines:
        choice = min(choice, THRESHOLDS.lone_code_certainty)
    return Serial(best.text, best.quad, choice, best.probs[best.key], alternatives)


def _total_weight(candidates: Sequence[Candidate]) -> float:
    return THRESHOLDS.none + sum(candidate.weight for candidate in candidates)


def _may_be_serial(line: Line, rows: Sequence[Array]) -> bool:
    shortest, longest = THRESHOLDS.aspects
    if line.is_barcode or not shortest < line.aspect < longest:
        return False
    return not any(line.lies_in(row) for row in rows)


def _urgency(line: Line) -> float:
    """Large print of a serial's usual proportions is read first."""
    shortest, longest = THRESHOLDS.usual_aspects
    return line.height * min(1, line.aspect / shortest, longest / line.aspect) ** 3


def _factor_by_caption(found: PhotoPrint, line: Line) -> float:
    """What the print before a line says of it, such as a "No." that stands apart."""
    gaps = {other: other.gap_to(line) for other in found.lines if other.aspect < line.aspect + 2}
    nearest = sorted((other for other in gaps if -1 < gaps[other] < THRESHOLDS.caption_gap), key=gaps.__getitem__)
    return math.prod(caption_factor(reading.text) for _, reading in found.read(nearest[:1]))


def _weight_by_looks(line: Line, barcodes: Sequence[Array]) -> float:
    weight = float(line.roles[TextRole.SERIAL]) + THRESHOLDS.role_floor
    for quad in barcodes:
        if line.lies_in(grown(quad, 1, 1 + 3 * line.height / max(extent(quad)[1], 1))):
            return weight * THRESHOLDS.beside_barcode
    return weight


def _printed(reading: LineReading, weight: float) -> Candidate | None:
    span = serial_span(reading.text)
    if span is None:
        return None
    number = reading.part(span.start, span.end)
    probs = {key: prob for key, prob in _FOLDING.readings(number.probs).items() if key}
    if not probs:
        return None
    probs = _with_digits_favoured(probs)
    if not plausibility(max(probs, key=probs.__getitem__)):
        return None
    # Marks that are no print at all read as a number now and then, but never clearly.
    clarity = max(probs.values()) ** (1 / (span.end - span.start))
    return Candidate(number.quad, number.text, probs, weight * span.plausibility * clarity**2, [reading])


def _with_digits_favoured(probs: dict[str, float]) -> dict[str, float]:
    """The same probability in all, moved from readings in which an S, B or the like stands among digits."""
    weights = {key: prob * THRESHOLDS.lookalike ** len(_LOOKALIKE.findall(key)) for key, prob in probs.items()}
    factor = sum(probs.values()) / sum(weights.values())
    return {key: weight * factor for key, weight in weights.items()}


def _weighed_by_size(candidates: list[Candidate]) -> list[Candidate]:
    heights = [extent(candidate.quad)[1] for candidate in candidates]
    if candidates:
        usual = math.exp(np.average(np.log(heights), weights=[candidate.weight for candidate in candidates]))
        for candidate, height in zip(candidates, heights, strict=True):
            candidate.weight *= (height / usual) ** THRESHOLDS.size_exponent
    return candidates


def _merged(candidates: list[Candidate]) -> list[Candidate]:
    """One candidate for a number that is printed twice. Each printing then checks the other."""
    merged: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda each: -each.weight):
        twin = next((other for other in merged if _are_alike(other.key, candidate.key)), None)
        if twin is None:
            merged.append(candidate)
            continue
        twin.weight += candidate.weight
        twin.lines += candidate.lines
        if len(twin.key) == len(candidate.key):
            twin.probs = _product(twin.probs, candidate.probs)
    return merged


def _product(first: dict[str, float], second: dict[str, float]) -> dict[str, float]:
    floor = THRESHOLDS.misread
    joint = {key: (first.get(key, 0) + floor) * (second.get(key, 0) + floor) for key in first | second}
    total = sum(joint.values()) + floor
    return {key: prob / total for key, prob in joint.items()}


def _are_alike(first: str, second: str) -> bool:
    return SequenceMatcher(None, first, second).ratio() >= THRESHOLDS.min_similarity


def _add_code(candidates: list[Candidate], code: Code) -> None:
    """Let a code confirm or correct the printed number that it stands for, or else be a candidate itself."""
    encoded = serial_key(code.text)
    if code.names_product:
        weight = THRESHOLDS.product_code
    else:
        weight = THRESHOLDS.linear_code if code.is_linear else THRESHOLDS.matrix_code
    for candidate in candidates:
        is_unclear = candidate.probs[candidate.key] < THRESHOLDS.clear
        may_be_misread = is_unclear or (code.is_linear and len(encoded) == len(candidate.key))
        is_as_long = abs(len(encoded) - len(candidate.key)) <= 1
        if encoded in candidate.probs or (may_be_misread and is_as_long and _are_alike(encoded, candidate.key)):
            if not candidate.is_encoded:
                candidate.weight *= THRESHOLDS.confirmed
            candidate.probs = {encoded: 1}
            candidate.is_encoded = True
            return
    # Many codes add a prefix, zeros or a check digit to the printed number, so this says nothing of where that ends.
    if holding := [candidate for candidate in candidates if _one_holds_other(candidate.key, encoded)]:
        for candidate in holding:
            candidate.weight *= THRESHOLDS.held_in_code
    elif likeness := plausibility(code.text.strip()):
        candidates.append(Candidate(code.quad, code.text.strip(), {encoded: 1}, weight * likeness, is_encoded=True))


def _one_holds_other(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    return len(shorter) >= THRESHOLDS.min_encoded_length and shorter in longer


def _look_again(found: PhotoPrint, candidate: Candidate) -> None:
    """Average the candidate's probabilities with those from a longer and a taller crop of its line."""
    quad = candidate.lines[0].quad
    length, height, _ = extent(quad)
    longer = grown(quad, 1 + THRESHOLDS.second_look_reach * height / length, 0.92)
    others = (_printed(reading, 1) for reading in found.read_quads([longer, grown(quad, 1, 1.15)]))
    looks = [candidate.probs, *(other.probs if other else {} for other in others)]
    candidate.probs = {key: fmean(look.get(key, 0) for look in looks) for each in looks for key in each}
