"""What comes back and what ends as time passes: rests, the end of a scene, and a new game session."""

from mypy_extensions import i64

from ebbtide.engine import effects
from ebbtide.engine.condition import ENDS_AT_LONG_REST, ENDS_AT_REST, REMOVED, STOPS_HEALING, USED
from ebbtide.engine.damage import change_hp, most_hp
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.pools import regain
from ebbtide.engine.power import PER_LONG_REST, PER_SCENE, PER_SHORT_REST
from ebbtide.engine.ranks import set_rank
from ebbtide.engine.rules import CLASS, Refill
from ebbtide.engine.scene import Scene


def rest(scene: Scene, who: Fighter, is_long: bool, heals: bool) -> None:
    """Give a character a Short or a Long Rest. Either fills Class, and HP comes back only if it `heals`."""
    rules = scene.rules
    recover(scene, who, rules.long_rest if is_long else rules.short_rest)
    fill_class(scene, who)
    renew(scene, who, PER_LONG_REST if is_long else PER_SHORT_REST, True)
    if is_long and who.traits & ENDS_AT_LONG_REST:
        effects.end_each(scene, who, ENDS_AT_LONG_REST, 0)
    if heals and who.hp < most_hp(who) and not who.traits & STOPS_HEALING:
        change_hp(scene, who, most_hp(who))
    if scene.tells:
        scene.host.tell(Event("rested", who, outcome="long" if is_long else "short"))
    if rules.all_roll:
        effects.end_each(scene, who, ENDS_AT_REST, 0)


def recover(scene: Scene, who: Fighter, refills: list[Refill]) -> None:
    """Refill pools, as a rest or a fruit does. A share rounds down, unless a house rule says up, to at least 1."""
    for refill in refills:
        if refill.pool < len(who.pools):
            hundredths = who.pools[refill.pool].most * refill.percent
            share = (hundredths + (99 if scene.rules.rounds_half_up else 0)) // 100
            regain(scene, who, refill.pool, max(share, min(1, hundredths)) + refill.points)


def fill_class(scene: Scene, who: Fighter) -> None:
    if who.ranks and who.ranks[CLASS].now != scene.rules.tier:
        set_rank(scene, who, CLASS, scene.rules.tier)


def renew(scene: Scene, who: Fighter, period: i64, is_noted: bool) -> None:
    """Give back the uses that last this long or less."""
    for casting in who.castings:
        power, usage = casting.power, casting.usage
        if usage.times and power.per <= period:
            if is_noted and scene.tells and power.uses:
                scene.host.note_change(who, power.name, max(0, power.uses - usage.times), power.uses)
            usage.times = 0
    for index, left in enumerate(who.uses_left):
        supply = who.sheet.supplies[index]
        if left.now < left.most and supply.per <= period:
            if is_noted and scene.tells:
                scene.host.note_change(who, supply.name, left.now, left.most)
            left.now = left.most


def end_scene(scene: Scene, keep_readied: bool) -> None:
    """Clear what lasts a scene. With `keep_readied`, an Aim or a condition from just before a fight is there for it."""
    for who in scene.everyone:
        index: i64 = 0
        while index < len(who.effects):
            effect = who.effects[index]
            timer = effect.timer
            is_readied = effect.condition.number != 0 or timer.moment == USED
            if timer.paused or timer.moment == REMOVED or (keep_readied and is_readied):
                index += 1
            else:
                effects.take_off(scene, who, index)
        who.windups.clear()
        if not keep_readied:
            who.temp_hp = 0
        if who.is_character:
            who.has_surged = who.has_surged and not scene.rules.all_roll
            renew(scene, who, PER_SCENE, False)
            # Recharges and phases belong to one fight.
            for casting in who.castings:
                casting.usage.is_spent = False
