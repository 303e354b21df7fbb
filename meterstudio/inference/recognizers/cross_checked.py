"""Recognizers that give one reader's answer, and take its evidence and doubts from a second.

None of the papers says when to doubt a reading. So the standard recognizer looks too, and a reading is sure only if
the two agree.
"""

from dataclasses import dataclass, replace

from meterstudio.inference.config import ModelConfig
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.lazy_image import LazyImage
from meterstudio.inference.recognizers.base import CUT_OUT_UPRIGHT_LOGIT, Reading, Recognizer, Region
from meterstudio.inference.recognizers.dial import set_value
from meterstudio.inference.recognizers.dial_scale import along_curve
from meterstudio.inference.recognizers.row_ends import doubt_cut_off
from meterstudio.kinds import LabelClass
from meterstudio.kinds.dial import scale_distance
from meterstudio.kinds.digits import with_point
from meterstudio.kinds.numbers import value_of


@dataclass(frozen=True)
class CrossCheckThresholds:
    """What a cross-check decides by."""

    dials_agree_within: float = 0.015
    """A share of full scale. It is under a dial's tolerance, since the checker has an error of its own."""
    disputed_evidence: float = 0.3
    """The most evidence that a reading keeps when the checker gives another."""


THRESHOLDS = CrossCheckThresholds()


@dataclass(frozen=True)
class CrossCheckedDigits:
    """Gives the text and characters that `reader` finds, as sure as `checker` is of the same text."""

    config: ModelConfig
    reader: Recognizer
    checker: Recognizer

    def __call__(self, image: LazyImage, at: Region, label_class: LabelClass) -> Reading:
        check = self._check(image, at, label_class)
        answer = self.reader(image, at, label_class)
        if not answer.text:
            # The checker's doubts are about a reading that is not given.
            return Reading(evidence=0, doubts=(Doubt.NO_DIGITS,))
        text = with_point(answer.text, self.config.priors_of(label_class).point)
        value = value_of(text, label_class.scale)
        reading = replace(check, text=text, value=value, other_side=None, characters=answer.characters)
        if text not in (check.text, check.other_side):
            reading.add_doubt(Doubt.READERS_DISAGREE, THRESHOLDS.disputed_evidence * answer.evidence)
        return reading

    def _check(self, image: LazyImage, at: Region, label_class: LabelClass) -> Reading:
        if not at.is_axis_aligned:
            return self.checker(image, at, label_class)
        # The checker must see the very box that the reader does, which may leave out a red wheel.
        exact = Region(at.quad, upright_logit=CUT_OUT_UPRIGHT_LOGIT, is_cut_out=True)
        check = self.checker(image, exact, label_class)
        doubt_cut_off(check, at.quad, image.size)
        return check


@dataclass(frozen=True)
class CrossCheckedDial:
    """Gives the fraction of the range that `reader` finds, as sure as `checker` is of one close to it."""

    config: ModelConfig
    reader: Recognizer
    checker: Recognizer

    def __call__(self, image: LazyImage, at: Region, label_class: LabelClass) -> Reading:
        priors = self.config.priors_of(label_class)
        check = self.checker(image, at, label_class)
        share = self.reader(image, at, label_class).fraction or 0
        reading = replace(check, fraction=share, dial=None)
        checked_share = along_curve(check.fraction or 0, priors.curve)
        if scale_distance(share, checked_share, wraps=label_class.wraps) > THRESHOLDS.dials_agree_within:
            reading.add_doubt(Doubt.READERS_DISAGREE, THRESHOLDS.disputed_evidence)
        set_value(reading, share, label_class, priors, wraps=label_class.wraps)
        return reading
