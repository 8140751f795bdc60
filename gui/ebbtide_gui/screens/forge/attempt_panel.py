"""Beside the attempt: how it has gone, the Failure Matrix, and the weapons that are waiting to be mended."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from ebbtide.model.entry import LogLine
from ebbtide.model.ruleset import TidalRules
from ebbtide.moves.move import call
from ebbtide.views.tidal.book_tables import failures_in_words
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import clear, column, row
from ebbtide_gui.widgets.text import Label, heading


class Anvil(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.story, self.mending, self.matrix = column(spacing=5), column(spacing=5), QGridLayout()
        self.matrix.setVerticalSpacing(2)
        self.matrix.setColumnStretch(1, 1)
        self._rules: TidalRules | None = None
        self.setLayout(column(self.mending, self.story, heading("Failure Matrix"), self.matrix, None, spacing=10))

    def refresh(self, lines: Sequence[LogLine]) -> None:
        clear(self.story)
        if lines:
            self.story.addWidget(heading("The last attempt"))
        for line in lines:
            labels = [
                Label(f"{line.who} {line.text}".strip(), wrap=True),
                *([Label(line.detail, "small", True)] if line.detail else []),
            ]
            self.story.addLayout(column(*labels, spacing=0))
        self._show_mending()
        if (rules := self.controller.state.rules.tidal) is not self._rules:
            self._rules = rules
            self._show_matrix(rules)

    def _show_mending(self) -> None:
        clear(self.mending)
        jobs = [
            (owner, index, weapon, *job)
            for owner in self.controller.state.roster
            for index, weapon in enumerate(owner.tidal.weapons if owner.attendance != "retired" else ())
            for job in [("Jammed", "unjam", "Clear the Jam")] * weapon.jammed
            + [("Shattered", "mission", "Mission done")] * weapon.shattered
        ]
        if jobs:
            self.mending.addWidget(heading("To mend"))
        for owner, index, weapon, state, move, deed in jobs:
            button = Button(deed, partial(self.controller.play, call(move, who=owner.id, weapon=index)), "small")
            button.setAccessibleName(f"{deed}: {owner.name}'s {weapon.name}")
            self.mending.addLayout(row((Label(f"{owner.name}'s {weapon.name} is {state}", "danger", True), 1), button))

    def _show_matrix(self, rules: TidalRules) -> None:
        meanings = failures_in_words(rules)
        clear(self.matrix)
        for index, band in enumerate(rules.forge.matrix):
            self.matrix.addWidget(Label(f"{band.low:02}–{band.high:02}", "dim"), 2 * index, 0)
            self.matrix.addWidget(Label(band.result.title(), "strong"), 2 * index, 1)
            meaning = Label("{}. {}.".format(*meanings[band.result]), "small", True)
            meaning.setContentsMargins(0, 0, 0, 4)
            self.matrix.addWidget(meaning, 2 * index + 1, 1)
