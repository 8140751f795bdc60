"""Obsidian's Markdown as HTML, which `reading` then sanitises and reads.

What HTML has no element for gets one whose name begins with `x-`. A note cannot forge those: see `html_tags`.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from html import escape
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from ebbtide.model.story.html_tags import BLOCKS, INLINE, TAG, UNSHOWN, well_formed
from ebbtide.model.story.links import BLOCK_ID, WIKI, Link, link_of
from ebbtide.model.story.source import mended

_CALLOUT = re.compile(r"\[!\s*+([^\]|]+?)\s*+(?:\|[^\]]*)?\][+-]?\s*")
_TASK = re.compile(r"\[([^\]\n])\](?:\s+|$)")
_ADMONITION_OPTIONS = re.compile(r"(?:(?:title:(?P<title>.*)|(?:collapse|icon|color):[ \t]*[\w#, -]{0,30})\n)*")
_EMPTY = frozenset({"br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"})
# HTML lets these go unclosed, so they do not pile up.
_SELF_CLOSING = frozenset({"p", "li", "dd", "dt", "tr", "td", "th"})
_DEEPEST_TAGS, _DEEPEST_ADMONITIONS = 30, 4


def as_html(markdown: str) -> str:
    """The note's own HTML passes through, so the result is not safe until it is sanitised."""
    html: str = _parser().render(mended(markdown))
    return html


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin)
    parser.block.ruler.before("table", "callout", _callout_title)
    parser.block.ruler.before("table", "id", _lone_id, {"alt": ["paragraph", "blockquote"]})
    parser.block.ruler.before("code", "indented_html", _indented_html)
    parser.core.ruler.after("block", "blocks", _blocks)
    parser.core.ruler.push("html", _contain_html)
    parser.core.ruler.push("left_open", _close_left_open)
    parser.inline.ruler.before("link", "comment", _comment)
    parser.inline.ruler.before("link", "wiki", _wiki_link)
    parser.inline.ruler.before("link", "tag", _tag)
    parser.inline.ruler.before("link", "highlight", _highlight_mark)
    parser.inline.ruler2.before("emphasis", "highlight", _pair_highlights)
    drawn = {
        "link_open": lambda token: _open("link", to=unquote(token.attrs["href"])),
        "link_close": lambda token: "</x-link>",
        "image": lambda token: _link(Link(unquote(token.attrs["src"]), token.content, embeds=True, wiki=False)),
        "footnote_ref": lambda token: f"<x-cites>[{token.meta['id'] + 1}]</x-cites>",
        "footnote_block_open": lambda token: "<x-footnotes><ol>",
        "footnote_block_close": lambda token: "</ol></x-footnotes>",
        "footnote_anchor": lambda token: "",
    }
    for kind, draw in drawn.items():
        parser.add_render_rule(kind, lambda renderer, tokens, at, options, env, draw=draw: draw(tokens[at]))
    return parser


def _open(element: str, **attributes: object) -> str:
    written = "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items())
    return f"<x-{element}{written}>"


def _marker(element: str, **attributes: object) -> Token:
    return Token("html_block", "", 0, content=f"{_open(element, **attributes)}</x-{element}>")


def _link(link: Link) -> str:
    if link.embeds:
        return _open("embed", to=link.to, width=link.size.partition("x")[0]) + f"{escape(link.words)}</x-embed>"
    return f"{_open('link', to=link.to)}{escape(link.words)}</x-link>"


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _title(callout_type: str, title: str) -> list[Token]:
    return [
        Token("html_block", "", 0, content=_open("title", type=callout_type.lower())),
        Token("inline", "", 0, content=title.strip(), children=[]),
        Token("html_block", "", 0, content="</x-title>"),
    ]


def _callout_title(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`[!type] Title`, as the first line of a quote."""
    if not state.tokens or state.tokens[-1].type != "blockquote_open":
        return False
    if not (found := _CALLOUT.match(line := _line(state, start))):
        return False
    state.tokens += _title(found[1], line[found.end() :])
    state.line = start + 1
    return True


def _lone_id(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`^id` on a line of its own names the block above it."""
    if not (found := BLOCK_ID.fullmatch(_line(state, start))):
        return False
    if not silent:
        state.tokens.append(_marker("id", name=found["id"]))
        state.line = start + 1
    return True


def _indented_html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """HTML is indented to be legible, and is not meant as code."""
    return bool(state.is_code_block(start) and TAG.match(_line(state, start))) and paragraph(state, start, end, silent)


def _blocks(state: StateCore) -> None:
    state.tokens[:] = _with_markers(state, state.src, state.tokens[:], first_line=0, depth=0)


def _with_markers(state: StateCore, source: str, tokens: list[Token], first_line: int, depth: int) -> Iterator[Token]:
    """Take boxes and ids out of the blocks' text, and open up admonitions."""
    lines, ids = source.split("\n"), list[str]()
    for at, token in enumerate(tokens):
        # A tight list's paragraphs are paragraphs like any other.
        token.hidden = False
        line, end = token.map or (0, 0)
        if token.type == "fence" and token.info.lower().startswith("ad-") and depth < _DEEPEST_ADMONITIONS:
            yield from _admonition(state, token, first_line + line + 1, depth)
            continue
        if token.type == "heading_open":
            token.attrSet("data-section", "yes")
        elif token.type == "table_open":
            ids += (found["id"] for found in BLOCK_ID.finditer(lines[end - 1]))
        elif token.type == "inline":
            if at > 1 and tokens[at - 2].type == "list_item_open" and (box := _TASK.match(token.content)):
                token.content = token.content[box.end() :]
                yield _marker("box", mark=box[1], line=first_line + line)
            if "^" in token.content:
                ids += (found["id"] for found in BLOCK_ID.finditer(token.content))
                token.content = BLOCK_ID.sub("", token.content)
        yield token
        if token.type in ("paragraph_close", "heading_close", "table_close", "blockquote_close"):
            yield from (_marker("id", name=name) for name in ids)
            ids = []


def _admonition(state: StateCore, fence: Token, first_line: int, depth: int) -> Iterator[Token]:
    """The Admonition plug-in writes a callout as a block of code."""
    options = _ADMONITION_OPTIONS.match(fence.content)
    assert options
    body, tokens = mended(fence.content[options.end() :]), list[Token]()
    state.md.block.parse(body, state.md, state.env, tokens)
    yield Token("blockquote_open", "blockquote", 1)
    yield from _title(fence.info[len("ad-") :].strip(), options["title"] or "")
    yield from _with_markers(state, body, tokens, first_line + options[0].count("\n"), depth + 1)
    yield Token("blockquote_close", "blockquote", -1)


def _comment(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith("%%", state.pos) or (end := state.src.find("%%", state.pos + 2, state.posMax)) < 0:
        return False
    if not silent:
        state.push("html_inline", "", 0).content = f"<x-comment>{escape(state.src[state.pos + 2 : end])}</x-comment>"
    state.pos = end + 2
    return True


def _wiki_link(state: StateInline, silent: bool) -> bool:
    if not (found := WIKI.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        link = link_of(found)
        if link.shown and not link.embeds and "*" in link.shown:
            drawn = _open("link", to=link.to) + state.md.renderInline(link.shown) + "</x-link>"
        else:
            drawn = _link(link)
        state.push("html_inline", "", 0).content = drawn
    state.pos = found.end()
    return True


def _tag(state: StateInline, silent: bool) -> bool:
    if not (found := TAG.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("html_inline", "", 0)
        token.content, token.markup = well_formed(found), found[0]
        token.meta = {"tag": found["name"].lower(), "closes": bool(found["closes"])}
    state.pos = found.end()
    return True


def _contain_html(state: StateCore) -> None:
    """Keep a tag that was left open from taking the rest of the note with it, and let lines of HTML run on."""
    texts = [token.children for token in state.tokens if token.children]
    to_close = Counter(token.meta["tag"] for text in texts for token in text if token.meta.get("closes"))
    left_open = Counter[str]()
    for text in texts:
        in_blocks, before = 0, ""
        for token in text:
            name = token.meta.get("tag", "")
            if token.type == "softbreak" and (in_blocks or before == "br"):
                token.type, token.content = "text", "\n"
            elif name and token.meta["closes"]:
                to_close[name] -= 1
                left_open[name] = max(0, left_open[name] - 1)
                in_blocks = max(0, in_blocks - (name in BLOCKS))
            elif name in UNSHOWN and not to_close[name]:
                token.type, token.content = "text", token.markup
            elif left_open[name] >= _DEEPEST_TAGS and name not in _SELF_CLOSING:
                token.content = "<br>" if name in BLOCKS else ""
            elif name and name not in _EMPTY:
                left_open[name] += 1
                in_blocks += name in BLOCKS
            before = name
        for name in [name for name in left_open if name in INLINE]:
            text.append(Token("html_inline", "", 0, content=f"</{name}>" * left_open.pop(name)))


def _close_left_open(state: StateCore) -> None:
    """Keep open text from being drawn as a secret: a table ends with its callout, and footnotes stand outside all."""
    by_quote, tokens = [Counter[str]()], list[Token]()
    for token in state.tokens:
        if token.type == "blockquote_open":
            by_quote.append(Counter())
        elif token.type == "blockquote_close":
            tokens.append(Token("html_block", "", 0, content="</table>" * by_quote.pop()["table"]))
        elif token.type == "footnote_block_open":
            ends = "".join(f"</{name}>" * by_quote[0][name] for name in ("table", "details"))
            tokens.append(Token("html_block", "", 0, content=ends))
        for child in token.children or ():
            if name := child.meta.get("tag"):
                by_quote[-1][name] = max(0, by_quote[-1][name] + (-1 if child.meta["closes"] else 1))
        tokens.append(token)
    state.tokens[:] = tokens


def _highlight_mark(state: StateInline, silent: bool) -> bool:
    """`==` opens or closes as `~~` does, so a highlight may hold any other markup."""
    if silent or not state.src.startswith("==", state.pos, state.posMax):
        return False
    run = state.scanDelims(state.pos, True).length
    before, after = state.src[state.pos - 1 : state.pos], state.src[state.pos + run : state.pos + run + 1]
    state.push("text", "", 0).content = "=" * run
    if run == 2:
        opens, closes = bool(after.strip()), bool(before.strip()) or not after.strip()
        state.delimiters.append(Delimiter(ord("="), 0, len(state.tokens) - 1, -1, opens, closes))
    state.pos += run
    return True


def _pair_highlights(state: StateInline) -> None:
    for delimiters in (state.delimiters, *(meta["delimiters"] for meta in state.tokens_meta if meta)):
        for opening in delimiters:
            if opening.marker == ord("=") and opening.end >= 0:
                for delimiter, tag in ((opening, "<mark>"), (delimiters[opening.end], "</mark>")):
                    token = state.tokens[delimiter.token]
                    token.type, token.content = "html_inline", tag
