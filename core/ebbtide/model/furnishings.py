"""The terrain, traps and hazards that an encounter can be given, from the library and from the catalogue."""

from collections.abc import Callable

from msgspec.structs import replace

from ebbtide.model.catalogue_entries import arriving, everything
from ebbtide.model.encounter import Encounter
from ebbtide.model.library import library_of
from ebbtide.model.links import links_of
from ebbtide.model.names import caseless, fold
from ebbtide.model.power import Condition, Power, Price
from ebbtide.model.power_words import power_in_words, targets_in_words
from ebbtide.model.respelling import respelled
from ebbtide.model.state import Entity, State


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


def hazard_sentence(state: State, name: str) -> str:
    """Return the sentence of a power of the library as a hazard, whose enemies are the characters."""
    power = library_of(state).power(name)
    if power is None:
        return ""
    # With no owner, it is neither paid for nor wound up.
    power = replace(power, cost=Price(), windup=0, broken_by=0)
    aim = targets_in_words(power)
    theirs = aim.replace("enemies", "characters").replace("enemy", "character")
    return power_in_words(power, state.party.games).replace(aim, theirs, 1)


def _offered(state: State, tag: str, suits: Callable[[Power | Condition], bool]) -> list[Power | Condition]:
    """Return all of the library's that suit, and the catalogue's with this tag. Those with the tag come first."""
    library = library_of(state)
    own: list[Power | Condition] = [*library.conditions.values(), *library.powers.values()]
    taken = {(type(one), caseless(one.name)) for one in own}
    catalogue = (one for one in everything().values() if isinstance(one, Power | Condition))
    ours = (one for one in catalogue if tag in one.tags and (type(one), caseless(one.name)) not in taken)
    return sorted(filter(suits, (*own, *ours)), key=lambda one: (tag not in one.tags, fold(one.name)))
