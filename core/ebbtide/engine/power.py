"""Powers, and what every step of one has. Spends, drains, hazards, abilities and ticks are powers too."""

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from ebbtide.engine.condition import ATTACK, NO_STAT, SAVE, SPELL, Condition
from ebbtide.engine.dice import Dice

if TYPE_CHECKING:
    from ebbtide.engine.fighter import Casting, Fighter
    from ebbtide.engine.scene import Scene

# When a power happens, as bits.
ACTION: Final = 1
FREE: Final = 1 << 1
AURA: Final = 1 << 2
ON_FIGHT_START: Final = 1 << 3
ON_TURN_START: Final = 1 << 4
ON_TURN_END: Final = 1 << 5
ON_HIT: Final = 1 << 6
ON_DAMAGED: Final = 1 << 7
ON_BELOW: Final = 1 << 8
ON_DOWN: Final = 1 << 9
BY_CHOICE: Final = ACTION | FREE

# Whom it falls on, seen from its owner.
SELF: Final = 0
ONE_ENEMY: Final = 1
ONE_ALLY: Final = 2
ALL_ENEMIES: Final = 3
ALL_ALLIES: Final = 4
CHOSEN: Final = 5
OTHER: Final = 6

# How long its uses last. A longer period renews the shorter ones.
PER_ROUND: Final = 0
PER_SCENE: Final = 1
PER_SHORT_REST: Final = 2
PER_LONG_REST: Final = 3
PER_SESSION: Final = 4

# The words of the vocabulary that are played, other than the steps.
WHENS: Final[dict[str, int]] = {
    "action": ACTION,
    "free": FREE,
    "always": AURA,
    "fight start": ON_FIGHT_START,
    "turn start": ON_TURN_START,
    "turn end": ON_TURN_END,
    "hit": ON_HIT,
    "damaged": ON_DAMAGED,
    "below": ON_BELOW,
    "down": ON_DOWN,
}
TARGETS: Final[dict[str, int]] = {
    "self": SELF,
    "enemy": ONE_ENEMY,
    "ally": ONE_ALLY,
    "enemies": ALL_ENEMIES,
    "allies": ALL_ALLIES,
    "chosen": CHOSEN,
    "other": OTHER,
}
ROLLS: Final[dict[str, int]] = {"attack": ATTACK, "spell": SPELL, "save": SAVE}
PERIODS: Final[dict[str, int]] = {
    "round": PER_ROUND,
    "scene": PER_SCENE,
    "short rest": PER_SHORT_REST,
    "long rest": PER_LONG_REST,
    "session": PER_SESSION,
}

NO_DICE: Final = Dice(0, 0, 0, True, "", "", None)
NO_CONDITION: Final = Condition("", 0, None)


class Step:
    """One thing that a power does. Each word has a subclass in `steps.py`, which reads the fields that it needs.

    One that happens `once` is about the owner, and not about each target.
    """

    def __init__(self) -> None:
        self.index: i64 = 0
        self.once = False
        self.to_self = False
        self.dice = NO_DICE
        self.piercing = False
        self.pool: i64 = 0
        self.condition = NO_CONDITION
        self.rounds: i64 = 0
        self.until: i64 = 0
        self.text = ""

    def take(self, scene: "Scene", casting: "Casting", who: "Fighter", halved: bool) -> None:
        """Do it to one fighter. They are `halved` if they saved for half, which only some steps survive."""
        raise NotImplementedError

    def join(self, steps: list["Step"]) -> None:
        """Look at the other steps of the same power, once all are known."""

    def survives_a_save(self) -> bool:
        return False

    def is_harmful(self) -> bool:
        return False

    def would_change(self, scene: "Scene", who: "Fighter") -> bool:
        """Say whether it would make any difference to them now."""
        return True


class Price:
    """So many points from one pool."""

    def __init__(self, pool: i64, points: i64) -> None:
        self.pool = pool
        self.points = points


class Power:
    """A power as one kind of owner has it: its dice have their numbers in, and it costs only what they must pay.

    Its `cause` and `purpose` are numbers for the host's own use. `uses` is 0 where they are not limited.
    """

    def __init__(self, name: str, when: i64, targets: i64, steps: list[Step], source: object) -> None:
        self.name = name
        self.when = when
        self.targets = targets
        self.source = source
        self.steps = steps
        self.each = [step for step in steps if not step.once]
        self.once = [step for step in steps if step.once]
        self.has_amounts = False
        self.can_be_halved = False
        for index, step in enumerate(steps):
            step.index = index
            step.join(steps)
            self.has_amounts = self.has_amounts or step.dice is not NO_DICE
            self.can_be_halved = self.can_be_halved or (step.survives_a_save() and not step.to_self)
        self.is_aimed = True
        self.is_tick = False
        self.cause: i64 = 0
        self.purpose: i64 = 0
        # Its roll, if it has one.
        self.roll: i64 = 0
        self.bonus: i64 = 0
        self.against: i64 = 0
        self.stat = NO_STAT
        self.half = False
        # What it costs. The host keeps the goods.
        self.prices: list[Price] = []
        self.hp: i64 = 0
        self.checks: i64 = 0
        self.costs_goods = False
        # When it can be used. `needs` is a condition's number.
        self.uses: i64 = 0
        self.per: i64 = PER_ROUND
        self.recharge: i64 = 0
        self.percent: i64 = 0
        self.needs: i64 = 0
