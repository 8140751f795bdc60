"""What the passing of time does: ticks, saves, recharges, and the top of a round."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from ebbtide.dice.notation import parse_dice
from ebbtide.forecast.batch import conditions
from ebbtide.forecast.batch.attacks import to_reach
from ebbtide.forecast.batch.casting import perform, roll_saves
from ebbtide.forecast.batch.fights import Fights
from ebbtide.forecast.batch.sides import one_standing, retarget
from ebbtide.forecast.batch.steps import roll_amounts, take_steps
from ebbtide.forecast.batch.targets import victims
from ebbtide.forecast.batch.triggers import by_kit, fire, settle
from ebbtide.forecast.batch.uses import Use, joined
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.plan.library import Casting, Mark
from ebbtide.forecast.plan.lineup import TOP
from ebbtide.model.power import Moment

# Later than any time on the clock: what auras hold comes after what was given.
_HELD = 1 << 30
# Conditions with their bearers and their stacks, which are 0 where an aura holds one.
Borne = list[tuple[Mark, Numbers, Numbers]]


def turn_starts(fights: Fights, cell: Numbers, firsts: Numbers) -> None:
    """For whoever stands, even if they lose the turn. The `firsts` are in their first turn of the round."""
    if len(firsts):
        firsts = _tick(fights, firsts, "turn start")
        if fights.plan.recharging:
            _recharge(fights, firsts)
    _trigger_in_turn(fights, cell, "turn start")


def turn_ends(fights: Fights, cell: Numbers, firsts: Numbers) -> None:
    if len(firsts):
        _tick(fights, firsts, "turn end")
    _trigger_in_turn(fights, cell, "turn end")
    marks = [mark for mark in fights.stacks if mark.condition.save]
    if marks and len(firsts):
        for borne in _borne(fights, marks, firsts.compress(fights.hp.take(firsts) > 0), held_too=False):
            _save_against(fights, borne)


def begin_round(fights: Fights, going: Flags) -> None:
    plan, at = fights.plan, going.nonzero()[0]
    fights.order.turn = np.full(fights.count, TOP, np.int16)
    for at_end in (False, True):
        fights.alarms.pop((fights.round - 1, at_end), None)
    conditions.end_timers(fights, going, at_end=False)
    for who, name in plan.renewed_each_round:
        fights.rows(fights.uses[name])[who] = 0
    if fights.round > 1:
        bring_on(fights, at)
    for number, (hazard, casting) in enumerate(plan.known.hazards):
        if hazard.strikes_in(fights.round):
            where = at[fights.hazard_is_on[number].take(at)] if fights.hazard_is_on else at
            is_on_all = hazard.targets == "everyone"
            if use := victims(fights, casting, where, where, None) if is_on_all else _on_one(fights, casting, where):
                perform(fights, [use], in_party=False)
                settle(fights, use.at)


def bring_on(fights: Fights, at: Numbers) -> None:
    """Those who arrive in this round. A member that the dice do not bring is left with no maximum HP."""
    arrivals = [arrival for arrival in fights.plan.lineup.arrivals if arrival.squad.round == fights.round]
    counts = [fights.dice.roll(parse_dice(arrival.squad.how_many), at) for arrival in arrivals]
    for arrival, count in zip(arrivals, counts, strict=True):
        for number, who in enumerate(arrival.members if arrival.squad.dice else ()):
            fights.rows(fights.max_hp)[who, at[count <= number]] = 0
    rolls = [*range(1, fights.plan.party + 1 if fights.round == 1 else 0), *(r for one in arrivals for r in one.rolls)]
    for index, _, script in fights.diary.watched(at) if fights.diary else ():
        script.arrive([(arrival, int(count[index])) for arrival, count in zip(arrivals, counts, strict=True)])
        script.faces(fights.order.faces[rolls, at[index]].tolist())
    if not arrivals and fights.round > 1:
        return
    rows = [who for arrival in arrivals for who in arrival.members]
    here = slice(None) if len(at) == fights.count else at
    for who in rows:
        fights.rows(fights.hp)[who, here] = fights.rows(fights.max_hp)[who, here]
    retarget(fights, at)
    for who in rows if fights.plan.has_lines else ():
        fights.stir_if_low(at + who * fights.count)
    if fights.plan.auras:
        conditions.light_auras(fights, at)


def _on_one(fights: Fights, casting: Casting, at: Numbers) -> Use:
    upright = fights.upright.take(at)
    picks, several = np.zeros(len(at), np.intp), (upright > 1).nonzero()[0]
    picks[several] = fights.dice.die(upright.take(several), at.take(several))
    return Use(casting, at, at, one_standing(fights, picks, at)).where(upright > 0)


def _trigger_in_turn(fights: Fights, cell: Numbers, moment: Moment) -> None:
    if moment in fights.plan.kits_for or fights.any_stirred:
        if "stun" in fights.numbers:
            cell = cell[fights.numbers["stun"].take(cell) == 0]
        fire(fights, cell, moment)
        settle(fights, fights.at(cell))


def _tick(fights: Fights, cell: Numbers, moment: Moment) -> Numbers:
    """Returns those who still stand."""
    borne = dict.fromkeys((*fights.stacks, *fights.held))
    marks = [mark for mark in borne if mark.tick and mark.tick.power.when == moment]
    if not marks:
        return cell
    for mark, bearers, stacks in chain.from_iterable(_borne(fights, marks, cell, held_too=True)):
        is_own = stacks > 0
        # An earlier tick may have felled them, or cleared this one.
        still = fights.stacks[mark].take(bearers) > 0
        if not is_own.all():
            still = np.where(is_own, still, fights.held[mark].take(bearers) > 0)
        these = (still & (fights.hp.take(bearers) > 0)).nonzero()[0]
        if len(these) and (tick := mark.tick):
            bearers = bearers.take(these)
            use = roll_amounts(fights, Use(tick, bearers, fights.at(bearers), bearers))
            for amount in use.amounts.values():
                amount *= np.maximum(stacks.take(these), 1)
            fights.muted = True
            take_steps(fights, [use])
            fights.muted = False
            settle(fights, use.at)
    return cell.compress(fights.hp.take(cell) > 0)


def _save_against(fights: Fights, borne: Borne) -> None:
    rolls = [(save, bearers) for mark, bearers, _ in borne if (save := mark.condition.save)]
    total = joined([to_reach(fights, bearers, save.against, save.stat, "saves") for save, bearers in rolls])
    saved, start = roll_saves(fights, joined([bearers for _, bearers in rolls]), total), 0
    for mark, bearers, _ in borne:
        conditions.set_stacks(fights, mark, bearers.compress(saved[start : (start := start + len(bearers))]), 0)


def _borne(fights: Fights, marks: list[Mark], cell: Numbers, held_too: bool) -> Iterator[Borne]:
    """Everyone's first condition, then their second, in the order given and as they stand at the outset."""
    found = []
    for mark in marks:
        stacks = fights.stacks[mark].take(cell)
        when = fights.given[mark].take(cell) * (stacks > 0)
        if held_too and mark in fights.held:
            held = fights.held[mark].take(cell)
            when = np.where((stacks == 0) & (held > 0), _HELD + held, when)
        if np.count_nonzero(bears := when > 0):
            found.append((mark, stacks, when, bears))
    places = []
    for _, _, when, bears in found:
        place = bears.astype(np.int16)
        for _, _, other, has_other in found:
            if other is not when:
                place += has_other & (other < when)
        places.append(place)
    for turn in range(1, len(found) + 1):
        borne = [
            (mark, cell.take(these), stacks.take(these))
            for (mark, stacks, _, _), place in zip(found, places, strict=True)
            if len(these := (place == turn).nonzero()[0])
        ]
        if borne:
            yield borne


def _recharge(fights: Fights, cell: Numbers) -> None:
    for kit, these in by_kit(fights, fights.plan.recharging, cell):
        owners = cell.take(these)
        for power in (casting.power for casting in kit.recharging):
            spent = fights.spent[power.name]
            if len(waiting := owners.compress(spent.take(owners))):
                spent[waiting] = fights.dice.die(6, waiting) < fights.of_power(power, "recharge", waiting) - 1
