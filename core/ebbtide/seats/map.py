"""The players' map as a seat is sent it: laid out for its page, with where its character can go and whom they reach."""

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.engine.reach import movement_left, range_of_arm
from ebbtide.engine.walking import can_close_in
from ebbtide.engine.zone import APART
from ebbtide.loading.standing import as_loaded
from ebbtide.model.names import counted, listed
from ebbtide.model.state import State
from ebbtide.moves.words import quoted
from ebbtide.seats.walking import too_far_to_walk
from ebbtide.views.map.drawing import Drawing, drawn
from ebbtide.views.map.for_players import players_map
from ebbtide.views.map.parts import Map, MapZone, zone_aloud

# The sizes that maps are laid out at. A page scales its own to the room that it has.
_TELEVISION = 560, 400
_PHONE_WIDTH, _PHONE_HEIGHTS, _PHONE_SCALE = 340, (220, 300), 0.85


class Way(Struct, frozen=True):
    """A zone as a button. A tap sends its `line`, or says why it is `barred`."""

    aloud: str
    line: str = ""
    barred: str = ""


class SeatMap(Struct, frozen=True):
    """`ways` go with the drawing's zones, in order. `words` say how far the character can go, and who is in range."""

    drawing: Drawing
    scale: float
    picture: str
    ways: tuple[Way, ...]
    words: tuple[str, ...] = ()


def seat_map(state: State, known: State, who: int, aspect: float) -> SeatMap | None:
    """`known` is `known_state(state)`, and `aspect` that of the map's picture, or 0."""
    shown = players_map(state, who)
    if not shown.zones or known.fight is None:
        return None
    ways = tuple(Way(zone_aloud(shown, zone)) for zone in shown.zones)
    if who not in known.characters:
        return SeatMap(_laid_out(shown, *_TELEVISION, 1, aspect), 1, shown.picture, ways)
    words: tuple[str, ...] = ()
    if who in known.fight.fighters:
        ways = tuple(_way(known, who, index, way.aloud, shown.zones[index].name) for index, way in enumerate(ways))
        shown, words = _with_range(known, who, shown)
    height = _PHONE_HEIGHTS[len(shown.zones) > 3]
    return SeatMap(
        _laid_out(shown, _PHONE_WIDTH, height, _PHONE_SCALE, aspect), _PHONE_SCALE, shown.picture, ways, words
    )


def _laid_out(shown: Map, width: float, height: float, scale: float, aspect: float) -> Drawing:
    """A picture has its own shape, and fills the drawing."""
    return drawn(shown, width, width / aspect if aspect else height, scale)


def _way(known: State, who: int, index: int, aloud: str, name: str) -> Way:
    loaded, me = as_loaded(known), known.characters[who]
    distance = loaded[who].zone.distance_to(loaded.scene.layout.zones[index])
    if not distance:
        return Way(aloud, barred=f"You are in {name}.")
    if distance >= APART:
        return Way(aloud, barred=f"You know of no way to {name}.")
    barred = too_far_to_walk(known, who, distance) if me.hp else "You are down."
    return Way(aloud, "" if barred else f"{quoted(me.name)} move {quoted(name)}", barred)


def _with_range(known: State, who: int, shown: Map) -> tuple[Map, tuple[str, ...]]:
    """Caption the enemies that their longest weapon reaches, and say the same in words."""
    loaded = as_loaded(known)
    me, left = loaded[who], movement_left(loaded[who])
    reach = max((range_of_arm(me, arm) for arm in me.sheet.arms), default=0)
    now: list[str] = []
    later: list[str] = []
    zones: list[MapZone] = []
    for zone, real in zip(shown.zones, loaded.scene.layout.zones, strict=True):
        enemies, tokens = [one.name for one in zone.tokens if one.side == "enemy"], zone.tokens
        if me.zone.distance_to(real) <= reach:
            now += enemies
            tokens = tuple(replace(one, caption="in range") if one.side == "enemy" else one for one in tokens)
        elif can_close_in(loaded.scene, me, [real], reach):
            later += enemies
        zones.append(replace(zone, tokens=tokens))
    words = (
        f"You can move {counted(left, 'zone')}: tap where to." if left else "You have no movement left.",
        f"In range: {listed(now)}." if now else "No enemy is in range.",
        f"In range if you close in: {listed(later)}." if later else "",
    )
    return replace(shown, zones=tuple(zones)), tuple(filter(None, words))
