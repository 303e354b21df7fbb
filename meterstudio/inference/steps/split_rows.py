"""Noticing a row that was detected as two, because its middle is covered."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from meterstudio.imaging.geometry import enclosing, extent, to_unit
from meterstudio.inference.config import ModelConfig
from meterstudio.inference.detectors.base import MIN_SCORE
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.lazy_image import LazyImage
from meterstudio.inference.result import Result
from meterstudio.inference.steps.base import ReadOptions


@dataclass(frozen=True)
class SplitRowThresholds:
    """When two rows may be one. Distances are in heights of a row."""

    max_offset: float = 0.45
    """How far apart their tops, and their bottoms, may be."""
    max_gap: float = 3.5
    """How much may be covered between them."""
    min_leading_height: float = 0.8
    """A number's leading digits are never smaller than its others. Lower ones before it are a code or a tariff."""
    doubted_evidence: float = 0.3
    """The most evidence that each then keeps."""


THRESHOLDS = SplitRowThresholds()


@dataclass(frozen=True)
class DoubtSplitRows:
    """Doubts rows that lie close together on one line. A class whose length is known is doubted by that instead."""

    config: ModelConfig

    def __call__(self, image: LazyImage, results: list[Result], options: ReadOptions) -> list[Result]:
        rows = [result for result in results if result.label_class.kind.spec.is_row and result.score >= MIN_SCORE]
        of_unknown_length = [row for row in rows if not self.config.knows_length(row.label_class)]
        for row, other in permutations(of_unknown_length, 2):
            if _continues(row, other):
                row.add_doubt(Doubt.SPLIT_ROW, THRESHOLDS.doubted_evidence)
        return results


def _continues(row: Result, other: Result) -> bool:
    """Whether `other` lies on the line of `row`, near either of its ends, and the two could be one number."""
    quad = np.array(row.corners)
    length, height, _ = extent(quad)
    if min(length, height) < 1 or all("." in (each.reading or "") for each in (row, other)):
        return False
    left, top, right, bottom = enclosing(to_unit(np.array(other.corners), quad))
    in_line = abs(top) < THRESHOLDS.max_offset and abs(bottom - 1) < THRESHOLDS.max_offset
    gap = max(left - 1, -right) * length
    is_caption = right < 0 and bottom - top < THRESHOLDS.min_leading_height
    return in_line and not is_caption and gap < THRESHOLDS.max_gap * height
