"""Whom the policy aims a power at, and whether it would change anything."""

from typing import Final

from mypy_extensions import i64

from ebbtide.engine.condition import ATTACK, SAVE, STOPS_HEALING, STOPS_TARGETING, WITH_OTHERS
from ebbtide.engine.damage import most_hp
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.pools import CLASS_RANK
from ebbtide.engine.power import ACTION, ALL_ENEMIES, BY_CHOICE, CHOSEN, EVERYONE, ONE_ENEMY, OTHER, SELF, Power, Step
from ebbtide.engine.reach import is_within, range_of
from ebbtide.engine.rules import CLASS
from ebbtide.engine.scene import Scene
from ebbtide.engine.steps import Apply, Damage, Heal, Restore, TempHp
from ebbtide.engine.targets import candidates, given_targets, is_chosen, is_too_far
from ebbtide.engine.zone import NO_LIMIT
from ebbtide.policy.moving import aim_at_a_zone, nearest_enemy, nearest_of, within_one_stand
from ebbtide.policy.stage import Stage

# What a power is for, which decides when it is chosen.
TO_DAMAGE: Final = 1
TO_HEAL: Final = 2
TO_RESTORE_CLASS: Final = 3
TO_SHIELD: Final = 4
TO_TAUNT: Final = 5
FOR_SOMETHING_ELSE: Final = 6
# An enemy that may choose any number of characters takes so many.
MOST_CHOSEN: Final = 2


def harms(power: Power) -> bool:
    """Say whether it is for the other side."""
    if power.targets in (CHOSEN, EVERYONE):
        return power.roll in (ATTACK, SAVE) or power.is_harmful
    return power.targets in (ONE_ENEMY, ALL_ENEMIES, OTHER)


def harms_zone(power: Power) -> bool:
    """Say whether it is for a zone where the other side stands."""
    return harms(power) if power.is_aimed else any([step.is_harmful() for step in power.steps])


def purpose_of(power: Power) -> i64:
    if not power.purpose:
        power.purpose = _purpose(power)
    return power.purpose


def _purpose(power: Power) -> i64:
    if harms(power):
        if any([_deals_damage(step) for step in power.each]):
            return TO_DAMAGE
        return TO_TAUNT if any([_taunts(step) for step in power.each]) else FOR_SOMETHING_ELSE
    steps = power.steps if power.targets == SELF else power.each
    if any([isinstance(step, Heal) for step in steps]):
        return TO_HEAL
    if any([isinstance(step, TempHp) for step in steps]):
        return TO_SHIELD
    restores = [isinstance(step, Restore) and step.pool == CLASS_RANK for step in power.each]
    return TO_RESTORE_CLASS if restores and all(restores) else FOR_SOMETHING_ELSE


def _deals_damage(step: Step) -> bool:
    return isinstance(step, Damage) or any([used is None or purpose_of(used) == TO_DAMAGE for used in step.powers])


def _taunts(step: Step) -> bool:
    """Say whether it leaves its target worse at attacking anyone but its owner."""
    return isinstance(step, Apply) and step.condition.scope == WITH_OTHERS and step.condition.is_harmful


def chosen_enemy(stage: Stage, who: Fighter) -> Fighter:
    """Return whom one of the party's side goes for: one whose wind-up they would break, or the nearest and weakest."""
    focus, scene = stage.focus, stage.scene
    if focus is not None and focus.hp:
        return focus
    return nearest_enemy(scene, who) if scene.grounds else weakest_enemy(scene)


def weakest_enemy(scene: Scene) -> Fighter:
    """Return the standing enemy with the least HP that can be targeted, the oldest among equals, or `nobody`."""
    weakest = scene.nobody
    least: i64 = 1 << 60
    for foe in scene.foes:
        if 0 < foe.hp < least and not foe.is_friendly and not foe.traits & STOPS_TARGETING:
            weakest, least = foe, foe.hp
    return weakest


def random_character(stage: Stage, who: Fighter) -> Fighter:
    """Return one of the standing characters nearest to them who can be targeted, or `nobody`. One must stand."""
    if stage.scene.grounds:
        nearest = nearest_of(who, exposed_characters(stage.scene))
        return nearest[stage.dice.below(len(nearest))] if nearest else stage.scene.nobody
    picked = _standing_character(stage.scene, stage.dice.below(stage.scene.characters_standing))
    if not picked.traits & STOPS_TARGETING:
        return picked
    others = exposed_characters(stage.scene)
    return others[stage.dice.below(len(others))] if others else stage.scene.nobody


def exposed_characters(scene: Scene) -> list[Fighter]:
    return [one for one in scene.characters if one.hp and not one.traits & STOPS_TARGETING]


def random_characters(stage: Stage, most: i64) -> list[Fighter]:
    """Return one character who can be targeted, at random, or two if there are so many and `most` allows."""
    exposed = exposed_characters(stage.scene)
    count: i64 = len(exposed)
    if not count:
        return []
    first = stage.dice.below(count)
    if most == 1 or count == 1:
        return exposed[first].alone
    return [exposed[first], exposed[(first + 1 + stage.dice.below(count - 1)) % count]]


def aim(stage: Stage, casting: Casting, other: Fighter) -> list[Fighter]:
    """Return whom to use a power on. The party's side takes the weakest enemy, and the other a character at random."""
    scene, power, owner = stage.scene, casting.power, casting.owner
    if power.aims_at_zone and power.when & BY_CHOICE:
        aim_at_a_zone(scene, casting, harms_zone(power))
    if not is_chosen(casting):
        return given_targets(scene, casting, other)
    is_harm = harms(power)
    if scene.grounds and (power.is_area or range_of(owner, power) < NO_LIMIT):
        return _aim_in_range(stage, casting, is_harm)
    if power.most or power.only is not None or purpose_of(power) == TO_TAUNT:
        return _best_in_reach(stage, casting, is_harm)
    if power.targets == CHOSEN and (owner.is_friendly or not is_harm):
        return _in_reach(scene, casting, is_harm)
    if not is_harm:
        return _most_hurt(stage, casting)
    if owner.is_friendly:
        target = chosen_enemy(stage, owner)
        return [] if target is scene.nobody else target.alone
    if power.targets == CHOSEN or purpose_of(power) == TO_DAMAGE:
        return random_characters(stage, MOST_CHOSEN if power.targets == CHOSEN else 1)
    standing = exposed_characters(scene)
    fresh = [one for one in standing if _would_change(stage, casting, power.each, one)] or standing
    return fresh[stage.dice.below(len(fresh))].alone if fresh else []


def _aim_in_range(stage: Stage, casting: Casting, is_harm: bool) -> list[Fighter]:
    """Return the targets of a power that has a range, as many as its owner can reach from one zone."""
    power, owner = casting.power, casting.owner
    is_plain = not power.most and power.only is None and power.targets != CHOSEN
    if is_plain and not is_harm:
        return _most_hurt(stage, casting)
    if is_plain and owner.is_friendly and purpose_of(power) != TO_TAUNT:
        target = chosen_enemy(stage, owner)
        if target is not stage.scene.nobody and not is_too_far(casting, target):
            return target.alone
    targets = _best_in_reach(stage, casting, is_harm)
    if power.targets == CHOSEN and is_harm and not (power.most or owner.is_friendly):
        targets = targets[:MOST_CHOSEN]
    return within_one_stand(stage.scene, casting, targets) if power.when & BY_CHOICE else targets


def _in_reach(scene: Scene, casting: Casting, is_harm: bool) -> list[Fighter]:
    """Return those who stand, whom it can be aimed at, and who are on the side that it is for."""
    side = casting.owner.is_friendly != is_harm
    return [one for one in candidates(scene, casting) if one.hp and one.is_friendly == side]


def _best_in_reach(stage: Stage, casting: Casting, is_harm: bool) -> list[Fighter]:
    """Return as many as it may have. Those whom it would change come first, then those already in range.

    Among those it is the weakest or the most hurt. A taunt is for the strongest, and an enemy harms at random.
    """
    power, ranked = casting.power, []
    left = _in_reach(stage.scene, casting, is_harm)
    for index, one in enumerate(left):
        if not is_harm:
            score = float(one.hp) / float(one.max_hp)
        elif not casting.owner.is_friendly:
            score = float(stage.dice.below(len(left) * len(left)))
        else:
            score = 0.0 if one is stage.focus else float(-one.hp if purpose_of(power) == TO_TAUNT else one.hp)
        is_far = not is_within(casting.owner, one.zone, range_of(casting.owner, power))
        ranked.append((not _would_change(stage, casting, power.each, one), is_far, score, index))
    most = power.most or (len(left) if power.targets == CHOSEN else 1)
    return [left[index] for _, _, _, index in sorted(ranked)[:most]]


def is_worth_it(stage: Stage, casting: Casting, targets: list[Fighter]) -> bool:
    """Say whether using a power on these would change anything."""
    power = casting.power
    purpose = purpose_of(power)
    if power.aims_at_zone and not power.is_aimed:
        return _would_change_a_zone(stage.scene, casting)
    if power.targets == EVERYONE and not _is_a_fair_trade(casting, targets):
        return False
    if not targets or purpose == TO_DAMAGE:
        return len(targets) > 0
    for target in targets:
        if _would_change(stage, casting, power.each, target):
            return True
    if not power.once or (purpose in (TO_HEAL, TO_SHIELD, TO_TAUNT) and power.each):
        return False
    return _would_change(stage, casting, power.once, casting.owner)


def _would_change_a_zone(scene: Scene, casting: Casting) -> bool:
    """Say whether its zone lacks what it gives, and has more in it of the side that it is for."""
    zone, side = casting.zone, casting.owner.is_friendly != harms_zone(casting.power)
    if sum([1 if one.is_friendly == side else -1 for one in scene.in_order() if one.zone is zone and one.hp]) <= 0:
        return False
    ground = scene.grounds[zone.index] if scene.grounds else scene.nobody
    return ground is not scene.nobody and any(
        [one.would_change(scene, ground) for one in casting.power.steps if one.to_zone]
    )


def _is_a_fair_trade(casting: Casting, targets: list[Fighter]) -> bool:
    """Say whether a power that falls on both sides falls on more of the side that it is for."""
    side = casting.owner.is_friendly != harms(casting.power)
    return 2 * len([one for one in targets if one.is_friendly == side]) > len(targets)


def _standing_character(scene: Scene, nth: i64) -> Fighter:
    if scene.characters_standing == len(scene.characters):
        return scene.characters[nth]
    for who in scene.characters:
        if who.hp:
            if not nth:
                return who
            nth -= 1
    return scene.nobody


def _most_hurt(stage: Stage, casting: Casting) -> list[Fighter]:
    """Return the ally with the least share of their HP, of those whom it would change if it would change any."""
    best, lowest = stage.scene.nobody, 4.0
    heals = purpose_of(casting.power) == TO_HEAL
    for one in stage.scene.everyone:
        # A fallen character can be healed, and nobody else who is down is aimed at.
        if one.in_play and one.is_friendly == casting.owner.is_friendly and (one.hp or (heals and one.is_character)):
            if stage.scene.grounds and is_too_far(casting, one):
                continue
            score = float(one.hp) / float(one.max_hp)
            if score < lowest and not _would_change(stage, casting, casting.power.each, one):
                score += 2.0
            if score < lowest:
                best, lowest = one, score
    return [] if best is stage.scene.nobody else best.alone


def _would_change(stage: Stage, casting: Casting, steps: list[Step], who: Fighter) -> bool:
    """Say whether steps would help or harm them. A character heals only the hurt, and restores only spent Class."""
    purpose = purpose_of(casting.power)
    if casting.owner.is_character and purpose == TO_HEAL:
        can_heal = who.hp < most_hp(who) and not who.traits & STOPS_HEALING
        return who.is_character and stage.players[who.number].is_hurt() and can_heal
    if purpose == TO_SHIELD and casting.power.when & BY_CHOICE:
        is_hurt = stage.players[who.number].is_hurt() if who.is_character else who.hp < who.max_hp
        return is_hurt and who.hp > 0 and not who.temp_hp
    if purpose == TO_TAUNT and casting.power.when == ACTION and not _guards_the_weak(stage.scene, casting.owner):
        return False
    if casting.owner.is_character and purpose == TO_RESTORE_CLASS:
        return who.is_character and stage.players[who.number].uses_class and not who.ranks[CLASS].now
    for step in steps:
        test = step.test
        if not step.to_zone and (test is None or test.holds_of(who)) and step.would_change(stage.scene, who):
            return True
    return False


def _guards_the_weak(scene: Scene, who: Fighter) -> bool:
    """Say whether an ally who stands is both hurt and weaker than they are."""
    for one in scene.in_order():
        if one.is_friendly == who.is_friendly and 0 < one.hp < min(one.max_hp, who.hp):
            return True
    return False
