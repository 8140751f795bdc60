"""Items go to another campaign in share files and spreadsheets."""

import pytest

from ebbtide import Refusal
from ebbtide.exchange.sharing.packing import packed, plan_share
from ebbtide.exchange.sharing.share_file import decoded, encoded, read_share_file
from ebbtide.exchange.sources import sheets_in
from ebbtide.exchange.spreadsheets.delimited import delimited_bytes
from ebbtide.exchange.spreadsheets.item_table import is_of_items, items_table, plan_items
from ebbtide.exchange.spreadsheets.table_import import plan_sheets
from ebbtide.model.item import ItemPrice, WeaponDice
from ebbtide.model.power import Uses
from ebbtide.model.state import State
from ebbtide.views.overview import overview
from tests.outfitting import carried, item, outfitted
from tests.party import DATA, party_state
from tests.playing import Playing


def shared(table, what, to=None):
    file = decoded("file", encoded(packed(table.state, what, lambda digest: None)))
    to = to or Playing(State())
    to.do(plan_share(to.state, file).intake.move)
    return to


def sentences(table):
    return overview(table.state)["sentences"]


def imported(table, text):
    intake = plan_items(table.state, sheets_in("items.csv", text.encode() if isinstance(text, str) else text))
    table.do(intake.move)
    return intake


def test_the_shared_inventions_come_in_and_go_out_again():
    table = Playing(State())
    table.do(plan_share(table.state, read_share_file(DATA / "inventions.json")).intake.move)
    assert sentences(table)["items"] == {
        "Kelp Tonic": "Costs 4 Common. Casts Tonic. Used up.",
        "Pearl Ring": "Costs 2 Prism. Gives Slippery.",
        "Eel Wand": "Costs 3 Prism. Casts Spark. 2 charges a Long Rest.",
        "Harpoon": "Costs 12 Common. A weapon of 1d10 damage at range 1.",
    }
    table.do("new shop Stall", "stock 2 Harpoon in Stall for free")
    other = shared(table, "powers")
    assert sentences(other) == sentences(table)
    assert [shop.wares for shop in other.state.shops.values()] == [shop.wares for shop in table.state.shops.values()]


def test_a_character_and_an_encounter_bring_what_they_hold_and_no_more():
    table = outfitted()
    table.do("Di gets Eel Wand", "encounter Pool add Reef Crab", "treasure add Pearl Ring to Pool")
    table.do("treasure add Kelp Tonic to Reef Crab carried")
    assert [list(sentences(shared(table, table["Di"]))[kind]) for kind in ("items", "powers")] == [
        ["Eel Wand"],
        ["Spark"],
    ]
    other = sentences(shared(table, table["Pool"]))
    assert (list(other["items"]), "Slippery" in other["conditions"]) == (["Kelp Tonic", "Pearl Ring"], True)


def test_an_item_whose_name_is_taken_comes_under_another_and_is_still_theirs():
    table, other = outfitted(), Playing(State())
    table.do("Di gets Kelp Tonic")
    other.do("new item Kelp Tonic: Costs 1 Loot.")
    shared(table, table["Di"], other)
    assert (carried(other["Di"]), item(other, "Kelp Tonic 2").powers) == ({"Kelp Tonic 2": 1}, ("Tonic",))


def test_a_sheet_of_items_is_read_as_people_write_it():
    table = Playing(party_state())
    sheet = """Pell's stock;;;;;;;
Item;Cost;Effect;Worn;Consumable;Uses;Dmg;Weight
Salve;4 common shells;Self. Heal 1d6 + 2.;;Yes;-;;1
Bad Penny;1 Prism, 2 Common;;;no;;n/a;0
Stinger;2 Wealth;One enemy. Poisoned for 2 rounds.;+1 to Accuracy;;2/day;1d8;3
Total;7 Common;;;;;;4
"""
    intake = imported(table, sheet)
    assert "Not imported: the unknown column 'Weight'." in intake.notes
    assert "Not imported: row 6, taken for no item." in intake.notes
    assert item(table, "Bad Penny").price == ItemPrice(common=2, prism=1)
    stinger = item(table, "Stinger")
    assert (stinger.charges, stinger.weapon, stinger.conditions) == (
        Uses(2, "long rest"),
        WeaponDice("1d8"),
        ("Stinger",),
    )
    table.do("Di gets Salve", "Di use Salve rolled 4")
    assert (table["Di"].hp, carried(table["Di"])) == (15, {})
    assert not plan_items(table.state, sheets_in("items.csv", sheet.encode())).changes_anything

    exported, other = delimited_bytes(items_table(table.state)), Playing(State())
    imported(other, exported)
    assert sentences(other) == sentences(table)


def test_a_sheet_changes_only_the_columns_that_it_has():
    table = outfitted()
    imported(table, "Name,Common,Prism\nkelp tonic,6,\n")
    assert sentences(table)["items"]["Kelp Tonic"] == "Costs 6 Common. Casts Tonic. Used up."


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Name,Price\nRope,4", "row 2, Price: '4' is not a price"),
        ("Name,Charges\nWand,3", "row 2, Charges: '3' is not so many"),
        ("Name,Powers\nWand,Fireball", "no power called 'Fireball'"),
        ("Name,Use\nWand,Glows a bit", "row 2, Use: At"),
        ("Name,Price\nRope,1 Loot\nrope,2 Loot", "in row 2 too"),
        ("Name,Price\n,1 Loot", "the name is missing"),
        ("Name,Price,Cost\nRope,1 Loot,2 Loot", "both mean Price"),
        ("Name,Price\nRope,#REF!", "a spreadsheet's error"),
        ("Thing,Price\nRope,1 Loot", "no Name column"),
    ],
)
def test_a_sheet_with_a_fault_is_refused_by_its_cause(sheet, cause):
    with pytest.raises(Refusal, match="Nothing was imported") as refusal:
        imported(outfitted(), sheet)
    assert cause in str(refusal.value)


def test_a_sheet_of_items_is_told_from_a_party():
    assert is_of_items(sheets_in("a.csv", b"Name,Price\nRope,1 Loot"))
    assert not is_of_items(sheets_in("party.csv", (DATA / "party.csv").read_bytes()))


def test_a_weapon_among_a_character_s_items_is_theirs_once_however_often_it_is_imported():
    table = outfitted()
    for _ in range(2):
        table.do(
            plan_sheets(table.state, sheets_in("a.csv", b"Name,Items\nCy,Harpoon; Rope"), "characters").intake().move
        )
        assert carried(table["Cy"]) == {"Harpoon": 1, "Rope": 1}
    assert table["Cy"].weapons[-1].damage == "1d10"
