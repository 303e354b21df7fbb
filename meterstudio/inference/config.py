"""A model's `model.json`: all that prediction needs beside the networks."""

import json
from dataclasses import asdict, dataclass, field, replace
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from meterstudio import UserError
from meterstudio.inference.detectors.template_matching import Template
from meterstudio.inference.nameplate.classes import CODE_CLASS, SERIAL_CLASS, is_built_in
from meterstudio.inference.views import VIEWS_BY_GENERATION, Views
from meterstudio.kinds import Kind, LabelClass, Scale, Setting
from meterstudio.language import tr
from meterstudio.methods.method import Network, NetworkInput
from meterstudio.methods.networks import TEXT_DETECTOR
from meterstudio.methods.registry import DEFAULT_METHOD, method_named
from meterstudio.project.files import write_atomically

FORMAT = 3
CONFIG_FILE = "model.json"
WEIGHTS_FILE = "weights.safetensors"
REGISTER_DIAL_ID = "de2407dd25a7672796c3df4d5e036c98"
"""Of the starter models' class for one dial of a clock-type register, which is never a result of its own."""
DISPLAY_CLASS_INDEX = 1
"""Of the starter models' class for electronic displays."""

STARTER_OPTIONS: dict[str, Any] = {
    "generic_classes": True,
    "cut_out_class": DISPLAY_CLASS_INDEX,  # It suits any cut-out.
    "detects_characters": False,
    "infers_wrapping": True,
    "counts_ticks": True,
    "doubts_unfamiliar_dials": True,
}
"""The options in which the starter models differ from a trained one."""


@dataclass(frozen=True)
class ClassPriors:
    """What a class's labels showed that its settings do not say."""

    digit_counts: tuple[int, ...] = ()
    """Empty unless there were enough readings to trust."""
    point: int | None = None
    """How many digits follow the point, where all the readings agree."""
    range: tuple[float, float] | None = None
    mixed_ranges: bool = False
    """The labelled dials had several ranges, so the class's may not be that of a dial in a photo."""
    curve: Annotated[tuple[float, ...], Meta(min_length=2)] = (0.0, 1.0)
    """A dial's share of its range at evenly spaced needle fractions."""
    taught: tuple[float, float] = (0.0, 1.0)
    """The needle fractions between which the curve can be trusted."""

    @property
    def has_curve(self) -> bool:
        """Whether the scale's spacing was learnt, and is not just taken to be even."""
        return len(self.curve) > 2


@dataclass(frozen=True)
class ModelConfig:
    """A model's classes, method and options. A new option's default must be what older models did."""

    classes: Annotated[tuple[LabelClass, ...], Meta(min_length=1)]
    method: str = DEFAULT_METHOD.name
    input_size: Annotated[int, Meta(ge=32, le=2048)] = 320
    """The long side, in pixels, at which the detector sees a photo."""
    generation: Literal[1, 2, 3] = 3
    """The generation of the starter models that its standard networks come from, which fixes their inputs."""
    cut_out: bool = False
    """Every training picture was already cut to its one box, so there is nothing to find."""
    generic_classes: bool = False
    """Its classes are no project's own, so each may stand in for a project's class of the same kind."""
    cut_out_class: Annotated[int, Meta(ge=0)] = 0
    """The index of the class that a cut-out is read as, where several are of the right kind."""
    detects_characters: bool = True
    """If not, the detector's character outputs are only there for training to start from."""
    looks_closer: bool = False
    """Small or doubtful rows are detected again from close by. Only a detector that knows all sizes gains by that."""
    ranks_rows: bool = False
    """Of a display's rows the main one scores best. A trained model's classes tell its rows apart instead."""
    infers_wrapping: bool = False
    """The dial reader decides whether a dial wraps, unless its class says that it does."""
    counts_ticks: bool = False
    """A gauge's bearings are corrected by its ticks. A scale that was fitted to labels has made up for them already."""
    doubts_unfamiliar_dials: bool = False
    """The dial aligner's presence counts as evidence. It is never tuned, so a project's dials may stay strange."""
    habits: dict[str, ClassPriors] = field(default_factory=dict)
    """Each class's priors, by its id."""
    calibration: dict[str, tuple[float, float]] = field(default_factory=dict)
    """For each kind, the slope and bias that turn the logit of the evidence into that of being right."""
    review_below: Annotated[float, Meta(ge=0, le=1)] = 0.9
    """A reading with less confidence needs review."""
    reader_size: Annotated[int, Meta(ge=0, le=2048)] = 0
    """The long side of the input of a paper's own reader."""
    off: tuple[str, ...] = ()
    """The paper's additions that are switched off."""
    templates: dict[str, Template] = field(default_factory=dict)
    """For template matching, by class id."""
    serial_class: LabelClass = SERIAL_CLASS
    """What a serial number that the text networks find is reported as."""
    code_class: LabelClass | None = CODE_CLASS
    """The same for barcodes and QR codes. None if the model has several classes of them to tell apart."""
    checksums: dict[str, int] = field(default_factory=dict)
    """Each network's CRC-32. A file with damaged weights would still load, and misread."""

    @property
    def views(self) -> Views:
        """The crops that this model's standard networks were trained on."""
        return VIEWS_BY_GENERATION[self.generation]

    @property
    def reader_square(self) -> tuple[int, int]:
        """The input of a paper's reader that takes a square."""
        return self.reader_size, self.reader_size

    def has_network(self, network: Network) -> bool:
        """Whether the model has one of the networks that it can do without."""
        return network.name in self.checksums

    def network_input(self, name: str) -> NetworkInput:
        """The shape of the images that one of this model's networks takes."""
        network = method_named(self.method).network(name)
        size = attrgetter(network.size_from)(self) if network.size_from else None
        return NetworkInput(size, network.channels, network.any_width)

    @property
    def characters(self) -> list[LabelClass]:
        """The classes that each stand for one character."""
        return [label_class for label_class in self.classes if label_class.kind.spec.is_glyph]

    @property
    def nameplate_classes(self) -> list[LabelClass]:
        """The classes of what the model reads from nameplates untrained. Older models have none."""
        return list(filter(None, (self.serial_class, self.code_class))) if self.has_network(TEXT_DETECTOR) else []

    @property
    def needs_text(self) -> bool:
        """Whether any of a project's classes would get fewer results from reading without text."""
        classes = (*self.classes, *self.nameplate_classes)
        return any(each.kind.spec.identifies_meter and not is_built_in(each) for each in classes)

    @property
    def detected(self) -> list[LabelClass]:
        """The classes that are searched for in the whole photo, in the order of the detector's outputs."""
        second_stage = method_named(self.method).second_stage_kinds
        return [label_class for label_class in self.classes if label_class.kind not in second_stage]

    @property
    def states(self) -> list[tuple[str, str]]:
        """The class id and value of each of the state reader's outputs."""
        stateful = (each for each in self.classes if Setting.VALUES in each.kind.spec.settings)
        return [(label_class.id, value) for label_class in stateful for value in label_class.values]

    def priors_of(self, label_class: LabelClass) -> ClassPriors:
        """What the labels of a class showed, which is nothing if the model never saw it."""
        return self.habits.get(label_class.id, ClassPriors())

    def knows_length(self, label_class: LabelClass) -> bool:
        """Whether a class's settings or its labels say how many digits its readings have."""
        return bool(label_class.scale.digit_count or self.priors_of(label_class).digit_counts)

    def with_range(self, label_class: LabelClass) -> LabelClass:
        """The class with the range that its labels showed, if it has none of its own."""
        low, high = label_class.scale.range or self.priors_of(label_class).range or (None, None)
        return replace(label_class, scale=replace(label_class.scale, minimum=low, maximum=high))

    def with_scale(self, kind: Kind, scale: Scale) -> "ModelConfig":
        """The model with the parts that `scale` sets applied to every class of a kind."""
        classes = tuple(
            replace(each, scale=each.scale.overridden_by(scale)) if each.kind is kind else each for each in self.classes
        )
        priors = dict(self.habits)
        if scale.range:
            # The caller vouches for this range, however many the labels had.
            for each in classes:
                if each.kind is kind and each.id in priors:
                    priors[each.id] = replace(priors[each.id], mixed_ranges=False)
        return replace(self, classes=classes, habits=priors)

    def class_of_cut_out(self, kind: str | None) -> LabelClass | None:
        """The class that a picture cut to this kind, or to any, is read as. None if the model reads no such kind."""
        suitable = [
            index for index, each in enumerate(self.classes) if each.kind.spec.is_read and kind in (None, each.kind)
        ]
        if not suitable:
            return None
        return self.classes[self.cut_out_class if self.cut_out_class in suitable else suitable[0]]

    def save(self, folder: Path) -> None:
        """Write `model.json` in a model's folder."""
        text = json.dumps({"format": FORMAT, **asdict(self)}, indent=1, ensure_ascii=False)
        write_atomically(folder / CONFIG_FILE, f"{text}\n".encode())

    @classmethod
    def load(cls, folder: Path) -> "ModelConfig":
        """Read a model's `model.json`, of this format or an earlier one. Raises UserError if it cannot be used."""
        path = folder / CONFIG_FILE
        try:
            record = json.loads(path.read_bytes(), parse_constant=str)
            if record["format"] > FORMAT:
                raise UserError(tr("{file}: made by a newer MeterStudio. Update MeterStudio to use it.", file=path))
            return msgspec.convert(_implied_options(record) | record, cls)
        except (OSError, ValueError, TypeError, KeyError, msgspec.ValidationError) as error:
            raise UserError(tr("{file}: this model cannot be read ({cause}).", file=path, cause=error)) from error


def _implied_options(record: dict[str, Any]) -> dict[str, Any]:
    """The options that an earlier `model.json` means without naming them."""
    options: dict[str, Any] = {"generation": 2 if record.get("strip_width") == 256 else 1}
    if record.get("starter"):
        options |= STARTER_OPTIONS
    return options


def set_review_threshold(folder: Path, threshold: float) -> None:
    """Store the confidence under which a model's readings need review."""
    replace(ModelConfig.load(folder), review_below=threshold).save(folder)
