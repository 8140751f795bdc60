"""The clocks that travel in a share file: which they are, and where they land."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.exchange.sharing.landing import Landing
from ebbtide.model.clock import Beat, Clock
from ebbtide.model.encounter import Encounter
from ebbtide.model.links import Spellings
from ebbtide.model.names import caseless, exact
from ebbtide.model.power import Condition, Power
from ebbtide.model.state import Entity, State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.links import links_in


class SharedClock(Struct, frozen=True, forbid_unknown_fields=True):
    """A clock with nothing filled in, which names the `power` that it casts and the `encounter` that it offers."""

    name: str
    size: int = 4
    shown: bool = False
    each: Literal[Beat, ""] = ""
    text: str = ""
    power: str = ""
    encounter: str = ""
    lost_at: int = 0

    @property
    def stored(self) -> Clock:
        return Clock(0, self.name, self.size, shown=self.shown, each=self.each, text=self.text, lost_at=self.lost_at)


def clocks_of(state: State, entities: Sequence[Entity]) -> list[Clock]:
    """Return the clocks that these tick, that an encounter's notes link to, or that offer such an encounter."""
    steps = [step for one in entities if isinstance(one, Power | Condition) for step in one.steps]
    steps += [step for one in entities if isinstance(one, Condition) for step in one.expiry]
    ticked = {caseless(step.clock) for step in steps}
    encounters = {one.id: one for one in entities if isinstance(one, Encounter)}
    links = (link for one in encounters.values() for link in links_in(f"{one.notes}\n\n{one.way_round}"))
    linked = [Directory(state).follow(link)[0] for link in links]
    clocks = (clock for _, clock in sorted(state.clocks.items()))
    return [one for one in clocks if caseless(one.name) in ticked or one.encounter in encounters or one in linked]


def shared_clock(state: State, clock: Clock) -> SharedClock:
    power, encounter = state.powers.get(clock.power), state.encounters.get(clock.encounter)
    names = power.name if power else "", encounter.name if encounter else ""
    return SharedClock(clock.name, clock.size, clock.shown, clock.each, clock.text, *names, clock.lost_at)


def land_clocks(state: State, clocks: Iterable[SharedClock], landing: Landing, encounters: dict[str, int]) -> None:
    """A power ticks a clock by its name, so a namesake here stays in its place, or is replaced but keeps its progress.

    `encounters` has the id that each of the file's has here. The file's powers have landed already.
    """
    here = {caseless(one.name): one for one in state.clocks.values()}
    powers = {one.name: one for one in (*state.powers.values(), *landing.entities) if isinstance(one, Power)}
    spellings = Spellings(powers.values())
    offered = {one.name: key for key, one in state.encounters.items()} | encounters
    for theirs in clocks:
        power = powers.get(spellings.find(Power, landing.names.get((Power, exact(theirs.power)), theirs.power)))
        clock = replace(theirs.stored, power=power.id if power else 0, encounter=offered.get(theirs.encounter, 0))
        if mine := here.get(caseless(clock.name)):
            ours = {name: getattr(mine, name) for name in ("id", "name", "shown", "filled", "failures", "against")}
            # What the file does not say stays: a player's file has no text.
            ours |= {name: getattr(clock, name) or getattr(mine, name) for name in ("text", "power", "encounter")}
            clock = replace(clock, **ours).fitted()
        landing.land_over(mine, clock)
