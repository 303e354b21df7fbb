"""Decimals, other screens and the large reader, with scripted networks."""

import numpy as np
import pytest
from scripted import PHOTO, YES, digit_networks, predictor, read_one

from meterstudio.inference.config import ClassPriors
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.recognizers.digit_decoding import ALPHABET
from meterstudio.kinds import Kind, LabelClass, Scale

ROW = (200, 150, 500, 210)
COUNTER = LabelClass("counter", Kind.DIGITS)


def with_faint_point(text, **flags):
    """Networks that give the text's point even odds."""
    networks = digit_networks(text, **flags)
    plain = networks["digit_reader"]

    def reader(count):
        characters, *rest = plain(count)
        characters[:, np.argmax(characters[0, :, ALPHABET.index(".")]), 0] = YES - 0.1
        return [characters, *rest]

    return networks | {"digit_reader": reader}


def test_marked_wheels_are_decimals():
    result = read_one(COUNTER, digit_networks("03874.405", counter=YES), ROW)
    assert (result.reading, result.value, result.doubts) == ("03874.405", 3874.405, ())


def test_a_faint_point_is_doubted():
    assert Doubt.DECIMALS in read_one(COUNTER, with_faint_point("03874.405", counter=YES), ROW).doubts


def test_the_class_settles_a_faint_point():
    gas = LabelClass("gas", Kind.DIGITS, scale=Scale(decimals=3))
    result = read_one(gas, with_faint_point("03874.405", counter=YES), ROW)
    assert (result.value, result.doubts) == (3874.405, ())


def test_a_class_that_contradicts_the_photo_wins_and_is_doubted():
    gas = LabelClass("gas", Kind.DIGITS, scale=Scale(decimals=2))
    result = read_one(gas, digit_networks("03874.405", counter=YES), ROW)
    assert (result.value, result.doubts) == (38744.05, (Doubt.DECIMALS,))


def test_labels_without_points_count_every_wheel():
    habits = {COUNTER.id: ClassPriors(point=0)}
    result = read_one(COUNTER, digit_networks("03874.405", counter=YES), ROW, habits=habits)
    assert (result.reading, result.doubts) == ("03874405", ())


def test_a_turning_decimal_wheel_rounds_down_across_the_point():
    billing = LabelClass("gas", Kind.DIGITS, round_down=True)
    assert read_one(billing, digit_networks("0013.0", last_wheel=-0.3, counter=YES), ROW).reading == "0012.9"


@pytest.mark.parametrize("shown", ["12:45", "16:06:26", "x-12", "x125", "1.8.0", "24-06-26", "888888", "8.8.8.8.8.8"])
def test_other_screens_are_no_value(shown):
    assert Doubt.NOT_A_VALUE in read_one(COUNTER, digit_networks(shown), ROW).doubts


def test_a_counter_may_well_show_only_eights():
    assert read_one(COUNTER, digit_networks("88888", counter=YES), ROW).doubts == ()


@pytest.mark.parametrize(("shown", "value"), [("x59.3", 59.3), ("x002385", 2385)])
def test_a_channel_letter_is_left_out(shown, value):
    result = read_one(COUNTER, digit_networks(shown), ROW)
    assert (result.value, result.doubts) == (value, ())


def test_a_dark_digit_is_doubted():
    assert Doubt.DARK_DIGIT in read_one(COUNTER, digit_networks("2?45"), ROW).doubts


def test_a_mirrored_row_is_doubted():
    assert Doubt.MIRRORED in read_one(COUNTER, digit_networks("00518", mirrored=YES), ROW).doubts


@pytest.mark.parametrize(("legible", "reading"), [(YES, "1234"), (2, "1284")])
def test_the_large_reader_is_asked_only_on_doubt(legible, reading):
    networks = digit_networks("1234", legible=legible) | {"large_digit_reader": digit_networks("1284")["digit_reader"]}
    options = {"checksums": {"large_digit_reader": 0}, "generic_classes": True}
    assert read_one(COUNTER, networks, ROW, **options).reading == reading


def test_the_tallest_and_then_the_uppermost_row_comes_first():
    small, upper, lower = (300, 20, 450, 50), (200, 100, 500, 160), (200, 200, 500, 260)
    boxes = [(0, 0.9, lower), (0, 0.85, small), (0, 0.8, upper)]
    first = predictor([COUNTER], digit_networks("1234"), boxes, ranks_rows=True).read(PHOTO)[0]
    assert first.box == pytest.approx(upper, abs=3)


def test_a_row_of_zeros_is_the_same_in_a_mirror():
    assert read_one(COUNTER, digit_networks("00000", counter=YES, mirrored=-0.5), ROW).doubts == ()
    assert Doubt.MIRRORED in read_one(COUNTER, digit_networks("00100", counter=YES, mirrored=-0.5), ROW).doubts
