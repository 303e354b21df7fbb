"""Reading a clock-type register, a row of small dials, as one number."""

import math
from dataclasses import dataclass, replace

import numpy as np

from meterstudio.imaging.geometry import (
    Array,
    area,
    as_points,
    bearing,
    clipped_bounds,
    enclosing,
    is_inside,
    overlap,
    upright_quad,
)
from meterstudio.inference.config import REGISTER_DIAL_ID, ModelConfig
from meterstudio.inference.detectors.base import MIN_SCORE
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.lazy_image import LazyImage
from meterstudio.inference.mistaken_faces import is_on_a_counters_face
from meterstudio.inference.recognizers.base import Region
from meterstudio.inference.recognizers.dial import DialRecognizer
from meterstudio.inference.recognizers.dial_reader import DialDetails, DialEstimate, estimate_dial
from meterstudio.inference.recognizers.gauges.carries import read_register
from meterstudio.inference.recognizers.gauges.dial_rows import MOST_DIALS, Circle, dial_rows, next_in_row
from meterstudio.inference.result import Result
from meterstudio.inference.runner import Runner
from meterstudio.inference.steps.base import ReadOptions
from meterstudio.kinds import Kind, LabelClass
from meterstudio.kinds.numbers import value_of


@dataclass(frozen=True)
class RegisterThresholds:
    """What a register is recognised and doubted by."""

    pixels_to_read: int = 128
    """Across one dial."""
    fewest_dials: int = 3
    fewest_sure_dials: int = 4
    min_likeness: float = 0.5
    """A place beyond the row's end holds one more dial if it looks this much like one."""
    max_drift: float = 0.6
    """And if its pivot is within this many radii of where the row leads."""
    min_radius: float = 10
    """In pixels of the photo."""
    case_radius: float = 1.22
    """That of a usual gauge, in radii of its scale."""
    doubted_evidence: float = 0.3
    min_carry_evidence: float = 0.9


THRESHOLDS = RegisterThresholds()


@dataclass(frozen=True)
class _RegisterDial:
    estimate: DialEstimate
    """In pixels of the upright photo."""
    details: DialDetails

    @property
    def circle(self) -> Circle:
        return Circle(self.estimate.pivot, float(np.abs(self.estimate.axes).max()))

    @property
    def likeness(self) -> float:
        """How much it looks like a small dial with a pointer and the digits 0 to 9."""
        return self.estimate.presence * self.estimate.legible * self.estimate.wraps * self.details.top_certainty**0.5


class ReadRegisters:
    """Replaces the small dials that the detector found with a digits result for each row of them."""

    def __init__(self, config: ModelConfig, run: Runner) -> None:
        self._config = config
        self._run = run

    def __call__(self, image: LazyImage, results: list[Result], options: ReadOptions) -> list[Result]:
        found = [result for result in results if result.label_class.id == REGISTER_DIAL_ID]
        if not found:
            return results
        results = [result for result in results if result.label_class.id != REGISTER_DIAL_ID]
        label_class = next(each for each in self._config.classes if each.kind is Kind.DIGITS)
        circles = [Circle.inside(result.box) for result in found]
        rows = [row for row in dial_rows(circles) if not _are_sub_dials([circles[index] for index in row], results)]
        if not rows and not any(
            result.score >= MIN_SCORE and result.evidence > THRESHOLDS.doubted_evidence for result in results
        ):
            return results + self._as_distant_gauge(image, max(found, key=lambda result: result.score))
        for row in rows:
            dials = self._with_missed_dials(image, [self._look(image, circles[index]) for index in row])
            if len(dials) >= THRESHOLDS.fewest_dials:
                score = max(found[index].score for index in row)
                register = _register_result(image, label_class, dials, score)
                results = [*(each for each in results if not _is_mistaken_for(each, register)), register]
        return results

    def _as_distant_gauge(self, image: LazyImage, found: Result) -> list[Result]:
        """From afar a gauge looks like a register's dial, so a lone one is read as a gauge unless it wraps."""
        dial = self._look(image, Circle.inside(found.box))
        if dial.estimate.wraps:
            return []
        label_class = next(each for each in self._config.classes if each.kind.spec.is_continuous)
        quad = upright_quad(replace(dial.circle, radius=dial.circle.radius * THRESHOLDS.case_radius).bounds)
        reading = DialRecognizer(self._config, self._run)(image, Region(quad), label_class)
        gauge = Result(
            label_class,
            clipped_bounds(quad, image.size),
            found.score * reading.support,
            as_points(quad),
            reading=reading.text,
            value=reading.value,
            evidence=reading.evidence * found.score,
            doubts=reading.doubts,
            own_scale=reading.scale,
            fraction=reading.fraction,
            dial=reading.dial,
        )
        return [gauge]

    def _look(self, image: LazyImage, circle: Circle) -> _RegisterDial:
        pixels, scale = image.showing(2 * circle.radius, THRESHOLDS.pixels_to_read)
        quad = upright_quad(circle.bounds) / scale
        estimate = estimate_dial(self._run, self._config.views, pixels, quad, wraps=None, crop_scales=(1,))
        assert estimate.details is not None
        return _RegisterDial(estimate.zoomed(scale), estimate.details)

    def _with_missed_dials(self, image: LazyImage, dials: list[_RegisterDial]) -> list[_RegisterDial]:
        """A dial missed at either end would change the reading unnoticed, so the row is followed until it stops."""
        for _ in range(2):
            while len(dials) < MOST_DIALS:
                expected = next_in_row([dial.circle for dial in dials])
                if not is_inside(expected.centre[None], image.size):
                    break
                dial = self._look(image, replace(expected, radius=expected.radius * 1.1))
                drift = np.hypot(*(dial.circle.centre - expected.centre)) / expected.radius
                if dial.likeness < THRESHOLDS.min_likeness or drift > THRESHOLDS.max_drift:
                    break
                dials.append(dial)
            dials.reverse()
        return dials


def _are_sub_dials(circles: list[Circle], results: list[Result]) -> bool:
    """Whether small dials lie beside a counter. They are then its meter's, and no register of their own."""
    middle = np.mean([circle.centre for circle in circles], 0)
    return is_on_a_counters_face(middle, results)


def _register_result(image: LazyImage, label_class: LabelClass, dials: list[_RegisterDial], score: float) -> Result:
    dials, along = _from_left_to_right(dials)
    # A dial's zero is a quarter turn before the row's direction, which is far more exact than any one dial's print.
    zeros = [bearing(np.linalg.solve(dial.estimate.axes, along)) - 0.25 for dial in dials]
    bearings = [(dial.estimate.needle - zero) % 1 for dial, zero in zip(dials, zeros, strict=True)]
    reading = read_register(bearings, [dial.details.counterclockwise_logit for dial in dials])
    corners = np.vstack([upright_quad(dial.circle.bounds) for dial in dials])
    likeness = float(np.mean([dial.likeness for dial in dials]))
    result = Result(
        label_class,
        clipped_bounds(corners, image.size),
        1 - (1 - score) * (1 - likeness) if likeness > THRESHOLDS.min_likeness else score * likeness,
        as_points(upright_quad(enclosing(corners))),
        reading=reading.digits,
        value=value_of(reading.digits, label_class.scale),
        evidence=reading.evidence * math.prod(dial.estimate.needle_evidence for dial in dials),
    )
    room = [next_in_row([dial.circle for dial in way]).centre for way in (dials, dials[::-1])]
    doubts = {
        Doubt.UNCLEAR_CARRY: reading.evidence < THRESHOLDS.min_carry_evidence,
        Doubt.SHORT_ROW: len(dials) < THRESHOLDS.fewest_sure_dials and not label_class.scale.digit_count,
        Doubt.UNEXPECTED_DIGITS: label_class.scale.digit_count not in (None, len(dials)),
        Doubt.TOO_SMALL: min(dial.circle.radius for dial in dials) < THRESHOLDS.min_radius,
        Doubt.MIRRORED: sum(dial.details.mirrored_logit for dial in dials) > 0,
        Doubt.CUT_OFF: not is_inside(np.array(room), image.size),
    }
    for doubt, applies in doubts.items():
        if applies:
            result.add_doubt(doubt, THRESHOLDS.doubted_evidence)
    return result


def _from_left_to_right(dials: list[_RegisterDial]) -> tuple[list[_RegisterDial], Array]:
    """The dials in the order in which their print reads, and the direction from the first to the last."""
    along = dials[-1].estimate.pivot - dials[0].estimate.pivot
    up = sum(
        (dial.estimate.point(dial.details.top) - dial.estimate.pivot) * dial.details.top_certainty for dial in dials
    )
    if along @ np.array([[0, -1], [1, 0]]) @ up < 0:
        return dials[::-1], -along
    return dials, along


def _is_mistaken_for(other: Result, register: Result) -> bool:
    """Whether another result is the register, one of its dials or its whole meter, taken for a counter or a gauge."""
    if other.label_class.kind not in (Kind.DIGITS, Kind.DIAL) or other.score > register.score:
        return False
    return overlap(other.box, register.box) > 0.5 * min(area(other.box), area(register.box))
