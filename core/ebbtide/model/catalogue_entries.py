"""Our own powers, conditions and starter enemies, and which of them a campaign lacks."""

import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from ebbtide.model.enemy import Enemy
from ebbtide.model.links import Link, Linked, link_to, spellings_of, with_needs
from ebbtide.model.names import caseless
from ebbtide.model.power import Condition, Power
from ebbtide.model.respelling import respelled
from ebbtide.model.state import Entity, State
from ebbtide_resources import resource


def lacking(state: State, wanted: Iterable[Linked]) -> list[Linked]:
    """Those of them, and of what they need, whose names the campaign does not have. Its own Poisoned will do."""
    here = spellings_of(state).names
    absent = {link: one for link, one in everything().items() if (link[0], caseless(link[1])) not in here}
    return with_needs([one for one in wanted if link_to(one) in absent], absent)


def arriving(state: State, wanted: Iterable[Linked]) -> list[Entity]:
    """What is `lacking`, numbered for the campaign."""
    new = respelled(state, lacking(state, wanted))
    return [replace(one, id=key) for key, one in enumerate(new, state.last_id + 1)]


@cache
def everything() -> dict[Link, Linked]:
    """Numbered as the sample has them."""
    library, terrain = read_sample("catalogue"), read_sample("terrain")
    parts: list[tuple[Any, int, list[dict[str, Any]]]] = [
        (Power, 11, library["powers"]),
        (Condition, 151, library["conditions"]),
        (Power, 125, terrain["powers"]),
        (Condition, 191, terrain["conditions"]),
        (Enemy, 101, [row | {"tags": [*row["tags"], "Ebbtide's own"]} for row in read_sample("bestiary")["enemies"]]),
    ]
    made = (
        msgspec.convert(row | {"id": key}, kind) for kind, first, rows in parts for key, row in enumerate(rows, first)
    )
    return {link_to(one): one for one in made}


def read_sample(name: str) -> dict[str, Any]:
    return tomllib.loads(resource(f"sample/{name}.toml").read_text(encoding="utf-8"))
