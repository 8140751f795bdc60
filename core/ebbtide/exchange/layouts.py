"""What a map can be furnished with: our ready layouts, and the terrain, traps and hazards of library and catalogue."""

from collections.abc import Callable
from functools import cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ebbtide.exchange.catalogue import arriving, entries
from ebbtide.exchange.sharing.landing import respelled
from ebbtide.model.catalogue_entries import everything, read_sample
from ebbtide.model.encounter import Encounter
from ebbtide.model.library import library_of
from ebbtide.model.links import links_of
from ebbtide.model.names import caseless, fold
from ebbtide.model.power import Condition, Power
from ebbtide.model.state import Entity, State
from ebbtide.model.zone import Zone


class Layout(Struct, frozen=True):
    name: str
    text: str
    zones: tuple[Zone, ...]


@cache
def layouts() -> list[Layout]:
    return msgspec.convert(read_sample("layouts")["layouts"], list[Layout])


def laid_out(encounter: Encounter, layout: Layout) -> Encounter:
    """Return the encounter with a layout in place of its zones. Each side starts at its own end."""
    squads = tuple(replace(squad, zone=0) for squad in encounter.squads)
    return replace(encounter, zones=layout.zones, squads=squads, party_zone=0)


def with_its_needs(state: State, encounter: Encounter) -> tuple[Encounter, list[Entity]]:
    """Return the encounter in the campaign's own spellings, and what the catalogue must add for its map and hazards."""
    needs = arriving(state, [one for link in links_of(encounter) if (one := everything().get(link))])
    spelled = respelled(state, [*needs, encounter])[-1]
    assert isinstance(spelled, Encounter)
    return spelled, needs


def terrains(state: State) -> list[Power | Condition]:
    """Return the conditions that a zone may hold."""
    return _offered(state, "terrain", lambda one: isinstance(one, Condition))


def traps(state: State) -> list[Power | Condition]:
    """Return the powers that a zone may have."""
    return _offered(state, "trap", lambda one: isinstance(one, Power) and one.when in ("enters", "round start"))


def hazards(state: State) -> list[Power | Condition]:
    return _offered(state, "hazard", lambda one: isinstance(one, Power) and one.when not in ("always", "enters"))


def _offered(state: State, tag: str, suits: Callable[[Power | Condition], bool]) -> list[Power | Condition]:
    """Return all of the library's that suit, and the catalogue's with this tag. Those with the tag come first."""
    library = library_of(state)
    own: list[Power | Condition] = [*library.conditions.values(), *library.powers.values()]
    taken = {(type(one), caseless(one.name)) for one in own}
    ours = (one for one in entries(state) if tag in one.tags and (type(one), caseless(one.name)) not in taken)
    return sorted(filter(suits, (*own, *ours)), key=lambda one: (tag not in one.tags, fold(one.name)))
