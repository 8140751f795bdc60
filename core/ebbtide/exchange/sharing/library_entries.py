"""The library's entries, shops and summoned enemies as a share file holds them: without ids, or what is as usual."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, fields

from ebbtide.model.enemy import Enemy
from ebbtide.model.formats.format_3.vulnerabilities import join_vulnerabilities
from ebbtide.model.item import Item, Shop, WeaponDice
from ebbtide.model.names import caseless
from ebbtide.model.power import Boost, Condition, Power, Tick, Uses
from ebbtide.model.state import Entity


class SharedPower(Power, frozen=True, kw_only=True):
    id: int = 0


class SharedCondition(Condition, frozen=True, kw_only=True):
    id: int = 0


class SharedItem(Item, frozen=True, kw_only=True):
    id: int = 0


class SharedShop(Shop, frozen=True, kw_only=True):
    id: int = 0


class SummonedEnemy(Enemy, frozen=True, kw_only=True):
    id: int = 0


_SHARED: dict[type, type] = {Power: SharedPower, Condition: SharedCondition, Enemy: SummonedEnemy}
_SHARED |= {Item: SharedItem, Shop: SharedShop}
_STORED = {shared: stored for stored, shared in _SHARED.items()}
_WORDS: tuple[str, ...] = ("when", "targets", "per", "kind", "do", "pool", "until", "to", "at", "attacks", "attacked")
_WORDS += ("on", "tie", "face", "scope", "saving", "stops", "ends_on", "area")
_PLACE = re.compile(r"(.*) - at `\$\.(powers|conditions|items|shops)\[(\d+)\]\.?(.*)`", re.DOTALL)


def as_shared(entries: Sequence[Entity], kind: type) -> tuple[Any, ...]:
    return tuple(_SHARED[kind](**asdict(one) | {"id": 0}) for one in entries if type(one) is kind)


def as_stored(entry: Entity) -> Entity:
    stored: Entity = _STORED.get(type(entry), type(entry))(**asdict(entry))
    return stored


def lean(value: Any) -> Any:
    """In JSON's terms, with defaults left out wherever a reader would not miss them."""
    if isinstance(value, tuple):
        return [lean(one) for one in value]
    if not isinstance(value, Struct):
        return value
    return {
        field.encode_name: lean(getattr(value, field.name))
        for field in fields(value)
        if getattr(value, field.name)
        != (field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory())
        or isinstance(value, Uses | Boost | Tick)
        or (isinstance(value, WeaponDice) and field.name == "damage")
        or (isinstance(value, Power) and (field.name, value.when) == ("percent", "below"))
    }


def as_ebbtide_writes(data: bytes) -> bytes:
    """Tidy a file that was written by hand: the vocabulary's words in lower case, and an enemy's `vulnerable` moved."""
    parts: dict[str, Any] = msgspec.json.decode(data, type=dict[str, msgspec.Raw])
    for key in parts.keys() & {"powers", "conditions", "items"}:
        parts[key] = _lowered(msgspec.json.decode(parts[key]), key)
    if b'"vulnerable"' in bytes(parts.get("enemies", b"")):
        # What is too odd for this stays as it is, for the schema to refuse by name.
        with suppress(msgspec.ValidationError, TypeError):
            enemies = msgspec.json.decode(parts["enemies"], type=list[dict[str, Any]])
            for enemy in enemies:
                join_vulnerabilities(enemy)
            parts["enemies"] = enemies
    return msgspec.json.encode(parts)


def _lowered(value: Any, field: str) -> Any:
    if isinstance(value, dict):
        return {key: _lowered(inner, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [_lowered(inner, field) for inner in value]
    return caseless(value) if isinstance(value, str) and field in _WORDS else value


def entry_at_fault(data: bytes, error: msgspec.ValidationError) -> str:
    """`Arc: step 1: amount: Expected str, got int.` Nothing, if the fault is not in the library."""
    if not (found := _PLACE.fullmatch(str(error))):
        return ""
    fault, kind, index, path = found.groups()
    name = f"{kind[:-1].title()} {int(index) + 1}"
    try:
        entries = msgspec.json.decode(
            msgspec.json.decode(data, type=dict[str, msgspec.Raw])[kind], type=list[msgspec.Raw]
        )
        name = msgspec.json.decode(entries[int(index)], type=_Named).name[:200] or name
    except (msgspec.DecodeError, LookupError):
        pass
    path = re.sub(r"steps\[(\d+)\]", lambda step: f"step {int(step[1]) + 1}", path)
    path = re.sub(r"expiry\[(\d+)\]", lambda step: f"expiry.step {int(step[1]) + 1}", path)
    return ": ".join(
        filter(None, (name, *path.split("."), fault[:200].replace("Invalid enum value", "there is no") + "."))
    )


class _Named(Struct):
    name: str
