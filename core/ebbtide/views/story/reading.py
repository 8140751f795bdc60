"""Markdown as plain blocks, for the window, paper and phones to draw. No markup is left in them, and no HTML is run."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.names import caseless
from ebbtide.model.story.front_matter import split
from ebbtide.model.story.links import WIKI, Link, link_of

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.tree import SyntaxTreeNode

Mark = Literal["bold", "italic", "struck", "code", "marked", "comment"]
Kind = Literal["paragraph", "heading", "item", "quote", "callout", "code", "rule", "table", "picture", "embed"]
_MARKS: dict[str, Mark] = {"strong": "bold", "em": "italic", "s": "struck", "mark": "marked"}
_CALLOUT = re.compile(r"\[!\s*([^\]|]+?)\s*(?:\|[^\]]*)?\][+-]?\s*")
_TASK = re.compile(r"\[([ xX])\] ")
_BLOCK_ID = re.compile(r" \^[A-Za-z0-9-]+$", re.MULTILINE)
_HIGHLIGHT = re.compile(r"==(?=\S)([^=\n]+)==")


class Span(Struct, frozen=True, omit_defaults=True):
    """A run of text. `link` is where it leads, as it was written, and a line break is a newline."""

    text: str
    marks: tuple[Mark, ...] = ()
    link: str = ""


Spans = tuple[Span, ...]


class Block(Struct, frozen=True, omit_defaults=True):
    """An item, a quote, a callout and an embed hold `blocks`; the last two have their title in `spans`.

    `label` is an item's bullet, number or box, a callout's type (`read-aloud`), a picture's digest, or an embed's link.
    `level` is a heading's, the line that a box is in, or the width that a picture asks for.
    A table's first row is its headings.
    """

    kind: Kind
    spans: Spans = ()
    blocks: tuple["Block", ...] = ()
    rows: tuple[tuple[Spans, ...], ...] = ()
    label: str = ""
    level: int = 0


Embed = Callable[[Link], Block | None]


def plain(spans: Spans) -> str:
    return "".join(span.text for span in spans)


def every_block(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from every_block(block.blocks)


def read(markdown: str, embed: Embed = lambda link: None) -> tuple[Block, ...]:
    """`embed` says what stands for `![[…]]` or an image. Without an answer, it is drawn as a link."""
    return tuple(_blocks(_tree(markdown).children, embed))


def section(blocks: Sequence[Block], heading: str) -> tuple[Block, ...]:
    """From a heading to the next of its rank. Nothing, if there is no such heading."""
    wanted = caseless(heading.rpartition("#")[2])
    for start, block in enumerate(blocks):
        if block.kind == "heading" and caseless(plain(block.spans)) == wanted:
            later = enumerate(blocks[start + 1 :], start + 1)
            end = next((at for at, one in later if one.kind == "heading" and one.level <= block.level), len(blocks))
            return tuple(blocks[start:end])
    return ()


def ticked(text: str, line: int) -> str:
    """With the box in this line ticked, or cleared. Lines are counted from under the front matter."""
    body = split(text)[1]
    lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", body)
    lines[line] = _TASK.sub(lambda box: "[x] " if box[1] == " " else "[ ] ", lines[line], count=1)
    return text.removesuffix(body) + "".join(lines)


@lru_cache(maxsize=128)
def _tree(markdown: str) -> "SyntaxTreeNode":
    from markdown_it.tree import SyntaxTreeNode

    return SyntaxTreeNode(_parser().parse(markdown))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("link", "obsidian", _obsidian)
    return parser


def _obsidian(state: "StateInline", silent: bool) -> bool:
    """`[[links]]` and `%%comments%%`."""
    if state.src.startswith("%%", state.pos) and (end := state.src.find("%%", state.pos + 2, state.posMax)) > 0:
        if not silent:
            state.push("comment", "", 0).content = state.src[state.pos + 2 : end]
        state.pos = end + 2
        return True
    if not (found := WIKI.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("wiki", "", 0).meta = {"link": link_of(found)}
    state.pos = found.end()
    return True


def _blocks(nodes: Sequence["SyntaxTreeNode"], embed: Embed) -> Iterator[Block]:
    for node in nodes:
        if node.type == "paragraph":
            yield from _paragraphs(node, embed)
        elif node.type == "heading":
            yield Block("heading", _spans(node), level=int(node.tag[1]))
        elif node.type in ("bullet_list", "ordered_list"):
            for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                bullet = "•" if node.type == "bullet_list" else f"{number}."
                yield _item(bullet, tuple(_blocks(item.children, embed)), item.map[0] if item.map else 0)
        elif node.type == "blockquote":
            yield _quote(tuple(_blocks(node.children, embed)))
        elif node.type == "table":
            rows = (row for part in node.children for row in part.children)
            yield Block("table", rows=tuple(tuple(map(_spans, row.children)) for row in rows))
        elif node.type == "hr":
            yield Block("rule")
        else:
            yield Block("code", (Span(node.content.rstrip("\n")),))


def _paragraphs(node: "SyntaxTreeNode", embed: Embed) -> Iterator[Block]:
    """What is embedded in a paragraph breaks it in two."""
    spans: list[Span] = []
    for piece in (*_inline(node, (), "", embed), None):
        if isinstance(piece, Span):
            spans.append(piece)
            continue
        if plain(tuple(spans)).strip():
            yield Block("paragraph", _trimmed(spans))
        spans = []
        if piece:
            yield piece


def _trimmed(spans: Sequence[Span]) -> Spans:
    filled = [index for index, span in enumerate(spans) if span.text.strip()]
    return tuple(spans[filled[0] : filled[-1] + 1]) if filled else ()


def _spans(node: "SyntaxTreeNode") -> Spans:
    return tuple(piece for piece in _inline(node, (), "", lambda link: None) if isinstance(piece, Span))


def _inline(node: "SyntaxTreeNode", marks: tuple[Mark, ...], to: str, embed: Embed) -> Iterator[Span | Block]:
    for child in node.children:
        if child.type in ("wiki", "image"):
            address = unquote(str(child.attrs.get("src", "")))
            link = child.meta.get("link") or Link(address, child.content, embeds=True, wiki=False)
            words = link.shown or link.to.lstrip("#").replace("#", " › ")
            yield (link.embeds and embed(link)) or Span(words, marks, link.to)
        elif child.type == "link":
            yield from _inline(child, marks, unquote(str(child.attrs["href"])), embed)
        elif child.type in _MARKS:
            yield from _inline(child, (*marks, _MARKS[child.type]), to, embed)
        elif child.type in ("softbreak", "hardbreak"):
            yield Span("\n")
        elif child.type in ("code_inline", "comment"):
            yield Span(child.content, (*marks, "comment" if child.type == "comment" else "code"), to)
        elif child.type == "text":
            for index, text in enumerate(_HIGHLIGHT.split(_BLOCK_ID.sub("", child.content))):
                if text:
                    yield Span(text, (*marks, "marked") if index % 2 else marks, to)
        else:
            yield from _inline(child, marks, to, embed)


def _opening(blocks: Sequence[Block], pattern: re.Pattern[str]) -> tuple[str, Spans]:
    """What the pattern finds at the start of the first paragraph, and the rest of that paragraph."""
    spans = blocks[0].spans if blocks and blocks[0].kind == "paragraph" else ()
    if not spans or not (found := pattern.match(spans[0].text)):
        return "", spans
    return found[1], (replace(spans[0], text=spans[0].text[found.end() :]), *spans[1:])


def _item(bullet: str, blocks: tuple[Block, ...], line: int) -> Block:
    box, rest = _opening(blocks, _TASK)
    if not box:
        return Block("item", blocks=blocks, label=bullet)
    return Block("item", blocks=(Block("paragraph", rest), *blocks[1:]), label="☐" if box == " " else "☑", level=line)


def _quote(blocks: tuple[Block, ...]) -> Block:
    kind, rest = _opening(blocks, _CALLOUT)
    if not kind:
        return Block("quote", blocks=blocks)
    end = next((index for index, span in enumerate(rest) if span.text == "\n"), len(rest))
    body = (Block("paragraph", after),) if (after := _trimmed(rest[end:])) else ()
    return Block("callout", _trimmed(rest[:end]), (*body, *blocks[1:]), label=kind.lower())
