import pytest

from tests.reading import pools, rank


def test_damage_passes_armor_then_shrug_then_ranks_on_the_shrinking_die(table):
    table.do("Ed shield", "Ed damage 9 shrug block 3 rolled 2 5 1")
    assert (table["Ed"].hp, rank(table, "Ed", "armor"), pools(table["Ed"])) == (24, 1, (4, 8, 6, 7))
    assert "d8 2, d6 5, d6 1" in table.log


def test_blocking_is_optional_and_each_choice_shows_its_risk(table):
    (choice,) = table.asks("Ed damage 3", {"5:shrug:1": False})
    assert [choice.hint(option.value) for option in choice.options] == [
        "no risk",
        "25% to dwindle",
        "44% to dwindle",
    ]
    table.do("Ed damage 3")
    assert (table["Ed"].hp, rank(table, "Ed", "armor")) == (22, 3)


@pytest.mark.parametrize("damage", [1, 9])
def test_a_block_over_the_cap_is_refused(table, damage):
    assert "at most 3" in table.refuses(f"Ed damage {damage} block 4")
    assert "no Armor rank" in table.refuses(f"Cy damage {damage} block 1")


def test_no_check_is_made_for_damage_that_did_not_get_through(table):
    table.do("Ed damage 2 block 3 rolled 5")
    assert table["Ed"].hp == 24


def test_the_cap_is_the_rank_when_hit_and_the_last_check_counts(table):
    table.do("Ed damage 9 block 3 rolled 1 1 1")
    assert (table["Ed"].hp, rank(table, "Ed", "armor"), table["Ed"].slots_used) == (19, 0, 1)


def test_a_block_can_run_out_part_way(table, house):
    house("dwindle.block_per_rank", 3)
    table.do("Ana damage 9 block 3 rolled 4 1")
    assert table["Ana"].hp == 20 - (9 - 1 - 2)


def test_repair_costs_2_loot_a_rank(table):
    table.do("Ed set armor rank 0", "Ed set loot 1", "stash set loot 4", "Ed repair 2")
    assert (rank(table, "Ed", "armor"), table["Ed"].purse, table.state.party.stash) == (2, {}, {"Loot": 1})
    assert "costs 2 Loot" in table.refuses("Ed repair")
    assert "needs no repair" in table.refuses("Ana repair")


def test_a_house_rule_repairs_all_for_2(table, house):
    house("dwindle.repair_all_at_once", True)
    table.do("Ed set armor rank 0", "stash set loot 2", "Ed repair")
    assert (rank(table, "Ed", "armor"), table.state.party.stash) == (3, {})


def test_piercing_damage_passes_armor_and_cannot_be_blocked(table):
    assert table.refuses("Ed damage 9 piercing block 1") == "That hit ignores Armor."
    assert [question.word for question in table.asks("Ed damage 9 piercing")] == ["shrug"]
    table.do("Ed damage 9 piercing")
    assert (table["Ed"].hp, rank(table, "Ed", "armor")) == (24 - 9, 3)


def test_an_enemy_is_never_asked_to_block(fight):
    assert fight.asks("Reef Crab 1 damage 5") == []


def test_the_risk_of_losing_all_armor_is_shown(table):
    table.do("Bo set resilience 0")
    (choice,) = table.asks("Bo damage 9")
    # A d6 dwindles 1 time in 3, and then a d4 1 time in 2.
    assert choice.hint(2) == "56% to dwindle, 17% to 0"


def test_a_die_that_cannot_hold_is_certain_to_dwindle(table, house):
    house("dwindle.dwindles_on", 4)
    table.do("Ana set resilience 0")
    (choice,) = table.asks("Ana damage 9")
    assert choice.hint(1) == "100% to dwindle"
