"""Where each thing in a share file lands: as something new, under another name, over its namesake, or nowhere."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.clock import Clock
from ebbtide.model.contact import Contact
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.item import Item, Shop
from ebbtide.model.item_words import item_in_words
from ebbtide.model.library import library_of
from ebbtide.model.links import Link, Linked, link_to, linkable, numbered, relinked, twins_of
from ebbtide.model.names import counted, exact, namesakes
from ebbtide.model.note import Attachment, Note
from ebbtide.model.power import Condition, Power
from ebbtide.model.power_words import condition_in_words, power_in_words
from ebbtide.model.respelling import respelled
from ebbtide.model.state import COLLECTIONS, Entity, State

Fate = Literal["new", "renamed", "replaces", "already here", "yours stays", "dropped"]


class Arrival(Struct, frozen=True):
    """One line of the preview."""

    name: str
    fate: Fate
    detail: str = ""


class Landing:
    """`coming` is the file's things, with every name in them as it will be here. Each is then passed to `land`.

    There is only ever one Stun. With `edits_basics`, the file's takes the place of one that the GM has not edited.
    """

    def __init__(self, state: State, coming: Sequence[Entity], replacing: bool, edits_basics: bool) -> None:
        self.replacing, self.last_id = replacing, state.last_id
        linked = linkable(state)
        coming = respelled(state, coming)
        self.unedited = {one.id for one in library_of(state).conditions.values() if edits_basics} - {*state.conditions}
        self.here: dict[object, Entity] = {
            self.key(entity): entity
            for collection in COLLECTIONS.values()
            for entity in getattr(state, collection).values()
        }
        self.here.update(linked.items())
        self.own = set(self.here)
        # "ANA" may replace Ana, if the GM asks for that. Otherwise it comes in under its own name.
        self.meant: dict[object, object] = {}
        for kind in (Character, Enemy, Encounter, Shop):
            theirs, mine = ([one.name for one in side if type(one) is kind] for side in (coming, self.here.values()))
            fits = namesakes(theirs, mine)
            self.meant |= {(kind, name): (kind, known[0]) for name, known in fits.items() if len(known) == 1}
        self.entities: list[Entity] = []
        self.arrivals: list[Arrival] = []
        self.clashes = False
        self.twins: dict[Link, Linked] = {}
        self.names: dict[Link, str] = {}
        if not replacing:
            self._find_names([one for one in coming if isinstance(one, Linked)], linked)
        self.coming = [relinked(one, lambda kind, name: self.names.get((kind, exact(name)), name)) for one in coming]

    def _find_names(self, coming: Sequence[Linked], here: dict[Link, Linked]) -> None:
        links = {link_to(one) for one in coming}
        self.twins = twins_of(coming, here, _alike, [link for link in links if link in here and here[link].id < 0])
        taken = links | here.keys()
        for one in coming:
            link, number = link_to(one), 2
            if link in self.twins:
                self.names[link] = self.twins[link].name
            elif link in here:
                while (free := (type(one), exact(numbered(one.name, number)))) in taken:
                    number += 1
                taken.add(free)
                self.names[link] = free[1]

    @staticmethod
    def key(entity: Entity) -> object:
        # Contacts may share a name.
        return (
            (Contact, entity.known_by, entity.name, entity.place)
            if isinstance(entity, Contact)
            else (type(entity), exact(entity.name))
        )

    def land(self, entity: Entity) -> int:
        """Return the id that it has in this campaign."""
        meant = self.meant.get(self.key(entity), self.key(entity))
        if meant in self.own and not _alike(self.here[meant], entity):
            mine = self.here[meant]
            self.clashes |= mine.id not in self.unedited
            if mine.id < 0 and not self.replacing and mine.id not in self.unedited:
                self.arrivals.append(Arrival(mine.name, "yours stays", _sketch(mine)))
                return mine.id
            if self.replacing or mine.id < 0:
                self.own.remove(meant)
                return self.keep(_over(self.here.pop(meant), entity), "replaces")
        namesake, name, number = self.here.get(self.key(entity)), entity.name, 1
        if isinstance(entity, Linked) and not self.replacing:
            namesake = self.twins.get(link_to(entity))
            entity = replace(entity, name=self.names.get(link_to(entity), name))
        while namesake and not isinstance(entity, Linked) and not _alike(namesake, entity):
            number += 1
            entity = replace(entity, name=numbered(name, number))
            namesake = self.here.get(self.key(entity))
        if namesake:
            self.arrivals.append(Arrival(namesake.name, "already here", _sketch(entity)))
            return namesake.id
        self.last_id += 1
        return self.keep(replace(entity, id=self.last_id), "new" if entity.name == name else "renamed")

    def land_over(self, mine: Entity | None, entity: Entity, fate: Fate = "new") -> None:
        """Land a note, its picture or a clock. If it stands for one that is here, it has that one's id."""
        if mine is None:
            self.last_id += 1
            self.keep(replace(entity, id=self.last_id), fate)
        elif entity == mine or not self.replacing:
            self.arrivals.append(Arrival(mine.name, "already here" if entity == mine else "yours stays", _sketch(mine)))
        else:
            self.keep(entity, "replaces")
        if not isinstance(entity, Attachment):
            self.clashes |= fate == "renamed" or mine not in (None, entity)

    def keep(self, entity: Entity, fate: Fate) -> int:
        self.here[self.key(entity)] = entity
        self.entities.append(entity)
        self.arrivals.append(Arrival(entity.name, fate, _sketch(entity)))
        return entity.id


def _sketch(entity: Entity) -> str:
    if isinstance(entity, Power):
        return f"Power · {power_in_words(entity)}"
    if isinstance(entity, Condition):
        return f"Condition · {condition_in_words(entity) or 'A reminder.'}"
    if isinstance(entity, Item):
        return f"Item · {item_in_words(entity) or 'It does nothing by itself.'}"
    if isinstance(entity, Shop):
        return f"Shop · {counted(len(entity.wares), 'ware')}"
    if isinstance(entity, Enemy):
        return f"{entity.role.title()} · {entity.hp:,} HP"
    if isinstance(entity, Encounter):
        return f"Encounter · {counted(sum(squad.count for squad in entity.squads), 'enemy', 'enemies')}"
    if isinstance(entity, Note):
        return "Note · A treasure rolls on it."
    if isinstance(entity, Attachment):
        return "Picture · It is in a treasure's note."
    if isinstance(entity, Clock):
        return "Challenge" if entity.is_challenge else f"Clock · {counted(entity.size, 'segment')}"
    if isinstance(entity, Contact):
        return " · ".join(filter(None, ["Contact", entity.place]))
    assert isinstance(entity, Character)
    return f"{entity.species or 'Character'} · Tier {entity.tier}"


def _over(mine: Entity, theirs: Entity) -> Entity:
    """Their copy in the place of mine. What belongs to this table stays: secrets, effects, what the players know."""
    kept: dict[str, Any] = {}
    if isinstance(mine, Character) and isinstance(theirs, Character):
        tidal = replace(theirs.tidal, surged=mine.tidal.surged)
        kept = {"secrets": theirs.secrets or mine.secrets, "effects": mine.effects, "tidal": tidal}
        kept |= {"used": mine.used, "temp_hp": mine.temp_hp, "windups": mine.windups}
    elif isinstance(mine, Enemy) and isinstance(theirs, Enemy):
        kept = {"revealed": tuple(known for known in mine.revealed if known in theirs.vulnerabilities)}
        kept["portrait"] = theirs.portrait or mine.portrait
    return replace(theirs, id=mine.id, **kept)


def _alike(mine: Entity, theirs: Entity) -> bool:
    return _over(mine, theirs) == mine
