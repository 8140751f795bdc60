"""Each limit on what comes in, from both sides."""

import json
import tracemalloc

import pytest

from ebbtide import Refusal
from ebbtide.exchange.sharing.share_file import VERSION, SharedBestiary, decoded, encoded, read_share_file
from ebbtide.exchange.sources import read_sheets, rows_in, sheets_in
from ebbtide.exchange.spreadsheets.table_import import plan_sheets
from ebbtide.model.enemy import Enemy
from ebbtide.model.state import State
from tests.exchanging import parts_of, workbook, zipped

MB = 2**20
SHEET = "xl/worksheets/sheet1.xml"
PARTS = parts_of(workbook([["Name"], ["Fen"]]))


def share(kind, **body):
    return json.dumps({"kind": kind, "format": "ebbtide", "version": 1, **body}).encode()


def with_rows(xml):
    return zipped(PARTS | {SHEET: PARTS[SHEET].replace(b"</sheetData>", xml + b"</sheetData>")})


def refused_within(memory, read, message):
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=message):
            read()
        assert tracemalloc.get_traced_memory()[1] < memory
    finally:
        tracemalloc.stop()


def test_a_sheet_may_be_20_mb(tmp_path):
    data = (b"Name\nFen\n" + (b" " * 9_999 + b"\n") * 2_100)[: 20 * MB]
    (path := tmp_path / "big.csv").write_bytes(data)
    assert [row.cells for row in read_sheets(path)[0].rows] == [("Name",), ("Fen",)]
    path.write_bytes(data + b" ")
    refused_within(MB, lambda: read_sheets(path), "limited to 20 MB")
    with pytest.raises(Refusal, match="limited to 20 MB"):
        rows_in("cells", data.decode() + " ", State())


@pytest.mark.parametrize(
    ("data", "size"),
    [(share("bestiary", enemies=[]), 20), (share("campaign", campaign={}), 100)],
    ids=["part", "whole"],
)
def test_a_share_file_may_be_20_mb_and_a_campaign_100(tmp_path, data, size):
    (path := tmp_path / "big.json").write_bytes(data.ljust(size * MB))
    assert read_share_file(path) == decoded("small.json", data)
    with path.open("ab") as file:
        file.write(b" ")
    refused_within(MB, lambda: read_share_file(path), f"limited to {size} MB")
    path.unlink()


def test_what_could_not_be_read_back_is_not_written():
    enemies = tuple(Enemy(key, f"Eel {key}", notes="x" * 100_000) for key in range(210))
    with pytest.raises(Refusal, match=r"too large to be brought in again.*20 MB"):
        encoded(SharedBestiary("ebbtide", VERSION, enemies))


def test_a_workbook_may_unpack_to_100_mb():
    room = 100 * MB - sum(map(len, PARTS.values()))
    assert len(sheets_in("big.xlsx", zipped(PARTS | {"xl/media/map.bin": bytes(room)}))[0].rows) == 2
    bomb = zipped(PARTS | {"xl/media/map.bin": bytes(room + 1)})
    refused_within(MB, lambda: sheets_in("big.xlsx", bomb), "100 MB when unpacked")


def test_a_sheet_may_have_20_000_rows():
    sheet = b"Bestiary\nName\n" + b"".join(b"Eel %d\n\n" % number for number in range(20_000))
    assert len(plan_sheets(State(), sheets_in("long.csv", sheet), "enemies").intake().entities) == 20_000
    with pytest.raises(Refusal, match="20,000 rows"):
        plan_sheets(State(), sheets_in("long.csv", sheet + b"One more"), "enemies")


def test_a_share_file_may_have_20_000_entries():
    enemies = [{"id": key, "name": f"Eel {key}"} for key in range(20_001)]
    assert len(decoded("long.json", share("bestiary", enemies=enemies[1:])).enemies) == 20_000
    with pytest.raises(Refusal, match="20,000 entries"):
        decoded("long.json", share("bestiary", enemies=enemies))


def test_a_sheet_may_have_1_000_columns():
    assert sheets_in("wide.csv", b"Name" + b",x" * 999)[0].width == 1_000
    with pytest.raises(Refusal, match="1,000 columns"):
        sheets_in("wide.csv", b"Name" + b",x" * 1_000)


@pytest.mark.parametrize(("column", "most"), [("name", 200), ("notes", 100_000)])
def test_names_and_notes_have_their_limits(importing, column, most):
    def both(length):
        fields = {"name": "Fen", column: "x" * length}
        return f"{','.join(fields)}\n{','.join(fields.values())}", share("character", character={"id": 1, **fields})

    sheet, file = both(most)
    assert len(getattr(importing().take(sheet).state.roster[0], column)) == most
    assert len(getattr(decoded("fen.json", file).character, column)) == most
    sheet, file = both(most + 1)
    assert f"limited to {most:,} characters" in importing().rejects(sheet)
    with pytest.raises(Refusal, match=f"limited to {most:,} characters"):
        decoded("fen.json", file)


def test_json_may_be_nested_20_deep():
    def history(depth):
        entry = dict.fromkeys(("id", "at", "session", "fight"), 0) | dict.fromkeys(("move", "label", "fight_name"), "")
        change = [["party"], None, json.loads("[" * depth + "]" * depth)]
        return share("campaign", campaign={}, history=[entry | {"lines": [], "throws": [], "changes": [change]}])

    assert len(decoded("deep.json", history(20)).history) == 1
    with pytest.raises(Refusal, match="nested more than 20 deep"):
        decoded("deep.json", history(21))


@pytest.mark.parametrize(
    ("rules", "message"),
    [(b"[" * 1_000_000, "nested"), (b'{"a":' * 1_000_000, "nested"), (b"[" + b"[]," * 1_000_000 + b"0]", "values")],
    ids=["arrays", "objects", "swarm"],
)
def test_endless_json_is_refused_in_little_memory(rules, message):
    data = share("house rules", house_rules={"tidal.x": 0}).replace(b": 0", b": " + rules)
    refused_within(MB, lambda: decoded("deep.json", data), message)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: with_rows(b"<a>" * 1_000_000), "nested"),
        (lambda: with_rows(b"<row>" + b"<c/>" * 1_000_000 + b"</row>"), "more than an import can take"),
        (lambda: with_rows(b'<row a="' + b"x" * 2_000_000 + b'"/>'), "more than an import can take"),
        (lambda: b"Name\n" + (b"ab," * 50_000 + b'"\n",') * 20, "1,000 columns"),
        (lambda: zipped(PARTS | {SHEET: b'<!DOCTYPE a [<!ENTITY b "c">]>' + PARTS[SHEET]}), "entities"),
        (lambda: b"Name\n" + b"a\n" * 1_000_000, "20,000 rows"),
        (lambda: b"Name\n" + b"," * 2_000_000, "1,000 columns"),
        (lambda: b'Name\n"' + b"a" * 2_000_000, "100,000 characters"),
    ],
    ids=["nested", "endless row", "endless tag", "endless record", "entities", "rows", "columns", "open quote"],
)
def test_an_endless_sheet_is_refused_in_little_memory(make, message):
    data = make()
    refused_within(30 * MB, lambda: sheets_in("endless", data), message)


def test_a_workbook_cannot_ask_for_endless_empty_rows():
    with pytest.raises(Refusal, match="20,000 rows"):
        sheets_in("far.xlsx", with_rows(b'<row r="99999999999"><c><v>1</v></c></row>'))
