import pytest
from helpers import add_photos, sample

from meterstudio.kinds import Kind
from meterstudio.project.model import Origin


@pytest.fixture
def suggested(launch, project):
    """A user with one gauge suggested in a class that has no range, and that gauge's true box."""
    file, boxes = next(sample("pressure-gauges"))
    add_photos(project, [file])
    project.close()
    user = launch(project.folder)
    session = user.window.project_manager.session
    session.put_class(session.project.new_class("gauge", Kind.DIAL))
    user.press("S")
    user.wait(lambda: any(box.dial for box in user.tab.box_editor.boxes))
    return user, next(iter(boxes.values()))


def gauge_of(user):
    return next(box for box in user.saved_boxes() if box.dial)


def test_one_key_labels_a_gauge_with_its_value_range_and_unit(suggested):
    user, truth = suggested
    user.press("E")
    box = gauge_of(user)
    low, high = box.scale.range
    assert box.origin is Origin.PERSON and box.scale.unit
    assert float(box.reading) == pytest.approx(float(truth.reading), abs=0.03 * (high - low))


def test_dragging_the_tip_corrects_the_value_and_undoes(suggested):
    user, _ = suggested
    before = gauge_of(user)
    low, high = before.scale.range
    user.drag(before.dial.needle, before.dial.marks[8])
    after = gauge_of(user)
    assert float(after.reading) == pytest.approx(low + 0.8 * (high - low), abs=0.005 * (high - low))
    assert (after.bounds, after.origin) == (before.bounds, Origin.DRAFT)
    user.press("Ctrl+Z")
    assert gauge_of(user).reading == before.reading
