"""Taking up a fight as it stands, or starting one."""

import numpy as np

from ebbtide.forecast.batch import conditions
from ebbtide.forecast.batch.fights import Fights
from ebbtide.forecast.batch.sides import regroup, retarget
from ebbtide.forecast.batch.timers import ending_at
from ebbtide.forecast.batch.triggers import fire, settle
from ebbtide.forecast.batch.upkeep import bring_on
from ebbtide.forecast.plan.arrays import Numbers
from ebbtide.forecast.plan.lineup import NOBODY
from ebbtide.model.character import Character
from ebbtide.model.effect import Effect


def open_fights(fights: Fights) -> None:
    """Up to the top of the first round, or to the very moment of a running fight."""
    plan, at = fights.plan, fights.every
    fights.fit_to_hp()
    fight = plan.lineup.fight
    for who, fighter in enumerate(plan.fighters):
        if one := fighter.now:
            cell = who * fights.count + at
            for effect in fighter.effects:
                _take_up(fights, cell, effect)
            for name, usage in one.used.items():
                fights.spent[name][cell] = usage.spent
                if not isinstance(one, Character):
                    fights.uses[name][cell] = usage.times
            if isinstance(one, Character):
                fights.surged[cell] = one.tidal.surged
    if len(short := (fights.rows(fights.hp)[: plan.party] == 0).any(axis=0).nonzero()[0]):
        regroup(fights, short)
    if plan.has_lines:
        watched = ((plan.watched.nonzero()[0] * fights.count)[:, None] + at).ravel()
        fights.draw_lines(watched)
        fights.stir_if_low(watched)
    if plan.auras:
        conditions.light_auras(fights, at)
    if fight:
        retarget(fights, at)
        for seat in plan.seats:
            if (
                seat.place
                and seat.who != NOBODY
                and fight.round in (seat.place.acted, seat.place.early, seat.place.ended)
            ):
                fights.rows(fights.acted)[seat.who] = fight.round
        return
    for _, _, script in fights.diary.watched(at) if fights.diary else ():
        script.line(None, "start", "")
    bring_on(fights, at)
    if fights.any_stirred or "fight start" in plan.kits_for:
        _fight_starts(fights, at)


def _fight_starts(fights: Fights, at: Numbers) -> None:
    is_here = np.array([0 <= fighter.arrives <= 1 for fighter in fights.plan.fighters])
    for cell in fights.order.ranked(None, at).T.copy():
        cell = cell[is_here.take(fights.who(cell)) & (fights.max_hp.take(cell) > 0)]
        fire(fights, cell, "fight start")
        settle(fights, fights.at(cell))


def _take_up(fights: Fights, cell: Numbers, effect: Effect) -> None:
    plan = fights.plan
    if mark := plan.known.mark_of(effect):
        ends = plan.lineup.ending(effect.until, plan.seats, plan.last_round + 2)
        ending = ends and ending_at(fights, ends[0], np.full(len(cell), ends[1]), ends[2])
        conditions.place(fights, mark, cell, ending, effect.stacks)
    elif effect.kind == "damage":
        target = plan.lineup.number_of(effect.target)
        if not effect.target or target != NOBODY:
            against = target * fights.count + fights.every if effect.target else None
            fights.ready_dice((effect.key, effect.dice, effect.target), cell, against)
    elif effect.kind == "boost":
        fights.waiting["boost"][cell] += effect.amount
    elif effect.kind == "help":
        had = fights.waiting["help"][cell[0]]
        fights.waiting["help"][cell] = max(had, effect.amount) if had else effect.amount
    elif effect.kind in ("advantage", "pierce"):
        fights.waiting[effect.kind][cell] = 1
