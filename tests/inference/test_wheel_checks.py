import cv2
import numpy as np
import pytest
from scripted import YES, digit_networks, predictor

from meterstudio.inference.doubts import Doubt
from meterstudio.kinds import Kind, LabelClass


def counter(drop):
    """00179, with the 7 so many pixels below the others and the foot of the 6 above it."""
    picture = np.full((64, 240, 3), 235, np.uint8)
    for place, digit in enumerate("00179"):
        baseline = 50 + drop * (digit == "7")
        for shown, y in ((digit, baseline), ("6", baseline - 56))[: 1 + (digit == "7")]:
            cv2.putText(picture, shown, (9 + 48 * place, y), cv2.FONT_HERSHEY_SIMPLEX, 1.6, (20, 20, 20), 4)
        cv2.rectangle(picture, (48 * place, 0), (48 * place + 48, 63), (20, 20, 20), 2)
    return picture


@pytest.mark.parametrize("drop", [11, 14])
def test_a_wheel_that_carries_early_is_never_sure_and_ten_too_high(starter, drop):
    (result,) = starter.read(counter(drop), Kind.DIGITS)
    assert result.reading == "00169" or result.needs_review


def test_level_wheels_that_end_in_nine_are_not_doubted(starter):
    (result,) = starter.read(counter(0), Kind.DIGITS)
    assert (result.reading, result.doubts) == ("00179", ())


def test_a_last_wheel_in_the_other_colour_is_never_sure_to_be_whole(starter):
    picture = counter(0)
    picture[:, 194:] = 255 - picture[:, 194:]
    (result,) = starter.read(picture, Kind.DIGITS)
    assert result.reading == "0017.9" or result.needs_review


def test_nor_is_one_whose_ground_the_light_has_levelled():
    picture = counter(0) // 2
    model = predictor([LabelClass("counter", Kind.DIGITS)], digit_networks("00179", counter=YES))
    assert model.read(picture, Kind.DIGITS)[0].doubts == ()
    picture[:, 194:] = 234 - picture[:, 194:]
    assert model.read(picture, Kind.DIGITS)[0].doubts == (Doubt.DECIMALS,)
