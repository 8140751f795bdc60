"""A fight and its encounter, in the words that the GM reads."""

from ebbtide.model.encounter import Encounter
from ebbtide.model.state import State
from ebbtide.model.visible import visible_hazards
from ebbtide.rules.common.rounds import hazard_in_words


def hazards_in_words(state: State, encounter: Encounter) -> list[tuple[str, str]]:
    """Each hazard's name, and what it does."""
    return [(hazard.name, hazard_in_words(hazard)) for hazard in visible_hazards(state, encounter)]
