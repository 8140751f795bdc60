"""Giving conditions, ending them on time, and those that `always` powers hold."""

import numpy as np

from ebbtide.forecast.batch.fights import Fights
from ebbtide.forecast.batch.spending import offer
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.plan.library import Casting, Mark
from ebbtide.forecast.plan.lineup import TOP

# When a condition ends: a round and a seat for each bearer, and whether at the end of that turn.
Ending = tuple[Numbers | int, Numbers, bool]


def has_own(fights: Fights, name: str, cell: Numbers) -> Flags:
    found = np.zeros(len(cell), np.bool_)
    for mark in fights.plan.known.named[name]:
        if mark in fights.stacks:
            found |= fights.stacks[mark].take(cell) > 0
    return found


def has(fights: Fights, name: str, cell: Numbers) -> Flags:
    found = has_own(fights, name, cell)
    for mark in fights.plan.known.named[name]:
        if mark in fights.held:
            found |= fights.held[mark].take(cell) > 0
    return found


def set_stacks(fights: Fights, mark: Mark, cell: Numbers, stacks: Numbers | int) -> None:
    more = stacks - fights.stacks[mark].take(cell)
    fights.stacks[mark][cell] = stacks
    changed = (more != 0).nonzero()[0]
    if not len(changed):
        return
    cell = cell.take(changed)
    _change_numbers(fights, mark, cell, more.take(changed))
    if mark in fights.plan.aura_marks:
        light_auras(fights, np.unique(fights.at(cell)))
    if mark.name in fights.plan.lines_need:
        fights.stir(cell)


def place(fights: Fights, mark: Mark, cell: Numbers, ending: Ending | None, stacks: Numbers | int = 1) -> None:
    set_stacks(fights, mark, cell, stacks)
    if "upkeep" in mark.changes:
        fights.given[mark][cell] = fights.now()
    if ending is None:
        if mark in fights.ends:
            fights.ends[mark][cell] = 0
        return
    rounds, seat, at_end = ending
    fights.ends[mark][cell] = _moment(fights, rounds, seat, at_end)
    # `TOP` is -1, so the last row of an alarm is the top of the round.
    rung = seat * fights.count + fights.at(cell)
    for round in [rounds] if isinstance(rounds, int) else (fights.round, fights.round + 1):
        if round <= fights.plan.last_round + 2:
            alarms = fights.alarms[round, at_end]
            if mark not in alarms:
                alarms[mark] = np.zeros((len(fights.plan.seats) + 1) * fights.count, np.bool_)
            alarms[mark][rung if isinstance(rounds, int) else rung[rounds == round]] = True


def give(fights: Fights, mark: Mark, cell: Numbers, ending: Ending | None) -> None:
    """Unless they are immune or steadfast. Giving it again renews its time, and adds a stack if it can pile up."""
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


def for_rounds(fights: Fights, cell: Numbers, rounds: int) -> Ending:
    """Until this same point in the order."""
    return fights.round + rounds, fights.order.turn.take(fights.at(cell)).astype(np.intp), False


def until_next_turn(fights: Fights, anchor: Numbers, at_end: bool = False) -> Ending:
    seat, later = fights.order.next_seat(anchor)
    return fights.round + later, seat, at_end


def end_timers(fights: Fights, seat_cell: Numbers, at_end: bool) -> None:
    """`seat_cell` is to a seat as a cell is to a fighter."""
    count = fights.count
    for mark, alarm in fights.alarms[fights.round, at_end].items():
        if len(rung := alarm.take(seat_cell).nonzero()[0]):
            seat, at = np.divmod(seat_cell.take(rung), count)
            due = fights.rows(fights.ends[mark]).take(at, axis=1) == _moment(fights, fights.round, seat, at_end)
            who, index = np.divmod(due.ravel().nonzero()[0], len(at))
            set_stacks(fights, mark, who * count + at.take(index), 0)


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
    for name, amount in mark.changes.items():
        fights.numbers[name][cell] += more * amount


def _prevent(fights: Fights, mark: Mark, cell: Numbers) -> Flags:
    tactics, steadfast = fights.plan.tactics, fights.plan.known.steadfast
    safe: Flags = fights.stacks[steadfast].take(cell) > 0
    if tactics.steadfast and len(these := (~safe & (cell < fights.party_cells)).nonzero()[0]):
        theirs = cell.take(these)
        paid = offer(fights, tactics.steadfast, theirs, tactics.style.reactions, fights.hp.take(theirs) > 0)
        if len(paid):
            place(fights, steadfast, theirs.take(paid), for_rounds(fights, theirs.take(paid), 1))
            safe[these.take(paid)] = True
    return safe


def _moment(fights: Fights, round: Numbers | int, seat: Numbers, at_end: bool) -> Numbers:
    moment: Numbers = (round * (len(fights.plan.seats) + 1) + seat - TOP) * 2 + at_end
    return moment


def _add_stack(fights: Fights, mark: Mark, cell: Numbers, ending: Ending | None, most: int) -> None:
    place(fights, mark, cell, ending, np.minimum(fights.stacks[mark].take(cell) + 1, most) if most > 1 else 1)


def _but(gone: Flags, cell: Numbers, ending: Ending | None) -> tuple[Numbers, Ending | None]:
    these = (~gone).nonzero()[0]
    if ending is None:
        return cell.take(these), None
    rounds, seat, at_end = ending
    return cell.take(these), (rounds if isinstance(rounds, int) else rounds.take(these), seat.take(these), at_end)
