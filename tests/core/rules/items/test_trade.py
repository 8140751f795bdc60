import pytest

from ebbtide.model.item import ItemPrice, Ware
from tests.outfitting import carried, outfitted


def wares(table):
    return next(iter(table.state.shops.values())).wares


def test_a_purchase_is_paid_from_the_stash_and_a_sale_brings_half(table):
    table.do("stash set common 10", "Bo purchase 2 Kelp Tonic")
    assert table.refuses("Bo purchase Kelp Tonic") == (
        "Kelp Tonic costs 4 Common; Bo and the stash have 2 Common: 2 Common short."
    )
    table.do("Bo sell Kelp Tonic")
    assert (table.state.party.stash, table["Bo"].purse) == ({"Common": 2}, {"Common": 2})
    assert carried(table["Bo"]) == {"Kelp Tonic": 1}


def test_the_purse_pays_first_and_no_change_is_made(table):
    table.do("Bo gets 1 Prism", "stash set prism 3", "stash set glimmer 9", "Bo purchase Pearl Ring")
    assert (table["Bo"].purse, table.state.party.stash) == ({}, {"Prism": 2, "Glimmer": 9})
    assert "1 Prism short" in table.refuses("Bo purchase Eel Wand")


def test_half_is_rounded_down_for_each(table):
    table.do("Bo gets 2 Eel Wand", "Bo sell 2 Eel Wand")
    assert table["Bo"].purse == {"Prism": 2}


def test_a_shop_has_its_own_prices_and_stock(table):
    table.do("new shop The Wet Market", "stock 2 Kelp Tonic in The Wet Market for 6 Common", "stash set common 20")
    assert table.refuses("Bo purchase 3 Kelp Tonic from The Wet Market") == "The Wet Market has only 2 Kelp Tonic left."
    assert table.refuses("Bo purchase Harpoon from The Wet Market") == "The Wet Market does not sell Harpoon."
    table.do("open shop The Wet Market", "Bo purchase 2 Kelp Tonic", "Bo sell Kelp Tonic")
    assert (table.state.party.stash, table["Bo"].purse) == ({"Common": 8}, {"Common": 3})
    assert wares(table) == (Ware("Kelp Tonic", ItemPrice(common=6), 1),)


def test_a_shop_sells_plain_items_and_fruit_and_closes_for_a_fight(table):
    table.do("new shop Stall", "stock Rope in Stall", "stock golden fig in Stall for free", "open shop Stall")
    assert "has no price" in table.refuses("Bo purchase Rope")
    table.do("Bo purchase Golden Fig", "improvise")
    assert (table["Bo"].goods, table.state.party.shop) == ({"Golden Fig": 1}, 0)


def test_haggling_names_the_price_of_the_lot(table):
    table.do("stash set common 5", "stash set prism 1", "Bo purchase 3 Kelp Tonic for 5 common shells and 1 Prism")
    table.do("Bo sell 2 Kelp Tonic for 7 Loot")
    assert (table.state.party.stash, table["Bo"].purse, carried(table["Bo"])) == ({}, {"Loot": 7}, {"Kelp Tonic": 1})


@pytest.mark.parametrize("price", ["4", "4 gold", "Common", "-1 Common"])
def test_what_is_no_price_is_refused(table, price):
    assert "price" in table.refuses(f"Bo purchase Kelp Tonic for {price}")


def test_nothing_is_paid_where_there_is_no_slot(table):
    table.do("Cy set slots 0", "stash set common 4")
    assert "item slots" in table.refuses("Cy purchase Kelp Tonic")


@pytest.mark.parametrize(
    ("words", "has", "rank", "owed"),
    [
        ("rolled 4 4", True, 1, 0),
        ("walk rolled 4 4", False, 1, 0),
        ("rolled 1", False, 1, 0),
        ("debt rolled 1", True, 0, 1),
    ],
)
def test_a_price_in_wealth_is_a_large_purchase(words, has, rank, owed):
    table = outfitted(("dwindle",))
    table.do("new item Skiff: Costs 2 Wealth.", "new shop Yard", "stock 1 Skiff in Yard", "Ana set wealth rank 1")
    table.do(f"Ana purchase Skiff from Yard {words}")
    sheet = table["Ana"].dwindle
    assert ("Skiff" in carried(table["Ana"]), sheet.ranks["wealth"].now, wares(table)[0].stock) == (has, rank, 1 - has)
    assert [(debt.creditor, debt.owed) for debt in sheet.debts] == [("Yard", owed)] * bool(owed)


def test_a_price_in_a_game_that_is_off_is_no_price():
    assert "has no price" in outfitted(("dwindle",)).refuses("Bo purchase Kelp Tonic")
