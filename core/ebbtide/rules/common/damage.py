"""Damage and healing. Damage passes through each game's defences in turn, then reaches HP."""

from ebbtide.dice.expression import Dice
from ebbtide.model.character import Character
from ebbtide.model.names import counted
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Hit
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Amount, flag
from ebbtide.rules.common.targets import COMBATANTS

MOVES = Moves("Health")


def hurt(table: MoveContext, who: int, damage: int, pierces: bool = False) -> None:
    hit = Hit(who, max(0, damage), pierces)
    for game in table.games:
        hit = game.soften(table, hit)
    before = table[who].hp
    after = max(0, before - hit.damage)
    table.edit(who, hp=after)
    fell = before > 0 and after == 0
    is_character = isinstance(table[who], Character)
    details = [f"HP {before} → {after}" if after != before else f"HP stays {before}", *hit.costs]
    if fell:
        details.append("Down" if is_character else "Defeated")
    softened = f": {', '.join(hit.softened)}" if hit.softened else ""
    table.say(who, f"is hit for {max(0, damage)}{softened}.", " · ".join(details))
    if fell and is_character:
        fall(table, who)


def fall(table: MoveContext, who: int) -> None:
    """A character has just reached 0 HP, by whatever means."""
    for game in table.games:
        game.went_down(table, who)


def mend(table: MoveContext, who: int, points: int) -> str:
    """Heal up to the maximum, and return the change for the log."""
    before = table[who].hp
    table.edit(who, hp=min(table[who].max_hp, before + max(0, points)))
    return f"HP {before} → {table[who].hp}" if table[who].hp != before else f"HP stays {before}"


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
    flag("piercing", "Ignore Armor"),
    actor=COMBATANTS,
    aliases=("takes",),
    key="D",
)
def damage(table: MoveContext, who: tuple[int, ...], amount: Dice, piercing: bool = False) -> None:
    """Area damage is rolled once, and each target reacts for themselves."""
    table.title = _title(table, who, "takes", "take", amount)
    rolled = table.ask.roll(amount, "Damage")
    table.ask.each(who, lambda target: hurt(table, target, rolled, piercing))


@MOVES.add(
    "heal", "Heal", Amount(name="amount", label="How much healing?"), actor=COMBATANTS, aliases=("heals",), key="H"
)
def heal(table: MoveContext, who: tuple[int, ...], amount: Dice) -> None:
    table.title = _title(table, who, "heals", "heal", amount)
    rolled = max(0, table.ask.roll(amount, "Healing"))
    for target in who:
        healed = min(rolled, table[target].max_hp - table[target].hp)
        table.say(target, f"heals {healed}." if healed or not rolled else "is at full HP.", mend(table, target, rolled))
