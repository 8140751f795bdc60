"""Standard and Heavy Attacks, by characters and enemies alike."""

from typing import Any

from msgspec.structs import replace

from ebbtide.dice.expression import Dice
from ebbtide.model.character import Character
from ebbtide.model.in_force import modifier, roll_modifiers
from ebbtide.model.state import Combatant, State
from ebbtide.moves.context import Event, MoveContext
from ebbtide.moves.game import Result
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Number, Pick, flag
from ebbtide.moves.questions import Option, Positional
from ebbtide.refusal import Refusal
from ebbtide.rules.common.acting import take_action
from ebbtide.rules.common.damage import DEALING, EXTRA, deal
from ebbtide.rules.common.edges import attack_edges
from ebbtide.rules.common.effects import take_effects, use_up
from ebbtide.rules.common.targets import COMBATANT, TARGET, must_stand
from ebbtide.rules.common.turns import reveal
from ebbtide.rules.tidal.d20 import Bonus, Check, roll_check
from ebbtide.rules.tidal.pools import offer
from ebbtide.rules.tidal.spends import buy_for_the_roll

MOVES = Moves("Actions")
# The rules give no dice for bare hands, so it is the least that a hit can do.
UNARMED = Positional(0, "Unarmed", "1")


def evasion_of(state: State, combatant: Combatant) -> int:
    own = combatant.tidal.evasion if isinstance(combatant, Character) else combatant.evasion
    return own + modifier(state, combatant, "evasion")


def accuracy_of(state: State, combatant: Combatant) -> int:
    """All that their attack roll adds before any help."""
    return sum(amount for _, amount in (*_accuracy(combatant), *roll_modifiers(state, combatant, "attack")))


def arms(state: State, args: Args) -> list[Option]:
    """What `who` can attack with. Each option's note is its damage."""
    attacker = state.find(args.get("who", 0))
    if isinstance(attacker, Character):
        return [
            Positional(index, one.name, one.deals, f"{attacker.name}'s {one.name} is Jammed." if one.jammed else "")
            for index, one in enumerate(attacker.tidal.weapons)
        ] or [UNARMED]
    attacks = state.fight.bestiary[attacker.enemy].attacks if attacker and state.fight else ()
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
    Number(name="bonus", keyword="bonus", label="Bonus", least=-100, most=100, optional=True),
    DEALING,
    EXTRA,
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
    bonus: int = 0,
    heavy: bool = False,
    dealing: int | None = None,
    extra: Dice | None = None,
) -> None:
    """Without a `weapon`, it is the first that is not Jammed. What was readied is used up by a miss too."""
    rules = table.rules.tidal
    reveal(table, who)
    arm = next(one for one in arms(table.state, {"who": who}) if not one.barred and weapon in (None, one.value))
    damage = [damage_of(table.state, table[who], arm)]
    take_action(table, who)
    if aim:
        buy_for_the_roll(table, who, "aim")
    table.title = f"{table[who].name} attacks {table[target].name}"
    elemental = rules.enhancements["elemental"]
    if heavy and (paid := offer(table, who, "elemental", elemental, f"+{elemental.dice} if it hits")):
        table.say(who, "charges the blow.", paid)
        damage.append((elemental.name, elemental.dice, ""))
    result = roll_attack(table, who, target, "Attack", ("Heavy", -rules.heavy_penalty * heavy), ("bonus", bonus))
    table.ask.conclude("success" if result.success else "failure")
    table.say(who, f"{result.verb} {table[target].name}.", result.working)
    if result.success:
        table.events.append(Event("hit", who, target))
        if arm is UNARMED and dealing is None:
            table.say(who, f"has no weapon, and so deals {UNARMED.note}.", "Give them one on their sheet, or a total")
        deal(table, who, (target,), damage, result, dealing, extra)


def roll_attack(table: MoveContext, who: int, target: int, label: str, *bonuses: Bonus) -> Result:
    """The roll of any attack, by weapon or by power. What was readied for it goes with the result."""
    readied = take_effects(table, who, lambda effect: effect.kind == "damage" and effect.target in (0, target))
    pierces = bool(use_up(table, who, "pierce"))
    evasion, edges = evasion_of(table.state, table[target]), attack_edges(table, who, target)
    result = roll_check(table, Check(who, label, (*_accuracy(table[who]), *bonuses), evasion, "attack", edges))
    return replace(result, pierces=pierces, extra=tuple((effect.name, effect.dice, "") for effect in readied))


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


def damage_of(state: State, attacker: Combatant, arm: Option) -> tuple[str, str, str]:
    """Its name, its dice and its type."""
    return arm.name, arm.note, _damage_type(state, attacker, arm.value)


def _damage_type(state: State, attacker: Combatant, index: int) -> str:
    if isinstance(attacker, Character):
        return attacker.tidal.weapons[index].damage_type if attacker.tidal.weapons else ""
    attacks = state.fight.bestiary[attacker.enemy].attacks if state.fight else ()
    return attacks[index].damage_type if attacks else ""


def _accuracy(attacker: Combatant) -> tuple[Bonus, ...]:
    if isinstance(attacker, Character):
        return ("Accuracy", attacker.tidal.accuracy), ("species", attacker.tidal.species_accuracy)
    return (("Accuracy", attacker.accuracy),)
