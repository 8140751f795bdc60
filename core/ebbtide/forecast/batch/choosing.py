"""Casting by choice, for either side."""

from collections.abc import Callable, Sequence

from ebbtide.forecast.batch.casting import can_pay, is_ready, pay_for, play
from ebbtide.forecast.batch.fights import Fights
from ebbtide.forecast.batch.triggers import end_move, settle
from ebbtide.forecast.batch.uses import Use, joined
from ebbtide.forecast.plan.arrays import Cells, Flags, Numbers
from ebbtide.forecast.plan.library import Casting

# Buys what helps the rolls, once the powers themselves are paid for.
Prepare = Callable[[Fights, Sequence[Use]], None] | None


def is_usable(fights: Fights, casting: Casting, cell: Cells, at: Cells, among: Flags) -> Flags:
    return can_pay(fights, casting, cell, at, is_ready(fights, casting, cell, among))


def cast(fights: Fights, uses: Sequence[Use], prepare: Prepare = None) -> None:
    """No fight has more than one of them."""
    if not uses:
        return
    for use in uses:
        pay_for(fights, use)
    if prepare:
        prepare(fights, uses)
    for use in uses:
        casting, power = use.casting, use.casting.power
        fights.begin_move(use.cell, *casting.line)
        if fights.diary:
            if casting.is_weapon:
                note_attack(fights, use.cell, use.whom)
            elif power.is_aimed and power.targets in ("enemy", "ally", "chosen"):
                fights.diary.names(use.whom, "on")
            if casting.boosts:
                fights.diary.words(use.cell, f"plus {casting.boosts}")
        if casting in fights.not_yet_cast:
            fights.not_yet_cast[casting][use.at] = False
    play(fights, uses, settle)
    if fights.is_unsettled:
        end_move(fights, joined([use.at for use in uses]))


def note_attack(fights: Fights, cell: Numbers, target: Numbers) -> None:
    assert fights.diary
    fights.diary.names(target)
    for _, who, script in fights.diary.watched(cell):
        if turn := fights.plan.attack_in(who, fights.round):
            script.words(f"with #{turn + 1}")


def no_longer_able(fights: Fights, use: Use) -> Numbers:
    """The fights that have ended with it, or in which its owner has fallen."""
    return use.at.compress((fights.hp.take(use.cell) == 0) | fights.over.take(use.at))
