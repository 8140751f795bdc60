"""Whom the forecast aims a power at, and whether it would change anything."""

import numpy as np

from ebbtide.forecast.batch.conditions import has_own
from ebbtide.forecast.batch.fights import NO_TARGET, NONE, Fights
from ebbtide.forecast.batch.steps import Reach, one_each, pools_named
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.plan.library import Casting
from ebbtide.model.power import Step

# An enemy that may choose any number of characters takes so many.
_CHOSEN = 2
_NEVER = 1 << 40


def anyone_standing(fights: Fights, at: Numbers) -> Numbers:
    """A standing character in each fight, at random."""
    if not fights.anyone_fell:
        picks = fights.dice.below(fights.plan.party, len(at))
    else:
        picks = fights.dice.below(fights.upright.take(at), len(at))
    picks *= fights.count
    picks += at
    return fights.standing.take(picks) if fights.anyone_fell else picks


def aim(fights: Fights, casting: Casting, cell: Numbers, picky: bool) -> Reach:
    """An owner with nobody to aim at is left out, and so, if `picky`, is one whose power would change nothing."""
    power, at = casting.power, fights.at(cell)
    if not power.is_aimed or power.targets == "self":
        reach = one_each(cell)
    elif power.targets in ("enemies", "allies") or (
        power.targets == "chosen" and (casting.friendly or not casting.harms)
    ):
        reach = _standing(fights, fights.order.ranked(casting.friendly != casting.harms).take(at, axis=0))
    else:
        reach = _pick(fights, casting, cell, at)
    if not picky or casting.purpose == "damage":
        return reach
    worth = np.zeros(len(cell), np.bool_)
    worth[reach.of[would_change(fights, casting, casting.each, reach.whom)]] = True
    if casting.once and not (casting.purpose == "heal" and casting.each):
        worth |= would_change(fights, casting, casting.once, cell)
    return reach.only(worth.take(reach.of).nonzero()[0])


def victims(fights: Fights, at: Numbers, how_many: int | None) -> Reach:
    """So many standing characters at random, or all of them, oldest first."""
    if how_many is None:
        return _standing(fights, np.arange(fights.plan.party) * fights.count + at[:, None])
    upright = fights.upright.take(at)
    these = upright.nonzero()[0]
    at, upright = at.take(these), upright.take(these)
    first = fights.dice.below(upright, len(at))
    if how_many == 1:
        return Reach(these, fights.standing.take(first * fights.count + at))
    second = (first + 1 + fights.dice.below(upright - 1, len(at))) % upright
    whom = fights.standing.take(np.concatenate([first * fights.count + at, (second * fights.count + at)[upright > 1]]))
    return Reach(np.concatenate([these, these[upright > 1]]), whom, crowd=True)


def victims_of_drain(fights: Fights, casting: Casting, at: Numbers) -> Reach:
    return victims(fights, at, {"enemy": 1, "chosen": _CHOSEN}.get(casting.power.targets))


def would_change(fights: Fights, casting: Casting, indexes: list[int], cell: Numbers) -> Flags:
    """A character's healing is for those under the style's line, and their restoring for those with no Class left."""
    changes = np.zeros(len(cell), np.bool_)
    steps = [casting.power.steps[index] for index in indexes]
    if casting.by_character and casting.purpose == "heal":
        under: Flags = fights.hp.take(cell) < fights.plan.mends_below.take(fights.who(cell))
        return under
    for step in steps:
        changes |= _changes(fights, step, cell)
    if casting.by_character and casting.purpose == "restore class":
        theirs = np.minimum(cell, fights.party_cells - 1)
        changes &= fights.plan.needs_class.take(fights.who(cell)) & (fights.class_rank.take(theirs) == 0)
    return changes


def _changes(fights: Fights, step: Step, cell: Numbers) -> Flags | bool:
    if step.do == "heal":
        return fights.hp.take(cell) < fights.max_hp.take(cell)
    if step.do == "clear":
        return has_own(fights, step.condition, cell)
    if step.do == "apply":
        mark = fights.plan.known.mark_named(step.condition)
        has_room: Flags = fights.stacks[mark].take(cell) < mark.condition.stacks
        return has_room & (fights.number(mark.immunity, cell) == 0)
    if step.do not in ("drain", "restore"):
        return step.do != "say"
    theirs, plan = np.minimum(cell, fights.party_cells - 1), fights.plan
    if step.pool == "class":
        changes: Flags = fights.class_rank.take(theirs) != (0 if step.do == "drain" else plan.top_rank)
    else:
        changes = np.zeros(len(cell), np.bool_)
        for pool in pools_named(step):
            limit = 0 if step.do == "drain" else plan.maxima[pool].take(fights.who(theirs))
            changes |= fights.points(pool, theirs) != limit
    return changes & (cell < fights.party_cells)


def _standing(fights: Fights, cells: Numbers) -> Reach:
    """`cells` has a row for each owner."""
    these = (fights.hp.take(cells.ravel()) > 0).nonzero()[0]
    return Reach(these // max(1, cells.shape[1]), cells.take(these), crowd=True)


def _pick(fights: Fights, casting: Casting, cell: Numbers, at: Numbers) -> Reach:
    """The party's side takes the weakest enemy, and the other a character at random. Help goes to the most hurt."""
    plan, how_many = fights.plan, _CHOSEN if casting.power.targets == "chosen" else 1
    if casting.harms and casting.friendly:
        target = fights.target.take(at)
        these = (target != NO_TARGET).nonzero()[0]
        return Reach(these, target.take(these))
    if casting.harms and (casting.purpose == "damage" or how_many > 1):
        return victims(fights, at, how_many)
    rows = np.arange(plan.party) if casting.harms else plan.sides[casting.friendly]
    cells = ((rows * fights.count)[:, None] + at).ravel()
    hp = fights.hp.take(cells)
    if casting.harms:
        score = fights.dice.below(1 << 16, len(cells))
    else:
        score = (hp.astype(np.int64) << 16) // np.maximum(fights.max_hp.take(cells), 1)
    score += ~would_change(fights, casting, casting.each, cells) * (1 << 20)
    # A fallen character can be healed, and nobody else who is down is aimed at.
    score += ((hp == 0) & ((cells >= fights.party_cells) | (casting.purpose != "heal"))) * _NEVER
    least = ((score.reshape(len(rows), -1) << 10) + rows[:, None]).min(axis=0) if len(rows) else NONE
    return one_each((least & 1023) * fights.count + at).only((least < _NEVER << 10).nonzero()[0])
