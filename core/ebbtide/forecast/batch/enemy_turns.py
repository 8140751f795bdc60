"""The turn of an enemy or an allied NPC: free powers, then a power or a drain if it is their first, or an attack."""

import numpy as np

from ebbtide.forecast.batch.attacks import roll_attack, strike_with_weapon, to_hit
from ebbtide.forecast.batch.choosing import cast, still_able, try_casting
from ebbtide.forecast.batch.fights import NO_TARGET, Fights
from ebbtide.forecast.batch.targets import anyone_standing, victims_of_drain
from ebbtide.forecast.batch.triggers import by_kit, end_move
from ebbtide.forecast.plan.arrays import Numbers
from ebbtide.forecast.plan.kits import Kit
from ebbtide.model.enemy import Enemy


def take_turns(fights: Fights, cell: Numbers, at: Numbers) -> None:
    plan = fights.plan
    if plan.foes_choose:
        cell = _use_powers(fights, cell)
        at = fights.at(cell)
    if plan.has_allies:
        friendly = plan.friendly.take(fights.who(cell))
        target = fights.target.take(at)
        facing = friendly & (target != NO_TARGET)
        _attack(fights, cell[facing], target[facing], on_party=False)
        cell, at = cell[~friendly], at[~friendly]
    _attack(fights, cell, anyone_standing(fights, at), on_party=True)


def _attack(fights: Fights, cell: Numbers, target: Numbers, on_party: bool) -> None:
    if not len(cell):
        return
    fights.begin_move(cell, "attack")
    if fights.diary:
        fights.diary.names(target)
        for _, who, script in fights.diary.watched(cell):
            if turn := fights.plan.attack_in(who, fights.round):
                script.words(f"with #{turn + 1}")
    swing = roll_attack(fights, cell, target, to_hit(fights, cell, target, False), in_party=False)
    strike_with_weapon(fights, cell, target, swing, on_party)
    end_move(fights, cell)


def _use_powers(fights: Fights, cell: Numbers) -> Numbers:
    """Returns those who are still to attack."""
    plan = fights.plan
    chooses = plan.chooses.take(fights.who(cell))
    if not plan.foes_act_freely:
        chooses &= fights.acted.take(cell) < fights.round
    if not chooses.any():
        return cell
    left, choosers = [cell[~chooses]], cell[chooses]
    for kit, these in by_kit(fights, plan.choosers, choosers):
        owners = choosers.take(these)
        for casting in kit.by_moment.get("free", ()):
            try_casting(fights, casting, owners)
            owners = still_able(fights, owners)
        is_first = fights.acted.take(owners) < fights.round
        left.append(owners[~is_first])
        owners = owners[is_first]
        fights.acted[owners] = fights.round
        for casting in kit.by_moment.get("action", ()):
            owners = try_casting(fights, casting, owners)
        if len(owners) and not _drain(fights, kit, owners):
            left.append(owners)
    return np.concatenate(left)


def _drain(fights: Fights, kit: Kit, cell: Numbers) -> bool:
    """A boss drains in every round, and a lesser enemy in every other. Each takes its drains in turn."""
    sheet = kit.fighter.sheet
    uses, resting = divmod(fights.round - 1, 1 if isinstance(sheet, Enemy) and sheet.role == "boss" else 2)
    if resting or not kit.drains:
        return False
    casting = kit.drains[uses % len(kit.drains)]
    cast(fights, casting, cell, victims_of_drain(fights, casting, fights.at(cell)))
    return True
