from msgspec.structs import replace

from ebbtide.model.item import Find
from ebbtide.model.note import Note
from ebbtide.moves.move import call
from ebbtide.views.common.blocks import Boxes
from ebbtide.views.sheets.evening import items_to_hand_over, parts_of
from ebbtide.views.sheets.next_session import refilled
from ebbtide.views.sheets.powers import item_cards_sheet
from ebbtide.views.sheets.story import note_sheet, running_sheet
from ebbtide.views.sheets.summary import character_summary
from tests.outfitting import item, outfitted
from tests.paper import blocks_in, said
from tests.playing import changing


def note(table, name, text):
    table.do(call("save", entity=Note(0, name, text=text)))
    return table.state.notes[max(table.state.notes)]


def test_a_summary_says_what_each_item_does_and_counts_what_is_worn():
    table = outfitted()
    table.do(changing(item(table, "Kelp Tonic"), text="Tastes of low tide. %%It is poison.%%"))
    table.do("Bo gets 2 Kelp Tonic", "Bo gets Pearl Ring")
    evasion = table["Bo"].tidal.evasion
    [slippery] = (one for one in table.state.conditions.values() if one.name == "Slippery")
    words = said(character_summary(table.state, table["Bo"]))
    assert "Kelp Tonic ×2 Tonic:" in words
    assert ("Tastes of low tide." in words, "poison" in words) == (True, False)
    assert f"Evasion {evasion + slippery.modifies.evasion} " in words
    assert "Tonic:" in said(character_summary(table.state, table["Bo"], size="half"))
    table.do("Bo stow Pearl Ring")
    assert f"Evasion {evasion} " in said(character_summary(table.state, table["Bo"]))


def test_charges_are_boxes_that_come_back_as_a_new_game_session_has_them():
    table = outfitted()
    table.do("Bo gets Eel Wand", 'encounter Den add 3 "Reef Crab"', "start Den", "Bo use Eel Wand on Reef Crab 1")
    assert Boxes(2, 1, size=6.4) in blocks_in(character_summary(table.state, table["Bo"]), Boxes)
    ahead = refilled(table.state)
    table.do("new session")
    assert ahead.characters[table["Bo"].id].items == table["Bo"].items


def test_an_evening_has_its_shops_and_a_card_for_each_item_that_may_be_found():
    table = outfitted()
    table.do("new shop Stall", "stock 3 Kelp Tonic in Stall for 5 Common", 'encounter Den add 1 "Reef Crab"')
    table.do(changing(table["Den"], treasure=(Find("Harpoon"), Find("Common", "2d6"))))
    note(table, "Quay", "There is a [[Stall]].")
    plan = note(table, "Plan", "[[Quay]], then [[Den]].\n\n![[Eel Wand]]")
    parts = parts_of(table.state, plan)
    [stall] = (part.entity for part in parts if part.group == "Shops")
    assert "Kelp Tonic 5 Common" in said(running_sheet(table.state, stall, {}))
    assert "Eel Wand 3 Prism Spark:" in said(note_sheet(table.state, plan.id, players=False))
    assert [one.name for one in items_to_hand_over(table.state, parts)] == ["Eel Wand", "Harpoon"]


def test_a_card_to_hand_over_has_neither_price_nor_secret():
    table = outfitted()
    wand = replace(item(table, "Eel Wand"), text="It hums. %%It is alive.%%")
    words = said(item_cards_sheet(table.state, [wand]))
    assert [one in words for one in ("It hums.", "2 charges", "alive", "Prism")] == [True, True, False, False]
