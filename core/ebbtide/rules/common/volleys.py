"""Like enemies attacking together: every target, then every d20, then the damage, as one move."""

from collections.abc import Callable
from functools import partial

from ebbtide.model.fight import Foe
from ebbtide.model.in_force import loses_turn
from ebbtide.model.names import counted
from ebbtide.model.state import State
from ebbtide.moves.context import Event, MoveContext
from ebbtide.moves.game import Result
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Pick
from ebbtide.moves.questions import Choice, Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.acting import take_action
from ebbtide.rules.common.damage import Part, land, roll_parts, with_modifiers
from ebbtide.rules.common.targets import ANY_NUMBER, COMBATANTS, must_stand, opponents, targets
from ebbtide.rules.common.turns import edit_place, reveal, waiting

# How an attacker fares against a target, and the name, dice and type of its damage.
ToHit = Callable[[MoveContext, int, int], Result]
DamageDice = Callable[[MoveContext, int], tuple[str, str, str]]


def _has_fellows(state: State, who: int) -> bool:
    foe = state.find(who)
    return isinstance(foe, Foe) and any(other.enemy == foe.enemy and other is not foe for other in state.foes)


def _attackers(table: MoveContext, who: tuple[int, ...]) -> list[int]:
    """One who is named alone brings all of their kind who are in sight and have yet to act in this round."""
    fight = table.fight
    for one in who:
        if one not in fight.foes:
            raise Refusal(f"{table[one].name} is a character; only enemies and NPCs attack together.")
    if len(who) > 1:
        return [one for one in who if table[one].hp and not loses_turn(table.state, table[one])]
    must_stand(table, who[0])
    leader = fight.foes[who[0]]
    due = {place.who for place in waiting(fight) if fight.round not in (place.acted, place.early)}
    alike = (foe for foe in table.state.foes if (foe.enemy, foe.ally) == (leader.enemy, leader.ally))
    return [
        foe.id
        for foe in alike
        if foe is leader or (foe.id in due and foe.hp and not foe.hidden and not loses_turn(table.state, foe))
    ]


_AT = Pick(
    name="at",
    label="At whom?",
    options=lambda state, args: targets(state, {"who": next(iter(args.get("who", ())), 0)}),
    noun="target",
    many=ANY_NUMBER,
    optional=True,
)


def volley_moves(to_hit: ToHit, dice: DamageDice) -> Moves:
    moves = Moves("Actions")
    add = moves.add("volley", "Attack together", _AT, actor=COMBATANTS, suits=_has_fellows, yields=True)
    add(partial(_volley, to_hit, dice))
    return moves


def _volley(
    to_hit: ToHit, dice: DamageDice, table: MoveContext, who: tuple[int, ...], at: tuple[int, ...] = ()
) -> None:
    """The targets that are named are dealt out in turn. It is each one's action, so Next passes over them."""
    attackers = _attackers(table, who)
    if not attackers:
        raise Refusal("None of them can attack.")
    table.title = f"{counted(len(attackers), 'enemy attacks', 'enemies attack')} together"
    aimed = dict(zip(attackers, table.ask.each(enumerate(attackers), lambda one: _aim(table, *one, at)), strict=True))
    for attacker in attackers:
        reveal(table, attacker)
        _use_the_turn(table, attacker)

    def damage(one: int) -> list[Part]:
        rolled = roll_parts(table, one, (dice(table, one), *results[one].extra), f"on {table[aimed[one]].name}")
        return with_modifiers(table, one, rolled)

    results = dict(zip(attackers, table.ask.each(attackers, lambda one: to_hit(table, one, aimed[one])), strict=True))
    hitters = [attacker for attacker in attackers if results[attacker].success]
    parts = dict(zip(hitters, table.ask.each(hitters, damage), strict=True))

    def suffer(target: int) -> None:
        for attacker in (attacker for attacker in attackers if aimed[attacker] == target):
            result = results[attacker]
            table.say(attacker, f"{result.verb} {table[target].name}.", result.working)
            if result.success:
                table.events.append(Event("hit", attacker, target))
                land(table, target, parts[attacker], attacker, result.multiplier, pierces=result.pierces)

    # A target's hits land one after another, since what they spend on the first they lack for the next.
    table.ask.each(dict.fromkeys(aimed.values()), suffer)


def _aim(table: MoveContext, number: int, attacker: int, named: tuple[int, ...]) -> int:
    choices = named or opponents(table.state, {"who": attacker})
    if not choices:
        raise Refusal("There is nobody to attack.")
    if named or len(choices) == 1:
        return choices[number % len(choices)]
    options = tuple(Option(one, table[one].name, f"{table[one].hp}/{table[one].max_hp} HP") for one in choices)
    picked: int = table.ask(
        Choice(label="Target", who=attacker, options=options, default=choices[number % len(choices)])
    )
    return picked


def _use_the_turn(table: MoveContext, who: int) -> None:
    fight = table.fight
    if fight.current and fight.current.who == who:
        take_action(table, who)
    elif place := next((one for one in waiting(fight) if one.who == who and one.early < fight.round), None):
        edit_place(table, place.id, early=fight.round)
