"""Using powers: whether one is ready, paying for it, and its roll.

Uses of different powers are played together, stage by stage, so that what they have in common is worked out once.
"""

from collections.abc import Callable, Sequence

import numpy as np

from ebbtide.forecast.batch.attacks import NATURAL_20, roll_attack, roll_check, to_hit, to_reach, use_up, with_help
from ebbtide.forecast.batch.conditions import has
from ebbtide.forecast.batch.damage import aim_afresh, heal, hurt, set_off
from ebbtide.forecast.batch.fights import Fights
from ebbtide.forecast.batch.ranks import resource_checks
from ebbtide.forecast.batch.steps import roll_amounts, strike, take_steps
from ebbtide.forecast.batch.uses import Use, by_owner, joined
from ebbtide.forecast.plan.arrays import Cells, Flags, Numbers
from ebbtide.forecast.plan.library import Casting

# Plays what has been set off in these fights. A trigger has none: what it sets off waits for it to end.
Settle = Callable[[Fights, Numbers], None] | None


def is_ready(fights: Fights, casting: Casting, cell: Cells, among: Flags) -> Flags:
    """Whatever they can pay."""
    power = casting.power
    if power.needs:
        among = among & has(fights, power.needs, cell)
    if power.uses:
        among = among & (fights.uses[power.name][cell] < power.uses.count)
    if power.recharge or power.when == "below":
        among = among > fights.spent[power.name][cell]
    return among


def can_pay(fights: Fights, casting: Casting, cell: Cells, at: Cells, among: Flags, by_style: bool = True) -> Flags:
    """An enemy pays only HP. `by_style`, a character keeps their floor, and the HP under which they would mend."""
    cost, plan = casting.power.cost, fights.plan
    if cost.hp:
        kept = np.maximum(fights.mends_below[cell], 1) if by_style else 1
        among = among & (fights.hp[cell] - kept >= cost.hp)
    if not casting.by_character:
        return among
    for pool, price in casting.points:
        spare = fights.spare[pool][cell]
        among = among & ((spare if by_style else spare + fights.floors[pool][cell]) >= price)
    for good, price in casting.goods.items():
        goods = fights.goods[good.casefold()]
        among = among & (goods[cell] + goods[fights.party_cells :][at] >= price)
    if cost.checks and plan.top_rank:
        is_allowed = plan.tactics.style.abilities or not by_style
        among = among & (fights.class_rank[cell] > 0) if is_allowed else np.zeros_like(among)
    return among


def pay_for(fights: Fights, use: Use) -> None:
    """All but the Class checks."""
    casting, power, cell = use.casting, use.casting.power, use.cell
    for pool, price in casting.points if casting.by_character else ():
        fights.spare[pool][cell] -= price
    for good, price in casting.goods.items() if casting.by_character else ():
        goods = fights.goods[good.casefold()]
        own = np.minimum(goods.take(cell), price)
        goods[cell] -= own
        goods[fights.party_cells + use.at] -= price - own
    if power.cost.hp:
        fights.hp[cell] -= power.cost.hp
        fights.stir(cell)
        aim_afresh(fights, cell)
    if power.uses:
        fights.uses[power.name][cell] += 1
    if power.recharge:
        fights.spent[power.name][cell] = True


def play(fights: Fights, uses: Sequence[Use], settle: Settle) -> None:
    """They have been paid for. Either all of their owners are characters, or none is."""
    in_party = uses[0].casting.by_character
    for use in uses:
        if use.casting.feeds:
            use.drained = np.zeros(fights.count, np.int32)
    perform(fights, uses, in_party, settle)
    for use in uses:
        if use.drained is not None:
            heal(fights, use.cell, use.drained.take(use.at))
    if settle and fights.is_unsettled:
        settle(fights, joined([use.at for use in uses]))
    if in_party and fights.plan.top_rank and (uses := [use for use in uses if use.casting.power.cost.checks]):
        checks = by_owner(uses, [use.casting.power.cost.checks for use in uses], np.int32)
        cell = joined([use.cell for use in uses])
        resource_checks(fights, fights.class_rank, cell, fights.class_rank.take(cell), checks)


def perform(fights: Fights, uses: Sequence[Use], in_party: bool, settle: Settle = None) -> None:
    """Roll for the powers and take their steps."""
    attacks, spells, landed = list[Use](), list[Use](), list[Use]()
    for use in uses:
        roll = use.casting.power.roll
        if not roll:
            landed.append(roll_amounts(fights, use))
        elif roll.kind == "save":
            landed.append(_resist(fights, roll_amounts(fights, use)))
        elif roll.kind == "spell":
            spells.append(use)
        elif use.of is None:
            attacks.append(use)
        else:
            _attack_a_crowd(fights, use, in_party, settle)
    if spells:
        landed += _roll_spells(fights, spells, in_party)
    hits = _roll_attacks(fights, attacks, in_party) if attacks else []
    take_steps(fights, [*filter(None, landed), *hits])
    for hit in hits:
        _carry_extra(fights, hit)
        _follow_up(fights, hit)


def roll_saves(fights: Fights, cell: Numbers, total: Numbers, in_party: bool | None = None) -> Flags:
    total = with_help(fights, cell, total, in_party)
    if fights.diary:
        fights.diary.hold(cell)
    saved = roll_check(fights, cell, total, attack=False, in_party=in_party)[0]
    if fights.diary:
        fights.diary.release()
    return saved


def _resist(fights: Fights, use: Use) -> Use:
    """Each target saves. Returns the use as it then falls on them."""
    roll, steps = use.casting.power.roll, use.casting.power.steps
    assert roll
    total = to_reach(fights, use.whom, roll.against, roll.stat, "saves")
    saved = roll_saves(fights, use.whom, total, fights.plan.is_on_party(use.casting))
    if roll.half and any(step.do in ("damage", "drain") and step.to != "self" for step in steps):
        use.halved = saved
        return use
    return use.where(~saved)


def _roll_spells(fights: Fights, uses: list[Use], in_party: bool) -> list[Use]:
    """Returns those that work, with their amounts."""
    cell = joined([use.cell for use in uses])
    against = by_owner(uses, [roll.against for use in uses if (roll := use.casting.power.roll)], fights.kind)
    total = to_reach(fights, cell, against, "spirit", "checks")
    if (boost := use_up(fights, "boost", cell, in_party)) is not None:
        total -= boost
    success, face = roll_check(fights, cell, with_help(fights, cell, total, in_party), attack=False, in_party=in_party)
    critical, start, working = face == NATURAL_20, 0, []
    for use in uses:
        theirs = slice(start, start := start + len(use.cell))
        use.critical = use.spread(critical[theirs])
        if worked := use.where(use.spread(success[theirs])):
            working.append(roll_amounts(fights, worked))
    return working


def _roll_attacks(fights: Fights, uses: list[Use], in_party: bool) -> list[Use]:
    """On one target each. Returns those that hit, with the amounts of the steps that fall on their targets."""
    cell, whom = joined([use.cell for use in uses]), joined([use.whom for use in uses])
    total = to_hit(fights, cell, whom, in_party)
    if any(bonuses := [roll.bonus for use in uses if (roll := use.casting.power.roll)]):
        total -= by_owner(uses, bonuses, fights.kind)
    swing = roll_attack(fights, cell, whom, total, in_party)
    cell, whom, at = cell.take(swing.hit), whom.take(swing.hit), joined([use.at for use in uses]).take(swing.hit)
    set_off(fights, "hit", cell, whom)
    owners, start, hits = 0, 0, []
    for use in uses:
        owners += len(use)
        theirs = slice(start, start := int(swing.hit.searchsorted(owners)))
        if theirs.stop > theirs.start:
            pierces = swing.pierces if isinstance(swing.pierces, bool) else swing.pierces[theirs]
            extra = [(cup, when[theirs]) for cup, when in swing.extra]
            hit = Use(use.casting, cell[theirs], at[theirs], whom[theirs], None, swing.critical[theirs], pierces, extra)
            hits.append(roll_amounts(fights, hit, use.casting.each))
    return hits


def _attack_a_crowd(fights: Fights, use: Use, in_party: bool, settle: Settle) -> None:
    hit_anyone, to_come = np.zeros(fights.count, np.bool_), np.bincount(use.spread(use.at), minlength=fights.count)
    for wave in use.in_waves():
        to_come[wave.at] -= 1
        # What one hit set off may have felled the owner.
        able = wave.where(fights.hp.take(wave.cell) > 0) if settle else wave
        for hit in _roll_attacks(fights, [able], in_party) if able else ():
            hit_anyone[hit.at] = True
            take_steps(fights, [hit])
            _carry_extra(fights, hit)
            if settle:
                settle(fights, hit.at[to_come.take(hit.at) > 0])
    _follow_up(fights, use.on_owners().where(hit_anyone.take(use.at)))


def _carry_extra(fights: Fights, hit: Use) -> None:
    """An attack that deals nothing of its own still carries the dice that were readied for it."""
    if not hit.extra or "targets" in hit.casting.hits:
        return
    if carrying := hit.where(np.logical_or.reduce([when > 0 for _, when in hit.extra])):
        hurt(fights, strike(fights, carrying, ()))


def _follow_up(fights: Fights, hit: Use) -> None:
    """The steps that fall on an attacker who has hit anyone."""
    if hit.casting.once and hit:
        take_steps(fights, [roll_amounts(fights, hit.on_owners(), hit.casting.once)])
