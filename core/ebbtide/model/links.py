"""Sheets and the library's entries name each other. Those names must still fit once they are in another campaign."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from ebbtide.model.character import Character
from ebbtide.model.encounter import Encounter
from ebbtide.model.encounter_references import renamed_in_encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.item import Item
from ebbtide.model.item_names import with_items_renamed
from ebbtide.model.library import library_of
from ebbtide.model.names import caseless, exact
from ebbtide.model.power import Condition, Power
from ebbtide.model.recalling import recalled
from ebbtide.model.references import Kind, renamed
from ebbtide.model.state import Entity, State

Linked = Condition | Power | Enemy | Item
Link = tuple[type, str]
KINDS: dict[Kind, type] = {"power": Power, "condition": Condition, "enemy": Enemy}
E = TypeVar("E", bound=Entity)


def link_to(entity: Entity) -> Link:
    return type(entity), exact(entity.name)


def linkable(state: State) -> dict[Link, Linked]:
    """Return all that can be named. The table is shared, so it must not be changed."""
    return _linkable(library_of(state).conditions, state.powers, state.enemies, state.items)


@recalled
def _linkable(*collections: Mapping[int, Linked]) -> dict[Link, Linked]:
    return {link_to(one): one for collection in collections for one in collection.values()}


def spellings_of(state: State) -> "Spellings":
    """Return the names of all that is `linkable`."""
    return _spellings(linkable(state))


@recalled
def _spellings(things: Mapping[Link, Linked]) -> "Spellings":
    return Spellings(things.values())


def relinked(entity: E, rename: Callable[[type, str], str]) -> E:
    """Pass each name that it holds through `rename`. A word in `immune` may be a damage type, and name nothing."""

    def named(kind: type, name: str) -> str:
        return name and rename(kind, name)

    if isinstance(entity, Encounter):
        entity = renamed_in_encounter(entity, lambda one: rename(KINDS[one.kind], one.name))  # type: ignore[assignment]
    fields: dict[str, Any] = {}
    if isinstance(entity, Power | Condition | Item):
        fields = asdict(renamed(entity, lambda one: rename(KINDS[one.kind], one.name)))  # type: ignore[type-var]
    if isinstance(entity, Character | Enemy):
        fields["powers"] = tuple(replace(one, name=named(Power, one.name)) for one in entity.powers)
    if isinstance(entity, Character | Enemy | Condition):
        fields["immune"] = tuple(named(Condition, word) for word in entity.immune)
    if isinstance(entity, Character):
        fields["effects"] = tuple(
            replace(one, name=named(Condition, one.name)) if one.kind == "condition" and not one.own else one
            for one in entity.effects
        )
    return with_items_renamed(replace(entity, **fields), lambda name: rename(Item, name))


def links_of(entity: Entity) -> list[Link]:
    links: list[Link] = []

    def note(kind: type, name: str) -> str:
        links.append((kind, exact(name)))
        return name

    relinked(entity, note)
    return links


def with_needs(roots: Iterable[Entity], known: Mapping[Link, Linked]) -> list[Linked]:
    """Those of `known` that the roots are or name, however indirectly, in the order of `known`."""
    waiting = [link for root in roots for link in (link_to(root), *links_of(root))]
    found: set[Link] = set()
    while waiting:
        if (link := waiting.pop()) in known and link not in found:
            found.add(link)
            waiting += links_of(known[link])
    return [one for link, one in known.items() if link in found]


class Spellings:
    """Finds a name as it is written, or else the only one that differs from it in case."""

    def __init__(self, entities: Iterable[Entity]) -> None:
        self.names: dict[Link, list[str]] = {}
        for one in entities:
            self.names.setdefault((type(one), caseless(one.name)), []).append(one.name)

    def find(self, kind: type, typed: str) -> str:
        names = self.names.get((kind, caseless(typed)), [])
        return next((name for name in names if len(names) == 1 or exact(name) == exact(typed)), "")


def twins_of(
    coming: Sequence[Linked], here: Mapping[Link, Linked], alike: Callable[[Entity, Entity], bool], same: Iterable[Link]
) -> dict[Link, Linked]:
    """What the campaign already has of `coming`, under its own name or as `Name 2`, `Name 3`…

    Two are twins if they are alike but for names, and all that they name are twins too. Names can go round in a
    circle, as when an enemy summons its own kind, so every likely pair is assumed, and struck out once it fails.
    Those that are the `same` count as their namesakes whatever they say.
    """

    def bare(one: Linked) -> Linked:
        return replace(relinked(one, lambda kind, name: "?"), name="")

    likely: dict[Link, list[Linked]] = {}
    taken = {link_to(one) for one in coming}
    for one in coming:
        link, fits, number = link_to(one), likely.setdefault(link_to(one), []), 1
        while link in here or link in taken:
            if link in here and alike(bare(here[link]), bare(one)):
                fits.append(here[link])
            number += 1
            link = type(one), exact(numbered(one.name, number))
    fixed = {link: [here[link]] for link in same}
    likely |= fixed
    namers: dict[Link, list[Linked]] = {}
    for one in coming:
        for link in links_of(one):
            namers.setdefault(link, []).append(one)

    def agree(theirs: Link, mine: Link) -> bool:
        return any(link_to(one) == mine for one in likely[theirs]) if theirs in likely else theirs == mine

    waiting = list(coming)
    while waiting:
        link = link_to(one := waiting.pop())
        kept = [mine for mine in likely[link] if link in fixed or all(map(agree, links_of(one), links_of(mine)))]
        if len(kept) < len(likely[link]):
            likely[link] = kept
            waiting += namers.get(link, ())
    return {link: fits[0] for link, fits in likely.items() if fits}


def numbered(name: str, number: int) -> str:
    return f"{name[:190]} {number}"
