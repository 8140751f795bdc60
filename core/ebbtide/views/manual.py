"""The manual as Help shows it: the README and the pages that it lists, cut into sections to link to and search."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ebbtide.views.story.blocks import Block, Blocks, every_span, plain
from ebbtide.views.story.reading import read
from ebbtide_resources import manual_folder

FRONT_PAGE = "README.md"
_PROGRAMMERS = "For programmers"


class Place(NamedTuple):
    """`page` is a path from the manual's folder, and `anchor` a heading as a link names it, or nothing for the top."""

    page: str
    anchor: str = ""


class Section(NamedTuple):
    """A heading and all that comes before the next. `words` is its text in lower case."""

    place: Place
    title: str
    blocks: Blocks
    words: str


class Entry(NamedTuple):
    """A page in the contents. `group` is the front page's heading that it is listed under."""

    page: str
    title: str
    group: str


@cache
def contents() -> tuple[Entry, ...]:
    """Return the front page, and then the pages in its tables."""
    entries = [Entry(FRONT_PAGE, "About Ebbtide", "")]
    for section in sections_of(FRONT_PAGE):
        first_cells = (row[0] for block in section.blocks for row in block.rows)
        entries += (Entry(cell[0].link, plain(cell), section.title) for cell in first_cells if cell and cell[0].link)
    return tuple(entries)


@cache
def sections_of(page: str) -> tuple[Section, ...]:
    groups: list[list[Block]] = []
    for block in read((manual_folder() / page).read_text(encoding="utf-8")):
        if block.kind == "heading" or not groups:
            groups.append([])
        groups[-1].append(block)
    return tuple(_sections(page, groups))


def place_of(link: str, page: str) -> Place:
    """Return where a link that is written on this page leads."""
    path, _, anchor = link.partition("#")
    return Place(posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page, anchor)


def picture_at(path: str) -> bytes | None:
    file = manual_folder() / path
    return file.read_bytes() if file.is_file() else None


def word_start(typed: str) -> str:
    """Return the pattern of a word that begins so: `move` finds `moved`, but not `remove`."""
    return rf"(?<![^\W_]){re.escape(typed)}" if typed[0].isalnum() else re.escape(typed)


def search(typed: str) -> list[Section]:
    """Return the sections with every word. A GM's pages come first, and in them those whose heading has the words."""
    words = typed.casefold().split()
    groups = {entry.page: entry.group for entry in contents()}
    sections = (section for page in groups for section in sections_of(page))
    starts = [re.compile(word_start(word)) for word in words]
    found = [section for section in sections if words and all(one.search(section.words) for one in starts)]

    def fit(section: Section) -> tuple[bool, int, int]:
        in_heading = sum(word in section.title.casefold() for word in words)
        return groups[section.place.page] != _PROGRAMMERS, in_heading, section.words.count(" ".join(words))

    return sorted(found, key=fit, reverse=True)


def _sections(page: str, groups: list[list[Block]]) -> Iterator[Section]:
    for number, blocks in enumerate(groups):
        title = plain(blocks[0].spans)
        # As GitHub names a heading, so that one link serves both.
        anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") if number else ""
        words = " ".join(span.text for span in every_span(blocks)).replace("\n", " ").casefold()
        yield Section(Place(page, anchor), title, tuple(blocks), words)
