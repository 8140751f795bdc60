"""With Dwindle alone, by mouse and keys."""

import pytest

from ebbtide.model.character import Ability
from ebbtide.model.item import Holding
from tests.gui.driving import choose, click, click_row, fill, find, press, texts, type_text
from tests.gui.fighting import click_on, do, move_line, who
from tests.gui.screens.dwindle.test_tabs import open_tab
from tests.playing import writing


@pytest.fixture
def alone(window):
    window.controller.run_line("game tidal off")
    window.activateWindow()
    return window.go("Dwindle")


def test_backgrounds_give_plot_points_which_are_spent(alone):
    open_tab(alone, "Skills")
    click(alone, "Add a Background")
    type_text("Sailor\n")
    fill(alone, "Backgrounds used", 2)
    choose(alone, "Advantage", "Advantage")
    assert "d20 + d6 + d6 to reach 15" in find(alone, "Roll Rank 2").toolTip()
    click(alone, "Roll Rank 2")
    type_text("3 12 2 2\n")
    assert "passes" in find(alone, "The last move").accessibleDescription()
    assert (find(alone, "Plot Points").value(), find(alone, "Backgrounds used").value()) == (2, 0)
    click(alone, "Spend a Plot Point")
    type_text("\n")
    assert (alone.controller.state.party.plot_points, alone.chosen().dwindle.backgrounds) == (1, ("Sailor",))


def test_a_setback_asks_who_narrates_and_its_xp_is_spent(alone):
    open_tab(alone, "Skills")
    click(alone, "Roll Unskilled")
    type_text("1\n")
    type_text("Bo\n")
    assert [one.dwindle.xp for one in alone.controller.state.roster[:3]] == [1, 1, 0]
    click(alone, "Spend XP…")
    type_text("Thief\n")
    assert alone.chosen().dwindle.skills == {"Thief": 1}


def test_a_resource_of_the_gms_own_gets_a_ladder(alone):
    click(alone, "Add a resource of your own")
    type_text("Arrows\n")
    type_text("2\n")
    click(alone, "Use Arrows")
    type_text("1\n")
    assert find(alone, "Arrows ladder").accessibleDescription().startswith("Rank 1, d4; 2 bought")


def test_items_are_counted_and_used_up(alone):
    alone.controller.run_line("Ana gets 3 Torch")
    click(alone, "Get an item")
    type_text("Torch\n")
    assert "Torch ×4" in texts(alone)
    click(alone, "Use up Torch ×4")
    assert alone.chosen().gear == (Holding("Torch", quantity=3),)


def test_a_favour_is_entered_and_then_repaid_in_downtime(alone):
    open_tab(alone, "Wealth")
    click(alone, "Add a debt or favour")
    type_text("Old Pell\n")
    type_text("safe passage\n")
    assert "owes Old Pell safe passage" in texts(alone)
    open_tab(alone, "Downtime")
    click(alone, "Repay for Ana Marín: safe passage to Old Pell")
    assert alone.chosen().dwindle.debts[0].owed == 0
    click(alone, "Rest and heal everyone")
    assert texts(alone).count("nothing to see to") == 5


def test_a_fight_has_an_attack_and_a_break(window, alone):
    for line in ("encounter Ambush add Reef Crab", "start Ambush rolled 20 18 16 14 12 10", "plot set 1"):
        window.controller.run_line(line)
    for line in ("Reef Crab set max hp 30", "Reef Crab set hp 30"):
        window.controller.run_line(line)
    fight = window.go("Play")
    fight.setFocus()
    for key in ("A", "V"):
        press(key)
        type_text("15\n")
        type_text("3\n")
    state = window.controller.state
    assert (state.foes[0].hp, state.roster[0].weapons[0].broken) == (30 - 5 - 7, True)
    click(fight, "Spend a Plot Point")
    type_text("\n")
    assert window.controller.state.party.plot_points == 0


def test_weapons_and_backgrounds_are_written_on_the_sheet(window, alone):
    roster = window.go("Roster")
    fill(roster, "Damage of weapon 1", "2d4")
    fill(roster, "Backgrounds", "Sailor; Spy")
    ana = window.controller.state.roster[0]
    assert (ana.weapons[0].damage, ana.dwindle.backgrounds) == ("2d4", ("Sailor", "Spy"))


def test_any_of_the_ten_skills_is_rolled_by_name(alone):
    open_tab(alone, "Skills")
    click(alone, "Roll Tinkerer")
    type_text("15\n")
    assert "passes their Tinkerer check" in find(alone, "The last move").accessibleDescription()


def test_a_pack_attacks_together(window, alone):
    do(window, "party heal 99", "add new 2 Rat hp 3 damage 1d4 initiative 30")
    fight = window.go("Play")
    click_on(fight, "Rat 1")
    click_row(fight.moves, fight.moves.lines.rows.index(move_line(fight, "Attack together")))
    type_text("33\n")
    type_text("2\t4\n")
    assert who(window, "Cy").max_hp - who(window, "Cy").hp == 2 + 4


def test_what_is_bought_is_listed_and_an_ability_deals_damage_outside_a_fight(window, alone):
    alone.controller.play(writing(alone.chosen(), ("dwindle", "abilities"), (Ability("Thump", "damage", 2),)))
    click(alone, "Use Thump")
    type_text("5\n")
    assert "2 damage" in find(alone, "The last move").accessibleDescription()
    open_tab(alone, "Wealth")
    fill(alone, "Price in checks", 1)
    fill(alone, "For", "Skiff")
    click(alone, "Pay blind")
    type_text("5\n")
    assert "POSSESSIONS\nSkiff" in texts(alone)


def test_the_outlook_has_the_gms_own_resources(alone):
    alone.controller.run_line("Ana resource Arrows 1")
    open_tab(alone, "Outlook")
    click(alone, "Outlook for Arrows")
    assert find(alone, "Outlook chart").accessibleDescription().startswith("1: 100%, 2: 50%")
