"""What the players would not get of a note, to be said before it is handed out."""

import re
from collections.abc import Iterator

from ebbtide.model.character import Character
from ebbtide.model.clock import Clock
from ebbtide.model.contact import Contact
from ebbtide.model.names import counted, some
from ebbtide.model.note import Attachment, Note
from ebbtide.model.power import Power
from ebbtide.model.state import Entity, State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.front_matter import is_shared, split
from ebbtide.model.story.links import Link, links_in, relinked
from ebbtide.model.story.people import contacts_of
from ebbtide.model.story.secrets import withheld, without_secrets

_QUOTED = 40
_CALLOUT_MARKS = re.compile(r"\[![^\]]*\]|%%|<!--|-->|^[> ]*(?:[-*] )?|[\"“”]", re.MULTILINE)


def is_known_by_name(state: State, entity: Entity) -> bool:
    """Say whether it is one of the players' characters, a contact or a power of theirs, or a clock that is shown."""
    if isinstance(entity, Clock):
        return entity.shown
    if isinstance(entity, Power):
        return any(known.name == entity.name for one in state.roster for known in one.powers)
    if isinstance(entity, Note | Contact):
        return any(contact.known_by for contact in contacts_of(state, entity.name))
    return isinstance(entity, Character)


def cuts_from(state: State, note: Note) -> list[str]:
    """Return a sentence for each kind of thing that would be cut. Front matter is not mentioned."""
    said = []
    if names := [link.words for link in unnamed_links(state, note)]:
        said.append(f"{some(list(dict.fromkeys(names)), 5)} will read as “…”.")
    if embeds := [link.words for link, _ in _unshared(state, note) if link.embeds]:
        said.append(f"Not shared, so left out: {some(list(dict.fromkeys(embeds)), 5)}.")
    if secrets := _secrets(note.text):
        said.append(f"{counted(len(secrets), 'secret part')} left out: {some(secrets, 3)}.")
    return said


def unnamed_links(state: State, note: Note) -> list[Link]:
    """Return the links that the players would read as `…`."""
    return [
        link
        for link, found in _unshared(state, note)
        if not (link.embeds or link.shown or (found and is_known_by_name(state, found)))
    ]


def with_links_named(state: State, note: Note) -> str:
    """Return the note's text, with words of its own for each link that would read as `…`."""
    unnamed = set(unnamed_links(state, note))
    lines = []
    for line in note.text.splitlines(keepends=True):
        # In a table, a bare bar would end the cell.
        bar = "\\|" if line.lstrip("> ").startswith("|") else "|"

        def named(link: Link, bar: str = bar) -> str | None:
            name = link.target.rpartition("/")[2].removesuffix(".md")
            return str(link._replace(shown=name, bar=bar)) if link in unnamed else None

        lines.append(relinked(line, named))
    return "".join(lines)


def _unshared(state: State, note: Note) -> Iterator[tuple[Link, Entity | None]]:
    """Yield each link of the open text that leads to something that the players will not have, and that thing."""
    directory = Directory(state)
    for link in links_in(without_secrets(note.text)):
        found = directory.follow(link, note)[0]
        is_picture = isinstance(found, Attachment) and found.is_picture and link.embeds
        is_open = isinstance(found, Note) and (found.id == note.id or is_shared(found))
        if not (link.is_outside or is_picture or is_open):
            yield link, found


def _secrets(text: str) -> list[str]:
    """Return how each withheld part begins."""
    text = re.sub(r"\r\n?", "\n", text)
    body = len(text) - len(split(text)[1])
    parts = (_CALLOUT_MARKS.sub("", text[max(start, body) : end]) for start, end in withheld(text))
    worded = (" ".join(relinked(part, lambda link: link.words).split()) for part in parts)
    return [f"“{part[:_QUOTED]}…”" if len(part) > _QUOTED else f"“{part.rstrip('.')}”" for part in worded if part]
