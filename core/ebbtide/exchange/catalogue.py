"""Our own powers, conditions and starter enemies, and the one move that adds any of them with all that it needs."""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from ebbtide.exchange.sharing.landing import respelled
from ebbtide.exchange.sharing.links import Link, Linked, link_to, linkable, with_needs
from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.names import caseless, some
from ebbtide.model.power import Condition, Power
from ebbtide.model.state import Entity, State
from ebbtide.moves.editing import bringing_in
from ebbtide.moves.move import Call, call
from ebbtide.refusal import Refusal
from ebbtide_resources import resource

_GAME_TAGS = {"Tidal Blades": "tidal", "Dwindle": "dwindle"}


def entries(state: State) -> list[Power | Condition]:
    """The powers that suit the campaign's games, then the conditions. Their ids mean nothing in the campaign."""
    off = {tag for tag, game in _GAME_TAGS.items() if game not in state.party.games}
    return [one for one in everything().values() if not isinstance(one, Enemy) and off.isdisjoint(one.tags)]


def starter_enemies() -> list[Enemy]:
    return [one for one in everything().values() if isinstance(one, Enemy)]


def lacking(state: State, wanted: Iterable[Linked]) -> list[Linked]:
    """Those of them, and of what they need, whose names the campaign does not have. Its own Poisoned will do."""
    here = {(kind, caseless(name)) for kind, name in linkable(state)}
    absent = {link: one for link, one in everything().items() if (link[0], caseless(link[1])) not in here}
    return with_needs([one for one in wanted if link_to(one) in absent], absent)


def adding(state: State, *wanted: Linked, title: str = "") -> Call:
    new = arriving(state, wanted)
    if not new:
        raise Refusal(f"The campaign already has {some([one.name for one in wanted], 3)}.")
    asked = set(map(link_to, wanted))
    names, needs = ([one.name for one in new if (link_to(one) in asked) == chosen] for chosen in (True, False))
    return bringing_in(state, new, title or f"Add {some(names, 3)}", [f"With {some(needs)}."] * bool(needs))


def teaching(state: State, power: Power, learner: int) -> Call:
    """Add a power and teach it, as one move."""
    return call("teach new", name=power.name, learner=learner, **adding(state, power).args)


def powers_for(state: State, sheets: Sequence[Character | Enemy]) -> list[Entity]:
    """What the catalogue must add for these sheets, which are on their way in, to have the powers that they know."""
    names = {known.name for one in sheets for known in one.powers}
    enemies = state.enemies | {one.id: one for one in sheets if isinstance(one, Enemy)}
    after = replace(state, enemies=enemies, last_id=max([state.last_id, *(one.id for one in sheets)]))
    return arriving(after, [one for (kind, name), one in everything().items() if kind is Power and name in names])


def arriving(state: State, wanted: Iterable[Linked]) -> list[Entity]:
    """What is `lacking`, numbered for the campaign."""
    new = respelled(state, lacking(state, wanted))
    return [replace(one, id=key) for key, one in enumerate(new, state.last_id + 1)]


@cache
def everything() -> dict[Link, Linked]:
    """Numbered as the sample has them."""
    library = read_sample("catalogue")
    parts: list[tuple[Any, int, list[dict[str, Any]]]] = [
        (Power, 11, library["powers"]),
        (Condition, 71, library["conditions"]),
        (Enemy, 101, [row | {"tags": [*row["tags"], "Ebbtide's own"]} for row in read_sample("bestiary")["enemies"]]),
    ]
    made = (
        msgspec.convert(row | {"id": key}, kind) for kind, first, rows in parts for key, row in enumerate(rows, first)
    )
    return {link_to(one): one for one in made}


def read_sample(name: str) -> dict[str, Any]:
    return tomllib.loads(resource(f"sample/{name}.toml").read_text(encoding="utf-8"))
