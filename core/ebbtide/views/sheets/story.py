"""A note, a picture or a recap on paper."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from ebbtide.model.state import State
from ebbtide.refusal import Refusal
from ebbtide.views.common.blocks import (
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
from ebbtide.views.story import reading
from ebbtide.views.story.cards import as_the_gm_reads, prose_of
from ebbtide.views.story.reading import Mark, Spans, plain

_BOXES = {"☐": "[  ]", "☑": "[x]"}
# A highlight is underlined, to show in black and white.
_EMPHASES: dict[Mark, Emphasis] = {
    "bold": "bold",
    "italic": "italic",
    "comment": "italic",
    "struck": "struck",
    "marked": "underlined",
}


def note_sheet(state: State, key: int, players: bool) -> Sheet:
    """For `players`, a note is printed as it would be handed out, whether or not it has been."""
    if picture := state.attachments.get(key):
        return _sheet(state, "", (reading.Block("picture", label=picture.digest),))
    if (note := state.notes.get(key)) is None:
        raise Refusal("That note is no longer in the story.")
    blocks = as_if_shared(state, note).blocks if players else as_the_gm_reads(state, note, prose_of(note))
    return _sheet(state, note.name, blocks)


def recap_sheet(state: State, told: Recap) -> Sheet:
    return _sheet(state, told.title, as_blocks(told))


def _sheet(state: State, title: str, blocks: Sequence[reading.Block]) -> Sheet:
    """A picture alone has no title."""
    repeated = any(block.kind == "heading" and plain(block.spans) == title for block in blocks[:1])
    body = _blocks(blocks[repeated:], "prose")
    return sheet(state, title or "Picture", (*[title_of(title)] * bool(title), Stack(tuple(body), gap=7)), 1)


def _blocks(blocks: Sequence[reading.Block], style: Style) -> Iterator[Block]:
    for block in blocks:
        words = plain(block.spans)
        inside = tuple(_blocks(block.blocks, "aloud" if block.label == "read-aloud" else style))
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
                titles = [plain(cell) for cell in block.rows[0]]
                rows: list[Sequence[str | Block]] = [[_text(cell, style) for cell in row] for row in block.rows[1:]]
                narrow = len(titles) > 1 and all(len(plain(row[0])) < 7 for row in block.rows)
                widths = [44 if narrow else REST, *[REST] * (len(titles) - 1)]
                yield grid(rows or [[""] * len(titles)], widths, titles, [style] * len(titles), padding=2.5)
            case "picture":
                yield Illustration(block.label, block.level * 0.75)
            case "rule":
                yield Lines(1, pitch=4)
            case _:
                yield _text(block.spans, style)


def _text(spans: Spans, style: Style) -> Text:
    ends = accumulate(len(span.text) for span in spans)
    stresses = (
        (end - len(span.text), end, _EMPHASES[mark])
        for span, end in zip(spans, ends, strict=True)
        for mark in span.marks
        if mark in _EMPHASES
    )
    return Text(plain(spans), style, stresses=tuple(stresses))
