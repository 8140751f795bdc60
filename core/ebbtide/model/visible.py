"""What shows of a campaign. A game that is turned off keeps its data, out of sight."""

from ebbtide.model.effect import Effect
from ebbtide.model.purse import LOOT, SHELLS, SPICE, Purse, in_order
from ebbtide.model.state import GAME_KEYS, Combatant, GameKey, State


def goods_of(state: State, game: GameKey) -> list[str]:
    fruits = (fruit.name for fruit in state.rules.tidal.fruits.values())
    return [*SHELLS, SPICE, *fruits] if game == "tidal" else [LOOT]


def known_goods(state: State) -> list[str]:
    """The currencies and fruits of the games that are on."""
    return [good for game in GAME_KEYS if state.plays(game) for good in goods_of(state, game)]


def hidden_goods(state: State) -> list[str]:
    return [good for game in GAME_KEYS if not state.plays(game) for good in goods_of(state, game)]


def visible_goods(state: State, purse: Purse) -> Purse:
    hidden = hidden_goods(state)
    return {name: count for name, count in in_order(purse) if name not in hidden}


def visible_effects(state: State, combatant: Combatant) -> list[Effect]:
    return [effect for effect in combatant.effects if effect.kind == "condition" or state.plays("tidal")]
