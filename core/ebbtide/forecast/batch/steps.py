"""What each step of a power does, once its targets and its amounts are known."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct

from ebbtide.dice.expression import Dice
from ebbtide.forecast.batch import conditions
from ebbtide.forecast.batch.attacks import roll_extra
from ebbtide.forecast.batch.damage import Blow, heal, land
from ebbtide.forecast.batch.fights import NO_ONE, Crowded, Fights, waves
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.plan.library import Casting
from ebbtide.model.character import POOLS
from ebbtide.model.library import damage_type
from ebbtide.model.power import Step

# By the index of their step, each with a number for every owner.
Amounts = dict[int, Numbers]


class Reach(Struct):
    """The targets of a power: `whom` is their cells, and `of` indexes the owner of each. It may be a `crowd`.

    The rest says how it reached each of them.
    """

    of: Numbers
    whom: Numbers
    crowd: bool = False
    critical: Flags | None = None
    halved: Flags | None = None
    pierces: Flags | bool = False
    extra: list[tuple[Dice, Numbers]] = []

    def only(self, these: Numbers, crowd: bool | None = None) -> "Reach":
        return Reach(
            self.of.take(these),
            self.whom.take(these),
            self.crowd if crowd is None else crowd,
            None if self.critical is None else self.critical.take(these),
            None if self.halved is None else self.halved.take(these),
            self.pierces if isinstance(self.pierces, bool) else self.pierces.take(these),
            [(dice, when.take(these)) for dice, when in self.extra],
        )

    def in_waves(self) -> Iterator["Reach"]:
        """With one target for each owner at most."""
        return (self.only(these, crowd=False) for these in waves(self.of)) if self.crowd else iter([self])


def one_each(whom: Numbers) -> Reach:
    return Reach(np.arange(len(whom)), whom)


def roll_amounts(fights: Fights, casting: Casting, indexes: Sequence[int], cell: Numbers) -> Amounts:
    cups = {index: casting.amounts[index] for index in indexes if index in casting.amounts}
    return {i: fights.dice.pour(cup, None if cup.is_uniform else fights.who(cell), cell) for i, cup in cups.items()}


def take_steps(
    fights: Fights, casting: Casting, indexes: Sequence[int], cell: Numbers, amounts: Amounts, reached: Reach
) -> Numbers:
    """In order, each on everyone reached. Those that happen once fall on the owners. Returns what each drained."""
    steps, drained = casting.power.steps, np.zeros(len(cell), np.int32)
    for index in indexes:
        step = steps[index]
        reach = one_each(cell) if step.happens_once else reached
        if step.do == "drain":
            amount = np.maximum(amounts[index], 0).take(reach.of)
            lost = _drain(fights, casting, step, reach.whom, amount if reach.halved is None else amount >> reach.halved)
            if casting.feeds:
                np.add.at(drained, reach.of, lost)
            continue
        parts = [other for other in indexes if (steps[other].do, steps[other].to) == ("damage", step.to)]
        if step.do == "damage" and index != parts[0]:
            continue
        if step.do != "damage" and reach.halved is not None:
            reach = reach.only((~reach.halved).nonzero()[0])
        # What befalls one target can put out an aura that the next one has.
        is_entangled = fights.plan.shares_auras or (fights.plan.auras and not casting.harms)
        for some in reach.in_waves() if is_entangled and step.do in ("damage", "apply") else [reach]:
            if not len(some.whom):
                continue
            if step.do == "damage":
                strike(fights, casting, parts, cell, amounts, some)
            else:
                amount = np.maximum(amounts[index], 0).take(some.of) if step.amount else some.of
                _take(fights, step, cell.take(some.of), some.whom, amount)
    return drained


def strike(
    fights: Fights, casting: Casting, indexes: Sequence[int], cell: Numbers, amounts: Amounts, reach: Reach
) -> None:
    steps, parts = casting.power.steps, dict[str, Numbers]()
    for index in indexes:
        kind = damage_type(steps[index].type)
        parts[kind] = parts.get(kind, 0) + amounts[index].take(reach.of)
    by = cell.take(reach.of)
    if reach.extra:
        parts[""] = parts.get("", 0) + roll_extra(fights, by, reach.extra)
    is_nobody = casting.ticks or not casting.source[0]
    by = np.full(len(by), NO_ONE) if is_nobody else np.where(by == reach.whom, NO_ONE, by)
    if "damage" in fights.numbers and not is_nobody:
        parts[next(iter(parts))] += fights.numbers["damage"].take(by) * (by != NO_ONE)
    pierces = any(steps[index].piercing for index in indexes) or reach.pierces
    critical = None if reach.critical is None else reach.critical.nonzero()[0]
    with fights.one_by_one(reach.whom):
        land(fights, reach.whom, parts, Blow(by, casting.source, critical, reach.halved, pierces, casting.ticks))


def _take(fights: Fights, step: Step, owner: Numbers, cell: Numbers, amount: Numbers) -> None:
    if step.do == "heal":
        heal(fights, cell, amount)
    elif step.do == "restore":
        theirs = cell < fights.party_cells
        _restore(fights, step, cell[theirs], amount[theirs])
    elif step.do == "apply":
        ending = None
        if step.rounds:
            ending = conditions.for_rounds(fights, cell, step.rounds)
        elif step.until in ("turn start", "turn end"):
            ending = conditions.until_next_turn(fights, owner, step.until == "turn end")
        conditions.give(fights, fights.plan.known.mark_named(step.condition), cell, ending)
    elif step.do == "clear":
        conditions.clear(fights, step.condition, cell)
    elif step.do == "summon":
        friendly = fights.plan.friendly.take(fights.who(cell))
        if "summoned" in fights.lately:
            amount = amount * ~fights.in_this_move("summoned", cell)
        for side in (False, True):
            these = ((friendly == side) & (amount > 0)).nonzero()[0]
            if len(these) and (step.enemy, side) in fights.plan.lineup.reserves:
                _summon(fights, (step.enemy, side), cell.take(these), amount.take(these))


def _drain(fights: Fights, casting: Casting, step: Step, cell: Numbers, amount: Numbers) -> Numbers:
    """Returns the points that each really lost. An empty pool is passed over for the lowest."""
    taken = np.zeros(len(cell), np.int32)
    these = (cell < fights.party_cells).nonzero()[0]
    cell, amount = cell.take(these), amount.take(these)
    if step.pool == "class":
        fights.class_rank[cell] = np.maximum(fights.class_rank.take(cell) - amount, 0)
        return taken
    pools = pools_named(step)
    points = np.stack([fights.points(pool, cell) for pool in pools])
    lost = np.minimum(points, amount) * _picked(step, points, points > 0)
    for pool, loss in zip(pools, lost, strict=True):
        fights.spare[pool][cell] -= loss
    taken[these] = lost.sum(axis=0)
    fights.drain_by[casting.source] += int(taken.sum())
    return taken


def _restore(fights: Fights, step: Step, cell: Numbers, amount: Numbers) -> None:
    """The highest and the lowest are among those that are not full."""
    if step.pool == "class":
        fights.class_rank[cell] = np.minimum(fights.class_rank.take(cell) + amount, fights.plan.top_rank)
        return
    pools = pools_named(step)
    points = np.stack([fights.points(pool, cell) for pool in pools])
    missing = fights.plan.maxima[pools].take(fights.who(cell), axis=1) - points
    for pool, gain in zip(pools, np.minimum(missing, amount) * _picked(step, points, missing > 0), strict=True):
        fights.spare[pool][cell] += gain
        fights.restored[pool][cell] += gain


def pools_named(step: Step) -> list[int]:
    return [row for row, pool in enumerate(POOLS) if step.pool not in POOLS or step.pool == pool]


def _picked(step: Step, points: Numbers, among: Flags) -> Flags | bool:
    """Of equal pools, the first on the sheet."""
    if step.pool not in ("highest", "lowest"):
        return True
    keys = np.where(among, -points if step.pool == "highest" else points, 1 << 24) * 4
    keys += np.arange(len(POOLS), dtype=np.int32)[:, None]
    picked: Flags = keys == keys.min(axis=0)
    return picked


def _summon(fights: Fights, summons: tuple[str, bool], cell: Numbers, wanted: Numbers) -> None:
    """They act right after the turn that the owner is in, or else after the next one."""
    plan, order, at = fights.plan, fights.order, fights.at(cell)
    reserve, used = plan.lineup.reserves[summons], fights.summoned[summons].take(at)
    if (used + wanted).max() > len(reserve):
        raise Crowded(summons)
    fights.summoned[summons][at] = used + wanted
    turn = order.turn.take(at).astype(np.intp)
    is_up = (turn >= 0) & (plan.sitters.take(turn) == fights.who(cell))
    leader = np.where(is_up, turn, order.next_seat(cell)[0])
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
    fights.retarget(at)
    if plan.auras:
        conditions.light_auras(fights, at)
