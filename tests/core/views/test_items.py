from ebbtide.model.note import Note
from ebbtide.moves.move import call
from ebbtide.session import items
from ebbtide.views.items import carried_by, item_card, on_sale
from ebbtide.views.player_state import known_state
from ebbtide.views.story.cards import card_of
from tests.outfitting import item, outfitted
from tests.playing import changing


def test_a_card_spells_out_what_an_item_does():
    table = outfitted()
    card = item_card(table.state, "kelp tonic")
    assert (card.name, card.price, card.does) == ("Kelp Tonic", "4 Common", ("Tonic: Self. Heal 1d6 + 2.", "Used up."))
    assert card_of(table.state, item(table, "Pearl Ring")).lines == ("2 Prism", "Slippery: +1 Evasion.")


def test_what_is_carried_can_be_used_and_stowed_by_its_row():
    table = outfitted()
    table.do("Di gets Pearl Ring", "Di gets Eel Wand", "Di gets 2 Kelp Tonic", "Di gets Rope")
    di = table["Di"].id
    _, ring, _, tonic, _ = rows = carried_by(table.state, di)
    assert [(one.can_use, one.can_stow) for one in rows] == [(0, 1), (0, 1), (1, 0), (1, 0), (0, 0)]
    table.do(items.stowing(di, ring), items.using(di, tonic))
    shown = [*map(str, carried_by(table.state, di))]
    assert shown[1:] == ["Pearl Ring (stowed)", "Eel Wand (2 of 2 charges)", "Kelp Tonic", "Rope"]


def test_a_shop_shows_its_prices_and_is_traded_in():
    table = outfitted()
    table.do("new shop Stall", "stock 2 Harpoon in Stall", "stock Rope in Stall", "stash set common 12")
    (shop,), before = table.state.shops.values(), table.state
    assert [(one.price_in_words, one.stock) for one in on_sale(before, shop)] == [("12 Common", 2), ("Ask", None)]
    assert (items.fetches(before, "Harpoon"), items.fetches(before, "Rope")) == ("6 Common", "")
    table.do(
        items.buying(table["Bo"].id, "Harpoon", shop=shop.id), "Bo give stash Harpoon", items.selling(0, "Harpoon")
    )
    assert items.found_between(before, table.state) == {"Common": -6}


def test_the_players_know_only_the_items_that_they_hold_or_are_offered():
    table = outfitted()
    table.do(changing(item(table, "Pearl Ring"), text="It gleams.\n\n> [!secret]\n> It is cursed."))
    table.do("Cy gets Pearl Ring", "new shop Stall", "stock Harpoon in Stall", "new shop Fence", "open shop Stall")
    known = known_state(table.state)
    assert {one.name for one in (*known.items.values(), *known.shops.values())} == {"Pearl Ring", "Harpoon", "Stall"}
    assert item_card(known, "Pearl Ring").text.strip() == "It gleams."


def test_a_note_links_to_an_item_and_a_shop_through_their_renames():
    table = outfitted()
    table.do("new shop Stall", call("save", entity=Note(0, "Market", text="[[Stall]] has a [[Pearl Ring]].")))
    table.do(changing(item(table, "Pearl Ring"), name="Moon Band"), changing(*table.state.shops.values(), name="Cart"))
    assert [note.text for note in table.state.notes.values()] == ["[[Cart]] has a [[Moon Band]]."]
