"""An encounter's map on paper: the GM's, with what is in each zone, and the players', which fills a page."""

from collections.abc import Iterator

from ebbtide.model.encounter import Encounter, Squad, party_start, starting_zone
from ebbtide.model.state import State
from ebbtide.model.zone import Zone
from ebbtide.views.common.blocks import REST, Block, Row, Sheet, Stack, Text
from ebbtide.views.common.page_parts import dotted, grid, section
from ebbtide.views.map.for_players import fog_of, players_prepared_map
from ebbtide.views.map.maps import prepared_map
from ebbtide.views.map.parts import Fog, Map
from ebbtide.views.sheets.powers import condition_lines, ownerless_lines

# The height in points of the GM's map of a few zones, and of one that has more or a picture.
_LOW, _TALL = 125, 240
_MOST_BESIDE_THE_TABLE = 6
_SMALL_SCALE, _PLAYERS_SCALE = 0.52, 1.5


class MapFigure(Block, frozen=True):
    """A map as wide as its place, and `height` points tall, or else a page. `scale` sizes its text and tokens.

    It is drawn on the `picture` with that digest, under any `fog`.
    """

    shown: Map
    height: float = 0
    scale: float = 0.62
    picture: str = ""
    fog: Fog | None = None


def map_blocks(state: State, encounter: Encounter) -> Iterator[Block]:
    """Yield the GM's map, and a row for each zone that has something to say."""
    if not encounter.zones:
        return
    shown = prepared_map(state, encounter)
    rows = [
        (Text(lead=zone.name, aside="hidden" * zone.hidden), Stack(lines, gap=1))
        for zone in encounter.zones
        if (lines := tuple(_zone_lines(state, encounter, zone)))
    ]
    table = section("Zones", grid(rows, (0.22, REST)))
    if encounter.picture or len(shown.zones) > _MOST_BESIDE_THE_TABLE:
        yield from (MapFigure(shown, _TALL, picture=encounter.picture), table)
    else:
        yield Row((MapFigure(shown, _LOW, _SMALL_SCALE), table), (0.45, REST), gap=6, wraps=True)


def has_players_map(encounter: Encounter) -> bool:
    return any(not zone.hidden for zone in encounter.zones)


def players_map_sheet(state: State, encounter: Encounter) -> Sheet:
    """Return the map to put on the table. It has no title, since an encounter's name may give it away."""
    shown, picture = players_prepared_map(state, encounter), encounter.picture
    figure = MapFigure(shown, 0, _PLAYERS_SCALE, picture, fog_of(encounter))
    return Sheet("Map", "", (figure,), may_turn=bool(picture), turned=not picture)


def _zone_lines(state: State, encounter: Encounter, zone: Zone) -> Iterator[Text]:
    squads = (_squad_in_words(state, one) for one in encounter.squads if starting_zone(encounter, one) == zone.id)
    if starters := dotted("The party" * (party_start(encounter) == zone.id), *squads):
        yield Text(starters, lead="Starts here")
    yield from condition_lines(state, zone.holds)
    yield from ownerless_lines(state, zone.powers)


def _squad_in_words(state: State, squad: Squad) -> str:
    count = f" × {squad.how_many}" if squad.how_many != "1" else ""
    return state.enemies[squad.enemy].name + count + (f" (in round {squad.round})" if squad.round > 1 else "")
