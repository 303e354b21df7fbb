"""A closer search of a whole photo for a serial number that is in the meter list.

The model looks for print near the reading, and keeps the line that is most like a serial. With a list, any line will
do that spells a listed id, so a photo that matched no meter is worth this slower search.
"""

import math
from functools import cache

import numpy as np

from meterstudio import STARTER_MODEL
from meterstudio.imaging.geometry import enclosing
from meterstudio.inference.lazy_image import LazyImage
from meterstudio.inference.nameplate.classes import SERIAL_CLASS
from meterstudio.inference.nameplate.lines import PhotoPrint, Window
from meterstudio.inference.nameplate.serials import Candidate, find_candidates
from meterstudio.inference.ocr import Ocr
from meterstudio.inference.runner import OnnxRunner
from meterstudio.project.meter_ids import MeterIndex, id_key
from meterstudio.project.model import Box, Origin
from meterstudio.project.photo_files import photo_id_of
from meterstudio.project.rounds import Finding

_SEARCH_PIXELS = (600_000, 120_000)
"""The sizes at which the text detector sees the photo: for small print, and then for large."""
_MAX_ZOOM = 2
_SHORTEST_ID = 5
"""A shorter id could stand on any nameplate by chance."""
_LEAST_PROBABILITY = 0.2
_MOST_ALTERNATIVES = 8


def find_listed_serials(picture: LazyImage, meters: MeterIndex) -> list[Finding]:
    """The lines of a photo that may spell a listed meter's id."""
    middle = np.divide(picture.size, 2)
    for pixels in _SEARCH_PIXELS:
        found = PhotoPrint(picture, _ocr(), [])
        found.search(Window.around(middle, (math.inf, math.inf), 0, _MAX_ZOOM, picture.size, pixels))
        if listed := [each for each in find_candidates(found, [], []) if _may_be_listed(each, meters)]:
            return list(map(_finding, listed))
    return []


@cache
def _ocr() -> Ocr:
    return Ocr(OnnxRunner(STARTER_MODEL, threads=1))


def _may_be_listed(candidate: Candidate, meters: MeterIndex) -> bool:
    likely = (text for text, prob in candidate.probs.items() if prob > _LEAST_PROBABILITY and len(text) >= _SHORTEST_ID)
    return any(meters.with_key(id_key(text)) for text in likely)


def _finding(candidate: Candidate) -> Finding:
    left, top, right, bottom = (round(edge, 1) for edge in enclosing(candidate.quad))
    likeliest = sorted(candidate.probs.items(), key=lambda each: -each[1])[:_MOST_ALTERNATIVES]
    alternatives = tuple((text, round(float(prob), 4)) for text, prob in likeliest)
    text, confidence = alternatives[0]
    box = Box(
        SERIAL_CLASS.id,
        left,
        top,
        round(right - left, 1),
        round(bottom - top, 1),
        reading=text,
        origin=Origin.MODEL,
        id=photo_id_of(f"{text} {left} {top}".encode()),
        confidence=confidence,
    )
    return Finding(box, SERIAL_CLASS.name, SERIAL_CLASS.kind, confidence, alternatives=alternatives)
