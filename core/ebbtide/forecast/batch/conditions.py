"""Giving conditions, ending them on time, and those that `always` powers hold."""

from functools import reduce

import numpy as np

from ebbtide.forecast.batch.fights import Fights
from ebbtide.forecast.batch.spending import offer
from ebbtide.forecast.batch.timers import Ending, for_rounds, outlasts, run_out, set_timers
from ebbtide.forecast.plan.arrays import Cells, Flags, Numbers
from ebbtide.forecast.plan.library import Casting, Mark


def has_own(fights: Fights, name: str, cell: Cells) -> Flags:
    return reduce(np.logical_or, [fights.stacks[mark][cell] > 0 for mark in fights.plan.known.named[name]])


def has(fights: Fights, name: str, cell: Cells) -> Flags:
    found = has_own(fights, name, cell)
    for mark in fights.plan.known.named[name]:
        if mark in fights.held:
            found |= fights.held[mark][cell] > 0
    return found


def set_stacks(fights: Fights, mark: Mark, cell: Numbers, stacks: Numbers | int) -> None:
    theirs = fights.stacks[mark]
    more = stacks - theirs.take(cell)
    if not (changes := np.count_nonzero(more)):
        return
    if changes < len(cell):
        changed = (more != 0).nonzero()[0]
        cell, more = cell.take(changed), more.take(changed)
    np.add.at(theirs, cell, more)
    _change_numbers(fights, mark, cell, more)
    if mark in fights.plan.aura_marks:
        light_auras(fights, np.unique(fights.at(cell)))
    if mark.name in fights.plan.lines_need:
        fights.stir(cell)


def place(fights: Fights, mark: Mark, cell: Numbers, ending: Ending | None, stacks: Numbers | int = 1) -> None:
    set_stacks(fights, mark, cell, stacks)
    if "upkeep" in mark.changes:
        fights.given[mark][cell] = fights.now()
    set_timers(fights, mark, cell, ending)


def give(fights: Fights, mark: Mark, cell: Numbers, ending: Ending | None) -> None:
    """Unless they are immune or steadfast. Giving it again keeps the later end, and adds a stack if it can pile up."""
    is_safe = fights.numbers[mark.immunity].take(cell) > 0 if mark.immunity in fights.numbers else None
    if is_safe is not None:
        cell, ending = _but(is_safe, cell, ending)
    if mark.condition.preventable:
        cell, ending = _but(_prevent(fights, mark, cell), cell, ending)
    # Whoever has an improvised condition of this name keeps their own.
    for kept in (one for one in fights.plan.known.named[mark.name] if one is not mark):
        has_it = fights.stacks[kept].take(cell) > 0
        _add_stack(fights, kept, *_but(~has_it, cell, ending), mark.condition.stacks)
        cell, ending = _but(has_it, cell, ending)
    _add_stack(fights, mark, cell, ending, mark.condition.stacks)


def clear(fights: Fights, name: str, cell: Numbers) -> None:
    for mark in fights.plan.known.named[name]:
        if mark in fights.stacks:
            set_stacks(fights, mark, cell, 0)


def end_timers(fights: Fights, going: Flags | None, at_end: bool) -> None:
    for mark, bearers in run_out(fights, going, at_end):
        set_stacks(fights, mark, bearers, 0)


def light_auras(fights: Fights, at: Numbers) -> None:
    """Work them out afresh, in the order that the moves do. One may need the condition that another gives."""
    plan, count = fights.plan, fights.count
    cells = (np.arange(plan.size) * count)[:, None] + at
    standing = fights.hp.take(cells) > 0
    marks = [mark for mark in plan.known.marks.values() if mark in plan.aura_marks]
    own = {mark: fights.stacks[mark].take(cells) > 0 for mark in marks}
    held = {mark: np.zeros(cells.shape, np.int32) for mark in marks}

    def bearing(wanted: list[Mark], rows: Numbers | int) -> Flags:
        found = np.zeros_like(standing[rows])
        for mark in wanted:
            found |= own[mark][rows] | (held[mark][rows] > 0)
        return found

    def light(who: int, casting: Casting, lit: Flags, order: int) -> None:
        for number, step in enumerate(casting.power.steps, order):
            mark, rows = plan.known.mark_named(step.condition), np.array([who])
            if step.to != "self" and casting.power.targets != "self":
                rows = plan.sides[casting.friendly == (casting.power.targets != "enemies")]
            barring = [one for one in marks if one.name == mark.name or mark.immunity in one.changes]
            gains = lit & standing[rows] & ~bearing(barring, rows)
            if mark.immunity in plan.numbers:
                gains &= plan.numbers[mark.immunity].take(rows)[:, None] == 0
            held[mark][rows] += gains * np.int32(number)

    unlit, order = [standing[who] for who, _ in plan.auras], 1
    while True:
        ready = [
            waiting & bearing(plan.known.named[casting.power.needs], who) if casting.power.needs else waiting
            for (who, casting), waiting in zip(plan.auras, unlit, strict=True)
        ]
        if not any(lit.any() for lit in ready):
            break
        for (who, casting), lit in zip(plan.auras, ready, strict=True):
            light(who, casting, lit, order)
            order += len(casting.power.steps)
        unlit = [waiting & ~lit for waiting, lit in zip(unlit, ready, strict=True)]
    for mark, now in held.items():
        more = (now > 0).astype(np.int32) - (fights.held[mark].take(cells) > 0)
        fights.held[mark][cells] = now
        if len(changed := cells[more != 0]):
            _change_numbers(fights, mark, changed, more[more != 0])
            fights.stir(changed)


def _change_numbers(fights: Fights, mark: Mark, cell: Numbers, more: Numbers) -> None:
    more = more.astype(fights.kind, copy=False)
    for name, amount in mark.changes.items():
        np.add.at(fights.numbers[name], cell, more if amount == 1 else more * amount)


def _prevent(fights: Fights, mark: Mark, cell: Numbers) -> Flags:
    tactics, steadfast = fights.plan.tactics, fights.plan.known.steadfast
    safe: Flags = fights.stacks[steadfast].take(cell) > 0
    if tactics.steadfast and len(these := (~safe & (cell < fights.party_cells)).nonzero()[0]):
        theirs = cell.take(these)
        paid = offer(fights, tactics.steadfast, theirs, tactics.style.reactions, fights.hp.take(theirs) > 0)
        if len(paid):
            place(fights, steadfast, theirs.take(paid), for_rounds(fights, fights.at(theirs.take(paid)), 1))
            safe[these.take(paid)] = True
    return safe


def _add_stack(fights: Fights, mark: Mark, cell: Numbers, ending: Ending | None, most: int) -> None:
    had = fights.stacks[mark].take(cell)
    kept = cell[(had > 0) & outlasts(fights, mark, cell, ending)] if ending and had.any() else cell[:0]
    moments = fights.ends[mark].take(kept) if len(kept) else None
    place(fights, mark, cell, ending, np.minimum(had + 1, most) if most > 1 else 1)
    if moments is not None:
        fights.ends[mark][kept] = moments


def _but(gone: Flags, cell: Numbers, ending: Ending | None) -> tuple[Numbers, Ending | None]:
    if not np.count_nonzero(gone):
        return cell, ending
    these = (~gone).nonzero()[0]
    return cell.take(these), ending and ending.take(these)
