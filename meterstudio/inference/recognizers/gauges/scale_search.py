"""Picking, from all the text on a dial, the numerals that make up one scale.

A scale is a chain of numerals at about one distance from the pivot, whose values change in regular steps. The best
chain is found exactly, by dynamic programming over pairs of neighbours. Unlike a fitted straight line, a chain also
follows an uneven scale, since equal steps in value may take unequal steps in bearing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from meterstudio.imaging.geometry import Array
from meterstudio.inference.recognizers.gauges.numerals import Numeral, oddness, shows_a_point
from meterstudio.inference.text_roles import TextRole

MOST_NUMERALS = 48
"""Only this many are searched, the most confident first."""
_MOST_LINKS = 80
"""The search takes time with the cube of this."""
_NEAREST_NEIGHBOURS = 0.012
"""In turns."""
_REACH_TOLERANCE = 0.09
"""How much neighbours' distances from the pivot usually differ, in radii."""
_PLACE_TOLERANCE = 0.008
"""How far a numeral usually stands from its tick, in turns."""
_COUNTERCLOCKWISE_COST = 0.7
_STEP_RATIO_COSTS = {1: 0.0, 2: 0.12, 3: 0.25, 4: 0.35, 1.5: 0.4, 5: 0.45, 2.5: 0.6}
"""For neighbouring steps in value that differ by a factor, as they do where numerals are missed or left out."""
_IRREGULAR_STEP_COST = 1.3
_ODD_VALUE_COST = 0.8
_RATIO_RESOLUTION = 0.002
_IRREGULARITY = np.full(1000, _IRREGULAR_STEP_COST)
"""The cost of a factor between two steps, by its logarithm in units of `_RATIO_RESOLUTION`."""
_IRREGULARITY[np.round(np.log(list(_STEP_RATIO_COSTS)) / _RATIO_RESOLUTION).astype(int)] = list(
    _STEP_RATIO_COSTS.values()
)


@dataclass(frozen=True)
class Link:
    """A numeral, with the value that it has in a chain."""

    numeral: Numeral
    position: float
    """In turns clockwise from the bearing at which the circle is cut."""
    value: float
    slip_cost: float


@dataclass(frozen=True)
class Chain:
    links: tuple[Link, ...]
    """In clockwise order."""
    score: float
    """About the number of numerals that were read clearly and fit well."""

    @property
    def reach(self) -> float:
        return float(np.median([link.numeral.reach for link in self.links]))


def best_chain(numerals: Sequence[Numeral], cut: float) -> Chain | None:
    """The best chain of two numerals or more that does not cross the bearing `cut`."""
    numerals = [numeral for numeral in numerals if numeral.values(may_add_point=False)]
    numerals = sorted(numerals, key=lambda numeral: -numeral.confidence)[:MOST_NUMERALS]
    # A slip is assumed only where some numeral of the same scale shows what the others lack.
    has_points = any(shows_a_point(numeral.text) for numeral in numerals)
    chain = _search(numerals, cut, may_add_points=has_points)
    if has_points and chain and not any(shows_a_point(link.numeral.text) for link in chain.links):
        chain = _search(numerals, cut, may_add_points=False)
    if chain and all(link.value == 0 or (link.value < 0 and "-" not in link.numeral.text) for link in chain.links):
        return Chain(tuple(replace(link, value=abs(link.value)) for link in chain.links), chain.score)
    return chain


def _search(numerals: Sequence[Numeral], cut: float, may_add_points: bool) -> Chain | None:
    links = [
        Link(numeral, (numeral.bearing - cut) % 1, value, cost)
        for numeral in numerals
        for value, cost in numeral.values(may_add_points).items()
    ]
    links = sorted(links, key=_gain, reverse=True)[:_MOST_LINKS]
    links = sorted((link for link in links if _gain(link) > 0), key=lambda link: link.position)
    if len(links) < 2:
        return None
    positions = np.array([link.position for link in links])
    values = np.array([link.value for link in links])
    reaches = np.array([link.numeral.reach for link in links])
    gains = np.array([_gain(link) for link in links])

    # These are indexed by a link and by the one that follows it.
    gaps = positions - positions[:, None]
    steps = values - values[:, None]
    ring_costs = 0.15 * ((reaches - reaches[:, None]) / (_REACH_TOLERANCE + 0.25 * np.abs(gaps))) ** 2
    may_follow = (gaps > _NEAREST_NEIGHBOURS) & (steps != 0) & (ring_costs < 1.5)
    pair_gains = np.where(may_follow, gains - ring_costs, -np.inf)
    scores = gains[:, None] + pair_gains - _COUNTERCLOCKWISE_COST * (steps < 0)
    previous = np.full(scores.shape, -1)
    for middle in range(len(links)):
        before = np.flatnonzero(may_follow[:, middle])
        after = np.flatnonzero(may_follow[middle])
        if not len(before) or not len(after):
            continue
        bends = _bend_costs(
            (gaps[before, middle, None], gaps[middle, after]), (steps[before, middle, None], steps[middle, after])
        )
        extended = scores[before, middle, None] + pair_gains[middle, after] - bends
        best = extended.max(0)
        is_better = best > scores[middle, after]
        scores[middle, after[is_better]] = best[is_better]
        previous[middle, after[is_better]] = before[extended.argmax(0)[is_better]]

    path = [int(index) for index in np.unravel_index(scores.argmax(), scores.shape)]
    score = float(scores[path[0], path[1]])
    if score <= 0:
        return None
    while previous[path[0], path[1]] >= 0:
        path.insert(0, int(previous[path[0], path[1]]))
    return Chain(tuple(links[index] for index in path), score)


def _gain(link: Link) -> float:
    """What a link adds to a chain that it fits perfectly."""
    clarity = (0.45 + 0.55 * link.numeral.confidence) * (1 if link.numeral.role is TextRole.NUMERAL else 0.7)
    return clarity * (1 - link.slip_cost) - _ODD_VALUE_COST * oddness(link.value)


def _bend_costs(gaps: tuple[Array, Array], steps: tuple[Array, Array]) -> Array:
    """How unlike a scale it is for one gap in bearing and step in value to be followed by another."""
    step_ratio = steps[1] / steps[0]
    log_step_ratio = np.log(np.abs(step_ratio))
    places = np.minimum(np.abs(log_step_ratio) / _RATIO_RESOLUTION + 0.5, len(_IRREGULARITY) - 1)
    irregularity = _IRREGULARITY[places.astype(int)]
    bend = np.abs(np.log(gaps[1] / gaps[0]) - log_step_ratio)
    tolerance = 0.05 + _PLACE_TOLERANCE / np.minimum(*gaps)
    as_even_scale = 0.12 * (bend / tolerance) ** 2
    as_uneven_scale = 0.1 + 0.6 * bend + irregularity * (1 + 6 * bend)
    return np.where(step_ratio > 0, irregularity + np.minimum(as_even_scale, as_uneven_scale), np.inf)
