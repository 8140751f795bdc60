"""Attacking and Breaking a weapon, where Dwindle is played alone."""

from typing import Any

from msgspec.structs import replace

from ebbtide.dice.expression import Dice
from ebbtide.engine.actions import begin_swing, swing
from ebbtide.loading.dice import arm_for
from ebbtide.loading.loader import UNARMED
from ebbtide.model.carrying import attacks_of
from ebbtide.model.character import Character
from ebbtide.model.enemy import Attack
from ebbtide.model.item import Holding
from ebbtide.model.names import one_named
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Flag, Param, Pick
from ebbtide.moves.questions import Option, Positional
from ebbtide.refusal import Refusal
from ebbtide.rules.common.d20_options import ADVANTAGE, BONUS, DISADVANTAGE
from ebbtide.rules.common.damage import DEALING, EXTRA, deal
from ebbtide.rules.common.distances import ANYWAY, close_in_to_attack
from ebbtide.rules.common.engine_dice import edges_of
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.targets import CHARACTER, COMBATANT, TARGET, must_stand
from ebbtide.rules.common.weapon_ranges import range_of_weapon
from ebbtide.rules.dwindle.skills import AGAINST, BACKGROUNDS, ITEM, SKILL, set_terms

MOVES = Moves("Actions")
_UNARMED = replace(UNARMED, name="bare hands")


def _arms(state: State, who: int) -> tuple[Holding | Attack, ...]:
    attacker = state.find(who)
    if isinstance(attacker, Character):
        return attacker.weapons
    return attacks_of(state.fight.bestiary[attacker.enemy], attacker.items) if attacker and state.fight else ()


def _usable(state: State, args: Args) -> list[Option]:
    return [
        Positional(index, arm.name or "Attack", arm.damage, _why_unusable(arm))
        for index, arm in enumerate(_arms(state, args.get("who", 0)))
    ]


def _why_unusable(arm: Holding | Attack) -> str:
    if isinstance(arm, Holding) and (arm.broken or arm.stowed):
        return f"{arm.name} is {'broken' if arm.broken else 'stowed'}."
    return ""


def _is_broken(arm: Holding | Attack) -> bool:
    return isinstance(arm, Holding) and arm.broken


def _is_character(state: State, args: Args) -> bool:
    return args.get("who") in state.characters


def _has_a_weapon(table: MoveContext, who: int) -> None:
    must_stand(table, who)
    if all(weapon.broken or weapon.stowed for weapon in table.character(who).weapons):
        raise Refusal(f"{table[who].name} has no weapon to Break.")


_FOR_THE_CHECK: tuple[Param, ...] = (
    replace(SKILL, keyword="with", label="With skill", optional=True),
    BACKGROUNDS,
    ADVANTAGE,
    DISADVANTAGE,
    BONUS,
    replace(ITEM, keyword="item", label="Item"),
    AGAINST,
)
_ATTACKING = (
    TARGET,
    *(replace(param, applies=_is_character) for param in _FOR_THE_CHECK),
    Pick(name="weapon", keyword="using", label="Using", options=_usable, noun="weapon", optional=True, assumed=True),
    DEALING,
    EXTRA,
    ANYWAY,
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
    bonus: int = 0,
    item: str = "",
    against: int | None = None,
    weapon: int | None = None,
    dealing: int | None = None,
    extra: Dice | None = None,
    breaks: bool = False,
    anyway: bool = False,
) -> None:
    """Without a `weapon`, it is the first that is whole. A miss breaks nothing, and an enemy rolls only its damage."""
    rules, attacker, arms = table.rules.dwindle, table[who], _arms(table.state, who)
    if breaks:
        _has_a_weapon(table, who)
    index = next((at for at, arm in enumerate(arms) if not _why_unusable(arm) and weapon in (None, at)), None)
    arm = _UNARMED if index is None else arms[index]
    table.title = f"{attacker.name} attacks {table[target].name}"
    edges = edges_of(advantage, disadvantage)
    if not isinstance(attacker, Character) and (
        skill is not None or backgrounds or edges or bonus or item or against is not None
    ):
        raise Refusal(f"Enemies do not roll in Dwindle: {attacker.name} only deals its damage.")
    loaded = arm_for(
        arm.name or "Attack", arm.damage, arm.damage_type, range=range_of_weapon(table.state, attacker, index)
    )
    with playing(table) as host:
        scene, fighter, rank = host.scene, host[who], 0
        scene.awaits_verdict = True
        if not close_in_to_attack(host, fighter, host[target], loaded, anyway):
            return
        begin_swing(scene, fighter, host[target], False)
        if isinstance(attacker, Character):
            if skill is None:
                skill = one_named(rules.attack_skill, attacker.dwindle.skills) or rules.attack_skill
            fighter.trial.name = f"Attack with {skill}" if isinstance(skill, str) else "Attack"
            rank = set_terms(host, attacker, skill, item, against, edges, backgrounds)
            fighter.trial.add("bonus", bonus)
        if not swing(scene, fighter, host[target], loaded, rank):
            return
    if arm is _UNARMED and dealing is None:
        table.say(who, "has no weapon, so bare hands deal 1.")
    if breaks and index is not None:
        table.write(who, ("weapons", index, "broken"), True)
        table.announce(who, f"Breaks {arm.name}.")
        fighter.trial.add_damage(arm_for("Break", str(rules.break_bonus), arm.damage_type))
    with playing(table) as host:
        deal(host, who, (target,), loaded, dealing, extra)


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
    table.write(who, ("weapons", weapon, "broken"), False)
    table.announce(who, f"has {table.character(who).weapons[weapon].name} mended.")
