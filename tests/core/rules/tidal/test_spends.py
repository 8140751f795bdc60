import pytest

from ebbtide.model.character import POOLS
from tests.reading import effects, pools


@pytest.mark.parametrize(
    ("line", "pool", "cost"),
    [
        ("boost", "spirit", 2),
        ("forge enhancement", "spirit", 2),
        ("check surge rolled 2 2", "spirit", 1),
        ("infusion", "spirit", 3),
        ("shield", "spirit", 2),
        ("assist Cy", "synergy", 1),
        ("strike Cy Reef Crab", "synergy", 2),
        ("maneuver Cy", "synergy", 1),
        ("raid boost Cy and Ed", "synergy", 3),
        ("aim", "focus", 1),
        ("attack Reef Crab critical rolled 19", "focus", 2),
        ("insight Reef Crab", "focus", 1),
        ("precision", "focus", 3),
        ("second wind", "resilience", 2),
        ("damage 5 shrug", "resilience", 1),
        ("forge recover rolled 1 50 97", "resilience", 3),
        ("unbreakable", "resilience", 5),
        ("push", "resilience", 1),
    ],
)
def test_each_spend_costs_what_the_table_says_and_no_less_will_do(table, line, pool, cost):
    table.do("stash set prism 3", "Di set spirit 11", "encounter Raid add Reef Crab raid", "start Raid")
    table.do(f"Di set {pool} {cost - 1}")
    if "forge recover" not in line:
        assert f"costs {cost} {pool.title()}; Di has {cost - 1}." in table.refuses(f"Di {line}")
    table.do(f"Di set {pool} {cost}")
    expected = tuple(0 if one == pool else points for one, points in zip(POOLS, pools(table["Di"]), strict=True))
    table.do(f"Di {line}")
    assert pools(table["Di"]) == expected
    assert table.state.fight.drained == cost


def test_second_wind_heals_a_d6_and_the_tier(table):
    table.do("Di second wind rolled 4")
    assert (table["Di"].hp, pools(table["Di"])[3]) == (16, 5)
    table.do("Di second wind rolled 6")
    assert table["Di"].hp == 19


def test_second_wind_is_refused_when_short_or_down(table):
    assert table.refuses("Bo second wind rolled 4") == "Second Wind costs 2 Resilience; Bo has 1."
    table.do("Di set hp 0")
    assert table.refuses("Di second wind") == "Di is down."


def test_the_same_effect_does_not_stack(table):
    table.do("Ana aim", "Di assist Cy")
    assert "does not stack" in table.refuses("Ana aim")
    assert "does not stack" in table.refuses("Ed assist Cy")


def test_nobody_helps_themselves_or_the_absent(table):
    table.do("Bo absent")
    assert "own ally" in table.refuses("Di assist Di")
    assert "own ally" in table.refuses("Di help Di")
    assert table.refuses("Di assist Bo") == "Bo is absent."


def test_raid_boost_is_for_exactly_two_allies_in_a_raid(fight):
    assert "raids only" in fight.refuses("Di raid boost Ana Cy")
    fight.do("end", "encounter Ambush raid", "start Ambush")
    assert "exactly 2" in fight.refuses("Di raid boost Ana")
    assert "exactly 2" in fight.refuses("Di raid boost Ana Bo Cy")
    fight.do("Di raid boost Ana Cy", "Ana check 15 rolled 10")
    assert "passes" in fight.log
    assert effects(fight["Cy"]) == ["Raid Boost"]


@pytest.mark.parametrize(("spend", "line"), [("aim", "Cy attack Bo aim"), ("shrug", "Cy damage 5 shrug")])
def test_a_house_rule_keeps_any_spend_for_raids(fight, house, spend, line):
    house(f"tidal.spends.{spend}.raid_only", True)
    assert "raids only" in fight.refuses(line)


def test_shield_and_stance_stack_until_their_next_turn(fight):
    fight.do("Ana shield", "Ana stance enhanced", "Ana damage 10")
    assert fight["Ana"].hp == 20 - (10 - 1 - 2 - 3)
    assert pools(fight["Ana"]) == (6, 7, 6, 7)
    fight.do(*["next"] * 6)
    assert len(effects(fight["Ana"])) == 2
    fight.do("next")
    assert effects(fight["Ana"]) == []


def test_a_plain_stance_is_free(fight):
    fight.do("Ana stance", "Ana damage 10")
    assert (fight["Ana"].hp, pools(fight["Ana"])) == (13, (8, 7, 6, 8))


def test_insight_gives_each_weakness_once_and_the_bestiary_remembers(fight):
    fight.do("add Brine Stalker", "Ana insight Brine", "Ana insight Brine")
    assert "lightning" in fight.log
    assert "no weakness left" in fight.refuses("Ana insight Brine")
    fight.do("end")
    assert fight["Brine Stalker"].revealed == ("Bright light", "lightning")


def test_insight_needs_the_enemy_in_sight(fight):
    fight.do("Reef Crab 1 hide")
    assert "not in sight" in fight.refuses("Ana insight Reef Crab 1")


def test_unbreakable_prevents_for_one_round_and_does_not_cure(fight):
    fight.do("Cy prone", "Cy unbreakable", "party stun")
    assert effects(fight["Cy"]) == ["Prone", "Unbreakable"]
    assert "Cy is Unbreakable, so Stun passes over them." in fight.log
    fight.do("party clear stun", "Cy condition Poisoned", *["next"] * 7)
    assert effects(fight["Cy"]) == ["Prone", "Poisoned"]


def test_unbreakable_is_offered_only_to_those_who_can_pay(fight):
    offered = [question.who for question in fight.asks("party stun for 1")]
    assert offered == [fight[name].id for name in ("Ana", "Cy", "Di", "Ed")]
    fight.do("party stun unbreakable")
    assert [one.name for one in fight.state.roster if "Stun" in effects(one)] == ["Bo"]


def test_points_are_spent_and_regained_by_hand(table):
    table.do("Ana spend focus 2", "Ana regain focus 9")
    assert table.log == "Ana Marín regains 2 Focus. Focus 4 → 6"
    assert "full" in table.refuses("Ana regain focus")


def test_a_house_rule_changes_a_cost_or_adds_a_spend(table, house):
    house("tidal.spends.aim.cost", 2)
    house("tidal.spends.rally", {"name": "Rally", "pool": "synergy", "cost": 3, "effect": "armor", "amount": 4})
    table.do("Ana aim", "Ana rally", "Ana damage 6")
    assert (pools(table["Ana"]), table["Ana"].hp) == ((8, 4, 4, 8), 19)
