import re
from pathlib import Path

import pytest
from PySide6.QtWidgets import QPushButton

from ebbtide import Campaign
from ebbtide_gui.panels.story.pin import Pin
from ebbtide_gui.shell.guide.checklist import Checklist
from tests.gui.driving import click, click_row, fill, find, open_dialog, pick, press, shown_window, texts, type_text
from tests.gui.fighting import click_on, row_of, who, whose_turn
from tests.gui.reading_notes import opened
from tests.paper import pdf_pages

WALK = Path(__file__).parents[3] / "docs" / "first-evening.md"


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


def test_the_manuals_walk_reaches_ones_own_attack_in_under_fifteen_clicks_or_entries(launched, choose_file, tmp_path):
    window, done = launched, []

    def clicks(root, name):
        done.append(name)
        click(root, name)

    def enters(text):
        done.append(text)
        type_text(f"{text}\n")

    def presses(*keys):
        done.extend(keys)
        press(*keys)

    clicks(window, "New campaign…")
    open_dialog(window)
    enters("Salt and Rope")
    controller = window.controller
    controller.dice.seed(1)
    assert ticks(window) == [False] * 4
    clicks(back_to(window), "Add the party")
    open_dialog(window)
    enters("Mara, Tom, Wren")
    assert ticks(window) == [True, False, False, False]
    clicks(back_to(window), "Pick an encounter")
    clicks(open_dialog(window), "Add")
    assert ticks(window) == [True, True, False, False]
    clicks(back_to(window), "Run it")
    assert "how full the party's pools are" in texts(window.view.guide)
    presses("Enter", "R")
    assert (ticks(window), controller.state.fight.name) == ([True, True, True, False], "Trouble on the Jetty")
    presses("1", "A")
    done.append("Mudskip Poacher")
    fight = window.view.workspaces["Play"]
    click_row(fight.order, fight.order.rows.rows.index(row_of(fight, "Mudskip Poacher 1")))
    enters("15")
    assert len(done) == 13

    enters("4")
    assert (who(window, "Mudskip Poacher 1").hp, controller.campaign.next_undo().lines[0].who) == (10 - 4, "Mara")
    presses("U")
    assert who(window, "Mudskip Poacher 1").hp == 10
    first = whose_turn(window)
    presses("Space")
    assert whose_turn(window) != first
    clicks(window, "Player screen")
    assert " is up. Round 1" in window.view.player_screen.accessibleDescription()
    back_to(window)
    clicks(window, "End and loot")
    loot = open_dialog(window)
    presses("R")
    clicks(loot, "Award")
    assert controller.state.party.stash["Common"] >= 6
    back_to(window)
    clicks(window, "Roster")
    done.append("Player")
    fill(window, "Player", "Sam")
    clicks(back_to(window), "Print the sheets")
    choose_file(tmp_path / "sheets.pdf")
    clicks(open_dialog(window), "Save PDF…")
    pages = pdf_pages(tmp_path / "sheets.pdf")
    assert [page.split()[0] for page in pages] == ["Mara", "Tom", "Wren"]
    assert "played by Sam" in pages[0]

    window.close_campaign()
    window.open_file(controller.campaign.path)
    assert ticks(window) == [True] * 4
    clicks(back_to(window), "Done")
    window.close_campaign()
    window.open_file(controller.campaign.path)
    assert window.view.guide.isHidden()
    steps = WALK.read_text(encoding="utf-8").partition("\n## Starting from nothing")[2].partition("\n## Where next")[0]
    assert [bold or typed for bold, typed in re.findall(r"\*\*(.*?)\*\*|`(.*?)`", steps)] == done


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
    guide, fight = back_to(window), window.view.workspaces["Play"]

    def at():
        return texts(guide).partition("\n")[0]

    assert at() == "1 of 8"
    click_row(fight.side.scene.encounters, 0)
    assert at() == "2 of 8"
    press("Esc")
    assert at() == "1 of 8"
    click_row(fight.side.scene.encounters, 0)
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
    window.change_look("text_size", "150")
    window.resize(1000, 600)
    last = find(window, "Open…")
    assert last.mapTo(window, last.rect().topRight()).x() < window.width() == 1000
    click(window, "Open the sample")
    click(back_to(window), "Skip the guide")
    assert window.view.guide.isHidden()
    window.begin_guide("checklist")
    buttons = [one for one in back_to(window).findChildren(QPushButton) if one.isVisible()]
    assert len(buttons) == 5
    assert all(one.width() >= one.whole_width() for one in buttons)
    assert window.width() == 1000


def test_the_guide_and_the_pinned_note_follow_a_campaign_and_not_its_path(launched):
    window = launched
    click(window, "Open the sample")
    click(opened(window, "Places/The Sunken Stair"), "Pin to the Play screen")
    path = window.controller.campaign.path
    window.close_campaign()
    window.open_file(path.rename(path.with_name("Moved.ebbtide")))
    assert (Pin.of(window.controller).note.name, window.view.guide.isHidden()) == ("The Sunken Stair", False)
    window.show_campaign(Campaign.create_from(path, window.controller.state))
    assert (Pin.of(window.controller).note, window.view.guide.isHidden()) == (None, True)
