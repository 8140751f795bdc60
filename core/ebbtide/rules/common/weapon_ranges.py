"""The range of one of a combatant's weapons or attacks."""

from ebbtide.model.carrying import attacks_of
from ebbtide.model.character import Character
from ebbtide.model.state import Combatant, State


def range_of_weapon(state: State, attacker: Combatant, index: int | None) -> int:
    """Return 0 for bare hands."""
    if isinstance(attacker, Character):
        return attacker.weapons[index].range if index is not None and attacker.weapons else 0
    if index and state.fight:
        return attacks_of(state.fight.bestiary[attacker.enemy], attacker.items)[index].range
    return attacker.range
