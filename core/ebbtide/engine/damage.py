"""Damage and healing. A hit passes through: types → flat Armor → Shrug It Off → Armor ranks → HP."""

from mypy_extensions import i64

from ebbtide.engine.auras import is_immune, light_auras
from ebbtide.engine.blow import Blow
from ebbtide.engine.condition import GUARDED
from ebbtide.engine.dice import Arm
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.host import Waiting
from ebbtide.engine.pools import buys
from ebbtide.engine.power import ON_DAMAGED
from ebbtide.engine.ranks import most_blocked, spend_checks
from ebbtide.engine.rules import ARMOR
from ebbtide.engine.scene import Scene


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


def land(scene: Scene, who: Fighter, by: Fighter, blow: Blow, halved: bool) -> None:
    """Land a blow on them as one hit, after a critical multiplies, a save halves and each type meets its guard."""
    if scene.tells:
        blow.guards = [("halved", "")] if halved else []
    damage = _of_one_type(who, blow, blow.type, blow.amount, halved)
    if blow.is_mixed:
        for type, amount in blow.others.items():
            damage += _of_one_type(who, blow, type, amount, halved)
    _hurt(scene, who, by, blow, damage)


def heal(scene: Scene, who: Fighter, points: i64, by: Fighter, cause: str) -> None:
    """Heal up to the maximum."""
    before = who.hp
    change_hp(scene, who, min(who.max_hp, before + max(0, points)))
    if scene.tells:
        outcome = "full" if points > 0 and who.hp == before else "revived" if who.hp and not before else ""
        scene.host.tell(Event("healed", who, by, cause, outcome, who.hp - before))


def change_hp(scene: Scene, who: Fighter, hp: i64) -> None:
    """Set their HP, with all that follows from falling, rising or running low."""
    before = who.hp
    who.hp = hp
    if scene.tells:
        scene.host.note_change(who, "HP", before, hp)
    if hp * 100 <= who.sheet.line * who.max_hp:
        scene.may_be_low = True
    if (before > 0) != (hp > 0):
        note_footing(scene, who)
        scene.count_standing(who, 1 if hp else -1)
        if scene.has_auras():
            light_auras(scene)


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
    if not who.traits & GUARDED or not type:
        return amount
    resists, suffers = type in who.sheet.guards.resist, type in who.sheet.guards.vulnerable
    for effect in who.in_force():
        if effect.traits & GUARDED:
            resists = resists or type in effect.condition.guards.resist
            suffers = suffers or type in effect.condition.guards.vulnerable
    if is_immune(who, type):
        guard, amount = "immune", 0
    elif resists == suffers:
        return amount
    elif resists:
        guard, amount = "resist", amount >> 1
    else:
        guard, amount = "vulnerable", amount * 2
    if blow.explains:
        blow.guards.append((guard, type))
    return amount


def _hurt(scene: Scene, who: Fighter, by: Fighter, blow: Blow, arriving: i64) -> None:
    """Take a hit through their defences to their HP. The tick of a condition meets none, and nobody reacts to it."""
    if scene.tells:
        blow.stopped = []
    damage = arriving if blow.is_tick else _defend(scene, who, blow, arriving)
    before = who.hp
    lost = min(before, damage)
    change_hp(scene, who, before - lost)
    if lost:
        who.struck_in = scene.move
        who.struck_by = by.id
        scene.set_off(ON_DAMAGED, who, by)
        if who.is_character:
            scene.host.note_toll(blow.cause, lost, 0)
    has_fallen = lost > 0 and lost == before
    if scene.tells:
        scene.host.tell(Event("hurt", who, by, blow.named, "fell" if has_fallen else "", damage, blow=blow))
    if has_fallen and who.is_character:
        scene.host.after_fall(who)


def _defend(scene: Scene, who: Fighter, blow: Blow, damage: i64) -> i64:
    """Return what gets through."""
    rules = scene.rules
    if rules.all_roll:
        if not blow.pierces:
            damage = _stop(blow, damage, who.armor(), "armor")
        if damage and buys(scene, who, rules.shrug, damage, who.hp > 0):
            damage = _stop(blow, damage, rules.shrug.amount, "shrug")
            scene.host.note_toll(blow.cause, 0, rules.shrug.cost)
    if damage and who.hp and not blow.pierces and most_blocked(rules, who):
        points = scene.host.decide(who, rules.block, damage)
        if points:
            damage = _stop(blow, damage, spend_checks(scene, who, ARMOR, points), "block")
    elif scene.tells:
        scene.host.withhold(who, rules.block, -1 if blow.pierces else damage)
    return damage


def _stop(blow: Blow, damage: i64, points: i64, how: str) -> i64:
    stopped = min(points, damage)
    if blow.explains and stopped:
        blow.stopped.append((how, stopped))
    return damage - stopped
