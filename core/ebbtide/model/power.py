"""What a GM invents: a power is something that someone does, and a condition is something that lasts.

They name conditions and enemies, never number them, so they read the same in a share file as in the library.
"""

import re
from typing import Literal, get_args

from msgspec import field
from msgspec.structs import force_setattr

from ebbtide.dice.notation import parse_dice
from ebbtide.model.value import Value
from ebbtide.model.vocabulary import STEPS, WHENS
from ebbtide.refusal import Refusal

# Keys of `vocabulary.WHENS` and `vocabulary.TARGETS`.
When = str
Targets = str
# From short to long. A longer period renews the shorter ones.
Period = Literal["round", "scene", "short rest", "long rest", "session"]
StepPool = Literal["spirit", "synergy", "focus", "resilience", "highest", "lowest", "all", "class"]
Lasting = Literal["turn start", "turn end", "scene", "removed"]
Moment = Literal["turn start", "turn end"]
Edge = Literal["advantage", "disadvantage"]

# The owner's numbers that an amount may name.
AMOUNT_WORDS = ("tier", "spirit", "focus", "rank")
AMOUNT_WORD = re.compile(rf"\b({'|'.join(AMOUNT_WORDS)})\b", re.IGNORECASE)
GUARDS = ("resist", "vulnerable", "immune")
PERIODS: tuple[Period, ...] = get_args(Period)
CAST_BY_CHOICE = tuple(when for when, word in WHENS.items() if word.cast)


def _label_of(amount: str) -> str:
    try:
        parts = parse_dice(AMOUNT_WORD.sub("1", amount)).labelled
    except Refusal:
        return ""
    return parts[0][1] if len(parts) == 1 and parts[0][1] in amount else ""


class Price(Value, frozen=True):
    """`checks` are Class checks, and one `item` is used up."""

    spirit: int = 0
    synergy: int = 0
    focus: int = 0
    resilience: int = 0
    hp: int = 0
    common: int = 0
    prism: int = 0
    glimmer: int = 0
    spice: int = 0
    checks: int = field(default=0, name="class")
    item: str = ""


class Uses(Value, frozen=True):
    count: int = 1
    per: Period = "scene"


class PowerRoll(Value, frozen=True):
    """An attack has a `bonus`. A spell or a save is `against` a number, and a save adds the rating or `stat`."""

    kind: str
    bonus: int = 0
    against: int = 0
    stat: str = field(default="", name="with")
    half: bool = False


class Step(Value, frozen=True):
    """One thing that happens. Its word in `vocabulary.STEPS` says which fields count."""

    do: str
    amount: str = ""
    type: str = ""
    piercing: bool = False
    pool: StepPool | Literal[""] = ""
    condition: str = ""
    rounds: int = 0
    until: Lasting | Literal[""] = ""
    enemy: str = ""
    text: str = ""
    to: Literal["targets", "self"] = "targets"

    def __post_init__(self) -> None:
        """Damage typed as `1d6 fire` has its label for its type."""
        if self.do == "damage" and (label := _label_of(self.amount)) and self.type in ("", label):
            force_setattr(self, "amount", self.amount[: self.amount.rindex(label)].rstrip(" [("))
            force_setattr(self, "type", label)

    @property
    def happens_once(self) -> bool:
        """Whether it is about the owner, and not about each target."""
        return self.to == "self" or (self.do in STEPS and STEPS[self.do].once)


class Boost(Value, frozen=True):
    """For `each` further points paid from the pool, `adds` joins the first amount."""

    pool: Literal["spirit", "synergy", "focus", "resilience"]
    each: int = 1
    adds: str = "1d6"


class Power(Value, frozen=True):
    """`recharge` is what a d6 must show to ready it again, or 0. `forecast` is off where the GM leaves it out."""

    id: int
    name: str
    text: str = ""
    cost: Price = Price()
    uses: Uses | None = None
    recharge: int = 0
    when: When = "action"
    percent: int = 50
    needs: str = ""
    targets: Targets = "enemy"
    roll: PowerRoll | None = None
    steps: tuple[Step, ...] = ()
    boost: Boost | None = None
    tags: tuple[str, ...] = ()
    forecast: bool = True

    @property
    def is_aimed(self) -> bool:
        """A power that only summons, says, or falls on its owner needs nobody to aim at."""
        rolled_at = self.roll is not None and self.roll.kind != "spell"
        return rolled_at or any(not step.happens_once for step in self.steps)

    @property
    def has_ranks(self) -> bool:
        """Whether the rank at which it is known changes any amount."""
        amounts = [step.amount for step in self.steps] + [self.boost.adds if self.boost else ""]
        return "rank" in map(str.lower, AMOUNT_WORD.findall(" ".join(amounts)))


class Modifiers(Value, frozen=True):
    accuracy: int = 0
    evasion: int = 0
    armor: int = 0
    damage: int = 0
    checks: int = 0
    saves: int = 0


class Tick(Value, frozen=True):
    at: Moment = "turn start"
    steps: tuple[Step, ...] = ()


class SaveToEnd(Value, frozen=True):
    against: int
    stat: str = field(default="", name="with")


class Condition(Value, frozen=True):
    """With nothing but a name it is a reminder. Unbreakable stops one that is `preventable`."""

    id: int
    name: str
    text: str = ""
    modifies: Modifiers = Modifiers()
    attacks: Literal[Edge, ""] = ""
    attacked: Literal[Edge, ""] = ""
    skips_turn: bool = False
    tick: Tick | None = None
    save: SaveToEnd | None = None
    resist: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    stacks: int = 1
    preventable: bool = False
    tags: tuple[str, ...] = ()

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.tick.steps if self.tick else ()


class Known(Value, frozen=True):
    """A power of the library, as someone knows it."""

    name: str
    rank: int = 1


class Usage(Value, frozen=True):
    """How much of a power has gone. One that is `spent` waits for its recharge, or for the next fight."""

    times: int = 0
    spent: bool = False
