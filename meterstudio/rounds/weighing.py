"""Choosing a meter's reading from what the networks found plausible, by what the list knows of that meter.

This may place the point, give a dial its range, or prefer a likely alternative. It never makes up digits, and never
replaces a reading that the model is sure of. Limits play no part, so that they cannot hide a value outside them.
"""

import unicodedata
from dataclasses import dataclass, replace

from meterstudio.inference.doubts import Doubt
from meterstudio.kinds import LabelClass, Scale
from meterstudio.kinds.dial import dial_reading
from meterstudio.kinds.digits import has_digit_count, with_point
from meterstudio.kinds.numbers import decimal_count, digit_count
from meterstudio.project.meters import Meter
from meterstudio.project.rounds import Finding
from meterstudio.rounds.expectation import Expectation
from meterstudio.rounds.flags import Concern, Flag


@dataclass(frozen=True)
class WeighingThresholds:
    """What weighing decides by."""

    misfit_odds: float = 0.02
    """The weight of an alternative that does not fit the meter, beside 1 for one that does."""
    sure: float = 0.9
    """The confidence that a doubted reading must reach, once the alternatives that do not fit are weighed down."""
    least_to_vouch: float = 0.5
    """The confidence from which the list's decimals and last reading can show that a row is whole."""
    most_decimals: int = 4


THRESHOLDS = WeighingThresholds()
_DOUBTS = {str(doubt): doubt for doubt in Doubt}
_ABOUT_DECIMALS = ("decimals",)
_ABOUT_RANGE = ("range_assumed", "unclear_scale")
"""The codes of the doubts that a meter's entry can settle."""


@dataclass(frozen=True, slots=True)
class Weighed:
    """A reading as the meter shows it, with its point."""

    reading: str | None
    value: float | None
    scale: Scale
    concerns: tuple[Concern, ...]
    fit: float | None = None
    """How well it follows the meter's previous reading: 0 if it cannot, and 1 if it has hardly risen."""


def scale_of(finding: Finding, label_class: LabelClass, meter: Meter | None) -> Scale:
    """The meter list comes first, then the class, then the photo."""
    scale = finding.box.scale.overridden_by(label_class.scale)
    if meter is None:
        return scale
    if meter.scale.range:
        scale = replace(scale, minimum=None)
    if meter.scale.decimals not in (None, scale.decimals):
        # It is another make than the class describes.
        scale = replace(scale, digit_count=None)
    return scale.overridden_by(meter.scale)


def weigh(finding: Finding, label_class: LabelClass, meter: Meter | None, expected: Expectation | None) -> Weighed:
    """A finding as the reading of a meter. `expected` is None unless it is a counter with a previous reading."""
    scale = scale_of(finding, label_class, meter)
    doubts = tuple(_DOUBTS.get(code, Doubt.LOW_CONFIDENCE) for code in finding.doubts)
    spec = label_class.kind.spec
    if spec.is_continuous:
        return _weigh_dial(finding, label_class, meter, Weighed(finding.box.reading, None, scale, doubts))
    if not spec.is_numeric or finding.box.reading is None:
        return Weighed(finding.box.reading, None, scale, doubts)
    return _RowWeigher(label_class, meter, scale, expected).weigh(finding, finding.box.reading, doubts)


def typed(reading: str | None, label_class: LabelClass, scale: Scale, expected: Expectation | None) -> Weighed:
    """A reading that a person gave, which is taken as it stands."""
    spec = label_class.kind.spec
    shown = spec.format(reading, scale) if reading else None
    value = spec.value(shown, scale) if shown else None
    return Weighed(shown, value, scale, (), _fit(shown, value, expected))


def _fit(reading: str | None, value: float | None, expected: Expectation | None) -> float | None:
    if expected is None or reading is None or value is None:
        return None
    step = expected.step(value, reading)
    return 0 if step.flag else 1 / (1 + 4 * step.share)


def _without(concerns: tuple[Concern, ...], codes: tuple[str, ...]) -> tuple[Concern, ...]:
    return tuple(concern for concern in concerns if concern not in codes)


def _weigh_dial(finding: Finding, label_class: LabelClass, meter: Meter | None, seen: Weighed) -> Weighed:
    if finding.share is None:
        return seen
    if seen.scale.range is None:
        return replace(seen, concerns=(*seen.concerns, Flag.NO_RANGE))
    concerns = seen.concerns
    if meter and meter.scale.range:
        is_printed = not any(concern in _ABOUT_RANGE for concern in concerns)
        concerns = _without(concerns, _ABOUT_RANGE)
        if is_printed and _shows_other_scale(finding.box.scale, label_class.scale, meter.scale):
            concerns = (*concerns, Flag.OTHER_SCALE)
    if seen.reading and finding.box.scale.range == seen.scale.range and not (meter and meter.scale.decimals):
        return replace(seen, value=float(seen.reading), concerns=concerns)
    reading = dial_reading(finding.share, seen.scale.range, seen.scale.decimals)
    return Weighed(reading, float(reading), seen.scale, concerns)


def _shows_other_scale(seen: Scale, of_class: Scale, listed: Scale) -> bool:
    if seen.range not in (None, of_class.range, listed.range):
        return True
    units = {unicodedata.normalize("NFKC", unit).casefold() for unit in (seen.unit, listed.unit) if unit}
    return seen.unit != of_class.unit and len(units) > 1


class _RowWeigher:
    """Weighs the readings of a row of digits for one meter."""

    def __init__(
        self, label_class: LabelClass, meter: Meter | None, scale: Scale, expected: Expectation | None
    ) -> None:
        self._label_class = label_class
        self._listed = meter.scale if meter else Scale()
        self._scale = scale
        self._expected = expected
        self._are_decimals_given = self._listed.decimals is not None or label_class.scale.decimals is not None

    def weigh(self, finding: Finding, reading: str, doubts: tuple[Concern, ...]) -> Weighed:
        own = self._placed(reading, doubts)
        if Doubt.LOW_CONFIDENCE not in doubts or not finding.alternatives:
            return own
        # Readings that differ only in their point are one, once it is placed.
        candidates = {own.value: own}
        probabilities = {own.value: 0.0}
        for text, probability in finding.alternatives:
            candidate = self._placed(text, doubts)
            candidates.setdefault(candidate.value, candidate)
            probabilities[candidate.value] = probabilities.get(candidate.value, 0) + probability
        weights = {
            value: probabilities[value] * (1 if _suits(candidate) else THRESHOLDS.misfit_odds)
            for value, candidate in candidates.items()
        }
        best = candidates[max(weights, key=weights.__getitem__)]
        if best is not own:
            return replace(best, concerns=(Flag.SECOND_CHOICE, *_without(best.concerns, (Doubt.LOW_CONFIDENCE,))))
        ruled_out = sum(probabilities.values()) - sum(weights.values())
        joined = max(probabilities[own.value] - dict(finding.alternatives).get(reading, 1), 0)
        confidence = (finding.box.confidence or 0) + joined
        if own.fit and self._listed.decimals == decimal_count(reading) and confidence >= THRESHOLDS.least_to_vouch:
            # A row that had lost digits, or was no reading at all, would not follow the last one. So its digits decide.
            confidence = probabilities[own.value]
        if _suits(own) and confidence >= THRESHOLDS.sure * (1 - ruled_out) and (own.fit or ruled_out + joined > 0):
            return replace(own, concerns=_without(own.concerns, (Doubt.LOW_CONFIDENCE,)))
        return own

    def _placed(self, text: str, doubts: tuple[Concern, ...]) -> Weighed:
        """A text with its point where the list, the class, the photo or else the previous reading puts it."""
        is_point_doubted = any(doubt in _ABOUT_DECIMALS for doubt in doubts)
        settled = _without(doubts, _ABOUT_DECIMALS)
        digits = text.replace(".", "")
        as_seen = self._taken(text, self._scale.decimals, doubts)
        decimals = self._listed.decimals
        if decimals is not None:
            listed = self._taken(digits, decimals, settled)
            if "." not in text or decimal_count(text) == decimals or (is_point_doubted and listed.fit != 0):
                if listed.fit and decimals and decimal_count(text) == decimals:
                    # A row that ends at the listed decimals and follows the last reading lacks nothing.
                    listed = replace(listed, concerns=_without(listed.concerns, (Doubt.MISSING_CHARACTER,)))
                return self._or_whole_units(listed, digits)
            # The point is plain to see, and is not where the list has it.
            chosen = listed if listed.fit and not as_seen.fit else as_seen
            return replace(chosen, concerns=(*chosen.concerns, Flag.OTHER_DIGITS))
        if self._expected and not self._are_decimals_given and ("." not in text or is_point_doubted):
            places = range(min(THRESHOLDS.most_decimals + 1, digit_count(text)))
            fitting = [each for place in places if (each := self._taken(digits, place, settled)).fit]
            if len(fitting) == 1:
                return fitting[0]
        return as_seen

    def _or_whole_units(self, listed: Weighed, digits: str) -> Weighed:
        """If only the black wheels were read, their value is a better start for a person than a thousandth of it."""
        if listed.fit == 0 and self._listed.decimals:
            whole = self._taken(digits, 0, (*listed.concerns, Flag.OTHER_DIGITS))
            if whole.fit:
                return whole
        return listed

    def _taken(self, text: str, decimals: int | None, concerns: tuple[Concern, ...]) -> Weighed:
        scale = self._scale if decimals == self._scale.decimals else replace(self._scale, decimals=decimals)
        taken = typed(with_point(text, decimals), self._label_class, scale, self._expected)
        if not has_digit_count(text, self._listed):
            concerns = (*concerns, Flag.OTHER_DIGITS)
        elif self._listed.digit_count:
            concerns = _without(concerns, (Doubt.SHORT_ROW,))
        return replace(taken, concerns=tuple(dict.fromkeys(concerns)))


def _suits(candidate: Weighed) -> bool:
    return candidate.fit != 0 and Flag.OTHER_DIGITS not in candidate.concerns
