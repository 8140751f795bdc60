"""Items: what the library says of one, what someone holds, and treasure and shops.

All of them know an item by its name. A name that the library lacks is a plain item, which does nothing.
"""

from typing import Any

from msgspec.structs import replace

from ebbtide.model.power import Uses
from ebbtide.model.purse import CURRENCIES, Purse
from ebbtide.model.value import Value

TOP_WEAPON_TIER = 3


class ItemPrice(Value, frozen=True):
    """Counts of each currency, or else `wealth`: the number of checks of a large purchase."""

    common: int = 0
    prism: int = 0
    glimmer: int = 0
    spice: int = 0
    loot: int = 0
    wealth: int = 0

    @property
    def coins(self) -> Purse:
        return {name: count for name in CURRENCIES if (count := getattr(self, name.lower()))}


class WeaponDice(Value, frozen=True):
    """What makes an item a weapon. `range` is in zones."""

    damage: str = "1d6"
    type: str = ""
    range: int = 0


class Item(Value, frozen=True):
    """An entry of the library. Its holder knows its `powers`, and has its `conditions` unless it is stowed.

    Each use of one of its powers takes one of its `charges`, or the item itself if it is `used_up`.
    """

    id: int
    name: str
    text: str = ""
    tags: tuple[str, ...] = ()
    price: ItemPrice = ItemPrice()
    conditions: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()
    used_up: bool = False
    charges: Uses | None = None
    weapon: WeaponDice | None = None

    @property
    def runs_out(self) -> bool:
        return self.used_up or self.charges is not None


class Holding(Value, frozen=True):
    """So many of one thing, all in the same state, as a character, an enemy or the stash holds them.

    One that is `prepared` was declared with Preparation, and takes no slot until it is kept. Nor does one that is
    `in_purse`, as fruit is. `spent` counts the charges that each has used.

    One with `damage` is a weapon. It has dice of its own, since the Forge changes them, and so it never stacks.
    A Shattered weapon keeps its dice on record and deals 1. It is `broken` by Dwindle's Break, and neither game heeds
    what the other has done to it.
    """

    name: str
    prepared: bool = False
    quantity: int = 1
    stowed: bool = False
    spent: int = 0
    in_purse: bool = False
    damage: str = ""
    damage_type: str = ""
    range: int = 0
    tier: int = 1
    jammed: bool = False
    shattered: bool = False
    broken: bool = False

    @property
    def in_words(self) -> str:
        """`Torch ×3`."""
        return self.name + f" ×{self.quantity}" * (self.quantity > 1)

    @property
    def deals(self) -> str:
        return "1" if self.shattered else self.damage

    @property
    def takes_a_slot(self) -> bool:
        return not (self.prepared or self.in_purse or self.damage)

    @property
    def dice(self) -> WeaponDice | None:
        return WeaponDice(self.damage, self.damage_type, self.range) if self.damage else None

    def with_dice(self, dice: WeaponDice | None) -> "Holding":
        """Return it as a weapon with these dice, or with None as no weapon."""
        if dice is None:
            return Holding(self.name, self.prepared, self.quantity, self.stowed, self.spent, self.in_purse)
        return replace(self, damage=dice.damage, damage_type=dice.type, range=dice.range, in_purse=False)


def own_weapon(name: str, damage: str = "1d6", tier: int = 1, **state: Any) -> Holding:
    """Return a weapon that needs no entry in the library."""
    return Holding(name, damage=damage, tier=tier, **state)


class Find(Value, frozen=True):
    """A part of a treasure: so many of a currency or an item, or so many rolls on the note that `is_table`."""

    name: str
    count: str = "1"
    is_table: bool = False


class Ware(Value, frozen=True):
    """An item in a shop. Without a `price` it has the library's, and without a `stock` there is no end of it."""

    name: str
    price: ItemPrice | None = None
    stock: int | None = None


class Shop(Value, frozen=True):
    id: int
    name: str
    text: str = ""
    wares: tuple[Ware, ...] = ()
