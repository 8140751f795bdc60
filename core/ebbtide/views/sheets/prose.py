"""Setting what a note says as the blocks of a page."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from ebbtide.model.state import Entity
from ebbtide.model.story.links import Link, links_in
from ebbtide.views.common.blocks import (
    POINTS_A_PIXEL,
    REST,
    Block,
    Card,
    Emphasis,
    Heading,
    Illustration,
    Lines,
    PageOf,
    Row,
    Stack,
    Stress,
    Style,
    Text,
    Ticks,
)
from ebbtide.views.common.page_parts import grid
from ebbtide.views.story import blocks as reading
from ebbtide.views.story.blocks import BOXES, Mark, Span, Spans, plain, trimmed

# As wide as any page's number.
PAGE_NUMBER = "000"
# A highlight is underlined, to show in black and white.
_EMPHASES: dict[Mark, Emphasis] = {
    "bold": "bold",
    "italic": "italic",
    "comment": "italic",
    "struck": "struck",
    "marked": "underlined",
    "underlined": "underlined",
    "raised": "raised",
    "cites": "raised",
    "lowered": "lowered",
}


def link_in(span: Span) -> Link | None:
    """Return where a span leads, be it a link or a roll on a table."""
    if span.roll:
        return next(links_in(f"`dice: {span.roll}`"), None)
    return Link(span.link) if span.link else None


@dataclass(frozen=True)
class Prose:
    """Sets the text of `origin`. By default its links lead nowhere, as on the players' pages.

    What is embedded prints as its `card`. A link to what has a part in `parts`, by id, is followed by its page.
    """

    origin: Entity | None = None
    follow: Callable[[Link, Entity | None], tuple[Entity | None, str]] = lambda link, origin: (None, "")
    card: Callable[[Entity], Block | None] = lambda entity: None
    parts: Mapping[int, str] = field(default_factory=dict)

    def blocks(self, blocks: Sequence[reading.Block], style: Style = "prose") -> Iterator[Block]:
        for is_list, run in groupby(blocks, lambda block: block.kind == "item"):
            pieces = (piece for block in run for piece in self._pieces(block, style))
            yield from [Stack(tuple(pieces), gap=3)] if is_list else pieces

    def _pieces(self, block: reading.Block, style: Style) -> Iterator[Block]:
        match block.kind:
            case "heading":
                text = self._text(block.spans, style)
                size: Style = "chapter" if block.level < 3 and style == "prose" else style
                yield Heading(text.text, style=size, stresses=text.stresses)
            case "item":
                inside = Stack(tuple(self.blocks(block.blocks, style)), gap=3)
                yield Row((_bullet(block.label, style), inside), (10 if block.label == "•" else 16, REST), gap=2)
            case "callout" | "quote" | "embed":
                yield self._boxed(block, style)
            case "table":
                yield self._table(block.rows, style)
            case "picture":
                yield Illustration(block.label, block.level * POINTS_A_PIXEL, in_text=True)
            case "footnotes":
                yield Stack((Lines(1, pitch=4), *self.blocks(block.blocks, "body")), gap=3)
            case "rule":
                yield Lines(1, pitch=4)
            case _:
                yield from self._paragraph(block.spans, style)

    def _boxed(self, block: reading.Block, style: Style) -> Card:
        if block.kind == "embed":
            within = replace(self, origin=self._target(block.spans[0]) or self.origin)
            return Card((Heading(plain(block.spans), style="heading"), *within.blocks(block.blocks, style)), gap=4)
        is_aloud = block.label == "read-aloud"
        kind = block.label.upper() if block.kind == "callout" and not is_aloud else ""
        title = self._text((Span(f"{kind} · " if kind and block.spans else kind), *block.spans), "label")
        inside = self.blocks(block.blocks, "aloud" if is_aloud else "prose" if style == "aloud" else style)
        return Card((title, *inside) if title.text else tuple(inside), gap=4)

    def _paragraph(self, spans: Spans, style: Style) -> Iterator[Block]:
        """A card breaks its paragraph in two."""
        start = 0
        for at, span in enumerate(spans):
            if span.embeds and (found := self._target(span)) and (card := self.card(found)):
                if before := trimmed(spans[start:at]):
                    yield self._text(before, style)
                yield card
                start = at + 1
        if rest := trimmed(spans[start:]) if start else spans:
            yield self._text(rest, style)

    def _table(self, rows: Sequence[Sequence[Spans]], style: Style) -> Block:
        """Headings that are empty are left out, and those with a picture are set as a row."""
        columns = max(map(len, rows))
        first, *body = ([*row, *[()] * (columns - len(row))] for row in rows)
        titles = [plain(cell) for cell in first]
        if any(span.picture for cell in first for span in cell):
            titles, body = [], [first, *body]
        is_short = all(len(plain(row[0])) < 7 and not any(span.picture for span in row[0]) for row in body)
        is_narrow = is_short and len(plain(first[0])) < 12 and 1 < columns < 6
        widths = [44 if is_narrow else REST, *[REST] * (columns - 1)]
        cells = [[self._cell(cell, style) for cell in row] for row in body or [[()] * columns]]
        return grid(cells, widths, titles if any(titles) else (), [style] * columns, padding=2.5)

    def _cell(self, spans: Spans, style: Style) -> Block:
        parts: list[Block] = []
        for is_picture, run in groupby(spans, lambda span: bool(span.picture)):
            if is_picture:
                parts += (Illustration(span.picture, span.width * POINTS_A_PIXEL, in_text=True) for span in run)
            elif words := trimmed(list(run)):
                parts.append(self._text(words, style))
        return parts[0] if len(parts) == 1 else Stack(tuple(parts))

    def _text(self, spans: Spans, style: Style) -> Text:
        """A link is set in bold, on top of any emphasis that it has."""
        text, stresses = "", list[Stress]()
        for link, run in groupby(spans, link_in):
            start = len(text)
            for span in run:
                marks = (_EMPHASES[mark] for mark in span.marks if mark in _EMPHASES)
                stresses += ((len(text), len(text) + len(span.text), mark) for mark in marks)
                text += span.text
            if link is None:
                continue
            stresses.append((start, len(text), "bold"))
            found = self.follow(link, self.origin)[0] if self.parts else None
            if found and found != self.origin and found.id in self.parts:
                text += f" (p.\u00a0{PAGE_NUMBER})"
                stresses.append((len(text) - len(PAGE_NUMBER) - 1, len(text) - 1, PageOf(self.parts[found.id])))
        return Text(text, style, stresses=tuple(stresses))

    def _target(self, span: Span) -> Entity | None:
        return self.follow(Link(span.link), self.origin)[0]


def _bullet(label: str, style: Style) -> Block:
    """A task has a box, which is ticked if it is done or struck out."""
    if label not in BOXES.values():
        return Text(label, style)
    size, drop = (7, 0.5) if style == "body" else (9, 1.5)
    return Stack((Stack(()), Ticks((("", label != BOXES[" "]),), size=size)), gap=drop)
