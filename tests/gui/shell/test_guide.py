import pytest
from PySide6.QtWidgets import QPushButton

from ebbtide_gui.shell.guide.checklist import Checklist
from tests.gui.driving import click, click_row, find, open_dialog, pick, press, shown_window, texts, type_text
from tests.gui.fighting import click_on


@pytest.fixture
def launched(qtbot):
    window = shown_window(qtbot)
    window.start()
    yield window
    window.close()


def ticks(window):
    steps = window.view.guide.findChild(Checklist).steps
    return [step.accessibleDescription() == "Done" for step in steps]


def back_to(window):
    window.activateWindow()
    return find(window, "Guide")


def roll_through(window):
    while window.controller.pending:
        press("R" if window.view.prompt.roll.isVisible() else "Return")


def test_under_fifteen_clicks_or_entries_lead_to_ones_own_attack_and_the_list_ticks_itself(
    launched, choose_file, tmp_path
):
    window, count = launched, []

    def act(action, *arguments):
        count.append(action(*arguments))

    act(click, window, "New campaign…")
    open_dialog(window)
    act(type_text, "Salt and Rope\n")
    window.controller.dice.seed(1)
    assert ticks(window) == [False] * 4
    act(click, back_to(window), "Add the party")
    open_dialog(window)
    act(type_text, "Mara, Tom, Wren\n")
    assert ticks(window) == [True, False, False, False]
    act(click, back_to(window), "Pick an encounter")
    act(click, open_dialog(window), "Add")
    assert ticks(window) == [True, True, False, False]
    act(click, back_to(window), "Run it")
    assert "how full the party's pools are" in texts(window.view.guide)
    act(press, "Return")
    act(press, "R")
    assert ticks(window) == [True, True, True, False]
    act(press, "1")
    act(press, "A")
    act(click_on, window.view.workspaces["Fight"], "Mudskip Poacher 1")
    act(type_text, "2\n")
    roll_through(window)
    attack = window.controller.campaign.next_undo()
    assert (attack.move, attack.lines[0].who, attack.throws[0].faces) == ("attack", "Mara", (2,))
    assert len(count) < 15

    click(back_to(window), "Print the sheets")
    choose_file(tmp_path / "sheets.pdf")
    click(open_dialog(window), "Save PDF…")
    assert (tmp_path / "sheets.pdf").read_bytes().startswith(b"%PDF")
    path = window.controller.campaign.path
    window.close_campaign()
    window.open_file(path)
    assert ticks(window) == [True] * 4
    click(back_to(window), "Done")
    window.close_campaign()
    window.open_file(path)
    assert window.view.guide.isHidden()


def test_a_campaign_under_way_has_no_guide_until_it_is_asked_for_and_undo_unticks(window):
    assert window.view.guide.isHidden()
    pick(window.menuBar(), "Help", "First steps")
    window.controller.run_line("improvise")
    back_to(window)
    roll_through(window)
    assert ticks(window)[2]
    window.controller.undo()
    assert not ticks(window)[2]


def test_the_guided_fight_goes_on_as_each_step_is_done(launched):
    window = launched
    click(window, "Open the sample")
    window.controller.dice.seed(1)
    guide, fight = back_to(window), window.view.workspaces["Fight"]

    def at():
        return texts(guide).partition("\n")[0]

    assert at() == "1 of 8"
    click_row(fight.between.encounters, 0)
    assert at() == "2 of 8"
    press("Esc")
    assert at() == "1 of 8"
    click_row(fight.between.encounters, 0)
    press("Return", "R")
    assert at() == "3 of 8"
    assert "then A to attack" in texts(guide)
    press("3", "A")
    click_on(fight, "Mudskip Poacher 1")
    roll_through(window)
    assert at() == "4 of 8"
    press("U")
    assert at() == "5 of 8"
    press("Space")
    roll_through(window)
    assert at() == "6 of 8"
    press("1", "F2")
    click_on(fight, "Mudskip Poacher 1")
    roll_through(window)
    assert at() == "7 of 8"
    click(guide, "Next")
    press("L")
    assert "That is a fight" in texts(guide)


def test_the_guided_fight_can_be_skipped_and_fits_a_small_window(launched):
    window = launched
    click(window, "Open the sample")
    window.change_look("text_size", "150")
    window.resize(1000, 600)
    click(back_to(window), "Skip the guide")
    assert window.view.guide.isHidden()
    window.begin_guide("checklist")
    buttons = [one for one in back_to(window).findChildren(QPushButton) if one.isVisible()]
    assert len(buttons) == 5
    assert all(one.width() >= one.whole_width() for one in buttons)
    assert window.width() == 1000
