"""What a link leads to: a note, by its path, title or alias, a picture, or something else in the campaign."""

import posixpath
from collections.abc import Callable, Iterator
from functools import cached_property

from ebbtide.model.character import Character
from ebbtide.model.clock import Clock
from ebbtide.model.contact import Contact
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.item import Item, Shop
from ebbtide.model.names import caseless, exact
from ebbtide.model.note import Attachment, Filed, Note
from ebbtide.model.power import Condition, Power
from ebbtide.model.recalling import recalled
from ebbtide.model.state import COLLECTIONS, Entity, State
from ebbtide.model.story.front_matter import aliases, split
from ebbtide.model.story.links import Link

# Where several have one name, a note comes first, and then these in turn. `[[enemy:Siren]]` says which is meant.
# An item comes before the power or the condition that is named after it.
KINDS: tuple[type[Entity], ...] = (Character, Encounter, Enemy, Contact, Item, Power, Condition, Clock, Shop)
_UNWRITABLE = str.maketrans("[]|", "   ")


def kind_of(entity: Entity) -> str:
    return type(entity).__name__.lower()


def link_key(written: str) -> str:
    """What a name has in common with every link that names it, whatever folder or kind the link puts before it."""
    return _key(written).rpartition("/")[2].rpartition(":")[2].strip().removesuffix(".md")


def _key(name: str) -> str:
    return caseless(name.translate(_UNWRITABLE) if "|" in name or "[" in name or "]" in name else name)


def rewritten(
    before: dict[int, Note], after: dict[int, Note], kept: Callable[[Note], object] = lambda note: split(note.text)[0]
) -> list[Note] | None:
    """The notes that differ, if each has the same path and what is `kept` of it: by default, its front matter.

    Every link then leads where it led.
    """
    if before is after:
        return []
    changed = [note for key, note in after.items() if before.get(key) is not note]
    pairs = ((before.get(note.id), note) for note in changed)
    alike = all(old and (old.path, kept(old)) == (new.path, kept(new)) for old, new in pairs)
    return changed if alike and len(before) == len(after) else None


class _Files:
    """It holds ids, so that it still serves once a note's text has changed."""

    def __init__(self, notes: dict[int, Note], attachments: dict[int, Attachment]) -> None:
        self.notes, self.attachments = notes, attachments
        self.named: dict[str, list[int]] = {}
        for collection in (notes, attachments):
            for filed in collection.values():
                self.named.setdefault(_key(filed.name), []).append(filed.id)

    @cached_property
    def aliased(self) -> dict[str, int]:
        return {_key(alias): key for key, note in sorted(self.notes.items(), reverse=True) for alias in aliases(note)}


# Few moves add, move or rename a note, so the last listing usually serves.
_last = [_Files({}, {})]


def _by_name(collection: dict[int, Entity]) -> dict[str, list[Entity]]:
    named: dict[str, list[Entity]] = {}
    for _, one in sorted(collection.items()):
        for key in (_key(one.name), f"{kind_of(one)}:{_key(one.name)}"):
            named.setdefault(key, []).append(one)
    return named


# Each kind is listed apart, so that a move which changes a character does not list the bestiary again.
_BY_NAME = {kind: recalled(_by_name) for kind in KINDS}


class Directory:
    def __init__(self, state: State) -> None:
        self.state = state

    @cached_property
    def _files(self) -> _Files:
        files = _last[0]
        if files.attachments is not self.state.attachments or rewritten(files.notes, self.state.notes, aliases) is None:
            files = _last[0] = _Files(self.state.notes, self.state.attachments)
        files.notes = self.state.notes
        return files

    @cached_property
    def _others(self) -> list[dict[str, list[Entity]]]:
        return [_BY_NAME[kind](getattr(self.state, COLLECTIONS[kind])) for kind in KINDS]

    def others(self) -> Iterator[Entity]:
        """All that a link can reach, besides notes and their files."""
        for kind in KINDS:
            yield from (one for _, one in sorted(getattr(self.state, COLLECTIONS[kind]).items()))

    def namesakes(self) -> set[str]:
        """The names that more than one note or attachment has."""
        return {name for name, keys in self._files.named.items() if len(keys) > 1}

    def follow(self, link: Link, origin: Entity | None = None) -> tuple[Entity | None, str]:
        """What it leads to from the note that it is in, and the heading there."""
        if link.is_outside:
            return None, ""
        if not link.target:
            return origin, link.heading
        folder = origin.folder if isinstance(origin, Note) else ""
        # A name may hold a # of its own.
        if link.heading and (found := self.find(link.to, folder)):
            return found, ""
        return self.find(link.target, folder), link.heading

    def find(self, target: str, folder: str = "") -> Entity | None:
        if filed := self._filed(target, folder):
            return filed
        key = _key(target)
        if others := [one for named in self._others for one in named.get(key, ())]:
            return min(others, key=lambda one: not exact(target).endswith(exact(one.name)))
        return self.state.notes.get(self._files.aliased.get(key, 0))

    def shortest(self, entity: Entity, folder: str = "") -> str:
        """The least that a link in this folder must say to reach it."""
        name = " ".join(entity.name.translate(_UNWRITABLE).split())
        longer = [entity.path, f"/{entity.path}"] if isinstance(entity, Filed) else [f"{kind_of(entity)}:{name}"]
        return next((way for way in (name, *longer) if (one := self.find(way, folder)) and one.id == entity.id), name)

    def _filed(self, target: str, folder: str) -> Filed | None:
        """As Obsidian finds it: the whole path, or else the one beside the note, or else the nearest to the top."""
        within, slash, name = target.strip().rpartition("/")
        key = _key(name)
        keys = self._files.named.get(key) or self._files.named.get(key.removesuffix(".md"), [])
        alike: list[Filed] = [self.state.notes.get(one) or self.state.attachments[one] for one in keys]
        ways = [folder]
        if slash:
            beside = posixpath.normpath(f"./{folder}/{within}")
            ways = [] if within.startswith(".") else [within.strip("/")]
            ways.append("" if beside == "." else beside)
        ways = [caseless(way) for way in ways]
        if slash:
            alike = [
                one for one in alike if (at := caseless(one.folder)) in ways or at.endswith(f"/{caseless(within)}")
            ]

        def distance(one: Filed) -> tuple[int, bool, int, str]:
            at = caseless(one.folder)
            return ways.index(at) if at in ways else 2, not name.startswith(one.name), one.path.count("/"), one.path

        return min(alike, key=distance, default=None)
