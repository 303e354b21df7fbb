"""Whether a row at the photo's edge is seen to end. Digits beyond the edge leave no trace."""

import re

import numpy as np

from meterstudio.imaging.geometry import Array, Size, crop, extent, from_unit, grown, is_inside, upright_quad
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.recognizers.base import Reading
from meterstudio.inference.recognizers.digit_thresholds import THRESHOLDS
from meterstudio.kinds.numbers import digit_count

_OVERHANG = 0.14
"""How far above and below a row its frame is looked for, in heights. No stroke of a digit reaches so far."""
_SAMPLES = (8, 16)
"""Along and across the row, of the place where a further digit would begin."""
_LEAST_STEP = 0.35
"""How much a frame differs from the glass, as a share of the contrast of the digits."""


def doubt_cut_off(reading: Reading, quad: Array, photo_size: Size) -> None:
    """Doubt a row or a line of print that has no room before and after it in the photo."""
    room = _room(quad)
    if not _is_in_view(quad, room, room, photo_size):
        reading.add_doubt(Doubt.CUT_OFF, THRESHOLDS.doubted_evidence)


def doubt_cut_off_cells(reading: Reading, quad: Array, image: Array) -> None:
    """The same for a quad that ends where its first and last digit's cells do, in the pixels of `image`.

    Narrow digits then need less room. A padding zero needs none before it, and a display's frame none after it.
    """
    size = image.shape[1], image.shape[0]
    room = _room(quad)
    pitch = 1 / max(digit_count(reading.text or ""), 1)
    before = -room if re.match(r"0\d{3}", reading.text or "") else min(room, THRESHOLDS.cells_before * pitch)
    if _is_in_view(quad, before, min(room, THRESHOLDS.cells_after * pitch), size):
        return
    if not (reading.is_display and _is_in_view(quad, before, 0, size) and _ends_at_frame(image, quad, pitch)):
        reading.add_doubt(Doubt.CUT_OFF, THRESHOLDS.doubted_evidence)


def _room(quad: Array) -> float:
    """What must be in view at each end, as a share of the row's length."""
    length, height, _ = extent(quad)
    return THRESHOLDS.edge_room / 2 * height / length


def _is_in_view(quad: Array, before: float, after: float, photo_size: Size) -> bool:
    with_room = from_unit(upright_quad((-before, 0, 1 + after, 1)), quad)
    return is_inside(grown(with_room, 1, THRESHOLDS.edge_core), photo_size)


def _ends_at_frame(image: Array, quad: Array, pitch: float) -> bool:
    """Whether a display's glass ends right after its last digit: an edge there runs past the row's top and bottom."""

    def levels(left: float, right: float, columns: int) -> Array:
        part = from_unit(upright_quad((left, -_OVERHANG, right, 1 + _OVERHANG)), quad)
        return crop(image, part, (columns, _SAMPLES[1])).astype(np.float32)

    columns = _SAMPLES[0]
    last_digits = levels(max(0, 1 - 2 * pitch), 1 - 0.1 * pitch, 4 * columns)
    glass = np.median(last_digits, (0, 1))
    differences = np.abs(last_digits - glass).max(2)
    step = _LEAST_STEP * np.percentile(differences, 95)
    # Where the frame lies close above and below the row too, a cut digit would join it and pass for its side.
    is_glass_beside = min(np.median(differences[0]), np.median(differences[-1])) < step / 2
    beyond = levels(1 - 0.1 * pitch, 1 + THRESHOLDS.cells_after * pitch, columns)
    return bool(is_glass_beside and (np.abs(beyond - glass).max(2) > step).all(0).any())
