"""Powers that happen by themselves.

Nothing loops: a trigger can set off only `below`, which fires once a fight, and `down`, which fires once a move.
"""

from mypy_extensions import i64

from ebbtide.engine.casting import perform
from ebbtide.engine.costs import NOTHING, check_class, has_cost, pay, unaffordable, unready
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.power import ON_BELOW, ON_DOWN, OTHER
from ebbtide.engine.scene import Scene
from ebbtide.engine.targets import given_targets, is_chosen


def fire(scene: Scene, who: Fighter, moment: i64, other: Fighter) -> None:
    """Set off their powers for this moment, in the order that they are known."""
    if not who.sheet.moments & moment or who.summoned_in == scene.move:
        return
    for casting in who.castings:
        if casting.power.when == moment and (who.hp or moment == ON_DOWN) and unready(casting) == NOTHING:
            _trigger(scene, casting, other)


def settle(scene: Scene) -> None:
    """Play what has been set off: `hit` and `damaged` as they came, then `below` and `down` in turn order."""
    while scene.cues:
        cue = scene.cues.pop(0)
        fire(scene, cue.who, cue.moment, cue.other)
    while scene.may_be_low and _cross_a_line(scene):
        pass


def _cross_a_line(scene: Scene) -> bool:
    """Play the fall or the phase of the first who has one due, and say whether anyone had."""
    scene.may_be_low = False
    for who in scene.in_order():
        if who.hp * 100 > who.sheet.line * who.max_hp:
            continue
        is_quiet = who.summoned_in == scene.move
        if not who.hp:
            if who.fell_in == scene.move and who.fall_played_in != scene.move and not is_quiet:
                who.fall_played_in = scene.move
                scene.may_be_low = True
                fire(scene, who, ON_DOWN, _striker(scene, who))
                return True
            continue
        for casting in who.castings:
            power = casting.power
            if power.when != ON_BELOW or casting.usage.is_spent or who.hp * 100 > power.percent * who.max_hp:
                continue
            # One that is not ready yet may be so after any later move.
            scene.may_be_low = True
            if scene.in_fight and not is_quiet and unready(casting) == NOTHING:
                casting.usage.is_spent = True
                scene.host.note_phase(casting)
                _trigger(scene, casting, _striker(scene, who))
                return True
    return False


def _striker(scene: Scene, who: Fighter) -> Fighter:
    """Return who last hurt them in this move."""
    return scene.find(who.struck_by) if who.struck_in == scene.move else scene.nobody


def _trigger(scene: Scene, casting: Casting, other: Fighter) -> None:
    power = casting.power
    if power.targets == OTHER and power.is_aimed and other is scene.nobody:
        return
    scene.depth += 1
    if not has_cost(power) or (unaffordable(scene, casting) == NOTHING and scene.host.pays_for(casting, other)):
        targets = scene.host.aim(casting) if is_chosen(casting) else given_targets(scene, casting, other)
        if targets:
            was_muted = scene.is_muted
            scene.is_muted = True
            pay(scene, casting)
            if scene.tells:
                scene.host.tell(Event("used", casting.owner, targets=targets, power=power))
            perform(scene, casting, targets)
            check_class(scene, casting)
            scene.is_muted = was_muted
    scene.depth -= 1
