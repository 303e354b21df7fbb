"""Chooses a model's input size and class priors from a project's labels, before any photo is opened."""

import math
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from meterstudio.imaging.geometry import Size, area, iou
from meterstudio.inference.config import ClassPriors, ModelConfig
from meterstudio.inference.detectors.letterbox import SIZE_STEP
from meterstudio.kinds import LabelClass, Setting
from meterstudio.kinds.numbers import decimal_count, digit_count
from meterstudio.methods.networks import LARGE_DIGIT_READER, TEXT_DETECTOR, TEXT_READER
from meterstudio.project.snapshot import Snapshot

_MIN_READINGS_FOR_PRIORS = 4
_MOST_USUAL_LENGTHS = 2
_TYPO_SHARE = 0.02
"""A length that no more than this share of readings have is a slip of the keyboard."""
_CUT_OUT_IOU = 0.9


@dataclass(frozen=True)
class _InputSizing:
    """How many pixels across a detector wants the usual (median) box and a small one (10th percentile) to be."""

    usual_box: int
    small_box: int
    limits: tuple[int, int]


_CENTERNET_SIZING = _InputSizing(usual_box=42, small_box=15, limits=(192, 640))
"""About five cells of the heatmap, and two."""
_ROW_SIZING = _InputSizing(usual_box=33, small_box=15, limits=(224, 640))
"""Rows alone need fewer, since the aligner places their corners."""
_YOLO_SIZING = _InputSizing(usual_box=24, small_box=12, limits=(128, 608))
"""Smaller, since a YOLO learns from nothing, and more steps help it more than finer pictures do."""
_WINDOW_MARGIN = 1.3
_MAX_WINDOW = 448
_MIN_WINDOW_SIDE = 64


def plan_config(snapshot: Snapshot, starter: ModelConfig) -> ModelConfig:
    """The config of the default method's model for these labels."""
    rows = [label_class for label_class in snapshot.classes if label_class.kind.spec.is_row]
    return ModelConfig(
        tuple(_with_used_values(label_class, snapshot) for label_class in snapshot.classes),
        input_size=_input_size(snapshot, _ROW_SIZING if len(rows) == len(snapshot.classes) else _CENTERNET_SIZING),
        cut_out=_is_cut_out(snapshot),
        habits={label_class.id: _digit_priors(label_class, snapshot) for label_class in rows},
        calibration=starter.calibration,
        checksums=_carried_networks(snapshot, starter),
    )


def yolo_input_size(snapshot: Snapshot) -> int:
    """The long side, in pixels, at which a YOLO should see these photos."""
    return _input_size(snapshot, _YOLO_SIZING)


def training_window(snapshot: Snapshot, input_size: int, smallest: int = 192) -> Size:
    """The width and height of the crops that a detector trains on, in pixels of its input.

    That is the smallest part of a photo that shows its boxes whole, since the cost of a step goes with its area.
    """
    long_sides = [max(right - left, bottom - top) for left, top, right, bottom in _relative_boxes(snapshot)]
    large_box = np.percentile(long_sides, 90) * input_size
    side = _stepped(_WINDOW_MARGIN * large_box, smallest, _MAX_WINDOW)
    photos = [example.photo for example in snapshot.examples]
    shapes = [np.divide((photo.width, photo.height), max(photo.width, photo.height)) for photo in photos]
    width, height = np.percentile(shapes, 80, axis=0) * input_size + SIZE_STEP / 2
    return _stepped(width, _MIN_WINDOW_SIDE, side), _stepped(height, _MIN_WINDOW_SIDE, side)


def _carried_networks(snapshot: Snapshot, starter: ModelConfig) -> dict[str, int]:
    """The checksums of the starter's networks that the model keeps, whether or not its labels can tune them."""
    networks = [TEXT_DETECTOR, TEXT_READER]
    if any(each.kind.spec.is_row or each.kind.spec.is_glyph for each in snapshot.classes):
        networks.append(LARGE_DIGIT_READER)
    return {network.name: starter.checksums[network.name] for network in networks if starter.has_network(network)}


def _with_used_values(label_class: LabelClass, snapshot: Snapshot) -> LabelClass:
    """A state class with just the values that its labels use."""
    if Setting.VALUES not in label_class.kind.spec.settings:
        return label_class
    boxes = (box for example in snapshot.examples for box in example.labels.boxes if box.class_id == label_class.id)
    return replace(label_class, values=tuple(sorted({box.reading for box in boxes if box.reading})))


def _digit_priors(label_class: LabelClass, snapshot: Snapshot) -> ClassPriors:
    readings = [box.reading for box in snapshot.boxes(label_class) if box.reading and not box.unreadable]
    if len(readings) < _MIN_READINGS_FOR_PRIORS:
        return ClassPriors()
    lengths = Counter(map(digit_count, readings))
    usual = tuple(sorted(length for length, times in lengths.items() if times > _TYPO_SHARE * len(readings)))
    decimals = set(map(decimal_count, readings))
    # Labels that never have a point are a way of counting, whatever their length.
    has_usual_point = decimals == {0} or (len(decimals) == 1 and len(usual) == 1)
    # Among many makes, the next may well have a length that no label had.
    digit_counts = usual if len(usual) <= _MOST_USUAL_LENGTHS else ()
    return ClassPriors(digit_counts=digit_counts, point=decimals.pop() if has_usual_point else None)


def _is_cut_out(snapshot: Snapshot) -> bool:
    """Whether every picture is already cut to the one thing that is read in it."""
    if len(snapshot.classes) != 1 or not snapshot.classes[0].kind.spec.is_typed:
        return False
    boxed = [(example.photo, box) for example in snapshot.examples for box in example.labels.boxes]
    return all(iou(box.bounds, (0, 0, photo.width, photo.height)) > _CUT_OUT_IOU for photo, box in boxed)


def _input_size(snapshot: Snapshot, sizing: _InputSizing) -> int:
    small, usual = np.percentile([math.sqrt(area(box)) for box in _relative_boxes(snapshot)], (10, 50))
    return _stepped(max(sizing.usual_box / usual, sizing.small_box / small), *sizing.limits)


def _stepped(size: float, low: int, high: int) -> int:
    """The nearest size within the limits that a detector can take."""
    return int(np.clip(round(size / SIZE_STEP) * SIZE_STEP, low, high))


def _relative_boxes(snapshot: Snapshot) -> list[tuple[float, ...]]:
    """Every box's bounds, as shares of its photo's long side."""
    return [
        tuple(edge / max(example.photo.width, example.photo.height) for edge in box.bounds)
        for example in snapshot.examples
        for box in example.labels.boxes
    ]
