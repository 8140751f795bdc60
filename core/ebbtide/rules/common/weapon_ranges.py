"""The range of one of a combatant's weapons or attacks."""

from ebbtide.model.character import Character
from ebbtide.model.state import Combatant, State


def range_of_weapon(state: State, attacker: Combatant, index: int | None) -> int:
    """Return 0 for bare hands."""
    if isinstance(attacker, Character):
        return attacker.tidal.weapons[index].range if index is not None and attacker.tidal.weapons else 0
    return state.fight.bestiary[attacker.enemy].attacks[index].range if index and state.fight else attacker.range
