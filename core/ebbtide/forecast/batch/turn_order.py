"""Each fight's order of seats, which the summoned can be put into."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ebbtide.forecast.batch.dice_sampler import Sampler
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.plan.combatant_arrays import Plan
from ebbtide.forecast.plan.lineup import NOBODY, SUMMONED, TOP

_UNSEATED = 20_000


class TurnOrder:
    """`seats` has a column for each fight, filled up with the `end`. `turn` is each fight's seat.

    `position` is by seat and fight, flat as cells are. `after` is by cell: the next character to act, standing or not.
    Reinforcements roll at the outset too: until they arrive they have no HP, and so are passed over.
    """

    def __init__(self, plan: Plan, dice: Sampler, count: int) -> None:
        self.plan, self.count, self.end = plan, count, len(plan.seats)
        self.faces = np.zeros((plan.lineup.rolls, count), np.int8)
        for faces in self.faces[1:]:
            faces[:] = dice.below(20, count)
            faces += 1
        by_fight, every = self._sorted(), np.arange(count)[:, None]
        self.seats: Numbers = np.full((self.end, count), self.end, np.int16)
        self.seats[: by_fight.shape[1]] = by_fight.T
        # Where any may be summoned, the turns of this round are kept apart, and `_place` is how far they have got.
        self._this_round, self._place = self.seats, -1
        self.turn = np.full(count, TOP, np.int16)
        self.position = np.full(self.end * count * plan.minds_order, _UNSEATED, np.int16)
        if plan.minds_order:
            self.position[by_fight * np.intp(count) + every] = np.arange(by_fight.shape[1], dtype=np.int16)
        self._ranked: dict[bool | None, Numbers] = {}
        self._seats = [(plan.sitters == who).nonzero()[0] for who in range(plan.size if plan.minds_order else 0)]
        self._several = [(who, seats[1:].tolist()) for who, seats in enumerate(self._seats) if len(seats) > 1]

        ring = by_fight.compress(by_fight.ravel() < plan.party).reshape(count, -1).T.copy()
        cells = ring * np.int32(count) + every.T.astype(np.int32)
        self.after = np.empty(plan.party * count, np.int32)
        self.after[cells] = np.roll(cells, -1, axis=0)

    def round(self) -> Iterator[Numbers]:
        """Each fight's seat, turn by turn."""
        self._this_round = self.seats.copy() if self.plan.lineup.reserves else self.seats
        for place, seat in enumerate(self._this_round):
            self._place = place
            yield seat
        self._place = -1

    def still_to_come(self) -> Numbers:
        """The seats after this one in the round."""
        return self._this_round[self._place + 1 :]

    def ranked(self, side: bool | None, at: Numbers) -> Numbers:
        """The cells of a side, or of everyone, with a row for each fight in turn order."""
        if side not in self._ranked:
            self._ranked[side] = self._rank(side, np.arange(self.count))
        return self._ranked[side].take(at, axis=0)

    def next_seat(self, cell: Numbers, at: Numbers) -> tuple[Numbers, Flags]:
        """The seat of their next turn to begin, and whether that is in the next round."""
        seat, turn = cell // self.count, self.turn.take(at)
        now = self.position.take(turn * np.intp(self.count) + at)
        now[turn == TOP] = -1
        later = self.position.take(cell) <= now
        for who, seats in self._several:
            these = (later & (seat == who)).nonzero()[0]
            for other in seats if len(these) else ():
                is_ahead = self.position.take(other * self.count + at.take(these)) > now.take(these)
                found, these = these[is_ahead], these[~is_ahead]
                seat[found], later[found] = other, False
        return seat, later

    def seat_after(self, leader: Numbers, who: Numbers, at: Numbers) -> Numbers:
        """Put like fighters in, each right after a seat. Returns the last of their seats."""
        positions = self.position.reshape(-1, self.count)
        for seat in np.array([self._seats[one] for one in who.tolist()]).T:
            _insert(self.seats, at, leader, seat, 0)
            if self._place >= 0:
                _insert(self._this_round, at, leader, seat, self._place)
            place, places = self.position.take(leader * self.count + at), positions.take(at, axis=1)
            positions[:, at] = places + (places > place)
            self.position[seat * self.count + at] = place + 1
            leader = seat
        for side, ranked in self._ranked.items():
            ranked[at] = self._rank(side, at)
        return leader

    def drop(self, seat: int) -> Flags:
        """Take a seat out of every fight's order, between rounds. Returns the fights in which it was the last."""
        is_it = self.seats == seat
        is_behind = is_it[:-1].copy()
        for earlier, row in pairwise(is_behind):
            row |= earlier
        seats, following = self.seats[:-1], self.seats[1:]
        was_last: Flags = is_it[-1] | np.logical_or.reduce(is_it[:-1] & (following == self.end))
        self.seats = seats + (following - seats) * is_behind
        return was_last

    def _sorted(self) -> Numbers:
        """A row for each fight, of those seats that have an initiative."""
        plan, seats = self.plan, self.plan.seats
        # Whichever of a boss's rolls is highest is its first place.
        several = [arrival.rolls for arrival in plan.lineup.arrivals if len(arrival.rolls) > 1]
        best_first = self.faces.copy() if several else self.faces
        for rolls in several:
            best_first[rolls] = -np.sort(-best_first[rolls].astype(np.int32), axis=0)
        seated = [n for n, one in enumerate(seats) if one.who == NOBODY or plan.fighters[one.who].arrives != SUMMONED]
        seated.sort(key=lambda number: seats[number].tie)
        # The tie goes in the low bits, and comes out again after sorting. Only differences up to a d20 matter.
        bits = len(seated).bit_length()
        keys = best_first.take([seats[number].roll for number in seated], axis=0).astype(np.int32)
        keys += _closed_up([seats[number].initiative for number in seated])[:, None]
        keys *= -(1 << bits)
        keys += np.arange(len(seated), dtype=np.int32)[:, None]
        by_fight = np.ascontiguousarray(keys.T)
        by_fight.sort()
        by_fight &= (1 << bits) - 1
        return np.array(seated, np.int16).take(by_fight)

    def _rank(self, side: bool | None, at: Numbers) -> Numbers:
        rows = np.arange(self.plan.size) if side is None else self.plan.sides[side]
        bits = len(rows).bit_length()
        keys = self.position.take(rows * self.count + at[:, None]).astype(np.int32) << bits
        keys |= np.arange(len(rows), dtype=np.int32)
        keys.sort()
        cells: Numbers = rows.take(keys & ((1 << bits) - 1)) * self.count + at[:, None]
        return cells


def _insert(seats: Numbers, at: Numbers, leader: Numbers, seat: Numbers, place: int) -> None:
    """Only where the leader is at this place or further on."""
    columns = seats[place:, at]
    is_behind = np.logical_or.accumulate(columns == leader)[:-1]
    seats[place + 1 :, at] = np.where(columns[:-1] == leader, seat, np.where(is_behind, columns[:-1], columns[1:]))


def _closed_up(modifiers: list[int]) -> Numbers:
    """The same order for any dice, with the gaps that no d20 can cross made small."""
    closed, last, total = {}, min(modifiers), 0
    for modifier in sorted(set(modifiers)):
        total += min(modifier - last, 21)
        closed[modifier], last = total, modifier
    return np.array([closed[modifier] for modifier in modifiers], np.int32)
