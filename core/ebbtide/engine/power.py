"""Powers, and what every step of one has. Spends, drains, hazards, abilities and ticks are powers too."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from ebbtide.engine.condition import ATTACK, NO_STAT, SAVE, SPELL, Condition
from ebbtide.engine.dice import Dice
from ebbtide.engine.zone import NO_LIMIT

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
ON_MISS: Final = 1 << 10
ON_MISSED: Final = 1 << 11
ON_KILL: Final = 1 << 12
ON_ENEMY_TURN: Final = 1 << 13
ON_HITTING: Final = 1 << 14
ON_STRUCK: Final = 1 << 15
ON_ALLY_STRUCK: Final = 1 << 16
ON_ENTER: Final = 1 << 19
ON_ROUND_START: Final = 1 << 20
# A cue for the ticks of the zone that someone has entered.
ON_ENTRY_TICK: Final = 1 << 30
# Among a sheet's moments: one of its auras tests someone's HP, or one of its powers winds up.
AURA_BY_HP: Final = 1 << 17
WINDS_UP: Final = 1 << 18
BY_CHOICE: Final = ACTION | FREE
DURING_HIT: Final = ON_HITTING | ON_STRUCK | ON_ALLY_STRUCK

# The outcomes of a roll on which a step is taken, as bits. A critical is a success too.
ON_SUCCESS: Final = 1
ON_FAILURE: Final = 2
ON_CRITICAL: Final = 4

# What a test may ask of a d20, beside a face to reach.
EVEN: Final = -1
ODD: Final = -2

# Whether a trigger is taken.
WHEN_ASKED: Final = 0
EVERY_TIME: Final = 1
AT_NO_TIME: Final = 2

# Whom it falls on, seen from its owner.
SELF: Final = 0
ONE_ENEMY: Final = 1
ONE_ALLY: Final = 2
ALL_ENEMIES: Final = 3
ALL_ALLIES: Final = 4
CHOSEN: Final = 5
OTHER: Final = 6
EVERYONE: Final = 7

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
    "miss": ON_MISS,
    "missed": ON_MISSED,
    "kill": ON_KILL,
    "enemy turn start": ON_ENEMY_TURN,
    "hitting": ON_HITTING,
    "struck": ON_STRUCK,
    "ally struck": ON_ALLY_STRUCK,
    "enters": ON_ENTER,
    "round start": ON_ROUND_START,
}
TARGETS: Final[dict[str, int]] = {
    "self": SELF,
    "enemy": ONE_ENEMY,
    "ally": ONE_ALLY,
    "enemies": ALL_ENEMIES,
    "allies": ALL_ALLIES,
    "chosen": CHOSEN,
    "other": OTHER,
    "everyone": EVERYONE,
}
OUTCOMES: Final[dict[str, int]] = {
    "success": ON_SUCCESS,
    "failure": ON_FAILURE,
    "either": ON_SUCCESS | ON_FAILURE,
    "critical": ON_CRITICAL,
}
REACTIONS: Final[dict[str, int]] = {"ask": WHEN_ASKED, "always": EVERY_TIME, "never": AT_NO_TIME}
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


class Verdict:
    """How a power's roll came out for one target: its `outcome` bits, its d20's face, and by how much it won."""

    def __init__(self) -> None:
        self.outcome: i64 = ON_SUCCESS
        self.face: i64 = 0
        self.margin: i64 = 0


class Test:
    """What must all hold of a target, and of the roll. `has` and `lacks` are conditions' numbers."""

    def __init__(self, has: i64, lacks: i64, tag: str, below: i64, face: i64, margin: i64) -> None:
        self.has = has
        self.lacks = lacks
        self.tag = tag
        self.below = below
        self.face = face
        self.margin = margin
        self.untagged = ""
        # The most HP that they may have, or below 0 for any.
        self.hp: i64 = -1

    def holds_of(self, who: "Fighter") -> bool:
        if (self.has and not who.has_condition(self.has)) or (self.lacks and who.has_condition(self.lacks)):
            return False
        if self.below and who.hp * 100 > self.below * who.max_hp:
            return False
        if 0 <= self.hp < who.hp or (self.untagged and self.untagged in who.sheet.tags):
            return False
        return not self.tag or self.tag in who.sheet.tags

    def holds_of_roll(self, verdict: Verdict) -> bool:
        if self.margin and verdict.margin < self.margin:
            return False
        if self.face < 0:
            return verdict.face > 0 and verdict.face & 1 == (1 if self.face == ODD else 0)
        return verdict.face >= self.face


class Step:
    """One thing that a power does. Each word has a subclass, which reads the fields that it needs.

    One that happens `once` is about the owner, and not about each target. One that `is_joint` is taken on all its
    targets at once. An amount that names `dealt` has a `formula`, which gives its dice for that number.
    """

    def __init__(self) -> None:
        self.index: i64 = 0
        self.once = False
        self.to_self = False
        self.to_zone = False
        self.dice = NO_DICE
        self.piercing = False
        self.pool: i64 = 0
        # In place of a pool, a resource that no fight uses, and so only the host holds.
        self.resource = ""
        self.condition = NO_CONDITION
        self.rounds: i64 = 0
        self.until: i64 = 0
        self.text = ""
        self.on: i64 = ON_SUCCESS
        self.test: Test | None = None
        self.tie: i64 = 0
        self.half = False
        self.formula: Callable[[int], Dice] | None = None
        self.is_joint = False
        # What it may use. None stands for the owner's weapon.
        self.powers: list[Power | None] = []
        # The damage steps that land as one hit with it, if it is the first of them.
        self.parts: list[Step] = []

    def take(self, scene: "Scene", casting: "Casting", who: "Fighter", halved: bool) -> None:
        """Do it to one fighter. They are `halved` if they saved for half, which only some steps survive."""
        raise NotImplementedError

    def take_jointly(self, scene: "Scene", casting: "Casting", targets: list["Fighter"]) -> None:
        raise NotImplementedError

    def join(self, steps: list["Step"]) -> None:
        """Look at the other steps of the same power, once all are known."""

    def is_landed_by_another(self) -> bool:
        return False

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
        # Every step is taken on a success alone, whoever the target is, and its amount is known beforehand.
        self.is_plain = True
        self.reads_the_roll = False
        self.has_a_critical = any([step.on == ON_CRITICAL for step in steps])
        self.is_harmful = any([step.is_harmful() for step in self.each])
        for index, step in enumerate(steps):
            step.index = index
            step.join(steps)
            self.has_amounts = self.has_amounts or step.dice is not NO_DICE
            self.can_be_halved = self.can_be_halved or (step.survives_a_save() and not step.to_self)
            test = step.test
            if step.on != ON_SUCCESS or test is not None or step.formula is not None or step.is_joint or step.to_zone:
                self.is_plain = False
            if test is not None and (test.face or test.margin):
                self.reads_the_roll = True
        self.is_aimed = True
        self.is_tick = False
        self.cause: i64 = 0
        self.purpose: i64 = 0
        # Its roll, if it has one.
        self.roll: i64 = 0
        self.bonus: i64 = 0
        self.edges: i64 = 0
        self.against: i64 = 0
        self.stat = NO_STAT
        self.half = False
        # What it costs. The host keeps the goods.
        self.prices: list[Price] = []
        self.hp: i64 = 0
        self.checks: i64 = 0
        self.costs_goods = False
        # Which of its owner's supplies each use comes out of, or -1.
        self.supply: i64 = -1
        # When it can be used. `needs` and `unless` are conditions' numbers.
        self.uses: i64 = 0
        self.per: i64 = PER_ROUND
        self.recharge: i64 = 0
        self.percent: i64 = 0
        self.needs: i64 = 0
        self.unless: i64 = 0
        # Whom it can fall on, and when it takes effect.
        self.most: i64 = 0
        self.only: Test | None = None
        self.windup: i64 = 0
        self.broken_by: i64 = 0
        self.range: i64 = NO_LIMIT
        self.has_weapons_range = False
        # It is aimed at a zone, and if it `is_area`, falls only on those in it.
        self.aims_at_zone = False
        self.is_area = False
        # Of one that comes during a hit: whether it may take the hit, and its steps that wait for the damage to land.
        self.intercepts = False
        self.afterwards: Power | None = None


class WindUp:
    """A power that is paid for, and takes effect in `round`. Without `targets`, it falls on whoever is there then.

    `zone` is the id of the one that it is aimed at, or 0.
    """

    def __init__(self, power: Power, round: i64, targets: list[int], zone: i64) -> None:
        self.zone = zone
        self.power = power
        self.round = round
        self.targets = targets
