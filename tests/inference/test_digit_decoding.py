"""CTC decoding and carries, against slow and direct statements of what they compute."""

import itertools
from collections import defaultdict

import numpy as np
import pytest

from meterstudio.inference.recognizers import digit_decoding
from meterstudio.kinds.digits import stepped
from meterstudio.synth.counters import wheel_positions
from meterstudio.synth.rng import Rng


@pytest.mark.parametrize("seed", range(5))
def test_ctc_equals_the_sum_over_paths(seed):
    probs = np.zeros((4, len(digit_decoding.ALPHABET)))
    probs[:, :3] = np.random.default_rng(seed).dirichlet([1, 1, 1], 4)
    expected = defaultdict(float)
    for path in itertools.product(range(3), repeat=4):
        expected["".join(digit_decoding.ALPHABET[n] for n, _ in itertools.groupby(path) if n)] += probs[
            range(4), path
        ].prod()
    assert {text: digit_decoding.ctc_likelihood(probs, text) for text in expected} == pytest.approx(expected)
    found = digit_decoding.ctc_beam_search(probs)
    assert max(found, key=found.get) == max(expected, key=expected.get)
    assert max(found.values()) == pytest.approx(max(expected.values()), abs=1e-3)


def test_a_turning_counter_reads_as_one_of_its_two_values():
    rng = Rng(0)
    for _ in range(2000):
        positions, _ = wheel_positions(rng, 5, worn=0)
        lower = "".join(str(int(position)) for position in positions)
        # Near halfway, the reader may take either digit of each turning wheel.
        either = [rng.random() < 0.5 if 0.3 < p % 1 < 0.7 else p % 1 > 0.5 for p in positions]
        read = "".join(str((int(p) + up) % 10) for p, up in zip(positions, either, strict=True))
        resolved = digit_decoding.resolve_carries(read, positions)
        assert resolved in (lower, stepped(lower, 1))
        if 0.16 < positions[-1] % 1 < 0.84:
            assert digit_decoding.rounded(resolved, positions, down=True) == lower


def test_the_digit_that_shows_most_wins_and_a_tie_goes_down():
    assert [digit_decoding.rounded("14", [1, position], down=False) for position in (3.5, 3.6, 4.3)] == [
        "13",
        "14",
        "14",
    ]


def test_slack_in_a_wheel_is_no_carry():
    assert digit_decoding.resolve_carries("00430", [0, 0, 4, 3.35, 0]) == "00430"
    assert digit_decoding.resolve_carries("01999", [0, 0.5, 9.5, 9.5, 9.5]) == "00999"


def test_two_digits_in_neighbouring_columns_are_one_turning_wheel():
    columns = [digit_decoding.ALPHABET.index(character) for character in "_5_67_"]
    probs = np.eye(len(digit_decoding.ALPHABET))[columns]
    assert digit_decoding.ctc_beam_search(probs, spaced=True) == {"56": 0.5, "57": 0.5}
    assert digit_decoding.ctc_beam_search(probs) == {"567": 1}


def test_a_wheel_stands_where_most_readers_see_it():
    assert digit_decoding.middle_position([3.2, 3.9, 3.9]) == 3.9
    assert digit_decoding.middle_position([0.4, 9.9, 9.6]) == 9.9


@pytest.mark.parametrize(
    ("digits", "positions", "is_between"),
    [
        ("700", [7.0, 0.52, 9.93], True),
        ("650", [6.0, 5.11, 9.58], True),
        ("189", [1.0, 7.55, 9.0], True),
        ("710", [7.0, 0.6, 9.6], False),
        ("719", [7.0, 1.4, 9.4], False),
        ("653", [6.0, 5.45, 3.0], False),
    ],
)
def test_a_wheel_half_out_of_step_with_its_carry_may_be_on_either_side(digits, positions, is_between):
    assert digit_decoding.is_between_carries(digits, positions) == is_between
