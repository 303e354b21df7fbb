"""The methods' light halves, against slow and direct statements of what they compute."""

import itertools
from collections import defaultdict

import numpy as np
import pytest

from meterstudio.engine.tasks.finding import Finding
from meterstudio.imaging import geometry
from meterstudio.imaging.geometry import to_unit, upright_quad
from meterstudio.methods import dials, digits, finder
from meterstudio.methods.crops import DIGIT_READER, DIGIT_STRIPS
from meterstudio.methods.finder import fitted
from meterstudio.project.model import Kind
from meterstudio.reading.confidence import calibrated, fit_calibration
from meterstudio.synth.camera import shaken
from meterstudio.synth.counters import wheel_positions
from meterstudio.synth.dice import Dice
from meterstudio.synth.scene import Mark, Scene


@pytest.mark.parametrize("seed", range(5))
def test_ctc_equals_the_sum_over_paths(seed):
    chances = np.zeros((4, len(digits.ALPHABET)))
    chances[:, :3] = np.random.default_rng(seed).dirichlet([1, 1, 1], 4)
    expected = defaultdict(float)
    for path in itertools.product(range(3), repeat=4):
        expected["".join(digits.ALPHABET[n] for n, _ in itertools.groupby(path) if n)] += chances[range(4), path].prod()
    assert {text: digits.likelihood(chances, text) for text in expected} == pytest.approx(expected)
    found = digits.likely_readings(chances)
    assert max(found, key=found.get) == max(expected, key=expected.get)
    assert max(found.values()) == pytest.approx(max(expected.values()), abs=1e-3)


def test_a_turning_counter_reads_as_one_of_its_two_values():
    dice = Dice(0)
    for _ in range(2000):
        positions, _ = wheel_positions(dice, 5)
        lower = "".join(str(int(position)) for position in positions)
        # Near halfway, the reader may take either digit of each turning wheel.
        either = [dice.random() < 0.5 if 0.3 < p % 1 < 0.7 else p % 1 > 0.5 for p in positions]
        read = "".join(str((int(p) + up) % 10) for p, up in zip(positions, either, strict=True))
        resolved = digits.resolve_carries(read, positions)
        assert resolved in (lower, digits.stepped(lower, 1))
        if 0.16 < positions[-1] % 1 < 0.84:
            assert digits.rounded(resolved, positions, down=True) == lower


def test_the_digit_that_shows_most_wins_and_a_tie_goes_down():
    assert [digits.rounded("14", [1, position], down=False) for position in (3.5, 3.6, 4.3)] == ["13", "14", "14"]


def test_slack_in_a_wheel_is_no_carry():
    assert digits.resolve_carries("00430", [0, 0, 4, 3.35, 0]) == "00430"
    assert digits.resolve_carries("01999", [0, 0.5, 9.5, 9.5, 9.5]) == "00999"


@pytest.mark.parametrize(("needle", "fraction"), [(0.625, 0), (0, 0.5), (0.375, 1), (0.55, -0.1), (0.45, 1.1)])
def test_needle_fraction_across_the_top(needle, fraction):
    assert dials.needle_fraction(needle, 0.625, 0.375) == pytest.approx(fraction)


def test_an_uneven_scale_is_learnt_despite_wrong_labels():
    fractions = np.linspace(0.05, 0.95, 40)
    shares = fractions + 0.1 * np.sin(fractions * np.pi)
    typed = np.where(np.arange(40) % 13 == 5, 0.9, shares)
    curve = dials.fit_curve(fractions, typed)
    assert [dials.along_curve(fraction, curve) for fraction in fractions] == pytest.approx(shares, abs=0.005)


@pytest.mark.parametrize("degrees", [0, 40, 90, 170, 260])
def test_the_finder_decodes_its_own_targets(degrees, monkeypatch):
    task = Finding("finder", None, None, 0, classes={"row": Kind.DIGITS, "other": Kind.OBJECT}, zoom=(1, 1))
    monkeypatch.setattr(
        "meterstudio.engine.tasks.finding.random_window", lambda *_: geometry.upright_quad((0, 0, 224, 224))
    )
    mark = Mark("row", Kind.DIGITS, geometry.turned_quad(np.array([101, 90]), 90, 16, np.radians(degrees)))
    targets = task.example(Scene(np.zeros((224, 224, 3), np.uint8), [mark], frozenset({"other"})), Dice(0))
    maps = np.concatenate(targets["geometry"])
    (found,) = finder.decode(targets["heat"], maps, [Kind.DIGITS, Kind.OBJECT], np.ones(2), 0.5)
    assert found.quad == pytest.approx(mark.quad, abs=1.5)
    assert targets["known"][0].all() and not targets["known"][1].any()


def test_no_training_crop_is_mirrored():
    dice, quad = Dice(0), geometry.upright_quad((0, 0, 100, 20))
    assert all(np.linalg.det(geometry.half_axes(shaken(quad, dice, (0.1, 0.2), 0.04, 1))) > 0 for _ in range(2000))


def test_a_crop_of_whole_pixels_is_exact():
    image = np.random.default_rng(0).integers(0, 256, (30, 40, 3), np.uint8)
    quad = geometry.upright_quad((5, 8, 25, 18))
    assert (geometry.crop(image, quad, (20, 10)) == image[8:18, 5:25]).all()
    assert (geometry.crop(image, geometry.upside_down(quad), (20, 10)) == image[17:7:-1, 24:4:-1]).all()


def test_calibration_finds_the_true_rate_but_never_makes_doubt_sure():
    fitted = fit_calibration([0.99] * 2000, [number % 5 > 0 for number in range(2000)])
    assert calibrated(0.99, fitted) == pytest.approx(0.8, abs=0.02)
    assert calibrated(0.6, fit_calibration([0.6] * 2000, [True] * 2000)) < 0.9


@pytest.mark.parametrize(("count", "filled"), [(5, 160), (6, 160), (8, 256)])
def test_a_row_fills_as_much_of_the_strip_as_its_digits_need(count, filled):
    image, quad = np.zeros((100, 400, 3), np.uint8), upright_quad((50, 25, 350, 75))
    image[:, 50:350] = 255
    strip = DIGIT_READER.for_digits(count)
    bright = np.flatnonzero(strip.cut(image, quad)[20, :, 0] > 250)
    assert len(bright) == pytest.approx(filled / strip.margin[0], abs=2)
    assert to_unit(quad, strip.region(quad))[:2, 0] * 256 == pytest.approx([bright[0], bright[-1] + 1], abs=1.5)
    assert DIGIT_STRIPS[192].for_digits(count) == DIGIT_STRIPS[192]


@pytest.mark.parametrize(
    ("shape", "padded"), [((960, 540), (288, 160)), ((600, 800), (224, 288)), ((1, 900), (32, 288))]
)
def test_the_finder_gets_no_step_of_padding_for_a_pixel_or_two(shape, padded):
    small, scale = fitted(np.zeros((*shape, 3), np.uint8), 288)
    filled = (small[..., 0] == 0).sum(1).max(), (small[..., 0] == 0).sum(0).max()
    assert small.shape[:2] == padded and scale * filled == pytest.approx(shape[::-1])
