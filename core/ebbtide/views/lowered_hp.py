"""A maximum HP as it is shown while a condition lowers it."""

from typing import TypeVar

from msgspec.structs import replace

from ebbtide.engine.damage import most_hp
from ebbtide.loading.standing import effects_on, fighter_of
from ebbtide.model.library import condition_of
from ebbtide.model.state import Combatant, State

C = TypeVar("C", bound=Combatant)


def with_lowered_hp(state: State, one: C) -> C:
    """Return them with their maximum HP as their conditions lower it. The copy is only to be shown."""
    if not any(condition_of(state, effect).modifies.max_hp for effect in effects_on(state, one)):
        return one
    return replace(one, max_hp=most_hp(fighter_of(state, one)))
