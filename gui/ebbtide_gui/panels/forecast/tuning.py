"""Auto-tune's proposals, each with its forecast and a button that applies it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ebbtide.forecast import wording
from ebbtide.forecast.results import Forecast
from ebbtide.forecast.tune import Proposal, Tuning, auto_tune
from ebbtide.model.fight import Level
from ebbtide.moves.odds import percent
from ebbtide_gui.panels.forecast.runner import SEED, Runner
from ebbtide_gui.panels.forecast.view import Headline
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.layout import column, frame, row
from ebbtide_gui.widgets.text import Label, restyle
from ebbtide_gui.widgets.theme import px


class TuningDialog(Dialog):
    """`limit` is the most chance of defeat, in percent."""

    def __init__(
        self,
        controller: Controller,
        parent: QWidget,
        encounter: int,
        limit: int,
        style: str,
        rested: bool,
        level: Level | None,
    ) -> None:
        super().__init__(parent, "Auto-tune")
        self.controller, self._limit = controller, limit
        self.runner = Runner(self)
        self.summary = Label("Trying changes…", wrap=True)
        self.body.addWidget(self.summary)
        self.body.addWidget(self.runner.bar)
        self.setFixedWidth(px(820))
        self._close = self.add_buttons(close="Close")
        restyle(self._close, "")
        self.runner.finished.connect(self._show)
        self.runner.refused.connect(self.summary.setText)
        self.runner.stopped.connect(self.reject)
        self.runner.ask(
            encounter,
            partial(
                auto_tune,
                controller.state,
                encounter,
                defeat_limit=limit / 100,
                seed=SEED,
                style=style,
                rested=rested,
                level=level,
            ),
        )

    def _show(self, tuning: Tuning) -> None:
        goal = f"the target of {tuning.forecast.band} with defeat at {self._limit}% or less"
        if tuning.fits:
            self.summary.setText(f"Nothing needs changing: the drain is within {goal}.")
        elif not tuning.proposals:
            self.summary.setText(f"No small change reaches {goal}, or comes any nearer. Try other enemies.")
        elif tuning.proposals[0].fits:
            self.summary.setText(f"Each of these brings the drain into {goal}. Undo takes it back.")
        else:
            self.summary.setText(f"No small change reaches {goal}. These come nearest.")
        self._add_card("As it is now", tuning.forecast, None)
        for number, proposal in enumerate(tuning.proposals, 1):
            button = Button("Apply", partial(self._apply, tuning, proposal), "primary" if proposal.fits else "")
            button.setAccessibleName(f"Apply proposal {number}")
            self._add_card("\n".join(proposal.draft.changes), proposal.forecast, button)
            self.setTabOrder(button, self._close)
        if any(proposal.draft.hp for proposal in tuning.proposals):
            copies = "New HP goes on a copy of the enemy, tagged “tuned”, so no other encounter changes."
            self.body.addWidget(Label(copies, "small", wrap=True))
        for child in self.findChildren(QWidget):
            if child.parent() is self and child not in (self.problem, self.runner.bar):
                child.show()
        middle = self.geometry().center()
        self.resize(self.width(), self.heightForWidth(self.width()))
        self.move(self.pos() + middle - self.geometry().center())

    def _add_card(self, title: str, forecast: Forecast, button: Button | None) -> None:
        headline, missed = Headline(), forecast.band.miss(forecast.mean_drain)
        headline.show_forecast(forecast)
        headline.setFixedWidth(px(380))
        unwon = percent(forecast.defeat_rate + forecast.stalemate_rate)
        verdict = f"{wording.against_band(forecast).capitalize()} · defeat {unwon}"
        words = column(
            None,
            Label(title, "strong", wrap=True),
            Label(verdict, "warning" if missed else "dim", wrap=True),
            None,
            spacing=2,
        )
        action = frame(row(button))
        action.setFixedWidth(px(66))
        self.body.addWidget(
            frame(row((words, 1), headline, action, spacing=12, margins=(12, 8, 12, 8)), "card" if button else "")
        )

    def _apply(self, tuning: Tuning, proposal: Proposal) -> None:
        if self.attempt(lambda: self.controller.begin(tuning.applying(proposal, self.controller.state))):
            self.accept()
