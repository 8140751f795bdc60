import csv
import io
import re
from xml.sax.saxutils import escape

import pytest
from msgspec.structs import replace
from openpyxl import Workbook
from python_calamine import CalamineError

from ebbtide import Refusal
from ebbtide.exchange.sources import sheets_in
from ebbtide.exchange.spreadsheets.table_import import plan_sheets
from ebbtide.exchange.spreadsheets.workbook import workbook_bytes
from tests.exchanging import parts_of, workbook, zipped
from tests.party import DATA, party_state

SHEET = "xl/worksheets/sheet1.xml"
ROWS = list(csv.reader(io.StringIO((DATA / "party.csv").read_text(encoding="utf-8"))))


def ods_cell(text, repeated=1):
    kind = f'"float" office:value="{text}"' if text.isdigit() else '"string"'
    start = f'<table:table-cell table:number-columns-repeated="{repeated}"'
    value = f" office:value-type={kind}><text:p>{escape(text)}</text:p></table:table-cell>"
    return start + (value if text else "/>")


def ods_row(cells, repeated=1):
    return f'<table:table-row table:number-rows-repeated="{repeated}">{cells}</table:table-row>'


def ods(*rows):
    """A sheet with formatted columns is saved with every empty row down to the last."""
    sheet = "".join(rows) + ods_row(ods_cell("", 16_384), 1_048_000)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<office:body><table:table table:name="Party">{sheet}</table:table></office:body>',
        }
    )


def xlsx_with(rows, **more):
    parts = parts_of(workbook([["Name"], ["Fen"]]))
    return zipped(parts | more | {SHEET: parts[SHEET].replace(b"</sheetData>", rows + b"</sheetData>")})


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_the_party_is_the_same_in_every_kind_of_workbook(importing, kind):
    rows = (ods_row("".join(map(ods_cell, row)) + ods_cell("", 1_000)) for row in ROWS)
    data = ods(*rows) if kind == "ods" else (DATA / "party.xls").read_bytes()
    assert importing().take(data).state.characters == party_state(slots=5).characters


def test_rows_and_columns_keep_the_places_that_the_spreadsheet_shows():
    (sheet,) = sheets_in("party.xlsx", workbook([[], [], [None, None, "Name"], [], [None, None, "Fen"]], []))
    assert [(row.number, row.cells) for row in sheet.rows] == [(3, ("", "", "Name")), (5, ("", "", "Fen"))]


def test_a_hidden_sheet_is_left_out():
    parts = parts_of(workbook([["Secret"]], [["Name"]]))
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(b'state="visible"', b'state="hidden"', 1)
    assert [sheet.sheet for sheet in sheets_in("party.xlsx", zipped(parts))] == ["Tab 2"]


def test_an_error_in_a_cell_is_named_and_not_taken_for_an_empty_cell(importing):
    error = '<table:table-cell office:value-type="string" office:string-value="" calcext:value-type="error">'
    error += "<text:p>#REF!</text:p></table:table-cell>"
    heading = ods_row(ods_cell("Name") + ods_cell("HP"))
    for data in (workbook([["Name", "HP"], ["Fen", "#REF!"]]), ods(heading, ods_row(ods_cell("Fen") + error))):
        assert re.search("row 2, HP: .*#REF!", importing().rejects(data))


@pytest.mark.parametrize("column", ["Notes", "Items", "Player", "Weapon"])
@pytest.mark.parametrize("error", ["#REF!", "#N/A", "Err:502"])
def test_an_error_replaces_no_text_or_list(importing, column, error):
    for data in (workbook([["Name", column], ["Bo", error]]), f"Name,{column}\nBo,{error}"):
        assert f"row 2, {column}: '{error}' is a spreadsheet's error" in importing(party_state()).rejects(data)


def test_an_error_in_an_xls_file_erases_nothing(importing):
    table = importing().take("Name,HP,Items,Notes\nBo,9,Rope; Torch,Owes Pell")
    before = table["Bo"]
    table.take((DATA / "errors.xls").read_bytes())
    assert (table["Bo"], len(before.gear), before.notes) == (before, 2, "Owes Pell")
    assert "Empty cells changed nothing" in table.log


def test_where_errors_cannot_be_seen_an_empty_cell_removes_no_weapon():
    state, (sheet,) = party_state(), sheets_in("party.csv", b"Name,Weapon,Damage,Notes\nBo,,,\nCy,none,,")
    [cy] = plan_sheets(state, [replace(sheet, hides_errors=True)], "characters").intake().entities
    assert (cy.name, cy.weapons) == ("Cy", ())


def test_a_cell_that_is_merged_down_in_ods_counts_for_each_row(importing):
    merged = ods_cell("Sam").replace(" office:", ' table:number-rows-spanned="2" office:', 1)
    rows = [ods_cell("Name") + ods_cell("Player"), ods_cell("Fen") + merged]
    rows += [ods_cell("Gil") + "<table:covered-table-cell/>", ods_cell("Hal")]
    table = importing().take(ods(ods_row(ods_cell(""), 2), *(ods_row(ods_cell("", 2) + row) for row in rows)))
    assert [(one.name, one.player) for one in table.state.roster] == [("Fen", "Sam"), ("Gil", "Sam"), ("Hal", "")]


def test_an_ods_file_with_a_password_is_not_called_damaged(importing):
    manifest = "<manifest:manifest><manifest:encryption-data/></manifest:manifest>"
    data = zipped(parts_of(ods()) | {"META-INF/manifest.xml": manifest, "content.xml": b"\x93\x01\xfe"})
    assert "has a password" in importing().rejects(data)


def test_a_number_too_large_for_its_format_is_not_called_damage(importing):
    book, saved = Workbook(), io.BytesIO()
    book.active.cell(1, 1, 1e18).number_format = "[h]:mm"
    book.save(saved)
    assert "too large for a time" in importing().rejects(saved.getvalue())


@pytest.mark.parametrize("fault", [TypeError, type("NotSupported", (CalamineError,), {})])
def test_a_fault_of_our_own_is_not_called_damage(monkeypatch, fault):
    def fail(*arguments):
        raise fault

    monkeypatch.setattr("ebbtide.exchange.spreadsheets.workbook._records", fail)
    with pytest.raises(fault):
        sheets_in("party.xlsx", workbook([["Name"], ["Fen"]]))


@pytest.mark.parametrize("name", ["party.xls", "sheets/party.ods"])
def test_half_a_workbook_is_called_damaged(importing, name):
    data = (DATA / name).read_bytes()
    assert "is damaged" in importing().rejects(data[: len(data) // 2])


def test_text_that_looks_like_a_workbooks_escape_comes_back_unchanged():
    cells = ["_x0041_", "a_x000D_b", "_x005F_x0041_"]
    assert list(sheets_in("party.xlsx", workbook_bytes("Party", [cells]))[0].rows[0].cells) == cells


LONG_STRING = {"xl/sharedStrings.xml": b"<sst><si><t>" + b"x" * 400_000 + b"</t></si></sst>"}


@pytest.mark.parametrize(
    "data",
    [
        xlsx_with(b'<row r="20000"><c r="ALL20000"><v>1</v></c></row>'),
        xlsx_with(b"<row>" + b'<c t="s"><v>0</v></c>' * 300 + b"</row>", **LONG_STRING),
        ods(ods_row(ods_cell("1", 1_000), 20_000)),
        ods(ods_row(ods_cell("1")), ods_row(ods_cell(""), 20_000), ods_row(ods_cell("", 999) + ods_cell("1"))),
        ods(ods_row(ods_cell("x" * 10_000, 10), 2_000)),
    ],
    ids=["far corner", "one string many times", "repeated cells", "far corner of ods", "repeated text"],
)
def test_a_small_file_cannot_ask_for_gigabytes(data):
    assert len(data) < 20_000
    with pytest.raises(Refusal, match="more than an import can take"):
        sheets_in("small", data)
