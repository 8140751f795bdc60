"""An encounter's zones as the engine's layout, and what a fight has made of them stored back."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from ebbtide.engine import zone as engine
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.power import ON_ENTER, ON_ROUND_START
from ebbtide.engine.scene import Scene
from ebbtide.engine.sheet import Known, Sheet
from ebbtide.loading.conditions import stored_effect
from ebbtide.loading.loader import Loader
from ebbtide.model.encounter import Encounter
from ebbtide.model.fight import Fight
from ebbtide.model.power import Usage
from ebbtide.model.state import State
from ebbtide.model.zone import Position, Terrain, Zone, neighbours

_AS_PREPARED: Mapping[int, Terrain] = {}


def layout_of(state: State, loader: Loader, encounter: Encounter) -> engine.Layout:
    """Return the zones of the running fight's encounter, or of one that is to be started."""
    if not encounter.zones:
        return engine.NO_LAYOUT
    # A zone stays the same object when it is revealed, which may be in the middle of a walk to it.
    zones = _zones(loader, tuple(replace(one, hidden=False, box=None, powers=()) for one in encounter.zones))
    terrain = state.fight.terrain if state.fight else _AS_PREPARED
    grounds = [_ground(state, loader, zone, terrain.get(zone.id, Terrain())) for zone in encounter.zones]
    return engine.Layout(zones, grounds, next((one for one in zones if one.id == encounter.party_zone), zones[0]))


def stored_zones(scene: Scene, fight: Fight) -> dict[str, Any]:
    """Return the fields of a fight that say who stands where, and what has become of its zones."""
    if not scene.grounds:
        return {}
    placed = (who for who in scene.by_id.values() if who.zone is not engine.NOWHERE and who.places)
    positions = fight.positions | {who.id: Position(who.zone.id, who.moved, who.is_veiled) for who in placed}
    changed = {ground.zone.id: ground for ground in scene.grounds if ground.differs_from_sheet()}
    zones = (
        replace(one, hidden=changed[one.id].is_hidden) if one.id in changed else one for one in fight.encounter.zones
    )
    terrain = fight.terrain | {key: _terrain(ground) for key, ground in changed.items()}
    return {
        "positions": positions,
        "terrain": {key: one for key, one in terrain.items() if one != Terrain()},
        "encounter": replace(fight.encounter, zones=tuple(zones)),
    }


@lru_cache(maxsize=8)
def _zones(loader: Loader, written: tuple[Zone, ...]) -> list[engine.Zone]:
    zones = {
        one.id: engine.Zone(one.id, index, one.name, [*map(loader.conditions.named, one.holds)])
        for index, one in enumerate(written)
    }
    for key, joined in neighbours(written).items():
        zones[key].joined = [zones[other] for other in joined]
    engine.measure(list(zones.values()))
    return list(zones.values())


def _ground(state: State, loader: Loader, zone: Zone, terrain: Terrain) -> Sheet:
    known = []
    for written in filter(None, map(loader.library.power, zone.powers)):
        usage = terrain.used.get(written.name, Usage())
        power = loader.power(replace(written, recharge=0, windup=0), None, sort="terrain")
        if loader.is_played(written) and power.when & (ON_ENTER | ON_ROUND_START):
            known.append(Known(power, usage.times, usage.spent))
    ground = Sheet(0, zone.name, 1, 1, known, zone)
    ground.is_hidden = zone.hidden
    ground.effects = [loader.conditions.effect(state, effect, ()) for effect in terrain.effects]
    return ground


def _terrain(ground: Fighter) -> Terrain:
    used = {one.power.name: Usage(one.usage.times, one.usage.is_spent) for one in ground.castings}
    return Terrain(
        tuple(stored_effect(effect, (), {}) for effect in ground.effects),
        {name: usage for name, usage in used.items() if usage != Usage()},
    )
