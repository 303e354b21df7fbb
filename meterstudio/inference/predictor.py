"""The one prediction pipeline: a photo in, results out."""

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

import numpy as np

from meterstudio import STARTER_MODEL, UserError
from meterstudio.imaging.decoding import read_file
from meterstudio.imaging.geometry import Array, area, as_points, clipped_bounds, iou, upright_quad
from meterstudio.inference.assembly import build_detector, build_recognizers, build_steps
from meterstudio.inference.class_mapping import in_classes
from meterstudio.inference.close_up import detect_closer
from meterstudio.inference.confidence import UNCALIBRATED, calibrated
from meterstudio.inference.config import ModelConfig
from meterstudio.inference.detectors.base import MIN_SCORE, Detection, Detector
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.lazy_image import LazyImage
from meterstudio.inference.mistaken_faces import counters_first, is_mistaken_face
from meterstudio.inference.nms import nms, same_place
from meterstudio.inference.recognizers.base import CUT_OUT_UPRIGHT_LOGIT, Reading, Recognizer, Region
from meterstudio.inference.result import Result
from meterstudio.inference.runner import OnnxRunner, Runner
from meterstudio.inference.steps.base import ReadOptions, Step
from meterstudio.kinds import Kind, LabelClass, Scale
from meterstudio.language import tr
from meterstudio.project.folder import project_classes
from meterstudio.project.runs import active_run, load_run


@dataclass(frozen=True)
class PredictorThresholds:
    """What the predictor decides by, whatever the detector and recognizers."""

    convincing_score: float = 0.45
    """A photo with a result that scores this is not searched again at a larger size."""
    min_zoom_fill: float = 0.6
    """A larger search is made only if the photo has this share of the pixels that it asks for, along its long side."""
    max_read: int = 48
    """The most boxes that one search reads, which bounds the time that a photo takes."""
    duplicate_iou: float = 0.6
    """Of rival detections that overlap more, only the best is read."""
    full_evidence_score: float = 0.62
    """Under this detection score, a reading's evidence falls with the square of the score."""
    sure_score: float = 0.5
    """A box with nothing to read needs review under this score."""
    on_end_aspect: float = 1.8
    """A cut-out row that is this many times as high as wide lies on its side."""


THRESHOLDS = PredictorThresholds()

Adjustment = Callable[[ModelConfig], ModelConfig]


class Predictor:
    """Reads photos: the detector finds boxes, each kind's recognizer reads its own, and the steps see them all.

    It keeps nothing between photos, so several threads may use one.
    """

    def __init__(
        self,
        config: ModelConfig,
        run: Runner,
        detector: Detector,
        recognizers: Mapping[Kind, Recognizer],
        steps: Sequence[Step],
    ) -> None:
        self.config = config
        self.run = run
        self.detector = detector
        self.recognizers = recognizers
        self.steps = steps
        self._adjustments: tuple[Adjustment, ...] = ()
        self._reads_text = True
        self._flips = False

    @classmethod
    def assemble(cls, config: ModelConfig, run: Runner) -> "Predictor":
        """A predictor with the parts that the model's method declares, whose networks `run` runs."""
        return cls(config, run, build_detector(config, run), build_recognizers(config, run), build_steps(config, run))

    @classmethod
    def load(cls, folder: Path = STARTER_MODEL, threads: int | None = None) -> "Predictor":
        """The model in a folder, run by ONNX Runtime."""
        return cls.assemble(ModelConfig.load(folder), OnnxRunner(folder, threads))

    @classmethod
    def of_project(cls, project: Path, run_id: str | None = None, threads: int | None = None) -> "Predictor":
        """A run's model, by default the active one. A project with none reads with the starter models."""
        classes = project_classes(project)
        run = load_run(project, run_id) if run_id else active_run(project)
        return cls.load(run.model_folder if run else STARTER_MODEL, threads).for_classes(classes)

    def for_classes(self, classes: Sequence[LabelClass]) -> "Predictor":
        """The same model, assembled afresh to give its results in a project's present classes."""
        return self._adjusted(partial(in_classes, classes=classes))

    def with_scale(self, kind: Kind, scale: Scale) -> "Predictor":
        """The same model, assembled afresh with the parts that `scale` sets applied to every class of a kind."""
        return self._adjusted(lambda config: config.with_scale(kind, scale))

    def with_options(self, *, text: bool | None = None, flip: bool | None = None) -> "Predictor":
        """The same model, reading in another way. An option that is not given stays as it is.

        Without `text`, it reads no print, and no code that no class asks for, which is faster. With `flip`, it takes
        every photo to be mirrored; positions are still in the pixels of the photo as it is given.
        """
        other = copy.copy(self)
        other._reads_text = self._reads_text if text is None else text
        other._flips = self._flips if flip is None else flip
        return other

    def without_incidental_text(self) -> "Predictor":
        """The same model, reading print only if some class of a project needs that."""
        return self if self.config.needs_text else self.with_options(text=False)

    def _adjusted(self, adjustment: Adjustment) -> "Predictor":
        adjusted = self.assemble(adjustment(self.config), self.run)
        adjusted._adjustments = (*self._adjustments, adjustment)
        return adjusted.with_options(text=self._reads_text, flip=self._flips)

    @cached_property
    def _fallback(self) -> "Predictor":
        """The starter models, with the classes and scales given to this one, for cut-outs of a kind that it lacks."""
        fallback = _starter()
        for adjustment in self._adjustments:
            fallback = fallback._adjusted(adjustment)
        return fallback

    def read(
        self,
        photo: str | Path | bytes | Array | LazyImage,
        cut_to: str | None = None,
        min_score: float = MIN_SCORE,
        search: bool = True,
    ) -> list[Result]:
        """Everything in a photo, best first. The photo is a path, a file's bytes, or RGB pixels (height, width, 3).

        `cut_to` names a kind, and says that the picture is already cut to one display or dial. The starter models
        read it if this model has no class of that kind. Without `search`, a photo in which nothing is found is not
        searched again at a larger size. Results that are `is_incidental` come last.
        """
        image = _as_image(photo)
        options = ReadOptions(min_score, search, self._reads_text)
        if self._flips:
            return [result.mirrored(image.size[0]) for result in self._read(image.mirrored(), cut_to, options)]
        return self._read(image, cut_to, options)

    def _read(self, image: LazyImage, cut_to: str | None, options: ReadOptions) -> list[Result]:
        if cut_to or self.config.cut_out:
            return self._read_cut_out(image, cut_to)
        results = self._search(image, options)
        for step in self.steps:
            results = step(image, results, options)
        for result in results:
            self._judge(result)
        parts = [part for result in results for part in result.parts if part.score >= options.min_score]
        return _best_first(results + parts)

    def _search(self, image: LazyImage, options: ReadOptions) -> list[Result]:
        """Detect and read. Only a photo in which nothing convinces pays for the detector's larger sizes."""
        # The steps weigh every result down to MIN_SCORE, even those that the caller does not want.
        detections = self.detector(image, min(options.min_score, MIN_SCORE))
        results = self._read_detections(image, detections, options)
        if not options.search:
            return results
        for zoom in self.detector.zooms:
            too_coarse = max(image.size) < self.config.input_size * zoom * THRESHOLDS.min_zoom_fill
            if too_coarse or any(map(_convinces, results)):
                break
            closer = self._read_detections(image, self.detector(image, MIN_SCORE, zoom), options)
            results = _without_duplicates(results + closer)
        if self.config.looks_closer:
            found = detect_closer(self.detector, image, results, self.config.input_size)
            rows = [each for each in found if self.config.detected[each.class_index].kind.spec.is_row]
            mirrored = [result for result in results if Doubt.MIRRORED in result.doubts]
            results = _without_duplicates(results + self._read_detections(image, rows, options))
            for result in results:
                # A second look that misses it does not make the photo any less mirrored.
                if any(iou(result.box, other.box) > THRESHOLDS.duplicate_iou for other in mirrored):
                    result.add_doubt(Doubt.MIRRORED)
        return results

    def _read_detections(self, image: LazyImage, detections: list[Detection], options: ReadOptions) -> list[Result]:
        classes = self.config.detected

        def duplicates(kept: Detection, other: Detection) -> bool:
            rivals = _are_rivals(classes[kept.class_index], classes[other.class_index])
            return rivals and iou(other.bounds, kept.bounds) > THRESHOLDS.duplicate_iou

        only_found = [each for each in detections if not classes[each.class_index].kind.spec.is_read]
        to_read = [each for each in detections if classes[each.class_index].kind.spec.is_read]
        if not options.text:
            to_read = [each for each in to_read if not classes[each.class_index].kind.spec.is_print]
        results = [_unread_result(image, each, classes[each.class_index]) for each in only_found]
        distinct = nms(to_read[: THRESHOLDS.max_read], duplicates)
        for detection in counters_first(distinct):
            label_class = classes[detection.class_index]
            if not (self.config.generic_classes and is_mistaken_face(detection, label_class, results)):
                results.append(self._read_detection(image, detection, label_class, options, results))
        return _without_duplicates([result for result in results if area(result.box) > 0])

    def _read_detection(
        self, image: LazyImage, detection: Detection, label_class: LabelClass, options: ReadOptions, done: list[Result]
    ) -> Result:
        better = (each for each in done if each.score >= detection.score and _are_rivals(each.label_class, label_class))
        region = Region(
            detection.quad,
            upright_logit=detection.upright_logit,
            is_axis_aligned=not self.detector.finds_angles,
            min_support=options.min_score / detection.score if detection.score else 0,
            already_read=tuple(np.array(each.corners) for each in better),
        )
        reading = self.recognizers[label_class.kind](image, region, label_class)
        quad = detection.quad if reading.quad is None else reading.quad
        result = self._result(image, label_class, quad, detection.score * reading.support, reading)
        if not reading.is_clear_counter:
            result.evidence *= min(1, detection.score / THRESHOLDS.full_evidence_score) ** 2
        return result

    def _read_cut_out(self, image: LazyImage, kind: str | None) -> list[Result]:
        if label_class := self.config.class_of_cut_out(kind):
            return self._read_whole(image, label_class)
        if label_class := self._fallback.config.class_of_cut_out(kind):
            return self._fallback._read_whole(image, label_class)
        raise UserError(tr("This model cannot read a picture that is cut to “{kind}”.", kind=kind))

    def _read_whole(self, image: LazyImage, label_class: LabelClass) -> list[Result]:
        width, height = image.size
        quad = upright_quad((0, 0, width, height))
        if label_class.kind.spec.has_direction and height > THRESHOLDS.on_end_aspect * width:
            region = Region(np.roll(quad, -1, 0), is_cut_out=True)
        else:
            region = Region(quad, upright_logit=CUT_OUT_UPRIGHT_LOGIT, is_cut_out=True)
        reading = self.recognizers[label_class.kind](image, region, label_class)
        result = self._result(image, label_class, quad, 1, reading)
        self._judge(result)
        return [result, *result.parts]

    def _result(self, image: LazyImage, label_class: LabelClass, quad: Array, score: float, reading: Reading) -> Result:
        return Result(
            label_class,
            clipped_bounds(quad, image.size),
            score,
            as_points(quad),
            reading=reading.text,
            value=reading.value,
            evidence=reading.evidence,
            doubts=reading.doubts,
            own_scale=reading.scale,
            other_side=reading.other_side,
            is_clear_counter=reading.is_clear_counter,
            fraction=reading.fraction,
            dial=reading.dial,
            alternatives=reading.alternatives,
            parts=[
                _unread_result(image, each, self.config.characters[each.class_index]) for each in reading.characters
            ],
        )

    def _judge(self, result: Result) -> None:
        """Turn a reading's evidence into its confidence, and decide whether it needs review."""
        if not result.is_read:
            return
        calibration = self.config.calibration.get(result.label_class.kind, UNCALIBRATED)
        result.confidence = calibrated(result.evidence, calibration)
        if not result.doubts and result.confidence < self.config.review_below:
            result.add_doubt(Doubt.LOW_CONFIDENCE)
        result.needs_review = bool(result.doubts)


@cache
def _starter() -> Predictor:
    """Shared, so that its networks are loaded once. A cut-out is too small to gain from more threads."""
    return Predictor.load(threads=1)


def _as_image(photo: str | Path | bytes | Array | LazyImage) -> LazyImage:
    if isinstance(photo, LazyImage):
        return photo
    if isinstance(photo, str | Path):
        return LazyImage(read_file(Path(photo)), photo)
    return LazyImage(photo)


def _unread_result(image: LazyImage, detection: Detection, label_class: LabelClass) -> Result:
    """The result for a kind that is only found, whose confidence is its score."""
    return Result(
        label_class,
        clipped_bounds(detection.quad, image.size),
        detection.score,
        as_points(detection.quad),
        reading=label_class.name if label_class.kind.spec.is_glyph else None,
        confidence=detection.score,
        evidence=1,
        needs_review=detection.score < THRESHOLDS.sure_score,
    )


def _convinces(result: Result) -> bool:
    return result.score >= THRESHOLDS.convincing_score or result.is_clear_counter


def _are_rivals(first: LabelClass, second: LabelClass) -> bool:
    """Whether one thing in a photo can be only one of the two classes."""
    return first.id == second.id or (first.kind is second.kind and first.kind.spec.is_exclusive)


def _best_first(results: list[Result]) -> list[Result]:
    return sorted(results, key=lambda result: (result.is_incidental, -result.score))


def _without_duplicates(results: list[Result]) -> list[Result]:
    """NMS once more, since reading moves boxes and changes their scores."""

    def duplicates(kept: Result, other: Result) -> bool:
        return _are_rivals(kept.label_class, other.label_class) and same_place(kept.box, other.box)

    return nms(_best_first(results), duplicates)
