"""CSV, TSV and pasted cells: finding the separator, and writing them."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ebbtide import limits
from ebbtide.exchange.decoding import ENCODINGS
from ebbtide.exchange.spreadsheets.grid import TOP_ROWS, Grid, gathered, guarded, too_wide
from ebbtide.exchange.spreadsheets.headings import headings_known
from ebbtide.exchange.spreadsheets.markdown_table import is_markdown, markdown_records
from ebbtide.refusal import Refusal

_SAMPLE = 65_536
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
# Spreadsheets copy a cell such as `"Big" Joe` with no quotes around it.
_BARE_QUOTES = re.compile(r'(?<![^\t\r\n])"[^"\t\r\n]*+"[^"\t\r\n][^\t\r\n]*+')


def offered_encodings(grid: Grid) -> list[tuple[str, str]]:
    """Each with its title, and first the one that it was read in. There are none where they would all read alike."""
    if not grid.text or grid.text[0].isascii():
        return []
    titles = {codecs.lookup(name).name: f"{script} ({name.upper()})" for name, script in ENCODINGS.items()}
    used = codecs.lookup(grid.text[1]).name
    return [*({used: titles.get(used, used)} | titles).items()]


def read_text(source: str, text: str, separators: str = "\t,;|") -> Grid:
    """The separator is the one that shows the most known headings; in a tie, the first of `separators`."""
    if is_markdown(text[:_SAMPLE]):
        return Grid(source, gathered(source, markdown_records(text)))
    if (told := _SEPARATOR_LINE.match(text)) and told[1] not in '"\r':
        text, separator = text[told.end() :], told[1]
    else:
        separator = max(separators, key=lambda separator: _fit(text[:_SAMPLE], separator))
    try:
        return Grid(source, gathered(source, _records(source, text, separator)))
    except _BadQuotes:
        if separator == "\t":
            text = _BARE_QUOTES.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', text)
        text = re.sub(rf'" ++(?=[{re.escape(separator)}\r\n]|$)', '"', text)
        return Grid(source, gathered(source, _records(source, text, separator)))


def delimited_bytes(rows: Iterable[Sequence[str | int]], separator: str = ",") -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode()


class _BadQuotes(Refusal):
    pass


def _records(source: str, text: str, separator: str) -> Iterator[list[str]]:
    number, separators = 1, 0

    def lines() -> Iterator[str]:
        # The reader builds a whole record before anyone can count its cells.
        nonlocal separators
        for line in io.StringIO(text, newline=""):
            separators += line.count(separator)
            if separators > 3 * limits.NOTES:
                raise too_wide(source)
            yield line

    try:
        for record in csv.reader(lines(), delimiter=separator, skipinitialspace=separator != " ", strict=True):
            yield record
            number, separators = number + 1, 0
    except csv.Error as error:
        if "field limit" in str(error):
            raise Refusal(
                f"{source}, row {number}: a cell is limited to {limits.NOTES:,} characters. Is a quotation mark open?"
            ) from None
        raise _BadQuotes(
            f"{source}, row {number}: a cell opens with a quotation mark, but does not end with one."
        ) from None


def _fit(sample: str, separator: str) -> tuple[int, bool]:
    top = list(islice(filter(any, csv.reader(io.StringIO(sample, newline=""), delimiter=separator)), TOP_ROWS))
    return max(map(headings_known, top), default=0), bool(top) and all(len(record) > 1 for record in top)
