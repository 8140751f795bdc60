import json
from fractions import Fraction

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView

from ebbtide.model.character import Debt, Rank
from ebbtide.model.contact import Contact
from ebbtide.moves.move import call
from ebbtide.views.dwindle.odds import outlook
from tests.gui.driving import choose, click, click_row, fill, find, press, texts, type_text
from tests.gui.fighting import do
from tests.party import DATA
from tests.playing import writing

LASTS = json.loads((DATA / "odds.json").read_text(encoding="utf-8"))["dwindle_pays_n_checks_by_rank"]


def open_tab(screen, name):
    bar = screen.tabs.tabBar()
    index = next(index for index in range(bar.count()) if bar.accessibleTabName(index) == name)
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(index).center())


def edit(screen, field, value):
    screen.controller.play(writing(screen.chosen(), ("dwindle", field), value))


def test_a_skill_check_shows_its_chance_with_an_item_and_trauma(screen):
    edit(screen, "skills", {"Sailing": 2})
    screen.controller.run_line("Ana gets Chart")
    open_tab(screen, "Skills")
    # With a die of mean m, a d20 reaches 15 in (6 + m) of 20.
    assert "Sailing\nd20 + d6 to reach 15\n48%" in texts(screen)
    click(screen, "Trauma box 6")
    choose(screen, "With an item", "Chart")
    assert "Sailing\nd20 + d8 to reach 18\n38%" in texts(screen)
    screen.window().activateWindow()
    click(screen, "Roll Sailing")
    type_text("10 8\n")
    assert "passes their Sailing check, with 1 Bonus" in find(screen, "The last move").accessibleDescription()


def test_a_trauma_is_rolled_and_healing_moves_it_down(screen):
    open_tab(screen, "Skills")
    click(screen, "Give a Trauma")
    type_text("6\n")
    assert "Tier 3 is full: +3 to every target." in texts(screen)
    click(screen, "Add more…")
    type_text("5\n")
    assert "5 of 6" in texts(screen)
    click(screen, "+1 progress")
    assert [box for box in range(1, 7) if find(screen, f"Trauma box {box}").isChecked()] == [4]


def test_ticking_all_six_trauma_boxes_retires(screen):
    open_tab(screen, "Skills")
    who = screen.chosen().id
    for box in range(1, 7):
        assert screen.controller.state.characters[who].attendance == "present"
        click(screen, f"Trauma box {box}")
    assert screen.controller.state.characters[who].attendance == "retired"


def test_a_purchase_shows_its_odds_first_and_may_leave_a_debt(screen):
    open_tab(screen, "Wealth")
    fill(screen, "Price in checks", 7)
    fill(screen, "From", "Odo")
    assert "23%\nto afford it\n" in texts(screen)
    click(screen, "Count first")
    type_text("4\n1\n3\n2\ny")
    assert screen.chosen().dwindle.ranks["wealth"] == Rank(0, 2)
    assert "Ana Marín owes Odo 3 checks" in texts(screen)
    assert "Wealth is spent" in find(screen, "Repay 1: Ana Marín to Odo").toolTip()
    click(screen, "Forgive: Ana Marín to Odo")
    assert "Ana Marín is square with Odo" in texts(screen)


@pytest.mark.parametrize(("button", "left"), [("Count first", 2), ("Pay blind", 0)])
def test_falling_short_costs_only_those_who_pay_blind(screen, button, left):
    open_tab(screen, "Wealth")
    click(screen, button)
    type_text("1\n1\n\n")
    assert screen.controller.pending is None
    assert screen.chosen().dwindle.ranks["wealth"].now == left


def test_counting_stops_at_the_chosen_rank(screen):
    open_tab(screen, "Wealth")
    choose(screen, "Stop at", "Rank 1")
    assert "44%\nto afford it\n" in texts(screen)
    screen.window().activateWindow()
    click(screen, "Count down to rank 1")
    type_text("5\n2\ny")
    assert screen.chosen().dwindle.ranks["wealth"].now == 1


def test_the_ledger_repays_anyones_debts_oldest_first(screen):
    edit(screen, "debts", (Debt("Odo", 2), Debt("Odo", 1)))
    click_row(screen.party.view, 1)
    open_tab(screen, "Wealth")
    assert "older debt" in screen.pages[2].debts.lines[1].forgive.toolTip()
    click(screen, "Repay all: Ana Marín to Odo")
    type_text("6\n6\n")
    assert [debt.owed for debt in screen.controller.state.roster[0].dwindle.debts] == [0, 1]


def test_a_contact_is_made_annotated_found_and_deleted(screen, window):
    open_tab(screen, "Contacts")
    assert "No contacts yet" in texts(screen)
    click(screen, "Make a contact")
    type_text("Pell\nCustoms\n2\n")
    fill(screen, "Notes", "Likes limes")
    click(screen, "Add by hand")
    type_text("Oakum\n")
    fill(screen, "Search contacts", "limes")
    choose(screen, "Attitude", "Friendly")
    pell, oakum = screen.controller.state.contacts.values()
    assert pell == Contact(pell.id, "Pell", "Customs", "friendly", screen.chosen().id, "Likes limes")
    assert screen.chosen().dwindle.ranks["contacts"].now == 2
    open_tab(screen, "Resources")
    window.go("Dwindle", oakum)
    assert find(screen, "Contact's name").text() == "Oakum"
    click(screen, "Delete")
    assert list(screen.controller.state.contacts) == [pell.id]


def test_the_book_outlives_the_characters(screen):
    screen.controller.run_line("Ana contact Pell at Customs rolled 5")
    for character in screen.controller.state.roster:
        screen.controller.play(call("delete", who=character.id))
    assert find(screen, "Contact's name").text() == "Pell"
    assert find(screen, "Known by").currentText() == "Nobody"


@pytest.mark.parametrize("rank", LASTS)
def test_the_outlook_is_exact(table, rank):
    lasts = dict(enumerate(outlook(table.state.rules.dwindle, int(rank)), 1))
    expected = {int(uses): Fraction(chance) for uses, chance in LASTS[rank].items() if int(uses) in lasts}
    assert len(expected) >= 3
    assert {uses: lasts[uses] for uses in expected} == expected


def test_the_outlook_charts_the_chosen_resource_of_the_chosen_character(screen):
    open_tab(screen, "Outlook")
    click(screen, "Outlook for Armor")
    assert find(screen, "Outlook chart").accessibleDescription().startswith("1: 100%, 2: 50%, 3: 25%")
    press("Down", "Down")
    assert "Armor is not bought" in texts(screen)


def test_someone_whom_two_characters_know_is_one_row_with_the_dealings_of_each(screen, window):
    do(window, "Ana set contacts 1", "Bo set contacts 1")
    do(window, "Ana contact Pell at Customs rolled 3", "Bo contact Pell at Docks rolled 3")
    open_tab(screen, "Contacts")
    assert find(screen, "Contacts", QAbstractItemView).model().rowCount() == 1
    choose(screen, "Whose dealings", "Bo")
    assert find(screen, "Place").text() == "Docks"
    choose(screen, "Attitude", "Friendly")
    assert [one.attitude for one in screen.controller.state.contacts.values()] == ["neutral", "friendly"]
    click(screen, "Delete")
    assert find(screen, "Place").text() == "Customs"
