"""The numbers that an encounter has of its own, each of which can be put back."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ebbtide.model.encounter import Encounter
from ebbtide.model.state import State
from ebbtide.model.tweaks import tweaks_in_words
from ebbtide_gui.widgets.buttons import tool
from ebbtide_gui.widgets.layout import card, clear, column, row
from ebbtide_gui.widgets.text import Label


class Tweaks(QWidget):
    # The tweaks that are left once one is put back.
    changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._rows = column(spacing=2)
        self._shown: object = None
        self.setLayout(column(card("In this encounter only", self._rows, icon="tune")))

    def show_encounter(self, state: State, encounter: Encounter) -> None:
        enemies = [state.enemies[squad.enemy] for squad in encounter.squads]
        powers = state.powers.values()
        said = [(one, words) for one in encounter.tweaks for words in tweaks_in_words([one], enemies, powers)]
        self.setVisible(bool(said))
        if said != self._shown:
            self._shown = said
            clear(self._rows)
            for tweak, words in sorted(said, key=lambda pair: pair[1]):
                rest = tuple(one for one, _ in said if one != tweak)
                back = tool("Put back", "undo", partial(self.changed.emit, rest), "Use its own number again")
                back.setAccessibleName(f"Put back {words}")
                self._rows.addLayout(row((Label(words, wrap=True), 1), back))
