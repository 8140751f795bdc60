"""Between fights, where no plan takes the room: how the last one went, and what can be started."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from ebbtide.model.state import State
from ebbtide.moves.move import call
from ebbtide_gui.dialogs import openers
from ebbtide_gui.dialogs.split_party import SplitPartyDialog
from ebbtide_gui.panels.summaries import encounter_summary
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.keyed_list import KeyedList, Line
from ebbtide_gui.widgets.layout import card, column, row, scrolling
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px

if TYPE_CHECKING:
    from ebbtide_gui.panels.forecast.aftermath import AftermathCard

LISTED = 30


class BetweenFights(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.encounters = KeyedList("Prepared encounters")
        self.encounters.chosen.connect(self._start)
        self.advice = Label(
            "Nothing is prepared yet. Take an adventure or an encounter, build one in Prep, or add enemies as you go.",
            "dim",
            wrap=True,
        )
        self.review = Button("How the last fight went", self._review)
        self._at_launch = controller.state.party.aftermath
        self.split = Button("Split the party…", lambda: SplitPartyDialog(controller, self).open())
        self.keep = Button("Keep an enemy in the bestiary", partial(controller.play, call("bestiary keep")))
        self.ready = Button("Ready encounters…", partial(openers.ready_encounters, controller, self))
        self.adventure = Button("Starter adventure…", partial(openers.adventure, controller, self))
        buttons = Flow(
            self.adventure,
            self.ready,
            Button("Prepare an encounter", partial(controller.show, "Prep")),
            Button("Unprepared fight", partial(controller.play, call("improvise"))),
            self.split,
            self.keep,
            self.review,
        )
        self.last = column()
        self.aftermath: AftermathCard | None = None
        prepared = card("Prepared encounters", self.advice, buttons, self.encounters, None)
        self._cards = row((prepared, 1), (self.last, 0), spacing=12)
        self.setLayout(column(scrolling(self._cards)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._reflow()

    def _reflow(self) -> None:
        if self.aftermath:
            self.aftermath.gauge.setVisible(self.width() >= px(480))
        ways = QBoxLayout.Direction
        self._cards.setDirection(ways.LeftToRight if self.width() >= px(800) else ways.BottomToTop)

    def show_state(self, state: State) -> None:
        planned = [step.encounter for step in state.party.day_plan if step.encounter]
        keys = list(dict.fromkeys([*planned, *sorted(state.encounters, reverse=True)]))[:LISTED]
        listed = sorted((state.encounters[key] for key in keys), key=lambda one: one.id in state.party.played)
        paused = [
            Line(key, one.fight.name, "", f"Paused in round {one.fight.round}", "Resume", "warning")
            for key, one in sorted(state.party.paused.items())
        ]
        self.encounters.show_lines(
            paused + [Line(one.id, one.name, "", encounter_summary(state, one), "Start", "accent") for one in listed]
        )
        self.encounters.fit(LISTED)
        self.advice.setVisible(not state.encounters and not paused)
        self.adventure.setVisible(not state.encounters)
        self.ready.setVisible(not state.encounters)
        self.split.setVisible(len(state.present) > 1)
        self.keep.setVisible(not self.controller.previews.barred(call("bestiary keep")))
        wanted = state.party.aftermath is not None
        # The card runs a forecast, which a launch should not wait for: an earlier evening's fight is a click away.
        if wanted and self.aftermath is None and state.party.aftermath != self._at_launch:
            self._make_aftermath()
        self.review.setVisible(wanted and self.aftermath is None)
        if self.aftermath:
            self.aftermath.setVisible(wanted)
            self.aftermath.refresh()

    def _make_aftermath(self) -> None:
        from ebbtide_gui.panels.forecast.aftermath import AftermathCard

        self.aftermath = AftermathCard(self.controller)
        self.last.addWidget(self.aftermath)
        self.last.addStretch()
        self._reflow()

    def _review(self) -> None:
        self._make_aftermath()
        self.show_state(self.controller.state)

    def _start(self, line: Line) -> None:
        is_paused = line.id in self.controller.state.party.paused
        self.controller.play(call("resume", fight=line.id) if is_paused else call("start", encounter=line.id))
