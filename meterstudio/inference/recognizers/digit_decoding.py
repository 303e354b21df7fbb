"""Decoding the digit reader's columns by CTC, and resolving carries between turning wheels.

A wheel's position runs from 0 to 10: at 7.3 it has turned three tenths of the way from 7 to 8.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from meterstudio.imaging.geometry import Array
from meterstudio.inference.probability import ring_peak
from meterstudio.kinds.digits import stepped, with_point
from meterstudio.kinds.numbers import decimal_count

LETTER = "x"
"""Stands for any letter in a row."""
HIDDEN = "?"
"""Stands for a digit inside a row that is dark or covered."""
ALPHABET = "_0123456789.-:" + LETTER + HIDDEN
"""CTC's blank comes first, and the ten digits next. Readers before generation 3 know only those up to the minus."""
WHEEL_BINS = 20
_BLANK = 0
_DIGITS = slice(1, 11)
_BEAM_WIDTH = 10
_MOST_OPTIONS = 5
_NEGLIGIBLE = 1e-3


@dataclass(frozen=True)
class WheelThresholds:
    """When a wheel counts as turning. All are in digits, by which a wheel is past the one that was read."""

    turning: tuple[float, float] = (0.15, 0.85)
    """Between these, the last wheel shows parts of two digits, and either is right."""
    halfway: float = 0.47
    """A last wheel this far short of its digit is read as the one before, so that a tie goes down."""
    carrying: tuple[float, float] = (0.25, 1.2)
    """Between these, a higher wheel may be in the middle of a carry. Less is slack, and more is a misreading."""
    out_of_step: float = 0.62
    """Wheels in a carry move together. Ones that differ by this much were read on different sides of it."""


THRESHOLDS = WheelThresholds()


def ctc_beam_search(
    probs: Array, alphabet: str = ALPHABET, *, spaced: bool = False, negligible: float = _NEGLIGIBLE
) -> dict[str, float]:
    """The likely texts and their probabilities, by CTC prefix beam search over (column, character) probabilities.

    If digits are `spaced` wider than columns, two in neighbouring columns are two opinions of one digit. A text
    with a `negligible` share of the best one's probability is dropped.
    """
    # Each prefix has the probability of ending in a blank, and that of ending in its last character.
    beam = {"": [1.0, 0.0]}
    certainly_blank = 1.0
    may_be_held = False
    for blank_prob, options in zip(probs[:, _BLANK].tolist(), _options(probs, alphabet, negligible), strict=True):
        if not options:
            certainly_blank *= blank_prob
            if may_be_held:
                beam = {text: [blank + held, 0.0] for text, (blank, held) in beam.items()}
                may_be_held = False
            continue
        may_be_held = True
        extended: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
        least = sum(next(iter(beam.values()))) * max(blank_prob, options[0][0]) * negligible
        for text, (blank, held) in beam.items():
            total = blank + held
            extended[text][0] += total * blank_prob
            for prob, character in options:
                if total * prob < least:
                    break
                if text[-1:] == character:
                    # A character is doubled only across a blank.
                    extended[text + character][1] += blank * prob
                    extended[text][1] += held * prob
                elif spaced and held and character.isdigit() and text[-1].isdigit():
                    extended[text + character][1] += blank * prob
                    extended[text][1] += held * prob / 2
                    extended[text[:-1] + character][1] += held * prob / 2
                else:
                    extended[text + character][1] += total * prob
        ranked = sorted([(blank + held, text) for text, (blank, held) in extended.items()], reverse=True)
        floor = ranked[0][0] * negligible
        beam = {text: extended[text] for prob, text in ranked[:_BEAM_WIDTH] if prob >= floor}
    return {text: (blank + held) * certainly_blank for text, (blank, held) in beam.items()}


def _options(probs: Array, alphabet: str, negligible: float) -> list[list[tuple[float, str]]]:
    """Each column's few likeliest characters but the blank, with their probabilities and the likeliest first."""
    options: list[list[tuple[float, str]]] = [[] for _ in probs]
    columns, indices = np.nonzero(probs[:, 1:] > negligible)
    found = zip(probs[columns, indices + 1].tolist(), columns.tolist(), indices.tolist(), strict=True)
    for prob, column, index in sorted(found, reverse=True):
        if len(options[column]) < _MOST_OPTIONS:
            options[column].append((prob, alphabet[index + 1]))
    return options


def ctc_likelihood(probs: Array, reading: str, alphabet: str = ALPHABET) -> float:
    """The probability of one reading, however unlikely, by CTC's forward pass over `probs` (column, character)."""
    path = np.full(2 * len(reading) + 1, _BLANK)
    path[1::2] = [alphabet.index(character) for character in reading]
    may_skip = path[2:] != path[:-2]
    forward = np.zeros(len(path))
    forward[0] = 1
    for column in probs[:, path]:
        reached = forward.copy()
        reached[1:] += forward[:-1]
        reached[2:] += forward[:-2] * may_skip
        forward = reached * column
    return float(forward[-2:].sum())


def digit_spans(probs: Array) -> Array:
    """For each digit, the column at which it begins and the one after its end."""
    is_digit = probs[:, _DIGITS].sum(1) > 0.5
    return np.flatnonzero(np.diff(np.r_[False, is_digit, False])).reshape(-1, 2)


def wheel_positions(probs: Array, wheels: Array) -> list[float]:
    """Each wheel's position, taken from `wheels` (column, bin) at the column where its digit begins in `probs`."""
    return [ring_peak(wheels[column], 2)[0] * 10 / WHEEL_BINS for column in digit_spans(probs)[:, 0]]


def middle_position(positions: Sequence[float]) -> float:
    """The circular median of several opinions of one wheel: the one that is nearest to all the others."""
    return min(positions, key=lambda each: sum(abs((other - each + 5) % 10 - 5) for other in positions))


def widest_gap(probs: Array) -> float:
    """The widest step from one digit to the next with no point between them, over the widest other step.

    It is about 1 in an even row, and 2 where a digit is missing.
    """
    spans = digit_spans(probs)
    steps = np.diff(spans.mean(1))
    if len(steps) < 2:
        return 1
    marks = probs[:, _DIGITS.stop :].max(1) > 0.5
    is_plain = [not marks[start:end].any() for start, end in zip(spans[:-1, 0], spans[1:, 1], strict=True)]
    widest = int(np.argmax(steps * is_plain))
    return float(steps[widest] * is_plain[widest] / np.delete(steps, widest).max())


def resolve_carries(reading: str, positions: Sequence[float]) -> str:
    """Make a counter caught turning read as one of the two values that it stands between.

    From the lowest wheel up: a wheel between two digits has not carried yet if all below it read 9, and has carried
    if all below it read 0.
    """
    if not _has_wheels(reading, positions) or reading[-1] not in "09":
        return reading
    has_carried = reading[-1] == "0"
    least, most = THRESHOLDS.carrying
    digits = list(reading.replace(".", ""))
    for index in reversed(range(len(digits) - 1)):
        if digits[index + 1] != digits[-1]:
            break
        past = lead(positions[index], digits[index])
        past_below = lead(positions[index + 1], digits[index + 1])
        if not least < abs(past) < most or abs(past - past_below) <= THRESHOLDS.out_of_step:
            continue
        if has_carried and past > 0:
            digits[index] = stepped(digits[index], 1)
        elif not has_carried and past < 0:
            digits[index] = stepped(digits[index], -1)
    return with_point("".join(digits), decimal_count(reading))


def is_between_carries(digits: str, positions: Sequence[float]) -> bool:
    """Whether a wheel that the last zeros or nines would carry is about as far out of step either side of its carry."""
    if digits[-1] not in "09":
        return False
    first = max(0, len(digits.rstrip(digits[-1])) - 1)
    leads = [lead(position, digit) for position, digit in zip(positions[first:], digits[first:], strict=True)]
    towards_carry = 1 if digits[-1] == "0" else -1
    return any(towards_carry * (own - below) > 1 - THRESHOLDS.out_of_step for own, below in pairwise(leads))


def other_side(reading: str, positions: Sequence[float]) -> str | None:
    """The other value that a counter stands between, if its last wheel is turning."""
    if not _has_wheels(reading, positions):
        return None
    past = lead(positions[-1], reading[-1])
    least, most = THRESHOLDS.turning
    if not least < abs(past) < most:
        return None
    return stepped(reading, 1 if past > 0 else -1)


def rounded(reading: str, positions: Sequence[float], *, down: bool) -> str:
    """The lower of a turning counter's two values, if `down` or if neither of its last digits shows most."""
    limit = 0 if down else -THRESHOLDS.halfway
    if other_side(reading, positions) and lead(positions[-1], reading[-1]) < limit:
        return stepped(reading, -1)
    return reading


def _has_wheels(reading: str, positions: Sequence[float]) -> bool:
    """Whether the reading is only digits and perhaps a point, with a position for each digit."""
    digits = reading.replace(".", "", 1)
    return digits.isdigit() and len(positions) == len(digits) and not reading.endswith(".")


def lead(position: float, digit: str) -> float:
    """How far a wheel has turned past a digit, from -5 to 5."""
    return (position - int(digit) + 5) % 10 - 5
