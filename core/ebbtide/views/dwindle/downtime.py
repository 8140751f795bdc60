"""What the party could see to between adventures."""

from ebbtide.model.character import Character
from ebbtide.model.state import State
from ebbtide.rules.dwindle.downtime import Chore, chores_of

__all__ = ["Chore", "party_chores"]


def party_chores(state: State) -> list[tuple[Character, list[Chore]]]:
    return [(character, list(chores_of(state, character))) for character in state.present]
