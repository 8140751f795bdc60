"""A row of the order in words, for its tooltip and for screen readers."""

from ebbtide.model.character import Character
from ebbtide.model.state import State
from ebbtide.views.stat_block import stat_block
from ebbtide_gui.panels.games.registry import panels_of
from ebbtide_gui.screens.fight.rows import OrderRow
from ebbtide_gui.widgets.text import shortened


def describe(state: State, row: OrderRow) -> str:
    lines = [
        f"{member.combatant.name}: {member.combatant.hp} of {member.combatant.max_hp} HP"
        + ", whose turn it is" * member.current
        for member in row.members
    ]
    one = state.find(row.combatant.id)
    if len(lines) > 1 or one is None:
        return "\n".join([row.name, *lines, *(remark.tip for remark in row.remarks if remark.kind == "chip")])
    if isinstance(one, Character):
        lines += [tip for game in panels_of(state) for tip in game.character_tips(one)]
    return shortened("\n".join([*lines, str(stat_block(state, one))]), 1_500)
