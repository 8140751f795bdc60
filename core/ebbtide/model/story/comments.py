"""Where a text's comments may be: `%%Obsidian's%%`, `<!-- HTML's -->`, and elements that HTML would not show."""

import re
from collections.abc import Iterator, Sequence

from ebbtide.model.story.callouts import GM_WORD, Range
from ebbtide.model.story.drawn_extents import drawn_extents
from ebbtide.model.story.html_tags import TAG, UNSHOWN
from ebbtide.model.story.links import CODE, HTML_PICTURE

_MARK = re.compile(r"%{2,}")
_MARK_OR_CODE = re.compile(rf"(?P<mark>{_MARK.pattern})|<!--(?s:.*?)(?:-->|\Z)|{CODE.pattern}", re.MULTILINE)
_COMMENT_OR_CODE = re.compile(rf"%%(?s:.*?)%%|<!--(?s:.*?)(?:-->|\Z)|{CODE.pattern}", re.MULTILINE)
# A mark that is only spoken of, as in: type `%%` to begin a comment.
_QUOTED_MARK = re.compile(r"(?<![\w`])`(?:%%|<!--)`(?![\w`])")
_HIDES = (
    r"\shidden[\s=/>]|display\s*:\s*none|visibility\s*:\s*hidden|(?<![\w-])color\s*[:=]\W*transparent"
    rf"|(?:opacity|font-size)\s*:\s*0(?![\d.]*[1-9])|\sclass\s*=[^<>=]{{0,200}}?\b{GM_WORD}"
)
# A quoted value may hold angle brackets of its own.
_ATTRIBUTES = r"""(?:"[^"\n]{0,500}+"|'[^'\n]{0,500}+'|[^<>]){0,500}+>?"""
_HTML = re.compile(rf"<!--|<(?P<tag>[a-z][a-z0-9-]*+)(?=(?P<attributes>(?:\s{_ATTRIBUTES})?))", re.IGNORECASE)
_HIDDEN = re.compile(_HIDES, re.IGNORECASE)
_CELL_SPAN = re.compile(r"""\s(?:col|row)span=(["']?)\d+\1""")
_NAMES_A_FILE = re.compile(r"\b(?:src|href)\s*=", re.IGNORECASE)


def possible_comments(text: str, callouts: Sequence[Range]) -> list[Range]:
    """Return all that some reading takes for a comment. `callouts` are the GM's, and may hold a stray mark."""
    text = _QUOTED_MARK.sub(lambda found: " " * len(found[0]), text)
    return [*_between_marks(text, callouts), *_in_html(text)]


def _between_marks(text: str, callouts: Sequence[Range]) -> list[Range]:
    """`%%` both opens and closes, so one stray mark turns the rest inside out, and any of them could be the stray.

    Unless all the marks pair up, nothing from the first of them on is known to be open.
    """
    if not (first := _MARK.search(text)):
        return []
    in_doubt, pairs, at = [(first.start(), len(text))], [], 0
    while found := _MARK_OR_CODE.search(text, at):
        if found["mark"]:
            closing = _MARK.search(text, found.end())
            marks, at = ([found, closing], closing.end()) if closing else ([found], len(text))
        else:
            marks, at = list(_MARK.finditer(text, *found.span())), found.end()
        # Four in a row are one mark or two.
        if len(marks) % 2 == 0 and all(len(mark[0]) < 4 for mark in marks):
            pairs += [(one.start(), other.end()) for one, other in zip(marks[::2], marks[1::2], strict=True)]
        elif found["fence"] == "```" and found[0].endswith("\n```") and len(marks) == len(_MARK.findall(text)):
            # All the marks are in one block of code, as a diagram's are, so the doubt ends with it.
            return [(first.start(), at - len("\n```"))]
        else:
            return in_doubt
    return in_doubt if any(text.count("%%", *callout) % 2 for callout in callouts) else pairs


def _in_html(text: str) -> Iterator[Range]:
    """Each reaches to the end that matches it, or else to the end of the text. Code is no shelter.

    A tag's attributes are not drawn, so they are not known to be open. A picture is left to be dealt with as a link.
    """
    reached: dict[str, int] = {}
    hiding: set[int] = set()
    uncommented = _COMMENT_OR_CODE.sub(lambda found: " " * len(found[0]), text) if "</" in text else text
    for found in _HTML.finditer(text):
        start, tag, attributes = found.start(), (found["tag"] or "").lower(), found["attributes"] or ""
        if known := TAG.match(text, start):
            attributes += f"{known['attributes']}>"
        if tag in UNSHOWN | {"details"} or (tag != "img" and _HIDDEN.search(attributes)):
            hiding.add(start)
        if start < reached.get(tag, 0):
            continue
        if not tag:
            reached[tag] = _matching_end(text, start, r"(<!--)|-->")
            yield start, reached[tag]
        elif start in hiding:
            # A closing tag in a comment or in code may close nothing.
            readings = (one for one in (text, uncommented) if one[start] == "<")
            reached[tag] = max(_matching_end(one, start, rf"(<{tag}\b)|</{tag}\s*>") for one in readings)
            yield start, reached[tag]
            if reached[tag] == len(text):
                break
        elif _NAMES_A_FILE.search(attributes) or _HIDDEN.search(attributes):
            picture = HTML_PICTURE.match(text, start)
            if not picture or "%%" in picture[0] or _HIDDEN.search(attributes):
                yield start, max(found.end("attributes"), known.end() if known else 0)
        elif known and known["attributes"].strip(" /"):
            yield from _apart_from_spans(known)
    if hiding:
        yield from drawn_extents(text, hiding)


def _apart_from_spans(tag: re.Match[str]) -> Iterator[Range]:
    """Yield a tag's attributes, but for those that say how many rows or columns a cell takes."""
    at, end = tag.span("attributes")
    for kept in _CELL_SPAN.finditer(tag.string, at, end):
        yield at, kept.start()
        at = kept.end()
    yield at, end


def _matching_end(text: str, start: int, opening_or_closing: str) -> int:
    depth = 0
    for found in re.compile(opening_or_closing, re.IGNORECASE).finditer(text, start):
        depth += 1 if found[1] else -1
        if not depth:
            return found.end()
    return len(text)
