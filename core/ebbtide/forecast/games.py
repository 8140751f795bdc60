"""Which games can have their fights played out."""

from ebbtide.loading.loader import loader_of
from ebbtide.model.state import State


def can_play_out(state: State) -> bool:
    """Where no enemy rolls there is no fight to play out, and the outlook stands in for the forecast."""
    return loader_of(state).rules.all_roll
