"""Spreadsheets as GMs really keep them. Each file in tests/data/sheets stands for a kind."""

import json

import pytest

from ebbtide import Refusal
from ebbtide.exchange.sources import sheets_in
from ebbtide.exchange.spreadsheets.columns import titled
from ebbtide.exchange.spreadsheets.rows import shown
from ebbtide.exchange.spreadsheets.sheet_fields import fields_of
from ebbtide.exchange.spreadsheets.table_import import plan_sheets
from ebbtide.model.state import State
from tests.party import DATA, party_state

EXPECTED = json.loads((DATA / "sheets/expected.json").read_text(encoding="utf-8"))


def intake_of(data, kind):
    data = data.replace(" ¶ ", "\n").encode() if isinstance(data, str) else data
    return plan_sheets(State(), sheets_in("sheet", data), kind).intake()


def cells(entity, kind, titles):
    return [str(shown(fields_of(entity), titled(kind, title), 5)) for title in titles]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample(name):
    kind, rows = EXPECTED[name]["as"], EXPECTED[name]["rows"]
    entities = intake_of((DATA / "sheets" / name).read_bytes(), kind).entities
    assert [one.name for one in entities] == list(rows)
    for one in entities:
        assert [cell.lower() for cell in cells(one, kind, rows[one.name])] == [
            v.lower() for v in rows[one.name].values()
        ]


@pytest.mark.parametrize(
    ("sheet", "titles", "rows", "remark"),
    [
        ("Our party ¶ ,Mira,Tov ¶ HP,14,18 ¶ Evasion,12,11", "HP", "Mira 14, Tov 18", "turned"),
        (",HP,,Focus, ¶ Name,Cur,Max,Cur,Max ¶ Mira,9,14,3,8", "HP,Max Focus", "Mira 9 8", "two rows"),
        ("Name,Mira,Notes ¶ HP,14, ¶ Evasion,12,", "HP", "Mira 14", "turned"),
        ("Name,Combat, ¶ ,HP,Evasion ¶ Mira,14,12", "HP,Evasion", "Mira 14 12", "two rows"),
        ("Nom;PV;PV max;Dégâts ¶ Mira;9;14;1d8", "HP,Max HP,Damage", "Mira 9 14 1d8", "New"),
        ("名前,HP,最大HP ¶ カイ,9,14", "HP,Max HP", "カイ 9 14", "New"),
        ("Player,HP ¶ Sam,9", "HP", "Sam 9", "'Player' as Name"),
        ("Who,Hit Points (Current/Max),Tier ¶ Mira,9/14,two", "HP,Max HP,Tier", "Mira 9 14 2", "'two' as 2"),
        ("Name,Current,Max ¶ Mira,9,14", "HP,Max HP", "Mira 9 14", "'Max' as Max HP"),
        ("Name,HP,Weapons ¶ Mira,9,Spear 1d8+1", "Weapon,Damage", "Mira Spear 1d8+1", "dealing"),
        ("Name,HP,Attacks ¶ Mira,9,2", "Weapon", "Mira ", "Left out 'Attacks'"),
        ("Name,HP,Powers ¶ Mira,9,Talks to fish", "Powers", "Mira ", "Left out 'Powers'"),
        ("Name,HP ¶ Mira,14 ¶ <name>,0 ¶ Character 3, ¶ Total,14 ¶ Last updated 3 May,", "HP", "Mira 14", "unused"),
        ("Name,HP,Current ¶ Mira,14,9", "HP,Max HP", "Mira 9 14", "as Max HP"),
        ("Name,Max HP,Left ¶ Mira,14,9", "HP,Max HP", "Mira 9 14", "New"),
        ("Name,HP Remaining,HP (Total) ¶ Mira,9,14", "HP,Max HP", "Mira 9 14", "New"),
        ("Name,HP,/,Spirit,Max.1 ¶ Mira,9,14,2,7", "Max HP,Max Spirit", "Mira 14 7", "New"),
        ("#,Held,HP ¶ 1,Mira,14 ¶ 2,Tov,18", "HP", "Mira 14, Tov 18", "'Held' as Name"),
        (",HP,Evasion ¶ Mira,14,12", "HP", "Mira 14", "column A as Name"),
        ("Name,HP,Armor ¶ Mira,14,Leather ¶ Tov,9,Chain mail", "Armor", "Mira 0, Tov 0", "Left out 'Armor'"),
        ("Name,HP,Damage,Weapon ¶ Mira,14,5,Spear: 1d8 cold", "HP,Damage,Damage Type", "Mira 9 1d8 cold", "Taken"),
        ("Name,HP,Damage ¶ Mira,14,5", "HP,Damage", "Mira 14 5", "New"),
        (
            "Name,HP,Tier,Accuracy ¶ Mira,9 (max 14),Tier III,+3 to hit",
            "HP,Tier,Accuracy",
            "Mira 9 3 3",
            "'Tier III' as 3",
        ),
        ("Name,HP,Weapon,Items,Evasion ¶ Mira,9,none,n/a,n/a", "Weapon,Items,Evasion", "Mira   10", "as empty"),
        ("Name,HP,Present ¶ Mira,9,✅ ¶ Tov,9,Nein", "Attendance", "Mira Present, Tov Absent", "New"),
        ("Name,HP ¶ Mira,14 ¶ Gil, ¶ Tov,18", "HP", "Mira 14, Gil 10, Tov 18", "nothing but a name: Gil"),
        ("Name,HP ¶ Mira,14 ¶ Mean Tov,18 ¶ Total,7", "HP", "Mira 14, Mean Tov 18, Total 7", "for a name"),
        *(
            (f"Name,HP,Gold ¶ Mira,9 hp,5 ¶ Tov,4/10,7 ¶ {totals}", "HP", "Mira 9, Tov 4", "row 4, taken for totals")
            for totals in ("Total,13,", "Total,,12", "TOTAL,#VALUE!,", "Party total,20/30,", "Party,13,", "Count:,2,")
        ),
        ("Name,HP ¶ Mira,9 ¶ All,9 ¶ Party,4", "HP", "Mira 9, All 9, Party 4", "New"),
        ("Name,Hit Points,Hit Point Maximum ¶ Mira,9,14", "HP,Max HP", "Mira 9 14", "New"),
        ("Name,Max,HP ¶ Mira,14,9", "HP,Max HP", "Mira 9 14", "'Max' as Max HP"),
        ("Name,Weapon ¶ Mira,1d8+1 spear ¶ Tov,2d4 (net)", "Weapon,Damage", "Mira spear 1d8+1, Tov net 2d4", "dealing"),
        ("Name,Armor,Init,To Hit ¶ Mira,Plate (3),d20,1d20 - 1", "Armor,Initiative,Accuracy", "Mira 3 0 -1", "as -1"),
        (
            "# Party ¶ Some prose. ¶ Name | HP ¶ --|-- ¶ [[People/M\\|Mira]] | `14` ¶ *A\\|B* | 9",
            "HP",
            "Mira 14, A|B 9",
            "New",
        ),
    ],
)
def test_characters(sheet, titles, rows, remark):
    check(sheet, "characters", titles, rows, remark)


@pytest.mark.parametrize(
    ("sheet", "titles", "rows", "remark"),
    [
        ("Name,Attack,Damage ¶ Eel,+4,1d6", "Accuracy", "Eel 4", "as Accuracy"),
        ("Name,HP,Attack ¶ Eel,9,1d6+1", "Damage", "Eel 1d6+1", "as Damage"),
        ("Name,HP ¶ Eel,9 ¶ Subtotal,9 ¶ Bosses, ¶ Ray,3 ¶ Grand Total,12", "HP", "Eel 9, Ray 3", "a label"),
        ("Name,HP ¶ Eel,2d8+2 ¶ Ray,5d8", "HP", "Eel 11, Ray 22", "'5d8' as 22"),
        ("Name,Qty,HP,Total HP ¶ Crab,4,5,20", "HP", "Crab 5", "Kept 'Total HP' in the notes"),
        ("Name,Total HP,HP each ¶ Crab,20,5", "HP", "Crab 5", "Kept 'Total HP' in the notes"),
        ("Name,HP,Total HP ¶ Crab,5,20", "HP", "Crab 20", "only full HP"),
        ("Name,Avg HP,Dmg ¶ Eel,9,1-6 or by weapon", "HP,Damage", "Eel 9 1d6", "as 1d6"),
        (
            "Name,HP,Type ¶ Eel,9,Beast ¶ King,90,Boss",
            "Role",
            "Eel Standard, King Standard",
            "Kept 'Type' in the notes",
        ),
        ("Name,HP,Max HP ¶ Eel,4,9", "HP", "Eel 9", "only full HP"),
        ("Name,HP ¶ Eel,22 (5d8) ¶ Ray,3d8 (13) ¶ Cod,~7hp", "HP", "Eel 22, Ray 13, Cod 7", "as 13 (row 3, HP)"),
        (
            "Name,Damage ¶ Eel,2–12 ¶ Ray,2 to 7 ¶ Cod,7 (2d6) acid",
            "Damage",
            "Eel 2d6, Ray 1d6+1, Cod 2d6",
            "of type acid",
        ),
        ("Name,Damage ¶ Eel,1d8 (1d10 in water)", "Damage", "Eel 1d8", "as 1d8"),
        ("Name,HP,Type ¶ Eel,9,Beast ¶ Ray,9,Undead", "Role", "Eel Standard, Ray Standard", "Kept 'Type' in the notes"),
        (
            "Name,HP ¶ Reef, ¶ Eel,9 ¶ Ray,3 ¶ Reef total,12 ¶ Deep, ¶ Cod,5 ¶ ,",
            "HP",
            "Eel 9, Ray 3, Cod 5",
            "rows 2 and 6",
        ),
        ("Zone,Name,HP ¶ Reef,, ¶ ,Eel,9 ¶ Total,,9 ¶ ,* HP is as of last week,", "HP", "Eel 9", "taken for totals"),
        ("Name,HP,Role ¶ Eel,9,Elite ¶ ,10,Standard ¶ ,10,Standard", "HP", "Eel 9", "an unused row"),
    ],
)
def test_enemies(sheet, titles, rows, remark):
    check(sheet, "enemies", titles, rows, remark)


def check(sheet, kind, titles, rows, remark):
    intake = intake_of(sheet, kind)
    assert ", ".join(" ".join([one.name, *cells(one, kind, titles.split(","))]) for one in intake.entities) == rows
    assert remark in " ".join(intake.notes)


@pytest.mark.parametrize(
    ("sheet", "place"),
    [
        *(
            (f"Name,HP ¶ Mira,{cell}", "row 2, HP")
            for cell in ("9 (14)", "9 or 12", "2k", "3 dozen", "5d8", "1O", "7 May")
        ),
        ("Name,HP,Evasion ¶ Mira,9,12 ¶ ,14,11", "row 3, Name"),
        ("Name,HP,Armor ¶ Mira,9,1 ¶ Tov,9,2 ¶ Gil,9,lots", "row 4, Armor"),
        ("Name,HP,Damage ¶ Mira,9,6-12-18", "row 2, Damage"),
        ("Name,HP,Damage ¶ Mira,9,1d4/1d4/1d8", "row 2, Damage"),
        ("Name,HP,Weapon ¶ Mira,9,Spear (1d8) or Bow (1d6)", "row 2, Weapon"),
        ("Name,Max HP,Damage Taken ¶ Mira,9,12", "row 2, Damage Taken"),
        ("Name,Mira,Tov ¶ HP,14,lots ¶ Evasion,1,2", "column C, HP"),
    ],
)
def test_what_is_in_doubt_is_refused_by_its_cell(sheet, place):
    with pytest.raises(Refusal, match=f"sheet, {place}: "):
        intake_of(sheet, "characters")


@pytest.mark.parametrize("given", ["Resource Rank", "Bought Resource"])
def test_either_rank_stands_for_both_in_a_new_resource_of_someone_known(given):
    state = party_state()
    sheets = sheets_in("sheet", f"Name,Resource,{given}\nAna Marín,Arrows,2".encode())
    [ana] = plan_sheets(state, sheets, "characters").intake().entities
    assert ana.id in state.characters
    assert [(one.name, one.now, one.bought) for one in ana.dwindle.resources] == [("Arrows", 2, 2)]
