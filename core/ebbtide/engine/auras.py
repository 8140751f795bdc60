"""The conditions that items, zones and `always` powers hold. They are never stored, so none outlasts its cause."""

from mypy_extensions import i64

from ebbtide.engine.condition import ALWAYS, GUARDED, IMMUNE, Effect, Timer
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.power import ALL_ENEMIES, AURA, EVERYONE, SELF, Step
from ebbtide.engine.reach import is_within, range_of
from ebbtide.engine.scene import Scene
from ebbtide.engine.zone import NOWHERE


def light_auras(scene: Scene) -> None:
    """Work them all out again, after someone has come, fallen or risen, or a condition has changed."""
    unlit: list[Casting] = []
    for who in scene.everyone:
        light_terrain(scene, who)
        if who.hp and who.sheet.moments & AURA:
            unlit += [casting for casting in who.castings if casting.power.when == AURA]
    # One power may need the condition that another gives.
    while unlit:
        lit = [one for one in unlit if _is_on(one)]
        if not lit:
            return
        unlit = [one for one in unlit if one not in lit]
        for casting in lit:
            _light(scene, casting)


def light_terrain(scene: Scene, who: Fighter) -> None:
    """Leave on them only what their items and their zone hold."""
    if who.auras:
        who.auras.clear()
        who.recount()
    for effect in who.sheet.worn:
        _bear(who, effect)
    zone = who.zone
    if zone is NOWHERE or not who.in_play:
        return
    for effect in zone.holds:
        _bear(who, effect)
    for effect in scene.grounds[zone.index].effects:
        _bear(who, Effect(effect.condition, zone.timer, effect.stacks, 0, effect.giver))


def guards_against(who: Fighter, word: str) -> i64:
    """Return the ways in which they meet a damage type or a condition, by nature and by their conditions."""
    ways: i64 = 0
    if who.sheet.guards.traits:
        ways = who.sheet.guards.against(word)
    if who.traits & GUARDED:
        for effect in who.in_force():
            if effect.traits & GUARDED:
                ways |= effect.condition.guards.against(word)
    return ways


def is_immune(who: Fighter, word: str) -> bool:
    return guards_against(who, word) & IMMUNE != 0


def _is_on(casting: Casting) -> bool:
    power, owner = casting.power, casting.owner
    if (power.needs and not owner.has_condition(power.needs)) or (power.unless and owner.has_condition(power.unless)):
        return False
    return casting.is_at_hand()


def _light(scene: Scene, casting: Casting) -> None:
    owner, targets = casting.owner, casting.power.targets
    reach = i64(0) if casting.power.is_area else range_of(owner, casting.power)
    for step in casting.power.steps:
        if step.to_self or ((targets == SELF or not owner.in_play) and targets not in (ALL_ENEMIES, EVERYONE)):
            _hold(casting, step, owner)
        elif owner.in_play:
            side = owner.is_friendly != (targets == ALL_ENEMIES)
            for bearer in scene.everyone:
                is_reached = bearer is not owner if targets == EVERYONE else bearer.is_friendly == side
                if is_reached and bearer.in_play and bearer.hp and is_within(owner, bearer.zone, reach):
                    _hold(casting, step, bearer)


def _hold(casting: Casting, step: Step, bearer: Fighter) -> None:
    condition, only, test, owner = step.condition, casting.power.only, step.test, casting.owner.id
    if (only is not None and not only.holds_of(bearer)) or (test is not None and not test.holds_of(bearer)):
        return
    _bear(bearer, Effect(condition, Timer(ALWAYS, owner, 0, 0, 0), 1, 0, owner))


def _bear(bearer: Fighter, effect: Effect) -> None:
    if not bearer.has_condition(effect.condition.number) and not is_immune(bearer, effect.condition.word):
        bearer.auras.append(effect)
        bearer.count_in(effect)
