import pytest

from tests.gui.driving import find, open_dialog, press, type_text
from tests.gui.fighting import notice, points, start_ambush, who


@pytest.fixture
def bar(window):
    start_ambush(window)
    press("Ctrl+K")
    return window.view.command_bar


def test_a_line_is_previewed_and_then_played(window, bar):
    type_text("bo damage 9 shrug block 0")
    assert "HP 22 → 18" in bar.preview.text()
    assert who(window, "Bo").hp == 22
    press("Return")
    assert who(window, "Bo").hp == 18


def test_the_window_asks_what_a_line_leaves_open(window, bar):
    type_text("cy attack reef crab 2 rolled 14\n5\n")
    assert who(window, "Reef Crab 2").hp == 5


def test_tab_completes_names_moves_and_arguments(bar):
    type_text("an")
    press("Tab")
    type_text("att")
    press("Tab")
    type_text("reef c")
    press("Down", "Down", "Tab")
    assert bar.text() == "Ana Marín attack Reef Crab 2 "


def test_a_line_without_a_name_is_about_the_selected(window, bar):
    type_text("aim\n")
    assert points(window, "Ana", "focus") == 5


def test_a_near_miss_is_kept_with_a_suggestion(window, bar):
    type_text("bo dammage 9\n")
    assert "Did you mean 'damage'?" in notice(window)
    assert bar.text() == "bo dammage 9"


def test_up_recalls_earlier_lines(window, bar):
    type_text("di heal 2\n")
    press("Ctrl+K", "Up", "Return")
    assert who(window, "Di").hp == 13


def test_undo_works_as_a_line_and_as_a_key(window, bar):
    type_text("di heal 2\n")
    press("Ctrl+K", "Ctrl+Z")
    assert who(window, "Di").hp == 9
    type_text("redo\n")
    assert who(window, "Di").hp == 11


@pytest.mark.parametrize(
    ("typed", "workspace", "name"),
    [("stalker", "Prep", "Brine Stalker"), ("ambush", "Prep", "Reef Ambush"), ("marin", "Roster", "Ana Marín")],
)
def test_it_finds_things(window, bar, typed, workspace, name):
    type_text(f"{typed}\n")
    assert window.view.current == workspace
    assert find(window, "Name").text() == name


def test_it_finds_a_rule(window, bar):
    type_text("failure matrix\n")
    assert window.view.current == "Rules"


@pytest.mark.parametrize("typed, title", [("party level up", "Level up"), ("back from paper", "Back from paper")])
def test_the_name_of_a_dialog_opens_it(window, bar, typed, title):
    type_text(f"{typed}\n")
    assert open_dialog(window).windowTitle() == title and window.view.current != "Rules"


def test_a_told_link_reads_as_its_words(window, bar):
    type_text("tell [[Bo]] sees [[The Keeper|a shadow]].\n")
    assert [line.text for line in window.controller.campaign.next_undo().lines] == ["Bo sees a shadow."]


def test_a_line_that_is_typed_on_another_screen_is_acknowledged(window):
    window.go("Roster")
    press("Ctrl+K")
    type_text("Bo rename Bosun\n")
    assert notice(window) == "Done: Rename Bo to Bosun"
    press("Ctrl+K")
    type_text("undo\n")
    assert notice(window).startswith("Undone")


def test_a_refused_move_says_why_and_does_not_leave_for_the_rule_book(window):
    window.go("Play")
    press("Ctrl+K")
    type_text("resolve\n")
    assert window.view.current == "Play" and "fight" in notice(window)


def test_a_prompt_has_its_boxes_before_it_is_next_painted(window, bar):
    window.controller.run_line("cy attack reef crab 2")
    assert window.view.prompt.inputs[0].isVisible()
