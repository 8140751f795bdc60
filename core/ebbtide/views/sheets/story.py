"""A note, a picture or a recap on paper."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from ebbtide.model.state import State
from ebbtide.refusal import Refusal
from ebbtide.views.common.blocks import (
    POINTS_A_PIXEL,
    REST,
    Block,
    Card,
    Emphasis,
    Heading,
    Illustration,
    Lines,
    Row,
    Sheet,
    Stack,
    Style,
    Text,
)
from ebbtide.views.common.page_parts import grid, title_of
from ebbtide.views.player_view import as_if_shared
from ebbtide.views.recap import Recap, as_blocks
from ebbtide.views.sheets.credit import sheet
from ebbtide.views.story import blocks as reading
from ebbtide.views.story.blocks import Mark, Spans, plain, trimmed
from ebbtide.views.story.cards import as_the_gm_reads, prose_of

_BOXES = {"☐": "[  ]", "☑": "[x]", "☒": "[-]"}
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


def note_sheet(state: State, key: int, players: bool) -> Sheet:
    """For `players`, a note is printed as it would be handed out, whether or not it has been."""
    if picture := state.attachments.get(key):
        return sheet(state, "Picture", (Illustration(picture.digest),), 1)
    if (note := state.notes.get(key)) is None:
        raise Refusal("That note is no longer in the story.")
    blocks = as_if_shared(state, note).blocks if players else as_the_gm_reads(state, note, prose_of(note))
    return _sheet(state, note.name, blocks)


def recap_sheet(state: State, told: Recap) -> Sheet:
    return _sheet(state, told.title, as_blocks(told))


def _sheet(state: State, title: str, blocks: Sequence[reading.Block]) -> Sheet:
    repeated = any(block.kind == "heading" and plain(block.spans) == title for block in blocks[:1])
    body = _blocks(blocks[repeated:], "prose")
    return sheet(state, title, (title_of(title), Stack(tuple(body), gap=7)), 1)


def _blocks(blocks: Sequence[reading.Block], style: Style) -> Iterator[Block]:
    for block in blocks:
        words = plain(block.spans)
        own: Style = "aloud" if block.label == "read-aloud" else "prose"
        inside = tuple(_blocks(block.blocks, own if block.kind == "callout" else style))
        match block.kind:
            case "heading":
                yield Heading(words, style="chapter" if block.level < 3 else "prose")
            case "item":
                yield Row((Text(_BOXES.get(block.label, block.label), style), Stack(inside, gap=3)), (20, REST), gap=2)
            case "callout" | "quote" | "embed":
                kind = block.label.upper() * (block.kind == "callout" and block.label != "read-aloud")
                title = " · ".join(filter(None, (kind, words)))
                yield Card((*[Text(title, "label")] * bool(title), *inside), gap=4)
            case "table":
                yield _table(block.rows, style)
            case "picture":
                yield Illustration(block.label, block.level * POINTS_A_PIXEL, in_text=True)
            case "footnotes":
                yield Stack((Lines(1, pitch=4), *_blocks(block.blocks, "body")), gap=3)
            case "rule":
                yield Lines(1, pitch=4)
            case _:
                yield _text(block.spans, style)


def _table(rows: Sequence[Sequence[Spans]], style: Style) -> Block:
    """Headings that are empty are left out, and those with a picture are set as a row."""
    columns = max(map(len, rows))
    first, *body = ([*row, *[()] * (columns - len(row))] for row in rows)
    titles = [plain(cell) for cell in first]
    if any(span.picture for cell in first for span in cell):
        titles, body = [], [first, *body]
    is_short = all(len(plain(row[0])) < 7 and not any(span.picture for span in row[0]) for row in body)
    is_narrow = is_short and len(plain(first[0])) < 12 and 1 < columns < 6
    widths = [44 if is_narrow else REST, *[REST] * (columns - 1)]
    cells = [[_cell(cell, style) for cell in row] for row in body or [[()] * columns]]
    return grid(cells, widths, titles if any(titles) else (), [style] * columns, padding=2.5)


def _cell(spans: Spans, style: Style) -> Block:
    parts: list[Block] = []
    for is_picture, run in groupby(spans, lambda span: bool(span.picture)):
        if is_picture:
            parts += (Illustration(span.picture, span.width * POINTS_A_PIXEL, in_text=True) for span in run)
        elif words := trimmed(list(run)):
            parts.append(_text(words, style))
    return parts[0] if len(parts) == 1 else Stack(tuple(parts))


def _text(spans: Spans, style: Style) -> Text:
    ends = accumulate(len(span.text) for span in spans)
    stresses = (
        (end - len(span.text), end, _EMPHASES[mark])
        for span, end in zip(spans, ends, strict=True)
        for mark in span.marks
        if mark in _EMPHASES
    )
    return Text(plain(spans), style, stresses=tuple(stresses))
