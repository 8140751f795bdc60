"""Damage and healing. A hit passes through: types → reduction → flat Armor → Shrug It Off → Armor ranks → HP."""

from mypy_extensions import i64

from ebbtide import limits
from ebbtide.engine.auras import guards_against, light_auras
from ebbtide.engine.blow import NO_HIT, Blow, Hit
from ebbtide.engine.condition import (
    ENDS_ON_DAMAGE,
    IMMUNE,
    LOWERS_MAX_HP,
    RESISTS,
    SITUATIONAL,
    STOPS_HEALING,
    STOPS_REACTIONS,
    TIED,
    UNHURT,
    VULNERABLE,
)
from ebbtide.engine.dice import Arm
from ebbtide.engine.effects import end_each
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.host import Waiting
from ebbtide.engine.pools import buys
from ebbtide.engine.power import AURA_BY_HP, ON_BELOW, ON_DAMAGED, ON_KILL
from ebbtide.engine.ranks import most_blocked, spend_checks
from ebbtide.engine.rules import ARMOR
from ebbtide.engine.scene import Scene
from ebbtide.engine.situations import armor_against, damage_between
from ebbtide.engine.ties import break_windups, let_go


def roll_damage(scene: Scene, who: Fighter, arm: Arm) -> None:
    """Roll a weapon's parts into their blow. Call it between `begin_together` and `end_together`."""
    for dice in arm.parts:
        try:
            who.blow.add(dice.name, dice.type, scene.roll(who, dice))
        except Waiting:
            scene.host.defer()


def add_modifiers(scene: Scene, who: Fighter) -> None:
    """Add what the dealer's conditions give. It counts once a hit, and is of the first part's type."""
    blow = who.blow
    blow.amount += who.added_damage
    if scene.tells:
        for effect in who.in_force():
            if effect.condition.damage:
                blow.parts.append((effect.condition.name, blow.type, effect.condition.damage * effect.stacks))


def land(scene: Scene, who: Fighter, by: Fighter, blow: Blow, halved: bool, hit: Hit) -> i64:
    """Land a blow on them as one hit, and return the HP and temporary HP that it took.

    First a critical multiplies, a save halves and each type meets its guard. `hit` is what reactions have made of it.
    """
    if (hit is not NO_HIT or (who.traits | by.traits) & SITUATIONAL) and not (blow.is_tick or blow.is_total):
        blow = _joined(scene, who, by, blow, hit)
    if scene.tells:
        blow.guards = [("halved", "")] if halved else []
        blow.stopped = []
    damage = _of_one_type(who, blow, blow.type, blow.amount, halved)
    if blow.is_mixed:
        for type, amount in blow.others.items():
            damage += _of_one_type(who, blow, type, amount, halved)
    if hit is NO_HIT:
        return _hurt(scene, who, by, blow, damage)
    damage = _stop(blow, damage, damage - (damage >> hit.halvings) + hit.reduction, "reduce")
    hit.taken = _hurt(scene, who, by, blow, damage)
    return hit.taken


def _joined(scene: Scene, who: Fighter, by: Fighter, blow: Blow, hit: Hit) -> Blow:
    """Return a blow with the parts that are for this target alone. One with no type takes that of the first."""
    joined = blow.copy()
    joined.pierces = joined.pierces or hit.pierces
    for name, type, amount in hit.parts if hit.has_conditions else hit.parts + damage_between(scene, by, who):
        joined.add(name, type or ("" if joined.is_empty else joined.type), amount)
    return joined


def give_temp_hp(scene: Scene, who: Fighter, points: i64, by: Fighter, cause: str) -> None:
    """Give temporary HP. Of those and what they have, the larger stands."""
    before = who.temp_hp
    who.temp_hp = min(max(before, points), limits.NUMBER)
    if scene.tells:
        if who.temp_hp > before:
            scene.host.note_change(who, "Temporary HP", before, who.temp_hp)
        scene.host.tell(Event("shielded", who, by, cause, "" if who.temp_hp > before else "kept", who.temp_hp))


def most_hp(who: Fighter) -> i64:
    """Return their maximum HP, as their conditions lower it. It is never below 1."""
    most = who.max_hp
    if who.traits & LOWERS_MAX_HP:
        for effect in who.in_force():
            most += effect.condition.max_hp * effect.stacks
    return max(1, most)


def heal(scene: Scene, who: Fighter, points: i64, by: Fighter, cause: str) -> None:
    """Heal up to the maximum."""
    if who.traits & STOPS_HEALING:
        if scene.tells:
            scene.host.tell(Event("unhealed", who, by, who.name_of(STOPS_HEALING)))
        return
    before = who.hp
    change_hp(scene, who, max(before, min(most_hp(who), before + max(0, points))))
    if scene.tells:
        unchanged = "full" if points > 0 else "nothing"
        outcome = unchanged if who.hp == before else "" if before else "revived"
        scene.host.tell(Event("healed", who, by, cause, outcome, who.hp - before))


def change_hp(scene: Scene, who: Fighter, hp: i64) -> None:
    """Set their HP, with all that follows from falling, rising or running low."""
    before = who.hp
    who.hp = hp
    if scene.tells:
        scene.host.note_change(who, "HP", before, hp)
    if hp * 100 <= who.sheet.line * who.max_hp and (not hp or _has_a_phase_due(who)):
        scene.may_be_low = True
    if (before > 0) != (hp > 0):
        note_footing(scene, who)
        scene.count_standing(who, 1 if hp else -1)
        if scene.has_auras():
            light_auras(scene)
    elif scene.moments & AURA_BY_HP:
        light_auras(scene)


def _has_a_phase_due(who: Fighter) -> bool:
    for casting in who.castings:
        power = casting.power
        if power.when == ON_BELOW and not casting.usage.is_spent and who.hp * 100 <= power.percent * who.max_hp:
            return True
    return False


def note_footing(scene: Scene, who: Fighter) -> None:
    """Remember that they have just fallen or risen. Whoever began the move down sets nothing off by falling again."""
    if not who.hp:
        who.fell_in = scene.move
        who.first_down = who.first_down or scene.round
    elif who.fell_in != scene.move:
        who.fall_played_in = scene.move


def _of_one_type(who: Fighter, blow: Blow, type: str, rolled: i64, halved: bool) -> i64:
    amount = max(0, rolled) * blow.multiplier
    if halved:
        amount >>= 1
    ways = guards_against(who, type)
    if ways & (IMMUNE | UNHURT):
        guard, amount = "immune", 0
    elif ways in (0, RESISTS | VULNERABLE):
        return amount
    elif ways == RESISTS:
        guard, amount = "resist", amount >> 1
    else:
        guard, amount = "vulnerable", amount * 2
    if blow.explains:
        blow.guards.append((guard, type or "all"))
    return amount


def _hurt(scene: Scene, who: Fighter, by: Fighter, blow: Blow, arriving: i64) -> i64:
    """Take a hit through their defences to their HP. The tick of a condition meets none, and nobody reacts to it."""
    damage = arriving if blow.is_tick else _defend(scene, who, by, blow, arriving)
    before, absorbed = who.hp, min(who.temp_hp, damage)
    if absorbed:
        who.temp_hp -= absorbed
        if scene.tells:
            scene.host.note_change(who, "Temporary HP", who.temp_hp + absorbed, who.temp_hp)
    lost = min(before, damage - absorbed)
    taken = lost + absorbed
    change_hp(scene, who, before - lost)
    if lost:
        who.struck_in = scene.move
        who.struck_by = by.id
        who.struck_for = taken
        scene.set_off(ON_DAMAGED, who, by, taken)
        if who.is_character:
            scene.host.note_toll(blow.cause, lost, 0)
    has_fallen = lost > 0 and lost == before
    if scene.tells:
        scene.host.tell(Event("hurt", who, by, blow.named, "fell" if has_fallen else "", damage, blow=blow))
    if taken and who.traits & ENDS_ON_DAMAGE:
        end_each(scene, who, ENDS_ON_DAMAGE, 0)
    if has_fallen:
        let_go(scene, who, TIED)
        scene.set_off(ON_KILL, by, who, taken)
        if who.is_character:
            scene.host.after_fall(who)
    elif lost and who.windups:
        break_windups(scene, who, lost)
    return taken


def _defend(scene: Scene, who: Fighter, by: Fighter, blow: Blow, damage: i64) -> i64:
    """Return what gets through."""
    rules = scene.rules
    if rules.all_roll and not blow.pierces:
        damage = _stop(blow, damage, armor_against(who, by) if who.traits & SITUATIONAL else who.armor(), "armor")
    if scene.tells:
        scene.host.foresee(who, damage, blow.pierces, False)
    if rules.all_roll and damage and buys(scene, who, rules.shrug, damage, who.hp > 0):
        damage = _stop(blow, damage, rules.shrug.amount, "shrug")
        scene.host.note_toll(blow.cause, 0, rules.shrug.cost)
    if damage and who.hp and not blow.pierces and most_blocked(rules, who) and not who.traits & STOPS_REACTIONS:
        points = scene.host.decide(who, rules.block, damage)
        if points:
            drained = scene.drained
            damage = _stop(blow, damage, spend_checks(scene, who, ARMOR, points), "block")
            scene.host.note_toll(blow.cause, 0, scene.drained - drained)
    elif scene.tells:
        scene.host.withhold(who, rules.block, -1 if blow.pierces else damage)
    return damage


def _stop(blow: Blow, damage: i64, points: i64, how: str) -> i64:
    stopped = min(points, damage)
    if blow.explains and stopped:
        blow.stopped.append((how, stopped))
    return damage - stopped
