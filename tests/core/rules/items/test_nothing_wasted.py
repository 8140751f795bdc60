"""Using, handing over and buying things does what the GM meant, and the log says so plainly."""

import pytest
from msgspec.structs import replace

from ebbtide.model.item import Holding
from ebbtide.rules.registry import attempt, read_line
from tests.outfitting import carried
from tests.playing import changing


def test_a_remedy_is_kept_while_nobody_needs_it(table):
    table.do(
        "new item Antidote: Used up. Use: Self. End Stun.", "Bo gets Antidote", "Bo gets 2 Kelp Tonic", "Bo heal 99"
    )
    assert table.refuses("Bo use Kelp Tonic").startswith("Kelp Tonic would be wasted on Bo, at full HP. It is kept.")
    assert "wasted on Bo" in table.refuses("Bo use Antidote")
    table.do("Bo use Kelp Tonic on Di")
    assert "1 left" in table.log and carried(table["Bo"]) == {"Antidote": 1, "Kelp Tonic": 1}


def test_a_charge_is_logged_as_what_is_left(table):
    table.do("new item Flare: 2 charges a scene.", "Bo gets Flare", "Bo use Flare")
    assert table.log == "Bo uses Flare. 1 charge left"


def test_the_stash_buys_with_what_it_has(table):
    table.do("stash set Common 5", "stash purchase Kelp Tonic for 3 Common")
    assert (table.state.party.goods["Common"], table.state.party.goods["Kelp Tonic"]) == (2, 1)
    assert table.refuses("stash buy Kelp Tonic for 3 Common").endswith("the stash has 2 Common: 1 Common short.")
    assert table.refuses("stash buy Kelp Tonic for 1 Wealth").startswith("The stash has no Wealth.")


def test_of_two_weapons_with_one_name_the_gm_says_which(table):
    plain = Holding("Spear", damage="1d6")
    forged = replace(plain, damage="1d8", tier=2)
    table.do(changing(table["Bo"], items=(plain, plain, forged)), changing(table["Cy"], items=()))
    for line in ("Bo give Cy 1 Spear", "Bo drop Spear", "Bo sell Spear for 1 Common"):
        (question,) = table.asks(line)
        assert [one.name for one in question.options] == ["Spear (Tier 1, 1d6)", "Spear (Tier 2, 1d8)"]
    table.do("Bo give Cy 1 Spear which 2")
    assert (table["Bo"].items, table["Cy"].items) == ((plain, plain), (forged,))
    assert not table.asks("Bo give Cy 1 Spear")


@pytest.mark.parametrize("line", ["Bo eat fig", "Bo eat berry", "Di cast Mend on Bo"])
def test_what_nobody_needs_can_be_saved_for_later_and_a_script_still_spends_it(table, line):
    table.do("preset galley on", "Bo gets Star Berry", "Bo gets Golden Fig", "Bo heal 99")
    table.do("new power Mend: Costs 1 Spirit. All allies. Heal 2.", "teach Mend to Di")
    table.do(*(f"Bo set {pool} {points.most}" for pool, points in table["Bo"].tidal.pools.items()))
    full, called = table.state, read_line(table.state, line)
    [offer] = attempt(full, called).questions
    assert offer.label.endswith("for later")
    assert attempt(full, called, {offer.key: True}).table.state.characters == full.characters
    table.do(line)
    assert table.state.characters != full.characters


def test_those_who_need_a_power_are_listed_first_and_ranks_count_as_a_need(table):
    table.do("new power Alms: One ally. Restore 1 Wealth.", "new power Filch: Drain 1 Wealth.", "teach Alms to Di")
    table.do("Cy set wealth rank 2", "teach Filch to Reef Crab", "encounter Pool add Reef Crab", "start Pool")
    table.do("Reef Crab cast Filch on Cy")
    [whom] = table.asks("Di cast Alms")
    assert [one.name for one in whom.options if "no need" not in one.note] == ["Cy"] == [whom.options[0].name]
    assert not table.asks("Di cast Alms on Cy")
    assert table.asks("Di cast Alms on Ed")[0].label == "Save Alms for later"
