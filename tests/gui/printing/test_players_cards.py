"""Where no character knows a power, the players' cards still give away none of the enemies'."""

import pytest

from ebbtide import Refusal
from ebbtide_gui.printing.order import Order, sheets_of
from tests.inventing import apply, damage, new_condition, new_power


def printed(state, what):
    return repr([make() for make in sheets_of(state, Order(what))])


@pytest.fixture
def boss(table):
    table.do(new_condition("Doomed"), new_power("Death Knell", apply("Doomed")), "teach Death Knell to Reef Crab")
    return table


def test_an_enemys_power_and_its_condition_are_only_on_the_gms_cards(boss):
    boss.do(new_power("Spark", damage("1d4")), new_condition("Damp"))
    names = ("Spark", "Damp", "Death Knell", "Doomed")
    assert [name in printed(boss.state, "cards") for name in names] == [True, True, False, False]
    assert all(name in printed(boss.state, "library") for name in names)


def test_with_only_enemies_powers_there_are_no_cards_for_players(boss):
    with pytest.raises(Refusal, match="Only enemies know"):
        printed(boss.state, "cards")
