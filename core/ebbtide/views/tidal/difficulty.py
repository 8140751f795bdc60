"""The party's difficulty level and a fight's drain, read for the GM."""

from msgspec import Struct

from ebbtide.model.fight import Fight, Level, Scaling
from ebbtide.model.state import State
from ebbtide.rules.tidal.difficulty import enemy_changes, read_party, scaling_at


class Reading(Struct, frozen=True):
    """A level with all that follows from it. `changes` is what it does to enemies, and `drain` the band to aim for."""

    level: Level
    scaling: Scaling
    changes: str
    drain: tuple[int, int]
    advice: str


def reading(state: State, level: Level | None = None) -> Reading:
    """Of the level given, or else of the one that those present call for."""
    return _read(state, scaling_at(state, level) if level else read_party(state))


def fight_reading(state: State, fight: Fight) -> Reading:
    """Of the level that the fight began at. One that began with Tidal Blades off follows the party."""
    return _read(state, fight.scaling) if fight.scaling.level else reading(state)


def drain_so_far(state: State, fight: Fight) -> float:
    """In percent."""
    return 100 * fight.drained / (state.capacity or 1)


def _read(state: State, scaling: Scaling) -> Reading:
    assert scaling.level
    rules = state.rules.tidal.difficulty.levels[scaling.level]
    return Reading(scaling.level, scaling, enemy_changes(scaling), (rules.drain_low, rules.drain_high), rules.advice)
