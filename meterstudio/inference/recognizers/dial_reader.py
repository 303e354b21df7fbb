"""Running the dial aligner and the dial reader: find a dial's pivot and tilt, unroll it, and take bearings.

A bearing is in turns clockwise from the top, on the dial as it would look from the front.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from meterstudio.imaging.geometry import (
    Array,
    bearing,
    from_unit,
    grown,
    half_axes,
    heading,
    parallelogram,
    rotation,
    unrolled,
    unturned,
)
from meterstudio.inference.crops import View
from meterstudio.inference.probability import sigmoid, softmax
from meterstudio.inference.recognizers.dial_outputs import Bearing, Flag
from meterstudio.inference.recognizers.dial_scale import needle_fraction, peak_bearing, tick_bearings
from meterstudio.inference.recognizers.dial_thresholds import THRESHOLDS
from meterstudio.inference.runner import Runner
from meterstudio.inference.views import Views
from meterstudio.methods.networks import DIAL_ALIGNER, DIAL_READER

_UP = (0, -1)


@dataclass(frozen=True)
class DialDetails:
    """What the reader sees of a dial's print."""

    top: float
    """The bearing that is up for the print, which on a register's dial is its zero."""
    top_certainty: float
    needle_certainty: float
    outer_ticks: list[float]
    """The bearings of the numbered ticks of the outer or only scale."""
    inner_ticks: list[float]
    counterclockwise_logit: float
    mirrored_logit: float

    def mirrored(self) -> "DialDetails":
        """The same marks with left and right swapped."""
        outer, inner = (sorted(-tick % 1 for tick in ticks) for ticks in (self.outer_ticks, self.inner_ticks))
        return replace(self, top=-self.top % 1, outer_ticks=outer, inner_ticks=inner)


@dataclass(frozen=True)
class DialEstimate:
    """A dial's geometry, in the pixels of the image that it was seen in, and how far to trust it."""

    pivot: Array
    axes: Array
    """The matrix (2, 2) that maps the unit circle to the scale as the image shows it."""
    needle: float
    """The needle's bearing."""
    start: float
    """The bearing of the scale's first tick going clockwise. Like `end`, it means nothing on a dial that wraps."""
    end: float
    wraps: bool = False
    certainty: float = 1
    """The probability that the bearings which matter are all near the truth."""
    legible: float = 1
    """The probability that a needle can be seen."""
    presence: float = 1
    """How much it looks like the dials that the aligner knows."""
    spread: float = 0
    """How far the crops of test-time augmentation (TTA) put the fraction from their consensus."""
    details: DialDetails | None = None
    """None for models before the third generation."""

    def point(self, turns: float) -> Array:
        """The place on the scale that has a bearing."""
        return self.pivot + self.axes @ heading(turns)

    def zoomed(self, factors: Array) -> "DialEstimate":
        """The same dial in an image that is larger by (x, y) factors."""
        return replace(self, pivot=self.pivot * factors, axes=self.axes * factors[:, None])

    def mirrored(self, width: int) -> "DialEstimate":
        """The same dial once its image, which is this wide, has left and right swapped."""
        return replace(
            self,
            pivot=np.array([width - self.pivot[0], self.pivot[1]]),
            axes=self.axes * [[1, -1], [-1, 1]],
            needle=-self.needle % 1,
            start=-self.end % 1,
            end=-self.start % 1,
            details=self.details and self.details.mirrored(),
        )

    @property
    def image_top(self) -> float:
        """The bearing that points up in the image."""
        return bearing(np.linalg.solve(self.axes, _UP))

    @property
    def span(self) -> float:
        """The scale's length, in turns."""
        return (self.end - self.start) % 1

    @property
    def fraction(self) -> float:
        """How far clockwise the needle is along the scale. A dial that wraps starts at the top of the image."""
        return _fraction(self.needle, self.start, self.end, self.axes, self.wraps)

    @property
    def evidence(self) -> float:
        """The networks' evidence for the fraction, from 0 to 1."""
        steadiness = math.exp(-0.5 * (self.spread / THRESHOLDS.tta_spread) ** 2)
        return self.certainty * self.legible * steadiness

    @property
    def needle_evidence(self) -> float:
        """The evidence for the needle's bearing alone, which is all that matters where numerals give the scale."""
        return self.details.needle_certainty * self.legible if self.details else self.evidence


def estimate_dial(
    run: Runner,
    views: Views,
    image: Array,
    quad: Array,
    wraps: bool | None,
    crop_scales: Sequence[float] = THRESHOLDS.tta_scales,
) -> DialEstimate:
    """The dial in a quad, which is in the image's pixels. With `wraps` None, the reader tells whether it wraps."""
    pivot, axes, presence = _align(run, views.dial_aligner, image, quad, crop_scales)
    box_axes = half_axes(quad)
    if wraps and np.abs(np.linalg.solve(box_axes, pivot - quad.mean(0))).max() > THRESHOLDS.max_pivot_offset:
        pivot = quad.mean(0)
        axes = box_axes
    faces = [views.dial_face.cut(image, parallelogram(pivot, axes * size)) for size in crop_scales]
    logits, flags = run(DIAL_READER.name, [unrolled(face, views.polar_size) for face in faces])
    probs = softmax(logits[:, : Bearing.TOP])  # (crop, needle or start or end, bearing)
    wrapping, legible = sigmoid(flags).mean(0)[[Flag.WRAPS, Flag.LEGIBLE]].tolist()
    if wraps is None:
        wraps = wrapping > THRESHOLDS.min_wrapping
    (needle, start, end), certainties = zip(*map(peak_bearing, probs.mean(0)), strict=True)
    certainty = certainties[0] if wraps else math.prod(certainties)
    spread = _spread(probs, _fraction(needle, start, end, axes, wraps), axes, wraps)
    details = _details(logits, flags, certainties[0]) if logits.shape[1] == len(Bearing) else None
    return DialEstimate(pivot, axes, needle, start, end, wraps, certainty, legible, presence, spread, details)


def _details(logits: Array, flags: Array, needle_certainty: float) -> DialDetails:
    top, top_certainty = peak_bearing(softmax(logits[:, Bearing.TOP]).mean(0))
    outer_ticks, inner_ticks = (
        tick_bearings(sigmoid(logits[:, row]).mean(0)) for row in (Bearing.OUTER_TICKS, Bearing.INNER_TICKS)
    )
    counterclockwise, mirrored = flags.mean(0)[[Flag.COUNTERCLOCKWISE, Flag.MIRRORED]].tolist()
    return DialDetails(top, top_certainty, needle_certainty, outer_ticks, inner_ticks, counterclockwise, mirrored)


def _fraction(needle: float, start: float, end: float, axes: Array, wraps: bool) -> float:
    if wraps:
        return (needle - bearing(np.linalg.solve(axes, _UP))) % 1
    return needle_fraction(needle, start, end)


def _spread(probs: Array, consensus: float, axes: Array, wraps: bool) -> float:
    """The furthest that any one crop's fraction is from the consensus."""
    gaps = []
    for crop_probs in probs:
        needle, start, end = (peak_bearing(row)[0] for row in crop_probs)
        gap = _fraction(needle, start, end, axes, wraps) - consensus
        gaps.append((gap + 0.5) % 1 - 0.5 if wraps else gap)
    return max(map(abs, gaps))


def _align(
    run: Runner, view: View, image: Array, quad: Array, crop_scales: Sequence[float]
) -> tuple[Array, Array, float]:
    """The pivot, axes and presence, each the mean over several turns and sizes, which cancels much of the error."""
    middle = quad.mean(0)
    quads = [(grown(quad, size, size) - middle) @ rotation(size - 1) + middle for size in crop_scales]
    corners, presence = run(DIAL_ALIGNER.name, [view.cut(image, each) for each in quads])
    frames = [from_unit(found, view.region(each)) for found, each in zip(corners, quads, strict=True)]
    # The small identity keeps a collapsed ellipse invertible.
    ellipse = np.mean([unturned(half_axes(frame)) for frame in frames], 0) + 1e-3 * np.eye(2)
    along_x, along_y = half_axes(quad)[:, 0]
    turn = rotation(math.atan2(along_y, along_x))
    return np.mean(frames, (0, 1)), ellipse @ turn, float(sigmoid(presence).mean())
