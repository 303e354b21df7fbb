"""Reading an aligned row of digits: a cheap first look, and costlier ones only while it is in doubt."""

import math
import re
from collections.abc import Callable
from statistics import fmean

import numpy as np

from meterstudio.imaging.geometry import Array, extent, from_unit, grown, upright_quad, upside_down
from meterstudio.inference.config import ClassPriors, ModelConfig
from meterstudio.inference.crops import Strip
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.probability import sigmoid
from meterstudio.inference.recognizers.base import Reading
from meterstudio.inference.recognizers.digit_decoding import LETTER
from meterstudio.inference.recognizers.digit_reader import DigitNetwork, DigitReaderOutput
from meterstudio.inference.recognizers.digit_thresholds import THRESHOLDS
from meterstudio.inference.recognizers.digit_voting import doubt_what_is_shown, is_symmetric, vote
from meterstudio.inference.recognizers.small_points import with_small_point
from meterstudio.inference.recognizers.wheel_checks import wheel_doubts
from meterstudio.inference.runner import Runner
from meterstudio.kinds import LabelClass
from meterstudio.kinds.numbers import digit_count
from meterstudio.methods.networks import LARGE_DIGIT_READER


class RowReader:
    """Tells up from down, and lets the digit readers vote. Quads are in the pixels of the image that is passed."""

    def __init__(self, config: ModelConfig, run: Runner) -> None:
        self._config = config
        self._small = DigitNetwork(run, config.generation)
        self._large = None
        if config.has_network(LARGE_DIGIT_READER):
            self._large = DigitNetwork(run, config.generation, LARGE_DIGIT_READER.name)

    def __call__(
        self, image: Array, quad: Array, upright_logit: float, label_class: LabelClass, priors: ClassPriors
    ) -> tuple[Array, Reading]:
        """The quad, turned the way that it reads, and its reading.

        `upright_logit` is the log-odds, from the surroundings, that the row reads in the quad's direction.
        """
        length, height, _ = extent(quad)
        by_shape = THRESHOLDS.digits_per_height * length / max(height, 1)
        expected_digits = label_class.scale.digit_count or max(priors.digit_counts, default=by_shape)
        strip = self._config.views.digit_reader.for_digits(expected_digits)
        quad, first, upright = _orient(self._small, strip, image, quad, upright_logit)
        if first.positions and strip.for_digits(len(first.positions)) != strip:
            # The number of digits was guessed wrongly, and with it the width that suits them.
            strip = strip.for_digits(len(first.positions))
            (first,) = self._small(strip, image, [quad])
        outputs, reading = self._vote_until_clear(strip, image, quad, first, label_class, priors)
        if self._config.generation >= 3:
            quad, reading = self._checked_reading(strip, image, quad, outputs, reading, label_class, priors)
            # A row of round buttons reads as zeros too, but is neither plainly wheels nor plainly a display.
            wheels = fmean(output.counter for output in outputs)
            if is_symmetric(reading) and max(wheels, 1 - wheels) > THRESHOLDS.clear_counter:
                upright = 1
        reading.evidence *= upright
        reading.is_clear_counter = min(first.counter, reading.evidence) > THRESHOLDS.clear_counter
        reading.is_display = first.counter < 0.5
        if upright < THRESHOLDS.min_upright:
            reading.add_doubt(Doubt.ORIENTATION)
        return quad, reading

    def _vote_until_clear(
        self,
        strip: Strip,
        image: Array,
        quad: Array,
        first: DigitReaderOutput,
        label_class: LabelClass,
        priors: ClassPriors,
    ) -> tuple[list[DigitReaderOutput], Reading]:
        """The outputs of the first look and of as many further ones as the row needs, and their vote."""
        outputs = [first]
        reading = vote(outputs, label_class, priors)
        is_hopeless = self._config.generation >= 3 and max(first.readings.values()) < THRESHOLDS.hopeless
        if is_hopeless or first.legible <= THRESHOLDS.tta_min_legible:
            return outputs, reading
        for enough_evidence, look in self._further_looks(strip, image, quad, first):
            if reading.evidence >= enough_evidence:
                break
            outputs += look()
            reading = vote(outputs, label_class, priors)
        return outputs, reading

    def _checked_reading(
        self,
        strip: Strip,
        image: Array,
        quad: Array,
        outputs: list[DigitReaderOutput],
        reading: Reading,
        label_class: LabelClass,
        priors: ClassPriors,
    ) -> tuple[Array, Reading]:
        """The quad and its reading, after a search for what the box left out, and with the doubts that it earns."""
        first = outputs[0]
        if longer := self._longer_reading(image, quad, first, reading):
            quad, outputs = longer
            reading = vote(outputs, label_class, priors)
        decimals = priors.point if label_class.scale.decimals is None else label_class.scale.decimals
        is_display = first.counter < 0.5
        if is_display and decimals is None and reading.evidence > THRESHOLDS.hopeless:
            outputs = with_small_point(self._small, strip, image, quad, outputs, digit_count(reading.text or ""))
            reading = vote(outputs, label_class, priors)
        is_unsurely_longer = longer and reading.evidence < THRESHOLDS.min_longer_evidence
        if is_unsurely_longer or (is_display and self._may_lack_minus(image, quad, reading)):
            reading.add_doubt(Doubt.MISSING_CHARACTER)
        doubt_what_is_shown(reading, outputs, decimals)
        if not is_display and reading.text:
            for doubt in wheel_doubts(outputs[0], reading.text, knows_decimals=decimals is not None):
                reading.add_doubt(doubt, THRESHOLDS.doubted_evidence if doubt is Doubt.UNCLEAR_CARRY else 1)
        return quad, reading

    def _longer_reading(
        self, image: Array, quad: Array, first: DigitReaderOutput, reading: Reading
    ) -> tuple[Array, list[DigitReaderOutput]] | None:
        """A longer quad and the outputs for it, if a row's number goes on past its box.

        Small decimals, a last wheel in its own window, a digit in the bezel's shadow, a minus and a code's letter are
        easily left out of a box. A trained model boxes as its labels did, which may leave them out on purpose.
        """
        text = reading.text or ""
        digits = text.replace(".", "")
        if not self._config.generic_classes or not digits.isdigit():
            return None
        is_counter = first.counter > 0.5
        if reading.evidence < THRESHOLDS.hopeless or (is_counter and len(digits) not in THRESHOLDS.shortened_counters):
            return None
        length, height, _ = extent(quad)
        extra = THRESHOLDS.retry_reach * height / length
        # Past the decimals, a 1 is far more often the edge of the glass or a stroke of the unit.
        more = r"1*[02-9]\d*" if "." in text else r"\d+"
        searches = [((0.0, 0, 1 + extra, 1), digits + more)]
        if text.isdigit() and len(text) <= THRESHOLDS.longest_code:
            searches.append(((-2 * extra, 0, 1.0, 1), rf"[{LETTER}-]+{digits}"))
        for span, pattern in searches:
            longer = from_unit(upright_quad(span), quad)
            if outputs := self._outputs_showing(pattern, image, longer):
                return longer, outputs
        return None

    def _may_lack_minus(self, image: Array, quad: Array, reading: Reading) -> bool:
        """Whether a minus may stand in a display's first cell, with blanks between it and a short number.

        A caption there looks much the same, so it is left to a person.
        """
        number = re.fullmatch(r"(\d+)\.(\d+)", reading.text or "")
        digits = "".join(number.groups()) if number else ""
        is_short = 0 < len(digits) <= THRESHOLDS.longest_code
        if not (self._config.generic_classes and is_short and reading.evidence >= THRESHOLDS.hopeless):
            return False
        length, height, _ = extent(quad)
        longer = from_unit(upright_quad((-THRESHOLDS.minus_reach * height / length, 0, 1, 1)), quad)
        return bool(self._outputs_showing(f"-{digits}", image, longer))

    def _outputs_showing(self, pattern: str, image: Array, quad: Array) -> list[DigitReaderOutput]:
        """The readers' outputs for a quad, or none if its text is unlikely to match a pattern."""
        outputs = self._small(self._config.views.digit_reader, image, [quad])
        if self._large and _probability_of(pattern, outputs) > THRESHOLDS.max_going_on:
            # A letter beside the row passes for a digit more easily with one reader than with two.
            outputs += self._large(self._config.views.digit_reader, image, [quad])
        return outputs if _probability_of(pattern, outputs) > THRESHOLDS.max_going_on else []

    def _further_looks(
        self, strip: Strip, image: Array, quad: Array, first: DigitReaderOutput
    ) -> list[tuple[float, Callable[[], list[DigitReaderOutput]]]]:
        """The costlier looks in order, each with the evidence from which it is not needed."""
        augmented = [grown(quad, *growth) for growth in THRESHOLDS.tta_scales]
        large = self._large
        if large is None:
            return [(THRESHOLDS.tta_below_evidence, lambda: self._small(strip, image, augmented))]
        # A small reader that was tuned on the project's own meters knows them as well as the large one does.
        weight = THRESHOLDS.large_weight if self._config.generic_classes else 1
        # A wheel of tenths is often narrow and graduated, and the small reader is too sure of those.
        has_decimals = "." in max(first.readings, key=first.readings.__getitem__)
        is_short_counter = first.counter > 0.5 and len(first.positions) <= THRESHOLDS.short_counter and not has_decimals
        enough = THRESHOLDS.large_below_evidence_if_short if is_short_counter else THRESHOLDS.large_below_evidence
        if first.mirrored > THRESHOLDS.large_above_mirrored:
            enough = math.inf
        looks = [
            (enough, lambda: large(strip, image, [quad]) * weight),
            (
                THRESHOLDS.large_tta_below_evidence,
                lambda: large(strip, image, augmented[:1]) * weight + self._small(strip, image, augmented[1:]),
            ),
        ]
        # A short counter's digits are large, so other crops of it seldom tell more.
        return looks[:1] if is_short_counter else looks


def _probability_of(pattern: str, outputs: list[DigitReaderOutput]) -> float:
    """The mean probability of the texts that match a pattern, once their points are left out."""
    readings = (each for output in outputs for each in output.readings.items())
    return sum(prob for text, prob in readings if re.fullmatch(pattern, text.replace(".", ""))) / len(outputs)


def _orient(
    network: DigitNetwork, strip: Strip, image: Array, quad: Array, upright_logit: float
) -> tuple[Array, DigitReaderOutput, float]:
    """The quad or its half turn, the reader's output for it, and the probability that this is the right way up."""
    (output,) = network(strip, image, [quad])
    logit = upright_logit + output.upright
    if logit < THRESHOLDS.certain_upright_logit:
        (turned,) = network(strip, image, [upside_down(quad)])
        by_clarity = THRESHOLDS.clarity_weight * (output.clarity - turned.clarity)
        logit = upright_logit + (output.upright - turned.upright) / 2 + by_clarity
        if logit < 0:
            quad = upside_down(quad)
            output = turned
    return quad, output, float(sigmoid(np.array(abs(logit) * THRESHOLDS.upright_sharpness)))
