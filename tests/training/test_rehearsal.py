from meterstudio.inference.config import ClassPriors, ModelConfig
from meterstudio.kinds import Kind, LabelClass
from meterstudio.synth.rng import Rng
from meterstudio.training.rehearsal import class_of_many_makes, other_make

COUNTER = LabelClass("counter", Kind.DIGITS)
SEAL = LabelClass("seal")


def with_lengths(*lengths, classes=(COUNTER, SEAL)):
    return ModelConfig(classes, input_size=224, habits={COUNTER.id: ClassPriors(digit_counts=lengths)})


def test_only_a_lone_class_of_several_lengths_stands_for_any_meter():
    assert class_of_many_makes(with_lengths(5, 8)) == class_of_many_makes(with_lengths()) == COUNTER
    assert class_of_many_makes(with_lengths(5)) is None
    assert class_of_many_makes(with_lengths(5, 8, classes=(COUNTER, LabelClass("tariff", Kind.DIGITS)))) is None


def test_generated_rows_join_that_class_and_teach_nothing_of_the_others():
    rng = Rng(0)
    samples = [other_make(rng, with_lengths(), COUNTER) for _ in range(4)]
    assert {each.name for sample in samples for each in sample.annotations} == {COUNTER.id}
    assert all(sample.unknown == {SEAL.id} and max(sample.image.shape) == 224 for sample in samples)
