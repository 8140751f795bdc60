"""The sample campaign, and the starter bestiary."""

import tomllib
from typing import Any

import msgspec
from msgspec.structs import replace

from ebbtide.model.enemy import Enemy
from ebbtide.model.state import COLLECTIONS, State
from ebbtide_resources import resource

_FIRST_ENEMY = 101


def starter_enemies() -> list[Enemy]:
    """Their ids are those that the sample's encounters use; give them fresh ones for another campaign."""
    rows = enumerate(_read("bestiary")["enemies"], _FIRST_ENEMY)
    return [msgspec.convert({**row, "id": key, "tags": [*row["tags"], "Ebbtide's own"]}, Enemy) for key, row in rows]


def sample_state() -> State:
    fields = _read("campaign")
    fields |= {
        collection: {row["id"]: row for row in fields.get(collection, ())} for collection in COLLECTIONS.values()
    }
    return replace(msgspec.convert(fields, State), enemies={enemy.id: enemy for enemy in starter_enemies()})


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(resource(f"sample/{name}.toml").read_text(encoding="utf-8"))
