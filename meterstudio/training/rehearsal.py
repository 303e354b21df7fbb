"""Generated photos that keep the finder from forgetting the makes which a project has yet to label."""

from dataclasses import replace

from meterstudio.inference.config import ModelConfig
from meterstudio.kinds import Kind, LabelClass
from meterstudio.synth import generators
from meterstudio.synth.framing import framed
from meterstudio.synth.rng import Rng
from meterstudio.synth.sample import Sample


def class_of_many_makes(config: ModelConfig) -> LabelClass | None:
    """The project's only class of digits, if its readings have no one length. Any meter's row then belongs to it."""
    rows = [each for each in config.classes if each.kind is Kind.DIGITS]
    if len(rows) != 1 or rows[0].scale.digit_count or len(config.priors_of(rows[0]).digit_counts) == 1:
        return None
    return rows[0]


def other_make(rng: Rng, config: ModelConfig, label_class: LabelClass) -> Sample:
    """A generated photo at the finder's scale, with its rows in that class. It says nothing of the other classes."""
    photo = framed(generators.photo(rng), rng, config.input_size)
    rows = [replace(each, name=label_class.id) for each in photo.annotations if each.kind is Kind.DIGITS]
    return Sample(photo.image, rows, frozenset(each.id for each in config.classes) - {label_class.id})
