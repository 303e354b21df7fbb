"""The default method's recipe: which networks a project needs, and how each is fine-tuned from the starter's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import assert_never

from torch import Tensor, nn

from meterstudio import STARTER_MODEL, UserError
from meterstudio.evaluation.matching import Case
from meterstudio.inference.config import REGISTER_DIAL_ID, WEIGHTS_FILE, ModelConfig
from meterstudio.inference.detectors.centernet import GEOMETRY, geometry_groups
from meterstudio.inference.lazy_image import LazyImage
from meterstudio.inference.predictor import Predictor
from meterstudio.kinds import Kind, LabelClass
from meterstudio.language import tr
from meterstudio.methods.method import Network
from meterstudio.methods.networks import (
    CENTERNET,
    DIAL_ALIGNER,
    DIAL_READER,
    DIGIT_READER,
    ROW_ALIGNER,
    STATE_READER,
    TEXT_READER,
)
from meterstudio.project.runs import Figures
from meterstudio.project.snapshot import Example
from meterstudio.synth import generators
from meterstudio.synth.gauges import dial_close_up
from meterstudio.synth.sample import Sample
from meterstudio.synth.text_lines import text_line
from meterstudio.training import planning, rehearsal, scales
from meterstudio.training.dataset import Dataset, LabelledDial
from meterstudio.training.recipe import TrainConfig
from meterstudio.training.samplers import Sampler, among, mixed, pooled
from meterstudio.training.starter import STARTER_NETWORKS, new_network
from meterstudio.training.tasks.aligning import RowAlignmentTask
from meterstudio.training.tasks.detection import DetectionTask
from meterstudio.training.tasks.dial_reading import DialReadingTask
from meterstudio.training.tasks.digit_reading import DigitReadingTask
from meterstudio.training.tasks.state_reading import StateReadingTask
from meterstudio.training.tasks.task import Task
from meterstudio.training.tasks.text_reading import TextReadingTask
from meterstudio.training.text_labels import with_nameplate_classes
from meterstudio.training.weights import load_tensors, under

_HELD_OUT_PHOTOS = 32
"""How many validation photos the validation loss is computed on."""
_HELD_OUT_LOAD_SHARE = 0.25
_FIRST_LOAD_SECONDS = 2
_NEW_CLASS_LOGIT = -4.0
"""The starting bias of the heatmap of a class that is unlike any of the starter's."""

SamplesByNetwork = dict[str, list[Sample]]


class FindAndReadRecipe:
    """A `Recipe` that fine-tunes the starter models. The papers' recipes override parts of it."""

    def __init__(self, train_config: TrainConfig) -> None:
        self.train_config = train_config
        self._starter = ModelConfig.load(STARTER_MODEL)
        self.config = self.plan_config()
        self._dial_classes = [each for each in self.config.classes if each.kind.spec.is_continuous]
        # The rest load between rounds, but a dial's scale is fitted to the first photos alone.
        seconds = train_config.seconds if self._dial_classes else min(train_config.seconds, _FIRST_LOAD_SECONDS)
        self.dataset = self._loaded(train_config.snapshot.training, seconds)
        validation = train_config.snapshot.validation[:_HELD_OUT_PHOTOS]
        held_out = self._loaded(validation, train_config.seconds * _HELD_OUT_LOAD_SHARE)
        self._learn_scales()
        self._place_pointers(self.dataset)
        self._place_pointers(held_out)
        self.networks = self.build_networks()
        self._samples = self.samples_by_network(self.dataset)
        self.tasks = [self.task(name) for name in self.networks if self._samples.get(name)]
        if not self.tasks:
            raise UserError(
                tr("There is nothing to learn from: type the readings, and check that the photos can be opened.")
            )
        held_out_samples = self.samples_by_network(held_out)
        self.validation_samplers = {name: among(samples) for name, samples in held_out_samples.items() if samples}
        work_untuned = (DIGIT_READER.name, DIAL_READER.name, TEXT_READER.name)
        self.optional = [task.name for task in self.tasks if task.name in work_untuned]

    @property
    def from_starter(self) -> list[str]:
        # The detector's heads are rebuilt for the project's classes.
        return [name for name in STARTER_NETWORKS if name != CENTERNET.name]

    @property
    def criteria(self) -> dict[str, tuple[str, ...]]:
        return {}

    def figures(self, model: Predictor, cases: Sequence[Case], images: Mapping[str, LazyImage]) -> Figures:
        return {}

    def load_more(self, seconds: float) -> None:
        if not self.dataset.is_full:
            self.dataset.load(seconds)
            self._place_pointers(self.dataset)
            self._samples = self.samples_by_network(self.dataset)

    def plan_config(self) -> ModelConfig:
        """The model's config, as far as it is decided before the photos are loaded."""
        snapshot = self.train_config.snapshot
        config = planning.plan_config(snapshot, self._starter)
        return with_nameplate_classes(config, self.train_config.folder, snapshot.training)

    def build_networks(self) -> dict[str, nn.Module]:
        """The networks that the project's classes need, with their starting weights."""
        needed = [CENTERNET, *(network for each in self.config.classes for network in _readers_of(each.kind))]
        if self.config.cut_out:
            needed = [network for network in needed if network not in (CENTERNET, ROW_ALIGNER)]
        weights, _ = load_tensors(STARTER_MODEL / WEIGHTS_FILE)
        names = dict.fromkeys(network.name for network in needed)
        return {name: self._starting_network(name, weights) for name in names}

    def samples_by_network(self, dataset: Dataset) -> SamplesByNetwork:
        """The samples that each network can learn from. A network with none is not trained."""
        rows = dataset.close_ups[Kind.DIGITS]
        return {
            CENTERNET.name: dataset.samples,
            ROW_ALIGNER.name: [sample for sample in rows if sample.annotations[0].legible] if dataset.samples else [],
            DIGIT_READER.name: _with_answers(rows),
            DIAL_READER.name: [dial.sample for dial in dataset.dials if len(dial.sample.annotations[0].pointers)],
            TEXT_READER.name: dataset.close_ups[Kind.TEXT],
            STATE_READER.name: _with_answers(dataset.close_ups[Kind.STATE]),
        }

    def labelled_sampler(self, name: str) -> Sampler:
        """Draws a network's samples from the photos that have been loaded by then."""
        return lambda rng: rng.choice(self._samples[name])

    def task(self, name: str) -> Task:
        """A network's task. Generated meters stay in the mix, or a hundred photos would make it forget all others."""
        network = self.networks[name]
        labelled = self.labelled_sampler(name)
        # Cut-outs are mostly displays, and whole photos mostly wheel counters.
        strips = pooled(partial(generators.close_up, counters=0.3 if self.config.cut_out else 0.85), reuse=5, size=2000)
        nothing = pooled(generators.nothing, reuse=20, size=200)
        match name:
            case CENTERNET.name:
                if (many_makes := rehearsal.class_of_many_makes(self.config)) is None:
                    return self._detection_task(mixed((labelled, 0.97), (nothing, 0.03)))
                others = pooled(partial(rehearsal.other_make, config=self.config, label_class=many_makes), 10, 1000)
                return self._detection_task(mixed((labelled, 0.72), (others, 0.25), (nothing, 0.03)))
            case ROW_ALIGNER.name:
                sampler = mixed((labelled, 0.85), (strips, 0.1), (nothing, 0.05))
                return RowAlignmentTask(name, network, sampler, rate=2e-3, share=1.1, strength=0.3, batch_size=16)
            case DIGIT_READER.name:
                sampler = mixed((labelled, 0.7), (strips, 0.29), (nothing, 0.01))
                return DigitReadingTask(name, network, sampler, rate=4e-4, strength=0.55, batch_size=16)
            case DIAL_READER.name:
                dials = pooled(dial_close_up, reuse=10, size=500)
                sampler = mixed((labelled, 0.8), (dials, 0.17), (nothing, 0.03))
                return DialReadingTask(name, network, sampler, rate=1e-3, strength=0.9)
            case TEXT_READER.name:
                sampler = mixed((labelled, 0.4), (pooled(text_line, reuse=2, size=2000), 0.6))
                return TextReadingTask(name, network, sampler, rate=2e-4, share=0.5, strength=0.8, batch_size=16)
            case STATE_READER.name:
                sampler = mixed((labelled, 0.88), (nothing, 0.12))
                return StateReadingTask(
                    name, network, sampler, rate=1e-3, share=0.6, strength=0.5, head_boost=3, states=self.config.states
                )
            case _:
                raise ValueError(f"This recipe has no task for {name}.")

    def _detection_task(self, sampler: Sampler) -> DetectionTask:
        kinds = {label_class.id: label_class.kind for label_class in self.config.classes}
        # Rows and dials it finds already, and their boxes are refined later. Anything else it must learn outright.
        has_new_kinds = any(not kind.spec.is_numeric for kind in kinds.values())
        has_characters = any(kind.spec.is_glyph for kind in kinds.values())
        return DetectionTask(
            CENTERNET.name,
            self.networks[CENTERNET.name],
            sampler,
            rate=3e-3 if has_new_kinds else 1e-3,
            share=2.0 if has_new_kinds else 0.6,
            strength=0.7,
            head_boost=6 if has_new_kinds else 1,
            classes=kinds,
            window=planning.training_window(self.train_config.snapshot, self.config.input_size),
            zoom=(0.85, 1.18) if has_characters else (0.7, 1.4),
        )

    def _loaded(self, examples: Sequence[Example], seconds: float) -> Dataset:
        dataset = Dataset(self.train_config.folder, examples, self.config, self.train_config.warn)
        dataset.load(seconds)
        return dataset

    def _learn_scales(self) -> None:
        priors = {each.id: scales.learn_scale(each, _dials_of(each, self.dataset)) for each in self._dial_classes}
        self.config = replace(self.config, habits=self.config.habits | priors)

    def _place_pointers(self, dataset: Dataset) -> None:
        for label_class in self._dial_classes:
            scales.place_pointers(label_class, self.config.priors_of(label_class), _dials_of(label_class, dataset))

    def _starting_network(self, name: str, starter_weights: dict[str, Tensor]) -> nn.Module:
        network = new_network(name, self.config)
        if name == STATE_READER.name:
            # The starter has no state reader, but its digit reader's features suit one.
            network.get_submodule("body").load_state_dict(under(f"{DIGIT_READER.name}.body", starter_weights))
            return network
        weights = under(name, starter_weights)
        if name == CENTERNET.name:
            weights |= _detector_heads(weights, self.config, self._starter)
        network.load_state_dict(weights)
        return network


prepare = FindAndReadRecipe


def _with_answers(close_ups: list[Sample]) -> list[Sample]:
    """Those that have a reading, or are marked as unreadable."""
    return [sample for sample in close_ups if sample.annotations[0].reading or not sample.annotations[0].legible]


def _dials_of(label_class: LabelClass, dataset: Dataset) -> list[LabelledDial]:
    return [dial for dial in dataset.dials if dial.box.class_id == label_class.id]


def _detector_heads(weights: dict[str, Tensor], config: ModelConfig, starter: ModelConfig) -> dict[str, Tensor]:
    """CenterNet's output layers for a project's classes. Each starts as the mean of the closest starter classes."""
    starter_groups = geometry_groups([label_class.kind for label_class in starter.classes])
    groups = geometry_groups([label_class.kind for label_class in config.classes])
    heads: dict[str, Tensor] = {}
    for part in ("weight", "bias"):
        starter_heat = weights[f"heat.{part}"].float()
        starter_geometry = weights[f"geometry.{part}"].float().unflatten(0, (-1, GEOMETRY))
        heat = starter_heat.new_zeros(len(groups), *starter_heat.shape[1:])
        geometry = starter_geometry.new_zeros(max(groups) + 1, *starter_geometry.shape[1:])
        for index, label_class in enumerate(config.classes):
            if alike := _alike_classes(label_class, starter):
                heat[index] = starter_heat[alike].mean(0)
                geometry[groups[index]] = starter_geometry[[starter_groups[each] for each in alike]].mean(0)
            elif part == "bias":
                heat[index] = _NEW_CLASS_LOGIT
        heads[f"heat.{part}"] = heat
        heads[f"geometry.{part}"] = geometry.flatten(0, 1)
    return heads


def _alike_classes(label_class: LabelClass, starter: ModelConfig) -> list[int]:
    """The indices of the starter's classes of the same kind and name, or else of the same kind."""
    same_kind = [index for index, other in enumerate(starter.classes) if other.kind is label_class.kind]
    if label_class.kind.spec.is_continuous:
        # A dial that wraps is most like a register's, and any other most like a gauge.
        return [index for index in same_kind if (starter.classes[index].id == REGISTER_DIAL_ID) == label_class.wraps]
    return [index for index in same_kind if starter.classes[index].name == label_class.name] or same_kind


def _readers_of(kind: Kind) -> tuple[Network, ...]:
    """The networks, beside the detector, that a class of this kind needs."""
    match kind:
        case Kind.DIGITS:
            return ROW_ALIGNER, DIGIT_READER
        case Kind.CHARACTER:
            return (DIGIT_READER,)
        case Kind.DIAL:
            return DIAL_ALIGNER, DIAL_READER
        case Kind.TEXT:
            return (TEXT_READER,)
        case Kind.STATE:
            return (STATE_READER,)
        case Kind.CODE | Kind.OBJECT:
            return ()
        case _:
            assert_never(kind)
