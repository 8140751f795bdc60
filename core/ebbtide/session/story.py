"""One search of the whole campaign, what links to a thing, and what a link could be completed to."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from ebbtide.campaign import Campaign
from ebbtide.model.entry import Entry
from ebbtide.model.library import library_of
from ebbtide.model.names import exact_first, fold
from ebbtide.model.note import Note
from ebbtide.model.power import Condition
from ebbtide.model.state import Entity
from ebbtide.model.story.directory import Directory, kind_of, link_key
from ebbtide.model.story.front_matter import aliases
from ebbtide.model.story.links import Link, links_in, relinked
from ebbtide.storage.history import LogQuery
from ebbtide.views.story.cards import prose_of, record_of
from ebbtide.views.story.index import NoteIndex

MOST_NOTES, MOST_OTHERS, MOST_BACKLINKS = 30, 8, 100
_BEFORE, _EXCERPT = 24, 120
_MARKUP = re.compile(r"^[\s>#|*-]+(?:\[[ x]\] |\[![^\]]*\])?|[*`]|%%")


class Found(NamedTuple):
    """`sought` is what was looked for in its `text`."""

    thing: Entity | Entry
    title: str
    kind: str
    text: str
    sought: str

    @property
    def excerpt(self) -> str:
        return _excerpt(self.text, self.sought)


class Completion(NamedTuple):
    """`written` goes between the brackets."""

    written: str
    title: str
    kind: str


class Story:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._index = campaign, NoteIndex()

    @property
    def index(self) -> NoteIndex:
        self._index.follow(self._campaign.state.notes)
        return self._index

    def search(self, text: str) -> list[Found]:
        """Notes, then the roster, the bestiary and the library, then the log."""
        text, words = text.strip(), fold(text).split()
        notes = exact_first(text, self.index.find(text, MOST_NOTES), lambda note: note.name)
        found = [Found(note, note.name, note.folder or "Note", prose_of(note), text) for note in notes]
        if not words or text.startswith("#"):
            return found
        starts = [re.compile(rf"(?<!\w){re.escape(word)}") for word in words[:20]]
        state = self._campaign.state
        listed = {note.id for note in notes}
        others = [one for one in self._others() if all(start.search(fold(_words_of(one))) for start in starts)]
        others = [one for one in others if record_of(state, one).id not in listed]
        others.sort(key=lambda one: words[0] not in fold(one.name))
        found += [
            Found(one, one.name, kind_of(one).capitalize(), prose_of(one), text)
            for one in exact_first(text, others, lambda one: one.name)[: 2 * MOST_OTHERS]
        ]
        entries = self._campaign.log(LogQuery(search=text, limit=MOST_OTHERS)) if any(map(str.isalnum, text)) else []
        return found + [
            Found(one, one.label, "Log", "\n".join(map(str, one.lines)), text) for one in entries if not one.undone
        ]

    def backlinks(self, entity: Entity) -> list[Found]:
        """Each with the line that its link is in."""
        directory, names = Directory(self._campaign.state), [entity.name]
        names += aliases(entity) if isinstance(entity, Note) else ()
        keys = set(map(link_key, names))

        def found_in(origin: Entity) -> Iterator[Found]:
            for link in links_in(text := prose_of(origin)):
                named = {link_key(link.target), link_key(link.to)} & keys
                if named and (meant := directory.follow(link, origin)[0]) and meant.id == entity.id:
                    yield Found(origin, origin.name, kind_of(origin).capitalize(), text, f"[[{link.to}")
                    return

        others = filter(prose_of, directory.others())
        origins = (one for one in chain(self.index.naming(names), others) if one.id != entity.id)
        return list(islice(chain.from_iterable(map(found_in, origins)), MOST_BACKLINKS))

    def completions(self, typed: str, origin: Entity | None, most: int = 8) -> list[Completion]:
        """For what follows `[[`. After a `#`, they are that note's headings."""
        state = self._campaign.state
        directory, folder = Directory(state), origin.folder if isinstance(origin, Note) else ""
        target, hash_mark, part = typed.partition("#")
        if hash_mark and isinstance(note := directory.follow(Link(target), origin)[0], Note):
            headings = re.findall(r"^#{1,6} +([^\[\]|\n]+?)\s*$", note.text, re.MULTILINE)
            return [Completion(f"{target}#{one}", one, "Heading") for one in headings if fold(part) in fold(one)][:most]
        wanted = fold(typed)
        notes = (
            self.index.find(typed, 2 * most, titles_only=True)
            if wanted
            else islice(reversed(state.notes.values()), most)
        )
        rest = (one for one in chain(directory.others(), state.attachments.values()) if wanted in fold(one.name))
        records = (record_of(state, one) for one in chain(notes, islice(rest, 4 * most)))
        things = list({one.id: one for one in records}.values())
        things.sort(key=lambda one: not fold(one.name).startswith(wanted))
        offered = []
        for one in exact_first(typed, things, lambda one: one.name)[:most]:
            written, kind = directory.shortest(one, folder), kind_of(one).capitalize()
            others = aliases(one) if isinstance(one, Note) and wanted not in fold(one.name) else ()
            if alias := next((alias for alias in others if wanted in fold(alias)), ""):
                offered.append(Completion(f"{written}|{alias}", alias, one.name))
            else:
                offered.append(Completion(written, one.name, one.folder or kind if isinstance(one, Note) else kind))
        return offered

    def _others(self) -> Iterator[Entity]:
        state = self._campaign.state
        yield from (one for one in Directory(state).others() if not isinstance(one, Condition))
        yield from library_of(state).conditions.values()


def _words_of(entity: Entity) -> str:
    return " ".join((entity.name, *getattr(entity, "tags", ()), prose_of(entity), getattr(entity, "secrets", "")))


def _excerpt(text: str, searched: str) -> str:
    """From just before the first word that was searched for, or else from the top."""
    first = searched if searched.startswith("[[") else searched.partition(" ")[0]
    at = max(0, text.lower().find(first.lower()))
    start = text.rfind("\n", 0, at) + 1
    line = text[start : at + 4 * _EXCERPT].lstrip().partition("\n")[0]
    line = _MARKUP.sub("", relinked(line, lambda link: link.shown or link.to)).strip()
    at = line.lower().find(first.lower().removeprefix("[["))
    return (line if at <= _BEFORE else f"…{line[line.rfind(' ', 0, at - _BEFORE // 2) + 1 :]}")[:_EXCERPT]
