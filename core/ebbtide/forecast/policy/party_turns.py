"""A character's turn: mend, use free powers, take an action, then help whoever is next."""

from mypy_extensions import i64

from ebbtide.engine.actions import attack, cast, take_stance
from ebbtide.engine.condition import ATTACK, SAVE, SPELL
from ebbtide.engine.costs import NOTHING, unaffordable, unready
from ebbtide.engine.effects import has_as_strong
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.pools import can_afford
from ebbtide.engine.power import ONE_ENEMY, Power
from ebbtide.engine.rules import CLASS, ELEMENTAL
from ebbtide.engine.scene import Scene
from ebbtide.engine.triggers import settle
from ebbtide.forecast.policy.aiming import aim, harms, is_worth_it, weakest_enemy
from ebbtide.forecast.policy.reactions import Policy
from ebbtide.forecast.policy.spends import face_to_hit, help_waiting, weigh_spends
from ebbtide.forecast.policy.style import Option, Player, chance_to_reach


def is_over(scene: Scene) -> bool:
    return not scene.characters_standing or scene.is_won()


def take_turn(policy: Policy, player: Player) -> None:
    scene, who = policy.scene, player.fighter
    if player.is_hurt() or player.has_habits:
        weigh_spends(policy, player.mending, scene.nobody, 0)
    for casting in player.free:
        if _cast_if_worth_it(policy, player, casting) and (not who.hp or is_over(scene)):
            return
    target = weakest_enemy(scene)
    if not (player.has_powers and _cast_an_action(policy, player, target)):
        _attack_or_guard(policy, player, target)
    # Help is weighed after the action, against the target that the allies will really have.
    if who.hp and scene.enemies_standing:
        weigh_spends(policy, player.helping, weakest_enemy(scene), 0)


def _attack_or_guard(policy: Policy, player: Player, target: Fighter) -> None:
    """Attack, or take a Stance under the style's line or with no attack to make."""
    scene, who = policy.scene, player.fighter
    if policy.takes(player.stance_habit, who.hp < player.guards_below) or target is scene.nobody or not who.sheet.arms:
        if not has_as_strong(who, scene.rules.stance, 0):
            policy.begin_move("stance", who, [], None, 0)
            take_stance(scene, who)
            settle(scene)
        return
    weigh_spends(policy, player.readying, target, 0)
    if who.hp and target.hp:
        heavy = _is_heavy(policy, player, target)
        policy.begin_move("heavy" if heavy else "attack", who, target.alone, None, 0)
        attack(scene, who, target, who.sheet.arms[0], heavy)


def _is_heavy(policy: Policy, player: Player, target: Fighter) -> bool:
    """Say whether to buy a Heavy Attack's elemental damage, which must make up for the worse roll."""
    scene, who, style = policy.scene, player.fighter, policy.style
    offer = scene.rules.elemental
    is_worthy = target.sheet.importance >= style.heavy_from
    if not (is_worthy or player.has_habits) or not can_afford(scene, who, offer):
        return False
    needed = face_to_hit(scene, who, target) - help_waiting(who)
    mean = player.weapon_mean - float(target.armor())
    heavy = chance_to_reach(needed + scene.rules.heavy_penalty) * (mean + style.elemental_mean)
    can_spare = not offer.cost or who.pools[offer.pool].now - offer.cost >= player.floors[offer.pool]
    return policy.takes(player.habits[ELEMENTAL], is_worthy and can_spare and heavy > chance_to_reach(needed) * mean)


def _cast_an_action(policy: Policy, player: Player, target: Fighter) -> bool:
    """Cast the first of these that fits, and say whether any did.

    That is: healing or Class for someone in need; once a fight against elites and bosses, a power that neither heals
    nor harms; and the power whose expected damage most beats their attack's.
    """
    for option in player.tending:
        if _is_needed(policy, option) and _cast_if_worth_it(policy, player, option.casting):
            return True
    if target.sheet.importance:
        for option in player.once_a_fight:
            if option.cast_in_fight != policy.fights_begun and _cast_if_worth_it(policy, player, option.casting):
                option.cast_in_fight = policy.fights_begun
                return True
    best = _most_damaging(policy, player, target) if target is not policy.scene.nobody else None
    if best is None:
        return False
    boosted = best.boosted
    if boosted is not None and target.sheet.importance >= policy.style.infusion_from and _can_use(policy, boosted):
        return _cast_if_worth_it(policy, player, boosted)
    return _cast_if_worth_it(policy, player, best.casting)


def _is_needed(policy: Policy, option: Option) -> bool:
    if not _can_use(policy, option.casting):
        return False
    for player in policy.players:
        if player.is_hurt() if option.heals else player.uses_class and not player.fighter.ranks[CLASS].now:
            return True
    return False


def _most_damaging(policy: Policy, player: Player, target: Fighter) -> Option | None:
    scene, who = policy.scene, player.fighter
    best: Option | None = None
    most = -1.0
    for option in player.damaging:
        if not _can_use(policy, option.casting):
            continue
        if most < 0.0:
            most = chance_to_reach(_plain_face(scene, who, target)) * max(
                0.0, player.weapon_mean - float(target.sheet.armor)
            )
        worth = 0.0
        for foe in target.alone if option.casting.power.targets == ONE_ENEMY else scene.foes:
            if foe.hp and not foe.is_friendly:
                worth += _expected_damage(scene, option, foe)
        if worth > most:
            best, most = option, worth
    return best


def _plain_face(scene: Scene, who: Fighter, target: Fighter) -> i64:
    """Return the face that an attack needs by the numbers on the sheets."""
    return target.sheet.evasion + scene.rules.must_exceed_by - who.accuracy - who.sheet.species_accuracy


def _expected_damage(scene: Scene, option: Option, target: Fighter) -> float:
    """Return what a power should deal, by the numbers on the sheets."""
    power, owner, sheet = option.casting.power, option.casting.owner, target.sheet
    mean = option.mean
    if sheet.guards.traits:
        mean = 0.0
        for index, part in enumerate(option.parts):
            type, guards = part.dice.type, sheet.guards
            factor = (2.0 if type in guards.vulnerable else 1.0) * (0.5 if type in guards.resist else 1.0)
            mean += 0.0 if type in guards.immune else option.means[index] * factor
    armor = 0.0 if option.pierces else float(sheet.armor)
    dealt = max(0.0, mean - armor)
    if power.roll == SAVE:
        saves = chance_to_reach(power.against - sheet.stat(power.stat))
        return (1.0 - saves) * dealt + (saves * max(0.0, mean / 2.0 - armor) if power.half else 0.0)
    if power.roll == ATTACK:
        return dealt * chance_to_reach(_plain_face(scene, owner, target) - power.bonus)
    return dealt * chance_to_reach(power.against - owner.sheet.spirit) if power.roll == SPELL else dealt


def _can_use(policy: Policy, casting: Casting) -> bool:
    return policy.can_spare(casting) and unready(casting) == NOTHING and unaffordable(policy.scene, casting) == NOTHING


def _cast_if_worth_it(policy: Policy, player: Player, casting: Casting) -> bool:
    scene = policy.scene
    if not _can_use(policy, casting):
        return False
    targets = aim(policy, casting, scene.nobody)
    if not is_worth_it(policy, casting, targets):
        return False
    _ready_for(policy, player, casting.power)
    if player.fighter.hp:
        policy.begin_move("cast", player.fighter, targets, casting, 0)
        cast(scene, casting, targets)
    return True


def _ready_for(policy: Policy, player: Player, power: Power) -> None:
    """Aim an attack, or boost a spell, with the points that the power itself does not need."""
    scene, who = policy.scene, player.fighter
    if power.roll != SPELL and not (power.roll == ATTACK and harms(power)):
        return
    for price in power.prices:
        who.pools[price.pool].now -= price.points
    if power.roll == SPELL:
        weigh_spends(policy, player.boosting, scene.nobody, who.sheet.spirit + who.added_checks - power.against)
    elif scene.enemies_standing:
        weigh_spends(policy, player.readying, weakest_enemy(scene), power.bonus)
    for price in power.prices:
        who.pools[price.pool].now += price.points
