"""Running the row aligner and the digit reader. Quads here are in the pixels of the image that is passed."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from meterstudio.imaging.geometry import Array, extent, from_unit
from meterstudio.inference.crops import Strip, View
from meterstudio.inference.probability import sigmoid, softmax
from meterstudio.inference.recognizers import digit_decoding
from meterstudio.inference.recognizers.digit_thresholds import THRESHOLDS
from meterstudio.inference.runner import Runner
from meterstudio.kinds.digits import with_point
from meterstudio.kinds.numbers import digit_count
from meterstudio.methods.networks import DIGIT_READER, ROW_ALIGNER


class SeenPoint(NamedTuple):
    decimals: int
    probability: float


@dataclass(frozen=True)
class DigitReaderOutput:
    """What the digit reader made of one crop."""

    strip: Array
    characters: Array
    """CTC probabilities (column, character of `ALPHABET`)."""
    wheels: Array
    """Probabilities (column, bin) of how far the wheel in each column has turned."""
    upright: float
    """The log-odds that the crop is the right way up."""
    legible: float
    """The probability that the crop can be read."""
    mirrored: float
    counter: float
    """The probability that the row is wheels and not a display. Like `mirrored`, it is 0 before generation 3."""
    generation: int
    seen_point: SeenPoint | None = None
    """A point that another crop of the row showed."""

    @property
    def clarity(self) -> float:
        """The probability of the best CTC path, and that the crop is legible."""
        return float(self.characters.max(1).prod()) * self.legible

    @cached_property
    def readings(self) -> dict[str, float]:
        """The likely texts and their probabilities."""
        readings = digit_decoding.ctc_beam_search(self.characters, spaced=self.generation >= 3)
        if point := self.seen_point:
            for text in [each for each in readings if "." not in each and digit_count(each) > point.decimals]:
                pointed = with_point(text, point.decimals)
                moved = readings[text] * point.probability
                readings[text] -= moved
                readings[pointed] = readings.get(pointed, 0) + moved
        return readings

    @cached_property
    def positions(self) -> list[float]:
        """Where each wheel stands, from 0 to 10."""
        return digit_decoding.wheel_positions(self.characters, self.wheels)


@dataclass(frozen=True)
class DigitNetwork:
    """One digit reader of a model, with the generation that it is of."""

    run: Runner
    generation: int = 3
    name: str = DIGIT_READER.name

    def __call__(self, strip: Strip, image: Array, quads: list[Array]) -> list[DigitReaderOutput]:
        """Read each quad, all in one batch."""
        return self.read([strip.cut(image, quad) for quad in quads])

    def read(self, crops: list[Array]) -> list[DigitReaderOutput]:
        """Read strips that are already cut."""
        characters, wheels, flags = self.run(self.name, crops)
        outputs = []
        for crop, character_probs, wheel_probs, logits in zip(
            crops, softmax(characters), softmax(wheels), flags, strict=True
        ):
            legible, *later_flags = sigmoid(logits[1:]).tolist()
            mirrored, counter = later_flags or (0, 0)
            upright = float(logits[0])
            outputs.append(
                DigitReaderOutput(
                    crop, character_probs, wheel_probs, upright, legible, mirrored, counter, self.generation
                )
            )
        return outputs


def align_row(run: Runner, view: View, image: Array, quad: Array, *, may_settle: bool = False) -> tuple[Array, float]:
    """The exact corners of the row near a quad, and the probability that a whole row is there.

    If it `may_settle`, a pass that is certain and hardly moves the corners is the last.
    """
    for _ in range(THRESHOLDS.align_passes):
        corners, presence = run(ROW_ALIGNER.name, [view.cut(image, quad)])
        moved = from_unit(corners[0], view.region(quad))
        if min(extent(moved)[:2]) < THRESHOLDS.min_aligned_side:
            return quad, 0.0
        shift = abs(moved - quad).max() / extent(moved)[1]
        is_settled = shift < THRESHOLDS.settled_shift and presence[0] > THRESHOLDS.settled_presence_logit
        quad = moved
        if presence[0] < THRESHOLDS.hopeless_presence_logit or (may_settle and is_settled):
            break
    return quad, float(sigmoid(presence[0]))
