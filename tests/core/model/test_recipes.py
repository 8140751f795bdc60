"""With Dwindle alone enemies roll only damage, and the recipes and the catalogue still work on them."""

import pytest

from ebbtide.model.catalogue_entries import everything
from ebbtide.model.power import Power
from ebbtide.model.power_words import entry_in_words
from ebbtide.model.recipes import from_recipe
from tests.party import party_state
from tests.playing import Playing


def fight_with(title):
    """Gil knows a recipe or a power of the catalogue as Trick, and faces an eel that deals 5."""
    table = Playing(party_state(games=("dwindle",)))
    ours = [one for one in everything().values() if isinstance(one, Power) and one.name == title]
    power, conditions = (ours[0], []) if ours else from_recipe(table.state, Power(1, "Trick"), title)
    table.do(*(f"new condition {one.name}: {entry_in_words(one)}" for one in conditions))
    table.do(f"new power Trick: {entry_in_words(power, ('dwindle',))}")
    table.do("new character Gil", "new character Hal", "teach Trick to Gil", "improvise with Gil, Hal")
    table.do("add new Eel hp 20 damage 5 initiative 1")
    return table


@pytest.mark.parametrize(
    ("title", "faces"),
    [
        ("Hex", "19"),
        ("Taunt", ""),
        ("Grapple", "19"),
        ("Smoke Pot", "4"),
        ("Cutting Remark", "19 4"),
        ("Black Spot", "19 4"),
        ("Name Your Price", "4"),
    ],
)
def test_what_hinders_an_enemy_softens_its_attack(title, faces):
    table = fight_with(title)
    before = table["Hal"].hp
    table.do(f"Gil cast Trick {faces and 'rolled'} {faces}", "Eel attack Hal")
    assert 1 <= before - table["Hal"].hp < 5


def test_a_counter_answers_an_enemy_that_cannot_miss():
    table = fight_with("Counter")
    table.do("Eel attack Gil rolled 19")
    assert table["Eel"].hp == 19
