"""Placing effects, using them up, and ending them on time."""

from collections.abc import Callable
from math import inf

from msgspec.structs import replace

from ebbtide.model.effect import Effect, EffectKind, Until
from ebbtide.model.fight import Fight
from ebbtide.model.state import Combatant
from ebbtide.model.visible import is_visible
from ebbtide.moves.context import MoveContext


def effects_of(combatant: Combatant, kind: EffectKind) -> list[Effect]:
    return [effect for effect in combatant.effects if effect.kind == kind]


def place_effect(table: MoveContext, who: int, effect: Effect) -> None:
    """It takes the place of one with the same key and target: the same effect does not stack."""
    others = tuple(other for other in table[who].effects if (other.key, other.target) != (effect.key, effect.target))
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


def for_rounds(table: MoveContext, bearer: int, rounds: int) -> Until:
    """Until this same point in the order, so many rounds on. For someone in no fight, the rounds wait for one."""
    fight = table.state.fight
    places = [place for place in fight.lineup if place.who == bearer] if fight else []
    if not fight or not places:
        return Until("rounds", round=rounds)
    last = tuple((place.id, fight.round - (place.ended < fight.round) + rounds) for place in places)
    return Until("round", fight.turn, fight.round + rounds, last)


def outlasts(table: MoveContext, effect: Effect, until: Until) -> bool:
    """Whether the effect ends later than this, as the order now stands."""
    fight = table.party.paused[effect.fight].fight if effect.fight else table.state.fight
    return _ending(fight, effect.until) > _ending(fight, until)


def _ending(fight: Fight | None, until: Until) -> tuple[float, int, bool]:
    """When it ends, for sorting: the round, the position in the order, and whether at that turn's end."""
    if until.moment in ("removed", "scene"):
        return inf, until.moment == "removed", False
    at_end = until.moment in ("end", "next end")
    if fight is None:
        return until.round, 0, at_end
    position = {key: index for index, key in enumerate(fight.order)}
    if until.moment == "rounds":
        return fight.round + until.round, position.get(fight.turn, -1), False
    if until.moment == "round":
        last_turns = [(last, position.get(key, -1), True) for key, last in until.last]
        return max([(until.round, position.get(until.anchor, -1), False), *last_turns])
    turns = [
        (fight.round + ((place.ended if until.moment == "end" else place.begun) == fight.round), index, at_end)
        for key, index in position.items()
        if (place := fight.places[key]).who == until.anchor
    ]
    # The turn of someone outside the fight never comes, so it lasts for the scene.
    return min(turns, default=(inf, 0, False))


def start_timers(table: MoveContext, who: int) -> None:
    """They have come into a fight, so the rounds that were waiting begin. What belongs to a paused one stays there."""
    for effect in take_effects(table, who, lambda effect: bool(effect.fight)):
        paused = table.party.paused[effect.fight]
        left = paused.effects | {who: (*paused.effects.get(who, ()), effect)}
        table.edit_party(paused=table.party.paused | {effect.fight: replace(paused, effects=left)})
    for index, effect in enumerate(table[who].effects):
        if effect.until.moment == "rounds":
            table.write(who, ("effects", index, "until"), for_rounds(table, who, effect.until.round))


def has_run_out(fight: Fight, until: Until) -> bool:
    """Whether a timer for so many rounds is over."""
    if until.moment != "round":
        return False
    places, anchor = fight.places, fight.places.get(until.anchor)
    if any(places[key].begun > last for key, last in until.last):
        return True
    has_come_round = (anchor.begun if anchor else fight.round) >= until.round
    return has_come_round and all(places[key].ended >= last for key, last in until.last)


def begin_last_turn(table: MoveContext, who: int) -> None:
    """What lasts to the end of their next turn now ends with this one."""
    for bearer in table.state.combatants:
        for index, effect in enumerate(bearer.effects):
            if (effect.until.moment, effect.until.anchor) == ("next end", who) and not effect.fight:
                table.write(bearer.id, ("effects", index, "until", "moment"), "end")


def until_next_turn(table: MoveContext, who: int) -> Until:
    return Until("start", who) if table.state.fight else Until("scene")


def expire(table: MoveContext, due: Callable[[Effect], bool], quietly: bool = False) -> None:
    for bearer in table.state.combatants:
        if bearer.effects:
            for effect in take_effects(table, bearer.id, lambda effect: not effect.fight and due(effect)):
                if not quietly:
                    say_ended(table, bearer.id, effect)


def say_ended(table: MoveContext, who: int, effect: Effect) -> None:
    if effect.kind == "condition":
        table.say(who, f"is no longer marked {effect.name}.")
    elif is_visible(table.state, effect):
        table.say(who, f"no longer has {effect.name}.")
