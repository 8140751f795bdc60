"""A new campaign's four first steps. Each is a button that does it, and ticks itself however it gets done."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ebbtide.moves.move import call
from ebbtide.moves.questions import Choice
from ebbtide_gui.dialogs import openers
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.shell.guide.progress import Progress
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import row
from ebbtide_gui.widgets.terms import meaning
from ebbtide_gui.widgets.text import Elided, heading, restyle, tooltip
from ebbtide_gui.widgets.theme import px

_ADVICE = (
    "Names are enough to begin with.",
    "Take a ready one, or build your own in Prep.",
    "Type the players' dice, or have them rolled.",
    "A page for each player, to play from with a pencil.",
    "That is the whole round. F1 opens the rule book.",
)
_INITIATIVE = "Type each initiative total, or press R to have them rolled."
_FIGHTING = "Click a row, then a move at the right. Space passes the turn."


class Checklist(QWidget):
    def __init__(self, controller: Controller, progress: Progress, close: Callable[[], object]) -> None:
        super().__init__()
        self.controller, self.progress = controller, progress
        self.steps = [
            Button(text, action, icon="circle-outline")
            for text, action in (
                ("Add the party", lambda: openers.new_party(controller, self)),
                ("Pick an encounter", lambda: openers.ready_encounters(controller, self)),
                ("Run it", self._run),
                ("Print the sheets", lambda: openers.print_pages(controller, self)),
            )
        ]
        self.title, self.advice = heading("First steps"), Elided()
        self.leave = Button("Hide", close, "quiet", tip="Help → First steps brings it back")
        self.setLayout(row(self.title, *self.steps, (self.advice, 100), None, self.leave))
        controller.changed.connect(self.refresh)
        controller.asked.connect(self.refresh)
        controller.printed.connect(self._printed)
        self.refresh()

    def done(self) -> list[bool]:
        state = self.controller.state
        fought = bool(state.fight or state.party.aftermath or state.party.played or state.party.paused)
        ready = any(one.squads for one in state.encounters.values())
        return [bool(state.characters), ready or fought, fought, self.progress.mark == "printed"]

    def refresh(self) -> None:
        done, state = self.done(), self.controller.state
        due = [*done, False].index(False)
        nobody = "" if state.characters else "Add the party first."
        bars = ("", "", nobody or ("" if done[1] else "Pick an encounter first."), nobody)
        for index, (button, ticked, barred) in enumerate(zip(self.steps, done, bars, strict=True)):
            button.icon_name = "check-circle" if ticked else f"numeric-{index + 1}-circle-outline"
            button.setAccessibleDescription("Done" if ticked else "To do")
            button.bar(barred, _ADVICE[index])
            restyle(button, "suggested" if index == due and not state.fight else "quiet")
            button.update()
        self.advice.setText(self._advice(due))
        self.advice.setToolTip(tooltip(self.advice.text()))
        self.leave.relabel("Done" if all(done) else "Hide")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.title.setVisible(self.width() > px(720))
        self.advice.setVisible(self.width() > px(940))

    def _advice(self, due: int) -> str:
        state, pending = self.controller.state, self.controller.pending
        if pending and pending.call.move == "start":
            asked = pending.attempt.questions
            return meaning("level") if any(isinstance(one, Choice) for one in asked) else _INITIATIVE
        return _FIGHTING if state.fight and due == len(self.steps) - 1 else _ADVICE[due]

    def _run(self) -> None:
        state = self.controller.state
        self.controller.show("Play")
        if not state.fight and not self.controller.pending:
            ready = [key for key, one in state.encounters.items() if one.squads]
            self.controller.play(call("start", encounter=max(ready)) if ready else call("improvise"))

    def _printed(self) -> None:
        self.progress.keep("checklist", "printed")
        self.refresh()
