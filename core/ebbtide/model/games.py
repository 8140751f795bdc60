"""What each game has of the things that the games keep together: goods, effects, hazards, pools and items."""

from collections.abc import Callable, Collection, Iterable
from typing import Literal

from msgspec import Struct

from ebbtide.model.character import POOLS, Character
from ebbtide.model.effect import OVERCLOCK, Effect
from ebbtide.model.encounter import Hazard
from ebbtide.model.power import RANK_POOLS
from ebbtide.model.purse import LOOT, SHELLS, SPICE
from ebbtide.model.ruleset import Ruleset
from ebbtide.model.state import GameKey, State


class Owned(Struct, frozen=True):
    """What goes out of sight with a game. `slots` is its limit on what a character carries, if it has one.

    `tier` says whose Tier the game goes by, and `drained` names what a power can drain in it.
    """

    goods: Callable[[Ruleset], list[str]]
    tier: Literal["own", "group"]
    drained: tuple[str, ...]
    effect: Callable[[Effect], bool] = lambda effect: False
    hazard: Callable[[Hazard], bool] = lambda hazard: False
    pool: Callable[[str], bool] = lambda pool: False
    slots: Callable[[Character], int] | None = None
    skills: Callable[[Character], Iterable[str]] = lambda character: ()


_OWNED: dict[GameKey, Owned] = {
    "tidal": Owned(
        goods=lambda rules: [*SHELLS, SPICE, *rules.tidal.foods],
        tier="own",
        drained=tuple(pool.title() for pool in POOLS),
        effect=lambda effect: effect.kind != "condition" or effect.key.startswith(OVERCLOCK),
        hazard=lambda hazard: hazard.harms != "hp",
        pool=lambda pool: pool not in RANK_POOLS,
    ),
    "dwindle": Owned(
        goods=lambda rules: [LOOT],
        tier="group",
        drained=tuple(f"{pool.title()} ranks" for pool in RANK_POOLS),
        pool=lambda pool: pool in RANK_POOLS,
        slots=lambda character: character.dwindle.slots,
        skills=lambda character: character.dwindle.skills,
    ),
}


def games_on(state: State) -> list[Owned]:
    return [owned for game, owned in _OWNED.items() if state.plays(game)]


def tiers_in(games: tuple[GameKey, ...]) -> set[str]:
    return {_OWNED[game].tier for game in games}


def drained_in(games: Collection[str]) -> list[str]:
    return [name for game, owned in _OWNED.items() if game in games for name in owned.drained]


def games_off(state: State) -> list[Owned]:
    return [owned for game, owned in _OWNED.items() if not state.plays(game)]
