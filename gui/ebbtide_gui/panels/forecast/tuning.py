"""Auto-tune's proposals, each with its forecast and a button that applies it, under what the GM has locked."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ebbtide.forecast import wording
from ebbtide.forecast.results import Forecast
from ebbtide.forecast.tune import Proposal, Tuning
from ebbtide.forecast.tweaks import dials
from ebbtide.moves.odds import percent
from ebbtide_gui.panels.forecast.runner import Runner, Work
from ebbtide_gui.panels.forecast.view import Headline
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import CheckField
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import clear, column, frame, scrolling
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Label, heading, restyle, shortened
from ebbtide_gui.widgets.theme import px

_COPIES = "New numbers go on a copy of the enemy or power, tagged “tuned”, so no other encounter changes."


class TuningDialog(Dialog):
    """`limit` is the most chance of defeat, in percent. `locked` is the panel's own set, so that it outlasts this."""

    def __init__(
        self,
        controller: Controller,
        parent: QWidget,
        encounter: int,
        limit: int,
        locked: set[str],
        tune: Callable[..., Work],
    ) -> None:
        super().__init__(parent, "Auto-tune", "tune")
        self.controller, self._limit, self._locked, self._tune = controller, limit, locked, tune
        self.runner = Runner(self)
        self.summary, self._cards, locks = Label(wrap=True), column(), Flow(spacing=10)
        for dial in dials(controller.state, controller.state.encounters[encounter]):
            lock = CheckField(shortened(dial.name, 44), f"Lock {dial.name}")
            lock.setChecked(dial.key in locked)
            lock.committed.connect(partial(self._lock, dial.key))
            locks.addWidget(lock)
        page = column(heading("Lock what must not change"), locks, self.summary, self._cards, None)
        self.body.addWidget(scrolling(page))
        self.footer.insertWidget(0, self.runner.bar, 4)
        self._close = self.add_buttons(close="Close")
        restyle(self._close, "")
        room = parent.window().size().expandedTo(self.minimumSize())
        self.resize(px(820), min(px(580), max(px(400), room.height() - 40)))
        self.runner.came.connect(partial(self._show, is_last=False))
        self.runner.finished.connect(self._show)
        self.runner.refused.connect(self.summary.setText)
        self.runner.stopped.connect(self.reject)
        self._ask()

    def _lock(self, key: str, is_locked: bool) -> None:
        (self._locked.add if is_locked else self._locked.discard)(key)
        self._ask()

    def _ask(self) -> None:
        locked = frozenset(self._locked)
        self.summary.setText("Trying changes…")
        clear(self._cards)
        self.runner.ask(locked, self._tune(locked=locked), in_parts=True)

    def _show(self, tuning: Tuning, is_last: bool = True) -> None:
        goal = f"the target of {tuning.forecast.band} with defeat at {self._limit}% or less"
        if not is_last:
            self.summary.setText("Still trying. These come nearest so far." if tuning.proposals else "Trying changes…")
        elif tuning.fits:
            self.summary.setText(f"Nothing needs changing: the drain is within {goal}.")
        elif not tuning.proposals:
            advice = "Unlock something, or try" if self._locked else "Try"
            self.summary.setText(f"No small change reaches {goal}, or comes any nearer. {advice} other enemies.")
        elif tuning.proposals[0].fits:
            which = "Each of these" if len(tuning.proposals) > 1 else "This"
            self.summary.setText(f"{which} brings the drain into {goal}, checked on fresh dice. Undo takes it back.")
        else:
            self.summary.setText(f"No small change reaches {goal}. These come nearest.")
        clear(self._cards)
        self._add_card("As it is now", tuning.forecast, None)
        for number, proposal in enumerate(tuning.proposals, 1):
            button = Button(
                "Apply", partial(self._apply, tuning, proposal), "suggested" if proposal.fits else "", icon="check"
            )
            button.setAccessibleName(f"Apply proposal {number}")
            self._add_card("\n".join(proposal.draft.changes), proposal.forecast, button)
            self.setTabOrder(button, self._close)
        if any(proposal.draft.hp or proposal.draft.powers for proposal in tuning.proposals):
            self._cards.addWidget(Label(_COPIES, "small", wrap=True))

    def _add_card(self, title: str, forecast: Forecast, button: Button | None) -> None:
        headline, limit = Headline(), self._limit / 100
        headline.show_forecast(forecast)
        verdict = wording.against_band(forecast, limit).capitalize()
        if not forecast.is_deadly(limit):
            verdict += f" · defeat {percent(forecast.risk)}"
        words = column(
            None,
            Label(title, "strong", wrap=True),
            Label(verdict, "dim" if forecast.is_on_target(limit) else "warning", wrap=True),
            None,
            spacing=2,
        )
        figures = Wrap(
            (words, 3, 240), (headline, 1, 300), (column(None, *[button] * bool(button), None), 0, 84), spacing=12
        )
        card = frame(column(figures, margins=(12, 8, 12, 8)), "card" if button else "")
        self._cards.addWidget(card)
        card.show()

    def _apply(self, tuning: Tuning, proposal: Proposal) -> None:
        if self.attempt(lambda: self.controller.begin(tuning.applying(proposal, self.controller.state))):
            self.accept()
