"""Each fight's order, as a chain of seats that the summoned can be linked into."""

import numpy as np

from ebbtide.forecast.batch.dice_sampler import Sampler
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.plan.combatant_arrays import Plan
from ebbtide.forecast.plan.lineup import NOBODY, SUMMONED, TOP

_UNSEATED = 20_000


class TurnOrder:
    """`following` and `position` are by seat and fight, flat as cells are. The last seat is followed by the `end`.

    `turn` is each fight's seat, and `after` is by cell: the next character to act, whether they stand or not.

    Reinforcements roll at the outset too: until they arrive they have no HP, and so are passed over.
    """

    def __init__(self, plan: Plan, dice: Sampler, count: int) -> None:
        self.plan, self.count = plan, count
        seats, every = plan.seats, np.arange(count)
        self.end = len(seats)
        self.faces = np.zeros((plan.lineup.rolls, count), np.int8)
        for faces in self.faces[1:]:
            faces[:] = dice.below(20, count) + 1
        # Whichever of a boss's rolls is highest is its first place.
        several = [arrival.rolls for arrival in plan.lineup.arrivals if len(arrival.rolls) > 1]
        best_first = self.faces.copy() if several else self.faces
        for rolls in several:
            best_first[rolls] = -np.sort(-best_first[rolls], axis=0)
        seated = [
            n for n, seat in enumerate(seats) if seat.who == NOBODY or plan.fighters[seat.who].arrives != SUMMONED
        ]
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
        in_order = np.array(seated, np.int16).take(by_fight)
        cells = in_order * np.intp(count)
        cells += every[:, None]
        self.first = in_order[:, 0].copy()
        self.following = np.full((len(seats) + 1) * count, self.end, np.int16)
        _link(self.following, cells, in_order, self.end)
        self.turn = np.full(count, TOP, np.int16)
        self.position = np.full(len(seats) * count * plan.minds_order, _UNSEATED, np.int16)
        if plan.minds_order:
            self.position[cells] = np.arange(len(seated), dtype=np.int16)
        self._ranked: dict[bool | None, Numbers] = {}
        self._seats = [(plan.sitters == who).nonzero()[0] for who in range(plan.size if plan.minds_order else 0)]
        self._several = [(who, seats[1:].tolist()) for who, seats in enumerate(self._seats) if len(seats) > 1]

        ring = (in_order.ravel() < plan.party).nonzero()[0].reshape(count, -1)
        self.after = np.empty(plan.party * count, np.int16)
        _link(self.after, cells.take(ring), in_order.take(ring), in_order.take(ring[:, 0]))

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
        """Link like fighters in, each right after a seat. Returns the last of their seats."""
        positions = self.position.reshape(-1, self.count)
        for seat in np.array([self._seats[one] for one in who.tolist()]).T:
            before, cell = leader * self.count + at, seat * self.count + at
            self.following[cell] = self.following.take(before)
            self.following[before] = seat
            place, places = self.position.take(before), positions.take(at, axis=1)
            positions[:, at] = places + (places > place)
            self.position[cell] = place + 1
            leader = seat
        for side, ranked in self._ranked.items():
            ranked[at] = self._rank(side, at)
        return leader

    def drop(self, seat: int) -> Flags:
        """Take a seat out of every chain. Returns the fights in which it was the last."""
        theirs = self.following[seat * self.count : (seat + 1) * self.count]
        before = (self.following == seat).nonzero()[0]
        self.following[before] = theirs.take(before % self.count)
        self.first = np.where(self.first == seat, theirs, self.first)
        was_last: Flags = theirs == self.end
        theirs[:] = self.end
        return was_last

    def _rank(self, side: bool | None, at: Numbers) -> Numbers:
        rows = np.arange(self.plan.size) if side is None else self.plan.sides[side]
        bits = len(rows).bit_length()
        keys = (self.position.take(rows * self.count + at[:, None]).astype(np.int32) << bits) | np.arange(
            len(rows), dtype=np.int32
        )
        keys.sort()
        cells: Numbers = rows.take(keys & ((1 << bits) - 1)) * self.count + at[:, None]
        return cells


def _link(following: Numbers, cells: Numbers, seats: Numbers, after_the_last: Numbers | int) -> None:
    """`cells` and their `seats` have a row for each fight."""
    following[cells.ravel()[:-1]] = seats.ravel()[1:]
    following[cells[:, -1]] = after_the_last


def _closed_up(modifiers: list[int]) -> Numbers:
    """The same order for any dice, with the gaps that no d20 can cross made small."""
    closed, last, total = {}, min(modifiers), 0
    for modifier in sorted(set(modifiers)):
        total += min(modifier - last, 21)
        closed[modifier], last = total, modifier
    return np.array([closed[modifier] for modifier in modifiers], np.int32)
