"""Whom a character goes for by habit, in place of the weakest enemy. The log is read by these same distinctions."""

from ebbtide.engine.condition import STOPS_TARGETING
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.scene import Scene
from ebbtide.policy.aiming import weakest_enemy
from ebbtide.policy.moving import can_attack, nearest_enemy
from ebbtide.policy.stage import Stage
from ebbtide.policy.style import Player


def other_targets(scene: Scene, who: Fighter) -> tuple[list[Fighter], list[Fighter]]:
    """Return the enemies in reach but for the usual one and its equals: the toughest by full HP, and the rest."""
    usual = nearest_enemy(scene, who) if scene.grounds else weakest_enemy(scene)
    others: list[Fighter] = []
    most = usual.max_hp
    for foe in scene.foes:
        is_open = foe.hp > 0 and not foe.is_friendly and not foe.traits & STOPS_TARGETING
        if is_open and foe.hp != usual.hp and (not who.sheet.arms or can_attack(who, foe, who.sheet.arms[0])):
            others.append(foe)
            most = max(most, foe.max_hp)
    toughest = [foe for foe in others if foe.max_hp == most and most > usual.max_hp]
    return toughest, [foe for foe in others if foe not in toughest]


def favoured_target(stage: Stage, player: Player) -> Fighter | None:
    """Return whom their habits send them after in this turn, or None for the usual one."""
    toughest, rest = other_targets(stage.scene, player.fighter)
    if toughest and stage.takes(player.toughest_habit, False):
        weakest = toughest[0]
        for foe in toughest:
            weakest = foe if foe.hp < weakest.hp else weakest
        return weakest
    if rest and stage.takes(player.spreading_habit, False):
        return rest[stage.dice.below(len(rest))]
    return None
