"""Every number in the rules. The values ship in `resources/rules/`, and house rules lie over them."""

from typing import Literal

from ebbtide.model.character import Character, Pool
from ebbtide.model.fight import Level
from ebbtide.model.names import fold, one_named
from ebbtide.model.purse import Purse
from ebbtide.model.value import Value

# What a spend does. A reaction is offered at its moment; the others are moves of their own.
Reaction = Literal["surge", "critical", "shrug", "recover"]
Deed = Literal[
    "advantage", "armor", "boost", "damage", "heal", "help", "insight", "note", "pierce", "push", "steadfast", "strike"
]
ForgeFailure = Literal["unstable", "collapse", "shattered", "miracle"]
# The switch of each optional rule, by its word.
OPTIONAL_RULES = {word: f"tidal.{word}.on" for word in ("heritage", "convergence", "galley")}
STAR_BERRY = "Star Berry"


class BasicCondition(Value, frozen=True):
    """One that every library starts with, and that has a move word of its own."""

    name: str
    loses_turn: bool = False
    preventable: bool = False


class CommonRules(Value, frozen=True):
    conditions: dict[str, BasicCondition]


class Cost(Value, frozen=True):
    """Something bought with points. `amount` and `dice` give its size, where it has one."""

    name: str
    pool: Pool
    cost: int
    amount: int = 0
    dice: str = ""


class Spend(Cost, frozen=True):
    """`allies` is how many others it is aimed at, and `tag` what its effect is called in a row."""

    effect: Reaction | Deed = "note"
    allies: int = 0
    raid_only: bool = False
    tag: str = ""


class Refill(Value, frozen=True):
    """Points back in one pool: a share of its maximum, and so many more."""

    percent: int = 0
    points: int = 0


class Recovery(Value, frozen=True):
    name: str
    refills: dict[Pool, Refill]


class MatrixRow(Value, frozen=True):
    low: int
    high: int
    result: ForgeFailure


class ForgeRules(Value, frozen=True):
    target: int
    ultra_penalty: int
    tier_2: Purse
    tier_3: Purse
    jump_tax: Purse
    tax_refund_percent: int
    miracle_spirit: int
    keep_better_save: bool
    matrix: tuple[MatrixRow, ...]


class LevelRules(Value, frozen=True):
    """The drain that a fight should cause runs from `drain_low` to `drain_high` percent."""

    hp_percent: int
    accuracy: int
    drain_low: int
    drain_high: int
    advice: str


class DifficultyRules(Value, frozen=True):
    high_above: int
    low_below: int
    party_wide: bool
    levels: dict[Level, LevelRules]


class Preset(Value, frozen=True):
    """Starting points for enemies, for `low` to `high` players."""

    low: int
    high: int
    swarm: int
    elite_hp: int
    elite_armor: int
    boss_hp: int
    boss_armor: int
    boss_actions: int


class LootRow(Value, frozen=True):
    """`recovers` is dice, or empty for a pool in full. It goes to the lowest pool unless the player `chooses`."""

    low: int
    high: int
    goods: Purse
    recovers: str
    chooses: bool


class Heritage(Value, frozen=True):
    """A Forge total up to `fails` fails, and one from `overclocks` also gives the Overclock.

    That is called `overclock`. For as long as it `lasts`, it gives `armor`, `speed`, a `critical` hit or a weapon that
    reaches twice as `far`, or else is a reminder.
    """

    name: str
    fails: int
    overclocks: int
    overclock: str
    lasts: Literal["scene", "rest", "removed"]
    armor: int = 0
    critical: bool = False
    speed: int = 0
    far: bool = False


class HeritageRules(Value, frozen=True):
    on: bool
    heritages: dict[str, Heritage]

    def of(self, species: str) -> Heritage | None:
        """The heritage that a species names, as in `Reef Strider scout`."""
        return next((one for one in self.heritages.values() if fold(one.name) in fold(species)), None)


class ConvergenceRules(Value, frozen=True):
    on: bool
    large_from: int


class GalleyRules(Value, frozen=True):
    """`sharing` is the Synergy that makes a berry heal two."""

    on: bool
    berry_heals: str
    sharing: int
    spice_bonus: int


class TidalRules(Value, frozen=True):
    starting_pool: int
    pool_ceilings: tuple[int, ...]
    targets: dict[str, int]
    attack_meets_evasion: bool
    critical_multiplier: int
    heavy_penalty: int
    stance_armor: int
    help_bonus: int
    spice_bonus: int
    raid_players: int
    round_half_up: bool
    spends: dict[str, Spend]
    enhancements: dict[str, Cost]
    rests: dict[str, Recovery]
    fruits: dict[str, Recovery]
    forge: ForgeRules
    difficulty: DifficultyRules
    presets: tuple[Preset, ...]
    loot: tuple[LootRow, ...]
    heritage: HeritageRules
    convergence: ConvergenceRules
    galley: GalleyRules

    @property
    def foods(self) -> list[str]:
        """The fruits, and the galley's berry unless a house rule has made a fruit of it."""
        names = [fruit.name for fruit in self.fruits.values()]
        return names + [STAR_BERRY] * (self.galley.on and not one_named(STAR_BERRY, names))

    def forge_band(self, species: str) -> Heritage | None:
        return self.heritage.of(species) if self.heritage.on else None


class DwindleRules(Value, frozen=True):
    rank_dice: tuple[int, ...]
    dwindles_on: int
    block_per_rank: int
    repair_cost: int
    repair_all_at_once: bool
    refresh_each_session: bool
    pay_rolls_afresh: bool
    rank_xp: int
    tier_xp: tuple[int, ...]
    item_slots: int
    skill_target: int
    trauma_tiers: tuple[int, ...]
    healing_fills_at: int
    skills: tuple[str, ...]
    attack_skill: str
    break_bonus: int
    setback_xp: int

    def skills_of(self, character: Character) -> dict[str, int]:
        """Those on the sheet, then the rest of the game's own at rank 0."""
        own = dict(sorted(character.dwindle.skills.items()))
        return own | {name: 0 for name in self.skills if not one_named(name, own)}

    def standing(self, character: Character, resource: str, group_tier: int) -> str:
        """The die of a resource, or why it has none."""
        return self.die_name(character.rank(resource, group_tier)) if character.owns(resource) else "not bought"

    def trauma_boxes(self, tier: int) -> list[int]:
        return [box for box, its_tier in enumerate(self.trauma_tiers, 1) if its_tier == tier]

    def trauma_penalty(self, character: Character) -> int:
        """Return the highest tier whose Trauma boxes are all full."""
        filled = set(character.dwindle.trauma)
        return max((tier for tier in self.trauma_tiers if filled and filled >= set(self.trauma_boxes(tier))), default=0)

    def sides(self, rank: int) -> int:
        return self.rank_dice[rank - 1]

    def die_name(self, rank: int) -> str:
        return f"d{self.sides(rank)}" if rank else "spent"


class Style(Value, frozen=True):
    """How the forecast's party spends.

    No pool goes below `floor_points`, nor below `floor_percent` of its maximum. A `*_below` is a percentage of hit
    chance or HP: 0 is never, and above 100 is always. `precision_armor` of 0 is never. `shrug_from` is the damage that
    must get through, or 0 for only when the hit would down them. A `heavy` attack is made only where it
    should deal more.
    """

    floor_percent: int
    floor_points: int
    aim_below: int
    assist_below: int
    infusion: Literal["never", "elites", "always"]
    precision_armor: int
    teamwork: Literal["never", "bosses", "always"]
    reactions: bool
    shrug_from: int
    mend_below: int
    abilities: bool
    heavy: Literal["never", "elites", "always"] = "never"
    stance_below: int = 0


class ForecastRules(Value, frozen=True):
    round_cap: int
    styles: dict[str, Style]


class Ruleset(Value, frozen=True):
    common: CommonRules
    tidal: TidalRules
    dwindle: DwindleRules
    forecast: ForecastRules
