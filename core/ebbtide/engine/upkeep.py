"""What the start and the end of a turn do to a fighter: ticks, recharges, wind-ups, triggers and saves."""

from mypy_extensions import i64

from ebbtide.engine.actions import take_effect
from ebbtide.engine.condition import ALWAYS, ENDS_ON_SAVE, SKIPS_TURN, TICKS_AT_END, TICKS_AT_START, Effect
from ebbtide.engine.effects import shake_off
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Casting, Fighter, Place, Usage
from ebbtide.engine.host import RECHARGE, Waiting
from ebbtide.engine.power import BY_CHOICE, ON_BELOW, ON_ENEMY_TURN, ON_TURN_END, ON_TURN_START, Power
from ebbtide.engine.rolls import save_to_end
from ebbtide.engine.scene import Scene
from ebbtide.engine.timers import end_with_turn
from ebbtide.engine.triggers import fire, settle, suffer
from ebbtide.engine.windups import targets_left


def turn_starts(scene: Scene, place: Place) -> None:
    """Play the start of a turn, for one who stands, even if they lose it. All but triggers happens once a round."""
    who = place.who
    scene.depth += 1
    if (who.traits & TICKS_AT_START or who.sheet.has_recharges) and _is_first_to_begin(scene, place):
        _tick(scene, who, TICKS_AT_START)
        if who.hp and who.sheet.has_recharges:
            _roll_recharges(scene, who)
    if who.windups and not who.traits & SKIPS_TURN:
        _release_windups(scene, who)
    _fire_in_turn(scene, who, ON_TURN_START)
    if scene.moments & ON_ENEMY_TURN:
        for watcher in scene.in_order():
            if who.hp and watcher.is_friendly != who.is_friendly:
                fire(scene, watcher, ON_ENEMY_TURN, who, 0)
                settle(scene)
    scene.depth -= 1


def turn_ends(scene: Scene, place: Place) -> None:
    """Play the end of a turn, for one who stands."""
    who = place.who
    if who.traits & TICKS_AT_END and _is_first_to_end(scene, place):
        _tick(scene, who, TICKS_AT_END)
    _fire_in_turn(scene, who, ON_TURN_END)
    if who.traits & ENDS_ON_SAVE and who.hp and _is_first_to_end(scene, place):
        _save_to_end_each(scene, who)


def pass_time(scene: Scene, who: Fighter, moment: i64) -> None:
    """End what runs out at this moment of their turn, and then play what those conditions do as they run out."""
    end_with_turn(scene, who, moment)
    while scene.expired:
        bearer, effect = scene.expired.pop(0)
        if bearer.hp:
            scene.depth += 1
            _suffer(scene, bearer, scene.host.expiry_of(effect, bearer.sheet))
            scene.depth -= 1


def _is_first_to_begin(scene: Scene, place: Place) -> bool:
    for other in place.who.places:
        if other is not place and other.begun >= scene.round:
            return False
    return True


def _is_first_to_end(scene: Scene, place: Place) -> bool:
    for other in place.who.places:
        if other is not place and other.ended >= scene.round:
            return False
    return True


def _fire_in_turn(scene: Scene, who: Fighter, moment: i64) -> None:
    if not who.traits & SKIPS_TURN:
        fire(scene, who, moment, scene.nobody, 0)
        settle(scene)


def _tick(scene: Scene, who: Fighter, when: i64) -> None:
    if not who.traits & when:
        return
    for effect in who.in_force().copy():
        # An earlier tick may have felled them, or cleared this one.
        if effect.traits & when and who.hp and _still_has(who, effect):
            _suffer(scene, who, scene.host.tick_of(effect, who.sheet))


def _suffer(scene: Scene, who: Fighter, power: Power) -> None:
    suffer(scene, who, power)
    settle(scene)


def _release_windups(scene: Scene, who: Fighter) -> None:
    for windup in who.windups.copy():
        # An earlier one may have led to this one's being broken.
        if windup.round > scene.round or windup not in who.windups:
            continue
        who.windups.remove(windup)
        casting = Casting(windup.power, who, Usage())
        targets = targets_left(scene, casting, windup)
        if scene.tells:
            outcome, name = "" if targets else "nobody", windup.power.name
            scene.host.tell(Event("released", who, what=name, outcome=outcome, targets=targets, zone=casting.zone))
        if targets or windup.zone:
            scene.is_muted = not windup.power.when & BY_CHOICE
            take_effect(scene, casting, targets)
            scene.is_muted = False
            settle(scene)


def _still_has(who: Fighter, effect: Effect) -> bool:
    for other in who.auras if effect.timer.moment == ALWAYS else who.effects:
        if other.condition.key == effect.condition.key:
            return True
    return False


def _save_to_end_each(scene: Scene, who: Fighter) -> None:
    for effect in who.effects.copy():
        if effect.traits & ENDS_ON_SAVE:
            ends = save_to_end(scene, who, effect.condition)
            if ends:
                shake_off(scene, who, effect.condition)
            if scene.tells and (ends or who.trial.was_rolled()):
                outcome = "saved" if ends else "failed"
                scene.host.tell(Event("save to end", who, outcome=outcome, trial=who.trial, effect=effect))


def _roll_recharges(scene: Scene, who: Fighter) -> None:
    scene.begin_together(len(who.castings))
    for casting in who.castings:
        power = casting.power
        if not casting.usage.is_spent or not power.recharge or power.when == ON_BELOW:
            continue
        try:
            is_ready = scene.host.roll_die(who, 6, power.recharge, RECHARGE, power.name) >= power.recharge
            casting.usage.is_spent = not is_ready
            if scene.tells:
                outcome = "ready" if is_ready else ""
                scene.host.tell(Event("recharge", who, what=power.name, outcome=outcome, amount=power.recharge))
        except Waiting:
            scene.host.defer()
    scene.end_together()
