"""Beside the attempt: the weapons that are waiting to be mended, and the Failure Matrix."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from ebbtide.model.ruleset import TidalRules
from ebbtide.moves.move import call
from ebbtide.views.tidal.book_tables import failures_in_words
from ebbtide_gui.screens.forge.odds import LOOKS
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.icons import Icon
from ebbtide_gui.widgets.layout import clear, column, row
from ebbtide_gui.widgets.portraits import LikenessMark, character_likeness
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Label, heading, shortened


class AttemptPanel(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.mending, self.matrix = column(spacing=5), QGridLayout()
        self.matrix.setVerticalSpacing(2)
        self.matrix.setColumnStretch(1, 1)
        self._rules: TidalRules | None = None
        self.setLayout(column(self.mending, heading("Failure Matrix"), self.matrix, None, spacing=10))

    def refresh(self) -> None:
        self._show_mending()
        if (rules := self.controller.state.rules.tidal) is not self._rules:
            self._rules = rules
            self._show_matrix(rules)

    def _show_mending(self) -> None:
        clear(self.mending)
        jobs = [
            (owner, index, weapon, *job)
            for owner in self.controller.state.roster
            for index, weapon in enumerate(owner.weapons if owner.attendance != "retired" else ())
            for job in [("Jammed", "unjam", "Clear the Jam")] * weapon.jammed
            + [("Shattered", "mission", "Mission done")] * weapon.shattered
        ]
        if jobs:
            self.mending.addWidget(heading("To mend"))
        for owner, index, weapon, state, move, deed in jobs:
            button = Button(
                deed,
                partial(self.controller.play, call(move, who=owner.id, weapon=index)),
                "small",
                icon="hammer-wrench",
            )
            button.setAccessibleName(f"{deed}: {owner.name}'s {weapon.name}")
            face = LikenessMark(self.controller.campaign.portrait, 24)
            fault = Label(f"{shortened(owner.name, 30)}'s {shortened(weapon.name, 30)} is {state}", "danger", True)
            self.mending.addLayout(Wrap((row(face, (fault, 1)), 1, 160), row(button), spacing=4))
            face.show_likeness(character_likeness(owner))

    def _show_matrix(self, rules: TidalRules) -> None:
        meanings = failures_in_words(rules)
        clear(self.matrix)
        for index, band in enumerate(rules.forge.matrix):
            self.matrix.addWidget(Label(f"{band.low:02}–{band.high:02}", "dim"), 2 * index, 0)
            icon, ink = LOOKS[band.result]
            self.matrix.addLayout(row(Icon(icon, ink), Label(band.result.title(), "strong"), None), 2 * index, 1)
            meaning = Label("{}. {}.".format(*meanings[band.result]), "small", True)
            meaning.setContentsMargins(0, 0, 0, 4)
            self.matrix.addWidget(meaning, 2 * index + 1, 1)
