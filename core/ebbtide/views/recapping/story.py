"""What a recap tells of the story: what was told and handed out, who and what was met, and the boxes ticked."""

import re
from collections.abc import Iterator

from ebbtide.model.entry import Entry
from ebbtide.model.names import caseless
from ebbtide.model.note import Note
from ebbtide.model.state import State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.front_matter import tags
from ebbtide.model.story.links import Link, links_in, relinked
from ebbtide.model.story.secrets import without_secrets
from ebbtide.rules.common.story import TICKED, UNTICKED
from ebbtide.views.player_copies import players_story
from ebbtide.views.recapping.written import session_recapped
from ebbtide.views.story.blocks import BOXES, Block, every_block, every_span
from ebbtide.views.story.reading import read, words_beside

_MARK = re.compile(r"\[(.)\]")


class StoryLines:
    """It is given a game session's entries in turn. `unticked` are the lines of boxes that were cleared again."""

    def __init__(self, now: State, for_players: bool) -> None:
        self._now, self._for_players, self._directory = now, for_players, Directory(now)
        self._secrets: list[str] = []
        self._said: set[str] = set()
        self.unticked: set[str] = set()

    def lines_of(self, before: State, entry: Entry, after: State) -> list[str]:
        """Return what the move adds to its scene. Nothing is said twice in one game session."""
        lines = [line for line in dict.fromkeys(self._lines(before, entry, after)) if line and line not in self._said]
        self._said.update(lines)
        return lines

    def for_the_gm(self) -> list[str]:
        """Return the notes in the log, and the boxes that were ticked inside a secret."""
        return [line for line in dict.fromkeys(self._secrets) if line not in self.unticked]

    def _lines(self, before: State, entry: Entry, after: State) -> Iterator[str]:
        args = entry.call.args if entry.call else {}
        key = next((int(one.path[1]) for one in entry.changes if one.path[0] == "notes"), 0)
        if entry.move == "tell" and entry.events:
            yield from self._told(entry.events[0].what)
        elif entry.move == "handout":
            yield from self._handed_out(args.get("key", 0))
        elif self._for_players or not entry.lines:
            return
        elif entry.move == "note":
            self._secrets += map(str, entry.lines)
        elif entry.move == "award":
            yield entry.lines[0].text
        elif entry.move == "meet":
            yield f"The party met {entry.label.removeprefix('Meet ')}."
        elif entry.move == "tick box":
            text = entry.lines[0].text
            done = text.startswith(TICKED)
            yield from self._ticked(key, text.removeprefix(TICKED if done else UNTICKED), done)
        elif entry.move == "edit" and key in before.notes and key in after.notes:
            for words, done in _retyped_boxes(before.notes[key].text, after.notes[key].text):
                yield from self._ticked(key, words, done)

    def _told(self, text: str) -> Iterator[str]:
        if not self._for_players:
            yield from (self._met(link) for link in links_in(without_secrets(text)))
        yield relinked(players_story(self._now).prose(text), lambda link: link.words).strip()

    def _handed_out(self, key: int) -> Iterator[str]:
        note, title = self._now.notes.get(key), players_story(self._now).titles.get(key)
        if note and (title or not self._for_players) and session_recapped(note) is None:
            met = "" if self._for_players else _meeting(note)
            yield met or f"Handout: {title or note.name}."

    def _ticked(self, key: int, words: str, done: bool) -> Iterator[str]:
        if not done:
            self.unticked.add(words)
            return
        self.unticked.discard(words)
        note = self._now.notes.get(key)
        if box := note and _open_box(note, words):
            yield from (
                self._met(Link(span.link, None if span.text in span.link else span.text), note)
                for span in every_span(box.blocks[:1])
                if span.link
            )
            yield words
        else:
            self._secrets.append(words)

    def _met(self, link: Link, origin: Note | None = None) -> str:
        found = self._directory.follow(link, origin)[0]
        # A link with words of its own may be there to keep the name back.
        return _meeting(found) if isinstance(found, Note) and not link.shown else ""


def _retyped_boxes(was: str, now: str) -> list[tuple[str, bool]]:
    """Return the words of each box that an edit ticked or cleared, and whether it is ticked. Rewording is neither."""
    if _MARK.findall(was) == _MARK.findall(now):
        return []
    before, after = (
        {words_beside(one): one.label == BOXES["x"] for one in every_block(read(text)) if one.label in BOXES.values()}
        for text in (was, now)
    )
    has_more = sum(after.values()) > sum(before.values())
    return [(words, done) for words, done in after.items() if done != before.get(words, done and not has_more)]


def _open_box(note: Note, words: str) -> Block | None:
    """Return the box with these words beside it, unless it is in a secret."""
    boxes = (block for block in every_block(read(without_secrets(note.text))) if block.label in BOXES.values())
    return next((box for box in boxes if words_beside(box) == words), None)


def _meeting(note: Note) -> str:
    """Return a line for meeting the person or reaching the place that a note is about, or nothing if it is neither."""
    marks = {*map(caseless, tags(note)), *caseless(note.folder).split("/")}
    if marks & {"npc", "npcs", "people"}:
        return f"The party met {note.name}."
    return f"The party came to {note.name}." if marks & {"place", "places", "location", "locations"} else ""
