"""Standard and Heavy Attacks, by characters and enemies alike."""

from ebbtide.dice.notation import parse_dice
from ebbtide.model.character import Character
from ebbtide.model.names import signed
from ebbtide.model.state import Combatant, State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Number, Pick, flag
from ebbtide.moves.questions import Option, Positional
from ebbtide.refusal import Refusal
from ebbtide.rules.common.damage import hurt
from ebbtide.rules.common.effects import effects_of, take_effects, use_up
from ebbtide.rules.common.targets import COMBATANT, TARGET, must_stand
from ebbtide.rules.common.turns import reveal
from ebbtide.rules.tidal.d20 import Bonus, Check, roll_check
from ebbtide.rules.tidal.pools import offer
from ebbtide.rules.tidal.spends import make_spend

MOVES = Moves("Actions")
# The rules give no dice for bare hands, so it is the least that a hit can do.
UNARMED = Positional(0, "Unarmed", "1")


def evasion_of(combatant: Combatant) -> int:
    return combatant.tidal.evasion if isinstance(combatant, Character) else combatant.evasion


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
) -> None:
    """Without a `weapon`, it is the first that is not Jammed. What was readied is used up by a miss too."""
    rules = table.rules.tidal
    reveal(table, who)
    arm = next(one for one in arms(table.state, {"who": who}) if not one.barred and weapon in (None, one.value))
    damage = [(arm.name, arm.note)]
    if aim and not effects_of(table[who], "advantage"):
        make_spend(table, who, "aim")
    table.title = f"{table[who].name} attacks {table[target].name}"
    elemental = rules.enhancements["elemental"]
    if heavy and (paid := offer(table, who, "elemental", elemental, f"+{elemental.dice} if it hits")):
        table.say(who, "charges the blow.", paid)
        damage.append((elemental.name, elemental.dice))
    readied = take_effects(table, who, lambda effect: effect.kind == "damage" and effect.target in (0, target))
    damage += [(effect.name, effect.dice) for effect in readied]
    pierces = bool(use_up(table, who, "pierce"))
    bonuses = (*_accuracy(table[who]), ("Heavy", -rules.heavy_penalty * heavy), ("bonus", bonus))
    result = roll_check(table, Check(who, "Attack", bonuses, evasion_of(table[target]), "attack"))
    table.ask.conclude("success" if result.success else "failure")
    verb = "lands a critical hit on" if result.critical else "hits" if result.success else "misses"
    table.say(who, f"{verb} {table[target].name}.", result.working)
    if result.success:
        deal(table, who, (target,), damage, result.critical, pierces)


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
def heavy_attack(
    table: MoveContext, who: int, target: int, weapon: int | None = None, aim: bool = False, bonus: int = 0
) -> None:
    attack(table, who, target, weapon, aim, bonus, heavy=True)


def deal(
    table: MoveContext,
    who: int,
    targets: tuple[int, ...],
    damage: list[tuple[str, str]],
    critical: bool,
    pierces: bool = False,
) -> None:
    """Roll each named part of the damage. A critical hit multiplies the whole, before Armor."""
    parts = table.ask.each(damage, lambda part: table.ask.roll(parse_dice(part[1]), f"Damage: {part[0]}", who))
    multiplier = table.rules.tidal.critical_multiplier if critical else 1
    total = max(0, sum(parts)) * multiplier
    if len(parts) > 1 or critical:
        working = " ".join(f"{signed(rolled)} {name}" for rolled, (name, _) in zip(parts, damage, strict=True)).lstrip(
            "+"
        )
        table.say(who, f"deals {total}.", f"({working}) × {multiplier}" if critical else working)
    table.ask.each(targets, lambda target: hurt(table, target, total, pierces))


def _accuracy(attacker: Combatant) -> tuple[Bonus, ...]:
    if isinstance(attacker, Character):
        return ("Accuracy", attacker.tidal.accuracy), ("species", attacker.tidal.species_accuracy)
    return (("Accuracy", attacker.accuracy),)
