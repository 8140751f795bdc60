"""Playing many fights to their end, in step: the same round in all of them, and each at its own next seat.

A fight ends only where a move line does, so that its replay leaves the table exactly as it is here.
"""

import numpy as np

from ebbtide.forecast.batch import enemy_turns, party_turns
from ebbtide.forecast.batch.conditions import end_timers
from ebbtide.forecast.batch.fights import Fights
from ebbtide.forecast.batch.opening import open_fights
from ebbtide.forecast.batch.triggers import end_move
from ebbtide.forecast.batch.turn_order import END
from ebbtide.forecast.batch.upkeep import begin_round, turn_ends, turn_starts
from ebbtide.forecast.plan.arrays import Flags, Numbers, flags
from ebbtide.forecast.plan.combatant_arrays import Plan
from ebbtide.forecast.plan.lineup import NOBODY
from ebbtide.forecast.progress import Watch

# Fights are played in batches of about this many numbers in all, which bounds memory however many are asked for.
_NUMBERS_AT_ONCE = 60_000_000
_FIGHTS_AT_ONCE = 25_000
# Where `next` set out from, in the move that starts a fight.
_NOWHERE = -1


def batch_size(plan: Plan) -> int:
    arrays = 25 + len(plan.numbers) + 5 * len(plan.known.marks) + 2 * len(plan.castings)
    return max(1, min(_FIGHTS_AT_ONCE, _NUMBERS_AT_ONCE // (len(plan.seats) * arrays)))


def play_out(fights: Fights, watch: Watch) -> None:
    """A fight that is not `over` afterwards reached the round cap."""
    open_fights(fights)
    turns, plan = _Turns(fights), fights.plan
    at = np.arange(fights.count)
    if plan.lineup.fight:
        turns.finish_the_round(at)
    else:
        begin_round(fights, at)
        turns.go_round(at, watch)
    while len(at := (fights.rounds == 0).nonzero()[0]):
        for at_end in (False, True):
            fights.alarms.pop((fights.round, at_end), None)
        fights.round += 1
        fights.arms = plan.arms_in(fights.round)
        begin_round(fights, at)
        turns.go_round(at, watch)


class _Turns:
    """`set_out` is the seat whose turn `next` ended: it goes round once at most. The tables are by seat."""

    def __init__(self, fights: Fights) -> None:
        self.fights, self.plan = fights, fights.plan
        self.set_out = np.full(fights.count, _NOWHERE, np.intp)
        self.usual = flags(number < self.plan.size for number in range(len(self.plan.seats)))
        # Whether a seat is the first of its fighter's to begin in the round, and whether the first to end.
        self.is_first = self.usual, self.usual
        self.begun = self.ended = self.acted = self.went_early = np.zeros(len(self.usual), np.bool_)
        self.is_running = False
        self.is_calm = not (self.plan.is_eventful or "upkeep" in fights.numbers or fights.diary or fights.over.any())
        self.arrives = np.array(
            [0 if one.who == NOBODY else self.plan.fighters[one.who].arrives for one in self.plan.seats]
        )
        self.last_to_come = int(self.arrives.max())

    def finish_the_round(self, at: Numbers) -> None:
        """Of a running fight, from whoever is up. They act only if they have not."""
        fight, seats = self.plan.lineup.fight, self.plan.seats
        assert fight
        places = [seat.place for seat in seats]
        current = places.index(fight.current)
        self.begun = flags(place is not None and place.begun >= fight.round for place in places)
        self.ended = flags(place is not None and place.ended >= fight.round for place in places)
        self.acted = flags(place is not None and fight.round in (place.acted, place.early) for place in places)
        self.went_early = flags(one is not None and one.early == fight.round and one.id != fight.turn for one in places)
        order = [current, *(places.index(fight.places[key]) for key in fight.order if key != fight.turn)]
        self.is_first, self.is_running = (self._firsts(order, self.begun), self._firsts(order, self.ended)), True
        self.set_out[:] = current
        party_turns.take_stock(self.fights, at)
        self._take_turn(np.full(len(at), current), at)
        self.ended[current] = True
        self.go_round((self.fights.rounds == 0).nonzero()[0], lambda done: None)
        self.is_first, self.is_running = (self.usual, self.usual), False

    def _firsts(self, order: list[int], done: Flags) -> Flags:
        """A delay or a new place in the order can leave a turn begun and not ended."""
        seats, is_first = self.plan.seats, self.usual.copy()
        seen = {seats[number].who for number in order if done[number]}
        for number in order:
            is_first[number] = seats[number].who not in seen
            seen.add(seats[number].who)
        return is_first

    def go_round(self, at: Numbers, watch: Watch) -> None:
        fights = self.fights
        if self.plan.party_chooses:
            party_turns.take_stock(fights, at)
        if self.is_calm and fights.round < self.plan.last_round and not self.is_running:
            self._go_round_calmly(at, watch)
            return
        seat_cell = fights.order.first.take(at)
        while len(at):
            watch(np.count_nonzero(fights.rounds) / fights.count)
            seat = fights.who(seat_cell)
            if self.is_running:
                waiting = ~self.ended.take(seat)
                self._take_turn(seat[waiting], at[waiting])
            else:
                self._take_turn(seat, at, seat_cell)
            seat_cell = fights.order.following.take(seat_cell)
            these = ((seat_cell != END) & (fights.rounds.take(at) == 0)).nonzero()[0]
            seat_cell, at = seat_cell.take(these), at.take(these)

    def _go_round_calmly(self, everywhere: Numbers, watch: Watch) -> None:
        """Where nothing happens between turns but timers, there is no need to follow where `next` stops."""
        fights, at = self.fights, everywhere
        seat_cell = fights.order.first.take(at)
        while len(at):
            watch(1 - len(everywhere) / fights.count)
            cell = self._sit(seat_cell, at)
            end_timers(fights, seat_cell, at_end=False)
            self._act(cell, at, fights.hp.take(cell) > 0)
            end_timers(fights, seat_cell, at_end=True)
            seat_cell = fights.order.following.take(seat_cell)
            going = (seat_cell != END) > fights.over.take(at)
            if np.count_nonzero(going) < len(at):
                these = going.nonzero()[0]
                seat_cell, at = seat_cell.take(these), at.take(these)
        self._finish(everywhere.compress(fights.over.take(everywhere)))

    def _sit(self, seat_cell: Numbers, at: Numbers) -> Numbers:
        """Give the turn to these seats, and return the cells of those who have them."""
        fights, plan = self.fights, self.plan
        if plan.minds_order:
            fights.order.turn[at] = fights.who(seat_cell)
        if len(plan.seats) == plan.size:
            return seat_cell
        cell: Numbers = plan.sitters.take(fights.who(seat_cell)) * fights.count + at
        return cell

    def _take_turn(self, seat: Numbers, at: Numbers, seat_cell: Numbers | None = None) -> None:
        fights = self.fights
        seat_cell = seat * fights.count + at if seat_cell is None else seat_cell
        cell = self._sit(seat_cell, at)
        if self.is_running:
            fresh = ~self.begun.take(seat)
            self._time_passes(seat[fresh], seat_cell[fresh], cell[fresh], at_end=False)
        else:
            self._time_passes(seat, seat_cell, cell, at_end=False)
        takes = fights.hp.take(cell) > 0
        if self.is_running:
            takes &= ~self.went_early.take(seat)
        if "stun" in fights.numbers:
            takes &= fights.numbers["stun"].take(cell) == 0
        stops = self._stop_the_move(seat, at, cell, takes)
        self._act(cell, at, self.still_to_act(seat, takes) if self.is_running else takes)
        self._next(seat, at, stops)
        if fights.alarms[fights.round, True] or "upkeep" in fights.numbers or fights.any_stirred:
            going = (fights.rounds.take(at) == 0).nonzero()[0]
            self._time_passes(seat.take(going), seat_cell.take(going), cell.take(going), at_end=True)

    def still_to_act(self, seat: Numbers, takes: Flags) -> Flags:
        return takes & ~self.acted.take(seat)

    def _time_passes(self, seat: Numbers, seat_cell: Numbers, cell: Numbers, at_end: bool) -> None:
        fights = self.fights
        if not at_end:
            end_timers(fights, seat_cell, at_end)
        if "upkeep" in fights.numbers or fights.any_stirred:
            busy = fights.number("upkeep", cell) > 0
            if fights.any_stirred:
                busy = busy | fights.stirred.take(fights.at(cell))
            these = np.flatnonzero(busy)
            if len(these := these[fights.hp.take(cell.take(these)) > 0]):
                is_first = self.is_first[at_end].take(seat.take(these))
                (turn_ends if at_end else turn_starts)(fights, cell.take(these), is_first)
        if at_end:
            end_timers(fights, seat_cell, at_end)

    def _stop_the_move(self, seat: Numbers, at: Numbers, cell: Numbers, takes: Flags) -> Numbers:
        """`next` ends at whoever can take a turn, or where it finds that nobody can. Returns the indexes of those."""
        fights, set_out = self.fights, self.set_out.take(at)
        stops = takes | (seat == set_out)
        if fights.round == 1 and not self.is_running:
            firsts = (set_out == _NOWHERE) & (self.arrives.take(seat) <= 1) & (fights.max_hp.take(cell) > 0)
            self.set_out[at[firsts]] = seat[firsts]
        over = fights.over.take(at)
        if over.any() and fights.round >= self.last_to_come:
            stops[over] |= ~fights.rows(fights.hp).take(at[over], axis=1).any(axis=0)
        these: Numbers = stops.nonzero()[0]
        if fights.any_stirred:
            end_move(fights, cell.take(these))
            over = fights.over.take(at)
            takes &= fights.hp.take(cell) > 0
        if fights.round > self.plan.last_round:
            over = np.ones_like(over)
        if over.any():
            self._finish(at[stops & over])
            takes &= ~over
            these = (stops & ~over).nonzero()[0]
        return these

    def _act(self, cell: Numbers, at: Numbers, takes: Flags) -> None:
        in_party = cell < self.fights.party_cells
        if len(these := (takes & in_party).nonzero()[0]):
            party_turns.take_turns(self.fights, cell.take(these), at.take(these))
        if len(these := (takes > in_party).nonzero()[0]):
            enemy_turns.take_turns(self.fights, cell.take(these), at.take(these))

    def _next(self, seat: Numbers, at: Numbers, stops: Numbers) -> None:
        fights = self.fights
        seat, at = seat.take(stops), at.take(stops)
        ends = fights.over.take(at)
        if fights.round == self.plan.last_round:
            ends |= self._is_last(seat, at)
        if ends.any():
            self._finish(at[ends])
            seat, at = seat[~ends], at[~ends]
        self.set_out[at] = seat
        fights.begin_move(at, "next")

    def _is_last(self, seat: Numbers, at: Numbers) -> Flags:
        """Whether nobody after this seat is fit to take a turn in the round."""
        fights = self.fights
        is_last, these = np.ones(len(at), np.bool_), np.arange(len(at))
        while len(these):
            seat_cell = fights.order.following.take(seat * fights.count + at.take(these))
            these, seat = these[seat_cell != END], fights.who(seat_cell[seat_cell != END])
            cell = self.plan.sitters.take(seat) * fights.count + at.take(these)
            is_fit = (fights.hp.take(cell) > 0) & (fights.number("stun", cell) == 0)
            is_last[these[is_fit]] = False
            these, seat = these[~is_fit], seat[~is_fit]
        return is_last

    def _finish(self, at: Numbers) -> None:
        self.fights.rounds[at] = self.fights.round
