import pytest

from ebbtide import Refusal
from ebbtide.dice.expression import die
from ebbtide.model.encounter import Hazard
from ebbtide.moves.questions import Roll
from tests.reading import effects, order, pools, turn

PARTY = ["Ana Marín", "Bo", "Cy", "Di", "Ed"]


def turns(table, count):
    taken = []
    for _ in range(count):
        table.do("next")
        taken.append(turn(table)[1])
    return taken


def test_initiative_is_a_d20_and_a_modifier_and_ties_keep_their_order(table):
    table.do("Ed set initiative 3", "encounter Ambush add 2 Reef Crab", "start Ambush rolled 9 9 1 20 7 9")
    assert order(table) == ["Di", "Ed", "Ana Marín", "Bo", "Reef Crab 1", "Reef Crab 2", "Cy"]
    assert turn(table) == (1, "Di")


def test_like_enemies_may_roll_separately(table):
    table.do("encounter Ambush add 2 Reef Crab", "start Ambush separately rolled 9 9 9 9 9 1 20")
    assert order(table) == ["Reef Crab 2", *PARTY, "Reef Crab 1"]


def test_a_kill_skips_nobody_and_the_fallen_are_passed_over(fight):
    fight.do("next", "Ana damage 99", "Bo damage 99", "Reef Crab 1 damage 99")
    assert turn(fight) == (1, "Bo")
    assert turns(fight, 5) == ["Cy", "Di", "Ed", "Reef Crab 2", "Cy"]
    assert "Bo" in order(fight)


def test_an_arrival_above_the_turn_waits_and_one_below_acts(fight):
    fight.do("next", "add Brine Stalker initiative 19", "add Needlefish initiative 17")
    assert turns(fight, 6) == ["Needlefish Swarm", "Cy", "Di", "Ed", "Reef Crab 1", "Reef Crab 2"]
    assert turns(fight, 3) == ["Ana Marín", "Brine Stalker", "Bo"]


def test_a_boss_holds_a_place_for_each_action(fight):
    fight.do("add Fold Leviathan rolled 19 15 11 1")
    assert [index for index, name in enumerate(turns(fight, 10)) if name == "Fold Leviathan"] == [0, 3, 6, 9]


def test_a_delay_gives_one_turn_later_and_ticks_nothing_twice(fight):
    fight.do("next", "Bo stance", "Bo delay until after Di")
    assert [turn(fight)[1], *turns(fight, 2)] == ["Cy", "Di", "Bo"]
    assert effects(fight["Bo"]) == ["Defensive Stance"]
    assert "no turn left" in fight.refuses("Bo delay after Ana")
    assert "not Ed's turn" in fight.refuses("Ed delay")


def test_the_order_can_be_changed_by_hand(fight):
    fight.do("Ana stance", "Ed before Bo", "Cy initiative 30", "Ana after Di")
    assert order(fight)[:5] == ["Cy", "Ed", "Bo", "Di", "Ana Marín"]
    assert turns(fight, 5) == ["Cy", "Ed", "Bo", "Di", "Reef Crab 1"]


def test_stun_loses_the_turn_and_other_conditions_only_remind(fight):
    fight.do("Bo stun for 1 round", "Cy prone", "next")
    assert (turn(fight), "Bo loses their turn to Stun." in fight.log) == ((1, "Cy"), True)
    assert turns(fight, 6)[-1] == "Bo"


def test_a_condition_ends_at_the_start_or_the_end_of_a_turn(fight):
    fight.do("Ed prone until the start of Bo's turn", "Ed condition On Fire until the end of Bo's turn", "next")
    assert effects(fight["Ed"]) == ["On Fire"]
    fight.do("next")
    assert effects(fight["Ed"]) == []


def test_a_timer_ends_where_the_turn_of_one_who_left_would_have_come(fight):
    fight.do("Ed prone until start Cy", "Cy delete", "next")
    assert effects(fight["Ed"]) == ["Prone"]
    fight.do("next")
    assert (effects(fight["Ed"]), turn(fight)) == ([], (1, "Di"))


def test_scene_end_clears_timed_effects_only(fight):
    fight.do("Ed prone", "Ed stun for 9", "Ed shield", "Ed aim", "end")
    assert effects(fight["Ed"]) == ["Prone"]


def test_next_stops_when_nobody_can_act(fight):
    fight.do("party and enemies damage 99", "next")
    assert "Nobody can take a turn." in fight.log
    fight.do("Di heal 1", "next")
    assert turn(fight)[1] == "Di"


def test_reinforcements_and_hazards_come_at_the_top_of_their_round(table, edit):
    table.do("encounter Ambush add Reef Crab", "encounter Ambush add Reef Crab round 2")
    edit("Ambush", "hazards", (Hazard("Surf", "hp", "4", round=2), Hazard("Fog", "focus", "1", "one", 2, False)))
    table.do("start Ambush rolled 20 18 16 14 12 10", *["next"] * 5)
    assert order(table)[5:] == ["Reef Crab"]
    table.do("next rolled 19 3")
    assert order(table) == ["Ana Marín", "Reef Crab 2", *PARTY[1:], "Reef Crab 1"]
    assert (table["Cy"].hp, pools(table["Cy"])[2], turn(table)) == (14, 8, (2, "Ana Marín"))


@pytest.mark.parametrize("slip", [1271539, 127])
def test_initiative_may_have_a_bonus_of_its_own_but_is_not_several_totals_run_together(slip):
    roll = Roll(label="Initiative", dice=die(20), called_as_total=True)
    assert [roll.accept(total).total for total in (-2, 31)] == [-2, 31]
    with pytest.raises(Refusal, match=f"1 to 20, not {slip}"):
        roll.accept(slip)
