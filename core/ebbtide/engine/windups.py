"""Powers that are paid for now and take effect later. `ties.py` breaks them."""

from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.power import OTHER, WindUp
from ebbtide.engine.reach import is_within, range_of
from ebbtide.engine.scene import Scene
from ebbtide.engine.targets import IN_REACH, given_targets, is_chosen, out_of_reach
from ebbtide.engine.ties import is_out


def wind_up(scene: Scene, casting: Casting, targets: list[Fighter]) -> bool:
    """Begin a power's wind-up, and say whether it has one. Outside a fight there are no rounds to wait."""
    power, owner = casting.power, casting.owner
    if not power.windup or not (scene.in_fight and owner.in_play and owner.id):
        return False
    scene.conclude(True)
    if is_out(owner):
        return True
    is_open = not is_chosen(casting) and power.targets != OTHER and targets == given_targets(scene, casting, owner)
    # Before their turn in this round, that turn is the first that it waits for.
    has_begun = any([place.begun >= scene.round for place in owner.places])
    round = scene.round + power.windup - (0 if has_begun else 1)
    owner.windups.append(WindUp(power, round, [] if is_open else [one.id for one in targets], casting.zone.id))
    if scene.tells:
        scene.host.tell(Event("winding", owner, what=power.name, amount=round))
    return True


def targets_left(scene: Scene, casting: Casting, windup: WindUp) -> list[Fighter]:
    """Return whom a wind-up can still fall on. Nobody closes in for it."""
    owner, casting.zone = casting.owner, scene.zone_with(windup.zone)
    if not windup.targets:
        return given_targets(scene, casting, scene.nobody)
    reach = range_of(owner, casting.power)
    named = [one for one in [scene.find(id) for id in windup.targets] if is_within(owner, one.zone, reach)]
    return [one for one in named if one.in_play and out_of_reach(casting, one) == IN_REACH]
