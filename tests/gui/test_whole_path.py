from itertools import islice

from helpers import sample, sample_copy
from PySide6.QtGui import QGuiApplication, QImage
from zeros import readings_of, with_lost_zeros

from meterstudio.gui.train.tab import TrainTab
from meterstudio.kinds.digits import stepped
from meterstudio.project.runs import active_run, list_runs


def end_by_steps(monkeypatch, steps):
    options = TrainTab._options
    monkeypatch.setattr(TrainTab, "_options", lambda tab: [*options(tab), f"--iterations={steps}"])


def test_create_add_draw_type_train_drop_read(launch, monkeypatch):
    end_by_steps(monkeypatch, 20)
    *examples, (unseen, answer) = [(file, boxes["counter"]) for file, boxes in islice(sample("wheel-counters"), 13)]
    user = launch()
    user.window.projects.new.trigger()
    user.dialog().accept()
    user.drop(*(file for file, _ in examples))
    workspace, folder = user.window.workspace, user.saved.folder

    workspace.show_tab("Train")
    train = workspace.train_tab
    user.click(train.train_button)
    user.wait(lambda: "5 more photos" in train.status.text())

    workspace.show_tab("Label")
    user.press("Esc")
    for _, box in examples:
        # Looser than the starter models box, so that matching it takes learning.
        left, top, right, bottom = box.bounds
        user.label((left - 14, top - 14), (right + 14, bottom + 14), box.reading)
        user.press("D")
    workspace.show_tab("Train")
    train.seconds.setValue(3600)
    user.click(train.train_button)
    user.wait(lambda: train.history.current and len(train.history.current.curve) > 0, 300)
    assert "left" in train.time_left.text()
    workspace.show_tab("Label")
    user.press("Space")
    assert user.saved.labels(list(user.saved.photos)[-1]).checked
    workspace.show_tab("Train")
    user.wait(train.train_button.isVisible, 300)
    assert len(train.curves.lines["validation_loss"].getData()[0]) > 1
    run = active_run(folder)
    assert run.figures["map50_95"] > run.curve[0]["map50_95"] + 0.15

    user.drop(unseen)
    assert workspace.title == "Predict"
    assert user.results()[0][1] in [f"{stepped(answer.reading, step)} m³" for step in (-1, 0, 1)]
    card = workspace.predict_tab.card
    assert (card.classes.text(), card.photos.text(), card.accuracy.text()) == ("1", "10", f"{run.figures['exact']:.0%}")


def test_stop_keeps_the_best_and_resume_goes_on_with_the_same_run(launch, tmp_path):
    user = launch(folder := sample_copy("wheel-counters", tmp_path / "counters"))
    user.window.workspace.show_tab("Train")
    train = user.window.workspace.train_tab
    user.click(train.train_button)
    user.wait(lambda: train.history.current, 60)
    user.click(train.stop_button)
    user.wait(train.train_button.isVisible, 60)
    (stopped,) = list_runs(folder)
    assert "Stopped" in train.status.text() and stopped.can_resume
    user.click(train.history.resume_button)
    user.wait(lambda: len(train.history.current.curve) > len(stopped.curve), 60)
    user.window.close()
    (run,) = list_runs(folder)
    assert user.window.training.folder is None
    assert run.curve[: len(stopped.curve)] == stopped.curve and run.model != stopped.model


def test_lost_zeros_are_offered_back_before_training_and_a_starved_run_says_so(launch, project, monkeypatch):
    end_by_steps(monkeypatch, 1)
    truth = with_lost_zeros(project)
    project.close()
    user = launch(project.folder)
    user.window.workspace.show_tab("Train")
    train = user.window.workspace.train_tab
    user.click(train.train_button)
    user.wait(lambda: "Not started" in train.status.text(), 120)
    assert not list_runs(project.folder)
    user.dialog().accept()
    user.wait(train.history.problems.isVisible, 300)
    assert readings_of(user.saved) == truth
    assert "too little time" in train.history.problems.text() and "zeros" not in train.history.problems.text()
    assert "was not put in use" in train.history.verdict.text() and "starter" in train.history.in_use.text()


def test_with_no_project_a_pasted_gauge_gives_its_value_and_follows_a_typed_range(launch):
    file, boxes = list(sample("pressure-gauges"))[1]
    user = launch()
    user.window.workspace.show_tab("Predict")
    tab = user.window.workspace.predict_tab.photo
    user.wait(tab.isVisible)
    QGuiApplication.clipboard().setImage(QImage(file))
    user.press("Ctrl+V")
    value, unit = user.results()[0][1].split()
    assert abs(float(value) - float(boxes["pressure"].reading)) < 0.3 and unit == "bar"
    assert tab.view.results[0].dial.span > 0
    user.wait(lambda: tab.view.shown)
    tab.range_end.setFocus()
    user.type("20")
    assert abs(float(user.results()[0][1].split()[0]) - 2 * float(boxes["pressure"].reading)) < 0.6
    assert not tab.view.grab().isNull()
    QGuiApplication.clipboard().clear()


def test_a_project_photo_dropped_on_the_left_shows_its_labels(launch, tmp_path, photos):
    file, boxes = list(sample("wheel-counters"))[5]
    user = launch(sample_copy("wheel-counters", tmp_path / "counters"))
    user.window.workspace.show_tab("Predict")
    tab = user.window.workspace.predict_tab.photo
    user.wait(tab.reference.isVisible)
    user.drop(file, on=tab.reference)
    assert [box for box, _ in tab.reference.view.boxes] == [boxes["counter"]]
    user.drop(photos[0], on=tab.reference)
    assert "not in this project" in tab.reference.view.placeholder
    user.drop(photos[0], on=tab.view)
    assert all(row[3] != "Sure" for row in user.results())
