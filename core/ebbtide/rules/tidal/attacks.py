"""Standard and Heavy Attacks, by characters and enemies alike."""

from typing import Any

from msgspec.structs import replace

from ebbtide.dice.expression import Dice
from ebbtide.engine.actions import begin_swing, swing
from ebbtide.loading import loader
from ebbtide.loading.dice import arm_for
from ebbtide.model.carrying import attacks_of
from ebbtide.model.character import Character
from ebbtide.model.state import Combatant, State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Pick, flag
from ebbtide.moves.questions import Option, Positional
from ebbtide.refusal import Refusal
from ebbtide.rules.common.d20_options import BONUS, EDGES, give_to_d20s
from ebbtide.rules.common.damage import DEALING, EXTRA, deal
from ebbtide.rules.common.distances import ANYWAY, close_in_to_attack
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.targets import COMBATANT, TARGET, must_stand
from ebbtide.rules.common.weapon_ranges import range_of_weapon
from ebbtide.rules.tidal.spends import buy_for_the_roll

MOVES = Moves("Actions")
UNARMED = Positional(0, loader.UNARMED.name, loader.UNARMED.damage)


def arms(state: State, args: Args) -> list[Option]:
    """What `who` can attack with. Each option's note is its damage."""
    attacker = state.find(args.get("who", 0))
    if isinstance(attacker, Character):
        return [
            Positional(index, one.name, one.deals, f"{attacker.name}'s {one.name} is Jammed." if one.jammed else "")
            for index, one in enumerate(attacker.weapons)
            if not one.stowed
        ] or [UNARMED]
    attacks = attacks_of(state.fight.bestiary[attacker.enemy], attacker.items) if attacker and state.fight else ()
    return [Positional(index, attack.name or "Attack", attack.damage) for index, attack in enumerate(attacks)] or [
        UNARMED
    ]


def _can_attack(table: MoveContext, who: int) -> None:
    must_stand(table, who)
    options = arms(table.state, {"who": who})
    if all(option.barred for option in options):
        raise Refusal(options[0].barred)


_ATTACKING = (
    TARGET,
    Pick(name="weapon", keyword="with", label="With", options=arms, noun="weapon", optional=True, assumed=True),
    flag("aim", "Aim"),
    *EDGES,
    replace(BONUS, yields=False),
    DEALING,
    EXTRA,
    ANYWAY,
)


@MOVES.add(
    "attack", "Attack", *_ATTACKING, actor=COMBATANT, ready=_can_attack, tested=True, key="A", aliases=("attacks",)
)
def attack(
    table: MoveContext,
    who: int,
    target: int,
    weapon: int | None = None,
    aim: bool = False,
    heavy: bool = False,
    dealing: int | None = None,
    extra: Dice | None = None,
    anyway: bool = False,
    **d20: Any,
) -> None:
    """Attack with a `weapon`, or else with the first that is not Jammed. What was readied is used up by a miss too."""
    picked = next(one for one in arms(table.state, {"who": who}) if not one.barred and weapon in (None, one.value))
    arm = arm_for(
        picked.name, picked.note, "" if picked is UNARMED else _damage_type(table.state, table[who], picked.value)
    )
    arm.range = range_of_weapon(table.state, table[who], picked.value)
    if aim:
        buy_for_the_roll(table, who, "aim")
    table.title = f"{table[who].name} attacks {table[target].name}"
    give_to_d20s(table, **d20)
    with playing(table) as host:
        host.scene.awaits_verdict = True
        if not close_in_to_attack(host, host[who], host[target], arm, anyway):
            return
        begin_swing(host.scene, host[who], host[target], heavy)
        if swing(host.scene, host[who], host[target], arm, 0):
            if picked is UNARMED and dealing is None:
                table.say(
                    who, f"has no weapon, and so deals {picked.note}.", "Give them one on their sheet, or a total"
                )
            deal(host, who, (target,), arm, dealing, extra)


@MOVES.add(
    "heavy",
    "Heavy Attack",
    *_ATTACKING,
    actor=COMBATANT,
    ready=_can_attack,
    tested=True,
    key="V",
    aliases=("heavy attack",),
)
def heavy_attack(table: MoveContext, **args: Any) -> None:
    attack(table, **args, heavy=True)


def _damage_type(state: State, attacker: Combatant, index: int) -> str:
    if isinstance(attacker, Character):
        return attacker.weapons[index].damage_type if attacker.weapons else ""
    attacks = attacks_of(state.fight.bestiary[attacker.enemy], attacker.items) if state.fight else ()
    return attacks[index].damage_type if attacks else ""
