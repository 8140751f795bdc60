"""The catalogue as it is offered, and the one move that adds any of it with all that it needs."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ebbtide.model.catalogue_entries import arriving, everything
from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.links import Link, Linked, link_to, links_of
from ebbtide.model.names import some
from ebbtide.model.power import Condition, Power
from ebbtide.model.state import Entity, State
from ebbtide.moves.editing import bringing_in
from ebbtide.moves.move import Call, call
from ebbtide.refusal import Refusal

_GAME_TAGS = {"Tidal Blades": "tidal", "Dwindle": "dwindle"}


def entries(state: State) -> list[Power | Condition]:
    """The powers that suit the campaign's games, then the conditions. Their ids mean nothing in the campaign."""
    return [
        one
        for one in everything().values()
        if isinstance(one, Power | Condition) and suits(one.tags, state.party.games)
    ]


def suits(tags: Iterable[str], games: Sequence[str]) -> bool:
    """Say whether every game that an entry is tagged with is on."""
    return all(_GAME_TAGS[tag] in games for tag in tags if tag in _GAME_TAGS)


def starter_enemies() -> list[Enemy]:
    return [one for one in everything().values() if isinstance(one, Enemy)]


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


def powers_for(state: State, sheets: Sequence[Character | Enemy], new: Sequence[Power] = ()) -> list[Entity]:
    """What the catalogue must add for these sheets and `new` powers, which are on their way in."""
    needed: set[Link] = {(Power, known.name) for one in sheets for known in one.powers}
    needed |= {link for power in new for link in links_of(power)}
    enemies = state.enemies | {one.id: one for one in sheets if isinstance(one, Enemy)}
    after = replace(
        state, enemies=enemies, last_id=max([state.last_id, *(one.id for one in sheets), *(one.id for one in new)])
    )
    return arriving(after, [one for link, one in everything().items() if link in needed])
