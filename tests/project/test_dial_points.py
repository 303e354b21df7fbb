import math
from dataclasses import replace

import pytest

from meterstudio.formats import records
from meterstudio.kinds import Kind, LabelClass, Scale
from meterstudio.project import editing, xml
from meterstudio.project.dial_editing import with_part_moved, with_scale, with_usual_points
from meterstudio.project.dial_points import DialPart, DialPoints
from meterstudio.project.model import Box, Labels, Origin

GAUGE = LabelClass("gauge", Kind.DIAL)
DRAWN = Box(GAUGE.id, 0, 0, 1000, 1000, reading="5.00", scale=Scale(minimum=0, maximum=10))
LABEL = with_usual_points(DRAWN, GAUGE)
SUGGESTION = replace(LABEL, origin=Origin.MODEL, confidence=0.8)


def at(degrees):
    return 500 + 400 * math.sin(math.radians(degrees)), 500 - 400 * math.cos(math.radians(degrees))


@pytest.mark.parametrize("wraps", [False, True])
@pytest.mark.parametrize("counterclockwise", [False, True])
def test_points_show_the_share_that_they_were_made_for(wraps, counterclockwise):
    for share in (0.03, 0.5, 0.97):
        points = DialPoints.usual((500, 500), 400, share, wraps=wraps, counterclockwise=counterclockwise)
        assert (points.share, points.wraps) == (pytest.approx(share, abs=1e-3), wraps)


@pytest.mark.parametrize(
    ("part", "point", "reading"),
    [
        (DialPart.NEEDLE, at(81), "8.00"),
        (DialPart.NEEDLE, at(170), "10.00"),
        (DialPart.NEEDLE, at(190), "0.00"),
        (DialPart.START, at(-45), "2.50"),
        (DialPart.END, at(45), "7.50"),
        (DialPart.PIVOT, (500, 600), "5.00"),
    ],
)
def test_the_value_follows_a_dragged_point(part, point, reading):
    for box in (LABEL, SUGGESTION):
        moved = with_part_moved(box, part, point, GAUGE)
        assert moved.reading == reading
        assert moved.dial.parts[part] == pytest.approx(point, abs=0.1)


def test_a_needle_is_read_between_the_marks_of_an_uneven_scale():
    marks = tuple(at(-45 + 90 * (step / 10) ** 2) for step in range(11))
    box = replace(SUGGESTION, dial=DialPoints((500, 500), at(0), marks))
    assert with_part_moved(box, DialPart.NEEDLE, at(-22.5), GAUGE).reading == "5.00"


def test_a_wrapping_scale_turns_as_a_whole():
    wrapping = replace(GAUGE, wraps=True)
    assert with_part_moved(with_usual_points(DRAWN, wrapping), DialPart.START, at(90), wrapping).reading == "2.50"


def test_the_value_follows_a_corrected_range():
    assert with_scale(SUGGESTION, Scale(maximum=16), GAUGE).reading == "8.0"


def test_a_typed_value_outlasts_dragging_and_another_range():
    typed = replace(LABEL, reading="7.9")
    assert with_part_moved(typed, DialPart.NEEDLE, at(81), GAUGE).reading == "7.9"
    assert with_scale(typed, Scale(maximum=16), GAUGE).reading == "7.9"


def test_a_value_far_off_a_suggested_range_removes_that_range():
    assert editing.with_typed_reading(SUGGESTION, "50").scale.range is None
    assert editing.with_typed_reading(SUGGESTION, "6").scale.range == (0, 10)


@pytest.mark.parametrize(("x", "keeps_points"), [(30, True), (900, False)])
def test_points_stay_on_their_dial_until_the_box_leaves_it(x, keeps_points):
    (box,) = editing.change_boxes(Labels((LABEL,)), [replace(LABEL, x=x)], [GAUGE.id]).boxes
    assert box.dial == (LABEL.dial if keeps_points else None)


def test_points_are_saved_and_exported():
    assert xml.box_from(xml.box_element(LABEL)) == LABEL
    assert records.box_around(LABEL.corners, records.attributes_of(LABEL)).dial == LABEL.dial
