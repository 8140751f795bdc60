"""The shared notes as the players may have them. They are made only through `views.player_view`."""

import re
from functools import cached_property, lru_cache, partial
from pathlib import PurePosixPath

from msgspec import Struct

from ebbtide.model.names import caseless, fold, unused_name
from ebbtide.model.note import Attachment, Note
from ebbtide.model.recalling import recalled
from ebbtide.model.state import COLLECTIONS, Entity, State
from ebbtide.model.story.cuts import is_known_by_name
from ebbtide.model.story.directory import Directory, rewritten
from ebbtide.model.story.front_matter import is_shared
from ebbtide.model.story.links import Link, links_in, relinked
from ebbtide.model.story.secrets import tidied, without_secrets
from ebbtide.views.story.blocks import Block, Blocks
from ebbtide.views.story.embedding import read_with_embeds
from ebbtide.views.story.labels import neutral_id, with_neutral_labels
from ebbtide.views.story.reading import read
from ebbtide.views.story.sections import section

UNNAMED = "…"
_MARKUP = re.compile(r"[\[<%`~]|---|\+\+\+")


class Handout(Struct, frozen=True):
    """A shared note, or a picture alone, which has no title. A picture's bytes are `campaign.portrait(digest)`."""

    title: str
    blocks: tuple[Block, ...]


class SharedStory:
    """The shared notes and their pictures, as a story of its own with no folder's or picture's name in it.

    One is made after most changes to the story, so each note is read only when it is asked for.
    """

    def __init__(self, state: State, also: int = 0) -> None:
        """`also` is the id of a note to take as shared."""
        self._state, self._directory = state, Directory(state)
        self._shared = shared_notes(state.notes)
        if also:
            self._shared = dict(sorted((self._shared | {also: state.notes[also]}).items()))
        self._open: dict[int, Note] = {}
        self._outlines: dict[int, Blocks] = {}

    @cached_property
    def titles(self) -> dict[int, str]:
        """By the note's id. No two are alike."""
        return _distinct(self._shared)

    @cached_property
    def notes(self) -> dict[int, Note]:
        return {key: self.note(key) for key in self._shared}

    @cached_property
    def pictures(self) -> dict[int, Attachment]:
        once_each = {neutral_name(one): one for one in self._embedded.values()}
        return {one.id: Attachment(one.id, name, digest=one.digest) for name, one in once_each.items()}

    @cached_property
    def handouts(self) -> dict[int, Handout]:
        """By the note's id, in the order of their titles."""
        return {key: self.handout(key) for key in sorted(self.titles, key=lambda key: fold(self.titles[key]))}

    def handout(self, key: int) -> Handout:
        note = self.note(key)
        if "![" not in note.text:
            return _plain_handout(note.name, note.text)
        origin = Note(key, note.name)
        return Handout(
            note.name, read_with_embeds(origin, note.text, self._own.follow, lambda one: self.note(one.id).text)
        )

    def note(self, key: int) -> Note:
        if key not in self._open:
            note = self._shared[key]
            text = with_neutral_labels(self._relinked(without_secrets(note.text), note))
            self._open[key] = Note(key, self.titles[key], text=text)
        return self._open[key]

    @cached_property
    def _own(self) -> Directory:
        """Where links lead among the players' own names. Its notes have no text."""
        notes = {key: Note(key, title) for key, title in self.titles.items()}
        return Directory(State(notes=notes, attachments=self.pictures))

    @cached_property
    def _embedded(self) -> dict[int, Attachment]:
        found = (
            self._directory.follow(link, note)[0]
            for note in self._shared.values()
            if "![" in note.text or "<" in note.text
            for link in _embeds(note.text)
        )
        return {one.id: one for one in found if isinstance(one, Attachment) and one.is_picture}

    def _name(self, found: Entity | None) -> str:
        """What the players know a note or a picture by, or nothing if they do not have it."""
        if isinstance(found, Attachment):
            return neutral_name(found) if found.id in self._embedded else ""
        return self.titles.get(found.id, "") if found else ""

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
        name = self._name(found)
        if found is None or not name:
            return (
                ""
                if link.embeds
                else shown or (found.name if found and is_known_by_name(self._state, found) else UNNAMED)
            )
        if isinstance(found, Attachment):
            return _picture_link(link, name, shown)
        if heading and not section(self._outline(found.id), heading):
            if link.embeds:
                return ""
            heading = ""
        if not (link.embeds or shown) and link.target and caseless(found.name) not in caseless(link.target):
            shown = link.target
        to = name + ".md" * (not link.wiki)
        if (last := heading.rpartition("#")[2].strip()).startswith("^"):
            heading = neutral_id(last[1:])
        to += f"#{heading}" if heading else ""
        return str(link._replace(to=to, shown=shown, title=""))

    def _outline(self, key: int) -> Blocks:
        """A shared note as its headings read to the players. A link to a heading must not say more than they do."""
        if key not in self._outlines:
            note = self._shared[key]

            def without_its_heading(link: Link) -> str | None:
                shown = link.shown and relinked(link.shown, lambda inner: "", in_code=True)
                return self._link(note, link._replace(to=link.target, shown=shown))

            self._outlines[key] = read(relinked(without_secrets(note.text), without_its_heading, in_code=True))
        return self._outlines[key]


@lru_cache(maxsize=4096)
def _embeds(text: str) -> tuple[Link, ...]:
    return tuple(link for link in links_in(without_secrets(text)) if link.embeds)


@lru_cache(maxsize=4096)
def _plain_handout(title: str, text: str) -> Handout:
    return Handout(title, read(text))


# The player view is made after every move, and most moves touch nothing that a handout is made from.
_last: list[tuple[State, SharedStory]] = []


def shared_story(state: State) -> SharedStory:
    story = next((story for was, story in _last[:] if was is state or _reads_alike(was, state)), None)
    story = story or SharedStory(state)
    _last[:] = [(state, story)]
    return story


# The notes as they last were, and those of them that were shared.
_sifted: list[tuple[dict[int, Note], dict[int, Note]]] = [({}, {})]


def shared_notes(notes: dict[int, Note]) -> dict[int, Note]:
    """In the order of their ids. Only notes that changed are read, and it is the same object if none is shared."""
    was, shared = _sifted[0]
    if notes is not was:
        changed = {key: note for key, note in notes.items() if was.get(key) is not note}
        fresh = {key: note for key, note in changed.items() if is_shared(note)}
        stale = (shared.keys() & changed.keys()) | (shared.keys() - notes.keys())
        if fresh or stale:
            shared = {key: notes[key] for key in sorted([*(shared.keys() - stale), *fresh])}
        _sifted[0] = notes, shared
    return shared


def _reads_alike(one: State, other: State) -> bool:
    def sheets(state: State) -> list[object]:
        return [(character.id, character.name, character.powers) for character in state.roster]

    typed_in = rewritten(one.notes, other.notes)
    if typed_in is None or any(map(is_shared, typed_in)):
        return False
    rest = (name for name in COLLECTIONS.values() if name not in ("characters", "notes"))
    return all(getattr(one, name) is getattr(other, name) for name in rest) and sheets(one) == sheets(other)


def neutral_name(picture: Attachment) -> str:
    """Name a picture by its bytes, so that the name tells nothing and stays the same as others are shared."""
    return f"picture-{picture.digest[:12]}{PurePosixPath(picture.name).suffix.lower()}"


def _picture_link(link: Link, name: str, shown: str | None) -> str:
    """Of an embedded picture's words only its size is kept: the GM never sees the rest, which is often its name."""
    if link.embeds:
        shown = link.size or (None if link.wiki else "")
    return str(link._replace(to=name, shown=shown, title=""))


@recalled
def _distinct(notes: dict[int, Note]) -> dict[int, str]:
    names = {key: note.name for key, note in notes.items()}
    if len(set(map(caseless, names.values()))) == len(names):
        return names
    taken: set[str] = set()
    for note in notes.values():
        names[note.id] = unused_name(note.name, taken) if caseless(note.name) in taken else note.name
        taken.add(caseless(names[note.id]))
    return names
