"""A player's character, with a sheet for each game."""

from collections.abc import Collection
from typing import Literal, get_args

from msgspec import field
from msgspec.structs import replace

from ebbtide.model.bounds import check_dice
from ebbtide.model.effect import Effect
from ebbtide.model.holdings import Holdings, counts_of, packed, recounted
from ebbtide.model.names import caseless, counted
from ebbtide.model.power import Known, Usage, WindUp
from ebbtide.model.purse import Purse, added
from ebbtide.model.value import Path, Value

Attendance = Literal["present", "absent", "retired"]
Pool = Literal["spirit", "synergy", "focus", "resilience"]
Resource = Literal["class", "armor", "contacts", "preparation", "wealth"]
AbilityKind = Literal["damage", "healing", "restore", "text"]

POOLS: tuple[Pool, ...] = get_args(Pool)
RESOURCES: tuple[Resource, ...] = get_args(Resource)
TOP_RANK = 5
_TINTS = 8
TRAUMA_BOXES = 6
MOST_BACKGROUNDS = 5


def pools_of(games: Collection[str]) -> tuple[Pool, ...]:
    """The pools that a power can cost or drain while these games are on."""
    return POOLS if "tidal" in games else ()


class Points(Value, frozen=True):
    now: int = 8
    most: int = 8

    @property
    def missing(self) -> int:
        return self.most - self.now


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
    surged: bool = False
    converged: bool = False


class Rank(Value, frozen=True):
    """`now` may stand above a lowered Tier: use `Character.rank` for what can be rolled."""

    now: int = 0
    bought: int = 0


class OwnResource(Value, frozen=True):
    """One that the GM made up, such as Arrows. Its ranks are read as those of a `Rank`."""

    name: str
    now: int = 1
    bought: int = 1


class Ability(Value, frozen=True):
    name: str
    kind: AbilityKind = "text"
    rank: int = 1
    text: str = ""


class Debt(Value, frozen=True):
    """Counted in Wealth checks, or a `favour` in words, which counts as 1. It stays in the ledger once paid off."""

    creditor: str
    checks: int
    repaid: int = 0
    session: int = 1
    favour: str = ""

    @property
    def owed(self) -> int:
        return self.checks - self.repaid

    @property
    def in_words(self) -> str:
        """`3 checks`, or the favour."""
        return self.favour or counted(self.owed, "check")


class DwindleSheet(Value, frozen=True):
    ranks: dict[Resource, Rank] = field(default_factory=lambda: dict.fromkeys(RESOURCES, Rank()))
    abilities: tuple[Ability, ...] = ()
    skills: dict[str, int] = {}
    xp: int = 0
    slots: int = 6
    debts: tuple[Debt, ...] = ()
    trauma: tuple[int, ...] = ()
    healing: int = 0
    backgrounds: tuple[str, ...] = ()
    resources: tuple[OwnResource, ...] = ()
    possessions: tuple[str, ...] = ()

    @property
    def all_ranks(self) -> dict[str, Rank | OwnResource]:
        """The five by their keys, then the GM's own by their names."""
        return {**{key: self.ranks[key] for key in RESOURCES}, **{one.name: one for one in self.resources}}

    def path_to(self, resource: str) -> Path:
        """Where a character keeps the ranks of a resource."""
        if resource in RESOURCES:
            return ("dwindle", "ranks", resource)
        return ("dwindle", "resources", [one.name for one in self.resources].index(resource))


def resource_name(resource: str) -> str:
    return resource.title() if resource in RESOURCES else resource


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
    items: Holdings = ()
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
    temp_hp: int = 0
    windups: tuple[WindUp, ...] = ()
    speed: int = 1

    @property
    def tint(self) -> int:
        """Which of the theme's colours stands for them, on every screen."""
        return self.id % _TINTS

    def rank(self, resource: str, group_tier: int) -> int:
        return min(self.dwindle.all_ranks[resource].now, group_tier)

    def owns(self, resource: str) -> bool:
        """What was never bought is not spent: it is not there. Everyone has Class."""
        return resource == "class" or self.dwindle.all_ranks[resource].bought > 0

    def full_rank(self, resource: str, group_tier: int) -> int:
        """The rank that it has when nothing has dwindled. Class is never bought: it fills to the Tier."""
        return group_tier if resource == "class" else min(group_tier, self.dwindle.all_ranks[resource].bought)

    @property
    def slots_used(self) -> int:
        """Like items share a slot."""
        return len({caseless(item.name) for item in self.items if item.takes_a_slot}) + self.owns("armor")

    @property
    def weapons(self) -> Holdings:
        return tuple(one for one in self.items if one.damage)

    @property
    def gear(self) -> Holdings:
        """What they hold that is neither a weapon nor in their purse."""
        return tuple(one for one in self.items if not one.damage and not one.in_purse)

    @property
    def goods(self) -> Purse:
        """All that is in their purse: the currencies, and such things as fruit."""
        return added(self.purse, counts_of(one for one in self.items if one.in_purse))

    def with_weapons(self, weapons: Holdings) -> "Character":
        for one in weapons:
            check_dice(f"The damage of {one.name}", one.damage)
        return replace(self, items=packed((*weapons, *(one for one in self.items if not one.damage))))

    def with_gear(self, gear: Holdings) -> "Character":
        """Return them with this gear. `value.write` finds this by its name."""
        return replace(self, items=packed((*(one for one in self.items if one.damage or one.in_purse), *gear)))

    def with_goods(self, goods: Purse) -> "Character":
        purse, small = recounted(tuple(one for one in self.items if one.in_purse), goods, in_purse=True)
        return replace(self, purse=purse, items=packed((*(one for one in self.items if not one.in_purse), *small)))
