"""How links are written: `[[Note#Heading|shown text]]`, `![[map.png]]`, and Markdown's own `[text](Note.md)`."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote

# In a table, the bar is written `\|`.
WIKI = re.compile(
    r"(?P<bang>!?)\[\[(?P<to>[^\[\]|\n]+?)(?:(?P<bar>\\?\|)(?P<shown>(?:[^\[\]\n]|\[[^\[\]\n]*\])*))?\]\]"
)
_MARKDOWN = (
    r"(?P<mark>!?)\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\]){0,1000}+)\]"
    r"""\([ \t]*+(?P<address><[^<>\n]*>|(?:[^()\n"]|\([^()\n]*\)){1,2000}+)(?P<title>"[^"\n]*"[ \t]*)?\)"""
)
_LINK = re.compile(f"{WIKI.pattern}|{_MARKDOWN}")
CODE = re.compile(
    r"^[ \t>]*+(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+)(?s:.*?)(?:^[ \t>]*+(?P=fence)[`~]*[ \t]*$|\Z)"
    r"|(?<![`\\])(?P<ticks>`++)[^\n]+?(?<!`)(?P=ticks)(?!`)",
    re.MULTILINE,
)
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
    address = unquote(found["address"].strip().removeprefix("<").removesuffix(">"))
    return Link(address, found["text"], bool(found["mark"]), wiki=False, title=found["title"] or "")


def links_in(text: str) -> Iterator[Link]:
    """Those that are not in code."""
    return map(link_of, _LINK.finditer(CODE.sub(" ", text) if "`" in text or "~~~" in text else text))


def relinked(text: str, rewrite: Callable[[Link], str | None], in_code: bool = False) -> str:
    """The text with each link put as `rewrite` says. With None, a link stays to the letter."""
    code = [] if in_code else [found.span() for found in CODE.finditer(text)][::-1]

    def one(found: re.Match[str]) -> str:
        while code and code[-1][1] <= found.start():
            code.pop()
        new = None if code and code[-1][0] <= found.start() else rewrite(link_of(found))
        return found[0] if new is None else new

    return _LINK.sub(one, text)
