"""Which conditions are a hidden enemy's doing, and so are kept from the players until it is seen."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from ebbtide.model.event import Event
from ebbtide.model.library import library_of
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext


def unseen_givers(began: State, events: Iterable[Event], who: int) -> dict[str, int]:
    """Return the hidden giver of each such condition on them, by its name, after these events of a move."""
    bearer = began.find(who)
    givers = {one.name: one.unseen_giver for one in bearer.effects} if bearer else {}
    for event in events:
        # One that they already had in the open stays so.
        if event.kind == "applied" and event.who and event.who.id == who and givers.get(event.what, True):
            givers[event.what] = event.behind
    return {name: giver for name, giver in givers.items() if giver}


def unseen_coverers(began: State, events: Iterable[Event], zone: int, name: str) -> dict[str, int]:
    """Return the same for the conditions that were put on the zone with this id and name."""
    terrain = began.fight.terrain.get(zone) if began.fight else None
    givers = {one.name: one.unseen_giver for one in terrain.effects} if terrain else {}
    for event in events:
        if event.kind == "covered" and event.outcome == name and givers.get(event.what, True):
            givers[event.what] = max(0, event.behind)
    return {what: giver for what, giver in givers.items() if giver}


def powers_lent(state: State, givers: dict[str, int], known: Collection[str]) -> dict[str, int]:
    """Return the giver of each power that these conditions grant, or that such a power uses, but for the `known`."""
    library, lent = library_of(state), dict[str, int]()
    for name, giver in givers.items():
        condition = library.condition(name)
        waiting = list(condition.powers if condition else ())
        while waiting:
            power = library.power(waiting.pop())
            if power and power.name not in known and power.name not in lent:
                lent[power.name] = giver
                waiting += (used for step in power.steps for used in step.powers_used)
    return lent


def note_unseen_givers(table: MoveContext) -> None:
    """After a move, write each hidden giver on its condition, and take off those who have come into sight."""
    if table.state.fight and table.state.fight.terrain:
        _note_unseen_coverers(table)
    bearers = {event.who.id for event in table.events if event.kind == "applied" and event.behind and event.who}
    bearers |= {one.id for one in table.began.combatants for effect in one.effects if effect.unseen_giver}
    in_sight = {foe.id for foe in table.state.foes if not foe.hidden} if bearers else set()
    for bearer in filter(None, map(table.state.find, sorted(bearers))):
        givers = unseen_givers(table.began, table.events, bearer.id)
        givers = {name: giver for name, giver in givers.items() if giver not in in_sight}
        effects = tuple(replace(one, unseen_giver=givers.get(one.name, 0)) for one in bearer.effects)
        if effects != bearer.effects:
            table.edit(bearer.id, effects=effects)


def _note_unseen_coverers(table: MoveContext) -> None:
    fight, in_sight = table.fight, {foe.id for foe in table.state.foes if not foe.hidden}
    names, terrain = {zone.id: zone.name for zone in fight.encounter.zones}, {}
    for key, ground in fight.terrain.items():
        givers = unseen_coverers(table.began, table.events, key, names.get(key, ""))
        givers = {name: giver for name, giver in givers.items() if giver not in in_sight}
        effects = tuple(replace(one, unseen_giver=givers.get(one.name, 0)) for one in ground.effects)
        terrain[key] = replace(ground, effects=effects)
    if terrain != fight.terrain:
        table.edit_fight(terrain=terrain)
