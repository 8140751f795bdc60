from random import Random

from ebbtide import Campaign
from ebbtide.views.overview import overview
from ebbtide.views.results import result_of
from ebbtide.views.whereabouts import whereabouts
from tests.mapping import harbour


def zones(table):
    return {one["name"]: one["zone"] for one in overview(table.state)["fight"]["combatants"]}


def test_enemies_join_in_the_zone_that_is_named():
    table = harbour()
    table.do("add Reef Crab in Dock initiative 3", 'add new "Man in Black" in Deck hp 4 damage 1 initiative 2')
    assert [zones(table)[name] for name in ("Reef Crab 3", "Man in Black", "Brine Stalker")] == ["Dock", "Deck", "Mast"]
    table.do("add new Cat in Boots hp 4 damage 1 initiative 2")
    assert zones(table)["Cat in Boots"] == "Mast"
    table.do("add encounter A in Dock initiative 2")
    assert zones(table)["Brine Stalker 2"] == "Dock"
    table.do("zone Dock, Deck, Mast remove")
    assert set(zones(table).values()) == {None}


def test_whereabouts_say_how_far_one_may_still_go():
    table = harbour()
    assert whereabouts(table.state, table["Bo"].id) == "In Dock · may move 1"
    table.do("Bo move Deck")
    assert whereabouts(table.state, table["Bo"].id) == "In Deck · has moved"


def test_a_result_leads_with_the_outcome_and_not_the_walk(tmp_path):
    with Campaign.create_from(tmp_path / "Harbour.ebbtide", harbour().state) as campaign:
        campaign.do("Ana attack Reef Crab 1 rolled 15 4", dice=Random(1))
        result = result_of(campaign.next_undo())
    assert result.headline == "Ana Marín hits Reef Crab 1 for 5"
    assert result.lines[0].detail.startswith("Moves to Deck first · ")
