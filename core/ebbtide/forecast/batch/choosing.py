"""Casting by choice, for either side."""

from collections.abc import Callable

from ebbtide.forecast.batch.casting import can_pay, is_ready, narrowed, pay_for, play
from ebbtide.forecast.batch.fights import Fights, without
from ebbtide.forecast.batch.steps import Reach
from ebbtide.forecast.batch.targets import aim
from ebbtide.forecast.batch.triggers import end_move, settle
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.plan.library import Casting

# Buys what helps the roll, once the power itself is paid for.
Prepare = Callable[[Fights, Casting, Numbers], None] | None


def is_usable(fights: Fights, casting: Casting, cell: Numbers) -> Flags:
    return is_ready(fights, casting, cell) & can_pay(fights, casting, cell, casting.by_character)


def try_casting(
    fights: Fights, casting: Casting, cell: Numbers, wanted: Flags | bool = True, prepare: Prepare = None
) -> Numbers:
    """Cast it where it is usable and would change something. Returns those who did not."""
    if not len(cell) or not len(able := (is_usable(fights, casting, cell) & wanted).nonzero()[0]):
        return cell
    these, reach = narrowed(len(able), aim(fights, casting, cell.take(able), picky=True))
    if not len(these):
        return cell
    casters = able.take(these)
    cast(fights, casting, cell.take(casters), reach, prepare)
    return without(cell, casters)


def cast(fights: Fights, casting: Casting, cell: Numbers, reach: Reach, prepare: Prepare = None) -> None:
    power = casting.power
    pay_for(fights, casting, cell, casting.by_character)
    if prepare and power.roll:
        prepare(fights, casting, cell)
    fights.begin_move(cell, *casting.line)
    if fights.diary:
        if power.is_aimed and power.targets in ("enemy", "ally", "chosen"):
            fights.diary.names(reach.whom, "on")
        if casting.boosts:
            fights.diary.words(cell, f"plus {casting.boosts}")
    if casting.by_character and casting.purpose == "other":
        fights.cast_once[casting][cell] = 1
    play(fights, casting, cell, reach, casting.by_character, settle)
    end_move(fights, cell)


def still_able(fights: Fights, cell: Numbers) -> Numbers:
    """Those who stand, in a fight that goes on."""
    return cell[(fights.hp.take(cell) > 0) & ~fights.over.take(fights.at(cell))]
