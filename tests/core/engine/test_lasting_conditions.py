"""Whom a condition reaches and counts with, and which end stands when it is applied again."""

import pytest

from ebbtide.loading.standing import effects_on
from tests.inventing import apply, new_condition, new_power
from tests.reading import effects


@pytest.mark.parametrize(("attacker", "face", "hits"), [("Ed", 11, False), ("Ed", 12, True), ("Ana", 8, True)])
def test_evasion_with_a_scope_counts_against_its_source_alone(begin, attacker, face, hits):
    wary = new_condition("Wary", modifies={"evasion": 4}, scope="source")
    fight = begin(wary, new_power("Alarm", apply("Wary")), "teach Alarm to Ed")
    # Both add 4, and must beat the crab's 11, or its 15.
    fight.do("Ed cast Alarm on Reef Crab 1", f"{attacker} attack Reef Crab 1 rolled {face}")
    assert (fight["Reef Crab 1"].hp < 10) == hits


@pytest.mark.parametrize(("face", "hits"), [(3, False), (4, True)])
def test_accuracy_with_a_scope_is_multiplied_by_its_stacks(begin, face, hits):
    fight = begin(new_condition("Vengeful", modifies={"accuracy": 2}, scope="source", stacks=2))
    # Ed adds 4 and twice 2, and must beat 11.
    fight.do(*["Ed condition Vengeful from Reef Crab 1"] * 2, f"Ed attack Reef Crab 1 rolled {face}")
    assert (fight["Reef Crab 1"].hp < 10) == hits


def test_an_aura_for_everyone_reaches_both_sides_but_not_its_owner(begin):
    fight = begin(
        new_condition("Brittle", modifies={"armor": -1}),
        new_power("Rust", apply("Brittle"), when="always", targets="everyone"),
        "teach Rust to Ed",
    )
    fight.do("Ana, Ed and Reef Crab 1 damage 3")
    assert [fight[name].hp for name in ("Ana", "Ed", "Reef Crab 1")] == [20 - 3, 24 - (3 - 1), 10 - 3]


def test_one_who_is_away_bears_their_own_aura_and_gives_it_to_nobody(table):
    table.do(
        new_condition("Brave", modifies={"armor": 1}),
        new_power("Banner", apply("Brave"), when="always", targets="allies"),
        "teach Banner to Ed",
        "Ed absent",
    )
    assert [[one.name for one in effects_on(table.state, table[name])] for name in ("Ed", "Ana")] == [["Brave"], []]


@pytest.mark.parametrize(("had", "rounds", "left"), [(3, 1, ["Prone"]), (1, 3, [])])
def test_a_tie_comes_only_with_the_later_end(begin, had, rounds, left):
    fight = begin(new_power("Pin", apply("Prone", rounds=rounds, tie="source")), "teach Pin to Brine Stalker")
    fight.do(f"Bo prone for {had} rounds", "Brine Stalker cast Pin on Bo", "Brine Stalker damage 99")
    assert effects(fight["Bo"]) == left


def test_the_end_of_a_turn_is_later_than_its_start(begin):
    fight = begin()
    fight.do("Ed prone until the end of Bo's turn", "Ed prone until the start of Bo's turn", "next")
    assert effects(fight["Ed"]) == ["Prone"]
    fight.do("next")
    assert effects(fight["Ed"]) == []
