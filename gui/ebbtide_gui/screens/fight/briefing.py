"""What the GM prepared for the running fight, in whatever room the rows leave over."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ebbtide.model.state import State
from ebbtide.views.fight import hazards_in_words
from ebbtide_gui.widgets.text import shortened
from ebbtide_gui.widgets.theme import colour


def briefing_for(state: State) -> str:
    if state.fight is None:
        return ""
    encounter = state.fight.encounter
    lines = [f"{name}: {words}." for name, words in hazards_in_words(state, encounter)]
    ways_out = (("Rest", encounter.rest), ("Way round", encounter.way_round))
    lines += [f"{what}: {text}" for what, text in ways_out if text]
    return shortened("\n".join([*lines, encounter.notes]).strip(), 2_000)


class Briefing(QWidget):
    def show_state(self, state: State) -> None:
        self.setVisible(state.fight is not None)
        if (text := briefing_for(state)) != self.accessibleName():
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, line = QPainter(self), self.fontMetrics().lineSpacing()
        painter.setPen(colour("dim"))
        whole_lines = self.rect().adjusted(0, 0, 0, -(self.height() % line))
        painter.drawText(whole_lines, Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap, self.accessibleName())
