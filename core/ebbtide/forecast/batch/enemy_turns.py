"""The turn of an enemy or an allied NPC: free powers, then a power or a drain if it is their first, or an attack."""

from ebbtide.forecast.batch.attacks import roll_attack, strike_with_weapon, to_hit
from ebbtide.forecast.batch.choosing import cast, is_usable, no_longer_able, note_attack
from ebbtide.forecast.batch.fights import NO_TARGET, Fights
from ebbtide.forecast.batch.targets import aim, anyone_standing, victims_of_drain
from ebbtide.forecast.batch.triggers import by_kit, end_move
from ebbtide.forecast.batch.uses import Use
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.plan.kits import Kit
from ebbtide.forecast.plan.library import Casting
from ebbtide.model.enemy import Enemy


def take_turns(fights: Fights, cells: Numbers, waiting: Flags) -> None:
    """Both are by fight: whose turn it is, and whether they are to take it."""
    plan, at = fights.plan, waiting.nonzero()[0]
    if not len(at):
        return
    cell = cells.take(at)
    if plan.foe_choosers and ((uses := _choose_powers(fights, cell, at, waiting)) or plan.foes_act_freely):
        at = waiting.nonzero()[0]
        cell = cells.take(at)
        if uses and len(at) and not plan.has_allies:
            cast(fights, [*uses, Use(plan.weapons[False], cell, at, anyone_standing(fights, at))])
            return
        cast(fights, uses)
    if plan.has_allies:
        friendly = plan.friendly.take(fights.who(cell))
        target = fights.target.take(at)
        facing = friendly & (target != NO_TARGET)
        _attack(fights, cell[facing], at[facing], target[facing], on_party=False)
        cell, at = cell[~friendly], at[~friendly]
    _attack(fights, cell, at, anyone_standing(fights, at), on_party=True)


def _attack(fights: Fights, cell: Numbers, at: Numbers, target: Numbers, on_party: bool) -> None:
    if not len(cell):
        return
    fights.begin_move(cell, "attack")
    if fights.diary:
        note_attack(fights, cell, target)
    swing = roll_attack(fights, cell, target, to_hit(fights, cell, target, False), in_party=False)
    strike_with_weapon(fights, cell, at, target, swing, on_party)
    end_move(fights, at)


def _choose_powers(fights: Fights, cell: Numbers, at: Numbers, waiting: Flags) -> list[Use]:
    """Cast the free ones, and return the actions. Afterwards, those who are `waiting` are to attack."""
    plan = fights.plan
    for kit, these in by_kit(fights, plan.foe_choosers, cell) if plan.foes_act_freely else ():
        for casting in kit.by_moment.get("free", ()):
            if use := _attempt(fights, casting, cell.take(these), at.take(these), waiting):
                cast(fights, [use])
                waiting[no_longer_able(fights, use)] = False
    firsts = (fights.acted.take(cell) < fights.round).nonzero()[0]
    cell, at, uses = cell.take(firsts), at.take(firsts), list[Use]()
    for kit, these in by_kit(fights, plan.foe_choosers, cell) if len(cell) else ():
        uses += _choose_action(fights, kit, cell.take(these), at.take(these), waiting)
    return uses


def _choose_action(fights: Fights, kit: Kit, cell: Numbers, at: Numbers, waiting: Flags) -> list[Use]:
    fights.acted[cell[waiting.take(at)] if fights.plan.foes_act_freely else cell] = fights.round
    uses = []
    for casting in kit.by_moment.get("action", ()):
        if use := _attempt(fights, casting, cell, at, waiting):
            waiting[use.at] = False
            uses.append(use)
    if (drain := _drain_due(fights, kit)) and len(these := waiting.take(at).nonzero()[0]):
        waiting[at] = False
        uses.append(victims_of_drain(fights, drain, cell.take(these), at.take(these)))
    return uses


def _attempt(fights: Fights, casting: Casting, cell: Numbers, at: Numbers, waiting: Flags) -> Use | None:
    """Where it is usable and would change something."""
    able = is_usable(fights, casting, cell, at, waiting.take(at)).nonzero()[0]
    return aim(fights, casting, cell.take(able), at.take(able), picky=True) if len(able) else None


def _drain_due(fights: Fights, kit: Kit) -> Casting | None:
    """A boss drains in every round, and a lesser enemy in every other. Each takes its drains in turn."""
    sheet = kit.fighter.sheet
    uses, resting = divmod(fights.round - 1, 1 if isinstance(sheet, Enemy) and sheet.role == "boss" else 2)
    return None if resting or not kit.drains else kit.drains[uses % len(kit.drains)]
