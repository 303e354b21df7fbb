from dataclasses import replace

import numpy as np
import pytest
from helpers import add_photos, sample

from meterstudio.evaluation.matching import outcome_of
from meterstudio.imaging.geometry import bearing, upright_quad
from meterstudio.inference.config import ModelConfig
from meterstudio.inference.recognizers.dial_reader import DialEstimate
from meterstudio.inference.recognizers.dial_scale import needle_fraction
from meterstudio.inference.recognizers.gauges.numerals import Numeral
from meterstudio.inference.recognizers.gauges.printed_scale import Marks, find_scales
from meterstudio.inference.result import Result
from meterstudio.kinds import Kind, LabelClass, Scale
from meterstudio.project.dial_editing import with_part_moved, with_usual_points
from meterstudio.project.dial_points import DialPart
from meterstudio.project.model import Box, Labels
from meterstudio.project.snapshot import Example
from meterstudio.synth.sample import Annotation, Sample
from meterstudio.training.dataset import Dataset, LabelledDial
from meterstudio.training.scales import learn_scale, place_pointers

GAUGE = LabelClass("gauge", Kind.DIAL, scale=Scale(maximum=10))
UNRANGED = replace(GAUGE, scale=Scale())
START = 0.625
SPAN = 0.75


def dial(fraction, own_maximum=None):
    value = fraction * (own_maximum or 10)
    box = Box(GAUGE.id, 0, 0, 2, 2, reading=f"{value:.3f}", scale=Scale(maximum=own_maximum))
    sample = Sample(np.zeros((2, 2, 3), np.uint8), [Annotation(GAUGE.id, Kind.DIAL, upright_quad(box.bounds))])
    estimate = DialEstimate(np.zeros(2), np.eye(2), (START + SPAN * fraction) % 1, START, (START + SPAN) % 1)
    return LabelledDial(box, sample, estimate)


def dials(count, own_maximum=None):
    return [dial(fraction, own_maximum) for fraction in np.linspace(0.1, 0.9, count)]


@pytest.mark.parametrize("label_class", [GAUGE, UNRANGED])
def test_one_dial_with_its_own_range_changes_nothing_for_its_class(label_class):
    priors = learn_scale(label_class, [*dials(9), dial(0.5, 250)])
    assert priors == learn_scale(label_class, dials(9))
    assert priors.range == pytest.approx((0, 10), abs=0.01)


@pytest.mark.parametrize(("usual", "others"), [(9, 4), (0, 9)])
def test_many_dials_with_another_range_than_their_class_make_it_mixed(usual, others):
    priors = learn_scale(GAUGE, dials(usual) + dials(others, 250))
    assert (priors.mixed_ranges, priors.range) == (True, None)


def test_a_range_that_every_box_has_becomes_that_of_a_class_with_none():
    assert learn_scale(UNRANGED, dials(9, 250)).range == (0, 250)


def test_a_dial_with_its_own_range_is_taught_by_that_range():
    labelled = [*dials(9), dial(0.3, 250)]
    place_pointers(GAUGE, learn_scale(GAUGE, labelled), labelled)
    bearings = map(bearing, labelled[-1].sample.annotations[0].pointers)
    assert needle_fraction(*bearings) == pytest.approx(0.3, abs=1e-3)


def test_a_dial_with_its_own_range_is_judged_by_its_needle():
    box = dial(0.3, 250).box
    result = Result(GAUGE, box.bounds, 1, reading="3.10", value=3.1, fraction=0.31)
    assert outcome_of(box, GAUGE, result).error == pytest.approx(0.01)


def with_numerals(fraction, maximum):
    """A dial whose value was typed with no range, on a face that shows its own."""
    plain = dial(fraction, maximum)
    numerals = [Numeral(f"{maximum * step / 5:g}", (START + SPAN * step / 5) % 1, 0.7) for step in range(6)]
    printed = find_scales(numerals, Marks((START, (START + SPAN) % 1)))
    return replace(plain, box=replace(plain.box, scale=Scale()), printed=printed)


def test_numerals_show_that_values_typed_with_no_range_are_of_several_ranges():
    labelled = [with_numerals(0.1 * index, maximum) for index, maximum in enumerate([10, 10, 250, 25, 10, 100], 2)]
    priors = learn_scale(UNRANGED, labelled)
    assert priors.mixed_ranges
    place_pointers(UNRANGED, priors, labelled)
    for each in labelled:
        assert bearing(each.sample.annotations[0].pointers[0]) == pytest.approx(each.estimate.needle, abs=1e-3)


def test_values_typed_with_no_range_on_one_make_give_it_its_range():
    labelled = [with_numerals(fraction, 25) for fraction in np.linspace(0.1, 0.9, 9)]
    assert learn_scale(UNRANGED, labelled).range == pytest.approx((0, 25), abs=0.01)


def test_a_value_typed_with_no_range_is_compared_with_the_value_that_was_read():
    box = with_numerals(0.3, 250).box
    result = Result(UNRANGED, box.bounds, 1, reading="80", value=80, fraction=0.32, own_scale=Scale(maximum=250))
    assert outcome_of(box, UNRANGED, result).error == pytest.approx(0.02)


def test_values_typed_with_no_range_share_the_range_of_the_suggestions_that_they_fit():
    assert learn_scale(UNRANGED, dials(9) + dials(9, 10)).range == (0, 10)
    assert learn_scale(UNRANGED, dials(9) + dials(9, 250)).mixed_ranges


def test_dragged_points_are_what_training_teaches(project):
    file, boxes = next(sample("pressure-gauges"))
    add_photos(project, [file])
    (photo,) = project.photos.values()
    drawn = replace(next(iter(boxes.values())), class_id=GAUGE.id, scale=Scale(), reading=None)
    box = with_usual_points(drawn, GAUGE)
    box = with_part_moved(box, DialPart.NEEDLE, (box.x + box.width, box.centre[1]), GAUGE)
    example = Example(photo, Labels((box,), covers=(GAUGE.id,)))
    dataset = Dataset(project.folder, [example], ModelConfig((GAUGE,)), pytest.fail)
    dataset.load(1)
    place_pointers(GAUGE, learn_scale(GAUGE, dataset.dials), dataset.dials)
    (taught,) = dataset.dials[0].sample.annotations
    bearings = [bearing(point - taught.frame[0]) for point in taught.pointers]
    assert bearings == pytest.approx([0.25, START, 0.375], abs=0.003)
