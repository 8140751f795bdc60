"""Giving someone a condition, which they may be immune to or refuse."""

from mypy_extensions import i64

from ebbtide.engine.auras import is_immune
from ebbtide.engine.condition import LOWERS_MAX_HP, STEADFAST, Condition, Effect, Timer
from ebbtide.engine.damage import change_hp, most_hp
from ebbtide.engine.effects import place
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.pools import buys
from ebbtide.engine.scene import Scene
from ebbtide.engine.timers import for_rounds, outlasts


def give_condition(
    scene: Scene, who: Fighter, by: Fighter, condition: Condition, timer: Timer, tie: i64, stacks: i64 = 1
) -> None:
    """Give a condition, whose source is `by`.

    Giving it again keeps the later end and what was improvised, and may add stacks. The latest source stands.
    """
    if is_immune(who, condition.word):
        if scene.tells:
            scene.host.tell(Event("immune", who, by, condition.name))
        return
    if condition.is_preventable and who.id and scene.rules.all_roll and _prevents(scene, who, by, condition):
        return
    had = who.effect_like(condition, 0)
    if had is None:
        effect = Effect(condition, timer, min(condition.most_stacks, stacks), 0, by.id, tie)
    else:
        is_kept = outlasts(scene, who, had.timer, timer)
        effect = Effect(
            had.condition if had.condition.is_improvised and not condition.is_improvised else condition,
            had.timer if is_kept else timer,
            min(condition.most_stacks, had.stacks + stacks),
            0,
            by.id or had.giver,
            i64(0) if is_kept and not had.tie else tie,
        )
    if tie:
        scene.has_ties = True
    place(scene, who, effect)
    if effect.traits & LOWERS_MAX_HP and who.id and who.hp > most_hp(who):
        change_hp(scene, who, most_hp(who))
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
