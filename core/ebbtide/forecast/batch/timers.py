"""When conditions run out. A moment is a number for the start or the end of one seat's turn in one round."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from ebbtide.forecast.batch.fights import Fights
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.plan.library import Mark
from ebbtide.forecast.plan.lineup import TOP


class Ending(Struct, gc=False):
    """A moment for each bearer, in one of these rounds."""

    moments: Numbers
    rounds: tuple[int, ...]
    at_end: bool

    def take(self, these: Numbers) -> "Ending":
        return Ending(self.moments.take(these), self.rounds, self.at_end)


def ending_at(fights: Fights, round: int, seat: Numbers, at_end: bool = False) -> Ending | None:
    """None is never, which is also all that comes after the round cap."""
    if round > fights.plan.last_round + 2:
        return None
    return Ending(_moment(fights, round, seat, at_end), (round,), at_end)


def for_rounds(fights: Fights, at: Numbers, rounds: int) -> Ending | None:
    """Until this same point in the order."""
    return ending_at(fights, fights.round + rounds, fights.order.turn.take(at))


def until_next_turn(fights: Fights, anchor: Numbers, at: Numbers, at_end: bool = False) -> Ending:
    seat, later = fights.order.next_seat(anchor, at)
    seat += later * (2 * _span(fights))
    return Ending(_moment(fights, fights.round, seat, at_end), (fights.round, fights.round + 1), at_end)


def set_timers(fights: Fights, mark: Mark, cell: Numbers, ending: Ending | None) -> None:
    if ending is None:
        if mark in fights.ends:
            fights.ends[mark][cell] = 0
    elif len(cell):
        fights.ends[mark][cell] = ending.moments
        first, last = int(cell[cell.argmin()]) // fights.count, int(cell[cell.argmax()]) // fights.count
        for round in ending.rounds:
            alarms = fights.alarms[round, ending.at_end]
            rows = alarms.get(mark) or slice(first, last + 1)
            alarms[mark] = slice(min(rows.start, first), max(rows.stop, last + 1))


def outlasts(fights: Fights, mark: Mark, cell: Numbers, ending: Ending) -> Flags:
    """Whether each bearer's timer ends later than this."""
    seats, span = fights.order.seats[:, fights.at(cell)], _span(fights)

    def in_time(moments: Numbers) -> Numbers:
        half, seat = np.divmod(moments.astype(np.int64) - 1, span)
        is_it = seats == seat + TOP
        position = np.where(is_it.any(axis=0), is_it.argmax(axis=0) + 1, 0)
        ranked: Numbers = (half // 2 * span + position) * 2 + half % 2
        return ranked

    had = fights.ends[mark].take(cell)
    later: Flags = (had == 0) | (in_time(had) > in_time(ending.moments))
    return later


def is_awaited(fights: Fights, seat: int, going: Flags) -> bool:
    """Whether any condition is still to run out at this seat."""
    return any(
        np.any((fights.rows(fights.ends[mark])[rows] == _moment(fights, round, np.array([seat]), at_end)) & going)
        for (round, at_end), alarms in fights.alarms.items()
        for mark, rows in alarms.items()
    )


def run_out(fights: Fights, going: Flags | None, at_end: bool) -> Iterator[tuple[Mark, Numbers]]:
    """The conditions whose time it is in the fights that are `going`, or else in all, each with its bearers."""
    if alarms := fights.alarms[fights.round, at_end]:
        now = _moment(fights, fights.round, fights.order.turn, at_end)
        if going is not None:
            # Elsewhere it is -1, which is no moment.
            now |= going.view(np.int8) - 1
        for mark, rows in alarms.items():
            if len(cell := (fights.rows(fights.ends[mark])[rows] == now).ravel().nonzero()[0]):
                yield mark, cell + rows.start * fights.count


def _span(fights: Fights) -> int:
    """How many starts of turns a round has room for. Its ends of turns follow them."""
    return len(fights.plan.seats) + 2


def _moment(fights: Fights, round: int, seat: Numbers, at_end: bool) -> Numbers:
    moments: Numbers = seat.astype(fights.moments)
    moments += (2 * round + at_end) * _span(fights) + 1 - TOP
    return moments
