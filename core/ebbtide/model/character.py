"""A player's character, with a sheet for each game."""

from typing import Literal, get_args

from msgspec import field

from ebbtide.model.effect import Effect
from ebbtide.model.power import Known, Usage
from ebbtide.model.purse import Purse
from ebbtide.model.value import Value

Attendance = Literal["present", "absent", "retired"]
Pool = Literal["spirit", "synergy", "focus", "resilience"]
Resource = Literal["class", "armor", "contacts", "preparation", "wealth"]
AbilityKind = Literal["damage", "healing", "restore", "text"]

POOLS: tuple[Pool, ...] = get_args(Pool)
RESOURCES: tuple[Resource, ...] = get_args(Resource)
TOP_RANK = 5
TOP_WEAPON_TIER = 3
TRAUMA_BOXES = 6


class Points(Value, frozen=True):
    now: int = 8
    most: int = 8

    @property
    def missing(self) -> int:
        return self.most - self.now


class Weapon(Value, frozen=True):
    """A Shattered weapon keeps its dice on record and deals 1; its Recovery Mission is open until that is cleared."""

    name: str
    damage: str = "1d6"
    tier: int = 1
    jammed: bool = False
    shattered: bool = False
    damage_type: str = ""

    @property
    def deals(self) -> str:
        return "1" if self.shattered else self.damage


class TidalSheet(Value, frozen=True):
    pools: dict[Pool, Points] = field(default_factory=lambda: dict.fromkeys(POOLS, Points()))
    accuracy: int = 0
    evasion: int = 10
    armor: int = 0
    spirit_rating: int = 0
    focus_rating: int = 0
    species_bonus: int = 0
    species_accuracy: int = 0
    forge_trait: int = 0
    weapons: tuple[Weapon, ...] = ()
    surged: bool = False


class Rank(Value, frozen=True):
    """`now` may stand above a lowered Tier: use `Character.rank` for what can be rolled."""

    now: int = 0
    bought: int = 0


class Ability(Value, frozen=True):
    name: str
    kind: AbilityKind = "text"
    rank: int = 1
    text: str = ""


class Debt(Value, frozen=True):
    """Counted in Wealth checks. It stays in the ledger once paid off."""

    creditor: str
    checks: int
    repaid: int = 0
    session: int = 1

    @property
    def owed(self) -> int:
        return self.checks - self.repaid


class DwindleSheet(Value, frozen=True):
    ranks: dict[Resource, Rank] = field(default_factory=lambda: dict.fromkeys(RESOURCES, Rank()))
    abilities: tuple[Ability, ...] = ()
    skills: dict[str, int] = {}
    xp: int = 0
    slots: int = 6
    debts: tuple[Debt, ...] = ()
    trauma: tuple[int, ...] = ()
    healing: int = 0


class Item(Value, frozen=True):
    """A `prepared` item was declared with Preparation. It takes no slot until it is kept, at the scene's end."""

    name: str
    prepared: bool = False


class Character(Value, frozen=True):
    """`secrets` are the GM's own notes: never printed, and never on the player screen."""

    id: int
    name: str
    player: str = ""
    species: str = ""
    tier: int = 1
    hp: int = 10
    max_hp: int = 10
    initiative: int = 0
    attendance: Attendance = "present"
    stats: dict[str, int] = {}
    items: tuple[Item, ...] = ()
    purse: Purse = {}
    notes: str = ""
    secrets: str = ""
    portrait: str = ""
    effects: tuple[Effect, ...] = ()
    tidal: TidalSheet = field(default_factory=TidalSheet)
    dwindle: DwindleSheet = field(default_factory=DwindleSheet)
    powers: tuple[Known, ...] = ()
    resist: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    used: dict[str, Usage] = {}

    def rank(self, resource: Resource, group_tier: int) -> int:
        return min(self.dwindle.ranks[resource].now, group_tier)

    @property
    def slots_used(self) -> int:
        return sum(not item.prepared for item in self.items) + (self.dwindle.ranks["armor"].bought > 0)
