"""What is on a character, for a page that their player may hold."""

from ebbtide.model.character import Character
from ebbtide.model.state import State
from ebbtide.views.chips import WINDUP, chips_of
from ebbtide.views.player_state import known_state


def conditions_of(state: State, character: Character) -> str:
    """List their wind-ups, temporary HP and effects, each with its source unless that is hidden.

    A wind-up says when it lands, and what breaks it.
    """
    if chips_of(state, character):
        state = known_state(state)
        character = state.characters.get(character.id, character)
    chips = chips_of(state, character)
    return ", ".join(f"{chip.title} ({chip.aside})" if chip.motif == WINDUP else chip.title for chip in chips)
