from fractions import Fraction

import pytest

from ebbtide.model.encounter import Objective
from ebbtide.moves.odds import chances
from ebbtide.rules.registry import play
from tests.reading import ODDS, pools, shells

# Bo is at 1/1/1/1 of 8/6/7/8.


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("short rest", (5, 3, 4, 8)),
        ("long rest", (8, 6, 7, 8)),
        ("Bo eat Iron Mango", (1, 1, 7, 8)),
        ("Bo eat Glow Melon", (8, 6, 1, 1)),
        ('Bo eat "Golden Fig"', (8, 6, 7, 8)),
    ],
)
def test_each_row_of_the_recovery_table(table, line, after):
    table.do("stash set Iron Mango 1", "Bo gets Glow Melon", 'stash set "Golden Fig" 1', line)
    assert (pools(table["Bo"]), table["Bo"].hp) == (after, 22)


def test_half_rounds_down_to_at_least_1_or_by_house_rule_up(table, house):
    table.do("Bo set max spirit 1", "Bo set spirit 0")
    start = table.state
    table.do("short rest")
    assert pools(table["Bo"]) == (1, 3, 4, 8)
    table.state = start
    house("tidal.round_half_up", True)
    table.do("short rest")
    assert pools(table["Bo"]) == (1, 3, 5, 8)


def test_a_rest_is_for_those_chosen_or_present_and_heals_only_when_asked(table):
    table.do("Bo absent", "long rest heal")
    assert (pools(table["Bo"]), table["Di"].hp) == ((1, 1, 1, 1), 19)
    table.do("Ana set focus 0", "short rest for Bo")
    assert (pools(table["Bo"])[2], pools(table["Ana"])[2]) == (4, 0)


def test_a_fruit_is_eaten_from_the_purse_first_and_only_once(table):
    table.do("stash set Golden Fig 1", "Bo gets Golden Fig", "Bo eat fig")
    assert (table["Bo"].goods, table.state.party.goods) == ({}, {"Golden Fig": 1})
    table.do("Bo eat fig")
    assert table.refuses("Bo eat fig") == "Neither Bo nor the stash has any Golden Fig."


@pytest.mark.parametrize(
    ("faces", "stash", "spirit"),
    [
        *[(faces, {"Common": 6}, 2) for faces in ("1", "7")],
        *[(faces, {"Common": 10, "Prism": 3, "Spice": 1}, 5) for faces in ("8 1 4", "14 1 4")],
        *[(faces, {"Common": 14, "Prism": 6, "Spice": 2}, 7) for faces in ("15 1 4", "19 1 4")],
        ("20", {"Common": 20, "Prism": 10, "Glimmer": 2}, 8),
    ],
)
def test_each_edge_of_the_loot_table(table, faces, stash, spirit):
    table.do(f"loot rolled {faces}")
    assert (table.state.party.goods, pools(table["Bo"])) == (stash, (spirit, 1, 1, 1))


def test_the_lowest_pool_is_among_those_not_full(table):
    table.do("loot rolled 3")
    assert (pools(table["Cy"]), pools(table["Ed"])) == ((6, 6, 9, 6), (6, 8, 6, 9))


def test_only_a_tie_for_lowest_is_asked_about(table):
    assert [question.who for question in table.asks("loot rolled 3")] == [table["Bo"].id]
    table.do("loot pool Bo focus rolled 3")
    assert pools(table["Bo"]) == (1, 1, 2, 1)


def test_a_player_chooses_their_pool_and_the_excess_is_lost(table):
    table.do("loot pool Bo synergy rolled 15 1 6")
    assert pools(table["Bo"]) == (1, 6, 1, 1)


def test_loot_is_once_a_scene_unless_asked_for_again(fight):
    fight.do("loot rolled 3", "end")
    assert "loot again" in fight.refuses("loot")
    fight.do("loot again rolled 3", "start Ambush", "loot rolled 3")
    assert fight.state.party.goods == {"Common": 18}


def test_splitting_14_among_8_leaves_6_in_the_stash(table):
    table.do(*(f"new character {name}" for name in ("Fen", "Gil", "Hana", "Ivo")), "Ivo absent", "loot split rolled 15")
    assert [shells(one.goods) for one in table.state.roster] == [(1, 0, 0)] * 8 + [(0, 0, 0)]
    assert table.state.party.goods == {"Common": 6, "Prism": 6, "Spice": 2}


@pytest.mark.parametrize(("good", "mean"), ODDS["mean_loot_per_roll"].items())
def test_the_exact_mean_of_the_loot(table, good, mean):
    table.do("Bo, Cy, Di and Ed absent")
    found = chances(lambda ask: play(table.state, table.call("loot"), ask).party.goods.get(good, 0))
    assert sum(count * chance for count, chance in found.items()) == Fraction(mean)


def test_an_objective_pays_once(table, edit):
    table.do("encounter Gate add Reef Crab")
    edit("Gate", "objectives", (Objective("Hold the gate", "all", 2, {"Prism": 1}),))
    table.do("start Gate")
    assert table.log.startswith("Gate begins.")
    table.do("award Hold")
    assert table.log.startswith("Objective met: Hold the gate. 1 Prism to the stash")
    assert (pools(table["Bo"]), table.state.party.goods) == ((3, 3, 3, 3), {"Prism": 1})
    assert "already awarded" in table.refuses("award Hold")
