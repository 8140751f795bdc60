import gc
import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from ebbtide import Refusal
from ebbtide_gui.services.tasks import Task


@pytest.fixture
def task(qtbot):
    owner = QWidget()
    qtbot.addWidget(owner)
    yield Task(owner)


def outcome(qtbot, task, work):
    with qtbot.waitSignal(task.ended) as ended:
        task.start(work)
    return ended.args[0]


def test_the_collector_stays_on_and_a_widget_that_it_frees_dies_on_the_gui_thread(qtbot, task):
    died_on, held = [], [QWidget()]
    held[0].itself = held[0]
    QTimer(held[0]).start(1_000)
    held[0].destroyed.connect(lambda: died_on.append(threading.current_thread()), Qt.ConnectionType.DirectConnection)

    def collect(watch):
        held.clear()
        gc.collect()
        return gc.isenabled()

    assert outcome(qtbot, task, collect) is True
    qtbot.waitUntil(lambda: died_on == [threading.main_thread()])


def test_an_unexpected_error_ends_the_task_and_is_raised_on_the_gui_thread(qtbot, task):
    with qtbot.captureExceptions() as raised:
        assert isinstance(outcome(qtbot, task, lambda watch: 1 / 0), Refusal)
    assert [kind for kind, *_ in raised] == [ZeroDivisionError]
    assert not task.running
