"""Auto-tune's proposals, each with its forecast and a button that applies it, under what the GM has locked."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ebbtide.forecast import wording
from ebbtide.forecast.levers import levers_of
from ebbtide.forecast.results import Forecast
from ebbtide.forecast.tune import Proposal, Tuning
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


class TuningDialog(Dialog):
    """`locked` is the panel's own set, so that it outlasts this."""

    def __init__(
        self,
        controller: Controller,
        parent: QWidget,
        encounter: int,
        locked: set[str],
        tune: Callable[..., Work],
    ) -> None:
        super().__init__(parent, "Auto-tune", "tune")
        self.controller, self._locked, self._tune = controller, locked, tune
        self.runner = Runner(self)
        self.summary, self._cards, locks = Label(wrap=True), column(), Flow(spacing=10)
        self._scaling, keys_by_name = Label(role="small", wrap=True), defaultdict[str, set[str]](set)
        for lever in levers_of(controller.state, controller.state.encounters[encounter]):
            keys_by_name[lever.name].add(lever.key)
        for name, keys in keys_by_name.items():
            lock = CheckField(shortened(name, 44), f"Lock {name}")
            lock.setChecked(keys <= locked)
            lock.committed.connect(partial(self._lock, keys))
            locks.addWidget(lock)
        page = column(self.summary, self._cards, self._scaling, heading("Lock what must not change"), locks, None)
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

    def _lock(self, keys: set[str], is_locked: bool) -> None:
        (self._locked.update if is_locked else self._locked.difference_update)(keys)
        self._ask()

    def _ask(self) -> None:
        locked = frozenset(self._locked)
        self.summary.setText("Trying changes…")
        clear(self._cards)
        self.runner.ask(locked, self._tune(locked=locked), in_parts=True)

    def _show(self, tuning: Tuning, is_last: bool = True) -> None:
        if is_last:
            is_stuck = not (tuning.fits or any(one.fits for one in tuning.proposals))
            advice = " Unlocking something may help." if is_stuck and self._locked else ""
            self.summary.setText(wording.tuning_verdict(tuning) + advice)
        clear(self._cards)
        self._scaling.say(wording.scaling_note(tuning.forecast.scaling) if tuning.proposals else "")
        self._add_card("As it is now", tuning.forecast, None)
        for number, proposal in enumerate(tuning.proposals, 1):
            button = Button(
                "Apply", partial(self._apply, tuning, proposal), "suggested" if proposal.fits else "", icon="check"
            )
            button.setAccessibleName(f"Apply proposal {number}")
            self._add_card("\n".join(proposal.changes), proposal.forecast, button)
            self.setTabOrder(button, self._close)

    def _add_card(self, title: str, forecast: Forecast, button: Button | None) -> None:
        self._cards.addWidget(card := forecast_card(title, "", forecast, button))
        card.show()

    def _apply(self, tuning: Tuning, proposal: Proposal) -> None:
        if self.attempt(lambda: self.controller.begin(tuning.applying(proposal, self.controller.state))):
            self.accept()


def forecast_card(title: str, more: str, forecast: Forecast, button: Button | None) -> QWidget:
    """Return one version of an encounter: what it is, how it goes, and the button that takes it."""
    headline = Headline()
    headline.show_forecast(forecast)
    details = [Label(more, "small", wrap=True)] if more else []
    lead = Label(wording.lead(forecast), "dim", wrap=True)
    words = column(None, Label(title, "strong", wrap=True), *details, lead, None, spacing=2)
    action = column(None, *([button] if button else []), None)
    figures = Wrap((words, 3, 240), (headline, 1, 330), (action, 0, 84), spacing=12)
    return frame(column(figures, margins=(12, 8, 12, 8)), "card" if button else "")
