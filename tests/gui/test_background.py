import gc
import threading
import weakref

import pytest
from PySide6.QtCore import QObject

from meterstudio import UserError
from meterstudio.gui import photo_cache, pictures
from meterstudio.gui.background import Worker
from meterstudio.gui.label import tab as label_tab


@pytest.fixture
def worker(qapp):
    owner = QObject()
    yield (made := Worker(owner))
    made.close()


def until_cancelled(job):
    job.sleep(60)
    return "partial"


def refuse():
    raise UserError("no")


def test_a_cancelled_job_still_delivers_what_it_has(worker):
    delivered = []
    worker.start(until_cancelled, delivered.append)
    worker.cancel_all()
    worker.drain()
    assert delivered == ["partial"]


def test_stale_jobs_deliver_neither_results_nor_failures(worker):
    delivered, finished = [], threading.Event()
    worker.submit(refuse, delivered.append, delivered.append)
    worker.submit(lambda: "old", delivered.append)
    worker.submit(finished.set, delivered.append)
    finished.wait()
    worker.discard_all()
    worker.submit(lambda: "new", delivered.append)
    worker.drain()
    assert delivered == ["new"]


def test_a_stale_job_that_has_not_begun_never_runs(worker):
    ran = []
    worker.start(until_cancelled, ran.append)
    worker.submit(lambda: ran.append("queued"), ran.append).discard()
    worker.discard_all()
    worker.drain()
    assert ran == []


def test_a_change_of_theme_lets_a_running_job_finish_and_keeps_its_report(user):
    window, release, old = user.window, threading.Event(), user.window.workspace

    def work(progress):
        release.wait(20)
        return "finished" if progress(1, 1) else "cancelled"

    window.jobs.run("Working", work, window.notices.say)
    window.appearance.actions["dark"].trigger()
    user.qtbot.wait(20)
    release.set()
    user.wait(lambda: window.workspace is not old and user.tab)
    user.wait(window.notices.isVisible)
    assert window.notices.text.text() == "finished"


def test_a_box_that_is_asked_for_opens_once_its_slow_photo_has_arrived(user, monkeypatch):
    user.label((10, 10), (100, 40), "12")
    session = user.window.project_manager.session
    photo, (box,) = user.tab.box_editor.photo, user.tab.box_editor.boxes
    user.press("D", "D")
    release, load = threading.Event(), pictures.load
    monkeypatch.setattr(pictures, "load", lambda *arguments: release.wait(20) and load(*arguments))
    monkeypatch.setattr(photo_cache, "_HURRIED_PATIENCE", 0)
    session.show_asked.emit([photo.id], "", box.id)
    assert user.tab.box_editor.photo is None
    release.set()
    user.wait(user.tab.reading_editor.isVisible)
    assert user.tab.box_editor.photo == photo and user.tab.box_editor.chosen == [box]


def test_a_closed_project_is_freed_without_a_garbage_collection(user):
    project = weakref.ref(user.window.project_manager.session.project)
    user.window.workspace.show_tab("Review")
    gc.disable()
    try:
        user.window.projects.forget.trigger()
        user.wait(lambda: project() is None)
    finally:
        gc.enable()


def test_a_large_project_is_filtered_in_the_background_and_the_last_choice_wins(user, monkeypatch):
    monkeypatch.setattr(label_tab, "_PHOTOS_SIFTED_AT_ONCE", 0)
    user.label((10, 10), (100, 40), "12")
    everything = list(user.tab.photo_list.photos)
    user.tab.filter.show_view("unlabelled")
    user.wait(lambda: user.tab.photo_list.photos == everything[1:])
    user.tab.filter.show_view("labelled")
    user.tab.filter.show_view("all")
    user.qtbot.wait(50)
    assert user.tab.photo_list.photos == everything
