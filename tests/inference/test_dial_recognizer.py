from dataclasses import replace

import pytest
from scripted import PHOTO, YES, dial_networks, predictor, read_one

from meterstudio.inference.config import ClassPriors
from meterstudio.inference.doubts import Doubt
from meterstudio.kinds import Kind, LabelClass, Scale

GAUGE = LabelClass("gauge", Kind.DIAL, scale=Scale("bar", minimum=0, maximum=10))
UNRANGED = replace(GAUGE, scale=Scale())
FACE = (200, 100, 400, 300)


def test_a_needle_straight_up_is_half_the_range():
    result = read_one(GAUGE, dial_networks(0), FACE)
    assert (result.text, result.doubts) == ("5.00 bar", ())
    assert result.dial.pivot == pytest.approx((300, 200), abs=0.1)
    assert result.dial.needle == pytest.approx((300, 100), abs=0.1)
    assert result.dial.marks[0][0] < result.dial.marks[-1][0]


def test_a_counterclockwise_scale_starts_at_the_other_end():
    result = read_one(replace(GAUGE, counterclockwise=True), dial_networks(0.1875), FACE)
    assert result.value == 2.5
    assert result.dial.marks[0][0] > result.dial.marks[-1][0]


def test_with_no_range_there_is_only_a_fraction():
    result = read_one(UNRANGED, dial_networks(0), FACE)
    assert (result.reading, result.value, result.text, result.doubts) == (None, None, "50.0% of scale", ())


def test_a_result_carries_the_range_that_was_learnt():
    result = read_one(UNRANGED, dial_networks(0), FACE, habits={GAUGE.id: ClassPriors(range=(-1, 3))})
    assert (result.value, result.scale.range) == (1, (-1, 3))


@pytest.mark.parametrize(("needle", "reading"), [(0.25, "2.5"), (0.97, "9.7"), (0.998, "0.0")])
def test_a_wrapping_dial_counts_from_the_top_and_never_reads_its_maximum(needle, reading):
    sub_dial = replace(GAUGE, wraps=True, scale=Scale(decimals=1, minimum=0, maximum=10))
    result = read_one(sub_dial, dial_networks(needle), FACE)
    assert (result.reading, result.doubts, result.dial.wraps) == (reading, (), True)


@pytest.mark.parametrize(
    ("doubt", "networks", "bounds", "options"),
    [
        (Doubt.NO_NEEDLE, dial_networks(0, legible=-1), FACE, {}),
        (Doubt.OFF_SCALE, dial_networks(0.45), FACE, {}),
        (Doubt.UNEVEN_SCALE, dial_networks(0, start=0.875, end=0.125), FACE, {}),
        (Doubt.TOO_SMALL, dial_networks(0), (200, 100, 240, 140), {}),
        (Doubt.CUT_OFF, dial_networks(0), (200, -20, 400, 180), {}),
        (Doubt.UNTAUGHT_SCALE, dial_networks(0), FACE, {"habits": {GAUGE.id: ClassPriors(taught=(0, 0.3))}}),
        (Doubt.ZERO_ASSUMED, dial_networks(0.25, wraps=YES), FACE, {"infers_wrapping": True}),
    ],
)
def test_each_fault_raises_its_own_doubt(doubt, networks, bounds, options):
    assert read_one(GAUGE, networks, bounds, **options).doubts == (doubt,)


MIXED = {GAUGE.id: ClassPriors(mixed_ranges=True)}


def test_a_class_whose_labels_had_several_ranges_gives_a_doubted_value_in_its_own():
    result = read_one(GAUGE, dial_networks(0), FACE, habits=MIXED)
    assert (result.value, result.doubts) == (5, (Doubt.RANGE_ASSUMED,))


def test_a_range_that_the_caller_gives_is_trusted_whatever_the_labels_had():
    model = predictor([UNRANGED], dial_networks(0), habits=MIXED).with_scale(Kind.DIAL, Scale(maximum=16))
    (result,) = model.read(PHOTO, cut_to="dial")
    assert (result.value, result.doubts) == (8, ())
