"""An entry in the bestiary."""

import re
from collections.abc import Iterable
from typing import Literal, get_args

from ebbtide.model.character import Pool
from ebbtide.model.item import Find, Holding
from ebbtide.model.power import Known
from ebbtide.model.value import Value

Role = Literal["standard", "swarm", "elite", "boss"]
ROLES: tuple[Role, ...] = get_args(Role)
Drained = Pool | Literal["highest", "all"]
_TYPE = re.compile(r"(\w+)(?: damage)?\.?", re.IGNORECASE)
_BETWEEN_TYPES = re.compile(r",? (?:and|or) |, ?", re.IGNORECASE)


class Attack(Value, frozen=True):
    name: str = ""
    damage: str = "1d6"
    damage_type: str = ""
    range: int = 0


class Drain(Value, frozen=True):
    """An attack on pools. With a `save` above 0, a check that meets it (adding the `save_with` rating) loses none."""

    name: str
    pool: Drained = "highest"
    amount: str = "1d4"
    targets: Literal["one", "chosen", "everyone"] = "one"
    save: int = 0
    save_with: Literal["none", "spirit", "focus"] = "none"
    heals: bool = False


class Enemy(Value, frozen=True):
    """`actions` is how many places it holds in the order. `revealed` are the vulnerabilities the players know.

    A vulnerability is a hint such as `Soft underside`, or a damage type such as `Fire`, which it then suffers double.
    `stats` are what it adds to a save that is made with one of them. Each of its kind carries its `items`, and leaves
    its `treasure` when it is defeated.
    """

    id: int
    name: str
    role: Role = "standard"
    hp: int = 10
    armor: int = 0
    evasion: int = 10
    accuracy: int = 0
    initiative: int = 0
    actions: int = 1
    attacks: tuple[Attack, ...] = (Attack(),)
    vulnerabilities: tuple[str, ...] = ()
    revealed: tuple[str, ...] = ()
    drains: tuple[Drain, ...] = ()
    tags: tuple[str, ...] = ()
    notes: str = ""
    powers: tuple[Known, ...] = ()
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    stats: dict[str, int] = {}
    portrait: str = ""
    items: tuple[Holding, ...] = ()
    treasure: tuple[Find, ...] = ()
    speed: int = 1

    @property
    def vulnerable(self) -> tuple[str, ...]:
        """Its vulnerabilities, under the name that a character's and a condition's have. Any word may be a type."""
        return tuple(word for one in self.vulnerabilities for word in types_listed(one) or [one])

    @property
    def unrevealed(self) -> tuple[str, ...]:
        return tuple(weakness for weakness in self.vulnerabilities if weakness not in self.revealed)


def highest_role(enemies: Iterable[Enemy]) -> Role:
    return max((enemy.role for enemy in enemies), key=ROLES.index, default=ROLES[0])


def types_listed(vulnerability: str) -> list[str]:
    """The damage types in a text such as `Fire.` or `acid and cold damage`. A hint has none."""
    found = [_TYPE.fullmatch(piece) for piece in _BETWEEN_TYPES.split(vulnerability)]
    return [one[1] for one in found if one] if all(found) else []
