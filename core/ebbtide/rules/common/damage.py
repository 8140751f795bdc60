"""Damage and healing. Damage passes through each game's defences in turn, then reaches HP."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.dice.expression import Dice
from ebbtide.dice.notation import parse_dice
from ebbtide.model.character import Character
from ebbtide.model.in_force import by_type, modifiers
from ebbtide.model.library import damage_type, damage_types
from ebbtide.model.names import counted, signed
from ebbtide.model.state import State
from ebbtide.moves.context import Event, MoveContext
from ebbtide.moves.game import Hit, Result
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Amount, Args, Flag, Number, Pick, flag
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.targets import COMBATANTS

MOVES = Moves("Health")


class Part(Struct, frozen=True):
    """Some of the damage of one hit. `working` shows where the amount came from."""

    amount: int
    name: str = ""
    type: str = ""
    working: str = ""


def roll_parts(table: MoveContext, who: int, dice: Sequence[tuple[str, str, str]], detail: str = "") -> list[Part]:
    """Each is a name, dice and a type. Dice with labels are rolled part by part, and a label is its part's type."""
    parts = [(name, *part) for name, text, kind in dice for part in parse_dice(text).parts(kind)]
    return table.ask.each(
        parts, lambda one: Part(table.ask.roll(one[1], f"Damage: {one[0]}", who, detail), one[0], one[2])
    )


def with_modifiers(table: MoveContext, who: int, parts: list[Part]) -> list[Part]:
    """What the dealer's conditions add counts once a hit, and is of the first part's type."""
    added = modifiers(table.state, table[who], "damage") if who else []
    return parts + [Part(amount, name, parts[0].type) for name, amount in added]


DEALING = Number(name="dealing", keyword="dealing", label="Total damage", optional=True, yields=True, late=True)
EXTRA = Amount(name="extra", keyword="extra", label="Extra dice", optional=True, yields=True, late=True)


def deal(
    table: MoveContext,
    who: int,
    targets: Sequence[int],
    dice: Sequence[tuple[str, str, str]],
    result: Result,
    dealing: int | None = None,
    extra: Dice | None = None,
) -> None:
    """Roll the damage once, with what the roll brought along, and land it on each target.

    A total that the player is `dealing` is what reaches the Armor: nothing is rolled, added or multiplied.
    """
    if dealing is not None and extra:
        raise Refusal("A total has the extra dice in it already. Give one or the other.")
    if dealing is not None:
        table.ask.each(targets, lambda target: hurt(table, target, dealing, result.pierces, who))
        return
    if extra:
        result = replace(result, extra=(*result.extra, ("extra", str(extra), dice[0][2])))
    parts = with_modifiers(table, who, roll_parts(table, who, (*dice, *result.extra)))
    table.ask.each(targets, lambda target: land(table, target, parts, who, result.multiplier, pierces=result.pierces))


def land(
    table: MoveContext,
    who: int,
    parts: Sequence[Part],
    by: int = 0,
    multiplier: int = 1,
    halved: bool = False,
    pierces: bool = False,
    tick: str = "",
) -> None:
    """A critical hit multiplies, a save halves, and each type meets its resistance. Then the parts are one hit."""
    total, reasons = 0, []
    for kind in dict.fromkeys(damage_type(part.type) for part in parts):
        amount = max(0, sum(part.amount for part in parts if damage_type(part.type) == kind))
        amount, reason = by_type(table.state, table[who], amount * multiplier // (1 + halved), kind)
        total += amount
        reasons += [reason] * bool(reason)
    working = ""
    if len(parts) > 1 or multiplier > 1 or halved or reasons or parts[0].working:
        terms = (f"{signed(one.amount)} {one.name}".strip() + f" ({one.working})" * bool(one.working) for one in parts)
        changes = [f"× {multiplier} critical"] * (multiplier > 1) + ["halved"] * halved + reasons
        working = ", ".join([" ".join(terms).lstrip("+"), *changes])
    if tick and len(parts) == 1 and not reasons:
        # The line itself has the amount and its cause.
        working = parts[0].working
    hurt(table, who, total, pierces, by, working, tick)


def hurt(
    table: MoveContext, who: int, damage: int, pierces: bool = False, by: int = 0, working: str = "", tick: str = ""
) -> None:
    """The `tick` of a condition meets no Armor, and nobody reacts to it."""
    hit = Hit(who, max(0, damage), pierces)
    for game in () if tick else table.games:
        hit = game.soften(table, hit)
    before = table[who].hp
    after = max(0, before - hit.damage)
    table.edit(who, hp=after)
    fell = before > 0 and after == 0
    is_character = isinstance(table[who], Character)
    if after < before:
        table.events.append(Event("damaged", who, by))
        table.struck_by[who] = by
    change = f"HP {before} → {after}" if after != before else f"HP stays {before}"
    details = [*[working] * bool(working), change, *hit.costs]
    if fell:
        details.append("Down" if is_character else "Defeated")
    softened = f": {', '.join(hit.softened)}" if hit.softened else ""
    text = f"takes {damage} from {tick}." if tick else f"is hit for {max(0, damage)}{softened}."
    table.say(who, text, " · ".join(details))
    if fell and is_character:
        fall(table, who)


def fall(table: MoveContext, who: int) -> None:
    """A character has just reached 0 HP, by whatever means."""
    with table.ask.consequence():
        for game in table.games:
            game.went_down(table, who)


def mend(table: MoveContext, who: int, points: int) -> str:
    """Heal up to the maximum, and return the change for the log."""
    before = table[who].hp
    table.edit(who, hp=min(table[who].max_hp, before + max(0, points)))
    return f"HP {before} → {table[who].hp}" if table[who].hp != before else f"HP stays {before}"


def heal_by(table: MoveContext, who: int, points: int, source: str = "", working: str = "") -> None:
    healed = min(points, table[who].max_hp - table[who].hp)
    text = f"heals {healed}{source}." if healed or not points else "is at full HP."
    table.say(who, text, " · ".join(filter(None, (working, mend(table, who, points)))))


def _types(state: State, args: Args) -> list[Option]:
    return [Option(word, word) for word in damage_types(state) if word != "piercing"]


DAMAGE_TYPE = Pick(name="type", label="Type", options=_types, noun="damage type", optional=True)


def _title(table: MoveContext, who: tuple[int, ...], one: str, several: str, amount: Dice) -> str:
    return (
        f"{table[who[0]].name} {one} {amount}"
        if len(who) == 1
        else f"{counted(len(who), 'combatant')} {several} {amount}"
    )


@MOVES.add(
    "damage",
    "Damage",
    Amount(name="amount", label="How much damage?"),
    DAMAGE_TYPE,
    flag("piercing", "Ignore Armor"),
    Flag(name="half", keyword="half", label="Half", optional=True, yields=True),
    Flag(name="double", keyword="double", label="Double", optional=True, yields=True),
    actor=COMBATANTS,
    aliases=("takes",),
    key="D",
)
def damage(
    table: MoveContext,
    who: tuple[int, ...],
    amount: Dice,
    type: str = "",
    piercing: bool = False,
    half: bool = False,
    double: bool = False,
) -> None:
    """Area damage is rolled once, and each target reacts for themselves."""
    if half and double:
        raise Refusal("Damage is halved or doubled, not both.")
    table.title = _title(table, who, "takes", "take", amount) + ", halved" * half + ", doubled" * double

    def roll(dice: Dice, kind: str) -> Part:
        rolled = table.ask.roll(dice, "Damage", detail=kind)
        return Part(rolled * 2, kind, kind, f"{rolled} doubled") if double else Part(rolled, kind, kind)

    parts = table.ask.each(amount.parts(type), lambda part: roll(*part))
    table.ask.each(who, lambda target: land(table, target, parts, halved=half, pierces=piercing))


@MOVES.add(
    "heal", "Heal", Amount(name="amount", label="How much healing?"), actor=COMBATANTS, aliases=("heals",), key="H"
)
def heal(table: MoveContext, who: tuple[int, ...], amount: Dice) -> None:
    table.title = _title(table, who, "heals", "heal", amount)
    rolled = max(0, table.ask.roll(amount, "Healing"))
    for target in who:
        heal_by(table, target, rolled)
