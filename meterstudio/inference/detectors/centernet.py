"""The CenterNet detector (Zhou et al. 2019): a heatmap of centres for each class, and a box regressed at each peak."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from meterstudio import UserError
from meterstudio.imaging.geometry import Array, enclosing, iou, turned_quad, upright_quad
from meterstudio.inference.config import ModelConfig
from meterstudio.inference.detectors.base import MAX_DETECTIONS, MIN_SCORE, SCORE_FLOOR, Detection
from meterstudio.inference.detectors.letterbox import letterbox
from meterstudio.inference.lazy_image import LazyImage
from meterstudio.inference.nms import nms, same_place
from meterstudio.inference.probability import sigmoid
from meterstudio.inference.runner import Runner
from meterstudio.kinds import Kind
from meterstudio.language import tr
from meterstudio.methods.networks import CENTERNET

STRIDE = 8
GEOMETRY = 10
"""Per cell: centre offset (2), log size (2), a row's log size (2), cos and sin of twice its angle, then of it."""
OFFSET_UNIT = 2 * STRIDE
SIZE_UNIT = 4 * STRIDE
_MAX_LOG_SIZE = 4
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_MAX_UPRIGHT_LOGIT = 2.5
"""What a row's direction counts for when the detector is certain of it. The digit reader can still overrule that."""
_TTA_MAX_SIZE = 256
"""Up to this input size, two more passes cost little, and they steady the boxes of characters."""
_TTA_SIZE_CHANGES = (-8, 8)
_TTA_MATCH_IOU = 0.6


class CenterNetDetector:
    """Finds boxes of any kind, and the angle of each row."""

    zooms = (2, 3.5)
    finds_angles = True

    def __init__(self, config: ModelConfig, run: Runner) -> None:
        self._config = config
        self._run = run
        self._kinds = [label_class.kind for label_class in config.detected]

    def __call__(self, image: LazyImage, min_score: float, zoom: float = 1) -> list[Detection]:
        size = round(self._config.input_size * zoom)
        pixels, scale = image.with_side(size)
        detections = self.detect(pixels, size, min_score)
        if size <= _TTA_MAX_SIZE and any(self._kinds[each.class_index].spec.is_glyph for each in detections):
            detections = self._with_tta(detections, pixels, size)
        return [detection.scaled(scale) for detection in detections]

    def detect(self, pixels: Array, size: int, min_score: float) -> list[Detection]:
        """One pass over RGB pixels, at a long side of `size`. The boxes are in those pixels, best first."""
        network_input, scale = letterbox(pixels, size)
        heat_logits, geometry = self._run(CENTERNET.name, [network_input])
        heat = sigmoid(heat_logits[0])
        group_count = max(geometry_groups(self._kinds)) + 1
        if len(heat) != len(self._kinds) or len(geometry[0]) != group_count * GEOMETRY:
            raise UserError(tr("This model is damaged."))
        if not self._config.detects_characters:
            heat[[kind.spec.is_glyph for kind in self._kinds]] = 0
        return decode(heat, geometry[0], self._kinds, scale, max(min_score, SCORE_FLOOR))

    def _with_tta(self, detections: list[Detection], pixels: Array, size: int) -> list[Detection]:
        """Test-time augmentation (TTA): boxes that no recognizer will refine are averaged over three input sizes."""
        others = [each for change in _TTA_SIZE_CHANGES for each in self.detect(pixels, size + change, MIN_SCORE)]
        return [each if self._kinds[each.class_index].spec.is_read else _averaged(each, others) for each in detections]


def geometry_groups(kinds: Sequence[Kind]) -> list[int]:
    """Each class's set of box outputs. Characters share one, so that a rare one is boxed as well as the rest."""
    shared = -1
    keys = [shared if kind.spec.is_glyph else index for index, kind in enumerate(kinds)]
    distinct = list(dict.fromkeys(keys))
    return [distinct.index(key) for key in keys]


def decode(heat: Array, geometry: Array, kinds: Sequence[Kind], scale: Array, min_score: float) -> list[Detection]:
    """Boxes, best first, from one picture's heatmaps (class, y, x) and geometry (group × GEOMETRY, y, x).

    `scale` holds the (x, y) factors from the network's input to the pixels that the boxes are wanted in.
    """
    groups = geometry_groups(kinds)
    is_peak = heat >= min_score
    for index in np.flatnonzero(is_peak.any((1, 2))).tolist():
        is_peak[index] &= heat[index] >= cv2.dilate(heat[index], _NEIGHBOURS)
    peaks = np.argwhere(is_peak)
    peaks = peaks[np.argsort(-heat[tuple(peaks.T)])][:MAX_DETECTIONS]
    candidates = []
    for index, y, x in peaks.tolist():
        maps = geometry[groups[index] * GEOMETRY :][:GEOMETRY]
        candidates.append(_at_peak(index, heat[index], maps, x, y, kinds[index], scale))

    def duplicates(kept: Detection, other: Detection) -> bool:
        return groups[kept.class_index] == groups[other.class_index] and same_place(kept.bounds, other.bounds)

    return nms(candidates, duplicates)


def _at_peak(class_index: int, heat: Array, maps: Array, x: int, y: int, kind: Kind, scale: Array) -> Detection:
    """The box at one peak. The cells around the peak vote, which steadies it."""
    top = max(y - 1, 0)
    left = max(x - 1, 0)
    weights = heat[top : y + 2, left : x + 2] ** 3
    weights /= weights.sum()
    votes = (maps[:, top : y + 2, left : x + 2] * weights).sum((1, 2))
    cell = [weights.sum(0) @ np.arange(weights.shape[1]) + left, weights.sum(1) @ np.arange(len(weights)) + top]
    centre = (np.add(cell, 0.5) * STRIDE + votes[:2] * OFFSET_UNIT) * scale
    sizes = np.exp(np.clip(votes[2:6], -_MAX_LOG_SIZE, _MAX_LOG_SIZE)) * SIZE_UNIT
    half_size = sizes[:2] * scale / 2
    x1, y1 = (centre - half_size).tolist()
    x2, y2 = (centre + half_size).tolist()
    bounds = (x1, y1, x2, y2)
    score = float(heat[y, x])
    if not kind.spec.has_direction:
        return Detection(class_index, score, bounds, upright_quad(bounds))
    # The doubled angle gives the row's line, and the plain angle says which way along that line it reads.
    angle = math.atan2(votes[7], votes[6]) / 2
    direction = float(votes[8] * math.cos(angle) + votes[9] * math.sin(angle))
    if direction < 0:
        angle += math.pi
    length, height = sizes[2:] * scale.mean()
    quad = turned_quad(centre, length, height, angle)
    return Detection(class_index, score, bounds, quad, _MAX_UPRIGHT_LOGIT * min(abs(direction), 1))


def _averaged(detection: Detection, others: Sequence[Detection]) -> Detection:
    """An upright box averaged with those of other passes that show the same thing."""
    same = [
        other.quad
        for other in others
        if other.class_index == detection.class_index and iou(other.bounds, detection.bounds) > _TTA_MATCH_IOU
    ]
    quad = np.mean([detection.quad, *same], 0)
    return replace(detection, bounds=enclosing(quad), quad=quad)
