import csv
import io
import re
from datetime import date

import pytest
from msgspec.structs import replace

from ebbtide.exchange.spreadsheets.delimited import read_text
from ebbtide.exchange.spreadsheets.layout import find_layout
from ebbtide.exchange.spreadsheets.table_import import plan_table
from ebbtide.model.character import Points, Rank
from ebbtide.model.item import Holding, own_weapon
from ebbtide.model.state import Party, State
from tests.exchanging import parts_of, workbook, zipped
from tests.party import DATA, party_state

PARTY = (DATA / "party.csv").read_text(encoding="utf-8")
HEAD, *BODY = ROWS = list(csv.reader(io.StringIO(PARTY)))


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def headed(change):
    return written([[change(heading) for heading in HEAD], *BODY], delimiter=";")


def numbers(spelling):
    return written([HEAD, *([spelling.format(cell) if cell.isdigit() else cell for cell in row] for row in BODY)])


def as_fractions():
    pairs = [index for index, heading in enumerate(HEAD) if heading.startswith("Max ")]
    rows = [[f"{c}/{row[i + 1]}" if i + 1 in pairs else c for i, c in enumerate(row)] for row in BODY]
    return written([[cell for index, cell in enumerate(row) if index not in pairs] for row in [HEAD, *rows]])


def as_dice():
    dice = ["–", "d4", "D6", "1d8"]
    return written([HEAD, *([dice[int(c)] if "Rank" in h else c for h, c in zip(HEAD, r, strict=True)] for r in BODY)])


SYNONYMS = {"Name": "Character", "HP": "Hit Points", "Max HP": "Hit Points (maximum)", "Armor": "Armour"}
SYNONYMS |= {"Species": "Race", "Focus": "Current Focus", "Max Focus": "FocusMax", "Wealth Rank": "Wealth"}
SAME = {
    "clean": PARTY,
    "semicolons": written(ROWS, delimiter=";"),
    "tabs": written(ROWS, delimiter="\t"),
    "sep line": "sep=;\r\n" + written(ROWS, delimiter=";"),
    "mark and sep line": ("sep=\t\n" + written(ROWS, delimiter="\t")).encode("utf-16"),
    **{name: PARTY.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")},
    "crlf": PARTY.replace("\n", "\r\n"),
    "cr": PARTY.replace("\n", "\r"),
    "titles": "Our party; as of May\nName,The Sunken Stair\n\n" + PARTY,
    "gaps": written([[], *(line for row in ROWS for line in (["", *row[:3], "", *row[3:], ""], ["", " "]))]),
    "reversed": written([row[::-1] for row in ROWS]),
    "snake": headed(lambda heading: heading.upper().replace(" ", "_")),
    "squeezed": headed(lambda heading: f" {heading.lower().replace(' ', '')} "),
    "synonyms": headed(lambda heading: SYNONYMS.get(heading, heading)),
    "fractions": as_fractions(),
    **{spelling: numbers(spelling) for spelling in ("+{}", "{}.0", "{},0", "{}.00E+00")},
    "dice": as_dice(),
    "decomposed": PARTY.replace("í", "i\u0301"),
    "aligned": re.sub(r'"\n', '"  \n', PARTY.replace(",3,", ", 3 , ")),
    "totals": PARTY + "Total,,15,93,107\n",
    "headings again": written([HEAD, *BODY[:2], HEAD, *BODY[2:]]),
    "markdown": "```\n" + "".join(f"| {' | '.join(row)} |\n" for row in [HEAD, ["---"] * len(HEAD), *BODY]) + "```\n",
    "workbook": workbook(
        [["Read me"]], [["Party"], [], HEAD, *([float(c) if c.isdigit() else c for c in r] for r in BODY)]
    ),
}


@pytest.mark.parametrize("spelling", SAME)
def test_a_sheet_is_read_as_people_keep_it(importing, spelling):
    assert importing().take(SAME[spelling]).state.characters == party_state(slots=5).characters


def test_the_sample_files_make_the_party_and_raise_the_tier(importing):
    table = importing().take(PARTY)
    assert "Tier is raised from 1 to 3" in table.log
    assert table.take((DATA / "enemies.csv").read_bytes(), "enemies").state == party_state(slots=5)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Zoë d’Écluse Añoño", "Windows-1252"),
        ("Chloë Niño", "Windows-1252"),
        ("Łukasz Żak", "Windows-1250"),
        ("Василиса Премудрая", "Windows-1251"),
        ("さくら やまもと", "SHIFT_JIS"),
    ],
)
def test_a_guessed_encoding_is_named(importing, name, encoding):
    table = importing().take(f"Name,HP\n{name},3\n".encode(encoding))
    assert table.state.roster[0].name == name
    assert f"read as {encoding}" in table.log


def test_one_value_stands_for_both(importing):
    fen = importing().take("Name,Max HP,Focus,Bought Wealth\nFen,14,11,1")["Fen"]
    assert (fen.hp, fen.max_hp, fen.tidal.pools["focus"]) == (14, 14, Points(11, 11))
    assert fen.dwindle.ranks["wealth"] == Rank(1, 1)


def test_a_new_character_starts_as_the_house_rules_say(importing):
    state = State(Party("Test", tier=2, house_rules={"tidal.starting_pool": 5}))
    fen = importing(state).take("Name\nFen")["Fen"]
    assert (fen.tidal.pools["spirit"], fen.dwindle.ranks["class"]) == (Points(5, 5), Rank(2, 2))


def test_an_update_changes_only_the_columns_that_are_there(importing):
    before = party_state()
    table = importing(before).take("name,hp,max focus,tier,wealth\nANA MARIN,15,4,,1")
    ana = before.characters[1]
    tidal = replace(ana.tidal, pools=ana.tidal.pools | {"focus": Points(4, 4)})
    dwindle = replace(ana.dwindle, ranks=ana.dwindle.ranks | {"wealth": Rank(1, 2)})
    assert table.state.characters == before.characters | {1: replace(ana, hp=15, tidal=tidal, dwindle=dwindle)}
    assert "Updated: Ana Marín." in table.log


def test_weapons_are_changed_added_and_dropped_by_their_columns(importing):
    table = importing(party_state()).take("Name,Damage,Weapon 2,Weapon 2 Tier\nBo,2d6,Net gun,3\nCy,,,1")
    assert table["Bo"].weapons == (own_weapon("Anchor maul", "2d6", 2), own_weapon("Net gun", "1d6", 3))
    assert table["Cy"].weapons == (own_weapon("Spine bow", "1d8+1"),)
    assert table.take("Name,Weapon\nBo,")["Bo"].weapons == (own_weapon("Net gun", "1d6", 3),)


def test_lists_and_counts_as_people_type_them(importing):
    sheet = "Name,Gear,Stats,Purse,Prism,Skills,Stat: Luck\n"
    sheet += 'Fen,"Rope, lamp",Wits +2; Might: −1,4 common shells,2,Sailing d8,5'
    fen = importing().take(sheet)["Fen"]
    assert fen.gear == (Holding("Rope"), Holding("lamp"))
    assert fen.stats == {"Wits": 2, "Might": -1, "Luck": 5}
    assert (fen.purse, fen.dwindle.skills) == ({"Common": 4, "Prism": 2}, {"Sailing": 3})


def test_a_column_for_one_stat_keeps_the_others(importing):
    table = importing().take("Name,Stats\nFen,Wits 2").take("Name,Stat: Luck\nFen,1")
    assert table["Fen"].stats == {"Wits": 2, "Luck": 1}


def test_cells_say_what_class_and_armor_mean(importing):
    fen = importing().take("Name,Class,Armor\nFen,Druid,2")["Fen"]
    assert (fen.species, fen.tidal.armor, fen.dwindle.ranks["armor"].now) == ("Druid", 2, 0)
    fen = importing().take("Name,Class,Armor\nFen,d8,d6")["Fen"]
    assert (fen.species, fen.tidal.armor, fen.rank("class", 5), fen.rank("armor", 5)) == ("", 0, 3, 2)


@pytest.mark.parametrize("game", ["tidal", "dwindle"])
def test_columns_of_a_game_that_is_off_are_stored(importing, game):
    assert importing(State(Party("Test", (game,)))).take(PARTY).state.characters == party_state(slots=5).characters


def test_capped_ranks_stay_bought(importing):
    table, grid = importing(), read_text("cells", "Name\tWealth\nFen\td10")
    table.do(plan_table(table.state, grid, find_layout(table.state, grid, "characters"), False).intake().move)
    assert (table.state.party.tier, table["Fen"].dwindle.ranks["wealth"]) == (1, Rank(1, 4))


def test_what_is_left_out_is_reported(importing):
    log = importing().take("My party\nName,Shoe size,,Notes,Remarks\nFen,9,stray,a,b").log
    assert "'Shoe size', column C and 'Remarks'" in log
    assert "row 1" in log


def test_a_character_called_total_is_kept(importing):
    assert len(importing().take("Name,HP\nA,3\nB,4\nTotal,9").state.characters) == 3


def test_pasted_cells_keep_their_commas_and_quotation_marks():
    rows = read_text("cells", 'Name\tNotes\n"Big" Jo, the elder\t"two\nlines"\n').rows
    assert rows[1].cells == ('"Big" Jo, the elder', "two\nlines")


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Name,Max Focus\n\nA,3\nB,lots", "party.csv, row 4, Max Focus: 'lots' is not a number. Nothing was imported."),
        ("Name\nAna Marín\nAna  Mari\u0301n", "row 3, Name: 'Ana Marín' is in row 2 too"),
        *(
            (f"Name,Focus\nA,{day}", "looks like a date")
            for day in ("11-Jul", "Jul-11", "07. Nov", "7/11/2024", "45484")
        ),
        (workbook([["Name", "Focus"], ["A", date(2024, 7, 11)]]), "row 2, Focus: '2024-07-11' looks like a date"),
        (workbook([["Name", "HP"], ["A", "=1+2"]]), "'#NO RESULT =1+2' is a spreadsheet's error"),
        (workbook([["Name", "Notes"], ["A", "=B9"]]), "'#NO RESULT =B9' is a spreadsheet's error"),
        ("Name,Class Rank\nA,6", "row 2, Class Rank: a rank is from 0 to 5, not '6'. For the die, write d6."),
        ("Name,Class Rank\nA,d20", "no rank rolls a d20"),
        ("Name,HP\nA,2.5", "not a whole number"),
        ("Name,HP\nA,1.000", "could be thousands or a decimal"),
        ("Name,HP,Max HP\nA,12,10", "HP: 12 is more than its maximum, which is 10"),
        ("Name,Focus,Max Focus\nA,7/11,9", "a maximum of 11, but the maximum's own column says 9"),
        ("Name,HP\nA,0", "Max HP must be from 1"),
        ("Name,Damage\nA,2d", "row 2, Damage: Cannot read the dice"),
        ("Name,HP,hp\nA,1,2", "columns B and C are both HP"),
        ("Name,HP\n,3", "row 2, Name: the name is missing"),
        ("Name,HP\n#REF!,3", "a spreadsheet's error"),
        ("HP,Tier\n3,1", "there is no Name column"),
        ("Name,Notes\nA,one, two", "row 2: there are more cells than headings"),
        ('Name,Notes\nA,"open\nB,x\n', "row 2: a cell opens with a quotation mark"),
        ("Name,Stats\nA,strong\nB,Might 2\nC,Might 1", "not a name and a number"),
        ("Name\nZoë\nÉloïse\nMarín\n".encode() + b"Ren\xe9", "line 5: the text is damaged, or mixes two encodings"),
        ((DATA / "enemies.csv").read_bytes(), "has the headings of enemies, not characters"),
        (" \n,,\n", "is empty"),
        (b"", "is empty"),
        (b"\xd0\xcf\x11\xe0 and so on", "is damaged, or is not a workbook"),
        (zipped({"content.xml": "<a/>"}), "is damaged, or is not a workbook"),
        (workbook([["Name"]])[:-40], "is damaged"),
        ('{"format": "ebbtide"}', "is JSON"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "file",
)
def test_what_is_ambiguous_or_wrong_is_named(importing, sheet, message):
    assert message in importing().rejects(sheet)


def test_a_formula_gives_its_saved_result(importing):
    parts = parts_of(workbook([["Name", "HP"], ["Fen", "=5+7"]]))
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = re.sub(rb"<v ?/>|<v></v>", b"<v>12</v>", parts[sheet])
    assert importing().take(zipped(parts))["Fen"].hp == 12


def test_each_kind_finds_its_own_sheet(importing):
    book = workbook([["Name", "Role", "Actions"], ["Eel", "boss", 2]], [["Name", "Focus"], ["Fen", "3/4"]])
    table = importing().take(book).take(book, "enemies")
    assert (table["Fen"].tidal.pools["focus"], table["Eel"].actions) == (Points(3, 4), 2)
    assert "Read the sheet 'Tab 1', and not 'Tab 2'." in table.log
