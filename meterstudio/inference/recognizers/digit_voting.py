"""Choosing a row's reading from the digit readers' outputs and what is known of its class."""

import re
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from meterstudio.inference.config import ClassPriors
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.recognizers import digit_decoding
from meterstudio.inference.recognizers.base import Reading
from meterstudio.inference.recognizers.digit_decoding import HIDDEN, LETTER
from meterstudio.inference.recognizers.digit_reader import DigitReaderOutput
from meterstudio.inference.recognizers.digit_thresholds import THRESHOLDS
from meterstudio.kinds import LabelClass, Scale
from meterstudio.kinds.digits import has_digit_count, with_point
from meterstudio.kinds.numbers import NUMBER, decimal_count, digit_count, value_of

_AFTER_CHANNEL_LETTER = re.compile(rf"{LETTER}(\d+\.\d+|\d{{4,}})")
"""A lone letter names a channel or tariff if a measurement follows it. Before two or three digits it is a code."""
_OTHER_SCREEN = re.compile(rf".*(:|{LETTER}|\d-|\..*\.).*|(8\.?){{5,}}")
"""A time, a message, a date, a register's code, or a lamp test."""
_SYMMETRIC = re.compile(r"0+\.?0*|8+")


def vote(outputs: Sequence[DigitReaderOutput], label_class: LabelClass, priors: ClassPriors) -> Reading:
    """The likeliest reading over one or more crops of a row, with its evidence and doubts."""
    is_counter = fmean(output.counter for output in outputs) > 0.5
    # The class and its labels come before the photo in saying where a counter's decimals begin.
    told_decimals = priors.point if label_class.scale.decimals is None else label_class.scale.decimals
    probs = _mean_probs(outputs, priors, is_counter=is_counter, keep_points=not is_counter or told_decimals is None)
    weighted = {text: prob * _prior(text, label_class.scale, priors) for text, prob in probs.items()}
    text = max(weighted, key=weighted.__getitem__)
    if not NUMBER.fullmatch(text) or probs.get("", 0) > THRESHOLDS.max_blank:
        return Reading(evidence=0, doubts=(Doubt.NO_DIGITS,))
    positions = _positions_of(text, outputs, is_counter)

    # Both values that a turning counter stands between are right.
    right = probs[text]
    if neighbour := digit_decoding.other_side(text, positions):
        right += probs.get(neighbour, 0)
    ruled_out = sum(probs[other] for other in probs if weighted[other] < probs[other] and other != text)
    remaining = max(1 - THRESHOLDS.ruled_out_share * ruled_out, THRESHOLDS.min_remaining)
    legible = fmean(output.legible for output in outputs)

    shown = digit_decoding.rounded(text, positions, down=label_class.round_down)
    decimals = told_decimals if is_counter else priors.point
    pointed = with_point(shown, decimals)
    reading = Reading(pointed, value_of(pointed, label_class.scale), min(1, right / remaining) * legible)
    if not label_class.round_down and (other_side := digit_decoding.other_side(shown, positions)):
        reading.other_side = with_point(other_side, decimals)
    others = {with_point(other, decimals): prob for other, prob in probs.items() if other not in (text, neighbour)}
    reading.alternatives = {other: prob for other, prob in others.items() if NUMBER.fullmatch(other)} | {pointed: right}
    if legible < THRESHOLDS.min_legible:
        reading.add_doubt(Doubt.ILLEGIBLE)
    if weighted[text] < probs[text]:
        reading.add_doubt(Doubt.UNEXPECTED_DIGITS, THRESHOLDS.doubted_evidence)
    if text.lstrip("-") == "1":
        reading.add_doubt(Doubt.LONE_ONE, THRESHOLDS.lone_one_evidence)
    return reading


def doubt_what_is_shown(reading: Reading, outputs: Sequence[DigitReaderOutput], told_decimals: int | None) -> None:
    """Doubt a row that is mirrored, has a dark digit, shows no value, or whose decimals are unclear.

    `told_decimals` is what the class or its labels say, if they do.
    """
    probs: dict[str, float] = defaultdict(float)
    for output in outputs:
        for text, prob in output.readings.items():
            probs[_without_channel_letter(text)] += prob / len(outputs)
    max_mirrored = THRESHOLDS.max_mirrored_if_symmetric if is_symmetric(reading) else THRESHOLDS.max_mirrored
    if fmean(output.mirrored for output in outputs) > max_mirrored:
        reading.add_doubt(Doubt.MIRRORED, THRESHOLDS.doubted_evidence)
    if sum(prob for text, prob in probs.items() if HIDDEN in text) > THRESHOLDS.max_other_screen:
        reading.add_doubt(Doubt.DARK_DIGIT, THRESHOLDS.doubted_evidence)
    is_counter = fmean(output.counter for output in outputs) > 0.5
    if not is_counter and digit_decoding.widest_gap(outputs[0].characters) > THRESHOLDS.max_gap:
        reading.add_doubt(Doubt.DARK_DIGIT, THRESHOLDS.doubted_evidence)
    other_screen = sum(prob for text, prob in probs.items() if _OTHER_SCREEN.fullmatch(text))
    if not is_counter and other_screen > THRESHOLDS.max_other_screen:
        reading.add_doubt(Doubt.NOT_A_VALUE, THRESHOLDS.doubted_evidence)
    if reading.text is None:
        return
    same_digits = {text: prob for text, prob in probs.items() if digit_count(text) == digit_count(reading.text)}
    # Settings may leave out the photo's point, or add one where it has none. Only another place is a clash.
    fitting = (decimal_count(reading.text),) if told_decimals is None else (told_decimals, 0)
    elsewhere = sum(prob for text, prob in same_digits.items() if decimal_count(text) not in fitting)
    limit = THRESHOLDS.max_other_decimals if told_decimals is None else THRESHOLDS.max_clashing_decimals
    if told_decimals != 0 and elsewhere > limit:
        reading.add_doubt(Doubt.DECIMALS)


def is_symmetric(reading: Reading) -> bool:
    """Whether a row has the same value in a mirror and upside down."""
    return bool(_SYMMETRIC.fullmatch(reading.text or ""))


def _without_channel_letter(text: str) -> str:
    found = _AFTER_CHANNEL_LETTER.fullmatch(text)
    return found[1] if found else text


def _positions_of(text: str, outputs: Sequence[DigitReaderOutput], is_counter: bool) -> list[float]:
    """The position of each of a text's wheels, as most of the crops have it.

    A row with a point has none, unless it is known to be a counter. Before generation 3 the first crop decides.
    """
    count = digit_count(text) if is_counter else len(text)
    seen = [output.positions for output in outputs if len(output.positions) == count]
    if not seen or outputs[0].generation < 3:
        return next(iter(seen), [])
    return [digit_decoding.middle_position(wheel) for wheel in zip(*seen, strict=True)]


def _mean_probs(
    outputs: Sequence[DigitReaderOutput], priors: ClassPriors, *, is_counter: bool, keep_points: bool
) -> dict[str, float]:
    """Each text's probability, averaged over the crops, once carries between wheels are resolved."""
    probs: dict[str, float] = defaultdict(float)
    for output in outputs:
        for text, prob in output.readings.items():
            text = _without_channel_letter(text)
            if not keep_points or decimal_count(text) in (0, priors.point):
                # A point whose place is known is put back at the end, whether it was seen or not.
                text = text.replace(".", "")
            positions = _positions_of(text, [output], is_counter)
            probs[digit_decoding.resolve_carries(text, positions)] += prob / len(outputs)
    return probs


def _prior(text: str, scale: Scale, priors: ClassPriors) -> float:
    """The weight of a text, which is 1 unless it goes against what is known of its class."""
    if not NUMBER.fullmatch(text):
        return THRESHOLDS.non_number_prior
    has_point = "." in text
    if not has_digit_count(text, scale) or (has_point and scale.decimals not in (None, decimal_count(text))):
        return THRESHOLDS.against_settings_prior
    odd_length = not scale.digit_count and priors.digit_counts and digit_count(text) not in priors.digit_counts
    odd_point = has_point and priors.point is not None
    return THRESHOLDS.against_labels_prior if odd_length or odd_point else 1
