from fractions import Fraction

import pytest
from msgspec.structs import replace

from ebbtide import Refusal
from ebbtide.moves import odds
from ebbtide.views.power_odds import casters, figures, prospect, targets
from tests.inventing import damage, new_power, with_library
from tests.party import party_state
from tests.playing import Playing


@pytest.fixture
def table():
    return Playing(with_library(party_state()))


def the(table, name):
    state = table.state
    everything = (*state.powers.values(), *state.roster, *state.enemies.values())
    return next(one for one in everything if one.name == name)


def worth(table, *names):
    return prospect(table.state, *(the(table, name) for name in names))


def test_a_spell_works_on_8_or_more_and_doubles_on_20(table):
    found = worth(table, "Tidal Lance", "Di", "Reef Crab")
    # 2d6 + 4 is 11 on average, less 1 Armor. The crab's 10 HP do not cut it short.
    assert (found.chance, found.damage) == (Fraction(13, 20), Fraction(12 * 10 + 21, 20))
    assert figures(the(table, "Tidal Lance"), found)[0] == ("65%", "to work")


def test_a_save_for_half_rounds_down_before_armor(table):
    found = worth(table, "Arc", "Di", "Reef Crab")
    # 2d4 is 5 on average and odd half the time, so its half is 2.25. The crab saves on 13 or more.
    assert (found.chance, found.damage) == (Fraction(3, 5), Fraction(3, 5) * 4 + Fraction(2, 5) * Fraction(5, 4))


def test_an_enemy_attacks_a_character_with_its_own_accuracy(table):
    found = worth(table, "Venom Bite", "Brine Stalker", "Cy")
    # +5 exceeds Evasion 13 on 9 or more. Cy has no Armor.
    assert (found.chance, found.damage) == (Fraction(12, 20), Fraction(7, 2) * Fraction(11 + 2, 20))


def test_what_an_always_power_gives_counts(table):
    table.do("teach Deep Born to Reef Crab")
    assert worth(table, "Tidal Lance", "Di", "Reef Crab").damage == 0


def test_healing_drain_and_rank(table):
    assert worth(table, "Mending Tide", "Di", "Ed").healing == Fraction(13, 2)
    # Bo's Focus of 1 saves on 11 or more.
    assert worth(table, "Ink Cloud", "Reef Crab", "Bo").drained == Fraction(1, 2)
    table.do(new_power("Hail", damage("rank d4", piercing=True)), "teach Hail to Ed rank 3")
    assert worth(table, "Hail", "Ed", "Fold Leviathan").damage == Fraction(15, 2)


def test_every_power_has_odds_for_anyone_in_either_game(table):
    for games in (("tidal",), ("dwindle",)):
        state = replace(table.state, party=replace(table.state.party, games=games))
        for power in state.powers.values():
            for caster in (the(table, "Di"), the(table, "Reef Crab")):
                assert 0 < prospect(state, power, caster, targets(state, power, caster)[0]).chance <= 1


def test_those_who_know_it_come_first_and_aim_at_the_right_side(table):
    table.do("teach Arc to Reef Crab")
    state, crab = table.state, the(table, "Reef Crab")
    assert casters(state, the(table, "Arc"))[0] == crab
    assert targets(state, the(table, "Arc"), crab) == state.roster
    assert crab in targets(state, the(table, "Mending Tide"), crab)


def test_too_many_outcomes_are_refused(table, monkeypatch):
    monkeypatch.setattr(odds, "MOST_RUNS", 50)
    table.do(new_power("Storm", damage("2d20", "fire"), damage("2d20", "cold")))
    with pytest.raises(Refusal, match="limit for exact odds"):
        worth(table, "Storm", "Di", "Reef Crab")
