"""Modes, stacks, lowered maximum HP, edges for one stat, immunity to all damage, and ticks on entering a zone."""

from fractions import Fraction

import pytest

from ebbtide.loading.standing import effects_on
from ebbtide.rules.registry import chance_of_success
from tests.mapping import harbour


@pytest.fixture
def table():
    return harbour()


def conditions(table, name):
    return {one.name: one.stacks for one in effects_on(table.state, table[name])}


def knows(table, who, name, sentence):
    table.do(f"new power {name}: {sentence}", f"teach {name} to {who}")


def chance(table, line):
    return chance_of_success(table.state, table.call(line))


@pytest.fixture
def breather(table):
    knows(table, "Ana", "Flame", "5 fire damage that ignores Armor.")
    knows(table, "Ana", "Lull", "Stun for 2 rounds.")
    knows(table, "Ana", "Breath", "Choose one of Lull or Flame.")
    return table


def test_a_mode_is_asked_for_or_named(breather):
    (question,) = breather.asks("Ana cast Breath on Reef Crab 1")
    assert [option.name for option in question.options] == ["Lull", "Flame"]
    assert "are Lull and Flame" in breather.refuses("Ana cast Breath on Reef Crab 1 mode Frost")
    breather.do("Ana cast Breath on Reef Crab 1 mode flame")
    assert (breather["Reef Crab 1"].hp, conditions(breather, "Reef Crab 1")) == (5, {})


def test_the_likely_mode_is_the_first_that_would_change_anything(breather):
    breather.do("Ana cast Breath on Reef Crab 1")
    assert (breather["Reef Crab 1"].hp, conditions(breather, "Reef Crab 1")) == (10, {"Stun": 1})
    breather.do("Ana cast Breath on Reef Crab 1")
    assert breather["Reef Crab 1"].hp == 5


def test_drained_life_cannot_be_healed_before_a_long_rest(table):
    table.do("new condition Withered: -1 maximum HP. Ends when they take a Long Rest. Stacks 100 times.")
    knows(table, "Ana", "Sip", "One ally. 6 damage, then add the damage dealt as stacks of Withered until removed.")
    table.do("Cy damage 3", "Ana cast Sip on Cy", "Cy heal 20")
    assert (table["Cy"].hp, conditions(table, "Cy")) == (18 - 6, {"Withered": 6})
    table.do("Cy condition Withered")
    assert table["Cy"].hp == 18 - 7
    table.do("end", "Cy short rest")
    assert conditions(table, "Cy") == {"Withered": 7}
    table.do("Cy long rest", "Cy heal 20")
    assert (table["Cy"].hp, conditions(table, "Cy")) == (18, {})


def test_a_maximum_is_never_raised_nor_lowered_below_one(table):
    assert "can only lower" in table.refuses("new condition Hale: +5 maximum HP.")
    table.do("new condition Husk: -50 maximum HP.", "Cy condition Husk")
    assert table["Cy"].hp == 1


def test_an_edge_for_one_stat_leaves_the_others_and_attacks_alone(table):
    lines = ("check Strength against 11", "save Strength against 11", "save against 11", "attack Reef Crab 1")
    check, save, other, attack = (chance(table, f"Cy {line}") for line in lines)
    table.do(
        "new condition Weak: -2 to saves. Checks with Disadvantage. For Strength saves and checks alone.",
        "Cy condition Weak",
    )
    assert [chance(table, f"Cy {line}") for line in lines] == [check**2, save - Fraction(2, 20), other, attack]


def test_an_edge_for_one_stat_counts_against_a_power(table):
    table.do("new condition Held: Saves with Disadvantage. For Grace saves and checks alone.")
    knows(table, "Ana", "Trip", "Grace save against 11. Prone for 1 round.")
    knows(table, "Ana", "Daze", "Wits save against 11. Stun for 1 round.")
    table.do("Reef Crab 1 condition Held")
    assert [chance(table, f"Ana cast {one} on Reef Crab 1") for one in ("Trip", "Daze")] == [0.75, 0.5]


def test_immunity_to_all_damage_stops_no_condition(table):
    table.do("new condition Sealed: Immune to all damage.", "Cy condition Sealed", "Cy damage 9", "Cy condition Prone")
    assert (table["Cy"].hp, conditions(table, "Cy")) == (18, {"Sealed": 1, "Prone": 1})


def test_a_step_can_wait_for_the_target_to_fall(table):
    knows(table, "Ana", "Raise", "6 damage that ignores Armor, then summon 1 Reef Crab if the target falls.")
    foes = len(table.state.foes)
    table.do("Ana cast Raise on Reef Crab 1")
    assert len(table.state.foes) == foes
    table.do("Ana cast Raise on Reef Crab 1")
    assert len(table.state.foes) == foes + 1


def test_a_power_can_be_for_those_with_few_hp_or_without_a_tag(table):
    knows(table, "Ana", "Word", "Only if the target has 10 HP or less. Stun for 1 round.")
    assert "only if the target has 10 HP or less" in table.refuses("Ana cast Word on Brine Stalker")
    table.do("Ana cast Word on Reef Crab 1")
    assert conditions(table, "Reef Crab 1") == {"Stun": 1}
    knows(table, "Ana", "Gift", f"One ally. Only if the target is not tagged '{table['Ed'].species}'. Heal 1.")
    assert "is not tagged" in table.refuses("Ana cast Gift on Ed")


def test_a_zones_tick_also_falls_on_whoever_enters(table):
    knows(table, "Ana", "Sting", "Save against 11, for half. 6 damage.")
    table.do("new condition Swarm: At the end of their turn: use Sting. Also on entering its zone.")
    table.do("zone Deck holding Swarm", "Cy move Deck rolled 2")
    assert table["Cy"].hp == 18 - 6
    table.do("Cy move Dock")
    assert table["Cy"].hp == 18 - 6
    table.do("Cy move Deck rolled 19")
    assert table["Cy"].hp == 18 - 6 - 3


def test_a_condition_can_grant_the_action_that_escapes_it(table):
    table.do("new power Wriggle: Self. Strength save against 14. End Netted on a successful save.")
    table.do("new condition Netted: Cannot move. Grants Wriggle.")
    assert "already has" in table.refuses("new condition Netted: -1 speed.")
    table.do("Cy condition Netted", "Cy cast Wriggle rolled 2")
    assert conditions(table, "Cy") == {"Netted": 1}
    table.do("Cy cast Wriggle rolled 19")
    assert conditions(table, "Cy") == {}
