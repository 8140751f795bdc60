"""What meets a hit or a condition: flat Armor, Shrug It Off and Unbreakable."""

from ebbtide.model.character import Character
from ebbtide.model.in_force import modifier
from ebbtide.model.power import Condition
from ebbtide.model.state import Combatant, State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Hit
from ebbtide.rules.common.effects import effects_of, place_effect
from ebbtide.rules.common.targets import fallen
from ebbtide.rules.tidal.pools import offer
from ebbtide.rules.tidal.spends import effect_of


def armor_of(state: State, combatant: Combatant) -> int:
    """Flat Armor, with Shield, Stance and conditions."""
    own = combatant.tidal.armor if isinstance(combatant, Character) else combatant.armor
    return max(0, own + modifier(state, combatant, "armor"))


def soften(table: MoveContext, hit: Hit) -> Hit:
    target, shrug = table[hit.who], table.rules.tidal.spends["shrug"]
    if hit.damage and not hit.pierces and (armor := armor_of(table.state, target)):
        hit = hit.less(armor, "Armor")
    if hit.damage:
        detail = f"{hit.damage} gets through; this leaves {max(0, hit.damage - shrug.amount)}. HP is {target.hp}"
        if paid := offer(table, hit.who, "shrug", shrug, detail, about=hit.damage, barred=fallen(target)):
            hit = hit.less(shrug.amount, "shrugged off", paid)
    return hit


def resists(table: MoveContext, who: int, condition: Condition) -> bool:
    if not condition.preventable:
        return False
    if standing := effects_of(table[who], "steadfast"):
        table.say(who, f"is {standing[0].name}: {condition.name} passes over them.")
        return True
    spend = table.rules.tidal.spends["unbreakable"]
    paid = offer(
        table, who, "unbreakable", spend, f"No {condition.name}, now or for a round", barred=fallen(table[who])
    )
    if paid:
        place_effect(table, who, effect_of(table, who, "unbreakable"))
        table.say(who, f"is {spend.name}: {condition.name} passes over them.", paid)
    return bool(paid)
