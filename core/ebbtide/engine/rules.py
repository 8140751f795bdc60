"""The numbers that a campaign plays by, with its house rules in."""

from typing import Final

from mypy_extensions import i64

from ebbtide.engine.dice import Arm
from ebbtide.engine.power import NO_CONDITION

# What a host is asked to decide.
SURGE: Final = 0
CRITICAL: Final = 1
SHRUG: Final = 2
BLOCK: Final = 3
UNBREAKABLE: Final = 4
ELEMENTAL: Final = 5
BETTER_STANCE: Final = 6
FORGE_REROLL: Final = 7
SHAKE_OFF: Final = 8
OTHER_OFFER: Final = 9

# The slots of a character's ranks.
CLASS: Final = 0
ARMOR: Final = 1


class Offer:
    """Something that may be taken at its moment, for `cost` points of a `pool`. `word` takes it in a move line."""

    def __init__(
        self, kind: i64, word: str, name: str, pool: i64 = 0, cost: i64 = 0, amount: i64 = 0, raid_only: bool = False
    ) -> None:
        self.kind = kind
        self.word = word
        self.name = name
        self.pool = pool
        self.cost = cost
        self.amount = amount
        self.raid_only = raid_only


class Refill:
    """Points back in one pool: a percentage of its maximum, and so many more."""

    def __init__(self, pool: i64, percent: i64, points: i64) -> None:
        self.pool = pool
        self.percent = percent
        self.points = points


class Rules:
    """The numbers of the games that are on. The loader fills them in.

    With `all_roll`, everyone rolls a d20 and flat Armor counts. Without it, only characters roll, as skill checks.
    """

    def __init__(self) -> None:
        self.all_roll = False
        self.pool_names: list[str] = []
        self.rank_names: list[str] = []

        self.must_exceed_by: i64 = 0
        self.critical_multiplier: i64 = 1
        self.heavy_penalty: i64 = 0
        self.elemental_damage = Arm("", "", [])
        self.stance = NO_CONDITION
        self.better_stance = NO_CONDITION
        self.steadfast = NO_CONDITION
        unset = Offer(OTHER_OFFER, "", "")
        self.surge = unset
        self.critical = unset
        self.shrug = unset
        self.unbreakable = unset
        self.elemental = unset
        self.enhance_stance = unset
        self.forge_reroll = unset
        self.block = Offer(BLOCK, "block", "")
        self.shake_off = Offer(SHAKE_OFF, "saves", "")
        self.short_rest: list[Refill] = []
        self.long_rest: list[Refill] = []
        self.rounds_half_up = False
        self.high_above: i64 = 0
        self.low_below: i64 = 0
        self.reads_party_wide = False

        self.tier: i64 = 0
        self.rank_dice: list[int] = []
        self.dwindles_on: i64 = 0
        self.block_per_rank: i64 = 0
        self.skill_target: i64 = 0
