"""Setting blocks on one long strip that is then cut into pages. Nothing is ever placed across a cut."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil, inf

from msgspec.structs import replace

from ebbtide.views.common.blocks import (
    COLUMNS,
    GUTTER,
    POINTS_A_PIXEL,
    REST,
    Badge,
    Band,
    Bar,
    Block,
    Boxes,
    Card,
    Code,
    Dial,
    Grid,
    Heading,
    Illustration,
    Ladder,
    Lines,
    Portrait,
    Row,
    Stack,
    Stress,
    Text,
    Ticks,
    Tile,
)
from ebbtide.views.sheets.maps import MapFigure
from ebbtide.views.sheets.standees import Standees
from ebbtide_gui.printing import emblems, figures, maps
from ebbtide_gui.printing.lettering import Lettering, Line, stresses_within
from ebbtide_gui.printing.look import Face, look
from ebbtide_gui.printing.marks import Mark, Picture, Words, frame, rule, shading

_LEADING = 1.27
_ICON_ROOM = 1.36
_CARD_PADDING = 4.5
_COLUMN_GAP = 3
_NARROWEST = 12
_SIDE_BY_SIDE = 445
# A heading needs this much room under it, and what is shorter than this share of a page is moved over whole.
_UNDER_HEADING = 26
_KEPT_WHOLE = 0.3
_HAIR = 0.01
_LEAST_SHRUNK = 0.6
_BAR_HEIGHT, _BAR_PADDING = 13, 3


class Paginator:
    """Each `place` takes the top left and a width, and returns the bottom. `spare` is the room left for the pencil."""

    def __init__(self, height: float, lettering: Lettering, picture: figures.Images) -> None:
        self.height = height
        self.marks: list[Mark] = []
        self.spare = 0.0
        self._lettering = lettering
        self._picture = picture
        # Inside a band, the distance between its rules; and inside cards, what their frames keep clear at a cut.
        self._pitch = 0.0
        self._inset = 0.0

    def page_of(self, y: float) -> int:
        return int((y + _HAIR) // self.height)

    def place(self, block: Block, x: float, y: float, width: float) -> float:
        match block:
            case Text():
                return self._text(block, x, y, width)
            case Stack():
                first = len(self.marks)
                bottom = self._stack(block.blocks, block.gap, x, y, width)
                if block.optional and self.page_of(bottom) > self.page_of(y - look().gap):
                    del self.marks[first:]
                    self.spare, bottom = 0, y
                return bottom
            case Row(wraps=True) if width < _SIDE_BY_SIDE:
                return self._stack(block.cells, look().gap, x, y, width)
            case Row():
                return self._whole(y, lambda top: self._row(block, x, top, width))
            case Card():
                return self._card(block, x, y, width)
            case Band():
                return self._whole(y, lambda top: self._band(block, x, top, width))
            case Bar():
                return self._bar(block, x, y, width)
            case Grid():
                return self._grid(block, x, y, width)
            case Heading():
                return self._heading(block, x, y, width)
            case Lines():
                return self._lines(block, x, y, width)
            case Boxes():
                for line in figures.box_lines(block, width):
                    y = self._figure(line, x, y)
                return y
            case Ticks():
                return self._figure(figures.ticks(block, width, self._lettering), x, y)
            case Ladder():
                return self._figure(figures.ladder(block, width, self._lettering), x, y)
            case Tile():
                return self._figure(figures.tile(block, width, self._lettering), x, y)
            case Dial():
                return self._figure(figures.dial(block, width), x, y)
            case Code():
                return self._figure(figures.code(block.link, width), x, y)
            case Portrait():
                image = self._picture(block.digest, True)
                return self._figure(emblems.portrait(block, image, width, self._lettering), x, y)
            case Badge():
                return self._figure(emblems.badge(block, width), x, y)
            case Illustration():
                return self._illustration(block, x, y, width)
            case MapFigure():
                height = block.height or self.height - 1
                return self._figure(maps.map_figure(block, width, height, self._lettering, self._picture), x, y)
            case Standees():
                for row in maps.standee_rows(block, width, self._lettering, self._picture):
                    y = self._figure(row, x, y)
                return y
        raise TypeError(block)

    def _illustration(self, block: Illustration, x: float, y: float, width: float) -> float:
        if (image := self._picture(block.digest, False)) is None:
            return self._text(Text("This picture cannot be shown.", "small"), x, y, width)
        # One in a text leaves room on its page for a title.
        across, room = image.width() / image.height(), width
        width = min(
            width,
            block.width or width,
            (self.height - 2 * self._inset - block.in_text * 2 * _UNDER_HEADING - 1) * across,
        )
        if block.in_text:
            width = min(width, block.width or image.deviceIndependentSize().width() * POINTS_A_PIXEL)
            fitting = (self._foot(y) - self._inset - y - 2 * _CARD_PADDING) * across
            if width * _LEAST_SHRUNK <= fitting < width:
                width = fitting
        picture = Picture(0 if block.in_text else (room - width) / 2, 0, image, width)
        return self._figure(([picture], picture.height), x, y)

    def _room(self, y: float, height: float) -> float:
        """Return `y`, or the top of the next page if this much does not fit below it."""
        return self._foot(y) + self._inset if y + height > self._foot(y) - self._inset - 2 * _HAIR else y

    def _foot(self, y: float) -> float:
        return (self.page_of(y) + 1) * self.height

    def _whole(self, y: float, place: Callable[[float], float], under: Callable[[float], float] | None = None) -> float:
        """Place something, and again on the next page (`under` what is repeated there) if it is short and was split."""
        first = len(self.marks)
        bottom = place(y)
        if self.page_of(bottom) > self.page_of(y) and bottom - y < self.height * _KEPT_WHOLE:
            del self.marks[first:]
            top = self._room(y, inf)
            bottom = place(under(top) if under else top)
        return bottom

    def _figure(self, figure: figures.Figure, x: float, y: float) -> float:
        marks, height = figure
        y = self._room(y, height)
        for mark in marks:
            mark.x += x
            mark.y += y
        self.marks += marks
        return y + height

    def _stack(self, blocks: Sequence[Block], gap: float, x: float, y: float, width: float) -> float:
        for index, block in enumerate(blocks):
            y = self.place(block, x, y + gap * bool(index), width)
        return y

    def _text(self, text: Text, x: float, y: float, width: float) -> float:
        size = look().styles[text.style].size
        if text.motif:
            y = self._room(y, size * _LEADING)
            self.marks.append(emblems.icon(text.motif, x, y + size * 0.08, size * 1.12))
            x, width = x + size * _ICON_ROOM, width - size * _ICON_ROOM
        for pieces in self._text_lines(text, width):
            y = self._room(y, size * _LEADING)
            slack = width - sum(line.width for _, line, _ in pieces)
            left = x + slack * {"left": 0, "centre": 0.5, "right": 1}[text.align]
            self.marks += (Words(left + indent, y + size, line, face.ink) for indent, line, face in pieces)
            y += size * _LEADING
        return y

    def _text_lines(self, text: Text, width: float) -> Iterator[list[tuple[float, Line, Face]]]:
        styles = look().styles
        own = styles[text.style]
        pieces: list[tuple[float, Line, Face]] = []
        indent = 0.0
        for words, face in ((text.lead, replace(own, weight=700)), (text.text, own), (text.aside, styles["small"])):
            paragraphs = _paragraphs(words, text.stresses if face is own else ())
            for number, (paragraph, stresses) in enumerate(paragraphs):
                # An aside goes to the next line whole, and anything else if its first word does not fit.
                start = paragraph[:200] if words is text.aside else paragraph[:200].partition(" ")[0]
                if number or (indent and indent + self._lettering.line(start, face).width > width):
                    yield pieces
                    pieces, indent = [], 0
                for count, line in enumerate(self._lettering.lines(paragraph, face, width, width - indent, stresses)):
                    if count:
                        yield pieces
                        pieces, indent = [], 0
                    pieces.append((indent, line, face))
                    indent += line.width + own.size * 0.42
        yield pieces

    def _heading(self, heading: Heading, x: float, y: float, width: float) -> float:
        y = self._room(y, _UNDER_HEADING * (3 if heading.major else 1.4))
        style = heading.style or ("heading" if heading.major else "body")
        text = Text(style=style, lead=heading.text, aside=heading.aside, motif=heading.motif)
        if heading.stresses:
            text = Text(heading.text, style, stresses=((0, len(heading.text), "bold"), *heading.stresses))
        bottom = self._text(text, x, y, width) + 1
        self.marks.append(rule(x, bottom, width, "black", 1.3 if heading.major else 0.6))
        return bottom + heading.major - 1

    def _bar(self, bar: Bar, x: float, y: float, width: float) -> float:
        y, first = self._room(y, _UNDER_HEADING * 1.4), len(self.marks)
        words: Block = Text(bar.figure, lead=bar.text, aside=bar.aside, motif=bar.motif)
        if bar.beside:
            words = Row((words, bar.beside), (bar.indent - _BAR_PADDING, REST), gap=0, middle=True)
        bottom = self.place(words, x + _BAR_PADDING, y, width - 2 * _BAR_PADDING)
        if self.page_of(bottom) > self.page_of(y):
            return bottom
        height = max(_BAR_HEIGHT, bottom - y + 1)
        if self._pitch:
            height = _BAR_HEIGHT + self._pitch * ceil((height - _BAR_HEIGHT) / self._pitch - _HAIR)
        self._lower(first, (y + height - bottom) / 2)
        self.marks.insert(first, shading(x, y, width, height))
        return y + height

    def _band(self, band: Band, x: float, y: float, width: float) -> float:
        # A bar and the gap above it take up whole rows.
        gap = (-_BAR_HEIGHT - 3) % band.pitch + 3 if band.pitch else look().gap
        self._pitch, placed = band.pitch, []
        y = self._room(y, _UNDER_HEADING * 1.4)
        for sections, span in zip(band.columns, band.spans, strict=True):
            room = span * (width + GUTTER) / COLUMNS - GUTTER
            placed.append((x, room, self._stack(sections, gap, x, y, room)))
            x += room + GUTTER
        self._pitch, lowest = 0, max(bottom for _, _, bottom in placed)
        for left, room, bottom in placed:
            if band.pitch and self.page_of(bottom) == self.page_of(lowest):
                more = range(1, int((lowest - bottom) / band.pitch + _HAIR) + 1)
                self.marks += (rule(left, bottom + row * band.pitch, room) for row in more)
        return lowest

    def _on_pitch(self, first: int, top: float, bottom: float) -> float:
        """In a band, deepen a row to the next rule, with its marks in the middle."""
        if not self._pitch:
            return bottom
        deepened = top + self._pitch * max(1, ceil((bottom - top) / self._pitch - _HAIR))
        if self.page_of(deepened) > self.page_of(top):
            return bottom
        self._lower(first, (deepened - bottom) / 2)
        return deepened

    def _lower(self, first: int, by: float) -> None:
        for mark in self.marks[first:]:
            mark.y += by

    def _card(self, card: Card, x: float, y: float, width: float) -> float:
        """One with a picture goes to the next page whole, sooner than leave its title behind in an empty box."""
        first, row = len(self.marks), Row((card,))
        bottom = self.place(row, x, y, width)
        picture = next((mark for mark in self.marks[first:] if isinstance(mark, Picture)), None)
        if picture and not self._inset and self.page_of(picture.y) > self.page_of(y):
            left_behind = (mark.y for mark in self.marks[first:] if self.page_of(mark.y) == self.page_of(y))
            if max(left_behind, default=y) - y < self.height * _KEPT_WHOLE:
                del self.marks[first:]
                return self.place(row, x, self._foot(y), width)
        return bottom

    def _lines(self, lines: Lines, x: float, y: float, width: float) -> float:
        if lines.label:
            y, face = self._room(y, lines.pitch), look().styles["small"]
            self.marks.append(Words(x, y + lines.pitch - 2, self._lettering.line(lines.label, face), face.ink))
        for _ in range(lines.count):
            y = self._room(y, lines.pitch) + lines.pitch
            self.marks.append(rule(x, y, width, "rule" if lines.fill else "faint"))
        if lines.fill:
            self.spare = self._foot(y) - y
            more = range(1, int((self.spare - 1) // lines.pitch) + 1)
            self.marks += (rule(x, y + line * lines.pitch, width) for line in more)
        return y

    def _row(self, row: Row, x: float, y: float, width: float) -> float:
        placed, cards = [], []
        for cell, room in zip(row.cells, _widths(row, width), strict=True):
            first = len(self.marks)
            if isinstance(cell, Card):
                pad = _CARD_PADDING
                self._inset += pad
                bottom = self._stack(cell.blocks, cell.gap, x + pad + 1, y + pad, room - 2 * pad - 2) + pad - 1
                self._inset -= pad
                bottom = max(bottom, y + cell.least)
                cards.append((x, room))
            else:
                bottom = self.place(cell, x, y, room)
            placed.append((self.marks[first:], bottom))
            x += room + row.gap
        lowest = max(bottom for _, bottom in placed)
        if row.middle and self.page_of(lowest) == self.page_of(y):
            for marks, bottom in placed:
                for mark in marks:
                    mark.y += (lowest - bottom) / 2
        for left, room in cards:
            self._frame(left, y, room, lowest)
        return lowest

    def _frame(self, x: float, top: float, width: float, bottom: float) -> None:
        while bottom - top > _CARD_PADDING:
            self.marks.append(frame(x, top, width, min(self._foot(top) - self._inset, bottom) - top))
            top = self._room(top, inf)

    def _grid(self, grid: Grid, x: float, y: float, width: float) -> float:
        def ruled(cells: tuple[Block, ...], top: float, line: bool = True) -> float:
            row = Row(cells, grid.widths, _COLUMN_GAP, middle=True)
            first, padding = len(self.marks), 0 if self._pitch else grid.padding
            bottom = self._row(row, x + _BAR_PADDING, top + padding, width - _BAR_PADDING) + padding
            bottom = self._on_pitch(first, top, bottom)
            if line:
                self.marks.append(rule(x, bottom, width))
            return bottom

        def titled(top: float) -> float:
            return ruled(tuple(Text(title, "label") for title in grid.titles), top) if grid.titles else top

        y = titled(self._room(y, _UNDER_HEADING * bool(grid.titles)))
        for number, cells in enumerate(grid.rows, 1):
            y = self._whole(y, partial(ruled, cells, line=grid.closed or number < len(grid.rows)), titled)
        return y


def _paragraphs(words: str, stresses: Sequence[Stress]) -> Iterator[tuple[str, list[Stress]]]:
    """Each with its share of the stresses, counted from its own start."""
    start = 0
    for paragraph, ended in zip(words.splitlines(), words.splitlines(keepends=True), strict=True):
        yield paragraph, stresses_within(stresses, start, len(paragraph))
        start += len(ended)


def _widths(row: Row, width: float) -> list[float]:
    room = width - row.gap * (len(row.cells) - 1)
    asked = [room * one if one < 1 else one for one in row.widths or [REST] * len(row.cells)]
    rest = max(_NARROWEST, (room - sum(asked)) / max(1, asked.count(REST)))
    return [one or rest for one in asked]
