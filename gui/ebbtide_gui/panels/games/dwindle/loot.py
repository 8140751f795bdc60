"""Dwindle's part of the loot dialog: the Loot found, and XP."""

from typing import Any

from ebbtide.model.state import State
from ebbtide.moves.questions import Question
from ebbtide.views.dwindle.loot import AWARDS
from ebbtide_gui.panels.games.loot import LootPart
from ebbtide_gui.widgets.fields import NumberField
from ebbtide_gui.widgets.layout import column, row
from ebbtide_gui.widgets.text import Label


class DwindleLoot(LootPart):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.fields = {word: NumberField(label, width=70) for word, label in AWARDS.items()}
        self.xp = Label(role="dim", wrap=True)
        self.setLayout(column(line := row(), self.xp, spacing=4))
        for field in self.fields.values():
            field.setKeyboardTracking(True)
            field.committed.connect(self.edited)
            line.addWidget(Label(field.accessibleName()))
            line.addWidget(field)
            line.addSpacing(14)
        line.addStretch()
        self.setFocusProxy(next(iter(self.fields.values())))

    def answer(self, question: Question) -> Any:
        return str(self.fields[question.word].value()) if question.word in self.fields else None

    def show_result(self, after: State, blank: set[int]) -> None:
        gains = [(one.name, one.dwindle.xp, after.characters[one.id].dwindle.xp) for one in self.state.present]
        self.xp.say(" · ".join(f"{name} {was} → {now} XP" for name, was, now in gains if now != was))
