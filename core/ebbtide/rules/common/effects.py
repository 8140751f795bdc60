"""Placing effects, using them up, and ending them on time."""

from collections.abc import Callable

from ebbtide.model.effect import Effect, EffectKind, Until
from ebbtide.model.state import Combatant
from ebbtide.moves.context import MoveContext


def effects_of(combatant: Combatant, kind: EffectKind) -> list[Effect]:
    return [effect for effect in combatant.effects if effect.kind == kind]


def place_effect(table: MoveContext, who: int, effect: Effect) -> None:
    """It takes the place of one with the same key: the same effect does not stack."""
    others = tuple(other for other in table[who].effects if other.key != effect.key)
    table.edit(who, effects=(*others, effect))


def take_effects(table: MoveContext, who: int, wanted: Callable[[Effect], bool]) -> list[Effect]:
    """Remove the wanted effects, and return them."""
    effects = table[who].effects
    taken = [effect for effect in effects if wanted(effect)]
    if taken:
        table.edit(who, effects=tuple(effect for effect in effects if effect not in taken))
    return taken


def use_up(table: MoveContext, who: int, kind: EffectKind) -> list[Effect]:
    return take_effects(table, who, lambda effect: effect.kind == kind)


def for_rounds(table: MoveContext, rounds: int) -> Until:
    """Until this same point in the order, so many rounds on. Outside a fight, until the scene ends."""
    fight = table.state.fight
    return Until("round", fight.turn, fight.round + rounds) if fight else Until("scene")


def until_next_turn(table: MoveContext, who: int) -> Until:
    return Until("start", who) if table.state.fight else Until("scene")


def expire(table: MoveContext, due: Callable[[Until], bool], quietly: bool = False) -> None:
    bearers: list[Combatant] = [*table.state.roster, *table.state.foes]
    for bearer in bearers:
        if bearer.effects:
            for effect in take_effects(table, bearer.id, lambda effect: due(effect.until)):
                if not quietly:
                    say_ended(table, bearer.id, effect)


def say_ended(table: MoveContext, who: int, effect: Effect) -> None:
    if effect.kind == "condition":
        table.say(who, f"is no longer marked {effect.name}.")
    elif table.state.plays("tidal"):
        table.say(who, f"no longer has {effect.name}.")
