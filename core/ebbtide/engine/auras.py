"""The conditions that `always` powers hold. They are worked out and never stored, so none outlasts its cause."""

from ebbtide.engine.condition import ALWAYS, GUARDED, Condition, Effect, Timer
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.power import ALL_ENEMIES, AURA, SELF
from ebbtide.engine.scene import Scene


def light_auras(scene: Scene) -> None:
    """Work them all out again, after someone has come, fallen or risen, or a condition has changed."""
    unlit: list[Casting] = []
    for who in scene.everyone:
        if who.auras:
            who.auras.clear()
            who.recount()
        if who.hp and who.sheet.moments & AURA:
            unlit += [casting for casting in who.castings if casting.power.when == AURA]
    # One power may need the condition that another gives.
    while unlit:
        lit = [one for one in unlit if not one.power.needs or one.owner.has_condition(one.power.needs)]
        if not lit:
            return
        unlit = [one for one in unlit if one not in lit]
        for casting in lit:
            _light(scene, casting)


def is_immune(who: Fighter, word: str) -> bool:
    """Say whether they are immune to a damage type or a condition, by nature or by a condition."""
    if not who.traits & GUARDED:
        return False
    for effect in who.in_force():
        if effect.traits & GUARDED and word in effect.condition.guards.immune:
            return True
    return word in who.sheet.guards.immune


def _light(scene: Scene, casting: Casting) -> None:
    owner, targets = casting.owner, casting.power.targets
    for step in casting.power.steps:
        if step.to_self or ((targets == SELF or not owner.in_play) and targets != ALL_ENEMIES):
            _hold(owner, owner, step.condition)
        elif owner.in_play:
            side = owner.is_friendly != (targets == ALL_ENEMIES)
            for bearer in scene.everyone:
                if bearer.in_play and bearer.hp and bearer.is_friendly == side:
                    _hold(owner, bearer, step.condition)


def _hold(owner: Fighter, bearer: Fighter, condition: Condition) -> None:
    if not bearer.has_condition(condition.number) and not is_immune(bearer, condition.word):
        bearer.auras.append(Effect(condition, Timer(ALWAYS, owner.id, 0, 0, 0), 1, 0))
        bearer.recount()
