"""Naming a zone in a line, closing in on a target, and why one is too far."""

from collections.abc import Sequence

from ebbtide.engine import walking
from ebbtide.engine.condition import STOPS_MOVING
from ebbtide.engine.dice import Arm
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.reach import is_within, movement_left, range_of_arm, speed_of, stand_for, walk_to
from ebbtide.engine.scene import Scene
from ebbtide.engine.zone import APART, NOWHERE
from ebbtide.model.names import counted, listed
from ebbtide.model.state import State
from ebbtide.moves.params import Args, Flag, Pick
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.engine_events import Recorder


class TooFar(Refusal):
    """A target is out of range. `briefly` says so in a list of targets."""

    def __init__(self, message: str, briefly: str) -> None:
        super().__init__(message)
        self.briefly = briefly


def has_zones(state: State, args: Args | int = 0) -> bool:
    return bool(state.fight and state.fight.encounter.zones)


def zones_here(state: State, args: Args) -> list[Option]:
    return [Option(zone.id, zone.name) for zone in (state.fight.encounter.zones if state.fight else ())]


ZONE = Pick(name="zone", label="Which zone?", options=zones_here, noun="zone", none="This fight has no zones.")
ARRIVING_IN = Pick(
    name="zone",
    keyword="in",
    label="In",
    options=zones_here,
    noun="zone",
    optional=True,
    applies=has_zones,
    yields=True,
    claims=True,
)
ANYWAY = Flag(name="anyway", keyword="anyway", label="Ignore range", optional=True, applies=has_zones)


def close_in(host: Recorder, who: Fighter, targets: Sequence[Fighter], reach: int) -> bool:
    """Move them into range of these, or refuse. Say whether they get there, as a trap may stop them."""
    zones = [one.zone for one in targets]
    if not walking.can_close_in(host.scene, who, zones, reach):
        raise TooFar(too_far(host, who, targets, reach), how_far(host, who, targets[0]))
    if walking.close_in(host.scene, who, zones, reach):
        return True
    host.table.announce(who.id, "is stopped on the way.")
    host.scene.conclude(False)
    return False


def close_in_to_attack(host: Recorder, who: Fighter, target: Fighter, arm: Arm, anyway: bool) -> bool:
    who.ignores_range = anyway
    return close_in(host, who, [target], range_of_arm(who, arm)) and target.hp > 0


def too_far(host: Recorder, who: Fighter, targets: Sequence[Fighter], reach: int) -> str:
    """Say how far the furthest of them is, and why that cannot be made up. A zone is named by its ground."""
    name, furthest = host.loaded.name(who), max(targets, key=lambda one: who.zone.distance_to(one.zone))
    distance, other = walk_to(who, furthest.zone), host.loaded.name(furthest)
    if distance >= APART:
        fault = f"No way leads from {who.zone.name} to {furthest.zone.name}."
    elif stand_for(host.scene, who, [one.zone for one in targets], reach) is NOWHERE:
        fault = f"No zone has {listed(map(host.loaded.name, targets))} all within range {reach}."
    else:
        fault = f"{other} is {counted(distance, 'zone')} away. The range is {reach}, and {name} {_can_go(who)}."
    if all(who.zone.distance_to(one.zone) <= reach for one in targets):
        fault += " Range is not counted through a hidden zone."
    return f"{fault} Add 'anyway' to ignore range."


def how_far(host: Recorder, who: Fighter, target: Fighter) -> str:
    distance = walk_to(who, target.zone)
    return "no way leads there" if distance >= APART else f"too far: {counted(distance, 'zone')} away"


def zones_to_walk(scene: Scene, who: Fighter, target: Fighter, reach: int) -> int:
    """Return how far they would close in to have the target in range."""
    return 0 if is_within(who, target.zone, reach) else walk_to(who, stand_for(scene, who, [target.zone], reach))


def with_walk(note: str, zones: int) -> str:
    """Return a target's note, led by the walk that it takes, since a narrow list cuts a note from its end."""
    return " · ".join(filter(None, (f"walk {zones}" if zones else "", note)))


def _can_go(who: Fighter) -> str:
    if who.traits & STOPS_MOVING:
        return f"cannot move: {who.name_of(STOPS_MOVING)}"
    if left := movement_left(who):
        return f"can move {left}"
    return "has moved" if speed_of(who) else "has no speed"
