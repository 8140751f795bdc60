"""The cells of a spreadsheet as text, whatever kind of file they came from."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from ebbtide import limits
from ebbtide.model.power import Power
from ebbtide.model.state import State
from ebbtide.refusal import Refusal

COLUMNS = 1_000
CELLS = 2_000_000
LAST_ROW = 1_048_576
# Titles and headings come on top of the limit on rows.
TOP_ROWS = 50

# What a terminal's programs write around coloured text.
COLOUR_CODE = r"\x1b(?:\[[0-9;:]{0,40}[mK]|\(B)"
_UNSEEN = re.compile(COLOUR_CODE + "|[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_FORMULA = re.compile(r"'*[=+\-@]")


class Row(Struct, frozen=True, gc=False):
    """`number` is what a spreadsheet calls it. `width` counts the empty cells at its end, which `cells` leaves off."""

    number: int
    cells: tuple[str, ...]
    width: int

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Grid(Struct, frozen=True):
    """The rows that hold anything. `notes` say what had to be guessed in reading them.

    One that was turned on its side has in `across` the file's row for each of its columns. A text file has in
    `text` its bytes, and the encoding that they were read in. With a `doubt` about that, nothing is imported.
    In a format that `hides_errors`, an empty cell may be a formula that failed. One `of_stat_blocks` was made by
    Ebbtide, with a row for each, and may bring `powers` that its rows know.
    """

    source: str
    rows: tuple[Row, ...]
    sheet: str = ""
    notes: tuple[str, ...] = ()
    across: tuple[int, ...] = ()
    text: tuple[bytes, str] | None = None
    doubt: str = ""
    hides_errors: bool = False
    of_stat_blocks: bool = False
    powers: tuple[Power, ...] = ()

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)

    def offering_powers(self, state: State) -> State:
        """Return the campaign with this grid's powers in its library, for looking their names up."""
        offered = {-number: power for number, power in enumerate(self.powers, 1)}
        return replace(state, powers=state.powers | offered) if offered else state

    def row_name(self, number: int) -> str:
        """What the file calls one of its rows."""
        if self.of_stat_blocks:
            return f"block {number - 1}"
        return f"column {letters(number - 1)}" if self.across else f"row {number}"

    def column_name(self, index: int) -> str:
        return f"row {self.across[index]}" if self.across else f"column {letters(index)}"

    def turned(self) -> "Grid":
        """For a sheet with the names across the top, and the stats down the side."""
        if len(self.rows) > COLUMNS:
            raise Refusal(f"{self.source} is too long to turn on its side: the limit is {COLUMNS:,} rows.")
        rows = gathered(self.source, ([guarded(row.cell(at)) for row in self.rows] for at in range(self.width)))
        return replace(self, rows=rows, across=tuple(row.number for row in self.rows))


def cleaned(text: str) -> str:
    """Drop what cannot be seen, and spell accents and line breaks one way."""
    if text.isascii() and text.isprintable():
        return text.strip()
    return unicodedata.normalize("NFC", _BREAK.sub("\n", _UNSEEN.sub("", text))).strip()


def guarded(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula. `unguarded` takes it off again."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text


def letters(index: int) -> str:
    """What a spreadsheet calls a column: A to Z, then AA."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def too_many_rows(source: str) -> Refusal:
    return Refusal(f"{source} is too long: an import is limited to {limits.IMPORT_ROWS:,} rows.")


def too_wide(source: str) -> Refusal:
    return Refusal(f"{source} is too wide: an import is limited to {COLUMNS:,} columns.")


def gathered(source: str, records: Iterable[Sequence[str]], room: int = CELLS) -> tuple[Row, ...]:
    """Clean each record as it comes, and stop as soon as a limit is passed."""
    rows: list[Row] = []
    # Most cells say what another has said.
    read = cache(lambda cell: unguarded(cleaned(cell)))
    for number, record in enumerate(records, 1):
        if number > LAST_ROW or len(rows) > limits.IMPORT_ROWS + TOP_ROWS:
            raise too_many_rows(source)
        if not any(record):
            continue
        if any(record[COLUMNS:]):
            raise too_wide(source)
        cells = [*map(read, record[:COLUMNS])]
        while cells and not cells[-1]:
            cells.pop()
        room -= len(cells)
        if room < 0:
            raise Refusal(f"{source} is too large: an import is limited to {CELLS:,} cells.")
        if cells:
            rows.append(Row(number, tuple(cells), len(record)))
    return tuple(rows)
