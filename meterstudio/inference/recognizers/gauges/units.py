"""Which of the units printed on a gauge belongs to which of its scales."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import permutations

import numpy as np

from meterstudio.inference.recognizers.gauges.numerals import Numeral
from meterstudio.inference.recognizers.gauges.printed_scale import PrintedScale
from meterstudio.inference.text_roles import TextRole


@dataclass(frozen=True)
class Unit:
    symbol: str
    spellings: tuple[str, ...] = ()
    """Other ways in which makers print it, or the recognizer reads it, as `_plain` leaves them."""
    quantity: str | None = None
    size: float = 1
    """In the quantity's base unit."""
    usual_top: float = 100
    """A typical full-scale value."""


_UNITS = (
    Unit("MPa", ("мпа", "mp"), "pressure", 1e6, 1.6),
    Unit("kPa", ("кпа",), "pressure", 1e3, 500),
    Unit("bar", ("бар",), "pressure", 1e5, 10),
    Unit("psi", ("lbin2", "lbfin2", "psig", "ps1", "psl", "ibin2", "1bin2"), "pressure", 6894.76, 160),
    Unit("kg/cm²", ("kgcm",), "pressure", 98066.5, 10),
    Unit("kgf/cm²", ("кгссм2", "kgfcm", "kpcm2"), "pressure", 98066.5, 10),
    Unit("mbar", (), "pressure", 100, 250),
    Unit("hPa", (), "pressure", 100, 1000),
    Unit("Pa", (), "pressure", 1, 500),
    Unit("inHg", (), "pressure", 3386.39, 30),
    Unit("mmHg", (), "pressure", 133.322, 300),
    Unit("cmHg", (), "pressure", 1333.22, 76),
    Unit("inH2O", (), "pressure", 249.089, 10),
    Unit("mmH2O", (), "pressure", 9.80665, 250),
    Unit("°C", ("oc", "0c", "celsius"), "temperature", 1, 80),
    Unit("°F", ("fahrenheit",), "temperature", 5 / 9, 200),
    Unit("V", ("volts", "volt")),
    Unit("A", ("amperes", "amps")),
    Unit("rpm", ("1min", "rmin")),
    Unit("%RH", ("rh",)),
    *map(Unit, ("mA", "µA", "kA", "mV", "kV", "W", "kW", "MW", "kvar", "Hz", "%", "km/h", "mph")),
    *map(Unit, ("g", "kg", "lb", "mm", "cm³", "L/min", "m³/h")),
)
_USUAL_PAIRS = ({"°C", "°F"}, {"psi", "bar"}, {"psi", "kPa"}, {"psi", "MPa"})
_RATIO_TOLERANCE = 0.05
_LEAST_LETTER_PROBABILITY = 0.6
_LEAST_PROBABILITY = 0.5
"""Of a longer unit, once it is multiplied by the square of its length."""
_MULTIPLIER_ALONE = re.compile(r"[xX×] ?10+")
_MULTIPLIER = re.compile(r"(?:^|[\sa-z])[xX×] ?(10{1,4})(?![\d.,])")


def _plain(text: str) -> str:
    return re.sub(r"[^\w%]", "", unicodedata.normalize("NFKC", text)).casefold()


_BY_SPELLING = {spelling: unit for unit in _UNITS for spelling in (_plain(unit.symbol), *unit.spellings)}


@lru_cache(4096)
def unit_named(text: str) -> Unit | None:
    return _BY_SPELLING.get(_plain(text))


def same_unit(first: str, second: str) -> bool:
    """Whether two spellings mean one unit."""
    one, other = unit_named(first), unit_named(second)
    if one and other and one.quantity:
        return (one.quantity, one.size) == (other.quantity, other.size)
    return one is other if one and other else _plain(first) == _plain(second)


@dataclass(frozen=True)
class PrintedUnit:
    unit: Unit
    weight: float
    """How likely it is to be a scale's unit, rather than a misreading or a part of some rating."""
    redness: float


def printed_units(line: Numeral) -> list[PrintedUnit]:
    """The units that a line of the face names, as the whole line or as words of it."""
    has_unit_role = line.role is TextRole.UNIT
    role_weight = 1 if has_unit_role else 0.6
    for text, probability in ((line.text, line.confidence), *line.alternatives):
        unit = unit_named(_MULTIPLIER_ALONE.sub("", text))
        # A stray letter is easily found in a logo or a screw, and a longer unit hardly ever by chance.
        is_letter = len(text.strip()) == 1
        least = _LEAST_LETTER_PROBABILITY if is_letter else _LEAST_PROBABILITY / len(text or " ") ** 2
        is_distinctive = len(text.strip()) > 2 or "°" in text
        if unit and probability > least and (has_unit_role or (is_distinctive and text == line.text)):
            return [PrintedUnit(unit, role_weight * math.sqrt(probability), line.redness)]
    # In "SF6 20°C" the unit belongs to the number before it.
    words = re.findall(r"(?<![\d°\w])°?[^\W\d]+", re.sub(r"\d\s+", "0", line.text))
    units = [unit_named(word) for word in words if len(word) > 2 or "°" in word]
    return [PrintedUnit(unit, role_weight * 0.7, line.redness) for unit in units if unit]


def printed_multiplier(texts: Sequence[str]) -> int:
    """The power of ten in a line such as "rpm x100", or 1."""
    matches = (_MULTIPLIER.search(text) for text in texts)
    return next((int(match[1]) for match in matches if match), 1)


def with_units(
    scales: Sequence[PrintedScale], printed: Sequence[PrintedUnit], multiplier: int = 1
) -> list[PrintedScale]:
    """The scales, each with its unit if that can be told. Only a gauge with one scale gets the multiplier."""
    if len(scales) == 1:
        scales = [replace(scales[0], multiplier=multiplier)]
    if len(scales) == 2 and (pair := _converting_pair(scales[0], scales[1], printed)):
        return [replace(scale, unit=unit.symbol) for scale, unit in zip(scales, pair, strict=True)]
    labelled = []
    remaining = list(printed)
    for scale in scales:
        best = max(remaining, key=lambda each: _suitability(each, scale), default=None)
        labelled.append(replace(scale, unit=best.unit.symbol if best else None))
        remaining = [each for each in remaining if best and each.unit is not best.unit]
    return labelled


def convert_into_each_other(first: PrintedScale, second: PrintedScale) -> bool:
    """Whether two scales show one quantity in their two units, which confirms both."""
    one, other = unit_named(first.unit or ""), unit_named(second.unit or "")
    return bool(one and other and _converts(_slope_ratio(first, second), one, other))


def _slope_ratio(first: PrintedScale, second: PrintedScale) -> float:
    """How many times as fast one scale's values grow as the other's."""
    slopes = [np.polyfit(scale.positions, scale.values, 1)[0] for scale in (first, second)]
    return float(slopes[0] / slopes[1])


def _converts(slope_ratio: float, one: Unit, other: Unit) -> bool:
    if one.quantity is None or one.quantity != other.quantity:
        return False
    return abs(slope_ratio * one.size / other.size - 1) < _RATIO_TOLERANCE


def _converting_pair(
    first: PrintedScale, second: PrintedScale, printed: Sequence[PrintedUnit]
) -> tuple[Unit, Unit] | None:
    """The two units whose ratio is that of the scales. Unless they are a usual pair, one must have been read."""

    def support(pair: tuple[Unit, Unit]) -> float:
        read = sum(max((each.weight for each in printed if each.unit is unit), default=0) for unit in pair)
        return read + 0.1 * ({unit.symbol for unit in pair} in _USUAL_PAIRS)

    slope_ratio = _slope_ratio(first, second)
    candidates = [pair for pair in permutations(_UNITS, 2) if _converts(slope_ratio, *pair) and support(pair)]
    return max(candidates, key=support, default=None)


def _suitability(printed: PrintedUnit, scale: PrintedScale) -> float:
    """A scale's unit is printed in its numerals' colour, and suits their size."""
    redness = float(np.median([link.numeral.redness for link in scale.chain.links]))
    top = max(map(abs, scale.range))
    strangeness = abs(math.log10(top / printed.unit.usual_top)) if printed.unit.quantity else 0.7
    if printed.unit.symbol.startswith("%") and scale.range != (0, 100):
        # It belongs to a thermometer's hygrometer.
        strangeness = 2
    return printed.weight - 2 * abs(printed.redness - redness) - 0.35 * strangeness
