import pytest

from ebbtide import Refusal
from ebbtide.exchange.sources import sheets_in
from ebbtide.exchange.spreadsheets.table_export import table_of
from ebbtide.exchange.spreadsheets.table_import import plan_sheets
from ebbtide.model.power import Known
from ebbtide.model.state import State
from tests.inventing import with_library
from tests.playing import Playing


def imported(state, text):
    table = Playing(state)
    table.do(plan_sheets(state, sheets_in("foes.csv", text.encode()), "enemies").intake().move)
    return table


def test_powers_guards_and_types_come_in_by_name_and_go_out_again(table):
    text = "Name,Damage,Damage Type,Powers,Resistances,Vulnerable To,Immune\n"
    table = imported(with_library(table.state), text + 'Eel,1d6,acid,"arc, GULP rank 3",fire; cold,salt,Prone')
    eel = table["Eel"]
    assert (eel.powers, eel.attacks[0].damage_type) == ((Known("Arc"), Known("Gulp", 3)), "acid")
    assert (eel.resist, eel.vulnerabilities, eel.immune) == (("fire", "cold"), ("salt",), ("Prone",))
    assert {"acid", "Arc; Gulp (rank 3)", "fire; cold", "Prone"} <= set(table_of(table.state, "enemies")[-1])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,Vulnerabilities,Vulnerable\nEel,Nets; Fire,fire; cold", ("Nets", "Fire", "cold")),
        ("Name,Vulnerable,Vulnerabilities\nEel,cold,Nets", ("Nets", "cold")),
        ("Name,Damage Vulnerabilities\nEel,cold", ("Salt", "cold")),
        ("Name,HP,Vulnerable\nEel,9,", ("Salt",)),
    ],
)
def test_an_enemys_vulnerable_column_adds_to_its_vulnerabilities(text, expected):
    table = imported(State(), "Name,Vulnerabilities,Revealed\nEel,Salt,Salt")
    assert imported(table.state, text)["Eel"].vulnerabilities == expected


def test_the_catalogue_supplies_what_the_library_lacks():
    table = imported(State(), "Name,HP,Powers\nMate,20,all hands; Saw Teeth\nMudskip Poacher,3,")
    assert "Added from the catalogue: Saw Teeth, All Hands and Bleeding." in table.log
    assert [(one.name, one.hp) for one in table.state.enemies.values()] == [("Mate", 20), ("Mudskip Poacher", 3)]


def test_an_unknown_power_is_named_with_its_row():
    with pytest.raises(Refusal, match="row 2, Powers: the library has no power called 'Zap'"):
        imported(State(), "Name,HP,Powers\nEel,4,Breaker; Zap")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,Vulnerabilities\nEel,Bells", ("Salt", "Bells", "Fire")),
        ("Name,Vulnerabilities\nEel,", ("Salt", "Fire")),
        ("Name,Vulnerabilities\nEel,Bells; Song", ("Salt", "Bells", "Fire", "Song")),
        ("Name,HP,Vulnerabilities\nEel,9,Bells", ("Bells",)),
    ],
)
def test_the_players_sheet_of_enemies_erases_nothing_that_they_have_not_learnt(text, expected):
    table = imported(State(), "Name,Vulnerabilities,Revealed\nEel,Salt; Bells; Fire,Bells")
    assert imported(table.state, text)["Eel"].vulnerabilities == expected
