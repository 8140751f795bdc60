"""Measuring an XLSX or ODS file before calamine sees it, since that lays out each sheet whole, empty cells and all."""

import re
import zipfile
from collections import Counter
from xml.parsers import expat

from ebbtide import limits
from ebbtide.exchange.disk import megabytes
from ebbtide.exchange.spreadsheets.grid import CELLS, LAST_ROW, too_many_rows
from ebbtide.refusal import Refusal

DEPTH = 40
# From A1 to the last row and column that hold anything, in all sheets together.
SPAN = 5 * CELLS
# A cell's first row, its column and its last row, each from 0.
Merged = tuple[int, int, int]
_PARTS = 2_000
_ENCRYPTED = 1
_ODS_MANIFEST = "META-INF/manifest.xml"
_IN_ROW = 4 * 16_384
# In all sheets together. Each has its own, exact limit when it is read.
_FILLED_ROWS = 5 * limits.IMPORT_ROWS
# No tag or text of a real workbook is this long, and parsing an endless tag takes quadratic time.
_CHUNK = 2**19
_ELEMENTS = 3 * CELLS
_PLACE = re.compile(r"([A-Z]+)([0-9]+)", re.IGNORECASE)
# Nearly all of an XLSX sheet. Counting these in bulk is several times faster than parsing them.
_PLAIN_CELL = re.compile(
    rb'<c r="([A-Z]{1,3})([0-9]{1,7})"(?: s="[0-9]{1,9}")?'
    rb'(?:(?: t="([sn])")?><v>([-.0-9E]{1,30})</v>| t="inlineStr"><is><t>[^<>]{0,999}</t></is>)</c>'
)


def too_much(source: str) -> Refusal:
    return Refusal(f"{source} holds more than an import can take. Save the one sheet as CSV.")


def damaged(source: str) -> Refusal:
    return Refusal(f"{source} is damaged, or is not a workbook. Save it again as XLSX or CSV.")


def has_a_password(source: str) -> Refusal:
    return Refusal(f"{source} has a password. Save it without one.")


def survey(source: str, archive: zipfile.ZipFile) -> dict[str, list[Merged]]:
    """Stream through every part, and refuse at the first limit that is passed.

    Returns the cells that are merged down in an ODS file, by the name of their sheet.
    """
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
        raise Refusal(
            f"{source} is too large: an import is limited to {megabytes(limits.UNPACKED_BYTES)} when unpacked."
        )
    if len(parts) > _PARTS or any(part.compress_type > zipfile.ZIP_DEFLATED for part in parts):
        raise damaged(source)
    if any(part.flag_bits & _ENCRYPTED for part in parts):
        raise has_a_password(source)
    if _ODS_MANIFEST in archive.namelist() and b":encryption-data" in archive.read(_ODS_MANIFEST):
        raise has_a_password(source)
    if "xl/workbook.bin" in archive.namelist():
        raise Refusal(f"{source} is a binary workbook. Save it as XLSX or CSV.")
    tally = _Tally(source)
    # The shared strings come first, so that a cell which points at one can be measured.
    for part in sorted(parts, key=lambda part: "sharedstrings" not in part.filename.lower()):
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = tally.start, tally.end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = tally.text, tally.doctype
        tally.depth = 0
        try:
            with archive.open(part) as file:
                while chunk := file.read(_CHUNK):
                    elements = tally.elements
                    pieces = _PLAIN_CELL.split(chunk)
                    parser.Parse(b"".join(pieces[::5]))
                    tally.plain_cells(*(pieces[group::5] for group in range(1, 5)))
                    if len(chunk) == _CHUNK and tally.elements == elements:
                        raise too_much(source)
        except expat.ExpatError:
            # Pictures are not XML. A broken sheet must go no further: calamine would read on, unmeasured.
            if re.search(r"(sheet[0-9]*|sharedstrings|^content)\.xml$", part.filename.lower()):
                raise
    return tally.merged


class _Tally:
    """XLSX says where a row or cell is, and ODS how often it repeats. Either way, a few bytes can ask for gigabytes."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.depth = self.elements = self.in_row = self.filled_rows = self.characters = 0
        self.row = self.column = self.height = self.width = self.earlier_span = 0
        self.plain_height = self.plain_width = 0
        self.rows_alike = self.cells_alike = 1
        self.shared_lengths: list[int] = []
        self.is_shared, self.words = False, ""
        self.sheet = ""
        self.merged: dict[str, list[Merged]] = {}

    def start(self, name: str, attributes: dict[str, str]) -> None:
        name = name.rpartition(":")[2]
        self.depth += 1
        self.elements += 1
        self.in_row += 1
        if name in ("c", "table-cell", "covered-table-cell"):
            self.cells_alike = max(1, int(attributes.get("table:number-columns-repeated", 1)))
            self.column += self.cells_alike
            if place := _PLACE.fullmatch(attributes.get("r", "")):
                self.row, self.column = int(place[2]), _column_number(place[1])
            self.is_shared, self.words = attributes.get("t") == "s", attributes.get("office:string-value", "")
            if "office:value-type" in attributes:
                self.fill()
            if (height := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                self.merged.setdefault(self.sheet, []).append((self.row - 1, self.column - 1, self.row + height - 2))
        elif name in ("v", "is", "f"):
            self.fill()
        elif name in ("row", "table-row"):
            self.rows_alike = max(1, int(attributes.get("table:number-rows-repeated", 1)))
            self.row = int(attributes.get("r", self.row + self.rows_alike))
            self.column, self.in_row = self.plain_width, 0
        elif name in ("sheetData", "table"):
            self.sheet = attributes.get("table:name", "")
            self.earlier_span += self.height * self.width
            self.row = self.height = self.width = self.plain_height = self.plain_width = 0
        elif name == "si":
            self.words = ""
        elif name == "s":
            self.characters += max(0, int(attributes.get("text:c", 1))) * self.cells_alike * self.rows_alike
        if self.depth > DEPTH:
            raise Refusal(f"{self.source} is nested more than {DEPTH} deep, which no workbook is.")
        if self.elements > _ELEMENTS or self.in_row > _IN_ROW:
            raise too_much(self.source)

    def plain_cells(self, letters: list[bytes], rows: list[bytes], kinds: list[bytes], values: list[bytes]) -> None:
        """Those that were kept from the parser. A cell that does not say where it is may follow any of them."""
        if not letters:
            return
        self.elements += 2 * len(letters)
        self.plain_width = max(self.plain_width, *(_column_number(one.decode()) for one in set(letters)))
        numbers = set(map(int, set(rows)))
        self.filled_rows += sum(number > self.plain_height for number in numbers)
        self.plain_height = max(self.plain_height, *numbers)
        self.row, self.column = max(self.row, self.plain_height), self.column + self.plain_width
        self.fill()
        pointers = Counter(value for kind, value in zip(kinds, values, strict=True) if kind == b"s")
        self.characters += sum(self.shared_lengths[int(pointer)] * count for pointer, count in pointers.items())
        if self.characters > limits.UNPACKED_BYTES or self.elements > _ELEMENTS:
            raise too_much(self.source)

    def fill(self) -> None:
        self.filled_rows += self.rows_alike * (self.row > self.height)
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        if self.height > LAST_ROW or self.filled_rows > _FILLED_ROWS:
            raise too_many_rows(self.source)
        if self.earlier_span + self.height * self.width > SPAN:
            raise too_much(self.source)

    def text(self, words: str) -> None:
        self.words += words

    def end(self, name: str) -> None:
        name = name.rpartition(":")[2]
        self.depth -= 1
        if name == "si":
            self.shared_lengths.append(len(self.words))
        elif name in ("c", "table-cell", "covered-table-cell"):
            pointer = self.words.strip() if self.is_shared else ""
            length = self.shared_lengths[int(pointer)] if pointer.isdigit() else len(self.words)
            self.characters += length * self.cells_alike * self.rows_alike
            if self.characters > limits.UNPACKED_BYTES:
                raise too_much(self.source)
        if self.depth < 2 or name in ("row", "table-row"):
            self.in_row, self.words = 0, ""

    def doctype(self, name: str, system: object, public: object, has_entities: bool) -> None:
        if has_entities:
            raise Refusal(f"{self.source} declares XML entities, which no workbook does.")


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters[:9].upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number
