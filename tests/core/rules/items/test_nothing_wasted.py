"""Using, handing over and buying things does what the GM meant, and the log says so plainly."""

from tests.outfitting import carried


def test_a_remedy_is_kept_while_nobody_needs_it(table):
    table.do(
        "new item Antidote: Used up. Use: Self. End Stun.", "Bo gets Antidote", "Bo gets 2 Kelp Tonic", "Bo heal 99"
    )
    assert table.refuses("Bo use Kelp Tonic") == "Kelp Tonic would be wasted on Bo, at full HP. It is kept."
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
