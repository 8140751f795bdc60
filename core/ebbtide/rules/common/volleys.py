"""Like enemies attacking together: every target, then every d20, then the damage, as one move."""

from typing import Any

from ebbtide.engine import actions
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.order import takes_a_turn, turn_lost_to, waiting
from ebbtide.engine.reach import range_of_arm
from ebbtide.engine.walking import can_close_in
from ebbtide.model.fight import Foe
from ebbtide.model.names import counted
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Pick
from ebbtide.moves.questions import Choice, Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.d20_options import D20_OPTIONS, give_to_d20s
from ebbtide.rules.common.distances import ANYWAY, close_in_to_attack, too_far
from ebbtide.rules.common.engine_host import TableHost, playing
from ebbtide.rules.common.targets import ANY_NUMBER, COMBATANTS, must_stand, opponents, targets

MOVES = Moves("Actions")


def _has_fellows(state: State, who: int) -> bool:
    foe = state.find(who)
    return isinstance(foe, Foe) and any(other.enemy == foe.enemy and other is not foe for other in state.foes)


def _attackers(host: TableHost, who: tuple[int, ...]) -> list[Fighter]:
    """Return who attacks. One who is named alone brings all of their kind who are in sight and have yet to act."""
    table, scene = host.table, host.scene
    foes = table.fight.foes
    for one in who:
        if one not in foes:
            raise Refusal(f"{table[one].name} is a character; only enemies and NPCs attack together.")
    if len(who) > 1:
        return [one for one in map(host.__getitem__, who) if one.hp and not turn_lost_to(one)]
    must_stand(table, who[0])
    leader = foes[who[0]]
    due = {
        place.who for place in waiting(scene) if scene.round not in (place.acted, place.early) and takes_a_turn(place)
    }
    alike = (one for one in scene.foes if (foes[one.id].enemy, one.is_friendly) == (leader.enemy, leader.ally))
    return [one for one in alike if one.id == leader.id or (one in due and not one.is_hidden)]


_AT = Pick(
    name="at",
    label="At whom?",
    options=lambda state, args: targets(state, {"who": next(iter(args.get("who", ())), 0)}),
    noun="target",
    many=ANY_NUMBER,
    optional=True,
)


@MOVES.add("volley", "Attack together", _AT, *D20_OPTIONS, ANYWAY, actor=COMBATANTS, suits=_has_fellows, yields=True)
def volley(
    table: MoveContext, who: tuple[int, ...], at: tuple[int, ...] = (), anyway: bool = False, **d20: Any
) -> None:
    """Have like enemies attack, with the named targets dealt out in turn. It is each one's action.

    Each closes in first, and one that can reach none of the targets is left out.
    """
    give_to_d20s(table, **d20)
    with playing(table) as host:
        attackers = _attackers(host, who)
        if not attackers:
            raise Refusal("None of them can attack.")
        reachable = {one: found for one in attackers if (found := _reachable(host, one, at, anyway))}
        if not reachable:
            first, sought = (
                attackers[0],
                [*map(host.__getitem__, at or opponents(table.state, {"who": attackers[0].id}))],
            )
            nearest = min(sought, key=lambda one: first.zone.distance_to(one.zone))
            raise Refusal(too_far(host, first, [nearest], range_of_arm(first, first.sheet.arms[0])))
        table.title = f"{counted(len(reachable), 'enemy attacks', 'enemies attack')} together"
        aimed = table.ask.each(
            enumerate(reachable), lambda one: _aim(table, one[0], one[1].id, reachable[one[1]], bool(at))
        )
        pairs = zip(reachable, map(host.__getitem__, aimed), strict=True)
        arrived = {
            one: target for one, target in pairs if close_in_to_attack(host, one, target, one.sheet.arms[0], anyway)
        }
        actions.volley(host.scene, list(arrived), list(arrived.values()))


def _reachable(host: TableHost, attacker: Fighter, named: tuple[int, ...], anyway: bool) -> list[int]:
    sought = named or opponents(host.table.state, {"who": attacker.id})
    if not sought:
        raise Refusal("There is nobody to attack.")
    attacker.ignores_range = anyway
    reach = range_of_arm(attacker, attacker.sheet.arms[0])
    return [one for one in sought if can_close_in(host.scene, attacker, [host[one].zone], reach)]


def _aim(table: MoveContext, number: int, attacker: int, choices: list[int], named: bool) -> int:
    if named or len(choices) == 1:
        return choices[number % len(choices)]
    options = tuple(Option(one, table[one].name, f"{table[one].hp}/{table[one].max_hp} HP") for one in choices)
    picked: int = table.ask(
        Choice(label="Target", who=attacker, options=options, default=choices[number % len(choices)])
    )
    return picked
