import random
from itertools import combinations

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from meterstudio.gui.predict.result_table import ResultTable
from meterstudio.gui.tag_layout import EdgeMap, place_tag
from meterstudio.gui.tags import box_tag
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.result import Result
from meterstudio.kinds import Kind, LabelClass, Scale
from meterstudio.project.model import Box

VIEW = QRectF(0, 0, 570, 410)
TAG = QSizeF(120, 19)


def test_tags_cover_no_box_and_no_other_tag():
    rng = random.Random(0)
    for _ in range(50):
        boxes = [QRectF(rng.uniform(0, 470), rng.uniform(0, 380), 100, 30) for _ in range(6)]
        taken = list(boxes)
        for box in boxes:
            taken.append(place_tag(TAG, box, taken, VIEW, lambda _: 0))
        tags = taken[len(boxes) :]
        assert all(VIEW.contains(tag) and not any(map(tag.intersects, boxes)) for tag in tags)
        assert not any(first.intersects(second) for first, second in combinations(tags, 2))


def test_a_tag_avoids_print_that_has_no_box(qapp):
    box = QRectF(200, 200, 150, 40)
    print_area = QRectF(150, 165, 250, 33)
    photo = QImage(VIEW.size().toSize(), QImage.Format.Format_RGB32)
    photo.fill("white")
    with QPainter(photo) as painter:
        for left in range(150, 400, 10):
            painter.fillRect(left, 165, 4, 33, "black")
    edges = EdgeMap(photo)
    assert place_tag(TAG, box, [box], VIEW, lambda _: 0).intersects(print_area)
    assert not place_tag(TAG, box, [box], VIEW, lambda area: edges.strength(area, VIEW)).intersects(print_area)


def test_a_key_hides_the_tags_and_brings_them_back(user, monkeypatch):
    user.label((100, 100), (200, 140), "12")
    painted = []
    monkeypatch.setattr("meterstudio.gui.photo_view.paint_tag", lambda _, __, text, *___, **____: painted.append(text))
    for expected in ("Tags are hidden", "counter · 12"):
        user.press("H")
        painted.clear()
        user.tab.canvas.redraw()
        user.tab.canvas.grab()
        assert painted == [expected]


def test_a_boxs_own_range_shows_in_its_tag():
    dial = LabelClass("boiler", Kind.DIAL, scale=Scale("bar", maximum=10))
    box = Box(dial.id, 0, 0, 9, 9, reading="4", scale=Scale(maximum=16))
    assert box_tag(box, dial) == "boiler · 4 · 0 to 16 bar"


def test_a_doubtful_result_is_listed_first_with_its_advice(qtbot):
    counter = LabelClass("counter", Kind.DIGITS)
    sure = Result(counter, (0, 0, 9, 9), 1, reading="1", needs_review=False)
    doubtful = Result(counter, (0, 50, 9, 59), 1, reading="2", doubts=(Doubt.TOO_SMALL,))
    table = ResultTable(editable=False)
    qtbot.addWidget(table)
    table.show_results([sure, doubtful])
    assert table.item(0, 1).text() == "2"
    assert table.item(0, 3).text().endswith(Doubt.TOO_SMALL.advice)


def test_a_place_beside_the_photo_has_no_clutter():
    photo = QImage(300, 200, QImage.Format.Format_RGB32)
    photo.fill("white")
    assert EdgeMap(photo).strength(QRectF(0.5, 10.5, 40, 20), QRectF(100.3, 0.3, 300, 200)) == 0
