import pytest

from meterstudio.imaging.geometry import as_points, upright_quad
from meterstudio.inference.detectors.base import Detection
from meterstudio.inference.mistaken_faces import is_mistaken_face
from meterstudio.inference.result import Result
from meterstudio.kinds import Kind, LabelClass

COUNTER = LabelClass("counter", Kind.DIGITS)
DISPLAY = LabelClass("display", Kind.DIGITS)
DIAL = LabelClass("dial", Kind.DIAL)
ROW = (150, 150, 250, 180)
AROUND = (100, 100, 300, 300)
BESIDE = (400, 100, 600, 300)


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
    assert is_mistaken_face(Detection(0, score, bounds, upright_quad(bounds)), label_class, [counter]) is expected
