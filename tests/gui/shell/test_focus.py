"""Keys go where the GM is looking."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabBar

from ebbtide.model.library import library_of
from ebbtide_gui.dialogs.library.editing import EntryDialog
from tests.gui.driving import fill, find, open_dialog, press, type_text
from tests.gui.fighting import do, who


def test_space_undoes_nothing_after_the_field_that_had_the_keys_is_hidden(window):
    do(window, 'encounter Ambush add "Reef Crab"')
    window.resize(1000, 700)
    prep = window.go("Prep", who(window, "Ambush"))
    find(prep, "Add enemies").setFocus()
    tabs = next(bar for bar in prep.findChildren(QTabBar) if bar.isVisible() and bar.tabText(1) == "Forecast")
    QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(1).center())
    before = window.controller.state
    press("Space")
    assert window.controller.state is before and not window.view.top_bar.isAncestorOf(QApplication.focusWidget())


def test_a_move_that_waits_for_dice_takes_no_keys_from_a_sheet_being_edited(window):
    do(window, 'encounter Ambush add "Reef Crab"')
    window.controller.run_line("start Ambush level medium")
    roster = window.go("Roster", who(window, "Bo"))
    fill(roster, "Player", "Sam")
    type_text("River rogue\t")
    assert window.controller.pending and window.controller.state.fight is None
    assert who(window, "Bo").species == "River rogue"


@pytest.mark.parametrize(("field", "typed"), [("Sentence", "One enemy. 7 damage."), ("Name", "Ember")])
def test_esc_in_the_library_dialog_keeps_what_is_being_typed(window, field, typed):
    do(window, "new power Spark: One enemy. 1 damage.")
    power = library_of(window.controller.state).power("Spark")
    EntryDialog(window.controller, window, power).open()
    dialog = open_dialog(window)
    find(dialog, field).setFocus()
    press("Ctrl+A")
    type_text(typed)
    press("Escape")
    now = library_of(window.controller.state).powers[power.id]
    assert not any(one.isVisible() for one in window.findChildren(EntryDialog))
    assert (now.name, now.steps[0].amount) == (("Ember", "1") if field == "Name" else ("Spark", "7"))


def test_esc_in_the_library_dialog_says_what_cannot_be_read_before_it_drops_it(window):
    EntryDialog(window.controller, window, library_of(window.controller.state).condition("Stun")).open()
    dialog = open_dialog(window)
    sentence = find(dialog, "Sentence")
    stored = sentence.toPlainText()
    sentence.setFocus()
    type_text("?wobbles")
    press("Escape")
    assert dialog.isVisible() and "wobbles" in sentence.toPlainText()
    press("Escape")
    assert dialog.isVisible() and sentence.toPlainText() == stored
