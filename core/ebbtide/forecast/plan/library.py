"""The powers and conditions that can come up in a fight, with their amounts and effects ready for arrays."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from ebbtide.dice.expression import Dice
from ebbtide.forecast.plan.arrays import Cup, cup_of
from ebbtide.model.character import POOLS, Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.library import damage_type
from ebbtide.model.power import Condition, Power, PowerRoll, Step
from ebbtide.model.power_words import SHELL_FIELDS
from ebbtide.model.state import State
from ebbtide.moves.ask import Ask
from ebbtide.moves.context import MoveContext
from ebbtide.rules.powers import steps as moves

# What a power is for, which decides when it is chosen.
Purpose = Literal["damage", "heal", "restore class", "other"]
GUARDS = ("resist", "vulnerable", "immune")


class Mark:
    """A condition. `changes` is what each stack adds to its bearer's numbers, by their names."""

    def __init__(self, condition: Condition) -> None:
        self.condition, self.name = condition, condition.name
        self.immunity = f"immune {damage_type(condition.name)}"
        self.tick: Casting | None = None
        modifies = condition.modifies
        changes = Counter({name: getattr(modifies, name) for name in modifies.__struct_fields__})
        changes["accuracy"] += modifies.checks
        changes[f"attacks {condition.attacks}"] = bool(condition.attacks)
        changes[f"attacked {condition.attacked}"] = bool(condition.attacked)
        changes["stun"] = condition.skips_turn
        changes["upkeep"] = bool(condition.tick or condition.save)
        changes.update(guards_of(condition))
        self.changes = {name: int(amount) for name, amount in changes.items() if amount}

    @property
    def hinders(self) -> bool:
        """Whether its bearer would be rid of it."""
        condition, modifies = self.condition, self.condition.modifies
        lowers = sum(getattr(modifies, name) for name in modifies.__struct_fields__) < 0
        exposes = condition.attacks == "disadvantage" or condition.attacked == "advantage" or condition.vulnerable
        hurts = any(step.do in ("damage", "drain") for step in condition.steps)
        return bool(condition.skips_turn or condition.preventable or lowers or exposes or hurts)


class Casting:
    """A power as some of one side know it. `line` is its move and the words that pick it there.

    `amounts` are by step, each with dice for every one of the `sheets`. One that `feeds` heals by what it drains.
    """

    def __init__(
        self,
        state: State,
        power: Power,
        sheets: Sequence[Character | Enemy],
        friendly: bool,
        *,
        rank: int = 1,
        boosts: int = 0,
        line: tuple[str, str] = ("", ""),
        source: tuple[str, str] = ("", ""),
    ) -> None:
        self.power, self.friendly, self.line, self.source, self.boosts = power, friendly, line, source, boosts
        self.ticks = self.feeds = self.is_weapon = False
        self.boosted: Casting | None = None
        steps = power.steps
        # Every enemy has the same numbers as nobody does.
        table, owners = MoveContext(state, (), Ask()), [one.id if isinstance(one, Character) else 0 for one in sheets]
        uses = {owner: moves.Casting(power, owner, rank, boosts) for owner in owners}
        self.amounts: dict[int, Cup] = {
            index: cup_of(
                *map({owner: moves.dice_of(table, use, index) for owner, use in uses.items()}.__getitem__, owners)
            )
            for index, step in enumerate(steps)
            if step.amount
        }
        self.each = [index for index, step in enumerate(steps) if not step.happens_once]
        self.once = [index for index, step in enumerate(steps) if step.happens_once]
        # By whom they fall on, the steps whose damage is added into one hit.
        self.hits: dict[str, list[int]] = {}
        for index, step in enumerate(steps):
            if step.do == "damage":
                self.hits.setdefault(step.to, []).append(index)
        self.is_aimed = power.is_aimed
        more = {power.boost.pool: power.boost.each * boosts} if power.boost else {}
        prices = (getattr(power.cost, pool) + more.get(pool, 0) for pool in POOLS)
        self.points = [(row, price) for row, price in enumerate(prices) if price]
        self.goods = goods_of(power)
        self.harms = self.by_character = False

    @property
    def aimed_steps(self) -> list[Step]:
        return [self.power.steps[index] for index in self.each]

    @cached_property
    def purpose(self) -> Purpose:
        targets, steps = self.power.targets, self.aimed_steps
        if self.harms and any(step.do == "damage" for step in steps):
            return "damage"
        if not self.harms and any(step.do == "heal" for step in (self.power.steps if targets == "self" else steps)):
            return "heal"
        restores = steps and all((step.do, step.pool) == ("restore", "class") for step in steps)
        return "restore class" if restores and not self.harms else "other"

    def dice(self, index: int, who: int) -> Dice:
        return self.amounts[index].dice[who]


def weapon_of(state: State, friendly: bool) -> Casting:
    """A character's plain attack, or an enemy's, to be played alongside powers. Its dice are those of the arms."""
    power = Power(0, "", roll=PowerRoll("attack"), steps=(Step("damage"),))
    weapon = Casting(state, power, (), friendly, line=("attack", ""))
    weapon.is_weapon, weapon.harms, weapon.by_character = True, True, friendly
    return weapon


def guards_of(bearer: Character | Enemy | Condition) -> list[str]:
    """As the names of numbers: `resist fire`."""
    return [f"{kind} {damage_type(word)}" for kind in GUARDS for word in getattr(bearer, kind)]


def goods_of(power: Power) -> dict[str, int]:
    """The shells and the item that it costs."""
    goods = Counter({field.title(): getattr(power.cost, field) for field in SHELL_FIELDS})
    goods[power.cost.item] += bool(power.cost.item)
    return dict(+goods)
