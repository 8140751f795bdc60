"""With Dwindle alone, a power can still read its d20: a critical, or an even face."""

from fractions import Fraction

import pytest

from ebbtide.model.library import library_of
from ebbtide.rules.registry import registry_of
from ebbtide.views.power_odds import prospect
from tests.party import party_state
from tests.playing import Playing


@pytest.fixture
def table():
    table = Playing(party_state(games=("dwindle",)))
    table.do("new character Gil", "encounter Ambush add 1 Reef Crab", "start Ambush with Gil rolled 20 1")
    return table


@pytest.mark.parametrize("roll", ["Attack", "Spell against 10", "Save against 10"])
@pytest.mark.parametrize(("face", "lost"), [(19, 1), (20, 3)])
def test_a_natural_20_takes_the_critical_steps_and_doubles_nothing(table, roll, face, lost):
    table.do(f"new power Jab: {roll}. 1 damage, then 2 damage on a critical.", "teach Jab to Gil")
    before = table["Reef Crab"].hp
    table.do(f"Gil cast Jab rolled {face}")
    assert before - table["Reef Crab"].hp == lost


@pytest.mark.parametrize(("face", "lost"), [(2, 1), (1, 3)])
def test_a_characters_natural_1_on_a_save_is_the_powers_critical(table, face, lost):
    table.do("new power Spit: Save against 10. 1 damage, then 2 damage on a critical.", "teach Spit to Reef Crab")
    before = table["Gil"].hp
    table.do(f"Reef Crab cast Spit rolled {face}")
    assert before - table["Gil"].hp == lost


@pytest.mark.parametrize(("rider", "faces"), [("on a critical", 1), ("if the d20 is even", 3)])
def test_the_exact_odds_count_the_faces(table, rider, faces):
    """Of 15 to 20, which hit, one is a critical and three are even."""
    table.do(f"new power Jab: Attack. 1 damage {rider}.")
    crab = next(one for one in table.state.enemies.values() if one.name == "Reef Crab")
    found = prospect(table.state, library_of(table.state).power("Jab"), table["Gil"], crab)
    assert found.damage == Fraction(faces, 20)


def test_the_skills_die_is_added_but_is_not_the_face(table):
    table.do("Gil xp 1", "Gil upgrade Skirmisher")
    table.do("new power Jab: Attack. 1 damage, then 2 damage if the d20 is even.", "teach Jab to Gil")
    before = table["Reef Crab"].hp
    table.do("Gil cast Jab skill Skirmisher rolled 12 3")
    assert before - table["Reef Crab"].hp == 3


def test_only_someone_with_a_skill_is_asked_which(table):
    table.do("new power Jab: Attack. 1 damage.", "teach Jab to Gil")
    assert [one.label for one in table.asks("Gil cast Jab")] == ["Jab"]
    table.do("Gil xp 1", "Gil upgrade Skirmisher")
    assert [one.label for one in table.asks("Gil cast Jab")] == ["With which skill?"]


@pytest.mark.parametrize(("roll", "spend"), [("Attack", "aim"), ("Spell against 10", "boost")])
def test_no_spend_of_tidal_blades_is_offered(table, roll, spend):
    table.do(f"new power Jab: {roll}. 1 damage.", "teach Jab to Gil")
    [option] = (one for one in registry_of(table.state).moves["cast"].params if one.name == spend)
    assert not option.applies(table.state, {"who": table["Gil"].id, "power": "Jab"})
