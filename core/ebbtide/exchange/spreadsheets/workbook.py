"""Workbooks: calamine reads XLSX, XLS and ODS, and openpyxl writes XLSX."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import lru_cache
from xml.parsers.expat import ExpatError

from msgspec.structs import replace
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
    WorksheetNotFound,
    XmlError,
    ZipError,
)

from ebbtide.exchange.spreadsheets.grid import CELLS, COLUMNS, Grid, Row, gathered, guarded
from ebbtide.exchange.spreadsheets.workbook_survey import SPAN, Merged, damaged, has_a_password, survey, too_much
from ebbtide.refusal import Refusal

CELL_TEXT = 32_767
# calamine reads an error such as #REF!, and a formula with no saved result, as an empty cell. An import would pass
# over those in silence, so they are made text first. Each pattern has a sign that is quicker to look for.
_AS_TEXT = (
    (b't="e"', re.compile(rb'(<c [^<>]*)\bt="e"'), rb'\1t="str"'),
    (
        b"<f",
        re.compile(rb'<c((?: [rs]="\w+")*)(?: t="n")?><f\b[^<>]*(?:/>|>([^<]*)</f>)(?:<v ?/>|<v></v>)?</c>'),
        rb'<c\1 t="str"><v>#NO RESULT =\2</v></c>',
    ),
    (b'"error"', re.compile(rb'(?: office:string-value="")? calcext:value-type="error"'), b""),
)
# calamine's other errors, such as asking a format for what it lacks, are our mistakes and not the file's.
_DAMAGE = (CalamineError, XmlError, ZipError, WorksheetNotFound)
# What zipfile and the survey raise for bytes that make no sense.
_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ExpatError, ValueError, IndexError)
# In a workbook, `_x0041_` stands for A.
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def read_workbook(source: str, data: bytes) -> list[Grid]:
    """One grid for each visible sheet that holds anything."""
    try:
        if data.startswith(b"PK"):
            return list(_grids(source, *_prepared(source, data)))
        return [replace(grid, hides_errors=True) for grid in _grids(source, io.BytesIO(data), None)]
    except PasswordError:
        raise has_a_password(source) from None
    except OverflowError:
        raise Refusal(f"{source} has a number too large for a time, in a cell that is formatted as one.") from None
    except BaseException as error:
        # calamine panics on some broken files, with a class that cannot be imported and is no `Exception`.
        if type(error) in _DAMAGE or type(error).__name__ == "PanicException":
            raise damaged(source) from error
        raise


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
                text = guarded(value) if value[0] == "'" else value
                cell = sheet.cell(down, across, _LIKE_AN_ESCAPE.sub("_x005F_", text))
                cell.data_type = "s"
                if guarded(value) != value:
                    cell.quotePrefix = True
    for across, column in enumerate(zip(*rows, strict=True), 1):
        sheet.cell(1, across).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(across)].width = min(40, max(len(str(cell)) for cell in column) + 3)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _prepared(source: str, data: bytes) -> tuple[io.BytesIO, dict[str, list[Merged]] | None]:
    """Return the file as calamine should see it, and an ODS file's merged cells, which calamine cannot tell."""
    prepared = io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(prepared, "w") as copy:
            names = dict.fromkeys(archive.namelist())
            merged = survey(source, archive)
            for name in names:
                part = archive.read(name)
                for sign, pattern, text in _AS_TEXT if name.endswith(".xml") else ():
                    part = pattern.sub(text, part) if sign in part else part
                copy.writestr(name, part)
    except _BAD_ARCHIVE as error:
        raise damaged(source) from error
    prepared.seek(0)
    return prepared, merged if "content.xml" in names else None


def _grids(source: str, file: io.BytesIO, merged_in_ods: Mapping[str, list[Merged]] | None) -> Iterator[Grid]:
    book, room = CalamineWorkbook.from_filelike(file), CELLS
    for index, about in enumerate(book.sheets_metadata):
        is_shown = about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet
        if not is_shown:
            continue
        sheet = book.get_sheet_by_index(index, load_merged_cells=merged_in_ods is None)
        merged = _merged_down(sheet) if merged_in_ods is None else merged_in_ods.get(about.name, [])
        if rows := gathered(source, _records(source, sheet, merged), room):
            room -= sum(len(row.cells) for row in rows)
            notes = ("A cell that is merged down was read for each of its rows.",) * bool(merged)
            yield Grid(source, tuple(Row(row.number, row.cells, COLUMNS) for row in rows), about.name, notes)


def _merged_down(sheet: CalamineSheet) -> list[Merged]:
    """A cell merged only across is a title or a group's heading, and stays one cell."""
    return [(top, left, bottom) for (top, left), (bottom, _) in sheet.merged_cell_ranges if bottom > top]


def _records(source: str, sheet: CalamineSheet, merged: Sequence[Merged]) -> Iterator[list[str]]:
    if sheet.height * sheet.width > SPAN:
        raise too_much(source)
    # calamine gives the empty rows at the top, but not the empty columns at the left.
    margin = [""] * (sheet.start[1] if sheet.start else 0)
    starts: dict[int, list[tuple[int, int]]] = {}
    for top, left, bottom in merged:
        starts.setdefault(top, []).append((left, bottom))
    carried: dict[int, tuple[str, int]] = {}
    text_of = lru_cache(maxsize=None, typed=True)(_text)
    for number, row in enumerate(sheet.iter_rows()):
        if row.count("") == len(row):
            yield []
            continue
        cells = [*margin, *map(text_of, row)]
        carried = {left: kept for left, kept in carried.items() if number <= kept[1]}
        carried |= {left: (cells[left], bottom) for left, bottom in starts.get(number, ()) if left < len(cells)}
        for left, (text, _) in carried.items():
            cells[left] = text
        yield cells


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value)
