from dataclasses import replace

import numpy as np
import pytest
from scripted import PHOTO, YES, digit_networks, predictor, read_one

from meterstudio.imaging.geometry import upright_quad
from meterstudio.inference.config import ClassPriors
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.recognizers import digits
from meterstudio.kinds import Kind, LabelClass, Scale

COUNTER = LabelClass("counter", Kind.DIGITS)
ROW = (200, 100, 400, 140)


def test_a_clear_row_is_sure():
    result = read_one(COUNTER, digit_networks("00925"), ROW)
    assert (result.reading, result.value, result.doubts, result.needs_review) == ("00925", 925, (), False)
    assert result.box == pytest.approx(ROW, abs=0.01)


@pytest.mark.parametrize(
    ("doubt", "networks", "bounds"),
    [
        (Doubt.NO_DIGITS, digit_networks(""), ROW),
        (Doubt.ILLEGIBLE, digit_networks("00925", legible=-1), ROW),
        (Doubt.ORIENTATION, digit_networks("00925", upright=0), ROW),
        (Doubt.PARTLY_HIDDEN, digit_networks("00925", presence=-1), ROW),
        (Doubt.LONE_ONE, digit_networks("1"), ROW),
        (Doubt.LOW_CONFIDENCE, digit_networks("00925", legible=1), ROW),
        (Doubt.TOO_SMALL, digit_networks("00925"), (200, 100, 230, 108)),
        (Doubt.SHORT_ROW, digit_networks("25", aspect=1.5), (200, 100, 260, 140)),
        (Doubt.CUT_OFF, digit_networks("10925"), (5, 100, 205, 140)),
    ],
)
def test_each_fault_raises_its_own_doubt(doubt, networks, bounds):
    result = read_one(COUNTER, networks, bounds)
    assert result.doubts == (doubt,)
    assert result.needs_review


def test_padding_zeros_need_no_room_before_them():
    assert read_one(COUNTER, digit_networks("00925"), (5, 100, 205, 140)).doubts == ()


def test_a_result_keeps_all_its_doubts_and_shows_the_first():
    record = read_one(COUNTER, digit_networks("10925", legible=-1), (1, 100, 31, 108)).as_json()
    assert record["doubts"] == ["cut_off", "too_small", "illegible"]
    assert record["doubt"] == "It may be cut off by the edge of the photo."


def test_another_length_than_the_class_has_is_doubted():
    result = read_one(replace(COUNTER, scale=Scale(digit_count=6)), digit_networks("00925"), ROW)
    assert result.doubts == (Doubt.UNEXPECTED_DIGITS,)
    assert result.doubt == "It does not have the digits expected of counter."


def test_the_point_that_labels_always_had_is_put_in():
    result = read_one(COUNTER, digit_networks("00925"), ROW, habits={COUNTER.id: ClassPriors(point=2)})
    assert (result.reading, result.value) == ("009.25", 9.25)


@pytest.mark.parametrize(
    ("text", "last_wheel", "round_down", "reading", "other_side"),
    [
        ("00925", 0, False, "00925", None),
        ("00925", 0.3, False, "00925", "00926"),
        ("00925", -0.3, False, "00925", "00924"),
        ("00925", 0.3, True, "00925", None),
        ("00925", -0.3, True, "00924", None),
        ("00925", -0.05, True, "00925", None),
        ("00900", -0.3, True, "00899", None),
    ],
)
def test_a_turning_wheel_has_two_readings_unless_it_is_rounded_down(text, last_wheel, round_down, reading, other_side):
    result = read_one(replace(COUNTER, round_down=round_down), digit_networks(text, last_wheel), ROW)
    assert (result.reading, result.other_side) == (reading, other_side)


@pytest.mark.parametrize(("digit_count", "doubts"), [(None, (Doubt.SPLIT_ROW,)), (5, ())])
def test_two_rows_on_one_line_are_doubted_unless_their_length_is_known(digit_count, doubts):
    counter = replace(COUNTER, scale=Scale(digit_count=digit_count))
    model = predictor([counter], digit_networks("00925"), [(0, 0.9, ROW), (0, 0.8, (450, 100, 650, 140))])
    assert [result.doubts for result in model.read(PHOTO)] == [doubts, doubts]


@pytest.mark.parametrize(("second_reading", "doubts"), [("407", ()), ("4077", (Doubt.MISSING_CHARACTER,))])
def test_a_row_spelt_from_characters_is_sure_only_if_the_digit_reader_agrees(second_reading, doubts):
    classes = [LabelClass(name, Kind.CHARACTER) for name in "407"]
    boxes = [(index, 0.9, (200 + 40 * index, 100, 235 + 40 * index, 150)) for index in range(3)]
    results = predictor(classes, digit_networks(second_reading), boxes).read(PHOTO)
    (row,) = (result for result in results if result.is_read)
    assert (row.reading, row.doubts) == (second_reading, doubts)


@pytest.mark.parametrize(("checker_reads", "doubts"), [("47", ()), ("41", (Doubt.READERS_DISAGREE,))])
def test_a_papers_reading_stands_but_is_sure_only_if_the_standard_reader_agrees(checker_reads, doubts):
    rows = np.array([[[0, 0, 0, 0, YES, YES, -YES], [0, 0, 0, 0, YES, -YES, YES]]])
    priors = np.array([[[1, 0, 32, 30, 50], [3, 0, 32, 30, 50]]])
    networks = digit_networks(checker_reads) | {"digit_detector": lambda count: [rows, priors]}
    classes = [COUNTER, LabelClass("4", Kind.CHARACTER), LabelClass("7", Kind.CHARACTER)]
    model = predictor(classes, networks, [(0, 0.9, ROW)], method="two-stage-yolo", reader_size=192)
    *characters, row = model.read(PHOTO)
    assert (row.reading, row.doubts, row.score, row.box) == ("47", doubts, 0.9, ROW)
    assert [character.reading for character in characters] == ["4", "7"]


def test_a_reading_shorter_than_its_usual_decimals_keeps_its_sign_and_value():
    result = read_one(COUNTER, digit_networks("-5"), ROW, habits={COUNTER.id: ClassPriors(point=2)})
    assert (result.text, result.value) == ("-0.05", -0.05)


def glass_with_digits(frame_rows):
    """A display whose row ends 8 pixels from the photo's right edge, with a dark band over these rows there."""
    photo = np.full((400, 408, 3), 200, np.uint8)
    for left in range(210, 400, 40):
        photo[100:140, left : left + 8] = 20
    photo[frame_rows, 402:] = 20
    return photo


@pytest.mark.parametrize(
    ("dark_rows", "counter", "doubts"),
    [
        (slice(60, 180), -YES, ()),
        (slice(100, 140), -YES, (Doubt.CUT_OFF,)),
        (slice(0, 0), -YES, (Doubt.CUT_OFF,)),
        (slice(60, 180), YES, (Doubt.CUT_OFF,)),
    ],
    ids=["frame", "stroke of a further digit", "glass", "gap between wheels"],
)
def test_a_row_at_the_photos_edge_has_ended_only_at_a_displays_frame(dark_rows, counter, doubts):
    model = predictor([COUNTER], digit_networks("10925", counter=counter), [(0, 0.9, ROW)])
    assert model.read(glass_with_digits(dark_rows))[0].doubts == doubts


def test_two_rows_on_one_line_that_both_have_a_point_are_two_numbers():
    model = predictor([COUNTER], digit_networks("228.90"), [(0, 0.9, ROW), (0, 0.8, (450, 100, 650, 140))])
    assert [result.doubts for result in model.read(PHOTO)] == [(), ()]


def test_a_smaller_number_before_a_row_is_no_part_of_it():
    model = predictor([COUNTER], digit_networks("10925"), [(0, 0.9, ROW), (0, 0.8, (40, 100, 170, 126))])
    assert model.read(PHOTO)[0].doubts == ()


@pytest.mark.parametrize(("seen_further", "doubts"), [("3.4", ()), ("-3.4", (Doubt.MISSING_CHARACTER,))])
def test_a_number_with_a_minus_far_before_it_is_never_sure_and_positive(seen_further, doubts):
    networks = digit_networks("3.4")
    plain = networks["digit_reader"]
    # The second look is the one past the row's end, and the third the one before its start.
    looks = iter([plain, plain, digit_networks(seen_further)["digit_reader"]])
    networks["digit_reader"] = lambda count: next(looks, plain)(count)
    assert read_one(COUNTER, networks, ROW, generic_classes=True).doubts == doubts


@pytest.mark.parametrize(("counter", "doubts"), [(YES, ()), (-YES, ()), (0.5, (Doubt.ORIENTATION,))])
def test_zeros_read_either_way_up_unless_they_may_be_buttons(counter, doubts):
    assert read_one(COUNTER, digit_networks("00000", upright=0, counter=counter), ROW).doubts == doubts


def test_a_doubtful_row_is_not_read_again_from_boxes_that_align_to_the_same_place(monkeypatch):
    networks, reads = digit_networks("00925", legible=-1), []
    plain = networks["digit_reader"]
    networks["digit_reader"] = lambda count: reads.append(count) or plain(count)
    monkeypatch.setattr(digits, "align_row", lambda *_, **__: (upright_quad(ROW), 1.0))
    assert read_one(COUNTER, networks, ROW).reading == "00925"
    assert reads == [1, 3]
