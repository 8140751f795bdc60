"""A condition that is applied again keeps the later end, and the larger of two improvised ticks."""

from itertools import combinations

import pytest

from tests.inventing import apply, new_power
from tests.playing import Playing
from tests.reading import effects, turn

DURATIONS = ("for 1", "for 2", "start Ana", "end Ana", "start Cy", "end Cy", "start Ed", "end Ed", "")


def turns_it_lasts(state, *lines):
    table = Playing(state)
    table.do(*lines)
    for turns in range(16):
        if not effects(table["Bo"]):
            return turns
        table.do("next")
    return 16


@pytest.mark.parametrize("rounds", [(5, 1), (1, 5)])
def test_a_short_stun_does_not_end_a_long_one(fight, rounds):
    fight.do(*(f"Bo stun for {number}" for number in rounds), *["next"] * 7)
    assert turn(fight) == (2, "Cy")


def test_two_durations_last_as_long_as_the_longer_does_alone(fight):
    fight.do("next", "next")
    alone = {lasting: turns_it_lasts(fight.state, f"Bo prone {lasting}") for lasting in DURATIONS}
    for pair in combinations(DURATIONS, 2):
        for first, second in (pair, pair[::-1]):
            both = turns_it_lasts(fight.state, f"Bo prone {first}", f"Bo prone {second}")
            assert both == max(alone[first], alone[second]), (first, second)


def test_it_is_the_time_left_that_counts(fight):
    fight.do("Bo prone for 2", *["next"] * 10)
    assert turns_it_lasts(fight.state) == 4
    assert turns_it_lasts(fight.state, "Bo prone for 1") == 7


def test_rounds_that_wait_for_a_fight_keep_the_larger_number(table):
    table.do("Bo prone for 2", "Bo prone for 1", "improvise rolled 20 18 16 14 12", *["next"] * 7)
    assert (turn(table), effects(table["Bo"])) == ((2, "Cy"), ["Prone"])


def test_a_power_does_not_shorten_a_condition_either(fight):
    fight.do(new_power("Trip", apply("Prone", rounds=1), targets="self"), "teach Trip to Bo")
    assert turns_it_lasts(fight.state, "Bo prone for 2", "Bo cast Trip") == 14


def test_clearing_it_first_shortens_it(fight):
    assert turns_it_lasts(fight.state, "Bo prone for 2", "Bo clear Prone", "Bo prone for 1") == 7


@pytest.mark.parametrize(
    ("first", "second", "faces", "lost", "save"),
    [
        ("each-turn 4 save-ends 15", "each-turn 1", "", 4, 15),
        ("each-turn 1 save-ends 9", "each-turn 4 save-ends 15", "", 4, 15),
        ("each-turn 1 save-ends 9", "each-turn 4", "", 4, None),
        ("each-turn 4", "each-turn 1d6 save-ends 9", "", 4, None),
        ("each-turn 3", "each-turn 1d6 save-ends 9", "rolled 1", 1, 9),
        ("each-turn 3 fire + 2 water", "each-turn 4", "", 5, None),
        ("each-turn 4", "save-ends 12", "", 4, 12),
        ("save-ends 12", "each-turn 4", "", 4, 12),
        ("each-turn 4 save-ends 15", "for 2", "", 4, 15),
    ],
)
def test_the_tick_with_the_larger_mean_stands_with_its_save(fight, first, second, faces, lost, save):
    before = fight["Bo"].hp
    fight.do(f"Bo condition Scalded {first}", f"Bo condition Scalded {second}", f"next {faces}")
    [scalded] = fight["Bo"].effects
    assert (before - fight["Bo"].hp, scalded.own.save and scalded.own.save.against) == (lost, save)


def test_each_bearer_keeps_their_own_larger_tick(fight):
    before = fight["Bo"].hp, fight["Cy"].hp
    fight.do("Bo condition Scalded each-turn 4", "Bo and Cy condition Scalded each-turn 2", "next", "next")
    assert (fight["Bo"].hp, fight["Cy"].hp) == (before[0] - 4, before[1] - 2)
