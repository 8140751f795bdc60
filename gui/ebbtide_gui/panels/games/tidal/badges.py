"""Beside a fight's name: whether it is a raid, and its difficulty."""

from PySide6.QtCore import Qt

from ebbtide.model.state import State
from ebbtide.views.tidal.difficulty import fight_reading
from ebbtide_gui.panels.games.game import FightPart
from ebbtide_gui.widgets.layout import row
from ebbtide_gui.widgets.text import Label, tooltip


class Badges(FightPart):
    def __init__(self) -> None:
        super().__init__()
        self.raid, self.level = Label("Raid", "pill"), Label(role="pill")
        pills = row(self.raid, self.level)
        for pill in (self.raid, self.level):
            pills.setAlignment(pill, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(pills)

    def is_wanted(self, state: State) -> bool:
        return bool(state.fight and (state.fight.encounter.raid or state.fight.scaling.level))

    def show_state(self, state: State) -> None:
        if fight := state.fight:
            read = fight_reading(state, fight)
            self.raid.setVisible(fight.encounter.raid)
            self.level.say(read.level.title() if fight.scaling.level else "")
            self.level.setToolTip(tooltip(f"Because {read.scaling.cause}. Enemies: {read.changes}."))
