import shutil
import subprocess
import sysconfig
from pathlib import Path
from string import Formatter

import pytest
from helpers import add_photos
from lxml import etree
from PySide6.QtCore import QPoint, Qt, QTranslator
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

import meterstudio
from meterstudio import RESOURCES
from meterstudio.formats.archive import write_archive
from meterstudio.formats.exporting import ExportJob
from meterstudio.formats.merging import Side
from meterstudio.gui import theme
from meterstudio.kinds import Kind, LabelClass
from meterstudio.project.model import Box, Labels
from meterstudio.project.store import Project, copy_project


def listed(user):
    return [photo.name for photo in user.tab.photo_list.photos]


def test_several_boxes_move_copy_and_go_together(user):
    for left in (10, 110, 210):
        user.label((left, 20), (left + 60, 60), str(left))
    user.drag((2, 2), (190, 90), modifier=Qt.KeyboardModifier.ShiftModifier)
    user.drag((240, 40), (240, 40), modifier=Qt.KeyboardModifier.ControlModifier)
    user.drag((40, 40), (0, 140))
    assert [(round(box.x), round(box.y)) for box in user.saved_boxes()] == [(0, 120), (100, 120), (210, 20)]
    user.press("Ctrl+C", "Del", "D", "Ctrl+V", "Ctrl+V")
    assert len(user.saved_boxes(0)) == 1 and [(round(box.x), box.reading) for box in user.saved_boxes(1)] == [
        (0, None),
        (100, None),
    ]
    user.press("D", "P")
    for reading in ("5", "6"):
        user.type(reading)
        user.press("Return", "Return")
    user.press("Esc")
    assert [box.reading for box in user.saved_boxes(2)] == ["5", "6"]


def test_classes_hide_and_merge(user):
    session, panel = user.window.project_manager.session, user.tab.classes
    user.label((10, 10), (100, 40), "12")
    session.put_class(other := LabelClass("other", Kind.DIGITS))
    user.press("2")
    user.label((10, 100), (100, 140), "34")
    panel.list.item(0).setCheckState(Qt.CheckState.Unchecked)
    user.press("Ctrl+A", "Down")
    assert [round(box.y) for box in user.saved_boxes()] == [10, 101] and len(user.tab.canvas.boxes) == 1
    panel.choose(session.project.classes[0])
    panel.merge_action.trigger()
    user.dialog().accept()
    assert user.saved.classes == (other,) and [(b.class_id, b.reading) for b in user.saved_boxes()] == [
        (other.id, "12"),
        (other.id, "34"),
    ]
    session.history.undo()
    assert len({box.class_id for box in user.saved_boxes()}) == 2


def test_brightness_and_the_magnifier_change_only_the_view(user):
    canvas = user.tab.canvas

    def pixels():
        image = canvas.grab().toImage()
        return [image.pixelColor(canvas.rect().center() + QPoint(offset, 7)).lightness() for offset in range(0, 90, 9)]

    plain = pixels()
    user.tab.tools.brightness.setValue(80)
    assert sum(pixels()) > sum(plain)
    user.tab.tools.brightness.setValue(0)
    user.press("M")
    QTest.mouseMove(canvas, canvas.rect().center() + QPoint(0, 7))
    assert pixels()[3::3] == pytest.approx(plain[1:4], abs=6)


def test_filtering_searching_removing_and_restoring(user):
    user.label((10, 10), (100, 40), "00925")
    user.press("D")
    user.label((10, 10), (100, 40), "")
    for view, names in (
        ("unlabelled", ["2.png"]),
        ("unread", ["1.png"]),
        ("checked", []),
        ("all", ["0.png", "1.png", "2.png"]),
    ):
        user.tab.filter.show_view(view)
        assert listed(user) == names
    for words, names in (("092", ["0.png"]), ("2.PNG", ["2.png"])):
        user.tab.filter.search.setText(words)
        user.wait(lambda names=names: listed(user) == names)
    user.tab.filter.show_view("all")
    user.tab.photo_list.go_to(0)
    user.press("Ctrl+Del")
    assert (
        listed(user) == ["1.png", "2.png"]
        and user.tab.box_editor.photo.name == "1.png"
        and len(user.saved.removed) == 1
    )
    user.tab.filter.show_view("removed")
    user.press("Ctrl+Del")
    assert user.saved_boxes()[0].reading == "00925" and not listed(user)


def test_moved_photos_are_found_again(launch, project, photos, tmp_path):
    add_photos(project, photos, link=True)
    project.close()
    moved = shutil.move(photos[0].parent, tmp_path / "moved")
    user = launch(project.folder)
    assert "Find moved photos" in user.tab.canvas.placeholder
    user.tab.photo_actions.relink(moved)
    user.wait(lambda: user.tab.canvas.shown)
    assert all(Path(photo.path).parent == moved for photo in user.saved.photos.values())


def test_a_changed_key_works_at_once_and_a_clash_is_refused(user):
    user.press("F1")
    dialog = user.dialog()
    for key in ("W", "N"):
        dialog.fields["next"].setKeySequence(QKeySequence(key))
        dialog.fields["next"].editingFinished.emit()
        assert ("Draw a box" in dialog.problem.text()) == (key == "W")
    dialog.reject()
    user.press("D", "N")
    assert user.tab.photo_list.currentIndex().row() == 1


def test_theme_and_language_change_at_once(user):
    user.label((10, 10), (100, 40), "12")
    user.press("D")
    for choice in ("light", "zh_CN", "en", "dark"):
        old = user.window.workspace
        user.window.appearance.actions[choice].trigger()
        user.wait(lambda old=old: user.window.workspace is not old and user.tab)
        workspace = user.window.workspace
        assert (workspace.tabText(0) == "标注") == (choice == "zh_CN") and user.tab.box_editor.photo.name == "1.png"
        assert (theme.colour("panel").lightness() > 128) == (choice != "dark")
    user.window.project_manager.session.history.undo()
    assert user.saved_boxes()[0].reading is None


LUPDATE = shutil.which("pyside6-lupdate", path=sysconfig.get_path("scripts"))


@pytest.mark.skipif(not LUPDATE, reason="The installer's Python has none of Qt's tools.")
def test_every_text_has_its_chinese_with_the_same_blanks(tmp_path):
    sources = sorted(Path(meterstudio.__file__).parent.rglob("*.py"))
    subprocess.run([LUPDATE, *sources, "-ts", tmp_path / "now.ts"], check=True)
    compiled = QTranslator()
    assert compiled.load(str(RESOURCES / "translations/zh_CN.qm"))
    written = {
        m.findtext("source"): m.findtext("translation")
        for m in etree.parse(RESOURCES / "translations/zh_CN.ts").iter("message")
    }
    assert {node.text for node in etree.parse(tmp_path / "now.ts").iter("source")} == written.keys()

    def blanks(text):
        return {(name, form) for _, name, form, _ in Formatter().parse(text) if name is not None}

    assert [
        text
        for text, chinese in written.items()
        if not chinese or compiled.translate("", text) != chinese or blanks(text) != blanks(chinese)
    ] == []


def test_a_colleagues_archive_offers_a_merge_and_asks_about_the_conflict(user, tmp_path):
    user.label((10, 10), (100, 40), "1")
    ours = user.saved
    copy_project(ours.folder, tmp_path / "theirs", "Theirs")
    with Project(tmp_path / "theirs", writable=True) as theirs:
        theirs.change(
            labels={key: Labels((Box(ours.classes[0].id, 9, 9, 50, 20, reading="2"),)) for key in list(ours.photos)[:2]}
        )
        write_archive(
            ExportJob(theirs, lambda *_: True, False), archive := tmp_path / "theirs.meterstudio", models=False
        )
    user.press("Right")
    for _ in range(2):
        user.drop(archive)
        user.dialog().accept()
        user.wait(lambda: not user.window.jobs.busy)
        dialog = user.dialog()
        assert [text.text().splitlines()[0] for text in dialog.texts] == ["Reading: 1", "Reading: 2"]
        assert not dialog.confirm_button.isEnabled() and not user.saved_boxes(1)
        user.click(dialog.choices[Side.THEIRS])
        user.click(dialog.confirm_button)
        user.wait(lambda: not user.window.jobs.busy)
        assert [user.saved_boxes(index)[0].reading for index in (0, 1)] == ["2", "2"]
        user.window.project_manager.session.history.undo()


def test_an_exported_archive_opens_by_drop_where_the_project_is_unknown(user, tmp_path):
    user.label((10, 10), (100, 40), "007")
    user.press("Ctrl+E")
    user.dialog().accept()
    user.wait(lambda: "Wrote 3 photos and 1 box" in user.window.notices.text.text())
    user.window.projects.forget.trigger()
    user.drop(tmp_path / "project.meterstudio")
    assert user.saved.folder.parent == tmp_path / "home" and user.tab.canvas.boxes[0].reading == "007"
