"""Turns labelled photos into training samples: a small copy of each for the detector, and close-ups for the readers."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch

from meterstudio.imaging.decoding import PhotoError, read_file
from meterstudio.imaging.geometry import (
    Array,
    area,
    bearing,
    enclosing,
    extent,
    grown,
    heading,
    homography,
    overlap,
    resized,
    upright_quad,
)
from meterstudio.inference.config import ModelConfig
from meterstudio.inference.detectors.centernet import CenterNetDetector
from meterstudio.inference.lazy_image import LazyImage
from meterstudio.inference.ocr import Ocr
from meterstudio.inference.predictor import Predictor
from meterstudio.inference.recognizers.dial_reader import DialEstimate, estimate_dial
from meterstudio.inference.recognizers.dial_thresholds import THRESHOLDS
from meterstudio.inference.recognizers.gauges.face import read_face
from meterstudio.inference.recognizers.gauges.printed_scale import PrintedScale
from meterstudio.inference.recognizers.gauges.scale_choice import is_clear
from meterstudio.inference.recognizers.standard import pixels_to_read
from meterstudio.kinds import Kind, LabelClass
from meterstudio.language import tr
from meterstudio.project.dial_points import DialPoints
from meterstudio.project.model import Box
from meterstudio.project.snapshot import Example
from meterstudio.synth.sample import Annotation, Sample
from meterstudio.training.straightening import straighten
from meterstudio.training.text_labels import straighten_text

_CLOSE_UP_PIXELS = 330
"""The most that a box's long side measures in its close-up, unless a reader's input is larger."""
_DIAL_CLOSE_UP_PIXELS = 400
"""A dial's numerals need more."""
_CLOSE_UP_GROWTH = 1.9
_ROW_CLOSE_UP_GROWTH = 3.6
"""A close-up is so many times its box's size, to leave room for augmentation. A thin row needs more above and below."""
_MAX_BYTES = 1_200_000_000
_PHOTOS_PER_THREAD = 4
_HINT_INPUT_SIZE = 320
_HINT_MIN_SCORE = 0.1


@dataclass
class LabelledDial:
    """A labelled dial, with the starter models' estimate of it, corrected by any points that its box has.

    Its sample gets pointers once its scale is known.
    """

    box: Box
    sample: Sample
    estimate: DialEstimate
    printed: Sequence[PrintedScale] = ()
    """The scales that its face shows clearly from end to end. They are not read if it has its class's range."""

    @property
    def value(self) -> float:
        return float(self.box.reading or 0)


class Dataset:
    """Samples in memory. Photos load a slice of time at a time, so training starts at once however many there are."""

    def __init__(self, folder: Path, examples: Sequence[Example], config: ModelConfig, warn: Callable[[str], None]):
        self.samples: list[Sample] = []
        """Whole photos, at the detector's input size."""
        self.close_ups: dict[Kind, list[Sample]] = defaultdict(list)
        """Boxes that are read, but for dials. The first annotation is the box, and any others are its characters."""
        self.dials: list[LabelledDial] = []
        self._folder = folder
        self._config = config
        self._warn = warn
        self._classes = {label_class.id: label_class for label_class in config.classes}
        self._starter = Predictor.load(threads=1)
        self._row_detector = CenterNetDetector(self._starter.config, self._starter.run)
        self._bytes = 0
        # The first photos show every class, with and without a reading. Ids are hashes, which shuffles the rest.
        showing = {(box.class_id, bool(box.reading)): each.photo.id for each in examples for box in each.labels.boxes}
        essential = set(showing.values())
        self._essential_left = len(essential)
        self._waiting = sorted(examples, key=lambda example: (example.photo.id not in essential, example.photo.id))

    @property
    def is_full(self) -> bool:
        """Whether every photo is loaded, or memory allows no more."""
        return not self._waiting or self._bytes > _MAX_BYTES

    def load(self, seconds: float) -> None:
        """Load more photos for about so long, and at least until every class has a sample."""
        deadline = time.monotonic() + seconds
        threads = torch.get_num_threads()
        with ThreadPoolExecutor(threads) as pool:
            while not self.is_full and (self._essential_left > 0 or time.monotonic() < deadline):
                batch = self._waiting[: _PHOTOS_PER_THREAD * threads]
                del self._waiting[: len(batch)]
                list(pool.map(self._load, batch))
                self._essential_left -= len(batch)

    def _load(self, example: Example) -> None:
        try:
            photo = LazyImage(read_file(self._folder / example.photo.path), example.photo.name)
        except PhotoError as error:
            self._warn(tr("{name} is left out: {cause}", name=example.photo.name, cause=error.cause))
            return
        boxes = example.labels.boxes
        # This decodes the photo finely enough for its smallest box to be read.
        for box in boxes:
            photo.showing(max(box.width, box.height), pixels_to_read(self._classes[box.class_id].kind))
        image, scale = photo.with_side(self._config.input_size)
        hints = self._row_hints(image, boxes)
        annotations = [self._annotate(image, scale, box, hints) for box in boxes]
        for box, annotation in zip(boxes, annotations, strict=True):
            if annotation.kind.spec.is_print:
                self._add_line(image, box, annotation)
            elif annotation.kind.spec.is_typed:
                self._add_close_up(image, box, annotation, annotations)
        if not self._config.cut_out:
            unknown = frozenset(self._classes.keys() - set(example.labels.covers))
            height, width = image.shape[:2]
            zoom = self._config.input_size / max(width, height)
            self.samples.append(self._crop(Sample(image, annotations, unknown), (0, 0, width, height), zoom))

    def _row_hints(self, image: Array, boxes: Sequence[Box]) -> list[Array]:
        """The starter's quads (4, 2), if some row's box does not say how the row is turned."""
        rows = [box for box in boxes if self._classes[box.class_id].kind.spec.is_row]
        if self._config.cut_out or all(box.angle or box.outline for box in rows):
            return []
        return [each.quad for each in self._row_detector.detect(image, _HINT_INPUT_SIZE, _HINT_MIN_SCORE)]

    def _annotate(self, image: Array, scale: Array, box: Box, hints: list[Array]) -> Annotation:
        kind = self._classes[box.class_id].kind
        if kind.spec.is_row:
            label_class = self._classes[box.class_id]
            places = (box.scale.decimals, label_class.scale.decimals, self._config.priors_of(label_class).point)
            is_given = any(place is not None for place in places)
            quad, reading = straighten(self._starter.run, image, box, scale, hints, point_is_given=is_given)
        else:
            quad = np.array(box.corners, np.float32) / scale
            reading = None if box.unreadable else box.reading
        annotation = Annotation(box.class_id, kind, quad, reading, not box.unreadable)
        if box.dial:
            annotation.pointers = _clockwise_points(box.dial) / scale
        return annotation

    def _add_line(self, image: Array, box: Box, annotation: Annotation) -> None:
        """Turn a text's annotation along its line, and keep a close-up of it if the text reader can learn from it."""
        ocr = Ocr(self._starter.run)
        annotation.quad, quad, spelling = straighten_text(ocr, image, annotation.quad, annotation.reading)
        if spelling:
            self._add_close_up(image, box, replace(annotation, quad=quad, reading=spelling), ())

    def _add_close_up(self, image: Array, box: Box, annotation: Annotation, annotations: Sequence[Annotation]) -> None:
        spec = annotation.kind.spec
        surroundings = grown(
            annotation.quad, _CLOSE_UP_GROWTH, _ROW_CLOSE_UP_GROWTH if spec.has_direction else _CLOSE_UP_GROWTH
        )
        height, width = image.shape[:2]
        bounds = np.clip(enclosing(surroundings), 0, (width, height, width, height))
        characters = [
            other
            for other in annotations
            if other.kind.spec.is_glyph and overlap(other.bounds, annotation.bounds) > area(other.bounds) / 2
        ]
        length, thickness, _ = extent(annotation.quad)
        pixels = _DIAL_CLOSE_UP_PIXELS if spec.is_continuous else _CLOSE_UP_PIXELS
        zoom = min(1, max(pixels, self._config.reader_size) / max(length, thickness))
        sample = self._crop(Sample(image, [annotation, *characters]), bounds.tolist(), zoom)
        if not spec.is_continuous:
            self.close_ups[annotation.kind].append(sample)
        elif annotation.reading:
            self.dials.append(self._estimate_dial(box, sample, self._classes[box.class_id]))

    def _estimate_dial(self, box: Box, sample: Sample, label_class: LabelClass) -> LabelledDial:
        annotation = sample.annotations[0]
        views = self._starter.config.views
        # A wrapping dial's typed value places its needle, so one crop is enough, and more time is left to train.
        scales = (1.0,) if label_class.wraps else THRESHOLDS.tta_scales
        estimate = estimate_dial(self._starter.run, views, sample.image, annotation.quad, label_class.wraps, scales)
        if box.dial:
            estimate = _at_points(estimate, annotation.pointers)
            # Which pointers it teaches is decided once its class's scale is known.
            annotation.pointers = annotation.pointers[:0]
        rim = [estimate.pivot + estimate.axes @ heading(quarter / 4) for quarter in (1, 2, 3, 4)]
        annotation.frame = np.array([estimate.pivot, *rim], np.float32)
        needs_scales = not label_class.wraps and (label_class.scale.range is None or box.scale.range is not None)
        return LabelledDial(box, sample, estimate, self._clear_scales(sample, estimate) if needs_scales else ())

    def _clear_scales(self, sample: Sample, estimate: DialEstimate) -> list[PrintedScale]:
        scales = read_face(Ocr(self._starter.run), sample.image, estimate).scales
        return [each for each in scales if each.ends_agree and is_clear(each, estimate.needle, scales)]

    def _crop(self, sample: Sample, bounds: Sequence[float], zoom: float) -> Sample:
        """A copy of the part within `bounds` (left, top, right, bottom), scaled by `zoom`."""
        left = int(bounds[0])
        top = int(bounds[1])
        region = sample.image[top : max(top + 1, round(bounds[3])), left : max(left + 1, round(bounds[2]))]
        height, width = region.shape[:2]
        size = max(1, round(width * zoom)), max(1, round(height * zoom))
        matrix = homography(upright_quad((left, top, left + width, top + height)), upright_quad((0, 0, *size)))
        image = resized(region, size).copy()
        self._bytes += image.nbytes
        return Sample(image, [annotation.warped(matrix) for annotation in sample.annotations], sample.unknown)


def _clockwise_points(dial: DialPoints) -> Array:
    """The pivot, the needle, and the scale's first and last mark going clockwise."""
    marks = dial.marks if dial.span > 0 else dial.marks[::-1]
    return np.array([dial.pivot, dial.needle, marks[0], marks[-1]], np.float32)


def _at_points(estimate: DialEstimate, points: Array) -> DialEstimate:
    """An estimate with the pivot and bearings of `_clockwise_points`. Only its tilt and size remain the networks'."""
    pivot = points[0]
    needle, start, end = (bearing(np.linalg.solve(estimate.axes, point - pivot)) for point in points[1:])
    return replace(estimate, pivot=pivot, needle=needle, start=start, end=end)
