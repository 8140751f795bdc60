import threading
import time

import pytest
import shiboken6
from PySide6.QtWidgets import QWidget

from ebbtide import Refusal
from ebbtide_gui.panels.forecast.runner import Runner
from ebbtide_gui.services.tasks import Job, stop_all
from tests.gui.driving import click


def for_ever(watch):
    while True:
        watch(0.5)
        time.sleep(0.001)


@pytest.fixture
def runner(shown):
    runner = Runner(shown(QWidget()))
    runner.results = results = []
    runner.finished.connect(lambda result: results.append(result))
    return runner


def test_work_runs_off_the_gui_thread_and_only_once_for_a_question(qtbot, runner):
    for _ in range(2):
        runner.ask("where", lambda watch: threading.current_thread())
        qtbot.waitUntil(lambda: not runner.busy)
    assert len(runner.results) == 1
    assert runner.results[0] is not threading.main_thread()


def test_a_result_that_is_overtaken_is_dropped(qtbot, runner):
    late = threading.Event()
    runner.ask("old", lambda watch: late.wait(5) and "old")
    runner.ask("new", lambda watch: "new")
    late.set()
    qtbot.waitUntil(lambda: not runner.busy and not Job.running)
    qtbot.wait(50)
    assert runner.results == ["new"]


def test_hiding_stops_the_work_and_showing_takes_it_up_again(qtbot, runner):
    runner.ask("long", for_ever)
    runner.parent().hide()
    qtbot.waitUntil(lambda: not Job.running)
    runner.ask("short", lambda watch: "done")
    qtbot.wait(50)
    assert runner.results == []
    runner.parent().show()
    qtbot.waitUntil(lambda: runner.results == ["done"])


def test_a_long_run_shows_progress_and_can_be_stopped(qtbot, runner):
    with qtbot.waitSignal(runner.slow):
        runner.ask("long", for_ever)
    with qtbot.waitSignal(runner.stopped):
        click(runner.bar, "Stop")
    qtbot.waitUntil(lambda: not Job.running)
    assert runner.bar.isHidden()


def test_a_refusal_comes_back_as_words(qtbot, runner):
    def refuse(watch):
        raise Refusal("Nobody is present.")

    with qtbot.waitSignal(runner.refused) as signal:
        runner.ask("refused", refuse)
    assert signal.args == ["Nobody is present."]


def test_the_thread_ends_with_its_widget_or_with_the_program(qtbot, runner):
    owner = QWidget()
    owner.show()
    Runner(owner).ask("long", for_ever)
    assert Job.running
    shiboken6.delete(owner)
    qtbot.waitUntil(lambda: not Job.running)
    runner.ask("long", for_ever)
    stop_all()
    assert not Job.running
