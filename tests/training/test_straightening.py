import math

import numpy as np

from meterstudio.imaging.geometry import extent, turned_quad
from meterstudio.inference.recognizers.digit_decoding import other_side
from meterstudio.project.model import Box
from meterstudio.synth.sample_projects import TameDice, counter_photo
from meterstudio.training.straightening import straighten


def test_a_plain_box_and_its_reading_tell_the_direction(starter):
    for seed in range(12):
        scene = counter_photo(TameDice(seed))
        turn = np.radians(seed * 30 + 7)
        scene = scene.view(turned_quad(np.array([400, 320]), 800, 800, turn), (800, 800))
        (mark,) = scene.annotations
        left, top, right, bottom = mark.bounds
        box = Box("", left, top, right - left, bottom - top, reading=mark.reading)
        quad, spelling = straighten(starter.run, scene.image, box, np.ones(2, np.float32), [], point_is_given=False)
        # Half the step between the directions that are tried.
        assert math.cos(extent(quad)[2] - extent(mark.quad)[2]) > math.cos(math.radians(7.5))
        assert spelling in (mark.reading, other_side(mark.reading, mark.wheels))
