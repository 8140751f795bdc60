"""The pictures of the notes in a share file: which they are, and where they land."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec import Struct

from ebbtide import limits
from ebbtide.model.names import caseless
from ebbtide.model.note import Attachment, Note
from ebbtide.model.state import State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.links import links_in


class SharedAttachment(Struct, frozen=True, forbid_unknown_fields=True):
    """Its bytes are among the file's portraits, by `digest`."""

    name: str
    digest: str
    folder: str = ""

    @property
    def stored(self) -> Attachment:
        return Attachment(0, self.name, self.folder, self.digest)


def pictures_of(state: State, notes: Sequence[Note]) -> list[SharedAttachment]:
    """Return the pictures that these notes embed or link to."""
    directory = Directory(state)
    found = (directory.follow(link, note)[0] for note in notes for link in links_in(note.text))
    pictures = {one.id: one for one in found if isinstance(one, Attachment) and one.is_picture}
    return [SharedAttachment(one.name, one.digest, one.folder) for one in pictures.values()]


def placed_pictures(state: State, pictures: Sequence[SharedAttachment]) -> Iterator[Attachment]:
    """Yield each picture as it will be here. A new one has the id 0.

    None replaces ours, which other notes may show. If its name is taken, it comes in as `wreck 2.png`.
    """
    here: dict[str, list[Attachment]] = {}
    for one in state.attachments.values():
        here.setdefault(caseless(one.name), []).append(one)
    taken = {caseless(one.name) for one in pictures}
    for picture in pictures:
        for name in _names(picture.name, taken):
            namesakes = here.get(caseless(name), [])
            same = [one for one in namesakes if one.digest == picture.digest]
            beside = [one for one in same if one.folder == picture.folder]
            if beside or same == namesakes:
                taken.add(caseless(name))
                yield next(iter(beside or same), Attachment(0, name, picture.folder, picture.digest))
                break


def _names(name: str, taken: set[str]) -> Iterator[str]:
    yield name
    stem, dot, ending = name.rpartition(".")
    for number in count(2):
        tail = f" {number}{dot}{ending}"
        if caseless(other := stem[: limits.NAME - len(tail)] + tail) not in taken:
            yield other
