from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from scripted import BEARINGS, PHOTO, YES, dial_networks, peaked, predictor, read_one

from meterstudio.imaging.geometry import heading, turned_quad
from meterstudio.inference.class_mapping import known_classes
from meterstudio.inference.config import REGISTER_DIAL_ID, ClassPriors, ModelConfig
from meterstudio.inference.detectors.text_lines import LineDetection
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.ocr import LineReading
from meterstudio.inference.recognizers import dial
from meterstudio.inference.recognizers.text_decoding import ALPHABET
from meterstudio.inference.text_roles import TextRole
from meterstudio.kinds import Kind, LabelClass, Scale

GAUGE = LabelClass("gauge", Kind.DIAL)
FACE = (200, 100, 400, 300)
PIVOT = np.array([300, 200])
WITH_OCR = {"checksums": {"text_detector": 0}}


def at(fraction):
    return (0.625 + 0.75 * fraction) % 1


def spelt(text):
    """CTC probabilities that leave no doubt."""
    return np.eye(len(ALPHABET))[[index for character in text for index in (ALPHABET.index(character), 0)]]


def reader_outputs(needle, ticks=(), wraps=-YES, counterclockwise=-YES, mirrored=-YES):
    rows = [peaked(BEARINGS, turns * BEARINGS - 0.5) for turns in (needle, at(0), at(1), 0)]
    nothing = np.full(BEARINGS, -YES)
    outer_ticks = np.max([nothing, *(2 + peaked(BEARINGS, turns * BEARINGS - 0.5) for turns in ticks)], 0)
    return np.stack([*rows, outer_ticks, nothing]), np.array([wraps, YES, counterclockwise, mirrored])


@pytest.fixture
def read(monkeypatch):
    """Reads a gauge whose scales are given as (numerals, unit, their fractions of the arc or None), outer first."""

    def read(scales, needle=0.25, label_class=GAUGE, mirrored=0.0, **options):
        lines = []
        ticks = []
        for reach, (numerals, unit, fractions) in zip((75, 48), scales, strict=False):
            bearings = at(np.array(fractions or np.linspace(0, 1, len(numerals.split()))))
            ticks = ticks or bearings.tolist()
            lines += [(PIVOT + heading(b) * reach, text) for b, text in zip(bearings, numerals.split(), strict=True)]
            lines.append((PIVOT + (0, reach), unit))
        quads = [turned_quad(centre, 16, 10, 0) for centre, _ in lines]
        roles = np.eye(len(TextRole))[[TextRole.UNIT if text[0].isalpha() else TextRole.NUMERAL for _, text in lines]]
        ocr = SimpleNamespace(
            detect=lambda *_: [LineDetection(quad, 1, role) for quad, role in zip(quads, roles, strict=True)],
            read=lambda *_: [
                LineReading(quad, spelt(text), 0, mirrored, np.zeros(0))
                for quad, (_, text) in zip(quads, lines, strict=True)
            ],
        )
        monkeypatch.setattr(dial, "Ocr", lambda run: ocr)
        outputs = reader_outputs(at(needle), ticks, mirrored=-2)
        networks = dial_networks(0) | {"dial_reader": lambda count: [np.stack([each] * count) for each in outputs]}
        # The nameplate step finds nothing.
        networks["text_detector"] = lambda count: [np.full((count, 11, 8, 8), -YES)]
        return read_one(label_class, networks, FACE, **WITH_OCR, **options)

    return read


MPA = ("0 0.4 0.8 1.2 1.6", "MPa", None)
PSI = ("0 50 100 150 200", "psi", [value / 232.06 for value in (0, 50, 100, 150, 200)])


def with_scale(**parts):
    return replace(GAUGE, scale=Scale(**parts))


def test_the_face_gives_value_range_and_unit(read):
    result = read([MPA])
    assert (result.text, result.doubts, result.as_json()["range"]) == ("0.40 MPa", (), [0, 1.6])


def test_a_dual_gauge_is_read_on_its_outer_scale_unless_the_class_names_a_unit(read):
    assert read([MPA, PSI]).text == "0.40 MPa"
    assert read([MPA, PSI], label_class=with_scale(unit="PSI")).text == "58 PSI"


def test_a_unit_that_the_face_lacks_is_not_put_on_its_value(read):
    result = read([MPA], label_class=with_scale(unit="bar"))
    assert (result.text, result.doubts) == ("0.40 MPa", (Doubt.SCALE_CLASH,))


def test_a_given_range_wins_and_a_clash_is_a_doubt(read):
    result = read([MPA], label_class=with_scale(maximum=2.5))
    assert result.value == pytest.approx(0.625, abs=0.011)
    assert result.doubts == (Doubt.SCALE_CLASH,)


def test_numerals_that_match_a_given_range_show_how_uneven_it_is(read):
    uneven = ("0 100 200 300 400", "V", [0, 0.12, 0.4, 0.72, 1])
    result = read([uneven], needle=0.4, label_class=with_scale(maximum=400))
    assert (result.text, result.doubts) == ("200 V", ())


def test_a_class_of_mixed_ranges_takes_each_gauge_s_own(read):
    result = read([MPA], label_class=with_scale(maximum=10), habits={GAUGE.id: ClassPriors(mixed_ranges=True)})
    assert (result.text, result.doubts) == ("0.40 MPa", ())


def test_a_multiplier_stays_with_the_unit(read):
    tachometer = ("0 20 40 60 80", "rpm x100", None)
    assert read([tachometer]).text == "20.0 rpm x100"
    result = read([tachometer], label_class=with_scale(maximum=8000))
    assert (result.value, result.unit, result.doubts) == (pytest.approx(2000, abs=10), "rpm", ())


def test_a_counterclockwise_scale_starts_at_its_lowest_value(read):
    result = read([("400 300 200 100 0", "V", None)])
    assert (result.value, result.fraction) == (300, pytest.approx(0.75, abs=0.002))
    assert result.dial.marks[0][0] > result.dial.marks[-1][0]


def test_two_numerals_give_a_value_that_is_not_sure(read):
    result = read([("0 # # # 1.6", "MPa", None)])
    assert (result.text, result.doubts) == ("0.40 MPa", (Doubt.UNCLEAR_SCALE,))


@pytest.mark.parametrize("label_class", [GAUGE, with_scale(maximum=1.6)])
def test_mirrored_print_is_never_sure(read, label_class):
    assert Doubt.MIRRORED in read([MPA], label_class=label_class, mirrored=0.9).doubts


COUNTER = LabelClass("counter", Kind.DIGITS)
REGISTER_DIAL = LabelClass("register dial", Kind.DIAL, id=REGISTER_DIAL_ID)


def read_register(positions, found):
    """Reads a row of dials of which the detector finds only the first few."""
    boxes = [(1, 0.8, (200 + 70 * index, 100, 260 + 70 * index, 160)) for index in range(found)]
    looks = []
    for power, position in zip(reversed(range(len(positions))), positions, strict=True):
        sign = -1 if power % 2 else 1
        looks.append(reader_outputs(sign * position / 10 % 1, wraps=YES, counterclockwise=-sign * 3))

    def reader(count):
        return [each[None] for each in (looks.pop(0) if looks else reader_outputs(0))]

    return predictor([COUNTER, REGISTER_DIAL], dial_networks(0) | {"dial_reader": reader}, boxes).read(PHOTO)


@pytest.mark.parametrize("found", [4, 3])
def test_a_register_is_one_counter_even_if_its_last_dial_was_missed(found):
    (result,) = read_register([4.02, 9.9, 8.6, 6.3], found)
    assert (result.label_class, result.reading, result.value, result.doubts) == (COUNTER, "3986", 3986, ())


def test_a_pointer_that_its_neighbour_contradicts_is_a_doubt():
    (result,) = read_register([4.0, 5.0, 0.5, 5.0], 4)
    assert Doubt.UNCLEAR_CARRY in result.doubts


def test_a_register_s_dial_stands_for_no_class_of_a_project():
    assert known_classes(ModelConfig((REGISTER_DIAL,), generic_classes=True), [GAUGE]) == []
