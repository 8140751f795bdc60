"""What each game brings to a forecast. NumPy is not needed to ask."""

from collections.abc import Callable

from msgspec import Struct

from ebbtide.model.state import GameKey, State


class _Part(Struct, frozen=True):
    enemies_roll: bool
    top_rank: Callable[[State], int]


_PARTS: dict[GameKey, _Part] = {
    "tidal": _Part(enemies_roll=True, top_rank=lambda state: 0),
    "dwindle": _Part(enemies_roll=False, top_rank=lambda state: state.party.tier),
}


def can_play_out(state: State) -> bool:
    """Where no enemy rolls there is no fight to play out, and the outlook stands in for the forecast."""
    return any(_PARTS[game].enemies_roll for game in state.party.games)


def top_rank(state: State) -> int:
    """What caps every resource's rank, and what Class fills to. It is 0 where no game has ranks."""
    return max(_PARTS[game].top_rank(state) for game in state.party.games)
