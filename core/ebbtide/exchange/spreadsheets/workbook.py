"""XLSX files. They are measured before openpyxl sees them, since it would build whatever they hold."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import repeat
from typing import Any
from xml.parsers import expat

from ebbtide import limits
from ebbtide.exchange.disk import megabytes
from ebbtide.exchange.spreadsheets.grid import (
    CELLS,
    COLUMNS,
    LAST_ROW,
    Grid,
    Row,
    gathered,
    guarded,
    too_many_rows,
    too_wide,
)
from ebbtide.refusal import Refusal

DEPTH = 40
CELL_TEXT = 32_767
_PARTS = 2_000
_IN_ROW = 4 * 16_384
# In all sheets together. Each has its own, exact limit when it is read.
_FILLED_ROWS = 5 * limits.IMPORT_ROWS
# No tag or text of a real workbook is this long, and parsing an endless tag takes quadratic time.
_CHUNK = 2**19
_ELEMENTS = 3 * CELLS
# Cells and their text are streamed. Every other element becomes an object that stays in memory.
_STREAMED = frozenset(("row", "c", "v", "f", "is", "si", "t"))
_KEPT_ELEMENTS = 200_000


def read_workbook(source: str, data: bytes) -> list[Grid]:
    """One grid for each visible sheet that holds anything."""
    try:
        formulas = _Survey(source).of(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return list(_grids(source, data, formulas))
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise Refusal(f"{source} is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV.") from error


def workbook_bytes(title: str, rows: Sequence[Sequence[str | int]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = title, "B2"
    for down, row in enumerate(rows, 1):
        for across, value in enumerate(row, 1):
            if isinstance(value, int):
                sheet.cell(down, across, value)
            elif len(value) >= CELL_TEXT:
                raise Refusal(
                    f"{row[0]}, {rows[0][across - 1]}: a workbook's cell holds {CELL_TEXT:,} characters, "
                    "and this has more. Export as CSV instead."
                )
            elif value:
                # The cell's type keeps it text. Only an apostrophe of its own needs the guard, which import takes off.
                cell = sheet.cell(down, across, guarded(value) if value[0] == "'" else value)
                cell.data_type = "s"
                if guarded(value) != value:
                    cell.quotePrefix = True
    for across, column in enumerate(zip(*rows, strict=True), 1):
        sheet.cell(1, across).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(across)].width = min(40, max(len(str(cell)) for cell in column) + 3)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


class _Survey:
    """Streams through every part of the archive, and refuses at the first limit that is passed."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.depth = self.elements = self.kept = self.in_row = 0
        self.rows = self.filled = self.last_filled = 0
        self.formulas = False

    def of(self, data: bytes) -> bool:
        """Return whether the workbook has formulas."""
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
                most = megabytes(limits.UNPACKED_BYTES)
                raise Refusal(f"{self.source} is too large: an import is limited to {most} when unpacked.")
            if "content.xml" in archive.namelist():
                raise Refusal(f"{self.source} is an OpenDocument file. Save it as XLSX or CSV.")
            if len(parts) > _PARTS or any(part.compress_type > zipfile.ZIP_DEFLATED for part in parts):
                raise zipfile.BadZipFile
            for part in parts:
                parser = expat.ParserCreate()
                parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
                parser.StartDoctypeDeclHandler = self.doctype
                self.depth = 0
                # Pictures are not XML. A part that should be fails again in openpyxl, no later than it does here.
                with archive.open(part) as file, suppress(expat.ExpatError):
                    while chunk := file.read(_CHUNK):
                        elements = self.elements
                        parser.Parse(chunk)
                        if len(chunk) == _CHUNK and self.elements == elements:
                            raise self.too_much()
        return self.formulas

    def start(self, name: str, attributes: object) -> None:
        name = name.rpartition(":")[2]
        self.depth += 1
        self.elements += 1
        self.in_row += 1
        if name == "row":
            self.in_row = 0
            self.rows += 1
        elif name in ("v", "is") and self.last_filled != self.rows:
            self.last_filled = self.rows
            self.filled += 1
        elif name == "f":
            self.formulas = True
        elif name not in _STREAMED:
            self.kept += 1
        if self.depth > DEPTH:
            raise Refusal(f"{self.source} is nested more than {DEPTH} deep, which no workbook is.")
        if self.rows > 2 * LAST_ROW or self.filled > _FILLED_ROWS:
            raise too_many_rows(self.source)
        if self.elements > _ELEMENTS or self.kept > _KEPT_ELEMENTS or self.in_row > _IN_ROW:
            raise self.too_much()

    def too_much(self) -> Refusal:
        return Refusal(f"{self.source} holds more than an import can take. Save the one sheet as CSV.")

    def end(self, name: str) -> None:
        self.depth -= 1
        if self.depth < 2:
            self.in_row = 0

    def doctype(self, *declaration: object) -> None:
        raise Refusal(f"{self.source} declares XML entities, which no workbook does.")


def _grids(source: str, data: bytes, formulas: bool) -> Iterator[Grid]:
    from openpyxl import load_workbook

    def sheets(values: bool) -> Any:
        return load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False).worksheets

    room = CELLS
    for sheet, typed in zip(sheets(True), sheets(False) if formulas else repeat(None), strict=False):
        if sheet.sheet_state == "visible" and (rows := gathered(source, _records(source, sheet, typed), room)):
            room -= sum(len(row.cells) for row in rows)
            yield Grid(source, tuple(Row(row.number, row.cells, COLUMNS) for row in rows), sheet.title)


def _records(source: str, sheet: Any, typed: Any) -> Iterator[list[str]]:
    """A formula gives its saved result. One that was never worked out gives its own text, rather than nothing."""
    seen = 0
    for row, formulas in zip(_rows(sheet), _rows(typed) if typed else repeat(()), strict=False):
        seen += len(row)
        if seen > 5 * CELLS:
            raise too_wide(source)
        record = ["" if cell.value is None else _text(cell.value) for cell in row]
        for index, cell in enumerate(formulas):
            if cell.data_type == "f" and row[index].value is None and row[index].data_type == "n":
                record[index] = cell.value if isinstance(cell.value, str) else "="
        yield record


def _rows(sheet: Any) -> Iterable[Any]:
    # Other programs often declare the wrong size.
    sheet.reset_dimensions()
    rows: Iterable[Any] = sheet.iter_rows()
    return rows


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value).replace("_x000D_", "")
