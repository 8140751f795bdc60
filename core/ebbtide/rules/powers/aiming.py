"""Whom a power falls on. Sides are seen from its owner."""

from ebbtide.model.character import Character
from ebbtide.model.in_force import on_party_side
from ebbtide.model.power import CAST_BY_CHOICE, Power
from ebbtide.model.state import Combatant, State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import HURTING
from ebbtide.moves.params import Names
from ebbtide.moves.questions import Choice, Option
from ebbtide.moves.words import Word
from ebbtide.refusal import Refusal
from ebbtide.rules.common.targets import COMBATANT, away, fallen

ONTO = Names(name="onto", keyword="onto", label="Whom a triggered power falls on", only=(*HURTING, "set"))


def in_turn_order(state: State) -> list[Combatant]:
    """Without a fight, those present."""
    if state.fight is None:
        return list(state.present)
    return [one for who in state.fight.fighters if (one := state.find(who))]


def out_of_reach(owner: Combatant, power: Power, target: Combatant) -> str:
    """Return why the power cannot be aimed at them, or nothing. The fallen can be helped, by name."""
    friendly = on_party_side(owner) == on_party_side(target)
    if power.targets == "self":
        return "" if target.id == owner.id else f"{power.name} falls on {owner.name} alone."
    if power.targets in ("enemy", "enemies"):
        return f"{power.name} is for an enemy, and {target.name} is not one." if friendly else fallen(target)
    if power.targets in ("ally", "allies") and not friendly:
        return f"{power.name} is for an ally, and {target.name} is not one."
    return away(target) if isinstance(target, Character) else ""


def candidates(state: State, owner: Combatant, power: Power) -> list[Combatant]:
    """In turn order, but where anyone may be chosen, the other side first."""
    everyone = in_turn_order(state)
    if all(one.id != owner.id for one in everyone):
        everyone.append(owner)
    if power.targets == "chosen":
        everyone.sort(key=lambda one: on_party_side(one) == on_party_side(owner))
    return [one for one in everyone if not out_of_reach(owner, power, one)]


def aim(table: MoveContext, who: int, power: Power, named: tuple[int, ...] = (), other: int = 0) -> tuple[int, ...]:
    """Return the targets, asking where there is a choice. With nobody to aim at there are none."""
    owner = table[who]
    if not power.is_aimed:
        return (who,)
    if named:
        return _checked(table, owner, power, named)
    if power.targets == "other":
        return (other,) if other else ()
    by_itself = power.when not in CAST_BY_CHOICE
    is_open = by_itself and power.targets in ("enemy", "ally", "chosen")
    if is_open and (names := table.ask.ahead_this_time(ONTO.keyword, 0)) is not None:
        found = (COMBATANT.read([Word(name, quoted=True)], table.state, {}, ())[0] for name in names)
        return _checked(table, owner, power, tuple(dict.fromkeys(found)))
    reached = candidates(table.state, owner, power)
    if power.targets in ("self", "enemies", "allies"):
        return tuple(one.id for one in reached if one.hp or power.targets == "self")
    if len(reached) < 2:
        return tuple(one.id for one in reached)
    # A trigger cannot be refused for want of a name, so it has someone to fall back on.
    first = next((one.id for one in reached if one.hp), reached[0].id)
    picked: tuple[int, ...] = table.ask(
        Choice(
            label=f"{power.name} on whom?",
            who=who,
            argument="" if by_itself else "targets",
            options=tuple(Option(one.id, one.name, f"{one.hp}/{one.max_hp} HP") for one in reached),
            many=(1, len(reached) if power.targets == "chosen" else 1),
            default=(first,) if by_itself else None,
        )
    )
    return picked


def _checked(table: MoveContext, owner: Combatant, power: Power, named: tuple[int, ...]) -> tuple[int, ...]:
    if len(named) > 1 and power.targets in ("enemy", "ally"):
        raise Refusal(f"{power.name} is for one {power.targets}.")
    for target in named:
        if reason := out_of_reach(owner, power, table[target]):
            raise Refusal(reason)
    return named
