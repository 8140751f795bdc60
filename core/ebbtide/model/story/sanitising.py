"""Any HTML as a tree of harmless elements. Nothing in it is run or fetched."""

from html.parser import HTMLParser
from typing import NamedTuple

import nh3

from ebbtide.model.story.html_tags import BLOCKS, INLINE, UNSHOWN

_OURS = {"x-box", "x-cites", "x-comment", "x-embed", "x-footnotes", "x-id", "x-link", "x-title"}
_EMPTY = {"br", "hr", "img"}
# The sanitiser closes every other element that it keeps.
_LEFT_OUT = {"col", "embed", "input", "link", "meta", "source", "wbr"}
_ATTRIBUTES = {"to", "type", "name", "mark", "line", "data-section", "href", "src", "alt", "width", "start", "class"}
_CLEANER = nh3.Cleaner(
    tags=set(BLOCKS | INLINE | _OURS) - _LEFT_OUT,
    clean_content_tags=set(UNSHOWN),
    attributes={"*": _ATTRIBUTES | {"colspan", "rowspan", "style"}},
    filter_style_properties={"font-weight", "font-style", "text-decoration"},
    link_rel=None,
)
_WORDLESS = {"table", "thead", "tbody", "tfoot", "tr"}
_DEEPEST = 48


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    children: list["Element | str"]

    def within(self, *tags: str) -> list["Element"]:
        """Return its own children with one of these tags."""
        return [child for child in self.children if not isinstance(child, str) and child.tag in tags]

    def number(self, attribute: str, otherwise: int) -> int:
        written = self.attributes.get(attribute, "").removesuffix("px")
        return int(written) if written.isdecimal() and len(written) < 10 else otherwise

    @property
    def text(self) -> str:
        if self.tag == "br":
            return "\n"
        return "".join(child if isinstance(child, str) else child.text for child in self.children)


def sanitised(html: str) -> Element:
    builder = _Builder()
    builder.feed(_CLEANER.clean(html))
    builder.close()
    return builder.unclosed[0]


class _Builder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.unclosed = [Element("", {}, [])]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if len(self.unclosed) < _DEEPEST:
            element = Element(tag, {name: value or "" for name, value in attrs}, [])
            self.unclosed[-1].children.append(element)
        else:
            # Past this depth, the words go to the nearest element that can hold them.
            element = next(one for one in reversed(self.unclosed) if one.tag not in _WORDLESS)
        if tag not in _EMPTY:
            self.unclosed.append(element)

    def handle_endtag(self, tag: str) -> None:
        self.unclosed.pop()

    def handle_data(self, data: str) -> None:
        self.unclosed[-1].children.append(data)
