"""A character's turn: mend, use free powers, take an action, then help whoever is next."""

import numpy as np

from ebbtide.forecast.batch import conditions
from ebbtide.forecast.batch.attacks import roll_attack, strike_with_weapon, to_hit
from ebbtide.forecast.batch.casting import can_pay
from ebbtide.forecast.batch.choosing import cast, is_usable, still_able, try_casting
from ebbtide.forecast.batch.fights import NO_TARGET, NONE, Fights, without
from ebbtide.forecast.batch.party_spends import help_allies, mend, ready, ready_for
from ebbtide.forecast.batch.spending import buy, decide, offer
from ebbtide.forecast.batch.targets import aim
from ebbtide.forecast.batch.triggers import by_kit, end_move
from ebbtide.forecast.plan.arrays import Flags, Numbers, rough_mean
from ebbtide.forecast.plan.expectations import chance_to_reach
from ebbtide.forecast.plan.kits import Kit
from ebbtide.forecast.tactics import ELEMENTAL, STANCE


def take_turns(fights: Fights, cell: Numbers, at: Numbers) -> None:
    plan = fights.plan
    mend(fights, cell)
    acting, where = cell, at
    if plan.party_chooses:
        acting = _use_powers(fights, cell)
        where = fights.at(acting)
    target = fights.target.take(where)
    if plan.may_guard or fights.round < plan.last_arrival:
        these = _guard(fights, acting, target)
        acting, target = acting.take(these), target.take(these)
    if len(acting):
        _attack(fights, acting, target)
    if plan.helping:
        if plan.has_triggers or plan.party_chooses:
            standing = (fights.hp.take(cell) > 0).nonzero()[0]
            cell, at = cell.take(standing), at.take(standing)
        help_allies(fights, cell, at)


def _attack(fights: Fights, cell: Numbers, target: Numbers) -> None:
    plan, aimed, charged = fights.plan, None, None
    if price := plan.lone_aim:
        total, aimed = to_hit(fights, cell, target, True), np.zeros(len(cell), np.int64)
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
    strike_with_weapon(fights, cell, target, roll_attack(fights, cell, target, total, True, aimed), False, charged)
    end_move(fights, cell)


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
        for mark, bearers in zip(plan.stances, (without(guarding, paid), guarding.take(paid)), strict=True):
            conditions.place(fights, mark, bearers, (fights.round + 1, fights.who(bearers), False))
    return (~guards).nonzero()[0]


def take_stock(fights: Fights, at: Numbers) -> None:
    """At the top of a round, find who has anything left to cast with, so that no turn weighs what cannot be had."""
    plan = fights.plan
    fights.may_cast[:], fights.castable = False, set()
    for kit in (kit for kit in plan.choosers if kit.number < plan.party):
        cell = kit.number * fights.count + at
        for casting in (
            *kit.by_moment.get("free", ()),
            *kit.tending,
            *kit.once_a_fight,
            *(o.casting for o in kit.damaging),
        ):
            power = casting.power
            hope = cell >= 0 if plan.restores or power.cost.hp else can_pay(fights, casting, cell, in_party=True)
            if power.uses:
                hope &= fights.uses[power.name].take(cell) < power.uses.count
            if casting in kit.once_a_fight:
                hope &= fights.cast_once[casting].take(cell) == 0
            if np.count_nonzero(hope):
                fights.castable.add(casting)
                fights.may_cast[cell.compress(hope)] = True


def _use_powers(fights: Fights, cell: Numbers) -> Numbers:
    """Returns those who have their action left."""
    chooses = fights.may_cast.take(cell)
    left, cell = [cell.compress(~chooses)], cell.compress(chooses)
    for kit, these in by_kit(fights, fights.plan.choosers, cell):
        owners = cell.take(these)
        for casting in filter(fights.castable.__contains__, kit.by_moment.get("free", ())):
            if len(try_casting(fights, casting, owners, prepare=ready_for)) < len(owners):
                owners = still_able(fights, owners)
        left.append(_act(fights, kit, owners))
    return np.concatenate(left)


def _act(fights: Fights, kit: Kit, cell: Numbers) -> Numbers:
    plan = fights.plan
    for casting in filter(fights.castable.__contains__, kit.tending):
        if casting.purpose == "heal":
            hp = fights.rows(fights.hp)[: plan.party].take(fights.at(cell), axis=1)
            cell = try_casting(
                fights, casting, cell, (hp < plan.mends_below[: plan.party, None]).max(axis=0), ready_for
            )
        else:
            cell = try_casting(fights, casting, cell, prepare=ready_for)
    for casting in filter(fights.castable.__contains__, kit.once_a_fight):
        worth = plan.worth["elites"].take(fights.who(fights.target.take(fights.at(cell))))
        cell = try_casting(fights, casting, cell, worth & (fights.cast_once[casting].take(cell) == 0), ready_for)
    return _deal_damage(fights, kit, cell) if kit.damaging and len(cell) else cell


def _deal_damage(fights: Fights, kit: Kit, cell: Numbers) -> Numbers:
    """Cast the affordable power whose expected damage most beats their attack's."""
    plan = fights.plan
    left_to = [one for one in kit.damaging if one.casting in fights.castable]
    usable = [(one, able) for one in left_to if np.count_nonzero(able := is_usable(fights, one.casting, cell))]
    if not usable:
        return cell
    at = fights.at(cell)
    target = fights.who(fights.target.take(at))
    best, choice = kit.attack_worth.take(target), np.full(len(cell), -1)
    for number, (option, able) in enumerate(usable):
        worth = option.worth.take(target)
        if option.casting.power.targets != "enemy":
            rows = plan.sides[False]
            worth = option.worth.take(rows) @ (fights.hp.take((rows * fights.count)[:, None] + at) > 0)
        better = (able & (worth > best)).nonzero()[0]
        best[better], choice[better] = worth.take(better), number
    left = [cell.compress(choice < 0)]
    for number, (option, _) in enumerate(usable):
        chosen = (choice == number).nonzero()[0]
        casters = cell.take(chosen)
        if len(casters) and option.casting.boosted:
            wanted = plan.worth[plan.tactics.style.infusion].take(target.take(chosen))
            casters = try_casting(fights, option.casting.boosted, casters, wanted, ready_for)
        if len(casters):
            cast(fights, option.casting, casters, aim(fights, option.casting, casters, picky=False), ready_for)
    return np.concatenate(left)
