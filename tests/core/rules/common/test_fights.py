import pytest

from ebbtide.model.item import Holding
from ebbtide.moves.move import call
from tests.reading import order, pools, rank, turn


def test_enemies_are_numbered_and_a_lone_name_is_not(fight):
    fight.do("add Brine Stalker initiative 1", "Reef Crab 2 leave", "add Reef Crab initiative 0")
    assert order(fight)[5:] == ["Reef Crab 1", "Brine Stalker", "Reef Crab 3"]
    fight.do("add Brine Stalker initiative 0")
    assert order(fight)[6::2] == ["Brine Stalker 1", "Brine Stalker 2"]


def test_prep_never_disturbs_a_running_fight(fight):
    running = fight.state.fight
    fight.do("encounter Ambush add 3 Reef Crab", call("discard", key=6))
    assert fight.state.fight == running
    fight.do("Reef Crab 1 attack Cy rolled 15 1")
    assert fight["Cy"].hp == 15


def test_one_record_serves_every_fight(fight):
    fight.do("Cy aim", "Cy damage 5", "Reef Crab 1 damage 5", "end", "start Ambush level medium")
    assert (fight["Cy"].hp, pools(fight["Cy"])[2], fight["Reef Crab 1"].hp) == (13, 8, 10)
    assert fight.state.party.scene == 3


def test_a_swarm_is_one_row_that_attacks_as_one_whatever_is_left(fight):
    fight.do("add Needlefish Swarm", "Needlefish damage 14", "Needlefish attack Cy rolled 15 4")
    assert (fight["Needlefish Swarm"].hp, fight["Cy"].hp) == (1, 14)


def test_only_those_present_fight_and_a_latecomer_joins(table):
    table.do("Bo absent", "Di retire", "improvise rolled 20 10 5")
    assert order(table) == ["Ana Marín", "Cy", "Ed"]
    table.do("Bo join initiative 15", "Cy absent", "next")
    assert (order(table), turn(table)) == (["Ana Marín", "Bo", "Ed"], (1, "Bo"))


def test_an_npc_on_the_party_s_side_can_be_helped_and_need_not_be_beaten(fight):
    fight.do("add Brine Stalker ally", "Ana assist Brine", "enemies damage 99", "end")
    assert fight.state.party.aftermath.won


def test_a_hidden_enemy_shows_itself_by_acting(fight):
    fight.do("enemies hide", "Reef Crab 1 attack Ed")
    assert [foe.hidden for foe in fight.state.foes] == [False, True]


def test_the_hidden_are_numbered_last(table):
    table.do("encounter Ambush add 2 Reef Crab hidden", "encounter Ambush add 2 Reef Crab")
    table.do("start Ambush rolled 20 18 16 14 12 1 1")
    assert [foe.name for foe in table.state.foes if not foe.hidden] == ["Reef Crab 1", "Reef Crab 2"]


def test_a_fight_holds_500_combatants(table):
    table.do("improvise", "add 495 Reef Crab")
    assert len(order(table)) == 500
    assert table.refuses("add Reef Crab") == "A fight is limited to 500 combatants."


def test_an_encounter_holds_500_enemies(table):
    table.do("encounter Horde add 500 Reef Crab")
    assert "limited to 500" in table.refuses("encounter Horde add Brine Stalker")


def test_area_damage_is_rolled_once_and_each_reacts_for_themselves(fight):
    fight.do("Ana, Cy and Ed damage 2d6 shrug Cy block Ed 1 rolled 3 4 8")
    assert [fight[name].hp for name in ("Ana", "Cy", "Ed")] == [20 - 6, 18 - 4, 24 - 5]


def test_hp_stays_between_0_and_the_maximum(table):
    table.do("Bo damage 1", "Cy damage 99", "Di heal 99")
    assert [table[name].hp for name in ("Bo", "Cy", "Di")] == [22, 0, 19]
    assert table.log == "Di heals 10. HP 9 → 19"


def test_anything_can_be_handed_over(table):
    table.do("stash set prism 9", "stash give 4 prism to Bo", "Bo give Cy 3 Prism Shells", "Cy give stash 1 prism")
    table.do("Ana gets Brass key", "Ana give Bo brass")
    assert (table.state.party.stash, table["Bo"].purse, table["Cy"].purse) == ({"Prism": 6}, {"Prism": 1}, {"Prism": 2})
    assert (table["Ana"].gear, table["Bo"].gear) == ((), (Holding("Brass key"),))
    assert table.refuses("Bo give Cy 2 prism") == "Bo has only 1 Prism."
    assert table.refuses("Bo give Cy glimmer") == "Bo has no Glimmer."


def test_a_new_character_starts_as_the_rules_say(table):
    table.do("new character Fen", "Fen duplicate")
    assert (pools(table["Fen 2"]), table["Fen"].dwindle.slots, rank(table, "Fen", "class")) == ((8, 8, 8, 8), 5, 3)


def test_a_value_set_by_hand_is_logged_and_kept_in_bounds(table):
    table.do("Ana set focus 0")
    assert table.log == "Ana Marín has Focus set to 0. 6 → 0"
    table.do("Ana set max spirit 3")
    assert pools(table["Ana"]) == (3, 7, 0, 8)
    assert "from 0 to 6, not 7" in table.refuses("Ana set focus 7")


def test_any_dice_can_be_rolled_into_the_log(table):
    table.do("roll 2 - 2d4 rolled 3 4")
    assert table.log == "-2d4+2 rolls -5. 3 4"


@pytest.mark.parametrize(("side", "won"), [("ally", True), ("", False)])
def test_only_hostile_reinforcements_keep_a_fight_from_being_won(table, side, won):
    table.do("encounter Ambush add 2 Reef Crab", f"encounter Ambush add 1 Brine Stalker round 2 {side}")
    table.do("start Ambush", "enemies damage 99", "end")
    assert table.state.party.aftermath.won is won


def test_only_what_the_fighters_spend_counts_as_drain(fight):
    fight.do("Di absent", "Di spend spirit 2", "Ana spend focus 3", "end")
    assert fight.state.party.aftermath.drained == 3
