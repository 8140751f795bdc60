"""Every place where a sheet, an encounter, a shop or a power names an item. Any of them may be a plain one."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.item import Shop
from ebbtide.model.power import Power
from ebbtide.model.purse import Purse, added
from ebbtide.model.state import Entity

E = TypeVar("E", bound=Entity)


def with_items_renamed(entity: E, rename: Callable[[str], str]) -> E:
    """Pass the name of each item that it holds, sells, awards or uses up through `rename`."""
    fields: dict[str, Any] = {}
    if isinstance(entity, Character | Enemy):
        fields["items"] = tuple(replace(one, name=rename(one.name)) for one in entity.items)
    if isinstance(entity, Enemy | Encounter):
        finds = entity.treasure
        fields["treasure"] = tuple(one if one.is_table else replace(one, name=rename(one.name)) for one in finds)
    if isinstance(entity, Encounter):
        fields["objectives"] = tuple(replace(one, goods=_renamed(one.goods, rename)) for one in entity.objectives)
    if isinstance(entity, Shop):
        fields["wares"] = tuple(replace(one, name=rename(one.name)) for one in entity.wares)
    if isinstance(entity, Power) and entity.cost.item:
        fields["cost"] = replace(entity.cost, item=rename(entity.cost.item))
    return replace(entity, **fields) if fields else entity


def item_names(entity: Entity) -> list[str]:
    names: list[str] = []

    def note(name: str) -> str:
        names.append(name)
        return name

    with_items_renamed(entity, note)
    return names


def _renamed(goods: Purse, rename: Callable[[str], str]) -> Purse:
    after: Purse = {}
    for name, count in goods.items():
        after = added(after, {rename(name): count})
    return goods if after == added({}, goods) else after
