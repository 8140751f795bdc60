"""Giving someone a condition, which they may be immune to or refuse."""

from ebbtide.engine.auras import is_immune
from ebbtide.engine.condition import STEADFAST, Condition, Effect, Timer
from ebbtide.engine.effects import place
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.pools import buys
from ebbtide.engine.scene import Scene
from ebbtide.engine.timers import for_rounds, outlasts


def give_condition(scene: Scene, who: Fighter, by: Fighter, condition: Condition, timer: Timer) -> None:
    """Give a condition. Giving it again keeps the later end and what was improvised, and may add a stack."""
    if is_immune(who, condition.word):
        if scene.tells:
            scene.host.tell(Event("immune", who, by, condition.name))
        return
    if condition.is_preventable and scene.rules.all_roll and _prevents(scene, who, by, condition):
        return
    had = who.effect_like(condition, 0)
    if had is None:
        effect = Effect(condition, timer, 1, 0)
    else:
        effect = Effect(
            had.condition if had.condition.is_improvised and not condition.is_improvised else condition,
            had.timer if outlasts(scene, who, had.timer, timer) else timer,
            min(condition.most_stacks, had.stacks + 1),
            0,
        )
    place(scene, who, effect)
    if scene.tells:
        scene.host.tell(Event("applied", who, by, outcome="" if effect.timer is timer else "kept", effect=effect))


def _prevents(scene: Scene, who: Fighter, by: Fighter, condition: Condition) -> bool:
    """Say whether they are Unbreakable, or pay to be so now."""
    rules = scene.rules
    if not who.traits & STEADFAST:
        scene.offered = condition
        if not buys(scene, who, rules.unbreakable, 0, who.hp > 0):
            return False
        place(scene, who, Effect(rules.steadfast, for_rounds(scene, who, 1), 1, 0))
    if scene.tells:
        scene.host.tell(Event("prevented", who, by, condition.name, rules.unbreakable.name))
    return True
