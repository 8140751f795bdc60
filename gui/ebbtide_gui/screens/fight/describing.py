"""A row of the order in words, for its tooltip and for screen readers."""

from ebbtide.model.character import Character
from ebbtide.model.power_words import until_in_words
from ebbtide.model.state import State
from ebbtide.model.visible import visible_effects
from ebbtide_gui.panels.games.registry import panels_of
from ebbtide_gui.screens.fight.rows import OrderRow, foe_facts
from ebbtide_gui.widgets.text import shortened


def describe(state: State, row: OrderRow) -> str:
    combatant = row.combatant
    lines = [f"{combatant.name}: {combatant.hp} of {combatant.max_hp} HP" + ", whose turn it is" * row.current]
    if isinstance(combatant, Character):
        lines += [tip for game in panels_of(state) for tip in game.character_tips(combatant)]
    elif enemy := row.enemy:
        lines.append(foe_facts(state, combatant, enemy))
        lines += [
            f"Weak to {one}" + (" (known)" if one in enemy.revealed else " (secret)") for one in enemy.vulnerabilities
        ]
        lines += [tip for game in panels_of(state) for tip in game.enemy_tips(enemy)]
        lines += [shortened(enemy.notes, 400)] * bool(enemy.notes)
    lines += [f"{effect.name}, {until_in_words(state, effect.until)}" for effect in visible_effects(state, combatant)]
    return "\n".join(lines)
