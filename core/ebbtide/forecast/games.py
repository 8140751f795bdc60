"""What a forecast measures under the games that are on."""

from ebbtide.loading.loader import loader_of
from ebbtide.model.character import Character
from ebbtide.model.state import State


def enemies_roll(state: State) -> bool:
    """Say whether enemies roll to hit. Where they do not, there are no pools or levels, and drain is in ranks."""
    return loader_of(state).rules.all_roll


def drained_of(state: State) -> list[str]:
    """Return the pools or ranks that drain is counted in, in the order of the engine's slots."""
    return list(state.maxima_of(Character(0, "")))
