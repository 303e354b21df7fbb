import json

from helpers import noise_photo

from meterstudio import SAMPLE_PROJECTS
from meterstudio.gui.welcome import Welcome
from meterstudio.project.store import Project


def names(user):
    listed = user.window.sidebar.list
    return [listed.item(row).text() for row in range(listed.count())]


def test_create_rename_duplicate_switch_remove_and_relaunch(launch, photos):
    user = launch()
    sidebar = user.window.sidebar
    projects = user.window.projects
    project_manager = user.window.project_manager
    for action, name in ((projects.new, "a/b"), (projects.rename, "<i>Street</i>, 7")):
        action.trigger()
        user.dialog().name.setText(name)
        user.dialog().accept()
    user.drop(*photos)
    projects.duplicate.trigger()
    user.dialog().accept()
    user.wait(lambda: len(names(user)) == 2)
    assert names(user) == ["<i>Street</i>, 7", "<i>Street</i>, 7 copy"] and len(user.saved.photos) == 3
    original, copy = project_manager.folders
    sidebar.list.clicked.emit(sidebar.list.model().index(0, 0))
    projects.forget.trigger()
    assert project_manager.session is None and Project(original).name == "<i>Street</i>, 7"
    user.drop(copy)
    user.window.close()
    again = launch()
    assert names(again) == ["<i>Street</i>, 7 copy"] and again.saved.folder == copy


def test_the_first_launch_offers_samples_and_opens_a_copy(launch):
    user = launch()
    user.click(user.window.workspace.findChild(Welcome).samples["Metering devices"])
    user.wait(lambda: user.tab)
    assert len(user.tab.canvas.boxes) == 7 and SAMPLE_PROJECTS not in user.saved.folder.parents


def test_a_dropped_folder_is_added_and_what_was_skipped_is_told(user, tmp_path, photos):
    noise_photo(tmp_path / "in/deep/new.webp", 50)
    (tmp_path / "in/broken.png").write_text("no")
    user.window.exchange.link.trigger()
    user.drop(tmp_path / "in")
    assert user.window.notices.text.text().startswith("Added 1 photo.") and len(user.window.notices.details) == 4
    assert user.tab.box_editor.photo.path == (tmp_path / "in/deep/new.webp").as_posix()
    user.wait(lambda: user.tab.photo_list.thumbnail(3))


def test_a_dropped_label_file_makes_a_project_and_can_be_undone(launch, photos):
    box = {"image_id": 1, "category_id": 1, "bbox": [5, 5, 50, 20], "attributes": {"reading": "01"}}
    coco = {"images": [{"id": 1, "file_name": "0.png"}], "categories": [{"id": 1, "name": "c"}], "annotations": [box]}
    (source := photos[0].with_name("labels.json")).write_text(json.dumps(coco))
    user = launch()
    user.drop(source)
    assert [box.reading for box in user.tab.canvas.boxes] == ["01"] and user.tab.canvas.hasFocus()
    user.press("Ctrl+Z")
    assert not user.saved_boxes()


def test_a_project_open_elsewhere_is_refused_in_words(launch, project):
    user = launch(project.folder)
    assert user.tab is None and "open in another" in user.window.notices.text.text()


def test_one_photo_dropped_on_the_label_tab_is_added_or_read_by_where_it_lands(user, tmp_path):
    user.drop(noise_photo(tmp_path / "added.png", 50), on=user.tab.canvas)
    user.drop(noise_photo(tmp_path / "read.png", 51), on=user.tab.boxes)
    assert [photo.name for photo in user.saved.photos.values()][3:] == ["added.png"]
    assert user.window.workspace.title == "Predict"
    user.wait(lambda: user.window.workspace.predict_tab.photo.view.shown)
