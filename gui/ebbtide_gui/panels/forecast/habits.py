"""What the forecast has learned of this table, in words."""

from PySide6.QtWidgets import QWidget

from ebbtide.forecast import wording
from ebbtide.forecast.past_fights import Learned
from ebbtide.model.state import State
from ebbtide_gui.widgets.layout import clear, column
from ebbtide_gui.widgets.text import Elided, Label, heading


class HabitsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.source, self._characters = Label(role="dim", wrap=True), column(spacing=6)
        caveat = Label(wording.SIMULATED_ONLY, "small", wrap=True)
        self.setLayout(column(heading("How this table spends"), self.source, self._characters, caveat, spacing=4))

    def show_learned(self, state: State, learned: Learned) -> None:
        self.source.setText(wording.learned_from_fights(learned))
        clear(self._characters)
        for name, habits in wording.habits_in_words(state, learned):
            words = Label(f"{habits[0].upper()}{habits[1:]}.", wrap=True)
            self._characters.addLayout(column(Elided(name, "strong"), words, spacing=0))
