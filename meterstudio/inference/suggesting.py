"""A model's results as suggested labels, and where they disagree with a person's."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from meterstudio.imaging.decoding import PhotoError
from meterstudio.imaging.geometry import extent, iou
from meterstudio.inference.class_mapping import candidate_classes
from meterstudio.inference.predictor import Predictor
from meterstudio.inference.result import Result
from meterstudio.inference.steps.spelling import ROW_CLASS
from meterstudio.kinds import LabelClass, Scale
from meterstudio.project import rules
from meterstudio.project.class_choice import ClassChooser
from meterstudio.project.disagreements import Disagreement
from meterstudio.project.editing import with_class, with_state_value
from meterstudio.project.matching import same_object
from meterstudio.project.model import Box, Labels, Origin, Photo, Status
from meterstudio.project.store import Project

_CONVINCING = 0.6
"""A suggestion at least this sure, where a person has put no box, counts as a disagreement."""
_LEAST_AGREEING_IOU = 0.5
"""A person's box that overlaps the model's less than this, as one around some of the wheels does, differs from it."""
_MOST_WHEN_DOUBTED = 0.89
"""A doubt must bring a suggestion to the front of the queue, however confident the networks are."""
_LEAST_TURN_DEGREES = 1.5
"""A row that is turned less than this gets an upright box."""


def box_of(result: Result, class_id: str) -> Box:
    """A result as a suggested box of a class. A row's box is turned to lie along it."""
    left, top, right, bottom = result.box
    width, height = right - left, bottom - top
    angle = None
    if result.label_class.kind.spec.has_direction:
        length, thickness, radians = extent(np.array(result.corners))
        if abs(math.degrees(radians)) > _LEAST_TURN_DEGREES:
            width, height = length, thickness
            angle = round(math.degrees(radians), 1) % 360
    confidence = min(result.confidence, _MOST_WHEN_DOUBTED) if result.needs_review else result.confidence
    return Box(
        class_id,
        x=round((left + right - width) / 2, 2),
        y=round((top + bottom - height) / 2, 2),
        width=round(width, 2),
        height=round(height, 2),
        angle=angle,
        reading=result.reading if result.label_class.kind.spec.is_read else None,
        origin=Origin.MODEL,
        confidence=round(confidence, 3),
        dial=result.dial and result.dial.rounded(),
    )


def _in_class(box: Box, result: Result, label_class: LabelClass) -> Box:
    """A result's box in a class. A dial carries the range and unit that it was read in, where the class has others."""
    scale = Scale()
    if label_class.kind.spec.is_continuous:
        if result.scale.range and result.scale.range != label_class.scale.range:
            scale = Scale(minimum=result.scale.range[0], maximum=result.scale.range[1])
        if result.unit != label_class.scale.unit:
            scale = replace(scale, unit=result.unit)
    return replace(box, class_id=label_class.id, scale=scale)


def suggestions(
    results: Sequence[Result], project: Project, photo: Photo, labels: Labels, chooser: ClassChooser, generic: bool
) -> list[Box]:
    """A photo's results as suggested boxes. Those that fit none of the project's classes are left out.

    `generic` is the model's `generic_classes`.
    """
    boxes = []
    for result in results:
        if candidates := candidate_classes(result.label_class, project.classes, generic=generic):
            box = box_of(result, candidates[0].id)
            boxes.append(_in_class(box, result, chooser.choose(box, photo, labels, candidates)))
    return boxes


def labels_from_results(
    project: Project, photos: Sequence[tuple[Photo, Sequence[tuple[Result, str | None]]]]
) -> tuple[dict[str, Labels], tuple[LabelClass, ...]]:
    """The labels that change, by photo, and the classes, when results are saved with what a person typed for each."""
    classes = project.classes
    chooser = ClassChooser(project)
    changed: dict[str, Labels] = {}
    for photo, results in photos:
        before = changed.get(photo.id) or project.labels(photo.id)
        predictions = []
        for result, typed in results:
            if candidates := _classes_to_save_in(result, project, classes):
                box = box_of(result, candidates[0].id)
                label_class = chooser.choose(replace(box, reading=typed or box.reading), photo, before, candidates)
                classes = with_class(classes, with_state_value(label_class, typed))
                predictions.append((_in_class(box, result, label_class), typed))
        after = rules.save_predictions(before, predictions, [each.id for each in classes])
        if after != before:
            changed[photo.id] = after
    return changed, classes


def _classes_to_save_in(result: Result, project: Project, classes: Sequence[LabelClass]) -> list[LabelClass]:
    """The result's own class, or else those of its kind, or else a new one. A class that was deleted stays so."""
    own = result.label_class
    if own.id == ROW_CLASS.id or own.id in project.deleted_classes:
        return []
    alike = candidate_classes(own, classes, generic=True)
    if same := [each for each in alike if each.id == project.header.aliases.get(own.id, own.id)]:
        return same
    if alike or result.is_incidental or any(each.name == own.name for each in classes):
        return alike
    return [project.new_class(own.name, own.kind, classes)]


def disagreement_of(
    labels: Labels, suggested: Sequence[Box], classes: Sequence[LabelClass], turning: Collection[str | None]
) -> Disagreement:
    """Where a model's suggestions differ from a photo's labels.

    `classes` are those that the model knows, and `turning` the other values that its counters stand between.
    """
    known = {each.id: each for each in classes}
    readings = {}
    boxes_differ = False
    for own in labels.human_boxes:
        if own.class_id not in known or own.unreadable:
            continue
        twin = next((box for box in suggested if same_object(box, own)), None)
        if twin is None:
            boxes_differ = True
            continue
        if iou(twin.bounds, own.bounds) < _LEAST_AGREEING_IOU:
            boxes_differ = True
        if twin.reading and _reads_otherwise(own, twin, known[own.class_id], turning):
            readings[own.id] = twin.reading
    convincing = [box for box in suggested if box.class_id in labels.covers and (box.confidence or 0) >= _CONVINCING]
    if any(not any(same_object(box, own) for own in labels.human_boxes) for box in convincing):
        boxes_differ = True
    confidence = max((box.confidence or 0 for box in suggested if box.reading in readings.values()), default=0)
    return Disagreement(labels.revision, readings, boxes_differ and labels.status is not Status.UNLABELLED, confidence)


def _reads_otherwise(own: Box, twin: Box, label_class: LabelClass, turning: Collection[str | None]) -> bool:
    spec = label_class.kind.spec
    if not spec.is_typed:
        return False
    if not own.reading:
        return True
    # A value that was typed with no range is compared on the range that the model read.
    scale = label_class.scale.overridden_by(twin.scale).overridden_by(own.scale)
    right = [twin.reading, *turning] if spec.can_accumulate else [twin.reading]
    return not any(spec.agree(own.reading, each, label_class, scale) for each in right if each)


class Locator:
    """Finds the box for a reading that came without one. The model is loaded only if there is such a reading."""

    def __init__(self, project: Project) -> None:
        self._project = project

    @cached_property
    def _predictor(self) -> Predictor:
        return Predictor.of_project(self._project.folder, threads=1)

    def __call__(self, photo: Photo, label_class: LabelClass) -> Box | None:
        predictor = self._predictor.with_options(text=label_class.kind.spec.identifies_meter)
        try:
            results = predictor.read(self._project.file_of(photo))
        except PhotoError:
            return None
        for result in results:
            if candidate_classes(result.label_class, [label_class], generic=self._predictor.config.generic_classes):
                return box_of(result, label_class.id)
        return None
