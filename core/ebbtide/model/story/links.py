"""How links are written: `[[Note#Heading|shown text]]`, `![[map.png]]`, and Markdown's own `[text](Note.md)`."""

import re
from collections.abc import Callable, Iterator
from html import unescape
from typing import NamedTuple
from urllib.parse import quote, unquote

# In a table, the bar is written `\|`.
WIKI = re.compile(
    r"(?P<bang>!?)\[\[(?P<to>[^\[\]|\n](?:[^\[\]|\n]|\[[^\[\]|\n]*+\])*?)"
    r"(?:(?P<bar>\\?\|)(?P<shown>(?:[^\[\]\n]|\[[^\[\]\n]*\])*))?\]\]"
)
_MARKDOWN = (
    r"(?P<mark>!?)\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\]){0,1000}+)\]"
    r"""\([ \t]*+(?P<address><[^<>\n]*>|(?:[^()\n"]|\([^()\n]*\)){1,2000}+)(?P<title>"[^"\n]*"[ \t]*)?\)"""
)
HTML_PICTURE = re.compile(
    r"""<(?i:img)(?=[^<>]{0,2000}?\s(?i:src)=(?P<quote>["'])(?P<source>[^<>\n]+?)(?P=quote))"""
    r"""(?:[^<>"']|"[^<>"]*+"|'[^<>']*+')*+>"""
)
# The lookahead only makes the search quick.
LINK = re.compile(rf"(?=[!\[<])(?:{WIKI.pattern}|{_MARKDOWN}|{HTML_PICTURE.pattern})")
# At the end of a line, `^id` names its block.
BLOCK_ID = re.compile(r"(?:^|[ \t]|(?<=\]\]))\^(?P<id>[A-Za-z0-9-]++)[ \t]*+$", re.MULTILINE)
# The Dice Roller plug-in's code begins so.
ROLLER = re.compile(r"dice(?:-mod|[-+])?:")
CODE = re.compile(
    r"^[ \t>]*+(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+)(?s:.*?)(?:^[ \t>]*+(?P=fence)[`~]*[ \t]*$|\Z)"
    r"|(?<![`\\])(?P<ticks>`++)[^\n]+?(?<!`)(?P=ticks)(?!`)",
    re.MULTILINE,
)
_SIZE = re.compile(r"(?:^|\\?\|)\s*(\d{1,4}(?:x\d{1,4})?)\s*(?=\\?\||$)")
_OUTSIDE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


class Link(NamedTuple):
    """`to` is all that says where it leads, with its `#Heading`. `shown` is None where no other text is given."""

    to: str
    shown: str | None = None
    embeds: bool = False
    wiki: bool = True
    bar: str = "|"
    title: str = ""

    @property
    def target(self) -> str:
        return self.to.partition("#")[0].strip()

    @property
    def heading(self) -> str:
        return self.to.partition("#")[2].strip()

    @property
    def size(self) -> str:
        """The pixels that `![[map.png|300]]` or `![A map|300x200](map.png)` asks for, as written."""
        size = _SIZE.search(self.shown or "")
        return size[1] if size else ""

    @property
    def words(self) -> str:
        """What it reads as. A picture's size and a block's id are not among its words."""
        shown = _SIZE.sub("", self.shown or "") if self.embeds else self.shown
        if not shown and self.to.startswith("data:"):
            return "A picture"
        return shown or " › ".join(part for part in self.to.split("#") if part and part[0] != "^") or "¶"

    @property
    def is_outside(self) -> bool:
        """Whether it is an address on the web, or the like."""
        return not self.wiki and bool(_OUTSIDE.match(self.to))

    def __str__(self) -> str:
        bang = "!" * self.embeds
        if self.wiki:
            return f"{bang}[[{self.to}{'' if self.shown is None else self.bar + self.shown}]]"
        return f"{bang}[{self.shown}]({quote(self.to, safe='/#')}{f' {self.title}' if self.title else ''})"


def link_of(found: re.Match[str]) -> Link:
    if found["to"]:
        return Link(found["to"], found["shown"], bool(found["bang"]), bar=found["bar"] or "|")
    if source := found.groupdict().get("source"):
        width = re.search(r"""\swidth=["']?(\d{1,4})(?![\d%])""", found[0])
        return Link(unquote(unescape(source)), width[1] if width else "", embeds=True, wiki=False)
    address = unquote(found["address"].strip().removeprefix("<").removesuffix(">"))
    return Link(address, found["text"], bool(found["mark"]), wiki=False, title=found["title"] or "")


def links_in(text: str) -> Iterator[Link]:
    """Those that are not in code."""
    return map(link_of, LINK.finditer(without_code(text)))


def without_code(text: str) -> str:
    return CODE.sub(lambda code: code[0] if _holds_links(code) else " ", text) if _may_have_code(text) else text


def _may_have_code(text: str) -> bool:
    return "`" in text or "~~~" in text


def _holds_links(code: re.Match[str]) -> bool:
    """Whether this is a plug-in's code that names notes: a `dice:` roll, or an admonition."""
    inside = code[0].lstrip("`~> \t")
    return inside.lower().startswith("ad-") if code["fence"] else bool(ROLLER.match(inside))


def relinked(text: str, rewrite: Callable[[Link], str | None], in_code: bool = False) -> str:
    """The text with each link put as `rewrite` says. With None, a link stays to the letter."""
    spans = CODE.finditer(text) if _may_have_code(text) and not in_code else ()
    code = [found.span() for found in spans if not _holds_links(found)][::-1]

    def one(found: re.Match[str]) -> str:
        while code and code[-1][1] <= found.start():
            code.pop()
        new = None if code and code[-1][0] <= found.start() else rewrite(link_of(found))
        return found[0] if new is None else new

    return LINK.sub(one, text)
