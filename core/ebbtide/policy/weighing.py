"""What a character's attacks and powers should deal, by the numbers on the sheets."""

from typing import Final

from mypy_extensions import i64

from ebbtide.engine.condition import ATTACK, IMMUNE, RESISTS, SAVE, SPELL, UNHURT, VULNERABLE
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.power import EVERYONE, ON_CRITICAL, ON_FAILURE, ON_SUCCESS, ONE_ENEMY, Step
from ebbtide.engine.scene import Scene
from ebbtide.engine.targets import IN_REACH, is_too_far, out_of_reach
from ebbtide.engine.trial import ADVANTAGE
from ebbtide.policy.style import Option, Player, chance_to_reach

# What damage is still worth for each round that it is waited for.
_AFTER_A_ROUND: Final = 0.8
# Roughly how many successes are criticals, and how many pass a test of the d20.
_CRITICAL: Final = 0.08
_TESTED: Final = 0.5


def attack_worth(scene: Scene, player: Player, target: Fighter) -> float:
    dealt = max(0.0, player.weapon_mean - _armor(scene, target))
    return chance_to_reach(_plain_face(scene, player.fighter, target)) * dealt


def power_worth(scene: Scene, player: Player, option: Option, target: Fighter) -> float:
    """Return what it should deal to the enemies, less what it would deal to the party."""
    casting = option.casting
    power = casting.power
    if power.targets == ONE_ENEMY and power.only is None:
        worth = (
            0.0 if scene.grounds and is_too_far(casting, target) else _expected_damage(scene, player, option, target)
        )
    else:
        worth = 0.0
        left = power.most or i64(1 if power.targets == ONE_ENEMY else len(scene.everyone))
        for one in scene.everyone if power.targets == EVERYONE and not power.most else scene.foes:
            is_hit = not one.is_friendly or (power.targets == EVERYONE and not power.most)
            if left and is_hit and one.hp and one.in_play and out_of_reach(casting, one) == IN_REACH:
                worth += _expected_damage(scene, player, option, one) * (-1.0 if one.is_friendly else 1.0)
                left -= 1
    for _ in range(power.windup):
        worth *= _AFTER_A_ROUND
    return worth


def _armor(scene: Scene, target: Fighter) -> float:
    return float(target.sheet.armor) if scene.rules.all_roll else 0.0


def _plain_face(scene: Scene, who: Fighter, target: Fighter) -> i64:
    """Return the face that an attack needs. That of a skill check leaves out the skill's die."""
    if not scene.rules.all_roll:
        return scene.rules.skill_target
    return target.sheet.evasion + scene.rules.must_exceed_by - who.accuracy - who.sheet.species_accuracy


def _expected_damage(scene: Scene, player: Player, option: Option, target: Fighter) -> float:
    power, owner, sheet = option.casting.power, option.casting.owner, target.sheet
    mean, otherwise, used = option.mean, 0.0, 0.0
    if sheet.guards.traits or not power.is_plain:
        mean = 0.0
        for index, part in enumerate(option.parts):
            share = option.means[index] * _share_of(part, target)
            mean += share if part.on & ON_SUCCESS else share * _CRITICAL if part.on == ON_CRITICAL else 0.0
            otherwise += share if part.on & ON_FAILURE else share / 2.0 if power.half and part.on == ON_SUCCESS else 0.0
        used = option.attacks * attack_worth(scene, player, target)
        for other, chance in option.used:
            used += chance * _expected_damage(scene, player, other, target)
    elif power.half:
        otherwise = mean / 2.0
    armor = 0.0 if option.pierces else _armor(scene, target)
    dealt = max(0.0, mean - armor) + used
    if power.roll == SAVE:
        saves = chance_to_reach(power.against - sheet.stat(power.stat))
        if not scene.rules.all_roll:
            saves = 1.0 - chance_to_reach(power.against)
        return (1.0 - saves) * dealt + saves * max(0.0, otherwise - armor)
    if power.roll == ATTACK:
        works = chance_to_reach(_plain_face(scene, owner, target) - power.bonus)
        if power.edges:
            works = 1.0 - (1.0 - works) * (1.0 - works) if power.edges == ADVANTAGE else works * works
    else:
        works = chance_to_reach(power.against - owner.sheet.spirit) if power.roll == SPELL else 1.0
    return dealt * works + (1.0 - works) * max(0.0, otherwise - armor)


def _share_of(part: Step, target: Fighter) -> float:
    """Return how much of a part's damage gets past its test and their guards."""
    type, guards, test = part.dice.type, target.sheet.guards, part.test
    if test is not None and not test.holds_of(target):
        return 0.0
    ways = guards.against(type)
    share = 0.0 if ways & (IMMUNE | UNHURT) else (2.0 if ways & VULNERABLE else 1.0) * (0.5 if ways & RESISTS else 1.0)
    return share * _TESTED if test is not None and (test.face or test.margin) else share
