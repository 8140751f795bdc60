"""Reading Markdown, and the HTML in it, as plain blocks."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING
from urllib.parse import unquote

from msgspec.structs import replace

from ebbtide.model.story.front_matter import split
from ebbtide.model.story.html_tags import BLOCKS
from ebbtide.model.story.links import ROLLER, Link
from ebbtide.views.story.blocks import BOXES, Block, Blocks, Mark, Span, Spans, every_block, trimmed
from ebbtide.views.story.rolls import roll_in_words

if TYPE_CHECKING:
    from ebbtide.model.story.sanitising import Element

_TAGS: dict[Mark, str] = {
    "bold": "b strong dt summary caption",
    "italic": "i em cite dfn var figcaption",
    "struck": "s del strike",
    "underlined": "u ins",
    "raised": "sup rt",
    "lowered": "sub",
    "code": "code kbd samp tt",
    "marked": "mark",
    "comment": "x-comment",
    "cites": "x-cites",
}
_MARKS = {tag: mark for mark, tags in _TAGS.items() for tag in tags.split()}
_STYLES: dict[str, Mark] = {"bold": "bold", "italic": "italic", "line-through": "struck", "underline": "underlined"}
_SPACES = re.compile(r"[ \t\n]{2,}|[\t\n]")
_BOX = re.compile(r"\[([^\]\n])\]")
_BREAK = Span("\n")
_WIDEST_CELL = 30


@lru_cache(maxsize=128)
def read(markdown: str) -> Blocks:
    """What is embedded is left as a span that asks for it, which `embedding` answers."""
    from ebbtide.model.story.obsidian import as_html
    from ebbtide.model.story.sanitising import sanitised

    return _flow(sanitised(as_html(markdown)).children, Span(""))


def ticked(text: str, line: int) -> str:
    """With the box in this line ticked, or cleared. Lines are counted from under the front matter."""
    body = split(text)[1]
    lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", body)
    lines[line] = _BOX.sub(lambda box: "[x]" if box[1] == " " else "[ ]", lines[line], count=1)
    return text.removesuffix(body) + "".join(lines)


def words_beside(box: Block) -> str:
    """Return the first paragraph of an item with a box, on one line and without its comments."""
    spans = box.blocks[0].spans if box.blocks else ()
    return " ".join("".join(span.text for span in spans if "comment" not in span.marks).split())


def _flow(children: Iterable["Element | str"], look: Span) -> Blocks:
    """Gather words into paragraphs, between the blocks. `look` has the marks and the link of what is around them."""
    groups: list[Blocks] = []
    words: list[Span] = []
    for piece in (*_pieces(children, look), ()):
        if isinstance(piece, Span):
            if not words or words[-1].text.endswith((" ", "\n")):
                piece = replace(piece, text=piece.text.lstrip(" "))
            if piece.text or piece.embeds:
                words.append(piece)
            continue
        if paragraph := trimmed(words):
            groups.append((Block("paragraph", paragraph),))
        words = []
        if isinstance(piece, str):
            groups[-1:] = [tuple(replace(one, ids=(*one.ids, piece)) for one in group) for group in groups[-1:]]
        elif piece:
            groups.append(piece)
    return tuple(block for group in groups for block in group)


def _pieces(children: Iterable["Element | str"], around: Span) -> Iterator[Span | Blocks | str]:
    """Yield words, the blocks that each element comes to, and the ids that name what is before them."""
    for child in children:
        if isinstance(child, str):
            yield replace(around, text=_SPACES.sub(" ", child))
            continue
        tag, attributes, look = child.tag, child.attributes, _look(child, around)
        if tag in BLOCKS or tag == "x-footnotes":
            yield _blocks(child, look)
        elif tag == "br":
            yield _BREAK
        elif tag == "x-id":
            yield attributes["name"].lower()
        elif tag == "x-embed":
            yield replace(look, text=child.text, link=attributes["to"], embeds=True, width=child.number("width", 0))
        elif tag == "img" and attributes.get("src"):
            link = Link(unquote(attributes["src"]), attributes.get("alt"), embeds=True, wiki=False)
            yield replace(look, text=link.words, link=link.to, embeds=True, width=child.number("width", 0))
        elif tag == "code" and (roller := ROLLER.match(child.text)):
            formula = child.text[roller.end() :].strip()
            yield replace(around, text=roll_in_words(formula), roll=formula)
        else:
            yield from _pieces(child.children, look)


def _look(element: "Element", around: Span) -> Span:
    marks = [_MARKS[element.tag]] if element.tag in _MARKS else []
    if style := element.attributes.get("style"):
        marks += (mark for word, mark in _STYLES.items() if word in style)
    link = element.attributes.get("to") or unquote(element.attributes.get("href", ""))
    if not (marks or link):
        return around
    return Span("", tuple(dict.fromkeys((*around.marks, *marks))), link or around.link)


def _blocks(element: "Element", look: Span) -> Blocks:
    match element.tag:
        case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
            label = "" if "data-section" in element.attributes else "html"
            return (Block("heading", _spans(element, look), label=label, level=int(element.tag[1])),)
        case "ul" | "ol":
            return tuple(_items(element, look))
        case "blockquote" | "details":
            titles = element.within("x-title", "summary")[:1]
            inside = _flow((child for child in element.children if child not in titles), look)
            if element.tag == "blockquote" and not titles:
                return (Block("quote", blocks=inside),)
            title = _spans(titles[0], look) if titles else ()
            label = titles[0].attributes.get("type", "") if titles else ""
            return (Block("callout", title, inside, label=label or "details"),)
        case "table":
            return _table(element, look)
        case "hr":
            return (Block("rule"),)
        case "pre":
            language = "".join(code.attributes.get("class", "") for code in element.within("code"))
            return (Block("code", (Span(element.text.rstrip("\n")),), label=language.removeprefix("language-")),)
        case "x-footnotes":
            return (Block("footnotes", blocks=_flow(element.children, look)),)
    return _flow(element.children, look)


def _items(listing: "Element", look: Span) -> Iterator[Block]:
    number = listing.number("start", 1)
    for child in listing.children:
        if isinstance(child, str) or child.tag != "li":
            yield from _flow([child], look)
            continue
        item = Block("item", blocks=_flow(child.children, look), label="•" if listing.tag == "ul" else f"{number}.")
        number += 1
        for box in (box for first in child.within("p")[:1] for box in first.within("x-box")):
            item = replace(item, label=BOXES.get(box.attributes["mark"], BOXES["x"]), level=box.number("line", 0))
        yield item


def _table(table: "Element", look: Span) -> Blocks:
    """A cell that spans several is followed by empty ones."""
    lines = [row.within("th", "td") for part in table.within("thead", "tbody", "tfoot") for row in part.within("tr")]
    rows: list[tuple[Spans, ...]] = []
    covered_until: dict[int, int] = {}
    for number, line in enumerate(filter(None, lines)):
        row: list[Spans] = []
        for cell in line:
            while covered_until.get(len(row), 0) > number:
                row.append(())
            across = max(1, min(cell.number("colspan", 1), _WIDEST_CELL))
            covered_until |= dict.fromkeys(range(len(row), len(row) + across), number + cell.number("rowspan", 1))
            row += [_spans(cell, look), *[()] * (across - 1)]
        if len(rows) == 1 and not any(rows[0]) and all(cell.tag == "th" for cell in line):
            rows.clear()
        if not rows and any(cell.tag == "td" and cell.text.strip() for cell in line):
            rows.append(((),) * len(row))
        rows.append(tuple(row))
    caption = _flow(table.within("caption"), look)
    return (*caption, Block("table", rows=tuple(rows))) if rows else caption


def _spans(element: "Element", look: Span) -> Spans:
    """Read a cell or a title, where any blocks can only be lines."""
    spans: list[Span] = []
    for block in every_block(_flow(element.children, look)):
        if block.kind == "item":
            spans.append(Span(f"{block.label} "))
        for line in filter(None, (block.spans, *(_in_a_line(row) for row in block.rows))):
            spans += [*line, _BREAK]
    return tuple(spans[:-1] if spans[-1:] == [_BREAK] else spans)


def _in_a_line(row: tuple[Spans, ...]) -> Spans:
    return tuple(span for cell in row if cell for span in (Span(" · "), *cell))[1:]
