"""Damage and healing that the GM gives, and the damage of an attack that has hit."""

from collections.abc import Iterable, Sequence

from ebbtide.dice.expression import Dice
from ebbtide.engine import damage as engine
from ebbtide.engine.actions import land_attack, land_on_each, roll_blow
from ebbtide.engine.condition import ATTACK
from ebbtide.engine.dice import Arm
from ebbtide.loading.dice import arm_for
from ebbtide.model.library import damage_type, damage_types
from ebbtide.model.names import counted
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Amount, Args, Flag, Number, Pick, flag
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.engine_host import TableHost, playing
from ebbtide.rules.common.targets import COMBATANTS

MOVES = Moves("Health")


DEALING = Number(name="dealing", keyword="dealing", label="Total damage", optional=True, yields=True, late=True)
EXTRA = Amount(name="extra", keyword="extra", label="Extra dice", optional=True, yields=True, late=True)


def deal(
    host: TableHost, who: int, targets: Sequence[int], arm: Arm, dealing: int | None = None, extra: Dice | None = None
) -> None:
    """Roll the damage once, with what their roll brought along, and land it on each target.

    A total that the player is `dealing` is what reaches the Armor: nothing is rolled, added or multiplied.
    """
    if dealing is not None and extra:
        raise Refusal("A total has the extra dice in it already. Give one or the other.")
    dealer = host[who]
    if extra:
        dealer.trial.add_damage(arm_for("extra", str(extra), arm.type))
    if dealing is None:
        roll_blow(host.scene, dealer, arm)
    else:
        dealer.blow.begin(arm.name, 0, 1, dealer.trial.pierces)
        dealer.blow.add(arm.name, "", dealing)
        dealer.blow.is_total = True
    if dealer.trial.kind == ATTACK:
        land_attack(host.scene, dealer, host[targets[0]])
    else:
        land_on_each(host.scene, [host[target] for target in targets], dealer, False)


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

    parts = amount.parts(type)
    rolled = table.ask.each(parts, lambda part: table.ask.roll(part[0], "Damage", detail=part[1]))
    with playing(table) as host:
        dealer = host.scene.nobody
        dealer.blow.begin("", 0, 1, piercing)
        for (_, kind), total in zip(parts, rolled, strict=True):
            dealer.blow.add(kind, damage_type(kind), total * 2 if double else total)
        land_on_each(host.scene, [host[target] for target in who], dealer, half)


@MOVES.add(
    "heal", "Heal", Amount(name="amount", label="How much healing?"), actor=COMBATANTS, aliases=("heals",), key="H"
)
def heal(table: MoveContext, who: tuple[int, ...], amount: Dice) -> None:
    table.title = _title(table, who, "heals", "heal", amount)
    heal_each(table, who, table.ask.roll(amount, "Healing"))


@MOVES.add(
    "temp hp",
    "Temporary HP",
    Amount(name="amount", label="How many temporary HP?"),
    actor=COMBATANTS,
    aliases=("temporary hp",),
    yields=True,
)
def temp_hp(table: MoveContext, who: tuple[int, ...], amount: Dice) -> None:
    table.title = f"{_title(table, who, 'gains', 'gain', amount)} temporary HP"
    points = table.ask.roll(amount, "Temporary HP")
    with playing(table) as host:
        for target in who:
            engine.give_temp_hp(host.scene, host[target], points, host.scene.nobody, "")


def heal_each(table: MoveContext, who: Iterable[int], points: int) -> None:
    with playing(table) as host:
        for target in who:
            engine.heal(host.scene, host[target], points, host.scene.nobody, "")
