"""Steps that go by the results' scores."""

from meterstudio.inference.lazy_image import LazyImage
from meterstudio.inference.result import Result
from meterstudio.inference.steps.base import ReadOptions

_CLEAR_SCORE = 0.6
_STRAY_SCORE = 0.5
_STRAY_EVIDENCE = 0.05
_STRAY_KEEPS = 0.6
"""The share of its score that a stray keeps, which puts it under the default minimum."""


def demote_strays(image: LazyImage, results: list[Result], options: ReadOptions) -> list[Result]:
    """Lower the score of a weak result that reads as nothing, beside a clear one. It is a serial number or sticker."""
    if any(result.score >= _CLEAR_SCORE or result.is_clear_counter for result in results):
        for result in results:
            if result.score < _STRAY_SCORE and result.evidence < _STRAY_EVIDENCE:
                result.score *= _STRAY_KEEPS
    return results


def drop_weak(image: LazyImage, results: list[Result], options: ReadOptions) -> list[Result]:
    """Leave out what scores less than the caller asked for."""
    return [result for result in results if result.score >= options.min_score]
