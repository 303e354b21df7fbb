"""The dial kind: a gauge with a needle."""

import math

from meterstudio import UserError
from meterstudio.kinds.base import ClassSettings, KindSpec, Setting
from meterstudio.kinds.numbers import NUMBER, parse_quantity, share_of_range
from meterstudio.kinds.scale import Scale
from meterstudio.language import QT_TR_NOOP, tr

DIAL_TOLERANCE = 0.025
"""Two readings of a dial agree within this share of full scale, which is a common accuracy class of gauges."""
_REFUSED_OVERSHOOT = 0.1
"""A typed value that is this share of the scale beyond either end is refused."""
_REPORTED_OVERSHOOT = 0.05
"""A stored value that is this far beyond is reported as a fault."""
_SIGNIFICANT_DIGITS = 3
"""Of the range's length, in a value whose scale sets no decimals."""


class Dial(KindSpec):
    """A needle on a scale. Its reading is the value that the needle points at."""

    title = QT_TR_NOOP("Dial")
    hint = QT_TR_NOOP("A gauge with a needle. Draw a box around it and type the value.")
    reading_caption = QT_TR_NOOP("Value")
    default_class_name = "dial"
    settings = frozenset(
        {Setting.RANGE, Setting.DIVISIONS, Setting.DECIMALS, Setting.UNIT, Setting.COUNTERCLOCKWISE, Setting.WRAPS}
    )
    is_read = True
    is_typed = True
    is_numeric = True
    is_continuous = True

    def parse(self, text: str, label_class: ClassSettings, scale: Scale) -> str:
        number = parse_quantity(text, scale)
        if scale.range and is_off_scale(number, scale):
            raise UserError(
                tr(
                    "{number} is off the scale of {name}, {range:g} to {range2:g}.",
                    number=number,
                    name=label_class.name,
                    range=scale.range[0],
                    range2=scale.range[1],
                )
            )
        return number

    def fault(self, reading: str, scale: Scale) -> str | None:
        if not NUMBER.fullmatch(reading):
            return tr("A reading is not a number")
        if scale.range and _overshoot(float(reading), scale.range) > _REPORTED_OVERSHOOT:
            return tr("A value is off its dial's scale")
        return None

    def value(self, reading: str, scale: Scale) -> float | None:
        return float(reading) if NUMBER.fullmatch(reading) else None

    def agree(self, first: str, second: str, label_class: ClassSettings, scale: Scale) -> bool:
        if not (NUMBER.fullmatch(first) and NUMBER.fullmatch(second) and scale.range):
            return first == second
        shares = [share_of_range(float(reading), scale.range) for reading in (first, second)]
        return scale_distance(shares[0], shares[1], wraps=label_class.wraps) <= DIAL_TOLERANCE


def dial_reading(share: float, ends: tuple[float, float], decimals: int | None, *, wraps: bool = False) -> str:
    """The value at a share of a range, as text."""
    start, end = ends
    if decimals is None:
        decimals = max(0, _SIGNIFICANT_DIGITS - math.ceil(math.log10(abs(end - start))))
    value = round(start + share * (end - start), decimals)
    if wraps and value == end:
        value = start
    return f"{value:z.{decimals}f}"


def is_off_scale(reading: str, scale: Scale) -> bool:
    """Whether a reading is a number too far beyond a scale's range to have been read on it."""
    if scale.range is None or not NUMBER.fullmatch(reading):
        return False
    return _overshoot(float(reading), scale.range) > _REFUSED_OVERSHOOT


def scale_distance(first: float, second: float, *, wraps: bool) -> float:
    """How far apart two shares of a scale are. On a dial that wraps, that is the shorter way round."""
    distance = abs(first - second)
    if wraps:
        return min(distance % 1, -distance % 1)
    return distance


def _overshoot(value: float, ends: tuple[float, float]) -> float:
    """How far a value lies beyond the nearer end, as a share of the scale. It is negative on the scale."""
    low, high = sorted(ends)
    return max(low - value, value - high) / (high - low)
