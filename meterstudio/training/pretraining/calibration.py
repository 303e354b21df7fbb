"""Calibrating the starter models' confidence in dials, on generated photos that they have not seen.

Rows of digits keep their evidence as their confidence. Many generated rows have a point or a decimal mark that
cannot be seen, so a fit to them would doubt real photos that are plain to read.
"""

from collections import defaultdict

from meterstudio.imaging.geometry import iou
from meterstudio.inference.confidence import fit_calibration
from meterstudio.inference.predictor import Predictor
from meterstudio.inference.result import Result
from meterstudio.kinds.dial import DIAL_TOLERANCE
from meterstudio.synth import generators
from meterstudio.synth.augment import camera_effects
from meterstudio.synth.gauges.annotation import DialAnnotation
from meterstudio.synth.rng import Rng
from meterstudio.synth.sample import Annotation

_PHOTOS = 800
_SEED = 2**40
_SIDE = 640
_MIN_EVIDENCE = 0.3
"""What has less is doubted whatever the calibration, and would only flatten the fit."""
_MATCH_IOU = 0.5


def calibrate(model: Predictor, photos: int = _PHOTOS) -> dict[str, tuple[float, float]]:
    """By kind, the Platt scaling that makes a dial's confidence its probability of being right."""
    model = model.with_options(text=False)
    rng = Rng(_SEED)
    evidence = defaultdict(list)
    right = defaultdict(list)
    for _ in range(photos):
        sample = generators.photo(rng, side=_SIDE)
        if any(annotation.name == "register dial" for annotation in sample.annotations):
            # A register's one result has no annotation to be compared with.
            continue
        for result in model.read(camera_effects(sample.image, rng), search=False):
            if result.label_class.kind.spec.is_continuous and result.evidence > _MIN_EVIDENCE:
                kind = str(result.label_class.kind)
                evidence[kind].append(result.evidence)
                right[kind].append(any(_agrees(result, annotation) for annotation in sample.annotations))
    return {kind: fit_calibration(evidence[kind], right[kind]) for kind in evidence}


def _agrees(result: Result, annotation: Annotation) -> bool:
    if annotation.kind is not result.label_class.kind or iou(annotation.bounds, result.box) < _MATCH_IOU:
        return False
    needle_agrees = abs((result.fraction or 0) - (annotation.fraction or 0)) <= DIAL_TOLERANCE
    if result.value is None or result.scale.range is None:
        return needle_agrees
    low, high = result.scale.range
    if abs(result.value - float(annotation.reading or 0)) <= DIAL_TOLERANCE * (high - low):
        return True
    # The annotation has only the outer scale's value.
    return needle_agrees and isinstance(annotation, DialAnnotation) and len(annotation.inner_ticks) > 0
