"""A dial's scales as its numerals and ticks show them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from meterstudio.imaging.geometry import Array
from meterstudio.inference.recognizers.gauges.numerals import Numeral, oddness
from meterstudio.inference.recognizers.gauges.scale_search import Chain, best_chain

_REACH_OF_NUMERALS = (0.28, 1.4)
_PAST_THE_ENDS = 0.15
"""How far past the ends that the reader saw numerals are looked for, in turns, since it may miss a part."""
_UNCLEAR_PAST_THE_ENDS = 0.06
_CLEAR_NUMERAL = 0.5
"""One that was read with less confidence must stand nearer, since a stamp beyond the arc passes for a 1."""
_SAME_TICK = 0.015
"""In turns."""
_LEAST_SECOND_SCORE = 2.2
_LEAST_RING_DISTANCE = 0.08


@dataclass(frozen=True)
class Marks:
    """What the dial reader saw of a scale. Bearings are in turns clockwise, in the dial's own frame."""

    ends: tuple[float, float] | None
    """The first and last tick going clockwise, or None if the scale is a full circle."""
    outer_ticks: Sequence[float] = ()
    inner_ticks: Sequence[float] = ()


@dataclass(frozen=True)
class PrintedScale:
    """Values at positions along a scale. A position is in turns clockwise from the bearing `cut`."""

    cut: float
    positions: Array
    values: Array
    chain: Chain
    on_ticks: float
    """The share of its numerals that stand at a tick."""
    ends_agree: bool = False
    """Whether both of the ends that the reader saw fall on round values."""
    unit: str | None = None
    multiplier: int = 1
    """What the face says that its numerals are to be multiplied by, as a tachometer's "x100" does."""

    @property
    def full_unit(self) -> str | None:
        """The unit that the numerals count in, with any multiplier."""
        if self.multiplier == 1:
            return self.unit
        return f"{self.unit or ''} x{self.multiplier}".strip()

    def position_of(self, bearing: float) -> float:
        return (bearing - self.cut) % 1

    def value_at(self, bearing: float) -> float:
        """Interpolated between the neighbouring numerals, or carried on from the nearest ones."""
        position = self.position_of(bearing)
        if self.positions[0] <= position <= self.positions[-1]:
            return float(np.interp(position, self.positions, self.values))
        end, neighbour = (0, 1) if position < self.positions[0] else (-1, -2)
        if self.is_even:
            neighbour = -1 - end
        slope = (self.values[neighbour] - self.values[end]) / (self.positions[neighbour] - self.positions[end])
        return float(self.values[end] + slope * (position - self.positions[end]))

    def bearing_of(self, value: float) -> float:
        """Where a value within its range stands."""
        rising = np.argsort(self.values)
        return float(np.interp(value, self.values[rising], self.positions[rising]) + self.cut) % 1

    @property
    def range(self) -> tuple[float, float]:
        return float(self.values.min()), float(self.values.max())

    @property
    def is_counterclockwise(self) -> bool:
        return bool(self.values[0] > self.values[-1])

    @property
    def step(self) -> float:
        """The usual difference between neighbouring numerals."""
        steps = np.sort(np.abs(np.diff(self.values)))
        return float(steps[(len(steps) - 1) // 2])

    @property
    def is_even(self) -> bool:
        """Whether no value strays from a straight line by more than perspective would explain."""
        line = np.interp(self.positions, self.positions[[0, -1]], self.values[[0, -1]])
        return bool(np.abs(line - self.values).max() < 0.025 * np.ptp(self.values))

    def uncertainty_at(self, bearing: float) -> float:
        """How far a curve through the three nearest values strays from `value_at`, as a share of the range."""
        position = self.position_of(bearing)
        if len(self.values) < 3:
            return 0
        nearest = np.argsort(np.abs(self.positions - position))[:3]
        curved = np.polyfit(self.positions[nearest] - position, self.values[nearest], 2)[-1]
        return float(abs(curved - self.value_at(bearing)) / np.ptp(self.values))

    def steps_from_a_numeral(self, bearing: float) -> float:
        """How far a bearing lies outside the numerals that were read, in steps; 0 if it lies among them."""
        read = [link.value for link in self.chain.links]
        value = self.value_at(bearing)
        return max(min(read) - value, value - max(read), 0) / self.step


def find_scales(numerals: Sequence[Numeral], marks: Marks) -> list[PrintedScale]:
    """None, one or two scales, the outer one first."""
    numerals = [each for each in numerals if _REACH_OF_NUMERALS[0] < each.reach < _REACH_OF_NUMERALS[1]]
    if marks.ends is None:
        return _full_circle_scale(numerals, marks)
    start, end = marks.ends
    cut = (end + (start - end) % 1 / 2) % 1
    numerals = [each for each in numerals if _is_along_arc(each, start, end)]
    first = best_chain(numerals, cut)
    if first is None:
        return []
    chains = [first]
    others = [each for each in numerals if abs(each.reach - first.reach) > _LEAST_RING_DISTANCE]
    second = best_chain([each for each in others if all(each is not link.numeral for link in first.links)], cut)
    if second and second.score >= _LEAST_SECOND_SCORE and _runs_beside(second, first):
        chains.append(second)
    chains.sort(key=lambda chain: -chain.reach)
    # A lone scale may be a dual gauge's inner one, whose outer numerals were not read.
    rings = [[marks.outer_ticks], [marks.inner_ticks]] if len(chains) == 2 else [[marks.outer_ticks, marks.inner_ticks]]
    tied = [_tied_to_ticks(chain, cut, ring) for chain, ring in zip(chains, rings, strict=True)]
    return [_out_to_the_ends(scale, marks.ends) for scale in tied]


def _is_along_arc(numeral: Numeral, start: float, end: float) -> bool:
    margin = _PAST_THE_ENDS if numeral.confidence > _CLEAR_NUMERAL else _UNCLEAR_PAST_THE_ENDS
    return (numeral.bearing - start + margin) % 1 < (end - start) % 1 + 2 * margin


def _runs_beside(second: Chain, first: Chain) -> bool:
    """A dual gauge's scales share most of one arc. The numerals of a hygrometer's small dial do not."""
    starts = (first.links[0].position, second.links[0].position)
    ends = (first.links[-1].position, second.links[-1].position)
    return min(ends) - max(starts) > 0.3 * (ends[0] - starts[0])


def _full_circle_scale(numerals: Sequence[Numeral], marks: Marks) -> list[PrintedScale]:
    """A scale that starts at its zero and runs all the way round, as a dial indicator's does."""
    zeros = sorted((each for each in numerals if each.text.strip() in ("0", "O")), key=lambda each: -each.reach)
    # If no zero was read, the chain on either side of it says where it is.
    cuts = [zero.bearing - 0.02 for zero in zeros[:2]] or [0, 1 / 3, 2 / 3]
    found = [(chain, cut) for cut in cuts if (chain := best_chain(numerals, cut))]
    if not found:
        return []
    chain, cut = max(found, key=lambda each: each[0].score)
    scale = _tied_to_ticks(chain, cut, [marks.outer_ticks])
    slope = (scale.values[-1] - scale.values[0]) / (scale.positions[-1] - scale.positions[0])
    full_turn = round(abs(slope) / scale.step) * scale.step
    if scale.values.min() < 0 or full_turn < scale.values.max():
        return [scale]
    lowest = scale.values.argmin()
    zero = scale.positions[lowest] - scale.values[lowest] / slope
    between = (scale.values > 0) & (scale.values < full_turn)
    ends = (0, full_turn) if slope > 0 else (full_turn, 0)
    return [
        replace(
            scale,
            cut=(cut + zero) % 1,
            positions=np.r_[0, (scale.positions[between] - zero) % 1, 1],
            values=np.r_[ends[0], scale.values[between], ends[1]],
            ends_agree=abs(abs(slope) - full_turn) < 0.25 * scale.step,
        )
    ]


def _tied_to_ticks(chain: Chain, cut: float, rings: Sequence[Sequence[float]]) -> PrintedScale:
    """Move each numeral to its tick, if one is near. The ticks are those of whichever ring fits best."""
    positions = np.array([link.position for link in chain.links])
    values = np.array([link.value for link in chain.links])
    gaps = np.diff(positions)
    room = np.minimum(np.r_[gaps[0], gaps], np.r_[gaps, gaps[-1]])
    leeway = np.minimum([0.008 + 0.45 * link.numeral.width for link in chain.links], 0.4 * room)
    best_fit = 0.0
    scale = PrintedScale(cut, positions, values, chain, on_ticks=0)
    for ticks in filter(len, rings):
        offsets = (np.asarray(ticks) - cut) % 1 - positions[:, None]
        nearest = offsets[np.arange(len(positions)), np.abs(offsets).argmin(1)]
        is_near = np.abs(nearest) < leeway
        fit = float(np.sum(is_near * (1 - 0.5 * np.abs(nearest) / leeway)))
        if fit > best_fit:
            best_fit = fit
            scale = PrintedScale(cut, positions + nearest * is_near, values, chain, float(is_near.mean()))
            scale = _with_unread_ticks(scale, np.sort((np.asarray(ticks) - cut) % 1))
    return scale


def _with_unread_ticks(scale: PrintedScale, ticks: Array) -> PrintedScale:
    """Give values to the numbered ticks whose numerals were missed, as the one under the needle often is."""
    positions = [scale.positions[0]]
    values = [scale.values[0]]
    for position, value in zip(scale.positions[1:], scale.values[1:], strict=True):
        between = ticks[(ticks > positions[-1] + _SAME_TICK) & (ticks < position - _SAME_TICK)]
        step = (value - values[-1]) / (len(between) + 1)
        is_only_gap = len(scale.values) == 2
        if math.isclose(abs(step), scale.step) or (is_only_gap and not oddness(step)):
            positions += between.tolist()
            values += [round(values[-1] + step * count, 9) for count in range(1, len(between) + 1)]
        positions.append(position)
        values.append(value)
    return replace(scale, positions=np.array(positions), values=np.array(values))


def _out_to_the_ends(scale: PrintedScale, ends: tuple[float, float]) -> PrintedScale:
    """Add the round values at which the scale starts and ends, where their numerals were not read."""
    extended = scale
    agreeing = 0
    for side, bearing in zip((0, -1), ends, strict=True):
        outward = 1 if side else -1
        sense = -outward if scale.is_counterclockwise else outward
        last = float(scale.values[side])
        steps = (scale.value_at(bearing) - last) * sense / scale.step
        if steps < 0.3:
            agreeing += steps > -0.3
            continue
        whole_steps, is_round = _rounded_steps(
            steps, last * -sense / scale.step, scale.is_even and len(scale.values) > 3
        )
        if not whole_steps:
            continue
        value = last + sense * whole_steps * scale.step
        position = scale.position_of(bearing)
        if not is_round:
            position = scale.positions[side] + (position - scale.positions[side]) * whole_steps / steps
        agreeing += is_round
        place = len(extended.values) if side else 0
        extended = replace(
            extended,
            positions=np.insert(extended.positions, place, position),
            values=np.insert(extended.values, place, round(value, 9)),
        )
    return replace(extended, ends_agree=agreeing == 2)


def _rounded_steps(steps: float, steps_to_zero: float, is_even: bool) -> tuple[float, bool]:
    """How many steps lie between the last numeral and the scale's end, and whether the end is right at the last."""
    # An uneven scale is crowded toward its zero, so it gets there sooner than its other steps suggest.
    least_share = 0.85 if is_even and steps_to_zero > 1.01 else 0.3
    if steps_to_zero > 0 and least_share * steps_to_zero - 0.1 < steps < steps_to_zero + 0.25:
        return steps_to_zero, True
    for rounded in (round(steps), round(steps * 2) / 2):
        if abs(steps - rounded) < 0.15 + 0.03 * steps:
            return rounded, True
    return math.floor(steps), False
