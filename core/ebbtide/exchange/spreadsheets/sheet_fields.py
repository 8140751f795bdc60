"""A character or an enemy as the columns see them: in JSON's terms, with weapons, items and the purse apart."""

from typing import Any

import msgspec

from ebbtide.model.changes import plain
from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.formats.format_3.vulnerabilities import join_vulnerabilities
from ebbtide.model.names import caseless

Listed = Character | Enemy


def fields_of(entity: Listed) -> Any:
    fields = plain(entity)
    if isinstance(entity, Character):
        fields |= {"weapons": plain(entity.weapons), "items": plain(entity.gear), "purse": entity.goods}
    return fields


def made_from(fields: Any, base: Listed) -> Listed:
    """Return what the fields of `base` describe, once a row has been laid over them."""
    if isinstance(base, Enemy):
        join_vulnerabilities(fields)
        return msgspec.convert(fields, Enemy)
    goods = fields.pop("purse")
    # A weapon of the library that an earlier import listed among their items is among their weapons by now.
    armed = {caseless(one["name"]) for one in fields["weapons"]} & {caseless(one.name) for one in base.weapons}
    armed -= {caseless(one.name) for one in base.gear}
    gear = [one for one in fields["items"] if caseless(one["name"]) not in armed]
    fields["items"] = [*fields.pop("weapons"), *gear, *(plain(one) for one in base.items if one.in_purse)]
    character = msgspec.convert(fields, Character)
    return character.with_goods(goods) if goods or base.goods else character
