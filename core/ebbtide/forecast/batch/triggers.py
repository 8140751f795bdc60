"""Powers that happen by themselves, in the order that the moves play them."""

from collections.abc import Iterator, Sequence

import numpy as np

from ebbtide.forecast.batch.casting import can_pay, is_ready, pay_for, play
from ebbtide.forecast.batch.damage import striker_of
from ebbtide.forecast.batch.fights import NO_ONE, Fights
from ebbtide.forecast.batch.spending import decide
from ebbtide.forecast.batch.targets import aim
from ebbtide.forecast.batch.uses import Use, waves
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.plan.kits import Kit
from ebbtide.forecast.plan.library import Casting
from ebbtide.forecast.tactics import TRIGGER
from ebbtide.model.power import When
from ebbtide.model.power_words import price_in_words


def by_kit(fights: Fights, kits: Sequence[Kit], cell: Numbers) -> Iterator[tuple[Kit, Numbers]]:
    """Each of these kits that anyone has, with the indexes of those cells."""
    numbers = fights.plan.kit_numbers.take(fights.who(cell))
    for kit in kits:
        if len(these := (numbers == kit.number).nonzero()[0]):
            yield kit, these


def fire(fights: Fights, cell: Numbers, moment: When, other: Numbers | None = None) -> None:
    """Set off, in the order that they are known, the owners' powers for this moment."""
    if moment not in fights.plan.kits_for:
        return
    for kit, these in by_kit(fights, fights.plan.kits_for[moment], cell):
        if "summoned" in fights.lately:
            these = these[~fights.in_this_move("summoned", cell.take(these))]
        for casting in kit.by_moment[moment]:
            owners = cell.take(these)
            ready = is_ready(fights, casting, owners, fights.hp.take(owners) >= (moment != "down"))
            if len(fired := these[ready]):
                _trigger(fights, casting, cell.take(fired), None if other is None else other.take(fired))


def settle(fights: Fights, at: Numbers) -> None:
    """Play what has been set off: `hit` and `damaged` as they came, then `below` and `down` in turn order."""
    if fights.events:
        here = np.zeros(fights.count, np.bool_)
        here[at] = True
        events, fights.events = fights.events, []
        for moment, cell, other in events:
            where = fights.at(cell)
            if not (due := here.take(where)).all():
                fights.events.append((moment, cell[~due], other[~due]))
                cell, other, where = cell[due], other[due], where[due]
            for these in waves(where):
                fire(fights, cell.take(these), moment, other.take(these))
    if fights.any_stirred:
        at = stirred = at[fights.stirred.take(at)]
        while len(at):
            at = _cross_a_line(fights, at)
        fights.stirred[stirred] = False
        if "summoned" in fights.lately and len(stirred):
            fights.stirred[stirred] = _has_crossed(fights, _watched(fights, stirred), quiet_too=True).any(axis=0)
        fights.any_stirred = bool(fights.stirred.any())


def end_move(fights: Fights, at: Numbers) -> None:
    """A line that a summoned one crossed waits for the next move, so one that does nothing is made for it."""
    if fights.is_unsettled:
        settle(fights, at)
    while fights.any_stirred and len(at := at[fights.stirred.take(at)]):
        fights.begin_move(at, "damage 0")
        settle(fights, at)


def _watched(fights: Fights, at: Numbers) -> Numbers:
    """The cells of those who have lines, with a column for each fight."""
    cells: Numbers = (fights.plan.watched.nonzero()[0] * fights.count)[:, None] + at
    return cells


def _has_crossed(fights: Fights, cells: Numbers, quiet_too: bool = False) -> Flags:
    plan, cell = fights.plan, cells.ravel()
    crossed = np.zeros(len(cell), np.bool_)
    for kit, these in by_kit(fights, plan.kits_for.get("below", ()), cell):
        for casting in kit.by_moment["below"]:
            crossed[these] |= _is_under(fights, casting, cell.take(these))
    if "down" in plan.kits_for and not quiet_too:
        fell = fights.in_this_move("fell", cell) & ~fights.in_this_move("mourned", cell)
        crossed |= fell & (fights.hp.take(cell) == 0) & plan.waits_for["down"].take(fights.who(cell))
    if "summoned" in fights.lately and not quiet_too:
        crossed &= ~fights.in_this_move("summoned", cell)
    return crossed.reshape(cells.shape)


def _is_under(fights: Fights, casting: Casting, cell: Numbers) -> Flags:
    hp = fights.hp.take(cell)
    line = fights.max_hp.take(cell).astype(np.int64) * fights.of_power(casting.power, "percent", cell) // 100
    return is_ready(fights, casting, cell, (hp > 0) & (hp <= line))


def _cross_a_line(fights: Fights, at: Numbers) -> Numbers:
    """Play one line, of the first in turn order who has crossed one. Returns the fights where anyone had."""
    cells = _watched(fights, at)
    crossed = _has_crossed(fights, cells)
    these = np.flatnonzero(crossed.any(axis=0))
    if not len(these):
        return these
    first = (
        np.where(crossed, fights.order.position.take(cells), np.iinfo(np.int16).max).take(these, axis=1).argmin(axis=0)
    )
    cell = cells[first, these]
    is_down = fights.hp.take(cell) == 0
    if len(fallen := cell[is_down]):
        fights.lately["mourned"][fallen] = fights.now()
        fire(fights, fallen, "down", striker_of(fights, fallen))
    cell = cell[~is_down]
    for kit, theirs in by_kit(fights, fights.plan.kits_for.get("below", ()), cell):
        owners = cell.take(theirs)
        for casting in kit.by_moment["below"]:
            under = _is_under(fights, casting, owners)
            if len(fired := owners[under]):
                fights.spent[casting.power.name][fired] = True
                fights.draw_lines(fired)
                if not casting.friendly:
                    reached, where = fights.reached[casting.source], fights.at(fired)
                    reached[where[reached.take(where) == 0]] = fights.round
                _trigger(fights, casting, fired, striker_of(fights, fired))
            owners = owners[~under]
    return at.take(these)


def _trigger(fights: Fights, casting: Casting, cell: Numbers, other: Numbers | None) -> None:
    power, at = casting.power, fights.at(cell)
    is_offer = bool(
        price_in_words(power.cost, fights.plan.state.party.games) if casting.by_character else power.cost.hp
    )
    if power.targets == "other" and casting.is_aimed:
        assert other is not None
        use = Use(casting, cell, at, other).where(other != NO_ONE)
        cell, at = use.cell, use.at
    else:
        use = aim(fights, casting, cell, at, picky=is_offer)
    if is_offer:
        use = _where_taken(fights, use, cell, at)
    if fights.diary and casting.is_aimed and power.targets in ("enemy", "ally", "chosen"):
        _note_targets(fights, at, use, is_offer)
    if use:
        muted, fights.muted = fights.muted, True
        pay_for(fights, use)
        play(fights, [use], None)
        fights.muted = muted


def _where_taken(fights: Fights, use: Use, cell: Numbers, at: Numbers) -> Use:
    """It is offered to all of these, and they take it only where the `use` has them."""
    by_fight = np.zeros(fights.count, np.bool_)
    by_fight[use.at] = True
    able = by_fight.take(at)
    asked = can_pay(fights, use.casting, cell, at, cell >= 0, by_style=False)
    taken = can_pay(fights, use.casting, cell, at, able)
    if use.casting.by_character:
        taken = decide(fights, TRIGGER, cell, taken, able & asked)
    if fights.diary:
        fights.diary.offers(cell[asked], TRIGGER, asked[asked], taken[asked].nonzero()[0])
    by_fight[at] = taken
    return use.where(use.spread(by_fight.take(use.at)))


def _note_targets(fights: Fights, at: Numbers, use: Use, is_offer: bool) -> None:
    assert fights.diary
    for index, _, script in fights.diary.watched(at):
        whom = fights.who(use.whom[fights.at(use.whom) == at[index]]).tolist()
        if whom or not is_offer:
            script.onto(whom)
