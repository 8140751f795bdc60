"""A prepared encounter: the template that a fight is copied from."""

from typing import Literal

from msgspec.structs import replace

from ebbtide.dice.expression import Dice
from ebbtide.model.character import Pool
from ebbtide.model.enemy import Drained
from ebbtide.model.item import Find
from ebbtide.model.purse import Purse
from ebbtide.model.value import Value
from ebbtide.model.zone import Zone
from ebbtide.refusal import Refusal


class Squad(Value, frozen=True):
    """So many of one enemy. After round 1 they are reinforcements; an `ally` fights on the party's side.

    With `dice`, their number is rolled as they come, and `count` is what to expect. With no `zone`, enemies start in
    the last and allies with the party.
    """

    enemy: int
    count: int = 1
    round: int = 1
    hidden: bool = False
    ally: bool = False
    dice: str = ""
    zone: int = 0

    @property
    def how_many(self) -> str:
        return self.dice or str(self.count)

    def numbering(self, count: int | Dice) -> "Squad":
        """The same squad, with this count or these dice."""
        if isinstance(count, int) or not count.terms:
            return replace(self, count=count if isinstance(count, int) else count.constant, dice="")
        return replace(self, count=(count.least + count.most + 1) // 2, dice=str(count))


class Hazard(Value, frozen=True):
    """Strikes standing characters at the start of its round, and if it `repeats`, again `every` so many rounds.

    One that is `from_library` is the power of its name. Any other says itself what it `harms`.
    """

    name: str
    harms: Literal["hp"] | Drained = "hp"
    amount: str = "1d4"
    targets: Literal["one", "everyone"] = "everyone"
    round: int = 1
    repeats: bool = True
    every: int = 1
    from_library: bool = False


class Objective(Value, frozen=True):
    """Its reward is `points` in a pool for each character, and `goods` for the stash."""

    name: str
    pool: Pool | Literal["lowest", "all"] = "lowest"
    points: int = 0
    goods: Purse = {}
    awarded: bool = False


class Tweak(Value, frozen=True):
    """Adds so much to one number of an `enemy`, or else of the `power` with this name, in one encounter only.

    For an enemy, `damage` is that of each attack, and `drain` and `save` are those of each drain.
    """

    number: Literal["hp", "accuracy", "damage", "drain", "save", "recharge", "phase"]
    by: int
    enemy: int = 0
    power: str = ""


class Encounter(Value, frozen=True):
    """With no `party_zone`, the party starts in the first. `picture` is the digest of what the zones are drawn on."""

    id: int
    name: str
    squads: tuple[Squad, ...] = ()
    raid: bool = False
    hazards: tuple[Hazard, ...] = ()
    objectives: tuple[Objective, ...] = ()
    rest: str = ""
    way_round: str = ""
    notes: str = ""
    treasure: tuple[Find, ...] = ()
    tweaks: tuple[Tweak, ...] = ()
    zones: tuple[Zone, ...] = ()
    party_zone: int = 0
    picture: str = ""

    @property
    def has_enemies(self) -> bool:
        return any(not squad.ally for squad in self.squads)


class DayStep(Value, frozen=True):
    """One line of the day's plan."""

    kind: Literal["encounter", "short rest", "long rest"]
    encounter: int = 0


def party_start(encounter: Encounter) -> int:
    """Return the id of the zone where the party starts, in an encounter that has zones."""
    return encounter.party_zone or encounter.zones[0].id


def starting_zone(encounter: Encounter, squad: Squad) -> int:
    """Return the id of the zone where a squad starts, in an encounter that has zones."""
    return squad.zone or (party_start(encounter) if squad.ally else encounter.zones[-1].id)


def with_squad(encounter: Encounter, squad: Squad) -> Encounter:
    """Add to the squad that is alike in all but its count, or start a new one. A negative count takes away.

    Dice are not added up: each is a squad of its own. One with no zone goes where its like are.
    """
    squads = list(encounter.squads)
    alike = (other for other in squads if replace(other, count=squad.count, zone=0) == squad)
    squad = replace(squad, zone=next((other.zone for other in alike), squad.zone))
    if squad.dice and squad.count > 0:
        return replace(encounter, squads=(*squads, squad))
    index = next((i for i, other in enumerate(squads) if replace(other, count=squad.count) == squad), len(squads))
    had = squads[index].count if index < len(squads) else 0
    if had + squad.count < 0:
        raise Refusal(f"{encounter.name} has only {had} of those.")
    squads[index : index + 1] = [replace(squad, count=had + squad.count)] if had + squad.count else []
    return replace(encounter, squads=tuple(squads))
