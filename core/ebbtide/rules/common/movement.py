"""The moves that take a combatant from one zone to another."""

from collections.abc import Sequence

from ebbtide.engine import positions, walking
from ebbtide.engine.condition import STOPS_MOVING
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.reach import speed_of, walk_to
from ebbtide.engine.zone import APART, NOWHERE
from ebbtide.loading.standing import as_loaded
from ebbtide.model.names import counted, listed
from ebbtide.model.state import State
from ebbtide.model.zone import neighbours
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Pick
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.distances import ZONE, has_zones
from ebbtide.rules.common.engine_host import TableHost, playing
from ebbtide.rules.common.targets import COMBATANT, COMBATANTS, must_stand

MOVES = Moves("Zones")


def zones_next_to(state: State, who: Sequence[int]) -> list[Option]:
    """Return the fight's zones, barring those that are not one zone from all of these combatants."""
    if state.fight is None:
        return []
    zones, places = state.fight.encounter.zones, state.fight.positions
    near = neighbours(zones)

    def barred(key: int, name: str) -> str:
        far = (state.find(one) for one in who if one not in places or key not in near[places[one].zone])
        return next((f"{name} is not next to {one.name}'s zone." for one in far if one), "")

    return [Option(zone.id, zone.name, barred=barred(zone.id, zone.name)) for zone in zones]


def maneuver(host: TableHost, who: Fighter, zone: int) -> None:
    """Move them one zone, which does not count against their own movement."""
    _check_free(host, who)
    if not who.hp:
        raise Refusal(host.fallen(who))
    walking.step_into(host.scene, who, host.scene.zone_with(zone), "maneuvered", host.scene.nobody)


def _check_free(host: TableHost, who: Fighter) -> None:
    if who.traits & STOPS_MOVING:
        raise Refusal(f"{host.loaded.name(who)} cannot move: {who.name_of(STOPS_MOVING)}.")


def _on_the_map(table: MoveContext, who: int | tuple[int, ...]) -> None:
    if not table.fight.encounter.zones:
        raise Refusal("This fight has no zones. Add some with a line such as 'zone Quay, Deck'.")
    for one in (who,) if isinstance(who, int) else who:
        if one not in table.fight.fighters:
            raise Refusal(f"{table[one].name} is not in the fight.")


def _can_move(table: MoveContext, who: int) -> None:
    _on_the_map(table, who)
    must_stand(table, who)
    with playing(table) as host:
        _check_free(host, host[who])


def _destinations(state: State, args: Args) -> list[Option]:
    """The nearest first."""
    loaded, who = as_loaded(state), args.get("who", 0)
    here = loaded[who].zone if state.find(who) else NOWHERE
    zones, options = loaded.scene.layout.zones, []
    distances = {zone.id: 0 if here is NOWHERE else walk_to(loaded[who], zone) for zone in zones}
    for zone in sorted(zones, key=lambda one: distances[one.id]):
        distance, name = distances[zone.id], loaded.name(loaded[who]) if here is not NOWHERE else ""
        barred = f"{name} is already in {zone.name}." if zone is here else ""
        if distance >= APART:
            barred = f"No way leads from {here.name} to {zone.name}. Use 'place' to put {name} there."
        options.append(Option(zone.id, zone.name, "" if barred else f"{distance} away", barred))
    return options


_DESTINATION = Pick(
    name="zone", label="To which zone?", options=_destinations, noun="zone", none="No way leads from their zone."
)


@MOVES.add(
    "move",
    "Move",
    _DESTINATION,
    actor=COMBATANT,
    ready=_can_move,
    suits=has_zones,
    aliases=("moves",),
    key="Q",
    yields=True,
)
def move(table: MoveContext, who: int, zone: int) -> None:
    """The GM may move anyone further than their speed, and is reminded of it."""
    with playing(table) as host:
        mover, goal = host[who], host.scene.zone_with(zone)
        table.title = f"{table[who].name} moves to {goal.name}"
        speed = speed_of(mover)
        walking.walk(host.scene, mover, goal, walk_to(mover, goal))
        if mover.moved > speed:
            table.say(who, f"has moved {counted(mover.moved, 'zone')} in this turn, with a speed of {speed}.")


@MOVES.add(
    "move together",
    "Move together",
    ZONE,
    actor=COMBATANTS,
    ready=_on_the_map,
    suits=lambda state, who: False,
    several_of="move",
    yields=True,
)
def move_together(table: MoveContext, who: tuple[int, ...], zone: int) -> None:
    """Each walks there in turn. One who is down, held or cut off stays behind, and the GM is told."""
    name = as_loaded(table.state).scene.zone_with(zone).name
    walkers = [one for one in who if table.fight.positions[one].zone != zone]
    stuck = []
    for one in walkers:
        try:
            _can_move(table, one)
            _DESTINATION.check(zone, table.state, {"who": one})
        except Refusal as refusal:
            stuck.append(str(refusal))
        else:
            move(table, one, zone)
    if len(stuck) == len(walkers):
        raise Refusal(stuck[0] if stuck else f"They are already in {name}.")
    for reason in stuck:
        table.say(0, reason)
    table.title = f"Move {listed(table[one].name for one in who) if len(who) < 4 else len(who)} to {name}"


@MOVES.add(
    "place",
    "Place in a zone",
    ZONE,
    actor=COMBATANTS,
    ready=_on_the_map,
    suits=has_zones,
    aliases=("place in",),
    yields=True,
)
def place(table: MoveContext, who: tuple[int, ...], zone: int) -> None:
    """It is the GM's hand, which sets nothing off and uses no movement."""
    with playing(table) as host:
        there = host.scene.zone_with(zone)
        table.title = f"Place {listed(table[one].name for one in who) if len(who) < 4 else len(who)} in {there.name}"
        for one in who:
            positions.put(host.scene, host[one], there, "placed", host.scene.nobody)
