"""Lines of print from the text detector's maps.

A line's core is the band around its centre segment. Each cell of a core points at the nearest point of that segment,
and gives the line's height and direction. A connected core is one line.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from meterstudio.imaging.geometry import Array, turned_quad
from meterstudio.inference.probability import sigmoid, softmax

STRIDE = 4
GEOMETRY_CHANNELS = 5
"""The offset to the centre segment (2), the log of the height, and the cosine and sine of the direction."""
OFFSET_UNIT = 8
HEIGHT_UNIT = 16
END_INSET = 0.35
"""How far the centre segment stops short of each end of its line, in heights."""
_CORE_LOGIT = -0.4
_LONG_ENOUGH_TO_FIT = 1.5
"""A centre segment of this many heights shows its own direction better than the network tells it."""


@dataclass(frozen=True)
class LineDetection:
    quad: Array
    score: float
    roles: Array
    """The probability of each `TextRole`."""


def decode(maps: Array) -> list[LineDetection]:
    """The lines in one picture's maps (channel, y, x), in the pixels of the network's input."""
    count, labels = cv2.connectedComponents((maps[0] > _CORE_LOGIT).astype(np.uint8), connectivity=4)
    if count == 1:
        return []
    ys, xs = np.nonzero(labels)
    order = np.argsort(labels[ys, xs], kind="stable")
    ys, xs = ys[order], xs[order]
    starts = np.searchsorted(labels[ys, xs], np.arange(1, count))
    cells = maps[:, ys, xs].T
    votes = (np.stack([xs, ys], 1) + 0.5) * STRIDE + cells[:, 1:3] * OFFSET_UNIT
    core = sigmoid(cells[:, 0])

    def mean_of_lines(values: Array) -> Array:
        return np.add.reduceat(values * core[:, None], starts) / np.add.reduceat(core, starts)[:, None]

    line_of_cell = labels[ys, xs] - 1
    means = mean_of_lines(cells)
    middles = mean_of_lines(votes)
    heights = HEIGHT_UNIT * np.exp(np.minimum(means[:, 3], 5))
    offsets = votes - middles[line_of_cell]
    reach = (np.maximum.reduceat(votes, starts) - np.minimum.reduceat(votes, starts)).max(1)
    told = np.arctan2(means[:, 5], means[:, 4])
    fitted = _principal_angles(mean_of_lines(offsets[:, [0, 1, 0]] * offsets[:, [0, 1, 1]]), told)
    angles = np.where(reach > _LONG_ENOUGH_TO_FIT * heights, fitted, told)
    directions = np.stack([np.cos(angles), np.sin(angles)], 1)
    along = (offsets * directions[line_of_cell]).sum(1)
    first = np.minimum.reduceat(along, starts)
    last = np.maximum.reduceat(along, starts)
    centres = middles + directions * ((first + last) / 2)[:, None]
    lengths = last - first + 2 * END_INSET * heights
    scores = np.add.reduceat(core, starts) / np.bincount(line_of_cell)
    quads = map(turned_quad, centres, lengths.tolist(), heights.tolist(), angles.tolist())
    return list(map(LineDetection, quads, scores.tolist(), softmax(means[:, 1 + GEOMETRY_CHANNELS :])))


def _principal_angles(moments: Array, near: Array) -> Array:
    """The direction of each row's second moments (xx, yy, xy), in radians, and within a quarter turn of `near`."""
    xx, yy, xy = moments.T
    angles = np.arctan2(2 * xy, xx - yy) / 2
    return np.where(np.cos(angles - near) >= 0, angles, angles + math.pi)
