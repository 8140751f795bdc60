"""Edits that take a few keys: naming what is new, a debt, a skill, and loot."""

from PySide6.QtWidgets import QApplication

from ebbtide_gui.dialogs import openers
from tests.gui.driving import click, fill, find, open_dialog, pick, press, type_text
from tests.gui.fighting import do, who


def test_making_something_and_naming_it_is_one_line_in_the_log(window):
    click(window.go("Prep", who(window, "Reef Crab")), "New enemy")
    type_text("Eel\t")
    click(window.go("Roster"), "New character")
    type_text("Gil\t")
    campaign = window.controller.campaign
    assert [entry.label for entry in campaign.recent(9)] == ["New character: Gil", "New enemy: Eel"]
    campaign.undo()
    assert [one.name for one in campaign.state.roster if "Gil" in one.name or "New" in one.name] == []


def test_an_enemy_that_is_typed_into_an_encounter_is_made(window):
    do(window, "encounter Gate")
    find(window.go("Prep", who(window, "Gate")), "Add enemies").setFocus()
    type_text("3 Tithe Guard\n")
    (squad,) = who(window, "Gate").squads
    assert (squad.count, window.controller.state.enemies[squad.enemy].name) == (3, "Tithe Guard")


def test_a_debt_is_edited(window):
    do(window, "Bo owes Pel 3")
    screen = window.go("Dwindle")
    screen.tabs.setCurrentIndex([type(page).__name__ for page in screen.pages].index("WealthTab"))
    click(screen, "Edit: Bo to Pel")
    dialog = open_dialog(window)
    fill(dialog, "Owed to", "Pell")
    fill(dialog, "Checks in all", 5)
    press("Return")
    assert [(debt.creditor, debt.owed) for debt in who(window, "Bo").dwindle.debts] == [("Pell", 5)]


def test_a_skill_is_added_from_the_list(window):
    click(window.go("Roster", who(window, "Bo")), "+ Add skill")
    pick(QApplication.activePopupWidget(), "Prowler")
    assert who(window, "Bo").dwindle.skills["Prowler"] == 1


def test_enter_closes_the_loot_whether_or_not_any_was_found(window):
    do(window, "game tidal off")
    for typed, stash in (("", {}), ("7", {"Loot": 7})):
        closed = []
        openers.loot(window.controller, window).accepted.connect(lambda closed=closed: closed.append(True))
        open_dialog(window)
        type_text(f"{typed}\n")
        assert (closed, window.controller.state.party.stash) == ([True], stash)
