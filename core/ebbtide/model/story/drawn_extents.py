"""How far each HTML element of a note reaches when the note is drawn.

Counting tags cannot tell: a closing tag closes nothing in a block of code, or in a table that was left open.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from ebbtide.model.story.callouts import Range
from ebbtide.model.story.front_matter import split
from ebbtide.model.story.html_tags import TAG

if TYPE_CHECKING:
    from ebbtide.model.story.sanitising import Element

# A number between two of these follows each tag through the drawing. The character is one for private use.
_TRACE = "\ue000"
_TRACED = re.compile(rf"{_TRACE}(\d+){_TRACE}")


def drawn_extents(text: str, starts: Collection[int]) -> Iterator[Range]:
    """Yield the reach of each element that opens at one of `starts`, if it is drawn as an element."""
    from ebbtide.model.story.obsidian import as_html
    from ebbtide.model.story.sanitising import sanitised

    top = len(text) - len(split(text)[1])
    tags = list(TAG.finditer(text, top))
    names = {tag["name"].lower() for tag in tags if tag.start() in starts}
    tags = [tag for tag in tags if tag["name"].lower() in names]
    pieces, at = [], top
    for number, tag in enumerate(tags):
        pieces += [text[at : tag.end()].replace(_TRACE, " "), f"{_TRACE}{number}{_TRACE}"]
        at = tag.end()
    traced = "".join((*pieces, text[at:].replace(_TRACE, " ")))
    around = dict(_traces(sanitised(as_html(traced)), ())) if tags else {}
    # By name, the start and the depth of each that is not yet closed.
    unclosed: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for number, tag in enumerate(tags):
        if number not in around:
            continue
        name = tag["name"].lower()
        depth = around[number].count(name)
        while tag["closes"] and unclosed[name] and depth < unclosed[name][-1][1]:
            yield unclosed[name].pop()[0], tag.end()
        if depth and tag.start() in starts:
            unclosed[name].append((tag.start(), depth))
    yield from ((start, len(text)) for opened in unclosed.values() for start, _ in opened)


def _traces(element: "Element", around: tuple[str, ...]) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Yield each number with the elements that it is drawn in. Footnotes are drawn away from their place."""
    for child in element.children:
        if isinstance(child, str):
            yield from ((int(number), around) for number in _TRACED.findall(child))
        elif child.tag != "x-footnotes":
            yield from _traces(child, (*around, child.tag))
