"""The numbers printed around a dial, and the values that each may stand for."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from meterstudio.inference.text_roles import TextRole

_NUMBER = re.compile(r"([-+]?)(\d*)(?:\.(\d+))?")
_LOOK_ALIKES = str.maketrans("OoDQIl|,·−–—", "0000111..---", " ")
_MOST_DIGITS = 5

# What it costs to assume each slip of the text recognizer, where a numeral that fits the scale earns 1.
_MISSED_POINT = 0.2
_MISSED_MINUS = 0.18
_FALSE_MINUS = 0.3
_HIDDEN_ZERO = 0.4
_FALSE_POINT = 0.6
_TICK_READ_AS_ONE = 0.65
_MISREADING = 0.13
"""For a text other than the likeliest, and again for each factor of e by which it is less likely."""
_MOST_COST = 0.7


@dataclass(frozen=True)
class Numeral:
    """A line of text on a dial's face."""

    text: str
    bearing: float
    """Of its centre, in turns clockwise in the dial's own frame."""
    reach: float
    """Its centre's distance from the pivot, in radii of the scale."""
    confidence: float = 1
    width: float = 0.02
    """The angle that it covers, in turns."""
    redness: float = 0
    """How much redder than the face its ink is, from -1 to 1."""
    alternatives: tuple[tuple[str, float], ...] = ()
    """Other texts that it may be, with their probabilities."""
    role: TextRole = TextRole.NUMERAL
    is_by_needle: bool = False

    def values(self, may_add_point: bool) -> dict[float, float]:
        """The values that it may stand for, each with the cost of the slips and the misreading that it assumes."""
        costs = dict(possible_values(self.text, may_add_point))
        for text, probability in self.alternatives:
            misreading = _MISREADING * (1 + max(0, math.log(max(self.confidence, 1e-6) / probability)))
            for value, cost in possible_values(text, may_add_point).items():
                if cost + misreading < costs.get(value, _MOST_COST):
                    costs[value] = cost + misreading
        if self.is_by_needle:
            hidden_zero = possible_values(f"{self.text}0", may_add_point=False)
            costs = {value: cost + _HIDDEN_ZERO for value, cost in hidden_zero.items()} | costs
        return costs


def shows_a_point(text: str) -> bool:
    """Whether a numeral has a decimal point, or a leading zero that one must follow."""
    return bool(re.search(r"[.,·]\d|^-?0\d", text))


@lru_cache(4096)
def possible_values(text: str, may_add_point: bool = True) -> Mapping[float, float]:
    """The values that a numeral may stand for, each with the cost of the slips that it assumes."""
    match = _NUMBER.fullmatch(text.translate(_LOOK_ALIKES).rstrip(".-"))
    if not match:
        return {}
    sign, whole, decimals = match[1], match[2], match[3] or ""
    if not 0 < len(whole + decimals) <= _MOST_DIGITS:
        return {}
    values: dict[float, float] = {}
    for size, cost in _possible_sizes(whole, decimals, may_add_point).items():
        if size == 0:
            values[0.0] = cost
        elif sign == "-":
            values |= {-size: cost, size: cost + _FALSE_MINUS}
        else:
            values |= {size: cost, -size: cost + _MISSED_MINUS}
    return values


def _possible_sizes(whole: str, decimals: str, may_add_point: bool) -> dict[float, float]:
    if decimals:
        as_read = {float(f"0{whole}.{decimals}"): 0.0}
        if whole.startswith("0"):
            return as_read
        return {float(whole + decimals): _FALSE_POINT} | as_read
    if whole.startswith("0"):
        # No scale pads its numbers with zeros, so a point follows the first.
        return {float(f"0.{whole[1:]}0"): 0.0}
    sizes = {}
    if len(whole) > 1 and whole.startswith("1"):
        sizes[float(whole[1:])] = _TICK_READ_AS_ONE
    if len(whole) > 1 and whole.endswith("1"):
        sizes[float(whole[:-1])] = _TICK_READ_AS_ONE
    if may_add_point and len(whole) in (2, 3):
        sizes[float(f"{whole[0]}.{whole[1:]}")] = _MISSED_POINT
    return sizes | {float(whole): 0.0}


@lru_cache(4096)
def oddness(value: float) -> float:
    """From 0 to 1: how unlike a scale's numerals a value is. 250 and 1.6 are round, and 47 and 109 are not."""
    digits = int(f"{abs(value):.6f}".replace(".", "").strip("0") or 0)
    if digits <= 16 or digits % 25 == 0:
        return 0
    if digits < 100:
        return 0.1 if digits % 5 == 0 or digits % 4 == 0 else 0.25 if digits % 2 == 0 or digits % 3 == 0 else 0.7
    return 0.3 if digits % 5 == 0 else 1
