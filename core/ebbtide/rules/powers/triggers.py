"""Powers that happen by themselves.

Nothing loops: a trigger can set off only `below`, which fires once a fight, and `down`, which fires once a move.
"""

from ebbtide.model.character import Character
from ebbtide.model.library import powers_known
from ebbtide.model.power import Power, Usage, When
from ebbtide.model.power_words import price_in_words, steps_in_words
from ebbtide.model.state import Combatant
from ebbtide.moves.context import MoveContext
from ebbtide.moves.questions import Offer
from ebbtide.rules.powers.aiming import aim, in_turn_order
from ebbtide.rules.powers.casting import use_power
from ebbtide.rules.powers.steps import Casting
from ebbtide.rules.powers.usage import set_usage, unaffordable, unready, usage_of

_WHY: dict[When, str] = {
    "fight start": "opens the fight with",
    "turn start": "starts their turn with",
    "turn end": "ends their turn with",
    "hit": "follows the hit with",
    "damaged": "answers the damage with",
    "down": "falls, which sets off",
}


def fire(table: MoveContext, who: int, moment: When, other: int = 0) -> None:
    """Set off, in the order that they are known, the owner's powers for this moment."""
    if who in table.quiet:
        return
    for power, rank in powers_known(table.state, table[who]):
        if power.when == moment and (table[who].hp or moment == "down") and not unready(table.state, table[who], power):
            _trigger(table, Casting(power, who, rank), other, _WHY[moment])


def settle(table: MoveContext) -> None:
    """Play what has been set off: `hit` and `damaged` as they came, then `below` and `down` in turn order."""
    while table.events:
        event = table.events.pop(0)
        fire(table, event.who, event.moment, event.other)
    while any(_cross_a_line(table, one) for one in in_turn_order(table.state) if one.id not in table.quiet):
        continue


def _cross_a_line(table: MoveContext, owner: Combatant) -> bool:
    """It changes nothing unless it returns True."""
    who, known = owner.id, powers_known(table.state, owner)
    if not owner.hp:
        before = table.began.find(who)
        if who in table.mourned or (before and not before.hp) or not any(power.when == "down" for power, _ in known):
            return False
        table.mourned.add(who)
        fire(table, who, "down", table.struck_by.get(who, 0))
        return True
    for power, rank in known if table.state.fight else ():
        is_under = power.when == "below" and owner.hp * 100 <= power.percent * owner.max_hp
        if is_under and not unready(table.state, owner, power):
            set_usage(table, who, power, Usage(usage_of(owner, power).times, spent=True))
            why = f"is at {power.percent}% HP or less, which sets off"
            _trigger(table, Casting(power, who, rank), table.struck_by.get(who, 0), why)
            return True
    return False


def _trigger(table: MoveContext, casting: Casting, other: int, why: str) -> None:
    who, power = casting.owner, casting.power
    if power.targets == "other" and power.is_aimed and not other:
        return
    with table.ask.consequence():
        if (cost := _cost(table, who, power)) and not _is_taken(table, who, power, cost):
            return
        if targets := aim(table, who, power, other=other):
            waiting = len(table.events)
            use_power(table, casting, targets, f"{why} {power.name}")
            del table.events[waiting:]


def _cost(table: MoveContext, who: int, power: Power) -> str:
    if isinstance(table[who], Character):
        return price_in_words(power.cost, table.state.party.games)
    return f"{power.cost.hp} HP" if power.cost.hp else ""


def _is_taken(table: MoveContext, who: int, power: Power, cost: str) -> bool:
    offer = Offer(
        label=power.name,
        who=who,
        word="trigger",
        topic=f"{who}:trigger {power.name}",
        cost=cost,
        detail=steps_in_words(power.steps),
        about=power,
    )
    return not unaffordable(table, who, power) and table.ask.offer(offer)
