"""Using a power: whether it is ready, paying for it, and its roll."""

from collections.abc import Callable

import numpy as np

from ebbtide.forecast.batch.attacks import NATURAL_20, roll_attack, roll_check, to_hit, use_up, with_help
from ebbtide.forecast.batch.conditions import has
from ebbtide.forecast.batch.damage import aim_afresh, heal, resource_checks, set_off
from ebbtide.forecast.batch.fights import Fights
from ebbtide.forecast.batch.steps import Reach, roll_amounts, strike, take_steps
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.plan.library import Casting

# Plays what has been set off in these fights. A trigger has none: what it sets off waits for it to end.
Settle = Callable[[Fights, Numbers], None] | None


def is_ready(fights: Fights, casting: Casting, cell: Numbers) -> Flags:
    """Whatever they can pay."""
    power = casting.power
    ready = has(fights, power.needs, cell) if power.needs else cell >= 0
    if power.uses:
        ready &= fights.uses[power.name].take(cell) < power.uses.count
    if power.recharge or power.when == "below":
        ready &= fights.spent[power.name].take(cell) == 0
    return ready


def can_pay(fights: Fights, casting: Casting, cell: Numbers, in_party: bool, by_style: bool = True) -> Flags:
    """An enemy pays only HP. `by_style`, a character keeps their floor, and the HP under which they would mend."""
    cost, plan = casting.power.cost, fights.plan
    able = cell >= 0
    if cost.hp:
        kept = np.maximum(plan.mends_below.take(fights.who(cell)), 1) if by_style else 1
        able &= fights.hp.take(cell) - cost.hp >= kept
    if not in_party:
        return able
    for pool, price in casting.points:
        able &= (fights.spare[pool].take(cell) if by_style else fights.points(pool, cell)) >= price
    for good, price in casting.goods.items():
        goods = fights.goods[good.casefold()]
        able &= goods.take(cell) + goods.take(fights.party_cells + fights.at(cell)) >= price
    if cost.checks and plan.top_rank:
        able &= (fights.class_rank.take(cell) > 0) & (plan.tactics.style.abilities or not by_style)
    return able


def pay_for(fights: Fights, casting: Casting, cell: Numbers, in_party: bool) -> None:
    """All but the Class checks."""
    power = casting.power
    for pool, price in casting.points if in_party else ():
        fights.spare[pool][cell] -= price
    for good, price in casting.goods.items() if in_party else ():
        goods = fights.goods[good.casefold()]
        own = np.minimum(goods.take(cell), price)
        goods[cell] -= own
        goods[fights.party_cells + fights.at(cell)] -= price - own
    if power.cost.hp:
        fights.hp[cell] -= power.cost.hp
        fights.stir(cell)
        aim_afresh(fights, cell)
    if power.uses:
        fights.uses[power.name][cell] += 1
    if power.recharge:
        fights.spent[power.name][cell] = 1


def play(fights: Fights, casting: Casting, cell: Numbers, reach: Reach, in_party: bool, settle: Settle) -> None:
    """It has been paid for, and every owner has a target."""
    drained = perform(fights, casting, cell, reach, in_party, settle)
    if casting.feeds:
        heal(fights, cell, drained)
    if settle:
        settle(fights, fights.at(cell))
    if in_party and (checks := casting.power.cost.checks) and len(cell := cell[fights.class_rank.take(cell) > 0]):
        resource_checks(fights, fights.class_rank, cell, np.full(len(cell), checks))


def perform(
    fights: Fights, casting: Casting, cell: Numbers, reach: Reach, in_party: bool | None, settle: Settle = None
) -> Numbers:
    """Roll for a power and take its steps. Returns the points that each owner drained."""
    roll, everything = casting.power.roll, range(len(casting.power.steps))
    drained = np.zeros(len(cell), np.int32)
    if roll and roll.kind == "attack":
        _attack(fights, casting, cell, reach, in_party, settle)
        return drained
    these = np.arange(len(cell))
    if roll and roll.kind == "spell":
        total = roll.against - fights.plan.stat("spirit").take(fights.who(cell)) - fights.number("checks", cell)
        if (boost := use_up(fights, "boost", cell, in_party)) is not None:
            total -= boost
        success, face = roll_check(
            fights, cell, with_help(fights, cell, total, in_party), attack=False, in_party=in_party
        )
        reach = Reach(reach.of, reach.whom, reach.crowd, critical=(face == NATURAL_20).take(reach.of))
        these, reach = narrowed(len(cell), reach.only(success.take(reach.of).nonzero()[0]))
        cell = cell.take(these)
    amounts = roll_amounts(fights, casting, everything, cell)
    if roll and roll.kind == "save":
        saved = save(fights, reach.whom, roll.against, roll.stat)
        steps = casting.power.steps
        if roll.half and any(step.do in ("damage", "drain") and step.to != "self" for step in steps):
            reach = Reach(reach.of, reach.whom, reach.crowd, halved=saved)
        else:
            these, reach = narrowed(len(cell), reach.only((~saved).nonzero()[0]))
            cell, amounts = cell.take(these), {index: amount.take(these) for index, amount in amounts.items()}
    if len(cell):
        drained[these] = take_steps(fights, casting, everything, cell, amounts, reach)
    return drained


def save(fights: Fights, cell: Numbers, against: int, stat: str) -> Flags:
    total = against - fights.plan.stat(stat).take(fights.who(cell)) - fights.number("saves", cell)
    with fights.one_by_one(cell):
        return roll_check(fights, cell, with_help(fights, cell, total, None), attack=False, in_party=None)[0]


def narrowed(owners: int, reach: Reach) -> tuple[Numbers, Reach]:
    """The indexes of the owners who have a target, and the reach with those owners numbered afresh."""
    if not reach.crowd and len(reach.of) == owners:
        return reach.of, reach
    has_one = np.zeros(owners, np.bool_)
    has_one[reach.of] = True
    these = has_one.nonzero()[0]
    if len(these) < owners:
        numbers = np.empty(owners, np.intp)
        numbers[these] = np.arange(len(these))
        reach = Reach(numbers.take(reach.of), reach.whom, reach.crowd, reach.critical)
    return these, reach


def _attack(
    fights: Fights, casting: Casting, cell: Numbers, reach: Reach, in_party: bool | None, settle: Settle
) -> None:
    power = casting.power
    assert power.roll
    hit_anyone, to_come = np.zeros(len(cell), np.bool_), np.bincount(reach.of, minlength=len(cell))
    deals_damage = any(step.do == "damage" and step.to != "self" for step in power.steps)
    for wave in reach.in_waves():
        to_come[wave.of] -= 1
        if settle and reach.crowd:
            # What one hit set off may have felled the owner.
            wave = wave.only((fights.hp.take(cell.take(wave.of)) > 0).nonzero()[0])
        owners = cell.take(wave.of)
        swing = roll_attack(
            fights, owners, wave.whom, to_hit(fights, owners, wave.whom, in_party) - power.roll.bonus, in_party
        )
        if not len(swing.hit):
            continue
        of, whom = wave.of.take(swing.hit), wave.whom.take(swing.hit)
        hit_anyone[of], hitters = True, cell.take(of)
        set_off(fights, "hit", hitters, whom)
        critical = np.zeros(len(of), np.bool_)
        critical[swing.critical] = True
        hits = Reach(np.arange(len(of)), whom, False, critical, None, swing.pierces, swing.extra)
        take_steps(fights, casting, casting.each, hitters, roll_amounts(fights, casting, casting.each, hitters), hits)
        # An attack that deals nothing of its own still carries the dice that were readied for it.
        if swing.extra and not deals_damage and len(carried := np.flatnonzero(np.any([w for _, w in swing.extra], 0))):
            strike(fights, casting, (), hitters, {}, hits.only(carried))
        if settle and reach.crowd:
            settle(fights, fights.at(hitters[to_come.take(of) > 0]))
    if casting.once and len(cell := cell[hit_anyone]):
        take_steps(fights, casting, casting.once, cell, roll_amounts(fights, casting, casting.once, cell), reach)
