"""A combatant as Tidal Blades plays it now."""

from msgspec import Struct

from ebbtide.model.character import POOLS, Character
from ebbtide.model.enemy import Drain, Enemy
from ebbtide.model.state import Combatant, State
from ebbtide.rules.tidal.attacks import evasion_of
from ebbtide.rules.tidal.defences import armor_of
from ebbtide.rules.tidal.drains import drain_in_words


class Defences(Struct, frozen=True):
    """With whatever effects add."""

    armor: int
    evasion: int


def defences(state: State, combatant: Combatant) -> Defences:
    return Defences(armor_of(state, combatant), evasion_of(state, combatant))


def pools_line(character: Character) -> str:
    pools = character.tidal.pools
    return ", ".join(f"{pool.title()} {pools[pool].now}/{pools[pool].most}" for pool in POOLS)


def drain_line(drain: Drain) -> str:
    return f"{drain.name}: {drain_in_words(drain)}"


def drained_by(enemy: Enemy) -> str:
    """`drains Focus, pools`, or nothing."""
    pools = dict.fromkeys("pools" if one.pool in ("highest", "all") else one.pool.title() for one in enemy.drains)
    return f"drains {', '.join(pools)}" if pools else ""
