"""Attacking and Breaking a weapon, where Dwindle is played alone."""

from typing import Any

from msgspec.structs import replace

from ebbtide.dice.expression import Dice
from ebbtide.model.character import Character, Weapon
from ebbtide.model.enemy import Attack
from ebbtide.model.names import one_named
from ebbtide.model.state import State
from ebbtide.moves.context import Event, MoveContext
from ebbtide.moves.game import Result
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Flag, Param, Pick
from ebbtide.moves.questions import Option, Positional
from ebbtide.refusal import Refusal
from ebbtide.rules.common.acting import take_action
from ebbtide.rules.common.checks import ADVANTAGE, DISADVANTAGE, edges_of
from ebbtide.rules.common.damage import DEALING, EXTRA, deal
from ebbtide.rules.common.edges import attack_edges
from ebbtide.rules.common.targets import CHARACTER, COMBATANT, TARGET, must_stand
from ebbtide.rules.common.turns import reveal
from ebbtide.rules.common.volleys import volley_moves
from ebbtide.rules.dwindle.skills import AGAINST, BACKGROUNDS, ITEM, SKILL, roll_skill, with_twists

MOVES = Moves("Actions")
# The rules give no dice for bare hands, so it is the least that a hit can do.
_UNARMED = Attack("bare hands", "1")


def _arms(state: State, who: int) -> tuple[Weapon | Attack, ...]:
    attacker = state.find(who)
    if isinstance(attacker, Character):
        return attacker.tidal.weapons
    return state.fight.bestiary[attacker.enemy].attacks if attacker and state.fight else ()


def _usable(state: State, args: Args) -> list[Option]:
    return [
        Positional(index, arm.name or "Attack", arm.damage, f"{arm.name} is broken." * _is_broken(arm))
        for index, arm in enumerate(_arms(state, args.get("who", 0)))
    ]


def _is_broken(arm: Weapon | Attack) -> bool:
    return isinstance(arm, Weapon) and arm.broken


def _is_character(state: State, args: Args) -> bool:
    return args.get("who") in state.characters


def _has_a_weapon(table: MoveContext, who: int) -> None:
    must_stand(table, who)
    if all(weapon.broken for weapon in table.character(who).tidal.weapons):
        raise Refusal(f"{table[who].name} has no weapon to Break.")


_FOR_THE_CHECK: tuple[Param, ...] = (
    replace(SKILL, keyword="with", label="With skill", optional=True),
    BACKGROUNDS,
    ADVANTAGE,
    DISADVANTAGE,
    replace(ITEM, keyword="item", label="Item"),
    AGAINST,
)
_ATTACKING = (
    TARGET,
    *(replace(param, applies=_is_character) for param in _FOR_THE_CHECK),
    Pick(name="weapon", keyword="using", label="Using", options=_usable, noun="weapon", optional=True, assumed=True),
    DEALING,
    EXTRA,
)
_BREAK = Flag(name="breaks", keyword="break", label="Break the weapon", optional=True, late=True, applies=_is_character)


@MOVES.add(
    "attack",
    "Attack",
    *_ATTACKING,
    _BREAK,
    actor=COMBATANT,
    ready=must_stand,
    tested=True,
    aim="to hit",
    key="A",
    aliases=("attacks",),
)
def attack(
    table: MoveContext,
    who: int,
    target: int,
    skill: str | int | None = None,
    backgrounds: int = 0,
    advantage: bool = False,
    disadvantage: bool = False,
    item: str = "",
    against: int | None = None,
    weapon: int | None = None,
    dealing: int | None = None,
    extra: Dice | None = None,
    breaks: bool = False,
) -> None:
    """Without a `weapon`, it is the first that is whole. A miss breaks nothing, and an enemy rolls only its damage."""
    rules, attacker, arms = table.rules.dwindle, table[who], _arms(table.state, who)
    if breaks:
        _has_a_weapon(table, who)
    index = next((at for at, arm in enumerate(arms) if not _is_broken(arm) and weapon in (None, at)), None)
    arm = _UNARMED if index is None else arms[index]
    table.title = f"{attacker.name} attacks {table[target].name}"
    reveal(table, who)
    take_action(table, who)
    result, twists = Result(True), list[str]()
    edges = edges_of(advantage, disadvantage)
    if isinstance(attacker, Character):
        if skill is None:
            skill = one_named(rules.attack_skill, attacker.dwindle.skills) or rules.attack_skill
        label = f"Attack with {skill}" if isinstance(skill, str) else "Attack"
        edges |= attack_edges(table, who, target)
        result, twists = roll_skill(table, who, label, skill, item, against, "attack", edges, backgrounds=backgrounds)
    elif skill is not None or backgrounds or edges or item or against is not None:
        raise Refusal(f"Enemies do not roll in Dwindle: {attacker.name} only deals its damage.")
    table.ask.conclude("success" if result.success else "failure")
    why = "No weapon, so bare hands deal 1" * (arm is _UNARMED and result.success and dealing is None)
    told = with_twists(f"{result.verb} {table[target].name}", twists)
    table.say(who, told, " · ".join(filter(None, (result.working, why))))
    if not result.success:
        return
    if breaks and index is not None:
        table.write(who, ("tidal", "weapons", index, "broken"), True)
        table.say(who, f"Breaks {arm.name}.")
        result = replace(result, extra=(("Break", str(rules.break_bonus), arm.damage_type),))
    table.events.append(Event("hit", who, target))
    deal(table, who, (target,), [(arm.name or "Attack", arm.damage, arm.damage_type)], result, dealing, extra)


@MOVES.add(
    "break",
    "Attack and Break",
    *_ATTACKING,
    actor=CHARACTER,
    ready=_has_a_weapon,
    tested=True,
    aim="to hit",
    key="V",
    yields=True,
)
def attack_and_break(table: MoveContext, who: int, target: int, **options: Any) -> None:
    attack(table, who, target, breaks=True, **options)


def _first_attack(table: MoveContext, who: int) -> tuple[str, str, str]:
    arm = next(iter(_arms(table.state, who)), _UNARMED)
    return arm.name or "Attack", arm.damage, arm.damage_type


# Enemies do not roll, so in a volley they all hit.
VOLLEY = volley_moves(lambda table, who, target: Result(True), _first_attack)


def _broken(state: State, args: Args) -> list[Option]:
    arms = _arms(state, args.get("who", 0))
    return [Positional(index, arm.name) for index, arm in enumerate(arms) if _is_broken(arm)]


@MOVES.add(
    "mend",
    "Mend a broken weapon",
    Pick(
        name="weapon", label="Which weapon?", options=_broken, noun="broken weapon", none="They have no broken weapon."
    ),
    actor=CHARACTER,
    group="Resources",
    yields=True,
)
def mend(table: MoveContext, who: int, weapon: int) -> None:
    table.write(who, ("tidal", "weapons", weapon, "broken"), False)
    table.say(who, f"has {table.character(who).tidal.weapons[weapon].name} mended.")
