"""What shows of a campaign. A game that is turned off keeps its data, out of sight."""

from collections.abc import Iterable

from msgspec.structs import replace

from ebbtide.model.effect import Effect
from ebbtide.model.encounter import Encounter, Hazard
from ebbtide.model.games import games_off, games_on
from ebbtide.model.power import Power
from ebbtide.model.purse import Purse, in_order
from ebbtide.model.state import State


def known_goods(state: State) -> list[str]:
    """The currencies and fruits of the games that are on."""
    return [good for game in games_on(state) for good in game.goods(state.rules)]


def hidden_goods(state: State) -> list[str]:
    return [good for game in games_off(state) for good in game.goods(state.rules)]


def visible_goods(state: State, purse: Purse) -> Purse:
    hidden = hidden_goods(state)
    return {name: count for name, count in in_order(purse) if name not in hidden}


def is_visible(state: State, effect: Effect) -> bool:
    return not any(game.effect(effect) for game in games_off(state))


def visible_hazards(state: State, encounter: Encounter) -> list[Hazard]:
    return [hazard for hazard in encounter.hazards if not any(game.hazard(hazard) for game in games_off(state))]


def as_visible(state: State, power: Power) -> Power:
    """Return a power without the steps that drain or restore what nobody has."""
    off = games_off(state)
    steps = tuple(step for step in power.steps if not (step.pool and any(game.pool(step.pool) for game in off)))
    return power if len(steps) == len(power.steps) else replace(power, steps=steps)


def visible_powers(state: State, known: Iterable[tuple[Power, int]]) -> list[tuple[Power, int]]:
    """Return powers as they show, each with its rank. One that loses all its steps is left out."""
    return [(shown, rank) for power, rank in known if (shown := as_visible(state, power)).steps or not power.steps]
