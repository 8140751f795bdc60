"""The players' part of a Markdown text, put together from the pieces that are known to be open.

The body is open where no reading makes it front matter, a callout of the GM's, a comment or a definition. A footnote or
a link's address is then added only if the open text cites it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ebbtide.model.names import caseless
from ebbtide.model.story.callouts import MARGIN, Range, gm_callouts
from ebbtide.model.story.comments import possible_comments
from ebbtide.model.story.front_matter import split
from ebbtide.model.story.links import CODE, WIKI

# Stands where something is left out. No stored text holds one.
_GAP = "\0"
# Front matter that is not quite sound: a second block, one that is never closed, one under a comment, or TOML.
_STRAY_MATTER = re.compile(
    r"(?:[\s\0]*+(?:-{3,}+|\+{3})[ \t]*\n(?=\s*+[^\n:=]{1,60}[:=]\s)"
    r"(?:(?s:.*?)\n(?:-{3,}|\+{3})[ \t]*$|(?:.+\n?)*))+",
    re.MULTILINE,
)
_BLANK = r"[ \t>]*+$"
_FOOTNOTE = (
    r"\[(?P<footnote>\^[^\[\]\n]+)\]:.*"
    rf"(?:\n(?!{_BLANK}|[> ]{{0,3}}\[\^[^\[\]\n]+\]:).*|(?:\n{_BLANK})++\n(?:> ?)*+(?:  |\t).*)*"
)
# `[Ana]: we sail at dawn` is not one.
_ADDRESS = (
    r"\[(?P<label>[^\[\]\n]+)\]:[ \t\0]*+(?:\n[ \t>]*+)?(?P<address><[^<>\n]*>|[^\s\0]++)"
    r"""(?:[ \t\0]*+(?:\n[ \t>]*+)?(?:"[^"]{0,500}"|'[^']{0,500}'|\((?:.|\n(?!\n)){0,500}?\)))?[ \t\0]*+$"""
)
_DEFINITION = re.compile(rf"^{MARGIN}(?:{_FOOTNOTE}|{_ADDRESS})", re.MULTILINE)
# An id under a block that is left out would otherwise name the block before that.
_LEFT_OUT_BLOCK = re.compile(r"^[ \t>]*+\0[\0\s>]*+(?P<id>\^[A-Za-z0-9-]++[ \t\0]*+$)?", re.MULTILINE)
_CITATION = re.compile(r"\[(\^[^\[\]\n]+)\]")
_REFERENCE = re.compile(rf"{WIKI.pattern}|\[(?P<words>[^\[\]\n]*)\](?:\[(?P<label>[^\[\]\n^]*)\])?(?!\()")


class _Open(NamedTuple):
    ranges: list[Range]
    addresses: dict[str, str]


@lru_cache(maxsize=4096)
def without_secrets(text: str) -> str:
    """Return the open pieces as Markdown, with no gap to show where anything is left out."""
    text = re.sub(r"\r\n?", "\n", text)
    ranges, addresses = _open(text)
    joined = _GAP.join(text[start:end] for start, end in ranges)
    joined = re.sub(r"^[ \t>]*+\0[\0 \t]*+(?:\n|\Z)", "", joined, flags=re.MULTILINE)
    joined = re.sub(r"(?<![^ \n])\0[\0 ]*|\0+", "", joined)

    def with_its_address(found: re.Match[str]) -> str:
        address = not found["to"] and addresses.get(caseless(found["label"] or found["words"]))
        return f"[{found['words']}]({address})" if address else found[0]

    return tidied(_REFERENCE.sub(with_its_address, joined) if addresses else joined)


def withheld(text: str) -> list[Range]:
    """Return where the text is not open, in order. Its lines must end in a line feed alone."""
    return [(start, end) for start, end in _between(_open(text).ranges, len(text)) if start < end]


def tidied(text: str) -> str:
    text = re.sub(r"\n(?:[ \t]*\n){2,}", "\n\n", text).strip("\n").rstrip()
    return f"{text}\n" if text else ""


def _open(text: str) -> _Open:
    front_matter = text.removesuffix(split(text)[1]).removesuffix("\n")
    blocks = [(0, len(front_matter)), *gm_callouts(text)]
    doubtful = [*blocks, *possible_comments(text, blocks)]
    seen = _only(text, _between(doubtful, len(text)))
    if matter := _STRAY_MATTER.match(seen):
        doubtful.append(matter.span())
    doubtful += (found.span("id") for found in _LEFT_OUT_BLOCK.finditer(seen) if found["id"])
    definitions = list(_DEFINITION.finditer(seen)) if "]:" in seen else []
    # Two under one label may be one for the open text and one for a secret.
    times = Counter(map(_label, definitions))
    single = {_label(found): found for found in definitions if times[_label(found)] == 1}
    uncited = {found.start(): found.span() for found in definitions}
    citing = [_only(seen, _between(uncited.values(), len(text)))] if definitions else []
    while citing:
        for label in _CITATION.findall(CODE.sub(" ", citing.pop())):
            if footnote := single.pop(caseless(label), None):
                del uncited[footnote.start()]
                citing.append(footnote[0])
    addresses = {label: found["address"] for label, found in single.items() if found["address"]}
    return _Open(list(_between([*doubtful, *uncited.values()], len(text))), addresses)


def _label(definition: re.Match[str]) -> str:
    return caseless(definition["footnote"] or definition["label"])


def _between(ranges: Iterable[Range], length: int) -> Iterator[Range]:
    """The stretches before, between and after the ranges. The first and the last may be empty."""
    at = 0
    for start, end in sorted(ranges):
        if start < end:
            if start > at or not at:
                yield at, start
            at = max(at, end)
    yield at, length


def _only(text: str, ranges: Iterable[Range]) -> str:
    """The text at its full length, with a gap for each character outside the ranges."""
    pieces, at = [], 0
    for start, end in ranges:
        pieces += [_GAP * (start - at), text[start:end]]
        at = end
    return "".join(pieces)
