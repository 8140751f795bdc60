"""The GM's maps: of an encounter as it is prepared, and of the running fight."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ebbtide.model.character import Character
from ebbtide.model.encounter import Encounter, party_start, starting_zone
from ebbtide.model.fight import Fight
from ebbtide.model.state import Combatant, State
from ebbtide.model.zone import Box, Terrain, Zone, neighbours
from ebbtide.views.fight import portrait_of_foe
from ebbtide.views.map.boxes import boxes_of
from ebbtide.views.map.lookalikes import told_apart
from ebbtide.views.map.parts import Feature, Map, MapZone, Side, Token

# The id of the party's token in Prep.
PARTY = -1


def prepared_map(state: State, encounter: Encounter) -> Map:
    """Return an encounter's map, with a token for the party and one for each squad, where they will start."""
    zones = encounter.zones
    if not zones:
        return Map(picture=encounter.picture)
    tokens = [(party_start(encounter), Token(PARTY, "The party", "party", caption="Party"))]
    for number, squad in enumerate(encounter.squads, 1):
        enemy, many = state.enemies[squad.enemy], f"×{squad.how_many}" if squad.how_many != "1" else ""
        side: Side = "ally" if squad.ally else "enemy"
        late = f"comes in round {squad.round}" if squad.round > 1 else ""
        token = Token(
            number, enemy.name, side, enemy.role, 0, enemy.portrait, health=late, hidden=squad.hidden, caption=many
        )
        tokens.append((starting_zone(encounter, squad), token))
    features = {zone.id: tuple(features_of(state, zone, Terrain())) for zone in zones}
    return assembled(zones, boxes_of(zones, bool(encounter.picture)), features, tokens, encounter.picture)


def fight_map(state: State, viewpoint: int = 0) -> Map:
    """Return the running fight's map. Distances are from the combatant `viewpoint`, or else from whoever is up."""
    fight = state.fight
    if fight is None:
        return Map()
    zones, picture = fight.encounter.zones, fight.encounter.picture
    tokens = [(zone, token_of(state, fight, one)) for zone, one in on_the_map(state, fight)]
    features = {one.id: tuple(features_of(state, one, fight.terrain.get(one.id, Terrain()))) for one in zones}
    return assembled(zones, boxes_of(zones, bool(picture)), features, tokens, picture, viewpoint)


def on_the_map(state: State, fight: Fight) -> Iterator[tuple[int, Combatant]]:
    """Yield each combatant after their zone, in the order of turns. A defeated enemy is taken off the map."""
    for who in fight.fighters:
        one = state.find(who)
        if one and who in fight.positions and (isinstance(one, Character) or one.hp or one.ally):
            yield fight.positions[who].zone, one


def token_of(state: State, fight: Fight, one: Combatant) -> Token:
    up = bool(fight.current and not fight.current.gone and fight.current.who == one.id)
    share, health = min(1.0, one.hp / max(1, one.max_hp)), f"{one.hp} of {one.max_hp} HP"
    if isinstance(one, Character):
        return Token(one.id, one.name, "party", "standard", one.tint, one.portrait, share, health, one.hp > 0, up)
    side: Side = "ally" if one.ally else "enemy"
    role, portrait = fight.bestiary[one.enemy].role, portrait_of_foe(state, one)
    return Token(one.id, one.name, side, role, 0, portrait, share, health, one.hp > 0, up, one.hidden)


def features_of(state: State, zone: Zone, terrain: Terrain) -> Iterator[Feature]:
    for name in dict.fromkeys((*zone.holds, *(effect.name for effect in terrain.effects))):
        yield Feature(name, "terrain")
    powers = {one.name: one for one in state.powers.values()} if zone.powers else {}
    for name in zone.powers:
        power, usage = powers.get(name), terrain.used.get(name)
        spent = bool(power and power.uses and usage and usage.times >= power.uses.count)
        yield Feature(name, "hazard" if power and power.when == "round start" else "trap", spent)


def assembled(
    zones: Sequence[Zone],
    boxes: Mapping[int, Box],
    features: Mapping[int, tuple[Feature, ...]],
    tokens: Iterable[tuple[int, Token]],
    picture: str,
    viewpoint: int = 0,
) -> Map:
    """Return the map of these zones. Each token comes after its zone's id."""
    near, tokens = neighbours(zones), list(tokens)
    tokens = list(zip((at for at, _ in tokens), told_apart([one for _, one in tokens]), strict=True))
    start, viewer = next(((at, one) for at, one in tokens if one.id == viewpoint), None) or next(
        ((at, one) for at, one in tokens if one.up), (0, None)
    )
    distances = _distances(near, start)
    if viewer and viewer.side == "party":
        # A character goes round hidden zones, if any way leads round.
        hidden = {zone.id for zone in zones if zone.hidden}
        distances |= _distances({key: [one for one in near[key] if one not in hidden] for key in near}, start)
    notes = {key: f"{far} away" for key, far in distances.items()}
    if viewer:
        notes[start] = f"{viewer.name} is here"
    if origin := start or next((at for at, one in tokens if one.id == PARTY), 0):
        notes |= dict.fromkeys(near.keys() - _distances(near, origin).keys(), "cut off")
    shown = (
        MapZone(
            zone.id,
            zone.name,
            boxes[zone.id],
            "hidden" if zone.hidden else notes.get(zone.id, ""),
            zone.hidden,
            zone.id == start,
            features[zone.id],
            tuple(token for at, token in tokens if at == zone.id),
        )
        for zone in zones
    )
    return Map(tuple(shown), tuple((one, other) for one in near for other in near[one] if one < other), picture)


def _distances(near: Mapping[int, Sequence[int]], start: int) -> dict[int, int]:
    distances, reached = {start: 0}, [start]
    for key in reached:
        for other in near.get(key, ()):
            if other not in distances:
                distances[other] = distances[key] + 1
                reached.append(other)
    return distances
