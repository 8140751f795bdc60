"""Putting a fighter in a zone, with what that hides and reveals, and the ways that lead on from one."""

from mypy_extensions import i64

from ebbtide.engine.auras import light_auras, light_terrain
from ebbtide.engine.condition import TICKS_ON_ENTRY
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.order import show_themself
from ebbtide.engine.power import ON_ENTER, ON_ENTRY_TICK
from ebbtide.engine.scene import Cue, Scene
from ebbtide.engine.zone import Zone


def put(scene: Scene, who: Fighter, zone: Zone, how: str, by: Fighter) -> None:
    """Put them in a zone, which sets nothing off. `how` is the outcome of the event."""
    who.zone = zone
    if not who.is_character:
        settle_sight(scene, who)
    if scene.tells:
        scene.host.tell(Event("shoved" if how in ("pushed", "pulled") else "moved", who, by, zone.name, how))
    if who.is_character:
        settle_sight(scene, who)
    if scene.has_auras():
        light_auras(scene)
    else:
        light_terrain(scene, who)


def enter(scene: Scene, who: Fighter, zone: Zone, how: str, by: Fighter) -> None:
    """Bring them into a zone, and let its powers answer that, with those of the other side who stand there.

    A zone answers each fighter once in a move, or two traps could throw someone back and forth for ever.
    """
    put(scene, who, zone, how, by)
    ground = scene.grounds[zone.index]
    if (ground.sheet.moments & ON_ENTER or who.traits & TICKS_ON_ENTRY) and scene.enters_first_time(who, zone):
        scene.cues.append(Cue(ON_ENTER, ground, who, 0))
        scene.cues.append(Cue(ON_ENTRY_TICK, who, ground, 0))
    if scene.moments & ON_ENTER:
        for watcher in scene.in_order():
            if watcher.zone is zone and watcher.is_friendly != who.is_friendly:
                scene.set_off(ON_ENTER, watcher, who, 0)


def settle_sight(scene: Scene, who: Fighter) -> None:
    """Reveal the zone that a character is in. A foe is hidden while its zone is."""
    if not scene.hides(who.zone):
        if who.is_veiled:
            show_themself(scene, who)
    elif who.is_character:
        reveal_zone(scene, who.zone)
    elif not who.is_hidden:
        who.is_hidden = who.is_veiled = True


def reveal_zone(scene: Scene, zone: Zone) -> None:
    """Make a zone known to the players, with the foes that only it has hidden."""
    ground = scene.grounds[zone.index]
    if not ground.is_hidden:
        return
    ground.is_hidden = False
    if scene.tells:
        scene.host.tell(Event("zone revealed", ground, what=zone.name))
    for foe in scene.foes:
        if foe.zone is zone and foe.is_veiled:
            show_themself(scene, foe)


def ways_on(scene: Scene, zone: Zone, origin: Zone, change: i64) -> list[Zone]:
    """Return the joined zones that are so much further from the origin, with the hidden ones last."""
    wanted = origin.distance_to(zone) + change
    ways = [one for one in zone.joined if origin.distance_to(one) == wanted]
    if len(ways) < 2:
        return ways
    seen = [one for one in ways if not scene.hides(one)]
    return seen + [one for one in ways if scene.hides(one)]
