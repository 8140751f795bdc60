"""Standees to cut out and fold: one for each character, and for each enemy of an encounter."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from ebbtide.model.character import Character
from ebbtide.model.encounter import Encounter
from ebbtide.model.state import State
from ebbtide.views.common.blocks import Badge, Block, Portrait, Sheet
from ebbtide.views.common.page_parts import masthead, portrait_of
from ebbtide.views.sheets.credit import sheet

# In points: an inch, and half as much again for a boss.
_WIDTH, _BOSS_WIDTH = 72, 108
_HOW = "Cut along the solid lines. Fold at the dashes, and tape one foot over the other"


class Standee(Struct, frozen=True):
    """A strip with a face and a name on either side of its fold, and a foot at each end."""

    name: str
    face: Portrait | Badge
    width: float = _WIDTH


class Standees(Block, frozen=True):
    """They stand edge to edge, as many across as fit, so that one cut parts two."""

    standees: tuple[Standee, ...]


def standees_sheet(state: State, characters: Sequence[Character], encounter: Encounter | None = None) -> Sheet:
    standees = [Standee(one.name, portrait_of(one)) for one in characters]
    standees += _enemies(state, encounter) if encounter else ()
    title = f"Standees: {encounter.name}" if encounter else "Standees"
    return sheet(state, title, (masthead(state, title, _HOW), Standees(tuple(standees))), most_zoom=1)


def _enemies(state: State, encounter: Encounter) -> Iterator[Standee]:
    """Those of one kind are numbered together, whichever squad they are in."""
    counts: Counter[int] = Counter()
    for squad in encounter.squads:
        counts[squad.enemy] += squad.count
    made: Counter[int] = Counter()
    for squad in encounter.squads:
        enemy = state.enemies[squad.enemy]
        face = Portrait(enemy.portrait) if enemy.portrait else Badge(enemy.role, squad.ally)
        for _ in range(squad.count):
            made[enemy.id] += 1
            name = f"{enemy.name} {made[enemy.id]}" if counts[enemy.id] > 1 else enemy.name
            yield Standee(name, face, _BOSS_WIDTH if enemy.role == "boss" else _WIDTH)
