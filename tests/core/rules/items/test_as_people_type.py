import pytest

from ebbtide.model.library import library_of
from ebbtide.model.sentences.whole_items import read_whole, whole_in_words
from ebbtide.moves.move import call
from ebbtide.rules.common.conditions import MOVES
from ebbtide.session.goods import stashing_one
from ebbtide.views.items import item_card
from tests.outfitting import carried, item, outfitted
from tests.playing import changing

SALVE = "Costs 4 Common. Used up. Use: Self. Heal 1d6."


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Costs 4 Common, single use. Self. Heals 1d6", SALVE),
        ("Use: Self. Heal 1d6. Used up. Costs 4 Common.", SALVE),
        ("Used up. Use: Self. Heal 1d6. Costs 4 Common.", SALVE),
        ("+1 Evasion. Costs 2 Prism.", "Costs 2 Prism. While worn: +1 Evasion."),
        ("Use: Costs 1 Common. Self. Heal 1d6.", "Use: Costs 1 Common. Self. Heal 1d6."),
    ],
)
def test_an_items_sentences_come_in_any_order(table, typed, meant):
    table.do(f"new item Salve: {typed}")
    salve = item(table, "Salve")
    assert whole_in_words(table.state, salve) == meant
    retyped = read_whole(table.state, typed, salve)
    assert (retyped.item, retyped.faults) == (salve, [])


def test_bare_damage_is_taken_for_neither_a_weapon_nor_a_power(table):
    refusal = table.refuses("new item Sword: 1d8 damage.")
    assert "“A weapon of”" in refusal
    assert "goes after “Use:”" in refusal


@pytest.mark.parametrize("games", [("tidal",), ("tidal", "dwindle")])
def test_buy_does_for_purchase(games):
    table = outfitted(games)
    table.do("stash set common 12", "Bo buy a kelp tonic", "Bo buys 2 Kelp Tonics")
    assert (carried(table["Bo"]), table.state.party.stash) == ({"Kelp Tonic": 3}, {})


def test_buy_with_a_price_is_still_a_large_purchase(table):
    table.do("Bo buys 1 for Kelp Tonic blind rolled 4")
    assert carried(table["Bo"]) == {}


def test_an_article_is_no_part_of_a_known_name(table):
    table.do("Bo gets a pearl ring", "Bo gets A Letter", "Bo unequip Pearl Ring", "Bo wears the Pearl Ring")
    assert carried(table["Bo"]) == {"Pearl Ring": 1, "A Letter": 1}


@pytest.mark.parametrize(
    ("typed", "good", "count"),
    [("3 kelp tonics", "Kelp Tonic", 3), ("5 prism", "Prism", 5), ("10 foot pole", "10 foot pole", 1)],
)
def test_the_stash_counts_what_it_knows(table, typed, good, count):
    assert stashing_one(table.state, typed) == call("stash set", good=good, count=count)


def test_a_deleted_item_takes_its_own_parts_unless_they_are_in_use(table):
    table.do(f"new item Salve: {SALVE} While worn: +1 Armor.", "teach Salve to Bo", "delete item Salve")
    library = library_of(table.state)
    assert library.power("Salve")
    assert not library.condition("Salve")
    table.do(f"new item Balm: {SALVE}", "delete item Balm", f"new item Balm: {SALVE}")


def test_a_duplicate_has_parts_of_its_own(table):
    table.do(f"new item Salve: {SALVE} While worn: +1 Armor.")
    table.do(call("copy", key=item(table, "Salve").id))
    twin = item(table, "Salve 2")
    assert (twin.powers, twin.conditions) == (("Salve 2",), ("Salve 2",))
    assert whole_in_words(table.state, twin) == f"{SALVE} While worn: +1 Armor."


@pytest.mark.parametrize("line", ["treasure add 3 Common to Reef Crab", "stock Golden Fig in Stall"])
def test_goods_of_a_game_that_is_off_are_not_prepared(line):
    table = outfitted(("dwindle",))
    table.do("new shop Stall")
    assert "belongs to a game that is turned off" in table.refuses(line)


def test_an_item_that_only_runs_out_is_listed_by_its_text(table):
    table.do("new item Rocket: Used up.", f"new item Salve: {SALVE}")
    table.do(*(changing(item(table, name), text="Red.") for name in ("Rocket", "Salve")))
    assert item_card(table.state, "Rocket").in_a_line == "Red. Used up."
    assert item_card(table.state, "Salve").in_a_line == "Use: Self. Heal 1d6. Used up."


def test_a_power_that_a_clock_casts_outlives_its_item(table):
    table.do("new item Bomb: Used up. 1d6 fire damage.", "clock Fuse 4 casts Bomb", "delete item Bomb")
    assert library_of(table.state).power("Bomb")


def test_a_remedy_for_an_ally_is_its_users_unless_another_is_named(table):
    table.do("new item Salve: Used up. Heals 3.", "Di gets 2 Salve", "Di drinks Salve", "Di use Salve on Bo")
    assert (table["Di"].hp, table["Bo"].hp) == (9 + 3, 22 + 3)


def test_an_items_own_condition_is_not_offered_but_can_be_named(table):
    table.do("new item Cloak: While worn: +1 Armor.", "new condition Soaked: -1 Armor.")
    [name] = (one for move in MOVES if move.name == "condition" for one in move.params if one.name == "name")
    offered = {one.name for one in name.suggestions(table.state, {})}
    assert {"Soaked", "Stun"} <= offered and "Cloak" not in offered
    table.do("Bo condition Cloak")
    assert [one.name for one in table["Bo"].effects] == ["Cloak"]
