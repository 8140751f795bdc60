"""What shows of a campaign. A game that is turned off keeps its data, out of sight."""

from ebbtide.model.effect import Effect
from ebbtide.model.encounter import Encounter, Hazard
from ebbtide.model.games import games_off, games_on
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
