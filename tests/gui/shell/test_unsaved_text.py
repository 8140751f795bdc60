"""Text that could not be saved outlives the screens that held it."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog

from ebbtide.folders import data_folder
from tests.gui.driving import click, fill, find, open_dialog, press, shown_window
from tests.playing import named


def type_refused(window, name, text):
    window.controller.show("Roster", named(window.controller.state, name))
    fill(window, "Damage of weapon 1", text)


def handed_back(window):
    dialog = open_dialog(window)
    text = find(dialog, "Unsaved text").toPlainText()
    click(dialog, "Close")
    return text.splitlines()


def dialogs(window):
    return [one for one in window.findChildren(QDialog) if one.isVisible()]


def test_closing_the_campaign_hands_back_what_was_refused_on_each_sheet(window):
    type_refused(window, "Bo", "2d and a bite")
    type_refused(window, "Cy", "3d or so")
    window.close_campaign()
    assert {"2d and a bite", "3d or so"} <= set(handed_back(window))


def test_notes_typed_after_the_file_has_gone_are_shown_once_at_the_next_launch(window, qtbot):
    window.controller.show("Roster", named(window.controller.state, "Bo"))
    window.controller.campaign.path.write_bytes(b"")
    fill(window, "Notes", "He owes the ferryman.")
    window.close()
    again = shown_window(qtbot)
    again.close_campaign()
    assert "He owes the ferryman." in handed_back(again)
    again.close_campaign()
    assert dialogs(again) == []
    [kept] = (data_folder() / "Unsaved text").iterdir()
    assert "He owes the ferryman." in kept.read_text(encoding="utf-8")


def test_changing_the_text_size_hands_it_back_too(window):
    type_refused(window, "Bo", "2d and a bite")
    window.change_look("text_size", "110")
    assert "2d and a bite" in handed_back(window)


def test_text_that_was_dropped_is_not_handed_back(window):
    type_refused(window, "Bo", "2d")
    find(window, "Damage of weapon 1").setFocus()
    press("Escape")
    window.close_campaign()
    assert dialogs(window) == []


def test_where_no_file_can_be_written_it_is_shown_before_the_window_closes(window):
    (data_folder() / "Unsaved text").touch()
    type_refused(window, "Bo", "2d and a bite")
    seen = []
    QTimer.singleShot(0, lambda: seen.extend(handed_back(window)))
    window.close()
    assert "2d and a bite" in seen
