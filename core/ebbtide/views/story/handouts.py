"""The shared notes as the players may have them. They are made only through `views.player_view`."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache, partial
from pathlib import PurePosixPath

from msgspec import Struct

from ebbtide.model.character import Character
from ebbtide.model.contact import Contact
from ebbtide.model.names import caseless, fold, unused_name
from ebbtide.model.note import Attachment, Note
from ebbtide.model.power import Power
from ebbtide.model.state import COLLECTIONS, Entity, State
from ebbtide.model.story.directory import Directory, rewritten
from ebbtide.model.story.front_matter import is_shared
from ebbtide.model.story.links import Link, links_in, relinked
from ebbtide.views.story.embedding import read_with_embeds
from ebbtide.views.story.reading import Block, read, section
from ebbtide.views.story.secrets import tidied, without_secrets

UNNAMED = "…"
_MARKUP = re.compile(r"[\[<%`~]|---|\+\+\+")
_SIZE = re.compile(r"\d+(?:x\d+)?")


class Handout(Struct, frozen=True):
    """A shared note, or a picture alone, which has no title. A picture's bytes are `campaign.portrait(digest)`."""

    title: str
    blocks: tuple[Block, ...]


class SharedStory:
    """The shared notes and their pictures, as a story of its own with no folder's or picture's name in it."""

    def __init__(self, state: State, also: int = 0) -> None:
        """`also` is the id of a note to take as shared."""
        self._state, self._directory = state, Directory(state)
        shared = [note for _, note in sorted(state.notes.items()) if note.id == also or is_shared(note)]
        self._cut = {note.id: without_secrets(note.text) for note in shared}
        self._names = _distinct(shared)
        embedded = (
            self._directory.follow(link, note)[0]
            for note in shared
            for link in links_in(self._cut[note.id])
            if link.embeds
        )
        pictures = {one.id: one for one in embedded if isinstance(one, Attachment) and one.is_picture}
        self._names |= {key: _neutral_name(one) for key, one in pictures.items()}
        once_each = {self._names[key]: one for key, one in pictures.items()}
        self.pictures = {one.id: Attachment(one.id, name, digest=one.digest) for name, one in once_each.items()}
        self.notes = {
            note.id: Note(note.id, self._names[note.id], text=self._relinked(self._cut[note.id], note))
            for note in shared
        }
        self._own = Directory(State(notes=self.notes, attachments=self.pictures))

    @cached_property
    def handouts(self) -> dict[int, Handout]:
        """By the note's id, in the order of their titles."""
        return {
            note.id: self.handout(note.id) for note in sorted(self.notes.values(), key=lambda note: fold(note.name))
        }

    def handout(self, key: int) -> Handout:
        note = self.notes[key]
        if "![" not in note.text:
            return _plain_handout(note.name, note.text)
        return Handout(note.name, read_with_embeds(note, note.text, self._own.follow, lambda inner: inner.text))

    def prose(self, text: str) -> str:
        """Return the open part of any other text of the GM's. One that is all open comes back to the letter."""
        if not _MARKUP.search(text):
            return text
        told = self._relinked(without_secrets(text), None)
        return text if told == tidied(text) else told.rstrip("\n")

    def _relinked(self, text: str, origin: Note | None) -> str:
        return tidied(relinked(text, partial(self._link, origin), in_code=True))

    def _link(self, origin: Note | None, link: Link) -> str | None:
        # A picture may stand inside a link's text.
        shown = link.shown and relinked(link.shown, partial(self._link, origin), in_code=True)
        if link.is_outside:
            if link.embeds or not link.to.lower().startswith(("http:", "https:", "mailto:")):
                return "" if link.embeds else shown
            return None if shown == link.shown else shown
        found, heading = self._directory.follow(link, origin)
        if found is None or found.id not in self._names:
            return "" if link.embeds else shown or (found.name if found and self._is_known(found) else UNNAMED)
        name = self._names[found.id]
        if isinstance(found, Attachment):
            return _picture_link(link, name, shown)
        if heading and not section(read(self._cut.get(found.id, "")), heading):
            if link.embeds:
                return ""
            heading = ""
        if not (link.embeds or shown) and link.target and caseless(found.name) not in caseless(link.target):
            shown = link.target
        to = name + ".md" * (not link.wiki)
        to += f"#{heading.rpartition('#')[2]}" if heading else ""
        return str(link._replace(to=to, shown=shown, title=""))

    def _is_known(self, entity: Entity) -> bool:
        """The players' own characters, and the contacts and powers that those have."""
        if isinstance(entity, Power):
            return any(known.name == entity.name for one in self._state.roster for known in one.powers)
        return isinstance(entity, Character) or (isinstance(entity, Contact) and bool(entity.known_by))


@lru_cache(maxsize=1024)
def _plain_handout(title: str, text: str) -> Handout:
    return Handout(title, read(text))


# The player view is made after every move, and most moves touch nothing that a handout is made from.
_last: list[tuple[State, SharedStory]] = []


def shared_story(state: State) -> SharedStory:
    story = next((story for was, story in _last[:] if was is state or _reads_alike(was, state)), None)
    story = story or SharedStory(state)
    _last[:] = [(state, story)]
    return story


def _reads_alike(one: State, other: State) -> bool:
    def sheets(state: State) -> list[object]:
        return [(character.id, character.name, character.powers) for character in state.roster]

    typed_in = rewritten(one.notes, other.notes)
    if typed_in is None or any(map(is_shared, typed_in)):
        return False
    rest = (name for name in COLLECTIONS.values() if name not in ("characters", "notes"))
    return all(getattr(one, name) is getattr(other, name) for name in rest) and sheets(one) == sheets(other)


def _neutral_name(picture: Attachment) -> str:
    """Name a picture by its bytes, so that the name tells nothing and stays the same as others are shared."""
    return f"picture-{picture.digest[:12]}{PurePosixPath(picture.name).suffix.lower()}"


def _picture_link(link: Link, name: str, shown: str | None) -> str:
    """Of an embedded picture's words only its size is kept: the GM never sees the rest, which is often its name."""
    if link.embeds:
        size = (link.shown or "").rpartition("|")[2].strip()
        shown = size if _SIZE.fullmatch(size) else None if link.wiki else ""
    return str(link._replace(to=name, shown=shown, title=""))


def _distinct(notes: Iterable[Note]) -> dict[int, str]:
    names: dict[int, str] = {}
    taken: set[str] = set()
    for note in notes:
        names[note.id] = unused_name(note.name, taken) if caseless(note.name) in taken else note.name
        taken.add(caseless(names[note.id]))
    return names
