"""The players' map. It is laid out and numbered as though what is hidden did not exist."""

from hashlib import sha256

from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.encounter import Encounter
from ebbtide.model.state import State
from ebbtide.model.zone import Terrain, Zone
from ebbtide.views.map.boxes import boxes_of, closed_up, filling_the_map
from ebbtide.views.map.maps import assembled, features_of, on_the_map, token_of
from ebbtide.views.map.parts import Feature, Fog, Map, Token
from ebbtide.views.player_sight import health_in_words, met

# A foe's bar says no more than its health in words.
_SHARES = {"Unhurt": 1.0, "Hurt": 0.75, "Badly hurt": 0.5, "Near defeat": 0.25, "Defeated": 0.0}


def players_map(state: State, viewpoint: int = 0) -> Map:
    """Return the running fight's map. Distances are from the character `viewpoint`, or else from whoever is up."""
    fight = state.fight
    if fight is None:
        return Map()
    numbers, seen = _numbers(fight.encounter), met(state)
    tokens: list[tuple[int, Token]] = []
    viewer = 0
    for zone, one in on_the_map(state, fight):
        if zone in numbers and (isinstance(one, Character) or one.id in seen):
            token = replace(token_of(state, fight, one), id=len(tokens) + 1)
            if not isinstance(one, Character):
                health = health_in_words(one)
                token = replace(token, name=seen[one.id].name, health=health, share=_SHARES[health])
            viewer = token.id if one.id == viewpoint else viewer
            tokens.append((numbers[zone], token))
    return _open_map(state, fight.encounter, fight.terrain, tokens, viewer)


def players_prepared_map(state: State, encounter: Encounter) -> Map:
    """Return the map that may be put before the players as a fight starts. It has no tokens."""
    return _open_map(state, encounter, {}, [], 0)


def fog_of(encounter: Encounter) -> Fog | None:
    """Return what keeps part of an encounter's picture from the players, if any zone is hidden."""
    boxes = boxes_of(encounter.zones, on_picture=True)
    hidden = tuple(boxes[zone.id] for zone in encounter.zones if zone.hidden)
    return Fog(tuple(boxes[zone.id] for zone in encounter.zones if not zone.hidden), hidden) if hidden else None


def _numbers(encounter: Encounter) -> dict[int, int]:
    return {zone.id: number for number, zone in enumerate((one for one in encounter.zones if not one.hidden), 1)}


def _open_map(
    state: State, encounter: Encounter, terrain: dict[int, Terrain], tokens: list[tuple[int, Token]], viewer: int
) -> Map:
    numbers = _numbers(encounter)
    known = [zone for zone in encounter.zones if zone.id in numbers]
    if not known:
        return Map()
    zones = [
        Zone(numbers[one.id], one.name, tuple(numbers[to] for to in one.joins if to in numbers), box=one.box)
        for one in known
    ]
    picture = ""
    if encounter.picture:
        # On a picture, a zone must stay over what it stands for.
        boxes = {numbers[key]: box for key, box in boxes_of(encounter.zones, True).items() if key in numbers}
        picture = sha256(f"{encounter.picture} {fog_of(encounter)}".encode()).hexdigest()
    else:
        boxes = filling_the_map(closed_up(boxes_of(zones))) if any(one.box for one in zones) else dict(boxes_of(zones))
    features = {numbers[one.id]: _known_features(state, one, terrain.get(one.id, Terrain())) for one in known}
    return assembled(zones, boxes, features, tokens, picture, viewer)


def _known_features(state: State, zone: Zone, terrain: Terrain) -> tuple[Feature, ...]:
    """Leave out the powers that they have not seen go off, and what a hidden enemy has put there."""
    sprung = tuple(name for name in zone.powers if name in terrain.used and terrain.used[name].spent)
    effects = tuple(effect for effect in terrain.effects if not effect.unseen_giver)
    return tuple(features_of(state, replace(zone, powers=sprung), replace(terrain, effects=effects)))
