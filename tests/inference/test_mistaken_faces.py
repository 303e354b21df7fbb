import pytest

from meterstudio.imaging.geometry import as_points, upright_quad
from meterstudio.inference.detectors.base import Detection
from meterstudio.inference.mistaken_faces import is_mistaken_face
from meterstudio.inference.result import Result
from meterstudio.kinds import Kind, LabelClass
from meterstudio.project.dial_points import DialPoints

COUNTER = LabelClass("counter", Kind.DIGITS)
DISPLAY = LabelClass("display", Kind.DIGITS)
DIAL = LabelClass("dial", Kind.DIAL)
ROW = (150, 150, 250, 180)
AROUND = (100, 100, 300, 300)
BESIDE = (400, 100, 600, 300)


def detection(label_class, score, bounds):
    return Detection([COUNTER, DISPLAY, DIAL].index(label_class), score, bounds, upright_quad(bounds))


@pytest.mark.parametrize(
    ("label_class", "score", "bounds", "reading", "expected"),
    [
        (DIAL, 0.5, AROUND, "00123", True),
        (DIAL, 0.8, AROUND, "00123", False),
        (DIAL, 0.5, BESIDE, "00123", False),
        (DIAL, 0.5, AROUND, "03", False),
        (DISPLAY, 0.4, BESIDE, "00123", True),
        (DISPLAY, 0.7, BESIDE, "00123", False),
        (COUNTER, 0.35, BESIDE, "00123", False),
    ],
)
def test_only_a_weak_box_on_a_utility_meter_is_passed_over(label_class, score, bounds, reading, expected):
    counter = Result(COUNTER, ROW, 0.6, as_points(upright_quad(ROW)), reading=reading, is_clear_counter=True)
    assert is_mistaken_face(detection(label_class, score, bounds), label_class, [counter]) is expected


@pytest.mark.parametrize(
    ("label_class", "bounds", "expected"), [(DISPLAY, ROW, True), (DISPLAY, BESIDE, False), (COUNTER, ROW, False)]
)
def test_a_gauges_numerals_are_no_display(label_class, bounds, expected):
    points = DialPoints((200, 200), (200, 110), ())
    gauge = Result(DIAL, AROUND, 0.8, as_points(upright_quad(AROUND)), evidence=1, dial=points)
    assert is_mistaken_face(detection(label_class, 0.5, bounds), label_class, [gauge]) is expected
