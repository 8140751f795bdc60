"""What each step of a power does, once its targets and its amounts are known."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from ebbtide.forecast.batch import conditions, timers
from ebbtide.forecast.batch.attacks import roll_extra, weapon_blow
from ebbtide.forecast.batch.damage import Blow, heal, hurt, hurt_together, one_hit
from ebbtide.forecast.batch.fights import NO_ONE, Crowded, Fights
from ebbtide.forecast.batch.pools import drain, restore
from ebbtide.forecast.batch.sides import retarget
from ebbtide.forecast.batch.uses import Use, joined
from ebbtide.forecast.plan.arrays import Cup, Numbers
from ebbtide.model.library import damage_type
from ebbtide.model.power import Step


class _PutBy(Struct):
    """What the steps of several powers do to HP, to be done all at once."""

    on_foes: list[Blow] = []
    on_party: list[Blow] = []
    healing: list[tuple[Numbers, Numbers]] = []


def roll_amount(fights: Fights, cup: Cup, cell: Numbers) -> Numbers:
    return fights.dice.pour(cup, None if cup.is_uniform else fights.who(cell), cell)


def roll_amounts(fights: Fights, use: Use, steps: Sequence[int] | None = None) -> Use:
    """For these of its steps, or else for all. They are then the ones to be taken."""
    cups = use.casting.amounts
    use.steps = range(len(use.casting.power.steps)) if steps is None else steps
    use.amounts = {index: roll_amount(fights, cups[index], use.cell) for index in use.steps if index in cups}
    return use


def take_steps(fights: Fights, uses: Sequence[Use]) -> None:
    """In order, each on everyone reached. Those that happen once fall on the owners."""
    for turn in range(max([len(use.steps) for use in uses], default=0)):
        later = _PutBy()
        for use in uses:
            if turn < len(use.steps):
                _take_step(fights, use, use.steps[turn], later)
        for blows in filter(None, (later.on_foes, later.on_party)):
            hurt_together(fights, blows)
        if later.healing:
            heal(fights, *map(joined, zip(*later.healing, strict=True)))


def strike(fights: Fights, use: Use, indexes: Sequence[int]) -> Blow:
    """These steps are one hit."""
    casting, steps, parts = use.casting, use.casting.power.steps, dict[str, Numbers]()
    for index in indexes:
        kind, amount = damage_type(steps[index].type), use.spread(use.amounts[index])
        parts[kind] = parts[kind] + amount if kind in parts else amount.copy()
    by = use.spread(use.cell)
    if use.extra:
        roll_extra(fights, by, use.extra, parts.setdefault("", np.zeros(len(by), np.int32)))
    on_party = None if use.whom is use.cell else fights.plan.is_on_party(casting)
    if casting.ticks or not casting.source[0]:
        by = np.full(len(by), NO_ONE)
    else:
        if on_party is None:
            by = np.where(by == use.whom, NO_ONE, by)
        if "damage" in fights.numbers:
            parts[next(iter(parts))] += fights.numbers["damage"].take(by) * (by != NO_ONE)
    pierces = any(steps[index].piercing for index in indexes) or use.pierces
    damage = one_hit(fights, use.whom, parts, use.critical, use.halved)
    return Blow(use.whom, use.spread(use.at), damage, by, casting.source, pierces, casting.ticks, on_party)


def _take_step(fights: Fights, use: Use, index: int, later: _PutBy) -> None:
    casting, plan = use.casting, fights.plan
    if casting.is_weapon:
        blow = weapon_blow(fights, use.cell, use.at, use.whom, use, on_party=not casting.friendly)
        (later.on_party if blow.on_party else later.on_foes).append(blow)
        return
    step = casting.power.steps[index]
    if step.happens_once:
        use = use.on_owners()
    if step.do == "drain":
        amount = use.spread(np.maximum(use.amounts[index], 0))
        drain(fights, use, step, amount if use.halved is None else amount >> use.halved)
        return
    if step.do == "say" or (step.do == "damage" and index != casting.hits[step.to][0]):
        return
    if step.do != "damage" and use.halved is not None and not (use := use.where(~use.halved)):
        return
    # What befalls one target can put out an aura that the next one has.
    is_entangled = step.do in ("damage", "apply") and (plan.shares_auras or (plan.auras and not casting.harms))
    for some in use.in_waves() if is_entangled else (use,):
        if step.do == "damage":
            blow = strike(fights, some, casting.hits[step.to])
            if is_entangled or blow.on_party is None:
                hurt(fights, blow)
            else:
                (later.on_party if blow.on_party else later.on_foes).append(blow)
        elif step.do == "heal":
            later.healing.append((some.whom, some.spread(np.maximum(some.amounts[index], 0))))
        elif step.do == "apply":
            conditions.give(fights, plan.known.mark_named(step.condition), some.whom, _ending(fights, some, step))
        elif step.do == "clear":
            conditions.clear(fights, step.condition, some.whom)
        else:
            _give_amounts(fights, step, some.whom, some.spread(np.maximum(some.amounts[index], 0)))


def _ending(fights: Fights, use: Use, step: Step) -> timers.Ending | None:
    ending = None
    if step.rounds:
        ending = timers.for_rounds(fights, use.at, step.rounds)
    elif step.until in ("turn start", "turn end"):
        ending = timers.until_next_turn(fights, use.cell, use.at, step.until == "turn end")
    return ending if ending is None or use.of is None else ending.take(use.of)


def _give_amounts(fights: Fights, step: Step, cell: Numbers, amount: Numbers) -> None:
    if step.do == "restore":
        restore(fights, step, cell, amount)
    elif step.do == "summon":
        friendly = fights.plan.friendly.take(fights.who(cell))
        if "summoned" in fights.lately:
            amount = amount * ~fights.in_this_move("summoned", cell)
        for side in (False, True):
            these = ((friendly == side) & (amount > 0)).nonzero()[0]
            if len(these) and (step.enemy, side) in fights.plan.lineup.reserves:
                _summon(fights, (step.enemy, side), cell.take(these), amount.take(these))


def _summon(fights: Fights, summons: tuple[str, bool], cell: Numbers, wanted: Numbers) -> None:
    """They act right after the turn that the owner is in, or else after the next one."""
    plan, order, at = fights.plan, fights.order, fights.at(cell)
    reserve, used = plan.lineup.reserves[summons], fights.summoned[summons].take(at)
    if (used + wanted).max() > len(reserve):
        raise Crowded(summons)
    fights.summoned[summons][at] = used + wanted
    turn = order.turn.take(at).astype(np.intp)
    is_up = (turn >= 0) & (plan.sitters.take(turn) == fights.who(cell))
    leader = np.where(is_up, turn, order.next_seat(cell, at)[0])
    for number in range(int(wanted.max())):
        these = (wanted > number).nonzero()[0]
        who = reserve.start + used.take(these) + number
        leader[these] = order.seat_after(leader.take(these), who, at.take(these))
        new = who * fights.count + at.take(these)
        fights.hp[new] = fights.max_hp.take(new)
        # They set nothing off in the move that brings them.
        if plan.is_eventful:
            fights.lately["summoned"][new] = fights.now()
            fights.stir(new)
    for index, _, script in fights.diary.watched(cell) if fights.diary else ():
        script.summon(reserve[used[index] : used[index] + wanted[index]])
    retarget(fights, at)
    if plan.auras:
        conditions.light_auras(fights, at)
