"""Playing many fights to their end, in step: the same round in all of them, and each at its own next seat.

A fight ends only where a move line does, so that its replay leaves the table exactly as it is here.
"""

import numpy as np

from ebbtide.forecast.batch import enemy_turns, party_turns
from ebbtide.forecast.batch.conditions import end_timers
from ebbtide.forecast.batch.fights import Fights
from ebbtide.forecast.batch.opening import open_fights
from ebbtide.forecast.batch.party_powers import take_stock
from ebbtide.forecast.batch.timers import is_awaited
from ebbtide.forecast.batch.triggers import end_move
from ebbtide.forecast.batch.upkeep import begin_round, turn_ends, turn_starts
from ebbtide.forecast.plan.arrays import Flags, Numbers, flags
from ebbtide.forecast.plan.combatant_arrays import Plan
from ebbtide.forecast.plan.lineup import NOBODY
from ebbtide.forecast.progress import Watch

# Fights are played in batches of about this many numbers in all, which bounds memory however many are asked for.
_NUMBERS_AT_ONCE = 100_000_000
_FIGHTS_AT_ONCE = 50_000
# Where `next` set out from, in the move that starts a fight.
_NOWHERE = -1


def batch_size(plan: Plan) -> int:
    arrays = 25 + len(plan.numbers) + 5 * len(plan.known.marks) + 2 * len(plan.castings)
    return max(1, min(_FIGHTS_AT_ONCE, _NUMBERS_AT_ONCE // (len(plan.seats) * arrays)))


def play_out(fights: Fights, watch: Watch) -> None:
    """A fight that is not `over` afterwards reached the round cap."""
    open_fights(fights)
    turns, plan = _Turns(fights), fights.plan
    if plan.lineup.fight:
        turns.finish_the_round()
    else:
        begin_round(fights, turns.unfinished)
        turns.go_round(watch)
    while turns.finished < fights.count:
        fights.round += 1
        fights.arms = plan.arms_in(fights.round)
        begin_round(fights, turns.unfinished)
        turns.go_round(watch)


class _Turns:
    """`set_out` is the seat whose turn `next` ended: it goes round once at most.

    The tables are by seat, with one more for the end of the order. Whatever else is passed around is by fight.
    """

    def __init__(self, fights: Fights) -> None:
        self.fights, self.plan = fights, fights.plan
        self.set_out = np.full(fights.count, _NOWHERE, np.int16)
        self.usual = flags(number < self.plan.size for number in range(len(self.plan.seats) + 1))
        # Whether a seat is the first of its fighter's to begin in the round, and whether the first to end.
        self.is_first = self.usual, self.usual
        self.begun = self.ended = self.acted = self.went_early = np.zeros(len(self.usual), np.bool_)
        self.is_running = False
        self.has_turn_triggers = any(moment in self.plan.kits_for for moment in ("turn start", "turn end"))
        # Whose turn it is.
        self.who = fights.order.turn
        self.unfinished, self.finished = np.ones(fights.count, np.bool_), 0
        self.is_calm = not (self.plan.is_eventful or "upkeep" in fights.numbers or fights.diary or fights.over.any())
        arrives = [0 if one.who == NOBODY else self.plan.fighters[one.who].arrives for one in self.plan.seats]
        self.arrives = np.array([*arrives, 0])
        self.last_to_come = int(self.arrives.max())
        # The seats that stay empty once their fighter has fallen, and the fights whose order ends in a dropped one.
        self.mortal = [n for n, who in enumerate(self.plan.sitters[:-1]) if who >= self.plan.party and arrives[n] >= 0]
        self.ends_empty = np.zeros(fights.count, np.bool_)

    def finish_the_round(self) -> None:
        """Of a running fight, from whoever is up. They act only if they have not."""
        fight, seats = self.plan.lineup.fight, self.plan.seats
        assert fight
        places = [*(seat.place for seat in seats), None]
        current = places.index(fight.current)
        self.begun = flags(place is not None and place.begun >= fight.round for place in places)
        self.ended = flags(place is not None and place.ended >= fight.round for place in places)
        self.acted = flags(place is not None and fight.round in (place.acted, place.early) for place in places)
        self.went_early = flags(one is not None and one.early == fight.round and one.id != fight.turn for one in places)
        order = [current, *(places.index(fight.places[key]) for key in fight.order if key != fight.turn)]
        self.is_first, self.is_running = (self._firsts(order, self.begun), self._firsts(order, self.ended)), True
        self.set_out[:] = current
        self._take_turn(self._sit(self.set_out.copy()), self.unfinished.copy())
        self.ended[current] = True
        self.go_round(lambda done: None)
        self.is_first, self.is_running = (self.usual, self.usual), False

    def _firsts(self, order: list[int], done: Flags) -> Flags:
        """A delay or a new place in the order can leave a turn begun and not ended."""
        seats, is_first = self.plan.seats, self.usual.copy()
        seen = {seats[number].who for number in order if done[number]}
        for number in order:
            is_first[number] = seats[number].who not in seen
            seen.add(seats[number].who)
        return is_first

    def go_round(self, watch: Watch) -> None:
        fights, order = self.fights, self.fights.order
        is_calm = self.is_calm and fights.round < self.plan.last_round and not self.is_running
        if fights.round > self.plan.lineup.round and not fights.is_unsettled:
            self._drop_empty_seats(self.unfinished)
        take_stock(fights, self.unfinished)
        for seat in order.round():
            going = self.unfinished > fights.over if is_calm else self.unfinished.copy()
            if self.plan.lineup.reserves:
                going &= seat != order.end
            if self.is_running:
                going &= ~self.ended.take(seat)
            if np.count_nonzero(going):
                watch(self.finished / fights.count)
                (self._take_turn_calmly if is_calm else self._take_turn)(self._sit(seat), going)
        self._finish(self.unfinished & fights.over if is_calm else self._is_deserted(self.unfinished & self.ends_empty))

    def _drop_empty_seats(self, going: Flags) -> None:
        """A turn costs much the same however few take it, so a seat that is empty in every fight saves a whole one."""
        fights = self.fights
        is_taken = np.logical_or.reduce((fights.rows(fights.hp) > 0) & going, axis=1)[self.plan.sitters].tolist()
        for seat in [seat for seat in self.mortal if not is_taken[seat] and self.arrives[seat] <= fights.round]:
            if not np.any(going & (self.set_out == seat)) and not is_awaited(fights, seat, going):
                self.ends_empty |= fights.order.drop(seat)
                self.mortal.remove(seat)

    def _is_deserted(self, among: Flags) -> Flags:
        """Nobody stands, and nobody is to come."""
        fights = self.fights
        deserted: Flags = among & fights.over if fights.round >= self.last_to_come else np.zeros_like(among)
        if len(at := deserted.nonzero()[0]):
            deserted[at] = ~fights.rows(fights.hp).take(at, axis=1).any(axis=0)
        return deserted

    def _sit(self, seat: Numbers) -> Numbers:
        """Give the turn to these seats, and return the cells of those who have them."""
        fights, plan = self.fights, self.plan
        fights.order.turn = seat
        self.who = seat if len(plan.seats) == plan.size else plan.sitters.take(seat)
        return fights.cell(self.who, fights.every)

    def _take_turn_calmly(self, cell: Numbers, going: Flags) -> None:
        """Where nothing happens between turns but timers, there is no need to follow where `next` stops."""
        end_timers(self.fights, None, at_end=False)
        self._act(cell, going & (self.fights.hp.take(cell) > 0))
        end_timers(self.fights, None, at_end=True)

    def _take_turn(self, cell: Numbers, going: Flags) -> None:
        fights, seat = self.fights, self.fights.order.turn
        self._time_passes(cell, going > self.begun.take(seat) if self.is_running else going, at_end=False)
        takes = going & (fights.hp.take(cell) > 0)
        if self.is_running:
            takes &= ~self.went_early.take(seat)
        if "stun" in fights.numbers:
            takes &= fights.numbers["stun"].take(cell) == 0
        stops = self._stop_the_move(cell, going, takes)
        self._act(cell, self.still_to_act(seat, takes) if self.is_running else takes)
        self._next(stops)
        self._time_passes(cell, going & self.unfinished, at_end=True)

    def still_to_act(self, seat: Numbers, takes: Flags) -> Flags:
        return takes & ~self.acted.take(seat)

    def _time_passes(self, cell: Numbers, going: Flags, at_end: bool) -> None:
        fights = self.fights
        if not at_end:
            end_timers(fights, going, at_end)
        if "upkeep" in fights.numbers or fights.any_stirred:
            busy = fights.numbers["upkeep"].take(cell) > 0 if "upkeep" in fights.numbers else fights.stirred
            if fights.any_stirred:
                busy = busy | fights.stirred
            # All but triggers happens once a round, and in a usual round that is at a fighter's first seat.
            if not (self.has_turn_triggers or fights.any_stirred or self.is_running):
                busy = busy & (fights.order.turn < self.plan.size)
            if len(at := (busy & going).nonzero()[0]):
                at = at.compress(fights.hp.take(cell.take(at)) > 0)
                theirs, is_first = cell.take(at), self.is_first[at_end].take(fights.order.turn.take(at))
                (turn_ends if at_end else turn_starts)(fights, theirs, theirs.compress(is_first))
        if at_end:
            end_timers(fights, going, at_end)

    def _stop_the_move(self, cell: Numbers, going: Flags, takes: Flags) -> Flags:
        """`next` ends at whoever can take a turn, or where it finds that nobody can. Returns where, if it goes on."""
        fights, seat = self.fights, self.fights.order.turn
        stops: Flags = takes | (going & (seat == self.set_out))
        if fights.round == 1 and not self.is_running and np.count_nonzero(lost := going & (self.set_out == _NOWHERE)):
            self._set_out(lost & (self.arrives.take(seat) <= 1) & (fights.max_hp.take(cell) > 0))
        stops |= self._is_deserted(going)
        if self.is_running:
            self._mind_the_order(going & ~stops & ((self.arrives <= fights.round) & ~self.went_early).take(seat))
        if fights.any_stirred:
            end_move(fights, stops.nonzero()[0])
            takes &= fights.hp.take(cell) > 0
        over = stops if fights.round > self.plan.last_round else stops & fights.over
        if np.count_nonzero(over):
            self._finish(over)
            takes &= ~over
            stops = stops > over
        return stops

    def _mind_the_order(self, passed: Flags) -> None:
        """Where the GM has changed it, the first seat that `next` meets again may be one that it has passed since."""
        fights = self.fights
        here, there = (fights.cell(seat, fights.every) for seat in (fights.order.turn, self.set_out))
        self._set_out(passed & (fights.order.position.take(here, mode="clip") < fights.order.position.take(there)))

    def _act(self, cell: Numbers, takes: Flags) -> None:
        in_party = self.who < self.plan.party
        party_turns.take_turns(self.fights, self.who, cell, takes & in_party)
        enemy_turns.take_turns(self.fights, cell, takes > in_party)

    def _next(self, stops: Flags) -> None:
        fights = self.fights
        ends = stops & fights.over
        if fights.round == self.plan.last_round:
            ends[self._last_to_act(stops.nonzero()[0])] = True
        if np.count_nonzero(ends):
            self._finish(ends)
            stops = stops > ends
        self._set_out(stops)
        if fights.lately or fights.diary:
            fights.begin_move(stops.nonzero()[0], "next")

    def _set_out(self, where: Flags) -> None:
        # Several times quicker than a mask.
        self.set_out += (self.fights.order.turn - self.set_out) * where

    def _last_to_act(self, at: Numbers) -> Numbers:
        """Those of these fights in which nobody after this seat is fit to take a turn in the round."""
        fights = self.fights
        for seats in fights.order.still_to_come():
            if not len(at):
                break
            seat = seats.take(at)
            cell = fights.cell(self.plan.sitters.take(seat), at)
            is_fit = (fights.hp.take(cell) > 0) & (fights.number("stun", cell) == 0)
            if self.is_running:
                is_fit &= ~(self.ended | self.went_early).take(seat) & (seat != fights.order.turn.take(at))
            at = at.compress(~is_fit)
        return at

    def _finish(self, where: Flags) -> None:
        at = where.nonzero()[0]
        self.fights.rounds[at], self.unfinished[at] = self.fights.round, False
        self.finished += len(at)
