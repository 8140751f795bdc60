"""What a GM invents: a power is something that someone does, and a condition is something that lasts.

They name powers, conditions and enemies, never number them, so they read the same in a share file as in the library.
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
StepPool = Literal[
    "spirit", "synergy", "focus", "resilience", "highest", "lowest", "all", "class", "contacts", "preparation", "wealth"
]
# The pools of a step that are Dwindle's ranks.
RANK_POOLS = ("class", "contacts", "preparation", "wealth")
Lasting = Literal["turn start", "turn end", "target turn start", "target turn end", "scene", "removed"]
Moment = Literal["turn start", "turn end"]
Edge = Literal["advantage", "disadvantage"]
Outcome = Literal["success", "failure", "either", "critical"]
Tie = Literal["source", "sustained"]
Scope = Literal["source", "others"]
Stopped = Literal["healing", "moving", "powers", "reactions", "targeting"]
Ending = Literal["attack", "damaged", "move", "long rest"]
Reaction = Literal["ask", "always", "never"]

# The owner's numbers that an amount may name.
AMOUNT_WORDS = ("tier", "spirit", "focus", "rank")
AMOUNT_WORD = re.compile(rf"\b({'|'.join(AMOUNT_WORDS)})\b", re.IGNORECASE)
# What an amount may name that is known only in play: the owner's weapon's dice, and the HP taken so far.
PLAY_WORD = re.compile(r"\b(weapon|dealt)\b", re.IGNORECASE)
# The `power` of a `use` step that stands for the owner's weapon.
OWN_ATTACK = "attack"
# The word in `resist` or `immune` that stands for every type.
EVERY_TYPE = "all"
# The rules' own conditions whose names are not what one is.
BORNE_AS = {"Stun": "Stunned"}
FLAT_MODIFIERS = ("evasion", "armor", "speed", "max_hp")
GUARDS = ("resist", "vulnerable", "immune")
PERIODS: tuple[Period, ...] = get_args(Period)
CAST_BY_CHOICE = tuple(when for when, word in WHENS.items() if word.cast)


def _label_of(amount: str) -> str:
    try:
        parts = parse_dice(AMOUNT_WORD.sub("1", PLAY_WORD.sub("1", amount))).labelled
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
    """An attack has a `bonus` and an `edge`. A spell or a save is `against` a number, and a save adds a `stat`."""

    kind: str
    bonus: int = 0
    against: int = 0
    stat: str = field(default="", name="with")
    half: bool = False
    edge: Edge | Literal[""] = ""


class TargetTest(Value, frozen=True):
    """What must all hold of a target. `has` and `lacks` name conditions, and `below` is a percentage of maximum HP.

    They have at most so many `hp`, which with 0 means that they have fallen.
    """

    has: str = ""
    lacks: str = ""
    tag: str = ""
    below: int = 0
    untagged: str = ""
    hp: int | None = None


class StepTest(TargetTest, frozen=True):
    """A test of the roll too: the `face` that the d20 must show or reach, and the `margin` that it must win by."""

    face: int | Literal["even", "odd"] = 0
    margin: int = 0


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
    to: Literal["targets", "self", "zone"] = "targets"
    on: Outcome = "success"
    test: StepTest | None = field(default=None, name="if")
    tie: Tie | Literal[""] = ""
    power: str = ""
    powers: tuple[str, ...] = ()
    half: bool = False
    clock: str = ""

    def __post_init__(self) -> None:
        """Damage typed as `1d6 fire` has its label for its type."""
        if self.do == "damage" and (label := _label_of(self.amount)) and self.type in ("", label):
            force_setattr(self, "amount", self.amount[: self.amount.rindex(label)].rstrip(" [("))
            force_setattr(self, "type", label)

    @property
    def happens_once(self) -> bool:
        """Whether it is about the owner or a zone, and not about each target."""
        return self.to != "targets" or (self.do in STEPS and STEPS[self.do].once)

    @property
    def powers_used(self) -> tuple[str, ...]:
        """The powers of the library that it may play."""
        return tuple(name for name in (self.power, *self.powers) if name not in ("", OWN_ATTACK))


class Boost(Value, frozen=True):
    """For `each` further points paid from the pool, `adds` joins the first amount."""

    pool: Literal["spirit", "synergy", "focus", "resilience"]
    each: int = 1
    adds: str = "1d6"


class Power(Value, frozen=True):
    """`recharge` is what a d6 must show to ready it again, or 0. `forecast` is off where the GM leaves it out.

    It takes effect `windup` rounds after it is cast, unless one hit takes `broken_by` HP from its owner. With no
    `range`, an attack has the weapon's, and anything else has no limit.
    """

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
    most: int = 0
    only: TargetTest | None = None
    unless: str = ""
    windup: int = 0
    broken_by: int = 0
    range: int | None = None
    area: Literal["zone", ""] = ""

    @property
    def is_aimed(self) -> bool:
        """A power that only summons, says, or falls on its owner needs nobody to aim at."""
        rolled_at = self.roll is not None and self.roll.kind != "spell"
        return rolled_at or any(not step.happens_once for step in self.steps)

    @property
    def is_aimed_at_a_zone(self) -> bool:
        return bool(self.area) or (not self.is_aimed and any(step.to == "zone" for step in self.steps))

    @property
    def has_ranks(self) -> bool:
        """Whether the rank at which it is known changes any amount."""
        amounts = [step.amount for step in self.steps] + [self.boost.adds if self.boost else ""]
        return "rank" in map(str.lower, AMOUNT_WORD.findall(" ".join(amounts)))


class Modifiers(Value, frozen=True):
    """Text is dice, which are rolled at each use. `taken` is added once to each hit on the bearer."""

    accuracy: int | str = 0
    evasion: int = 0
    armor: int = 0
    damage: int | str = 0
    checks: int | str = 0
    saves: int | str = 0
    taken: int | str = 0
    speed: int = 0
    max_hp: int = 0

    def __post_init__(self) -> None:
        """A number typed as text is a number, and dice need no plus before them."""
        for name in self.__struct_fields__:
            if isinstance(text := getattr(self, name), str):
                text = text.replace("−", "-").strip().lstrip("+ ") or "0"
                is_number = re.fullmatch(r"-? *[0-9]{1,18}", text)
                force_setattr(self, name, int(text.replace(" ", "")) if is_number else text)

    def flat(self, name: str) -> int:
        """Return one of them if it is a number, and 0 if it is dice."""
        return number if isinstance(number := getattr(self, name), int) else 0


class Tick(Value, frozen=True):
    at: Moment = "turn start"
    steps: tuple[Step, ...] = ()


class SaveToEnd(Value, frozen=True):
    against: int
    stat: str = field(default="", name="with")


class Condition(Value, frozen=True):
    """With nothing but a name it is a reminder. Unbreakable stops one that is `preventable`.

    What it does to checks and saves may be `only_for` those that add one stat.
    """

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
    scope: Literal[Scope, ""] = ""
    saving: Literal[Edge, ""] = ""
    stops: tuple[Stopped, ...] = ()
    ends_on: tuple[Ending, ...] = ()
    expiry: tuple[Step, ...] = ()
    powers: tuple[str, ...] = ()
    checking: Literal[Edge, ""] = ""
    only_for: str = ""
    ticks_on_entry: bool = False

    @property
    def steps(self) -> tuple[Step, ...]:
        """The steps of its tick."""
        return self.tick.steps if self.tick else ()


class Known(Value, frozen=True):
    """A power of the library, as someone knows it. `reaction` is whether it is taken when it is on offer."""

    name: str
    rank: int = 1
    reaction: Reaction = "ask"


class WindUp(Value, frozen=True):
    """A power that is paid for and announced. It takes effect as its owner's turn starts in `round`.

    One that was aimed at a `zone` falls on whoever is there then.
    """

    power: str
    round: int
    targets: tuple[int, ...] = ()
    boosts: int = 0
    zone: int = 0


class Usage(Value, frozen=True):
    """How much of a power has gone. One that is `spent` waits for its recharge, or for the next fight."""

    times: int = 0
    spent: bool = False
