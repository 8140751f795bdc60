import logging
import sys
import threading

import pytest
from PySide6.QtWidgets import QApplication, QDialog

from ebbtide import Refusal
from ebbtide.moves.context import MoveContext
from ebbtide_gui.dialogs import unexpected_error
from ebbtide_gui.widgets.buttons import Button
from tests.gui.driving import click, texts
from tests.playing import named

pytestmark = pytest.mark.qt_no_exception_capture


@pytest.fixture
def install(monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    monkeypatch.setattr(logging.getLogger("ebbtide"), "handlers", [])
    unexpected_error._messenger.cache_clear()
    return unexpected_error.install


def dialogs():
    QApplication.processEvents()
    return [one for one in QApplication.topLevelWidgets() if isinstance(one, QDialog) and one.isVisible()]


def set_off(action):
    Button("Go", action).click()


def test_an_error_in_a_move_is_logged_and_play_goes_on(window, install, monkeypatch):
    install()
    state = window.controller.state
    with monkeypatch.context() as patch:
        patch.setattr(MoveContext, "say", lambda *arguments: 1 / 0)
        set_off(lambda: window.controller.run_line("Bo set hp 5"))
    [dialog] = dialogs()
    assert "Your campaign is safe" in texts(dialog)
    assert "ZeroDivisionError" not in texts(dialog)
    assert "ZeroDivisionError" in unexpected_error.log_path().read_text(encoding="utf-8")
    click(dialog, "Copy the details")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    click(dialog, "Carry on")
    assert window.controller.state is state
    window.controller.run_line("Bo set hp 5")
    assert named(window.controller.state, "Bo").hp == 5


def test_an_error_on_another_thread(install):
    install()
    thread = threading.Thread(target=lambda: [][0])
    thread.start()
    thread.join()
    [dialog] = dialogs()
    click(dialog, "Carry on")
    assert "IndexError" in unexpected_error.log_path().read_text(encoding="utf-8")


def test_errors_that_keep_coming_make_one_dialog(install):
    install()
    errors = [lambda: 1 / 0, lambda: [][0]]
    for error in errors * 5:
        set_off(error)
    [dialog] = dialogs()
    click(dialog, "Carry on")
    set_off(errors[0])
    assert dialogs() == []
    assert unexpected_error.log_path().read_text(encoding="utf-8").count("Traceback") == 2


def test_a_refusal_that_nothing_caught_is_shown_in_its_own_words(install):
    def refuse():
        raise Refusal("The <b>tide</b> is out.")

    install()
    set_off(refuse)
    [dialog] = dialogs()
    assert "The <b>tide</b> is out." in texts(dialog)
    click(dialog, "OK")


def test_a_log_that_cannot_be_written_is_no_second_error(install, tmp_path):
    (tmp_path / "home").write_text("A file where the folder should be")
    install()
    set_off(lambda: 1 / 0)
    [dialog] = dialogs()
    assert "The log could not be written" in texts(dialog)
    click(dialog, "Carry on")


def test_a_full_log_makes_way(install):
    install()
    log = unexpected_error.log_path()
    log.parent.mkdir(exist_ok=True)
    log.write_bytes(b"x" * 1_000_001)
    logging.getLogger("ebbtide.campaign").warning("No backup was made.")
    assert log.read_text(encoding="utf-8").splitlines()[1:] == ["No backup was made.", ""]
    assert log.with_name("errors.old.log").stat().st_size == 1_000_001
