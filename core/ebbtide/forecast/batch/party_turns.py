"""A character's turn: mend, use free powers, take an action, then help whoever is next."""

import numpy as np

from ebbtide.forecast.batch import conditions
from ebbtide.forecast.batch.attacks import roll_attack, strike_with_weapon, to_hit
from ebbtide.forecast.batch.choosing import cast
from ebbtide.forecast.batch.fights import NO_TARGET, NONE, Fights
from ebbtide.forecast.batch.party_powers import choose_powers
from ebbtide.forecast.batch.party_spends import help_allies, mend, ready, ready_for
from ebbtide.forecast.batch.spending import buy, decide, offer
from ebbtide.forecast.batch.timers import ending_at
from ebbtide.forecast.batch.triggers import end_move
from ebbtide.forecast.batch.uses import Use
from ebbtide.forecast.plan.arrays import Flags, Numbers, rough_mean
from ebbtide.forecast.plan.expectations import chance_to_reach
from ebbtide.forecast.tactics import ELEMENTAL, STANCE


def take_turns(fights: Fights, who: Numbers, cells: Numbers, waiting: Flags) -> None:
    """All are by fight: whose turn it is, their cell, and whether they are to take it."""
    plan, at = fights.plan, waiting.nonzero()[0]
    if not len(at):
        return
    cell = cells.take(at)
    mend(fights, cell)
    acting, where, uses = cell, at, list[Use]()
    if fights.kits_in_hand:
        uses = choose_powers(fights, who, waiting)
        where = waiting.nonzero()[0]
        acting = cells.take(where)
    target = fights.target.take(where)
    if plan.may_guard or fights.round < plan.last_arrival:
        these = _guard(fights, acting, target)
        acting, where, target = acting.take(these), where.take(these), target.take(these)
    if len(acting) and uses and not plan.may_charge:
        uses.append(Use(plan.weapons[True], acting, where, target))
    elif len(acting):
        _attack(fights, acting, where, target)
    cast(fights, uses, ready_for)
    if plan.helping:
        if (plan.has_triggers or plan.party_choosers) and np.count_nonzero(hp := fights.hp.take(cell)) < len(cell):
            cell, at = cell[hp > 0], at[hp > 0]
        help_allies(fights, cell, at)


def _attack(fights: Fights, cell: Numbers, at: Numbers, target: Numbers) -> None:
    plan, aimed, charged = fights.plan, None, None
    if price := plan.lone_aim:
        total, aimed = to_hit(fights, cell, target, True), np.zeros(len(cell), np.int8)
        paid = buy(fights, price, cell, total >= plan.tactics.aim_from)
        aimed[paid] = 1
        if fights.diary:
            fights.begin_move(cell.take(paid), price.word)
    ready(fights, cell, target)
    if not price:
        total = to_hit(fights, cell, target, True)
    if plan.may_charge:
        charged = _charge(fights, cell, target, total)
        total = total + charged * plan.rules.tidal.heavy_penalty
        fights.begin_move(cell[charged], "heavy")
    fights.begin_move(cell if charged is None else cell[~charged], "attack")
    if fights.diary:
        fights.diary.names(target)
        fights.diary.words(NONE if charged is None else cell[charged], ELEMENTAL)
    swing = roll_attack(fights, cell, target, total, True, aimed)
    strike_with_weapon(fights, cell, at, target, swing, False, charged)
    end_move(fights, at)


def _charge(fights: Fights, cell: Numbers, target: Numbers, total: Numbers) -> Flags:
    """Pay for a Heavy Attack's elemental damage, where that makes up for the worse roll."""
    plan, price = fights.plan, fights.plan.tactics.elemental
    mean = plan.weapon_means.take(fights.who(cell)) - fights.numbers["armor"].take(target)
    heavy = chance_to_reach(total + plan.rules.tidal.heavy_penalty) * (mean + rough_mean(price.dice))
    wanted = plan.worth[plan.tactics.style.heavy].take(fights.who(target)) & (heavy > chance_to_reach(total) * mean)
    charged = np.zeros(len(cell), np.bool_)
    charged[buy(fights, price, cell, wanted)] = True
    return charged


def _guard(fights: Fights, cell: Numbers, target: Numbers) -> Numbers:
    """Take a Stance under the style's line, or with no attack to make. Returns the indexes of those who attack."""
    plan, who = fights.plan, fights.who(cell)
    hp = fights.hp.take(cell)
    guards = decide(fights, STANCE, cell, hp < plan.guards_below.take(who), True)
    guards |= (target == NO_TARGET) | ~plan.armed.take(who)
    guarding = cell[guards & ~conditions.has_own(fights, plan.stances[0].name, cell)]
    if len(guarding):
        fights.begin_move(guarding, STANCE)
        is_hurt = fights.hp.take(guarding) < plan.mends_below.take(fights.who(guarding))
        paid = offer(fights, plan.tactics.stance, guarding, is_hurt)
        for mark, bearers in zip(plan.stances, (np.delete(guarding, paid), guarding.take(paid)), strict=True):
            conditions.place(fights, mark, bearers, ending_at(fights, fights.round + 1, fights.who(bearers)))
    return (~guards).nonzero()[0]
