"""Who comes into a fight, with what HP, and where they stand in the order."""

import pytest

from ebbtide.moves.move import call
from ebbtide.views.fight import progress
from tests.inventing import damage, new_power
from tests.playing import changing
from tests.reading import order

CALL = new_power("Call", {"do": "summon", "enemy": "Reef Crab", "amount": "1"}, targets="self")


def start_against_the_boss(table, *prep):
    """Ana, then the Fold Leviathan's four actions among the other characters."""
    table.do(*prep, "encounter Deep add Fold Leviathan", "start Deep level medium rolled 20 18 16 14 12 19 17 15 13")


@pytest.mark.parametrize(("hp", "percent", "scaled"), [(7, 7, 7), (10, 5, 11)])
def test_scaled_hp_rounds_up_from_a_half_and_no_sooner(table, hp, percent, scaled):
    table.do(changing(table["Reef Crab"], hp=hp))
    table.do(call("house rules", house_rules={"tidal.difficulty.levels.high.hp_percent": percent}))
    table.do("encounter Ambush add Reef Crab", "start Ambush level high")
    assert table.state.foes[0].max_hp == scaled


def test_a_summons_outside_a_fight_says_why_nobody_comes(table):
    table.do(CALL, "teach Call to Di", "Di cast Call")
    assert "calls for Reef Crab, but is in no fight for it to join" in table.log


@pytest.mark.parametrize("action", [1, 2, 3, 4])
def test_a_boss_s_summons_out_of_turn_follows_whichever_of_its_turns_is_next(table, action):
    start_against_the_boss(table, CALL, "teach Call to Fold Leviathan")
    table.do("Ana attack Fold Leviathan rolled 2", f"Fold Leviathan initiative 20 action {action}")
    table.do("Fold Leviathan cast Call")
    assert order(table)[:3] == ["Ana Marín", "Fold Leviathan", "Reef Crab"]


def test_a_boss_s_summons_out_of_turn_passes_over_a_turn_that_it_has_had(table):
    start_against_the_boss(table, CALL, "teach Call to Fold Leviathan")
    table.do("next", "next", "Fold Leviathan cast Call")
    assert order(table)[1:5] == ["Fold Leviathan", "Bo", "Fold Leviathan", "Reef Crab"]


def test_a_boss_opens_the_fight_once_for_all_its_actions(table):
    roar = new_power("Roar", damage("3"), when="fight start", targets="enemies")
    start_against_the_boss(table, roar, "teach Roar to Fold Leviathan")
    assert table["Cy"].hp == 18 - 3


def test_those_named_as_next_leave_out_the_fallen_and_the_stunned(begin):
    fight = begin()
    fight.do("Bo stun", "Cy set hp 0")
    assert "next: Di, then Ed" in progress(fight.state).words


def test_the_slowest_goes_last_in_a_very_long_order(begin):
    fight = begin()
    fight.do("add 260 Reef Crab initiative 3", "add Needlefish Swarm initiative 1")
    assert order(fight)[-1] == "Needlefish Swarm"
