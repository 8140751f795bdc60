import pytest

from ebbtide.model.encounter import Squad, Tweak
from ebbtide.model.enemy import Attack, Enemy
from ebbtide.model.library import library_of
from ebbtide.model.tweaks import renumbered, tweaked_enemy
from tests.core.forecast.cases import enemy, party, prepare
from tests.inventing import damage, new_power
from tests.playing import writing


@pytest.fixture
def lair():
    table = party("Ed")
    hag = enemy(table, "Hag", "1d6", hp=20)
    table.do(new_power("Hex", damage("2d6")), "teach Hex to Hag")
    prepare(table, Squad(hag), name="Lair", tweaks=(Tweak("hp", 5, hag), Tweak("damage", -2, power="Hex")))
    prepare(table, Squad(hag), name="Road")
    return table


@pytest.mark.parametrize(
    ("lines", "hp", "hex"),
    [
        (["start Lair level medium"], 25, "2d6-2"),
        (["start Road level medium"], 20, "2d6"),
        (["improvise level medium", "add encounter Lair"], 25, "2d6-2"),
    ],
)
def test_tweaks_belong_to_their_encounter(lair, lines, hp, hex):
    lair.do(*lines)
    assert [(foe.name, foe.max_hp) for foe in lair.state.foes] == [("Hag", hp)]
    assert lair.state.fight.powers["Hex"].steps[0].amount == hex


def test_a_tweak_follows_a_renamed_power_and_a_renumbered_enemy(lair):
    lair.do(writing(library_of(lair.state).power("Hex"), ("name",), "Curse"))
    assert renumbered(lair["Lair"], {lair["Hag"].id: 7}).tweaks == (
        Tweak("hp", 5, 7),
        Tweak("damage", -2, power="Curse"),
    )


def test_damage_of_two_types_gains_its_number_once():
    imp = Enemy(1, "Imp", attacks=(Attack("", "1d6 fire + 1d4 acid"),))
    assert tweaked_enemy(imp, [Tweak("damage", 2, 1)]).attacks[0].damage == "1d6+2[fire]+1d4[acid]"
