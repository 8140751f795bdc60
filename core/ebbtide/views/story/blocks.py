"""A note as plain blocks, for the window, paper and phones to draw. No markup is left in them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Mark = Literal["bold", "italic", "struck", "underlined", "raised", "lowered", "code", "marked", "comment", "cites"]
Kind = Literal[
    "paragraph", "heading", "item", "quote", "callout", "code", "rule", "table", "picture", "embed", "footnotes"
]
# A task's box, by what stands between its brackets. Any other letter ticks it.
BOXES = {" ": "☐", "x": "☑", "-": "☒"}


class Span(Struct, frozen=True, omit_defaults=True):
    """A run of text. `link` is where it leads, as it was written, and a line break is a newline.

    One that `embeds` asks for what it leads to, `width` pixels wide. In a table, it may then have a `picture`'s digest.
    `roll` is what follows `dice:` in the code that it was written as.
    """

    text: str
    marks: tuple[Mark, ...] = ()
    link: str = ""
    embeds: bool = False
    width: int = 0
    picture: str = ""
    roll: str = ""


Spans = tuple[Span, ...]


class Block(Struct, frozen=True, omit_defaults=True):
    """An item, a quote, the footnotes, a callout and an embed hold `blocks`; the last two have their title in `spans`.

    `label` is an item's bullet, number or box, a callout's type (`read-aloud`), a picture's digest, an embed's link,
    the language of code, or `html` for a heading that begins no section.
    `level` is a heading's, the line that a box is in, or the width that a picture asks for.
    A table's first row is its headings, which may be empty. `ids` are those that a link can name after `#^`.
    """

    kind: Kind
    spans: Spans = ()
    blocks: tuple["Block", ...] = ()
    rows: tuple[tuple[Spans, ...], ...] = ()
    label: str = ""
    level: int = 0
    ids: tuple[str, ...] = ()


Blocks = tuple[Block, ...]


def plain(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def every_block(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from every_block(block.blocks)


def every_span(blocks: Sequence[Block]) -> Iterator[Span]:
    for block in every_block(blocks):
        yield from block.spans
        yield from (span for row in block.rows for cell in row for span in cell)


def trimmed(spans: Sequence[Span]) -> Spans:
    """Return the spans without the spaces and breaks at either end."""
    filled = [index for index, span in enumerate(spans) if span.text.strip() or span.embeds]
    if not filled:
        return ()
    kept = list(spans[filled[0] : filled[-1] + 1])
    kept[0] = replace(kept[0], text=kept[0].text.lstrip(" "))
    kept[-1] = replace(kept[-1], text=kept[-1].text.rstrip(" "))
    return tuple(kept)
