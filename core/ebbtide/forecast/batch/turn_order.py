"""Each fight's order, as a chain of seats that the summoned can be linked into."""

import numpy as np

from ebbtide.forecast.batch.dice_sampler import Sampler
from ebbtide.forecast.plan.arrays import Numbers
from ebbtide.forecast.plan.combatant_arrays import Plan
from ebbtide.forecast.plan.lineup import NOBODY, SUMMONED, TOP

END = -1
_UNSEATED = 20_000


class TurnOrder:
    """`following` and `position` are by seat and fight, flat as cells are, and `following` holds such a place.
    `turn` is each fight's seat.

    Reinforcements roll at the outset too: until they arrive they have no HP, and so are passed over.
    """

    def __init__(self, plan: Plan, dice: Sampler, count: int) -> None:
        self.plan, self.count = plan, count
        seats, every = plan.seats, np.arange(count)
        self.faces = np.zeros((plan.lineup.rolls, count), np.int32)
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
        keys = best_first.take([seats[number].roll for number in seated], axis=0)
        keys += _closed_up([seats[number].initiative for number in seated])[:, None]
        keys *= -(1 << bits)
        keys += np.arange(len(seated), dtype=np.int32)[:, None]
        by_fight = np.ascontiguousarray(keys.T)
        by_fight.sort()
        by_fight &= (1 << bits) - 1
        cells = (np.array(seated) * count).take(by_fight)
        cells += every[:, None]
        self.first = cells[:, 0].copy()
        self.following = np.empty(len(seats) * count, np.intp)
        _link(self.following, cells, END)
        self.turn = np.full(count, TOP, np.int16)
        self.position = np.full(len(seats) * count * plan.minds_order, _UNSEATED, np.int16)
        if plan.minds_order:
            self.position[cells] = np.arange(len(seated), dtype=np.int16)
        self._ranked: dict[bool | None, Numbers] = {}
        self._seats = [(plan.sitters == who).nonzero()[0] for who in range(plan.size if plan.minds_order else 0)]

        # The next character to act after each, whether they stand or not.
        ring = cells.compress(cells.ravel() < plan.party * count)
        self.after = np.empty(plan.party * count, np.intp)
        _link(self.after, ring.reshape(count, -1), ring[:: plan.party])

    def ranked(self, side: bool | None) -> Numbers:
        """The cells of a side, or of everyone, with a row for each fight in turn order."""
        if side not in self._ranked:
            self._ranked[side] = self._rank(side, np.arange(self.count))
        return self._ranked[side]

    def next_seat(self, cell: Numbers) -> tuple[Numbers, Numbers]:
        """The seat of their next turn to begin, and 1 where that is in the next round."""
        who, at = np.divmod(cell, self.count)
        turn = self.turn.take(at).astype(np.intp)
        now = np.where(turn == TOP, -1, self.position.take(turn * self.count + at))
        seat, later = who.copy(), self.position.take(cell) <= now
        for one in np.unique(who[later]).tolist() if len(self.plan.seats) > self.plan.size else ():
            for other in self._seats[one][1:]:
                found = later & (who == one) & (self.position.take(other * self.count + at) > now)
                seat[found], later = other, later & ~found
        return seat, later.astype(np.intp)

    def seat_after(self, leader: Numbers, who: Numbers, at: Numbers) -> Numbers:
        """Link like fighters in, each right after a seat. Returns the last of their seats."""
        positions = self.position.reshape(-1, self.count)
        for seat in np.array([self._seats[one] for one in who.tolist()]).T:
            before, cell = leader * self.count + at, seat * self.count + at
            self.following[cell] = self.following.take(before)
            self.following[before] = cell
            place, places = self.position.take(before), positions.take(at, axis=1)
            positions[:, at] = places + (places > place)
            self.position[cell] = place + 1
            leader = seat
        for side, ranked in self._ranked.items():
            ranked[at] = self._rank(side, at)
        return leader

    def _rank(self, side: bool | None, at: Numbers) -> Numbers:
        rows = np.arange(self.plan.size) if side is None else self.plan.sides[side]
        bits = len(rows).bit_length()
        keys = (self.position.take(rows * self.count + at[:, None]).astype(np.int32) << bits) | np.arange(
            len(rows), dtype=np.int32
        )
        keys.sort()
        cells: Numbers = rows.take(keys & ((1 << bits) - 1)) * self.count + at[:, None]
        return cells


def _link(following: Numbers, cells: Numbers, after_the_last: Numbers | int) -> None:
    """`cells` has a row for each fight."""
    following[cells.ravel()[:-1]] = cells.ravel()[1:]
    following[cells[:, -1]] = after_the_last


def _closed_up(modifiers: list[int]) -> Numbers:
    """The same order for any dice, with the gaps that no d20 can cross made small."""
    closed, last, total = {}, min(modifiers), 0
    for modifier in sorted(set(modifiers)):
        total += min(modifier - last, 21)
        closed[modifier], last = total, modifier
    return np.array([closed[modifier] for modifier in modifiers], np.int32)
