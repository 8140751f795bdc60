import pytest

from ebbtide.model.character import POOLS, Points
from ebbtide.rules.tidal.difficulty import read_party


@pytest.fixture
def level(table, edit):
    """The reading for Ana and Bo, with these points in pools of 20."""
    table.do("Cy, Di and Ed absent")

    def read(ana, bo):
        for name, points in (("Ana", ana), ("Bo", bo)):
            edit(name, "tidal.pools", dict.fromkeys(POOLS, Points(20, 20)))
            edit(name, "tidal.pools", {pool: Points(now, 20) for pool, now in zip(POOLS, points, strict=True)})
        return read_party(table.state)

    return read


@pytest.mark.parametrize(
    ("ana", "bo", "expected"),
    [
        ([16] * 4, [16] * 4, ("high", 25, 1)),
        ([20] * 4, [20, 20, 15, 20], ("medium", 0, 0)),
        ([8] * 4, [8] * 4, ("medium", 0, 0)),
        ([20] * 4, [1] * 4, ("medium", 0, 0)),
        ([8] * 4, [8, 8, 7, 8], ("low", -15, 0)),
        ([20] * 4, [20, 20, 0, 20], ("depleted", 0, 0)),
        ([8] * 4, [8, 16, 0, 8], ("depleted", 0, 0)),
        ([8] * 4, [8, 15, 0, 8], ("depleted", -15, 0)),
    ],
)
def test_each_level_at_its_edges(level, ana, bo, expected):
    reading = level(ana, bo)
    assert (reading.level, reading.hp_percent, reading.accuracy) == expected


def test_the_cause_is_the_lowest_pool(level):
    assert level([14, 20, 20, 20], [20, 20, 3, 20]).cause.startswith("Bo's Focus")


def test_the_cause_is_named_and_a_pool_without_a_maximum_is_ignored(table, level):
    assert level([20] * 4, [20, 20, 0, 20]).cause == "Bo's Focus is empty"
    table.do("Bo set max focus 0")
    assert read_party(table.state).level == "high"


def test_a_house_rule_reads_the_party_wide_sums(level, house):
    house("tidal.difficulty.party_wide", True)
    assert level([20] * 4, [20, 20, 0, 20]).level == "medium"
    assert level([20] * 4, [11] * 4).level == "high"
    assert level([20, 20, 0, 20], [20, 20, 0, 20]).cause == "the party's Focus is empty"


@pytest.mark.parametrize(("chosen", "hp", "accuracy"), [("high", 13, 4), ("medium", 10, 3), ("low", 9, 3)])
def test_a_10_hp_enemy_scales_half_up_and_so_do_reinforcements(table, chosen, hp, accuracy):
    table.do("encounter Ambush add Reef Crab", f"start Ambush level {chosen}", "Ana set focus 0", "add Reef Crab")
    assert [(foe.hp, foe.accuracy) for foe in table.state.foes] == [(hp, accuracy)] * 2


def test_scaling_leaves_at_least_1_hp_and_passes_over_allies(table, edit, house):
    house("tidal.difficulty.levels.low.hp_percent", -99)
    table.do("encounter Ambush add Reef Crab", "start Ambush level low", "add Brine Stalker ally")
    assert [foe.hp for foe in table.state.foes] == [1, 35]


def test_drain_is_what_was_spent_in_the_fight_over_the_maxima(fight):
    fight.do("Ana aim", "Ed shield", "short rest", "end", "Ana aim")
    aftermath = fight.state.party.aftermath
    assert (aftermath.drained, aftermath.capacity) == (3, 29 + 29 + 28 + 33 + 30)


def test_the_bands_and_the_starting_points_by_party_size(table):
    rules = table.state.rules.tidal
    bands = {name: (level.drain_low, level.drain_high) for name, level in rules.difficulty.levels.items()}
    assert bands == {"high": (30, 50), "medium": (20, 35), "low": (10, 25), "depleted": (0, 10)}
    assert [
        (row.low, row.high, row.swarm, row.elite_hp, row.elite_armor, row.boss_hp, row.boss_armor, row.boss_actions)
        for row in rules.presets
    ] == [(1, 3, 5, 15, 0, 50, 0, 1), (4, 6, 15, 35, 0, 125, 0, 2), (7, 8, 40, 75, 2, 300, 4, 4)]
