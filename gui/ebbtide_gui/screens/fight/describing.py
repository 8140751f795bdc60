"""A row of the order in words, for its tooltip and for screen readers."""

from ebbtide.model.character import Character
from ebbtide.model.effect import Until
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
    lines += [f"{effect.name}, {_lasting(state, effect.until)}" for effect in visible_effects(state, combatant)]
    return "\n".join(lines)


def _lasting(state: State, until: Until) -> str:
    if until.moment in ("start", "end"):
        anchor = state.find(until.anchor)
        return f"until the {until.moment} of {anchor.name if anchor else 'a missing'}'s turn"
    return {
        "removed": "until it is cleared",
        "used": "until it is used",
        "scene": "until the scene ends",
        "round": f"until round {until.round}",
    }[until.moment]
