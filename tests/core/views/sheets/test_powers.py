import pytest

from ebbtide.model.library import library_of
from ebbtide.views.common.blocks import Sheet
from ebbtide.views.sheets.encounter import encounter_sheet
from ebbtide.views.sheets.powers import cards_sheet, power_card
from ebbtide.views.sheets.summary import character_summary
from tests.inventing import apply, damage, new_power, with_library
from tests.paper import said
from tests.party import party_state
from tests.playing import Playing, changing, writing


@pytest.fixture
def table():
    return Playing(with_library(party_state()))


def test_a_card_is_general_until_it_has_an_owner(table):
    lance = library_of(table.state).power("Tidal Lance")
    assert "2d6 + Spirit water damage" in said(Sheet("", "", (power_card(table.state, lance),)))
    own = said(Sheet("", "", (power_card(table.state, lance, table["Di"]),)))
    assert "2d6+4 water damage" in own
    assert "Spell against 12 (d20+4)" in own


def test_the_printed_attack_is_the_one_that_is_rolled(table):
    table.do(new_power("Fury", apply("Enraged"), when="always", targets="self"), "teach Fury to Cy")
    table.do(new_power("Jab", damage("rank d4"), roll={"kind": "attack", "bonus": 1}), "teach Jab to Cy rank 3")
    table.do('encounter Den add 1 "Reef Crab"', "start Den")
    sheet, crab = table["Cy"].tidal, table["Reef Crab"]
    bonus = sheet.accuracy + sheet.species_accuracy + 1 + 2
    assert f"Attack (d20+{bonus}). 3d4 damage" in said(character_summary(table.state, table["Cy"]))
    for face, verb in ((crab.evasion - bonus, "misses"), (crab.evasion - bonus + 1, "hits")):
        table.do(f"Cy cast Jab on Reef Crab rolled {face}")
        assert f"Cy {verb}" in table.log


def test_a_stat_block_has_powers_guards_and_types_and_no_cost_that_enemies_do_not_pay(table):
    table.do("teach Tidal Lance to Reef Crab", "teach Venom Bite to Reef Crab", 'encounter Den add 1 "Reef Crab"')
    table.do(
        changing(table["Reef Crab"], resist=("fire",)),
        writing(table["Reef Crab"], ("attacks", 0, "damage_type"), "acid"),
    )
    words = said(encounter_sheet(table.state, table["Den"]))
    for wanted in ("Resists fire", "acid", "2d6 water damage", "Poisoned for 3 rounds", "A save against 12 ends it"):
        assert wanted in words
    assert ("Costs" in words, "further" in words) == (False, False)


def test_a_characters_cards_come_with_the_conditions_that_they_give(table):
    table.do("teach War Drum to Bo")
    words = said(cards_sheet(table.state, [table["Bo"]]))
    assert ("Heartened Condition" in words, "Poisoned" in words) == (True, False)
