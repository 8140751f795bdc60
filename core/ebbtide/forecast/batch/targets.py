"""Whom the forecast aims a power at, and whether it would change anything."""

from functools import reduce

import numpy as np

from ebbtide.forecast.batch.conditions import has_own
from ebbtide.forecast.batch.fights import NO_TARGET, NONE, Fights
from ebbtide.forecast.batch.pools import pools_named
from ebbtide.forecast.batch.sides import one_standing
from ebbtide.forecast.batch.uses import Use, on_crowd
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.plan.library import Casting
from ebbtide.model.power import Step

# An enemy that may choose any number of characters takes so many.
_CHOSEN = 2
# A target's score is a lot or their share of HP, and the least is picked. It is so much more if nothing would change.
_LOTS, _IDLE = 1 << 16, 2.0


def anyone_standing(fights: Fights, at: Numbers) -> Numbers:
    """A standing character in each fight, at random."""
    cell = fights.cell(fights.dice.below(fights.plan.party, len(at)), at)
    if fights.anyone_fell and len(again := (fights.hp.take(cell) == 0).nonzero()[0]):
        at = at.take(again)
        cell[again] = one_standing(fights, fights.dice.below(fights.upright.take(at), len(at)), at)
    return cell


def aim(fights: Fights, casting: Casting, cell: Numbers, at: Numbers, picky: bool) -> Use:
    """An owner with nobody to aim at is left out, and so, if `picky`, is one whose power would change nothing."""
    power = casting.power
    if not casting.is_aimed or power.targets == "self":
        use = Use(casting, cell, at, cell)
    elif power.targets in ("enemies", "allies") or (
        power.targets == "chosen" and (casting.friendly or not casting.harms)
    ):
        use = _standing(fights, casting, cell, at, fights.order.ranked(casting.friendly != casting.harms, at))
    else:
        use = _pick(fights, casting, cell, at)
    if not picky or casting.purpose == "damage":
        return use
    worth = would_change(fights, casting, casting.each, use.whom)
    if use.of is not None:
        by_target, worth = worth, np.zeros(len(use.cell), np.bool_)
        worth[use.of.compress(by_target)] = True
    if casting.once and not (casting.purpose == "heal" and casting.each):
        worth |= would_change(fights, casting, casting.once, use.cell)
    return use.where(use.spread(worth)) if np.count_nonzero(worth) < len(worth) else use


def victims(fights: Fights, casting: Casting, cell: Numbers, at: Numbers, how_many: int | None) -> Use:
    """So many standing characters at random, or all of them, oldest first."""
    if how_many is None:
        return _standing(fights, casting, cell, at, np.arange(fights.plan.party) * fights.count + at[:, None])
    upright = fights.upright.take(at)
    if np.count_nonzero(upright) < len(at):
        cell, at, upright = cell[upright > 0], at[upright > 0], upright[upright > 0]
    first = fights.dice.below(upright, len(at))
    if how_many == 1:
        return Use(casting, cell, at, one_standing(fights, first, at))
    second = (first + 1 + fights.dice.below(upright - 1, len(at))) % upright
    of = np.concatenate([np.arange(len(at)), (upright > 1).nonzero()[0]])
    return Use(casting, cell, at, one_standing(fights, np.concatenate([first, second[upright > 1]]), at.take(of)), of)


def victims_of_drain(fights: Fights, casting: Casting, cell: Numbers, at: Numbers) -> Use:
    return victims(fights, casting, cell, at, {"enemy": 1, "chosen": _CHOSEN}.get(casting.power.targets))


def would_change(fights: Fights, casting: Casting, indexes: list[int], cell: Numbers) -> Flags:
    """A character's healing is for those under the style's line, and their restoring for those with no Class left."""
    if casting.by_character and casting.purpose == "heal":
        under: Flags = fights.hp.take(cell) < fights.mends_below.take(cell)
        return under
    each = [_changes(fights, casting.power.steps[index], cell) for index in indexes]
    changes = reduce(np.logical_or, each) if each else np.zeros(len(cell), np.bool_)
    if casting.by_character and casting.purpose == "restore class":
        changes &= fights.plan.needs_class.take(fights.who(cell)) & (fights.class_rank.take(cell, mode="clip") == 0)
    return changes


def _changes(fights: Fights, step: Step, cell: Numbers) -> Flags:
    if step.do == "heal":
        return fights.hp.take(cell) < fights.max_hp.take(cell)
    if step.do == "clear":
        return has_own(fights, step.condition, cell)
    if step.do == "apply":
        mark = fights.plan.known.mark_named(step.condition)
        has_room: Flags = fights.stacks[mark].take(cell) < mark.condition.stacks
        return has_room & (fights.number(mark.immunity, cell) == 0) if mark.immunity in fights.numbers else has_room
    if step.do not in ("drain", "restore"):
        return np.full(len(cell), step.do != "say")
    theirs, plan = np.minimum(cell, fights.party_cells - 1), fights.plan
    if step.pool == "class":
        changes: Flags = fights.class_rank.take(theirs) != (0 if step.do == "drain" else plan.top_rank)
    else:
        changes = np.zeros(len(cell), np.bool_)
        for pool in pools_named(step):
            limit = 0 if step.do == "drain" else plan.maxima[pool].take(fights.who(theirs))
            changes |= fights.points(pool, theirs) != limit
    return changes & (cell < fights.party_cells)


def _standing(fights: Fights, casting: Casting, cell: Numbers, at: Numbers, cells: Numbers) -> Use:
    """`cells` has a row for each owner."""
    these = (fights.hp.take(cells.ravel()) > 0).nonzero()[0]
    return on_crowd(casting, cell, at, cells.take(these), these // max(1, cells.shape[1]))


def _pick(fights: Fights, casting: Casting, cell: Numbers, at: Numbers) -> Use:
    """The party's side takes the weakest enemy, and the other a character at random. Help goes to the most hurt."""
    plan, how_many = fights.plan, _CHOSEN if casting.power.targets == "chosen" else 1
    if casting.harms and casting.friendly:
        use = Use(casting, cell, at, fights.target.take(at))
        return use if np.count_nonzero(use.whom) == len(at) else use.where(use.whom != NO_TARGET)
    if casting.harms and (casting.purpose == "damage" or how_many > 1):
        return victims(fights, casting, cell, at, how_many)
    rows = np.arange(plan.party) if casting.harms else plan.sides[casting.friendly]
    if not len(rows):
        return Use(casting, NONE, NONE, NONE)
    cells = (rows * fights.count + at[:, None]).ravel()
    hp = fights.hp.take(cells)
    if casting.harms:
        score = fights.dice.below(_LOTS, len(cells)) / _LOTS
    else:
        score = hp / np.maximum(fights.max_hp.take(cells), 1)
    score += np.where(would_change(fights, casting, casting.each, cells), 0.0, _IDLE)
    # A fallen character can be healed, and nobody else who is down is aimed at.
    if casting.purpose != "heal":
        score[hp == 0] = np.inf
    elif rows[-1] >= plan.party:
        score[(hp == 0) & (cells >= fights.party_cells)] = np.inf
    best = score.reshape(len(at), len(rows)).argmin(axis=1)
    best += np.arange(0, len(cells), len(rows))
    return Use(casting, cell, at, cells.take(best)).where(score.take(best) < np.inf)
