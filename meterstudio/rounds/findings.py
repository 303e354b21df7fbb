"""Turning the model's results for a photo into the findings that a round keeps."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from meterstudio.inference.class_mapping import candidate_classes
from meterstudio.inference.config import ModelConfig
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.lazy_image import LazyImage
from meterstudio.inference.recognizers.dial_scale import along_curve
from meterstudio.inference.recognizers.dial_thresholds import THRESHOLDS as DIAL_THRESHOLDS
from meterstudio.inference.result import Result
from meterstudio.inference.suggesting import box_of
from meterstudio.kinds.names import plain_text
from meterstudio.kinds.numbers import share_of_range
from meterstudio.project.class_choice import ClassChooser
from meterstudio.project.meter_ids import id_key
from meterstudio.project.model import Labels, Photo
from meterstudio.project.rounds import Finding, MeterFrom
from meterstudio.project.store import Project
from meterstudio.rounds.barcodes import find_barcodes
from meterstudio.rounds.listed_serials import find_listed_serials

_MOST_FINDINGS = 24
_MOST_ALTERNATIVES = 8
_LEAST_PROBABILITY = 0.002


def hashed_id(*parts: str) -> str:
    """An id that is the same in every copy of a project."""
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]


class FindingMaker:
    """Makes findings in a project's classes. Several threads may use it."""

    def __init__(self, project: Project, meter_from: MeterFrom | None) -> None:
        self._project = project
        self._meter_from = meter_from
        self._meters = project.records.meters
        self._chooser = ClassChooser(project)
        self._chooser.prepare()

    def findings(
        self,
        picture: LazyImage,
        results: Sequence[Result],
        config: ModelConfig,
        photo: Photo,
        entry_id: str,
        *,
        is_named: bool,
    ) -> list[Finding]:
        """Those of one photo. Unless its name tells its meter, it is also searched for barcodes and listed ids."""
        findings = [
            self._finding(result, config, photo, hashed_id(entry_id, str(number)))
            for number, result in enumerate(_kept(results))
        ]
        if is_named:
            return findings
        findings += self._barcodes(picture, findings)
        if self._meters and findings and not any(map(self._may_name_meter, findings)):
            findings += find_listed_serials(picture, self._meters)
        return findings

    def _may_name_meter(self, finding: Finding) -> bool:
        texts = [finding.box.reading or "", *(text for text, _ in finding.alternatives)]
        return finding.kind.spec.identifies_meter and any(self._meters.with_key(id_key(text)) for text in texts)

    def _finding(self, result: Result, config: ModelConfig, photo: Photo, box_id: str) -> Finding:
        label_class = result.label_class
        box = replace(
            box_of(result, label_class.id),
            id=box_id,
            reading=result.reading and plain_text(result.reading),
            scale=result.scale,
            confidence=round(result.confidence, 4),
        )
        candidates = candidate_classes(label_class, self._project.classes, generic=config.generic_classes)
        if len(candidates) > 1:
            box = replace(box, class_id=self._chooser.choose(box, photo, Labels(), candidates).id)
        doubts = list(result.doubts)
        # It must outlast any other doubt that the meter list settles.
        if result.confidence < config.review_below:
            doubts.append(Doubt.LOW_CONFIDENCE)
        share = result.fraction
        if share is not None and result.value is not None and result.scale.range:
            share = share_of_range(result.value, result.scale.range)
        elif share is not None:
            priors = config.priors_of(label_class)
            share = along_curve(share, priors.curve)
            # The recognizer doubts a panel meter only if it has a range, which here may come later, from the list.
            is_panel_meter = result.dial and abs(result.dial.span) < DIAL_THRESHOLDS.narrow_span
            if is_panel_meter and not priors.has_curve:
                doubts.append(Doubt.UNEVEN_SCALE)
        likeliest = sorted(result.alternatives.items(), key=lambda each: -each[1])[:_MOST_ALTERNATIVES]
        return Finding(
            box,
            label_class.name,
            label_class.kind,
            round(result.score, 4),
            tuple(dict.fromkeys(map(str, doubts))),
            tuple((plain_text(text), round(float(each), 4)) for text, each in likeliest if each >= _LEAST_PROBABILITY),
            None if share is None else round(share, 5),
        )

    def _barcodes(self, picture: LazyImage, findings: Sequence[Finding]) -> list[Finding]:
        """Barcodes that the model did not find. Only a round that relies on them pays for a thorough search."""
        texts = [each.box.reading for each in findings if each.kind.spec.identifies_meter and each.box.reading]
        is_thorough = self._meter_from is MeterFrom.CODE
        if not (self._meters or is_thorough) or any(self._meters.with_key(id_key(text)) for text in texts):
            return []
        return [each for each in find_barcodes(picture, thorough=is_thorough) if each.box.reading not in texts]


def _kept(results: Sequence[Result]) -> list[Result]:
    read = [result for result in results if result.is_read]
    return sorted(read, key=lambda result: not result.label_class.kind.spec.identifies_meter)[:_MOST_FINDINGS]
