"""Putting effects on a fighter, and taking them off."""

from mypy_extensions import i64

from ebbtide.engine.auras import light_auras, light_terrain
from ebbtide.engine.condition import Condition, Effect
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.scene import Scene


def place(scene: Scene, who: Fighter, effect: Effect) -> None:
    """Put an effect on them, in place of one like it: the same effect does not stack."""
    had = who.effect_like(effect.condition, effect.target)
    who.effects.append(effect)
    if had is not None:
        take_off(scene, who, _index_of(who, had))
        return
    who.count_in(effect)
    _relight(scene, who, effect)


def take_off(scene: Scene, who: Fighter, index: i64) -> None:
    """Take off the effect at this index, and say nothing."""
    # Without an index, `pop` is much quicker once compiled.
    effect = who.effects.pop() if index + 1 == len(who.effects) else who.effects.pop(index)
    who.recount()
    _relight(scene, who, effect)


def end(scene: Scene, who: Fighter, index: i64) -> None:
    """Take off the effect at this index, and tell that it has ended."""
    effect = who.effects[index]
    take_off(scene, who, index)
    if scene.tells:
        scene.host.tell(Event("ended", who, effect=effect))


def shake_off(scene: Scene, who: Fighter, condition: Condition) -> None:
    """Take off a condition, if they still have it."""
    had = who.effect_like(condition, 0)
    if had is not None:
        take_off(scene, who, _index_of(who, had))


def clear(scene: Scene, who: Fighter, number: i64) -> None:
    """End the conditions that have this number."""
    index: i64 = 0
    while index < len(who.effects):
        if who.effects[index].condition.number == number:
            end(scene, who, index)
        else:
            index += 1


def end_each(scene: Scene, who: Fighter, trait: i64, giver: i64) -> None:
    """End their effects that have this trait. With a `giver`, only those from the fighter with that id."""
    index: i64 = 0
    while index < len(who.effects):
        effect = who.effects[index]
        if effect.traits & trait and (not giver or (effect.giver == giver and not effect.timer.paused)):
            end(scene, who, index)
        else:
            index += 1


def has_as_strong(who: Fighter, condition: Condition, target: i64) -> bool:
    """Say whether they have this effect already, at least as strongly, so that buying it would waste the points."""
    had = who.effect_like(condition, target)
    return had is not None and had.condition.amount >= condition.amount


def _index_of(who: Fighter, effect: Effect) -> i64:
    index: i64 = 0
    while who.effects[index] is not effect:
        index += 1
    return index


def _relight(scene: Scene, who: Fighter, effect: Effect) -> None:
    if not effect.condition.number:
        return
    if scene.has_auras() or not who.id:
        light_auras(scene)
    elif scene.grounds:
        light_terrain(scene, who)
