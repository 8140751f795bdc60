"""A character's turn: mend, use free powers, take an action, then help whoever is next."""

from typing import Final

from ebbtide.engine.actions import take_stance
from ebbtide.engine.auras import is_immune
from ebbtide.engine.condition import ATTACK, SKIPS_TURN, SPELL, STOPS_TARGETING
from ebbtide.engine.effects import has_as_strong
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.pools import can_afford
from ebbtide.engine.power import WINDS_UP, Power
from ebbtide.engine.rules import CLASS, ELEMENTAL
from ebbtide.engine.scene import Scene
from ebbtide.engine.targets import IN_REACH, out_of_reach
from ebbtide.engine.triggers import settle
from ebbtide.policy.aiming import aim, chosen_enemy, harms, harms_zone, is_worth_it, weakest_enemy
from ebbtide.policy.favourites import favoured_target
from ebbtide.policy.moving import advance, aim_at_a_zone, can_attack, close_in_and_attack, close_in_and_cast
from ebbtide.policy.reactions import Policy
from ebbtide.policy.spends import face_to_hit, help_waiting, weigh_spends
from ebbtide.policy.style import CERTAIN, Option, Player, chance_to_reach
from ebbtide.policy.weighing import attack_worth, power_worth

# A good hit deals this many times the mean.
_GOOD_HIT: Final = 1.5


def is_over(scene: Scene) -> bool:
    return not scene.characters_standing or scene.is_won()


def take_turn(policy: Policy, player: Player) -> None:
    scene, who = policy.scene, player.fighter
    if player.is_hurt() or player.has_habits:
        weigh_spends(policy, player.mending, scene.nobody, 0)
    for casting in player.free:
        if _cast_if_worth_it(policy, player, casting) and (not who.hp or is_over(scene)):
            return
    if not (scene.moments & WINDS_UP and _stuns_a_windup(policy, player)):
        if player.has_habits and policy.focus is None and scene.enemies_standing > 1:
            policy.focus = favoured_target(policy, player)
        target = chosen_enemy(policy, who)
        if not (player.has_powers and _cast_an_action(policy, player, target)):
            _attack_or_guard(policy, player, target)
    policy.focus = None
    # Help is weighed after the action, against the target that the allies will really have.
    if who.hp and scene.enemies_standing:
        weigh_spends(policy, player.helping, weakest_enemy(scene), 0)


def _attack_or_guard(policy: Policy, player: Player, target: Fighter) -> None:
    """Attack, or take a Stance under the style's line or with no attack to make. Whoever is too far goes nearer."""
    scene, who = policy.scene, player.fighter
    guards = scene.rules.all_roll and policy.takes(player.stance_habit, who.hp < player.guards_below)
    if guards or target is scene.nobody or not who.sheet.arms:
        _guard(policy, who)
    elif not can_attack(who, target, who.sheet.arms[0]):
        advance(policy, who, target)
        if who.hp and not is_over(scene):
            _guard(policy, who)
    else:
        weigh_spends(policy, player.readying, target, 0)
        if who.hp and target.hp and can_attack(who, target, who.sheet.arms[0]):
            close_in_and_attack(policy, who, target, 0, _is_heavy(policy, player, target), player.attack_skill)


def _guard(policy: Policy, who: Fighter) -> None:
    scene = policy.scene
    if scene.rules.all_roll and not has_as_strong(who, scene.rules.stance, 0):
        policy.begin_move("stance", who, [], None, 0)
        take_stance(scene, who)
        settle(scene)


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

    That is: healing, a shield, a taunt or Class for someone in need; what they cast by habit; once a fight against
    elites and bosses, any other power that does no damage; and that whose expected damage most beats their attack's.
    """
    for option in player.tending:
        if _is_needed(policy, option) and _cast_if_worth_it(policy, player, option.casting):
            return True
    if player.favourites and _cast_by_habit(policy, player):
        return True
    if target.sheet.importance:
        for option in player.once_a_fight:
            if option.is_passed_over:
                continue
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


def _cast_by_habit(policy: Policy, player: Player) -> bool:
    """Let their habits cast each power or pass it over, and say whether one was cast. The style weighs the rest."""
    for option in player.favourites:
        option.is_passed_over = False
        if not policy.is_ready(option.casting):
            continue
        habit, luck = option.habit, policy.dice.below(CERTAIN)
        option.is_passed_over = luck < habit.weight
        if luck < habit.rates[policy.fight % len(habit.rates)] and _aim_and_cast(policy, player, option.casting):
            option.cast_in_fight = policy.fights_begun
            return True
    return False


def _is_needed(policy: Policy, option: Option) -> bool:
    if not _can_use(policy, option.casting):
        return False
    for player in policy.players:
        if player.is_hurt() if option.is_for_the_hurt else player.uses_class and not player.fighter.ranks[CLASS].now:
            return True
    return False


def _most_damaging(policy: Policy, player: Player, target: Fighter) -> Option | None:
    best: Option | None = None
    most = -1.0
    for option in player.damaging:
        if option.is_passed_over or not _can_use(policy, option.casting):
            continue
        if most < 0.0:
            arms = player.fighter.sheet.arms
            is_too_far = len(arms) > 0 and not can_attack(player.fighter, target, arms[0])
            most = 0.0 if is_too_far else attack_worth(policy.scene, player, target)
        if option.casting.power.aims_at_zone:
            aim_at_a_zone(policy.scene, option.casting, harms_zone(option.casting.power))
        worth = power_worth(policy.scene, player, option, target)
        if worth > most:
            best, most = option, worth
    return best


def _stuns_a_windup(policy: Policy, player: Player) -> bool:
    """Cast a power that costs an enemy who is winding up their turn, and say whether one was cast.

    Failing that, focus on one whose wind-up a good hit would break.
    """
    who = player.fighter
    means = [option.mean for option in player.damaging if _can_use(policy, option.casting)]
    good_hit = _GOOD_HIT * max([player.weapon_mean, *means])
    for foe in policy.scene.foes:
        if not foe.windups or foe.is_friendly or foe.traits & (SKIPS_TURN | STOPS_TARGETING):
            continue
        policy.focus = foe
        for casting in player.stunning:
            if _can_stun(casting, foe) and _cast_if_worth_it(policy, player, casting):
                return True
        needed = min([foe.hp, *[windup.power.broken_by or foe.hp for windup in foe.windups]])
        is_near = not who.sheet.arms or can_attack(who, foe, who.sheet.arms[0])
        if is_near and good_hit >= float(needed + foe.armor() + foe.temp_hp):
            return False
        policy.focus = None
    return False


def _can_stun(casting: Casting, foe: Fighter) -> bool:
    stuns = [step for step in casting.power.each if step.condition.traits & SKIPS_TURN]
    return out_of_reach(casting, foe) == IN_REACH and any([not is_immune(foe, step.condition.word) for step in stuns])


def _can_use(policy: Policy, casting: Casting) -> bool:
    return policy.can_spare(casting) and policy.is_ready(casting)


def _cast_if_worth_it(policy: Policy, player: Player, casting: Casting) -> bool:
    return _can_use(policy, casting) and _aim_and_cast(policy, player, casting)


def _aim_and_cast(policy: Policy, player: Player, casting: Casting) -> bool:
    targets = aim(policy, casting, policy.scene.nobody)
    if not is_worth_it(policy, casting, targets):
        return False
    _ready_for(policy, player, casting.power)
    if player.fighter.hp:
        close_in_and_cast(policy, casting, targets)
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
        weigh_spends(policy, player.readying, chosen_enemy(policy, who), power.bonus)
    for price in power.prices:
        who.pools[price.pool].now += price.points
