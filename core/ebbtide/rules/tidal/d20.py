"""The d20 roll that attacks, checks, spells, saves and the Forge all share."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.dice.notation import parse_dice
from ebbtide.model.character import Character
from ebbtide.model.in_force import roll_modifiers
from ebbtide.model.names import signed
from ebbtide.model.power import Edge
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Result
from ebbtide.moves.questions import Roll
from ebbtide.rules.common.edges import d20_with
from ebbtide.rules.common.effects import use_up
from ebbtide.rules.tidal.overclocks import use_sure_critical
from ebbtide.rules.tidal.pools import offer

NATURAL_19, NATURAL_20, OVERCLOCK = "natural 19", "natural 20", "overclock"

Bonus = tuple[str, int]


class Check(Struct, frozen=True):
    """A roll against a number. `extra` are dice that add to it, by name.

    A total of `excels_from` or more is a better success. An attack that is `sure` is a critical on any face but 1.
    """

    who: int
    label: str
    bonuses: tuple[Bonus, ...]
    target: int
    kind: Literal["check", "attack", "spell", "forge", "save"] = "check"
    edges: frozenset[Edge] = frozenset()
    extra: tuple[tuple[str, str], ...] = ()
    excels_from: int = 0
    sure: bool = False


def roll_check(table: MoveContext, check: Check) -> Result:
    """Roll it with whatever help is waiting, offering each reaction at its moment."""
    check = _with_effects(table, check)
    result = _attempt(table, check)
    if not result.success and check.kind == "forge":
        reroll = table.rules.tidal.enhancements["reroll"]
        if paid := offer(
            table, check.who, "reroll", reroll, f"{result.working}. Roll the d20 again; the new one stands"
        ):
            table.say(check.who, "rerolls the d20.", f"{result.working} · {paid}")
            result = _attempt(table, check)
    if not result.success and (paid := _surge(table, check.who, result)):
        table.say(check.who, "surges for a second try.", f"{result.working} · {paid}")
        result = _attempt(table, check)
    return result


def roll_total(table: MoveContext, check: Check) -> Result:
    """For an opposed check. With no number to fail against, there is no second try, and a 20 is only a 20."""
    check = _with_effects(table, check)
    terms = [f"{signed(amount)} {name}" for name, amount in check.bonuses]
    detail = " · ".join([*sorted(edge.title() for edge in check.edges), *terms])
    added = sum(amount for _, amount in check.bonuses)
    roll = Roll(label=check.label, who=check.who, dice=d20_with(check.edges), detail=detail, added=added)
    face = table.ask.throw(roll).total or 0
    extra = [(name, table.ask.roll(parse_dice(dice), name, check.who)) for name, dice in check.extra]
    terms += [f"{signed(amount)} {name}" for name, amount in extra]
    total = face + added + sum(amount for _, amount in extra)
    return Result(True, " ".join([f"d20 {face}", *terms]), total=total)


def _with_effects(table: MoveContext, check: Check) -> Check:
    bonuses = [bonus for bonus in check.bonuses if bonus[1]]
    bonuses += roll_modifiers(table.state, table[check.who], check.kind)
    if helps := use_up(table, check.who, "help"):
        largest = max(helps, key=lambda effect: effect.amount)
        bonuses.append((f"from {largest.giver}", largest.amount))
    if check.kind in ("spell", "forge"):
        bonuses += [(effect.name, effect.amount) for effect in use_up(table, check.who, "boost")]
    edges = check.edges
    if check.kind == "attack" and use_up(table, check.who, "advantage"):
        edges |= {"advantage"}
    sure = check.kind == "attack" and use_sure_critical(table, check.who)
    return replace(check, bonuses=tuple(bonuses), edges=edges, sure=sure)


def _surge(table: MoveContext, who: int, result: Result) -> str:
    roller, surge = table[who], table.rules.tidal.spends["surge"]
    used = isinstance(roller, Character) and roller.tidal.surged
    barred = f"{roller.name} has used {surge.name} in this scene." if used else ""
    paid = offer(table, who, "surge", surge, f"{result.working}. Roll it all again, once a scene", barred=barred)
    if paid:
        table.write(who, ("tidal", "surged"), True)
    return paid


def _attempt(table: MoveContext, check: Check) -> Result:
    is_attack = check.kind == "attack"
    exceeds = is_attack and not table.rules.tidal.attack_meets_evasion
    bonus = sum(amount for _, amount in check.bonuses)
    needed = check.target + exceeds - bonus
    goal = f"{'beat' if exceeds else 'reach'} {check.target}"
    goal = "beat a natural 1, being Overclocked" if check.sure else goal
    goal += f", or {check.excels_from} to Overclock" * bool(check.excels_from)
    terms = [f"{signed(amount)} {name}" for name, amount in check.bonuses]
    passed, failed = ("hit", "miss") if is_attack else ("success", "failure")

    def read(face: int) -> str:
        if check.excels_from and face > 1 and face + bonus >= check.excels_from and (face >= needed or face == 20):
            return OVERCLOCK
        if face == 20 or (check.sure and face > 1):
            return NATURAL_20
        if face == 19 and is_attack:
            return NATURAL_19
        return passed if face > 1 and face >= needed else failed

    roll = Roll(
        label=check.label,
        who=check.who,
        dice=d20_with(check.edges),
        added=bonus,
        detail=" · ".join(
            [
                *sorted(edge.title() for edge in check.edges),
                *terms,
                *(f"+{dice} {name}" for name, dice in check.extra),
                goal,
            ]
        ),
    )
    if check.extra:
        # What the d20 needs is not known until the other dice are seen.
        face = table.ask.throw(roll).total
        for name, dice in check.extra:
            amount = table.ask.roll(parse_dice(dice), name, check.who)
            terms.append(f"{signed(amount)} {name}")
            bonus, needed = bonus + amount, needed - amount
        outcome = read(face or 0)
    else:
        good = (passed, OVERCLOCK, NATURAL_20, *[NATURAL_19] * (needed <= 19))
        rolled = table.ask.throw(replace(roll, read=read, good=good, aim="to hit" if is_attack else "to succeed"))
        outcome, face = rolled.outcome, rolled.total or {NATURAL_19: 19, NATURAL_20: 20}.get(rolled.outcome)
    if face is None:
        working = f"Called as a {outcome}"
    else:
        natural = "Natural " if face in (1, 20) else ""
        working = f"{natural}{' '.join([str(face), *terms])}{f' = {face + bonus}' if terms else ''}, to {goal}"
    if outcome == OVERCLOCK:
        return Result(True, working, excels=True)
    if outcome == NATURAL_19:
        return _analyse(table, check.who, Result(needed <= 19, working))
    return _critical(table, working) if outcome == NATURAL_20 else Result(outcome != failed, working)


def _critical(table: MoveContext, working: str) -> Result:
    return Result(True, working, critical=True, multiplier=table.rules.tidal.critical_multiplier)


def _analyse(table: MoveContext, who: int, result: Result) -> Result:
    analysis = table.rules.tidal.spends["critical"]
    detail = f"The 19 becomes a natural 20: a hit for {table.rules.tidal.critical_multiplier} × the damage"
    if paid := offer(table, who, "critical", analysis, detail):
        table.say(who, f"uses {analysis.name}: the 19 is a natural 20.", paid)
        return _critical(table, result.working)
    return result
