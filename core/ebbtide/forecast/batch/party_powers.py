"""Which powers the characters whose turn it is cast.

Whether a character can use a power is read from their whole row at once, which is quicker than looking up their cells.
"""

from functools import partial, reduce

import numpy as np

from ebbtide.forecast.batch.choosing import cast, is_usable, no_longer_able
from ebbtide.forecast.batch.fights import Fights
from ebbtide.forecast.batch.party_spends import ready_for
from ebbtide.forecast.batch.sides import hp_of_enemies
from ebbtide.forecast.batch.targets import aim
from ebbtide.forecast.batch.uses import Use
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.plan.kits import Kit
from ebbtide.forecast.plan.library import Casting

_EVERY_FIGHT = slice(None)


def take_stock(fights: Fights, going: Flags) -> None:
    """At the top of a round, set aside the powers that nobody can use in it, so that no turn weighs them."""
    plan = fights.plan

    def may_come_up(who: int, casting: Casting) -> bool:
        power, row, hope = casting.power, slice(who * fights.count, (who + 1) * fights.count), going
        if power.uses:
            hope = hope & (fights.uses[power.name][row] < power.uses.count)
        if casting in fights.not_yet_cast:
            hope = hope & fights.not_yet_cast[casting]
        for pool, price in () if plan.restores else casting.points:
            hope = hope & (fights.spare[pool][row] >= price)
        return bool(np.count_nonzero(hope))

    kits = (kit.with_only(partial(may_come_up, kit.number)) for kit in plan.party_choosers)
    fights.kits_in_hand = [kit for kit in kits if kit.has_choices]


def choose_powers(fights: Fights, who: Numbers, waiting: Flags) -> list[Use]:
    """Cast the free ones, and return the actions. Afterwards, those who are `waiting` have their action left."""
    choosers = [
        _Chooser(fights, kit, waiting, is_up)
        for kit in fights.kits_in_hand
        if np.count_nonzero(is_up := (who == kit.number) & waiting)
    ]
    for turn in range(max((len(one.free) for one in choosers), default=0)):
        casters = [(one, use) for one in choosers if turn < len(one.free) and (use := one.attempt(one.free[turn]))]
        cast(fights, [use for _, use in casters], ready_for)
        for one, use in casters:
            one.has_acted(no_longer_able(fights, use))
    needs = _Needs(fights)
    return [use for one in choosers for use in one.choose_action(needs)]


class _Needs(dict[str, Flags]):
    """By the purpose of a power, the fights in which some character would be the better for it."""

    def __init__(self, fights: Fights) -> None:
        self.fights = fights

    def __missing__(self, purpose: str) -> Flags:
        fights = self.fights
        if purpose == "heal":
            needs = fights.rows(fights.hp[: fights.party_cells] < fights.mends_below[: fights.party_cells])
        else:
            needs = fights.rows(fights.class_rank)[fights.plan.needs_class[: fights.plan.party]] == 0
        self[purpose] = np.logical_or.reduce(needs)
        return self[purpose]


class _Chooser:
    """One character, in the fights where it `is_up` to them to choose."""

    def __init__(self, fights: Fights, kit: Kit, waiting: Flags, is_up: Flags) -> None:
        self.fights, self.kit, self.waiting, self.is_up = fights, kit, waiting, is_up
        self.free = kit.by_moment.get("free", ())
        self.row = slice(kit.number * fights.count, (kit.number + 1) * fights.count)

    def can_use(self, casting: Casting, among: Flags) -> Flags:
        return is_usable(self.fights, casting, self.row, _EVERY_FIGHT, among)

    def attempt(self, casting: Casting, wanted: Flags | None = None) -> Use | None:
        """Where it is usable and would change something."""
        at = self.can_use(casting, self.is_up if wanted is None else self.is_up & wanted).nonzero()[0]
        return self.aimed(casting, at) if len(at) else None

    def aimed(self, casting: Casting, at: Numbers) -> Use:
        return aim(self.fights, casting, at + self.row.start, at, picky=True)

    def has_acted(self, at: Numbers) -> None:
        self.is_up[at] = self.waiting[at] = False

    def choose_action(self, needs: _Needs) -> list[Use]:
        fights, uses = self.fights, []
        for casting in self.kit.tending:
            if use := self.attempt(casting, needs[casting.purpose]):
                self.has_acted(use.at)
                uses.append(use)
        for casting in self.kit.once_a_fight:
            if len(at := self.can_use(casting, self.is_up & fights.not_yet_cast[casting]).nonzero()[0]):
                at = at.compress(fights.plan.worth["elites"].take(fights.who(fights.target.take(at))))
                if len(at) and (use := self.aimed(casting, at)):
                    self.has_acted(use.at)
                    uses.append(use)
        for use in self._deal_damage() if self.kit.damaging else ():
            self.waiting[use.at] = False
            uses.append(use)
        return uses

    def _deal_damage(self) -> list[Use]:
        """The affordable power whose expected damage most beats their attack's."""
        fights, plan, options = self.fights, self.fights.plan, self.kit.damaging
        usable = [self.can_use(option.casting, self.is_up) for option in options]
        at = reduce(np.logical_or, usable).nonzero()[0]
        if not len(at):
            return []
        target = fights.who(fights.target.take(at))
        best, chosen = self.kit.attack_worth.take(target), list[Flags]()
        for option, able in zip(options, usable, strict=True):
            if option.casting.power.targets == "enemy":
                worth = option.worth.take(target)
            else:
                worth = option.worth.take(plan.sides[False]) @ (hp_of_enemies(fights, at) > 0)
            if len(options) > 1:
                worth *= able.take(at)
            better = worth > best
            chosen = [*(earlier > better for earlier in chosen), better]
            if option is not options[-1]:
                np.maximum(best, worth, out=best)
        uses = []
        for option, takes_it in zip(options, chosen, strict=True):
            these = takes_it.nonzero()[0]
            where = at.take(these)
            if len(where) and (boosted := option.casting.boosted):
                wanted = plan.worth[plan.tactics.style.infusion].take(target.take(these))
                boosts = is_usable(fights, boosted, where + self.row.start, where, wanted)
                if len(boosting := where.compress(boosts)):
                    uses.append(self.aimed(boosted, boosting))
                    where = where.compress(~boosts)
            if len(where):
                uses.append(self.aimed(option.casting, where))
        return list(filter(None, uses))
