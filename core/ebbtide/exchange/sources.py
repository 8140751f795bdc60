"""Telling what a file or a pasted text is, by what it holds and not by its name, and reading it as rows."""

import re
from pathlib import Path

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.exchange.decoding import check_encoding, decoded, first_difference, is_a_guess, likely_encodings
from ebbtide.exchange.disk import DATABASE, megabytes, read_bytes
from ebbtide.exchange.intake import storable
from ebbtide.exchange.sharing.share_file import CAMPAIGN_BYTES
from ebbtide.exchange.spreadsheets.cells import quoted
from ebbtide.exchange.spreadsheets.delimited import read_text
from ebbtide.exchange.spreadsheets.grid import COLOUR_CODE, TOP_ROWS, Grid, cleaned
from ebbtide.exchange.spreadsheets.headings import headings_known
from ebbtide.exchange.stat_blocks.block import Block, grid_of
from ebbtide.exchange.stat_blocks.own_text import own_blocks_in
from ebbtide.exchange.stat_blocks.plain_text import blocks_in
from ebbtide.exchange.stat_blocks.powers import new_powers
from ebbtide.exchange.stat_blocks.records import blocks_in_json, blocks_in_note
from ebbtide.model.state import State
from ebbtide.refusal import Refusal

_READ = "Ebbtide imports spreadsheets (CSV, TSV, XLSX, XLS, ODS, Markdown) and stat blocks (text, YAML, JSON)."
# XLSX and ODS are zip files, and XLS is an OLE file.
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_OTHER_FILES = {
    DATABASE: "a database",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"{\\rtf": "a word processor's document",
}
# A table may start with `[Party]` or `[1] Oda`, so a bracket alone is not enough.
_JSON = re.compile(r'(?:\s*+//.*+){0,20}+\s*+(\{\s*+["}/]|\[\s*+(\{|\[\s*+["\d{]|"[^"]*+"\s*+[,\]]|[\d\s,.]*+\]\s*+$))')
_FENCED_JSON = re.compile(r"\s*+```(?:json)?\s*+([\[{][^`]*+)```\s*+")
_MARKUP = re.compile(r"\s*+<(?:(\?xml)|!doctype|html)", re.IGNORECASE)
# Any longer text is a table. Searching it line by line for stat blocks would be slow.
_STAT_BLOCK_TEXT, _STAT_BLOCK_LINES = 2 * 2**20, 50_000


def read_sheets(path: Path, state: State | None = None, encoding: str = "") -> list[Grid]:
    """Return the sheets of a file, or one that has a row for each of its stat blocks.

    Where no `encoding` is given, the names in the `state` help to tell that of a text file.
    """
    return sheets_in(storable(path.name), read_bytes(path), state, encoding)


def sheets_in(source: str, data: bytes, state: State | None = None, encoding: str = "") -> list[Grid]:
    if what := next((what for start, what in _OTHER_FILES.items() if data.startswith(start)), ""):
        raise Refusal(f"{source} is {what}. {_READ}")
    if data.startswith(_WORKBOOKS):
        from ebbtide.exchange.spreadsheets.workbook import read_workbook

        grids = [_split_again(grid) for grid in read_workbook(source, data)]
    else:
        grids = [_text_file(source, data, state or State(), encoding)]
    if not any(grid.rows for grid in grids):
        raise Refusal(f"{source} is empty.")
    return grids


def is_shared_file(path: Path) -> bool:
    """Say whether a JSON file is one of Ebbtide's own, in whichever Unicode it was saved."""
    data = read_bytes(path, larger=(b'"campaign"', CAMPAIGN_BYTES))
    return bool(re.search(rb'"format"\s*:\s*"ebbtide"', data.replace(b"\0", b"")))


def rows_in(source: str, text: str, state: State, separators: str = "\t,;|") -> Grid:
    """Read a text as JSON, as a table, or as stat blocks."""
    if len(text) > limits.IMPORT_BYTES:
        raise Refusal(f"{source} is too large: an import is limited to {megabytes(limits.IMPORT_BYTES)}.")
    text = re.sub(COLOUR_CODE, "", text.lstrip("\ufeff"))
    text = fenced[1] if (fenced := _FENCED_JSON.fullmatch(text)) else text
    if _JSON.match(text):
        return _rows_of(source, blocks_in_json(source, text), state)
    if markup := _MARKUP.match(text):
        what = "XML" if markup[1] else "a web page"
        raise Refusal(f"{source} is {what}. Copy the text that it shows, and paste that.")
    if len(text) > _STAT_BLOCK_TEXT or max(map(text.count, "\r\n")) > _STAT_BLOCK_LINES:
        return read_text(source, text, separators)
    try:
        table, refusal = read_text(source, text, separators), None
    except Refusal as error:
        table, refusal = Grid(source, ()), error
    # A cell of a table may hold a stat block, and a note with a stat block may hold a table.
    headed = [row.number for row in table.rows[:TOP_ROWS] if headings_known(row.cells, ["enemies"]) > 1]
    if headed[:1] != [1]:
        lines = cleaned(text).replace("\u00a0", " ")
        blocks = own_blocks_in(lines, state) or blocks_in_note(source, lines) or ([] if headed else blocks_in(lines))
        if blocks:
            return _rows_of(source, blocks, state)
    if refusal:
        raise refusal
    return table


def _rows_of(source: str, blocks: list[Block], state: State) -> Grid:
    powers = new_powers(state, blocks)
    return replace(grid_of(source, blocks, state), powers=tuple(powers))


def _split_again(grid: Grid) -> Grid:
    """Mend a CSV file that was opened with the wrong separator, and saved as a workbook with each line in column A."""
    first = grid.rows[0].cells if grid.rows else ()
    for separator, other in (";,", ",;", "\t,") if len(first) == 1 else ():
        if headings_known(first[0].split(separator)) > 1:
            lines = {row.number: other.join(row.cells) for row in grid.rows}
            text = "\n".join(lines.get(number, "") for number in range(1, grid.rows[-1].number + 1))
            note = "Each row was all in one cell, so it was split into columns."
            return replace(grid, rows=read_text(grid.source, text, separator).rows, notes=(*grid.notes, note))
    return grid


def _text_file(source: str, data: bytes, state: State, chosen: str) -> Grid:
    """Read it in the `chosen` encoding, or else the likeliest for a file that may hold the campaign's names."""
    if chosen:
        check_encoding(chosen)
    names = [*(one.name for one in state.characters.values()), *(one.name for one in state.enemies.values())]
    # With many colour codes in it, text would be taken for a binary file.
    uncoloured = re.sub(COLOUR_CODE.encode(), b"", data)
    if not (encodings := [chosen] if chosen else likely_encodings(uncoloured, names)):
        raise Refusal(f"{source} is not a spreadsheet that Ebbtide can read. Save it as CSV or XLSX.")
    encoding, doubt = encodings[0], _doubt(data, *encodings) if len(encodings) > 1 else ""
    try:
        text = decoded(data, encoding, chosen and f"this is not {chosen}.")
    except Refusal as refusal:
        raise Refusal(f"{source}, {refusal}") from None
    is_guess = not (chosen or doubt) and is_a_guess(text, encoding)
    notes = (f"{source} is not UTF-8, so it was read as {encoding}. Check any accents.",) if is_guess else ()
    grid = rows_in(source, text, state, ",;\t|")
    return replace(grid, notes=(*notes, *grid.notes), text=(data, encoding), doubt=doubt)


def _doubt(data: bytes, one: str, other: str) -> str:
    first, second = map(quoted, first_difference(data, one, other))
    return (
        f"it reads {first} as {one}, but {second} as {other}. "
        "Choose its Encoding, or give the command --encoding and the name."
    )
