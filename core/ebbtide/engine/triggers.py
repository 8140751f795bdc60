"""Powers that happen by themselves.

Nothing loops: a trigger can set off only `below`, which fires once a fight, and `down`, which fires once a move.
"""

from mypy_extensions import i64

from ebbtide.engine.casting import begin_use, play
from ebbtide.engine.costs import NOTHING, check_class, unready
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.power import ON_BELOW, ON_DOWN
from ebbtide.engine.readiness import take_up
from ebbtide.engine.scene import Scene
from ebbtide.engine.windups import wind_up


def fire(scene: Scene, who: Fighter, moment: i64, other: Fighter, dealt: i64) -> None:
    """Set off their powers for this moment, in the order that they are known."""
    if not who.sheet.moments & moment or who.summoned_in == scene.move:
        return
    for casting in who.castings:
        if casting.power.when == moment and (who.hp or moment == ON_DOWN) and unready(casting) == NOTHING:
            _trigger(scene, casting, other, dealt)


def settle(scene: Scene) -> None:
    """Play what has been set off: each cue as it came, then `below` and `down` in turn order."""
    while scene.cues:
        cue = scene.cues.pop(0)
        fire(scene, cue.who, cue.moment, cue.other, cue.dealt)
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
                fire(scene, who, ON_DOWN, _striker(scene, who), _struck_for(scene, who))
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
                _trigger(scene, casting, _striker(scene, who), _struck_for(scene, who))
                return True
    return False


def _striker(scene: Scene, who: Fighter) -> Fighter:
    """Return who last hurt them in this move."""
    return scene.find(who.struck_by) if who.struck_in == scene.move else scene.nobody


def _struck_for(scene: Scene, who: Fighter) -> i64:
    return who.struck_for if who.struck_in == scene.move else 0


def _trigger(scene: Scene, casting: Casting, other: Fighter, dealt: i64) -> None:
    scene.depth += 1
    targets = take_up(scene, casting, other)
    if targets:
        was_muted = scene.is_muted
        scene.is_muted = True
        begin_use(casting, dealt)
        if not wind_up(scene, casting, targets):
            play(scene, casting, targets)
        check_class(scene, casting)
        scene.is_muted = was_muted
    scene.depth -= 1
