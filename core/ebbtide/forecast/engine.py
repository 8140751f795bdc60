"""Playing many fights to their end, in step: the same round and the same seat in all of them, whoever sits there."""

import numpy as np

from ebbtide.forecast import enemy_turns, party_turns
from ebbtide.forecast.dice_sampler import Flags, Numbers, below
from ebbtide.forecast.fights import Fights
from ebbtide.forecast.lineup import NOBODY, Lineup
from ebbtide.forecast.progress import Watch

# Fights are played in batches of about this many seats in all, which bounds memory however many are asked for.
_SEATS_AT_ONCE = 2_000_000
_FIGHTS_AT_ONCE = 25_000


def batch_size(lineup: Lineup) -> int:
    return max(1, min(_FIGHTS_AT_ONCE, _SEATS_AT_ONCE // len(lineup.seats)))


def play_out(fights: Fights, watch: Watch) -> None:
    """A fight that is still `going` afterwards reached the round cap."""
    cast, lineup = fights.cast, fights.cast.lineup
    sitters = np.array([cast.size if seat.who == NOBODY else seat.who for seat in lineup.seats])
    order, leads = _roll_initiative(fights, sitters)
    for who in range(cast.party):
        down = (fights.rows(fights.hp)[who] == 0).nonzero()[0]
        fights.fall(np.full(len(down), who), down)
    for fights.round in range(lineup.round, lineup.round + cast.rules.forecast.round_cap):
        _begin_round(fights)
        at = fights.going.nonzero()[0]
        if not len(at):
            return
        waiting = sitters
        if fights.round == lineup.round:
            waiting = np.where([seat.ended for seat in lineup.seats], cast.size, sitters)
        for step, seats in enumerate(order):
            watch(1 - len(at) / fights.count)
            seats = seats.take(at)
            _end_timers(fights, seats, at, at_end=False)
            _take_turns(fights, waiting.take(seats), at, None if leads is None else leads[step].take(at))
            _end_timers(fights, seats, at, at_end=True)
    fights.rounds[fights.going] = fights.round


def _roll_initiative(fights: Fights, sitters: Numbers) -> tuple[Numbers, Flags | None]:
    """Return the seat at each step of each fight, and whether a drain is used there, if anyone has one.

    Reinforcements roll now too: until they arrive they have no HP, and so are passed over.
    """
    cast, seats, count = fights.cast, fights.cast.lineup.seats, fights.count
    rolls = {roll: row for row, roll in enumerate(dict.fromkeys([0, *(seat.roll for seat in seats)]))}
    faces = below(fights.generator, 20, count * len(rolls)).reshape(count, -1) + 1
    faces[:, 0] = 0
    totals = faces.take([rolls[seat.roll] for seat in seats], axis=1)
    totals += [seat.initiative for seat in seats]
    # The seat's number goes in the low bits: it breaks ties as play does, and comes out again after sorting.
    bits = len(seats).bit_length()
    keys = (-totals << bits) | np.arange(len(seats))
    seat_of = (1 << bits) - 1

    ring = sitters.take(np.sort(keys[:, sitters < cast.party]) & seat_of).T
    fights.rows(fights.after)[ring, np.arange(count)] = np.roll(ring, -1, axis=0)
    order = np.ascontiguousarray((np.sort(keys) & seat_of).T)
    if not cast.drains.any():
        return order, None
    first = np.full((cast.size + 1, count), NOBODY)
    for who in cast.drains.nonzero()[0]:
        first[who] = keys[:, sitters == who].min(axis=1) & seat_of
    return order, first[sitters.take(order), np.arange(count)] == order


def _begin_round(fights: Fights) -> None:
    cast, lineup = fights.cast, fights.cast.lineup
    fights.damage = cast.damage_in(fights.round)
    arrivals = [who for who, one in enumerate(lineup.opponents, cast.party) if one.arrives == fights.round]
    fights.rows(fights.hp)[arrivals] = fights.rows(fights.max_hp)[arrivals]
    opening = fights.round == lineup.round
    for hazard in () if opening and lineup.under_way else lineup.encounter.hazards:
        if hazard.strikes_in(fights.round):
            enemy_turns.hazard_strikes(fights, hazard, fights.going.nonzero()[0])
    if arrivals or opening:
        fights.choose_targets(fights.going.nonzero()[0])


def _end_timers(fights: Fights, seats: Numbers, at: Numbers, at_end: bool) -> None:
    for timer in fights.cast.lineup.timers:
        if (timer.round, timer.at_end) == (fights.round, at_end):
            cell = timer.who * fights.count + at[seats == timer.seat]
            fights.armor[cell] -= timer.armor
            fights.stuns[cell] -= timer.stuns


def _take_turns(fights: Fights, who: Numbers, at: Numbers, drains: Flags | None) -> None:
    cast, lineup = fights.cast, fights.cast.lineup
    cell = who * fights.count + at
    acts = (fights.hp.take(cell) > 0) & fights.going.take(at)
    in_party = who < cast.party
    begins = in_party
    if lineup.under_way and fights.round == lineup.round:
        begins = in_party & ~np.isin(who, [seat.who for seat in lineup.seats if seat.begun])
    fights.shield[cell.take(begins.nonzero()[0])] = 0
    if lineup.timers:
        acts &= fights.stuns.take(cell) == 0

    others = acts & ~in_party
    turns = [(party_turns.take_turns, acts & in_party)]
    if drains is not None:
        turns.append((enemy_turns.enemies_drain, others & drains))
        others = others & ~drains
    if cast.has_allies:
        hostile = cast.hostile.take(who, mode="clip")
        turns.append((enemy_turns.allies_attack, others & ~hostile))
        others = others & hostile
    for take_turn, theirs in (*turns, (enemy_turns.enemies_attack, others)):
        if len(these := theirs.nonzero()[0]):
            take_turn(fights, who.take(these), at.take(these))
