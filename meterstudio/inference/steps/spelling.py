"""Spelling rows of digits from boxes on single characters."""

from dataclasses import dataclass

import numpy as np

from meterstudio.imaging.geometry import (
    Array,
    area,
    as_points,
    clipped_bounds,
    enclosing,
    extent,
    grown,
    overlap,
    turned_quad,
    upright_quad,
)
from meterstudio.inference.config import ClassPriors, ModelConfig
from meterstudio.inference.detectors.base import MIN_SCORE
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.lazy_image import LazyImage
from meterstudio.inference.recognizers.digit_reader import DigitNetwork
from meterstudio.inference.recognizers.digits import DigitRecognizer
from meterstudio.inference.recognizers.row_reader import RowReader
from meterstudio.inference.result import Result
from meterstudio.inference.runner import Runner
from meterstudio.inference.steps.base import ReadOptions
from meterstudio.kinds import Kind, LabelClass
from meterstudio.kinds.numbers import NUMBER, value_of

ROW_CLASS = LabelClass("row", Kind.DIGITS, "#ffffff", id="0" * 32)
"""The class of a spelt row, which no project has."""


@dataclass(frozen=True)
class SpellingThresholds:
    """How characters are gathered into rows, and when a row is doubted. Distances are in heights of a character."""

    held_share: float = 0.5
    """A character with more of its area in a digits box belongs to that box."""
    min_shared_height: float = 0.4
    """Neighbours in a row overlap by this much from top to bottom."""
    max_gap: float = 2
    """And have less than this between them."""
    min_aspect: float = 1.3
    """The digit reader expects a strip, so a shorter row is lengthened."""
    upright_logit: float = 20
    """The characters were recognised upright, so the row's direction is certain."""
    room_beyond: float = 1.6
    """How much, over both ends together, is looked at for a character that was missed."""
    max_longer: float = 0.2
    """The most probability that the reader may give to longer readings in that wider crop."""
    incomplete_evidence: float = 0.3
    """The most evidence that a row keeps which may go on."""
    disputed_share: float = 0.5
    """A row that the reader disputes has this share of its weakest character's score as its evidence."""


THRESHOLDS = SpellingThresholds()


class SpellRows:
    """Adds a digits result for each row of characters that no digits box holds.

    A row is sure only if the digit reader, which cannot skip a character unnoticed, agrees with it. With `may_correct`,
    the reader's text replaces the spelt one where the reader is the surer.
    """

    def __init__(self, config: ModelConfig, run: Runner, *, may_correct: bool) -> None:
        self._network = DigitNetwork(run, config.generation)
        self._reader = RowReader(config, run)
        self._strip = config.views.digit_reader
        self._may_correct = may_correct

    def __call__(self, image: LazyImage, results: list[Result], options: ReadOptions) -> list[Result]:
        clear = [result for result in results if result.score >= MIN_SCORE]
        characters = [result for result in clear if result.label_class.kind.spec.is_glyph]
        boxed_rows = [result for result in clear if result.label_class.kind.spec.is_row]
        return results + [self._spell(image, row) for row in loose_rows(characters, boxed_rows)]

    def _spell(self, image: LazyImage, row: list[Result]) -> Result:
        spelt = "".join(character.label_class.name for character in row)
        corners = np.array([character.box for character in row]).reshape(-1, 2)
        score = float(np.mean([character.score for character in row]))
        box = clipped_bounds(corners, image.size)
        result = Result(ROW_CLASS, box, score, as_points(upright_quad(enclosing(corners))))

        quad = _row_quad(row)
        pixels, scale = image.showing(extent(quad)[0], DigitRecognizer.pixels_to_read)
        quad = quad / scale
        _, read = self._reader(pixels, quad, THRESHOLDS.upright_logit, ROW_CLASS, ClassPriors())
        text = spelt
        if read.text and spelt in (read.text, _without_point(read.text)):
            text = read.text
            result.evidence = read.evidence
            if len(row) == 1 or self._goes_on(pixels, quad, len(spelt)):
                result.add_doubt(Doubt.MISSING_CHARACTER, THRESHOLDS.incomplete_evidence)
        else:
            weakest = min(character.score for character in row)
            if read.text and read.evidence > weakest and NUMBER.fullmatch(spelt):
                text = read.text
            result.evidence = THRESHOLDS.disputed_share * weakest
            result.add_doubt(Doubt.MISSING_CHARACTER)
        if not self._may_correct and _without_point(text) != _without_point(spelt):
            text = spelt
        result.reading = text
        result.value = value_of(text, ROW_CLASS.scale)
        return result

    def _goes_on(self, pixels: Array, quad: Array, count: int) -> bool:
        """Whether the reader sees more than `count` characters in a wider crop, where a missed one would lie."""
        length, height, _ = extent(quad)
        wide = grown(quad, 1 + THRESHOLDS.room_beyond * height / length, 1)
        wide = np.clip(wide, 0, pixels.shape[1::-1]).astype(np.float32)
        (output,) = self._network(self._strip, pixels, [wide])
        longer = sum(prob for text, prob in output.readings.items() if len(_without_point(text)) > count)
        return longer > THRESHOLDS.max_longer


def loose_rows(characters: list[Result], boxed_rows: list[Result]) -> list[list[Result]]:
    """Rows, each from left to right, of the characters that none of `boxed_rows` holds."""
    loose = [character for character in characters if not any(_holds(row, character) for row in boxed_rows)]
    rows: list[list[Result]] = []
    for character in sorted(loose, key=lambda result: result.box[0] + result.box[2]):
        row = next((row for row in rows if _follows(row[-1], character)), None)
        if row is None:
            rows.append([character])
        else:
            row.append(character)
    return rows


def _holds(row: Result, character: Result) -> bool:
    return overlap(character.box, row.box) > THRESHOLDS.held_share * area(character.box)


def _follows(last: Result, character: Result) -> bool:
    _, last_top, last_right, last_bottom = last.box
    left, top, _, bottom = character.box
    heights = (last_bottom - last_top, bottom - top)
    shared = min(last_bottom, bottom) - max(last_top, top)
    in_line = shared > THRESHOLDS.min_shared_height * min(heights)
    return in_line and left - last_right < THRESHOLDS.max_gap * max(heights)


def _row_quad(row: list[Result]) -> Array:
    """The turned box around a row of characters, in the photo's pixels."""
    boxes = np.array([character.box for character in row])
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    sizes = boxes[:, 2:] - boxes[:, :2]
    along = centres[-1] - centres[0]
    angle = float(np.arctan2(along[1], along[0] + 1e-6))
    length = float(np.hypot(*along) + sizes[:, 0].max())
    quad = turned_quad((centres[0] + centres[-1]) / 2, length, float(sizes[:, 1].max()), angle)
    # A short row gets its room at the left, where a display's blanks are.
    height = extent(quad)[1]
    quad[[0, 3]] -= (quad[1] - quad[0]) * max(0, THRESHOLDS.min_aspect * height / length - 1)
    return quad


def _without_point(text: str) -> str:
    return text.replace(".", "")
