"""Powers that happen by themselves.

Nothing loops: a trigger can set off only `below`, which fires once a fight, and `down`, which fires once a move.
"""

from mypy_extensions import i64

from ebbtide.engine.casting import begin_use, perform, play
from ebbtide.engine.condition import TICKS_ON_ENTRY
from ebbtide.engine.costs import NOTHING, check_class, unready
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Casting, Fighter, Usage
from ebbtide.engine.power import ON_BELOW, ON_DOWN, ON_ENTRY_TICK, Power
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
        if cue.moment == ON_ENTRY_TICK:
            _tick_on_entry(scene, cue.who, cue.other)
        else:
            fire(scene, cue.who, cue.moment, cue.other, cue.dealt)
    while scene.may_be_low and _cross_a_line(scene):
        pass


def suffer(scene: Scene, who: Fighter, power: Power) -> None:
    """Play a condition's steps on its bearer. They set nothing off."""
    if scene.tells:
        scene.host.tell(Event("tick", who, what=power.name))
    was_muted, scene.is_muted = scene.is_muted, True
    perform(scene, Casting(power, who, Usage()), who.alone)
    scene.is_muted = was_muted


def _tick_on_entry(scene: Scene, who: Fighter, ground: Fighter) -> None:
    """Play the ticks that are for entering, of the conditions that a zone holds. They must still be in it."""
    scene.depth += 1
    for effect in who.auras.copy():
        if effect.traits & TICKS_ON_ENTRY and effect.timer.anchor < 0 and who.hp and who.zone is ground.zone:
            suffer(scene, who, scene.host.tick_of(effect, who.sheet))
    scene.depth -= 1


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
