"""Quadrilaterals and the crops they describe.

Coordinates are continuous: a picture spans (0, 0) to (width, height). A quad lists its corners as the reader of its
content would: top left, top right, bottom right, bottom left. It is an array (4, 2) of x and y, with y downward.
"""

import math
from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

Array = np.ndarray
Size = tuple[int, int]
"""Width and height."""
Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""

UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
_LEAST_HALVED_SHRINKAGE = 1.7
"""Halving for a crop that shrinks less would cost it sharpness."""
_SIGNS = UNIT_SQUARE * 2 - 1
# OpenCV puts whole coordinates at the centres of pixels, and this module at their edges.
_CENTRE_TO_EDGE = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
_EDGE_TO_CENTRE = np.linalg.inv(_CENTRE_TO_EDGE)


def upright_quad(bounds: Sequence[float] | Array) -> Array:
    """The quad of an upright box, given as left, top, right and bottom."""
    left, top, right, bottom = bounds
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


def whole_picture(image: Array) -> Array:
    """The quad that covers an image."""
    return upright_quad((0, 0, image.shape[1], image.shape[0]))


def rotation(angle: float) -> Array:
    """The matrix that turns clockwise on screen by `angle` radians."""
    cos = math.cos(angle)
    sin = math.sin(angle)
    return np.array([[cos, -sin], [sin, cos]], np.float32)


def parallelogram(centre: Array, half_axes: Array) -> Array:
    """The quad around `centre` whose half-width and half-height vectors are the columns of `half_axes`."""
    return (centre + _SIGNS @ half_axes.T).astype(np.float32)


def turned_quad(centre: Array, length: float, height: float, angle: float) -> Array:
    """A rectangle around `centre`, turned clockwise by `angle` radians."""
    return parallelogram(centre, rotation(angle) * (length / 2, height / 2))


def half_axes(quad: Array) -> Array:
    """The matrix (2, 2) whose columns are a quad's half-length and half-height vectors."""
    return quad.T @ _SIGNS / 4


def extent(quad: Array) -> tuple[float, float, float]:
    """A quad's length and height, and its reading direction in radians clockwise from the x axis."""
    (along_x, down_x), (along_y, down_y) = quad.T.dot(_SIGNS).tolist()
    return math.hypot(along_x, along_y) / 2, math.hypot(down_x, down_y) / 2, math.atan2(along_y, along_x)


def enclosing(points: Array) -> Bounds:
    """The upright box around points (n, 2)."""
    xs, ys = points.T.tolist()
    return min(xs), min(ys), max(xs), max(ys)


def clipped_bounds(points: Array, size: Size) -> Bounds:
    """The upright box around points (n, 2), cut to a picture of this size. It has no area if they are all outside."""
    left, top, right, bottom = enclosing(points)
    width, height = size
    left = min(max(left, 0), width)
    top = min(max(top, 0), height)
    return float(left), float(top), float(max(left, min(right, width))), float(max(top, min(bottom, height)))


def is_inside(points: Array, size: Size) -> bool:
    """Whether all the points (n, 2) lie in a picture of this size."""
    return not ((points < 0).any() or (points > size).any())


def as_points(points: Array) -> list[tuple[float, float]]:
    """An array (n, 2) as plain pairs."""
    return [(x, y) for x, y in points.tolist()]


def upside_down(quad: Array) -> Array:
    """The same quad, read from its opposite corner."""
    return quad[[2, 3, 0, 1]]


def grown(quad: Array, along: float, across: float) -> Array:
    """The quad scaled about its centre, by one factor along its reading direction and another across it."""
    return (quad + _SIGNS @ (half_axes(quad) * (along - 1, across - 1)).T).astype(np.float32)


def stretched_to(quad: Array, bounds: Sequence[float]) -> Array:
    """The quad moved and stretched so that `bounds` encloses it exactly."""
    unit = (quad - quad.min(0)) / np.maximum(np.ptp(quad, axis=0), 1e-6)
    return (unit * np.subtract(bounds[2:], bounds[:2]) + bounds[:2]).astype(np.float32)


def homography(source: Array, target: Array) -> Array:
    """The perspective matrix (3, 3) that maps one quad to another."""
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def project(points: Array, matrix: Array) -> Array:
    """Points (n, 2) mapped by a perspective matrix."""
    if not len(points):
        return points
    return cv2.perspectiveTransform(points.astype(np.float32)[None], matrix)[0]


def to_unit(points: Array, quad: Array) -> Array:
    """Points in the frame where `quad` is the unit square."""
    return project(points, homography(quad, UNIT_SQUARE))


def from_unit(points: Array, quad: Array) -> Array:
    """Points of the unit square, in the frame where that square is `quad`."""
    return project(points, homography(UNIT_SQUARE, quad))


def overlap(first: Sequence[float], second: Sequence[float]) -> float:
    """The area that two upright boxes share."""
    width = min(first[2], second[2]) - max(first[0], second[0])
    height = min(first[3], second[3]) - max(first[1], second[1])
    return max(width, 0) * max(height, 0)


def area(bounds: Sequence[float]) -> float:
    """The area of an upright box."""
    return (bounds[2] - bounds[0]) * (bounds[3] - bounds[1])


def iou(first: Sequence[float], second: Sequence[float]) -> float:
    """The intersection over union (IoU) of two upright boxes."""
    shared = overlap(first, second)
    union = area(first) + area(second) - shared
    return shared / union if union else 0.0


def crop(image: Array, quad: Array, size: Size, fill: Sequence[int] | None = None) -> Array:
    """The quad's content, straightened to `size`. Beyond the picture lies `fill`, or else its edge repeated."""
    length, height, _ = extent(quad)
    # Warping does not filter, so a shrinking crop is warped large and then averaged down.
    factor = _supersampling(math.sqrt(length * height / (size[0] * size[1])))
    large = (size[0] * factor, size[1] * factor)
    matrix = _EDGE_TO_CENTRE @ homography(UNIT_SQUARE * large, quad) @ _CENTRE_TO_EDGE
    warped = cv2.warpPerspective(
        image,
        matrix,
        large,
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE if fill is None else cv2.BORDER_CONSTANT,
        borderValue=tuple(fill or (0, 0, 0)),
    )
    return resized(warped, size)


def halving_crop(image: Array, quad: Array, size: Size, fill: Sequence[int] | None = None) -> Array:
    """As `crop`, and several times faster where it shrinks: the part around the quad is first halved to suit."""
    length, height, _ = extent(quad)
    shrinkage = min(length / size[0], height / size[1])
    if shrinkage < _LEAST_HALVED_SHRINKAGE:
        return crop(image, quad, size, fill)
    factor = 2 ** int(math.log2(2 * shrinkage / _LEAST_HALVED_SHRINKAGE))
    around = np.add(enclosing(quad), np.array([-2, -2, 2, 2]) * factor)
    left, top, right, bottom = np.clip(around, 0, image.shape[1::-1] * 2).astype(int).tolist()
    columns = (right - left) // factor
    rows = (bottom - top) // factor
    if not columns or not rows:
        return crop(image, quad, size, fill)
    halved = resized(image[top : top + rows * factor, left : left + columns * factor], (columns, rows))
    return crop(halved, (quad - (left, top)) / factor, size, fill)


def _supersampling(shrinkage: float) -> int:
    """The power of two, up to 4, at which a crop is warped so that the warp itself hardly shrinks it."""
    if shrinkage < 1.45:
        return 1
    if shrinkage < 3.2:
        return 2
    return 4


def resized(image: Array, size: Size) -> Array:
    """The image at a new width and height.

    Halving and then interpolating is several times faster than OpenCV's area filter at an uneven ratio.
    """
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2), interpolation=cv2.INTER_LINEAR)
    return image if image.shape[1::-1] == size else cv2.resize(image, size, interpolation=cv2.INTER_LINEAR)


def unrolled(square: Array, size: Size) -> Array:
    """The disc inside a square picture in polar form: columns run clockwise from the top, rows from the rim inward."""
    columns, rows = _polar_maps(len(square), size[0] * 2, size[1] * 2)
    return resized(cv2.remap(square, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), size)


@cache
def _polar_maps(side: int, angles: int, radii: int) -> tuple[Array, Array]:
    """The x and y in a square, for `cv2.remap`, of each (radius, angle)."""
    angle = (np.arange(angles) + 0.5) / angles * math.tau
    radius = np.linspace(0.5, 0.04, radii)[:, None] * side
    middle = side / 2 - 0.5
    return (middle + radius * np.sin(angle)).astype(np.float32), (middle - radius * np.cos(angle)).astype(np.float32)


def bearing(offset: Array) -> float:
    """The direction of a vector, in turns clockwise from the top."""
    return math.atan2(offset[0], -offset[1]) / math.tau % 1


def heading(turns: float) -> Array:
    """The unit vector whose bearing is `turns`, clockwise from the top."""
    return np.array([math.sin(turns * math.tau), -math.cos(turns * math.tau)], np.float32)


def unturned(axes: Array) -> Array:
    """The symmetric matrix that maps the unit circle to the same ellipse as `axes` does."""
    square = axes @ axes.T
    root = math.sqrt(max(square[0, 0] * square[1, 1] - square[0, 1] ** 2, 1e-12))
    return (square + root * np.eye(2)) / math.sqrt(square[0, 0] + square[1, 1] + 2 * root)
