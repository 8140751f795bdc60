from fractions import Fraction

import pytest

from ebbtide.views.rulebook.book import AUTHOR, HOUSE, rule_for_move
from ebbtide.views.tidal.forge_odds import Plan, advise, outlook


@pytest.fixture
def smith(table, edit):
    """`smith("Glimmerborn")` makes Ana one, with heritages on. She forges at +4."""
    table.do("preset heritage on", "stash set prism 9")
    return lambda species: edit("Ana", "species", species)


def names(combatant):
    return [effect.name for effect in combatant.effects]


@pytest.mark.parametrize(
    ("species", "succeeds", "overclocks"),
    # The faces that do so at +4, where a 1 fails whatever the total.
    [
        ("Coral Atoll Kin", 19, 9),
        ("shellback islander", 19, 7),
        ("Reef Strider scout", 18, 7),
        ("Glimmerborn", 18, 8),
        ("Otter", 10, 0),
    ],
)
def test_the_advisor_has_each_heritages_odds(table, smith, species, succeeds, overclocks):
    smith(species)
    odds = outlook(table.state, Plan(table["Ana"].id))
    assert (odds.outcomes["success"], odds.overclocked) == (Fraction(succeeds, 20), Fraction(overclocks, 20))
    assert sum(odds.outcomes.values()) == 1


def test_the_advisor_keeps_a_boost_that_only_helps_to_overclock(table, smith):
    smith("Coral Atoll Kin")
    boost = next(one for one in advise(table.state, Plan(table["Ana"].id)) if one.aids == {"boost"})
    assert (boost.success, boost.overclocked) == (Fraction(19, 20), Fraction(12, 20))


def test_they_are_off_until_turned_on_and_leave_no_house_rule_once_off(table):
    table.do("stash set prism 9", "preset heritage on", "preset heritage off", "Ana forge rolled 10 20")
    assert (table["Ana"].weapons[0].tier, table.state.party.house_rules) == (1, {})
    assert "preset convergence on" in table.refuses("Ana converge Living Reef with Bo")
    assert "preset galley on" in table.refuses("party check 15 spice")


def test_a_shellbacks_armor_lasts_through_scenes_until_a_rest(table, smith):
    smith("Shellback Islander")
    table.do("Ana forge rolled 14", "new scene", "Ana damage 6")
    assert table["Ana"].hp == 20 - (6 - 1 - 3)
    table.do("short rest", "Ana damage 6")
    assert table["Ana"].hp == 18 - (6 - 1)


def test_a_glimmerborns_next_attack_is_a_critical_and_only_that_one(table, smith):
    smith("Glimmerborn")
    table.do("Ana forge rolled 13", "Ana attack Bo rolled 2 3")
    assert table["Bo"].hp == 22 - ((3 + 2) * 2 - 2)
    table.do("Ana attack Bo rolled 2")
    assert "misses" in table.log


def test_a_move_lasts_the_scene_and_a_total_below_the_band_gives_none(table, smith):
    table.do("Ana forge rolled 11")
    assert names(table["Ana"]) == []
    table.do("stash set glimmer 1", "Ana forge rolled 12")
    assert names(table["Ana"]) == ["Overclock: +1 move"]
    table.do("new scene")
    assert names(table["Ana"]) == []


def test_a_preset_keeps_the_authors_standing_until_a_number_is_changed(table, house):
    table.do("preset heritage on")
    standings = rule_for_move(table.state, "preset").standings
    assert (standings[0], HOUSE in standings) == (AUTHOR, False)
    house("tidal.heritage.heritages.coral.fails", 9)
    assert rule_for_move(table.state, "preset").standing == HOUSE


@pytest.fixture
def converging(fight):
    fight.do("preset convergence on", "stash set common 3")
    return fight


def test_two_heritages_share_the_cost_once_a_long_rest(converging):
    table = converging
    table.do(*(f"Reef Crab 1 set {field}" for field in ("armor 0", "max hp 20", "hp 20")))
    table.do("Ana converge Prism Supernova with Bo")
    synergy = [table[name].tidal.pools["synergy"].now for name in ("Ana", "Bo")]
    assert (synergy, table.state.party.goods["Common"]) == ([7 - 3, 1 - 1], 2)
    assert (table["Reef Crab 1"].hp, names(table["Reef Crab 1"])) == (14, ["Blinded"])
    table.do("short rest")
    assert "since their last Long Rest" in table.refuses("Cy converge Living Reef with Ana")
    table.do("long rest", "Cy converge Living Reef with Ana on Reef Crab 1")
    assert [names(table[name]) for name in ("Cy", "Ana", "Bo")] == [["Reef Bulwark"], ["Reef Bulwark"], []]
    assert "Stun" in names(table["Reef Crab 1"])


def test_four_players_get_the_smaller_form(converging):
    converging.do("Ed absent", "Di converge Spiked Resurgence with Ana rolled 7")
    assert (converging["Di"].hp, names(converging["Di"]), names(converging["Ana"])) == (9 + 7, ["Spiked"], [])


def test_one_heritage_cannot_converge_with_itself(converging, edit):
    edit("Cy", "species", "coral atoll kin")
    assert "two heritages" in converging.refuses("Ana converge Living Reef with Cy")


def test_a_star_berry_heals_one_or_for_synergy_two(table):
    synergy = table["Di"].tidal.pools["synergy"].now
    table.do("preset galley on", "Di gets 2 Star Berry", "Di eat Star Berry rolled 2", "Di eat berry with Bo rolled 3")
    assert (table["Di"].hp, table["Bo"].hp, table["Di"].goods) == (9 + 5, 22 + 3, {})
    assert table["Di"].tidal.pools["synergy"].now == synergy - 1


def test_spice_adds_2_to_every_roll_of_a_group_check(table):
    table.do("preset galley on", "stash set spice 1", "party check 15 spice rolled 13 13 13 2 2")
    assert ("The group succeeds" in table.log, table.state.party.goods) == (True, {})
