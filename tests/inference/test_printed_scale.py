import numpy as np
import pytest

from meterstudio.inference.recognizers.gauges.numerals import Numeral, possible_values
from meterstudio.inference.recognizers.gauges.printed_scale import Marks, find_scales
from meterstudio.inference.recognizers.gauges.units import printed_units, same_unit, with_units
from meterstudio.inference.text_roles import TextRole

START, SPAN = 0.625, 0.75
ROUND = Marks((START, (START + SPAN) % 1))


def at(fraction):
    return (START + SPAN * fraction) % 1


def ring(texts, reach=0.7, fractions=None, redness=0):
    """Numerals spread along the arc. An underscore is one that was not read."""
    words = texts.split()
    fractions = np.linspace(0, 1, len(words)) if fractions is None else fractions
    placed = zip(words, fractions, strict=True)
    return [Numeral(word, at(fraction), reach, redness=redness) for word, fraction in placed if word != "_"]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ("0 2 4 6 8 10", (0, 10)),
        ("0 0,4 0,8 1,2 1,6", (0, 1.6)),
        ("0 04 0.8 12 16", (0, 1.6)),
        ("0 05 10 1.5 20 25", (0, 2.5)),
        ("0 2.0 40 60 80 100", (0, 100)),
        ("40 20 0 20 40 60", (-40, 60)),
        ("-0.1 0.08 0.06 0.04 0.02 0", (-0.1, 0)),
        ("0 -20 40 60 80- 100", (0, 100)),
        ("_ 20 40 _ 80 _", (0, 100)),
        ("0 20 40 66 80 100", (0, 100)),
        ("0 20 40 60 80 10", (0, 100)),
        ("O 50 100 150 200 250", (0, 250)),
        ("_ _ 0 10 20 30 _", (-20, 40)),
    ],
)
def test_the_regular_steps_mend_what_was_misread(texts, expected):
    (scale,) = find_scales(ring(texts), ROUND)
    assert scale.range == pytest.approx(expected)
    assert scale.value_at(at(0.3)) == pytest.approx(expected[0] + 0.3 * (expected[1] - expected[0]))


def test_other_print_is_no_part_of_the_scale():
    others = [Numeral("1.6", 0.5, 0.6), Numeral("2019", 0.45, 0.7), Numeral("837", 0.02, 0.35), Numeral("bar", 0, 0.4)]
    (scale,) = find_scales(ring("0 1 2 3 4") + others, ROUND)
    assert scale.values.tolist() == [0, 1, 2, 3, 4]


def test_a_scale_may_run_counterclockwise():
    (scale,) = find_scales(ring("400 300 200 100 0"), ROUND)
    assert scale.is_counterclockwise
    assert scale.value_at(at(0.25)) == pytest.approx(300)


@pytest.mark.parametrize("texts", ["0 100 200 300 400", "_ 100 200 300 400"])
def test_an_uneven_scale_is_read_between_neighbours(texts):
    (scale,) = find_scales(ring(texts, fractions=[0, 0.12, 0.4, 0.72, 1]), ROUND)
    assert scale.range == (0, 400)
    assert scale.value_at(at(0.26)) == pytest.approx(150)


@pytest.mark.parametrize("texts", ["0 _ 300 450", "0 _ _ 450"])
def test_a_tick_whose_numeral_the_needle_hides_still_gets_its_value(texts):
    fractions = [0, 0.22, 0.64, 1]
    (scale,) = find_scales(ring(texts, fractions=fractions), Marks(ROUND.ends, [at(each) for each in fractions]))
    assert scale.value_at(at(0.22)) == pytest.approx(150)


def test_a_less_likely_text_is_taken_where_it_fits_the_scale():
    unclear = Numeral("3U", at(0.5), 0.7, confidence=0.5, alternatives=(("80", 0.3), ("30", 0.1)))
    (scale,) = find_scales([*ring("0 15 _ 45 60"), unclear], ROUND)
    assert [link.value for link in scale.chain.links] == [0, 15, 30, 45, 60]


def test_numerals_are_tied_to_their_ticks():
    ticks = [at(fraction) for fraction in (0, 0.25, 0.5, 0.75, 1)]
    (scale,) = find_scales(ring("0 1 2 3 4", fractions=[0.015, 0.265, 0.5, 0.74, 0.985]), Marks(ROUND.ends, ticks))
    assert scale.value_at(at(0.25)) == pytest.approx(1)
    assert scale.on_ticks == 1


@pytest.mark.parametrize("zero", ["0", "_"])
@pytest.mark.parametrize("direction", [1, -1])
def test_a_full_circle_ends_where_it_starts(zero, direction):
    texts = [zero, *map(str, range(10, 100, 10))]
    numerals = [Numeral(text, (0.2 + direction * index / 10) % 1, 0.7) for index, text in enumerate(texts)]
    (scale,) = find_scales(numerals, Marks(None))
    assert scale.range == (0, 100)
    assert [scale.value_at(0.2 + direction * turn) for turn in (0.04, 0.97)] == pytest.approx([4, 97])


@pytest.mark.parametrize("printed", [["bar", "psi"], ["PSI"], ["bar"]])
def test_a_dual_gauge_s_scales_are_kept_apart_and_their_ratio_gives_their_units(printed):
    psi = ring("0 20 40 60 80 100 120 140", 0.5, np.arange(8) * 20 / 145.04)
    units = [unit for text in printed for unit in printed_units(Numeral(text, 0.5, 0.4, role=TextRole.UNIT))]
    outer, inner = with_units(find_scales(psi + ring("0 2 4 6 8 10", 0.8), ROUND), units)
    assert (outer.unit, outer.value_at(at(0.5))) == ("bar", pytest.approx(5))
    assert (inner.unit, inner.value_at(at(0.5))) == ("psi", pytest.approx(72.52))


def test_a_lone_scale_takes_the_unit_in_its_own_colour():
    lines = [Numeral("bar", 0.5, 0.4), Numeral("kg/cm2", 0.5, 0.5, redness=0.5)]
    units = [unit for line in lines for unit in printed_units(line)]
    (scale,) = with_units(find_scales(ring("0 2 4 6 8 10", redness=0.4), ROUND), units)
    assert scale.unit == "kg/cm²"


@pytest.mark.parametrize(("text", "symbols"), [("TEMPERATURE °C", ["°C"]), ("SF6 20°C", []), ("MADE OF STEEL", [])])
def test_units_are_found_among_other_words(text, symbols):
    assert [each.unit.symbol for each in printed_units(Numeral(text, 0, 0.4))] == symbols


def test_spellings_of_one_unit_are_the_same():
    assert same_unit("kgf/cm²", "kg/cm2")
    assert same_unit("Mpa", "МПа")
    assert not same_unit("mA", "A")


@pytest.mark.parametrize("text", ["", "-", ".", "1.2.3", "1234567", "EN"])
def test_what_is_no_numeral_has_no_value(text):
    assert not possible_values(text)


def test_a_face_without_two_numerals_has_no_scale():
    assert find_scales([], ROUND) == find_scales(ring("_ 5 _"), ROUND) == find_scales([], Marks(None)) == []


def test_an_unclear_mark_before_the_zero_does_not_lengthen_the_scale():
    (scale,) = find_scales([Numeral("1", at(-1 / 6), 0.7, confidence=0.35), *ring("0 1 2 3 4 5 6")], ROUND)
    assert scale.range == (0, 6)
