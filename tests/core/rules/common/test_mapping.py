import pytest

from ebbtide.moves.move import call
from ebbtide.rules.common.rounds import hazard_in_words
from ebbtide.views.map.maps import prepared_map
from tests.mapping import START, harbour, prepared_harbour, zone_of


def zones_of(table):
    return {one.name: one for one in table.state.fight.encounter.zones}


@pytest.mark.parametrize(
    "typed, names",
    [
        ("Yard, Nave and Pond", ["Yard", "Nave", "Pond"]),
        ("Yard, Nave, and Pond", ["Yard", "Nave", "Pond"]),
        ("Rope and Tackle", ["Rope and Tackle"]),
        ("Hidden Cove next to Dock", ["Hidden Cove"]),
        ("Yard, Hidden Cove, The Holding Cells", ["Yard", "Hidden Cove", "The Holding Cells"]),
    ],
)
def test_zones_are_named_as_a_person_lists_them(typed, names):
    table = harbour()
    table.do(f"zone {typed}")
    assert list(zones_of(table))[3:] == names
    assert not any(one.hidden for one in zones_of(table).values())


@pytest.mark.parametrize("typed", ["hidden Cove", "Cove hidden", "Cove Hidden Next To Dock"])
def test_hidden_is_still_a_keyword(typed):
    table = harbour()
    table.do(f"zone {typed}")
    assert zones_of(table)["Cove"].hidden


def test_a_line_takes_terrain_and_a_trap_from_the_catalogue():
    table = harbour()
    table.do("zone Deck holding Waist-Deep with Net Trap", "Cy move Deck rolled 3")
    assert "Entangled" in [one.name for one in table["Cy"].effects]
    assert zones_of(table)["Deck"].holds == ("Waist-Deep",)


def test_a_line_takes_a_hazard_from_the_catalogue():
    now, later = harbour(), prepared_harbour()
    now.do("hazard Blinding Spray rolled 1 1 1 1 1")
    later.do("encounter A hazard Blinding Spray", f"{START} 1 1 1 1 1")
    for table in (now, later):
        assert [one.name for one in table["Cy"].effects] == ["Dazzled"]


def test_all_the_enemies_are_placed_at_once():
    table = prepared_harbour()
    table.do("encounter A place enemies in Dock", "encounter A place party in Mast", START)
    assert [zone_of(table.state, one) for one in ("Reef Crab 1", "Brine Stalker", "Bo")] == ["Dock", "Dock", "Mast"]


def test_a_hazard_is_said_to_fall_on_the_characters():
    table = prepared_harbour()
    table.do("encounter A hazard Blinding Spray round 2")
    assert hazard_in_words(table.state, table["A"].hazards[0]).startswith("All characters. Save against 10.")


@pytest.mark.parametrize("before, after", [((), ()), (("pause",), ("resume",))])
def test_a_fight_lets_go_of_a_deleted_trap_and_hazard(before, after):
    table = harbour()
    table.do("zone Deck with Net Trap", "hazard Blinding Spray round 2", *before)
    for power in [one for one in table.state.powers.values() if one.name in ("Net Trap", "Blinding Spray")]:
        table.do(call("discard", key=power.id))
    table.do(*after, "zone Loft")
    assert (zones_of(table)["Deck"].powers, table.state.fight.encounter.hazards) == ((), ())


def test_enemies_who_are_not_placed_start_in_the_last_zone_however_late_it_was_added(table):
    table.do("encounter B add Reef Crab", "encounter B zone Dock", "encounter B zone Deck next to Dock", "start B")
    assert zone_of(table.state, "Reef Crab") == "Deck"


def test_an_ally_is_drawn_where_it_will_start(table):
    table.do("encounter B add Reef Crab ally", "encounter B zone Dock, Deck")
    dock, _ = prepared_map(table.state, table["B"]).zones
    assert [one.name for one in dock.tokens] == ["The party", "Reef Crab"]
