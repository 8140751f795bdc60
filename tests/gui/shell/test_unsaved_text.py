"""Text that could not be saved outlives the screens that held it."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog

from ebbtide.folders import data_folder
from ebbtide.model.library import library_of
from ebbtide_gui.dialogs.library.editing import EntryDialog
from tests.gui.driving import click, click_row, fill, find, open_dialog, press, shown_window, type_text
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


def test_the_library_dialog_stays_open_over_refused_text_and_hands_back_what_is_being_typed(window):
    EntryDialog(window.controller, window, library_of(window.controller.state).condition("Stun")).open()
    dialog = open_dialog(window)
    fill(dialog, "Sentence", "wobbles about")
    find(dialog, "Name").setFocus()
    press("Escape")
    dialog.close()
    assert dialog.isVisible() and find(dialog, "Sentence").hasFocus()
    type_text("!?")
    typed = find(dialog, "Sentence").toPlainText()
    window.close_campaign()
    assert typed in handed_back(window)


def test_a_refused_house_rule_waits_under_its_topic_and_is_handed_back(window):
    def turn_to(topic):
        click_row(find(rules, "Topics"), find(rules, "Topics").items.index_of(topic).row())

    rules = window.go("Rules")
    rules.tabs.setCurrentIndex(1)
    turn_to("Loot")
    fill(rules, "Loot table, row 2: recovery", "a warm meal")
    turn_to("Forge")
    turn_to("Loot")
    assert find(rules, "Loot table, row 2: recovery").text() == "a warm meal"
    fill(rules, "Loot table, row 3: recovery", "a nap")
    click(rules, "Add a row to Loot table")
    turn_to("Forge")
    window.close_campaign()
    assert {"a warm meal", "a nap"} <= set(handed_back(window))
