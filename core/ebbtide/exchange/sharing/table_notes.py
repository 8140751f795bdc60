"""The notes that a treasure rolls on, as they travel in a share file: which they are, and where they land."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.exchange.sharing.landing import Landing
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.item import Item
from ebbtide.model.links import link_to, numbered
from ebbtide.model.names import caseless
from ebbtide.model.note import Attachment, Note
from ebbtide.model.state import Entity, State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.front_matter import is_shared, with_shared
from ebbtide.model.story.links import Link, relinked
from ebbtide.model.story.renaming import with_links_kept


class SharedNote(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    folder: str = ""
    text: str = ""

    @property
    def stored(self) -> Note:
        return Note(0, self.name, self.folder, self.text)


def tables_of(state: State, entities: Sequence[Entity]) -> list[Entity]:
    """Return the notes that the treasure of these rolls on, and the items that those give."""
    finds = (find for one in entities if isinstance(one, Enemy | Encounter) for find in one.treasure)
    if not (names := dict.fromkeys(find.name for find in finds if find.is_table)):
        return []
    # Markdown is slow to import, and most files need none.
    from ebbtide.views.story.table_rolls import needed_to_roll

    directory = Directory(state)
    return list({one.id: one for name in names for one in needed_to_roll(directory, Link(name))}.values())


def with_notes_named(
    state: State,
    coming: Sequence[Entity],
    notes: Sequence[SharedNote],
    pictures: Sequence[tuple[Attachment, Attachment]],
    replacing: bool,
) -> tuple[list[Entity], list[tuple[Note | None, Note]]]:
    """Return the file's things, and each note with the one here that it stands for, all linked as they will be here.

    A note whose title is taken by another text comes in as `Wreckage 2`, unless `replacing`. Each of the `pictures`
    is as it was sent, and as it will be here.
    """
    if not notes:
        return list(coming), []
    here: dict[str, list[Note]] = {}
    for note in state.notes.values():
        here.setdefault(caseless(note.name), []).append(note)
    names = Landing(state, coming, replacing, edits_basics=False).names
    things: dict[int, Any] = dict(enumerate(coming, len(notes)))
    files = dict(enumerate(pictures, len(notes) + len(things)))
    attachments = {key: replace(landed, id=key) for key, (_, landed) in files.items()}
    theirs = State(
        attachments={key: replace(sent, id=key) for key, (sent, _) in files.items()},
        notes={key: replace(_unshared(one.stored), id=key) for key, one in enumerate(notes)},
        items={key: replace(one, id=key) for key, one in things.items() if isinstance(one, Item)},
        enemies={key: replace(one, id=key) for key, one in things.items() if isinstance(one, Enemy)},
        encounters={key: replace(one, id=key) for key, one in things.items() if isinstance(one, Encounter)},
    )
    items = {key: replace(one, name=names.get(link_to(one), one.name)) for key, one in theirs.items.items()}
    taken = {caseless(one.name) for one in notes}
    titles = {key: _titles(one.name, taken) for key, one in theirs.notes.items()}
    placed = dict(theirs.notes)

    def namesake(note: Note) -> Note | None:
        alike = here.get(caseless(note.name), ())
        return min(alike, key=lambda one: (_unshared(one).text != note.text, one.folder != note.folder), default=None)

    while True:
        found = {key: namesake(one) for key, one in placed.items()}
        filed = {key: replace(placed[key], name=one.name, folder=one.folder) for key, one in found.items() if one}
        now = with_links_kept(theirs, replace(theirs, notes=placed | filed, items=items, attachments=attachments))
        texts = {key: (_unshared(one).text, now.notes[key].text) for key, one in found.items() if one}
        clashes = [key for key, (mine, new) in texts.items() if mine != new]
        if replacing or not clashes:
            break
        # Those that differ only in their links may come to agree, once the notes that they link to have their titles.
        for key in [key for key in clashes if len({*map(_without_links, texts[key])}) > 1] or clashes:
            placed[key] = replace(placed[key], name=next(titles[key]))
    for key, keeper in (now.enemies | now.encounters).items():
        things[key] = replace(things[key], treasure=keeper.treasure)
    return list(things.values()), [(found[key], _over(found[key], note)) for key, note in now.notes.items()]


def _titles(name: str, taken: set[str]) -> Iterator[str]:
    return (title for number in count(2) if caseless(title := numbered(name, number)) not in taken)


def _unshared(note: Note) -> Note:
    """What one table's players have seen, another's have not."""
    return replace(note, text=with_shared(note, False)) if is_shared(note) else note


def _without_links(text: str) -> str:
    return relinked(text, lambda link: "")


def _over(mine: Note | None, theirs: Note) -> Note:
    if mine is None:
        return theirs
    return mine if _unshared(mine).text == theirs.text else replace(mine, text=theirs.text)
