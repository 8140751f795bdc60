"""A finished fight's real drain, beside what was forecast and what was aimed at."""

from functools import partial
from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ebbtide import Refusal
from ebbtide.forecast.games import enemies_roll
from ebbtide.forecast.progress import Watch
from ebbtide.forecast.results import Band, Forecast, band_of, share
from ebbtide.model.fight import Aftermath
from ebbtide.model.names import counted
from ebbtide.moves.odds import percent
from ebbtide_gui.panels.forecast.meters import Figure
from ebbtide_gui.panels.forecast.runner import SEED, Runner
from ebbtide_gui.panels.forecast.spending import TableLog, table_log
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.layout import column, frame, row
from ebbtide_gui.widgets.painting import RIGHT, paint_bar, paint_box, paint_text
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.terms import meaning
from ebbtide_gui.widgets.text import Elided, Label
from ebbtide_gui.widgets.theme import font, px
from ebbtide_gui.widgets.workspace import Workspace


class AftermathCard(Workspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._shown: Aftermath | None = None
        self.runner = Runner(self)
        self.title, self.ending = Elided(role="strong"), Label(role="dim")
        self.real, self.target = Figure("Real drain", meaning("drain")), Figure("Target", meaning("band"))
        self.forecast = Figure("Forecast", "For the party as it began the fight")
        self.gauge, self.note = Gauge(), Label(role="small", wrap=True)
        figures = Wrap(self.real, self.forecast, self.target, (self.gauge, 1, 170), spacing=20)
        self.drain = frame(column(figures, self.note, spacing=4))
        inside = column(row(self.title, self.ending, None, self.runner.bar), self.drain, margins=(14, 12, 14, 12))
        self.setLayout(column(frame(inside, "card")))
        self.runner.finished.connect(self._show)
        self.runner.refused.connect(self._refuse)
        self.runner.stopped.connect(self._stopped)

    def refresh(self) -> None:
        state, aftermath = self.controller.state, self.controller.state.party.aftermath
        # A fight that was played under other games is not measured as these would.
        measured = bool(aftermath and bool(aftermath.scaling.level) == enemies_roll(state))
        self.drain.setVisible(measured)
        self.title.setText(aftermath.name if aftermath else "No fight has ended yet.")
        rounds = counted(aftermath.rounds, "round") if aftermath else ""
        self.ending.setText((aftermath and (f"won in {rounds}" if aftermath.won else f"ended after {rounds}")) or "")
        if aftermath is None or not measured:
            self._shown = None
            self.runner.drop()
            return
        drain, band = share(aftermath.drained, aftermath.capacity), band_of(state.rules, aftermath.scaling)
        unit = "point" if aftermath.scaling.level else "rank"
        self.real.say(percent(drain), f"{aftermath.drained} of {counted(aftermath.capacity, unit)}")
        self.target.say(str(band), (aftermath.scaling.level or "").title())
        self.gauge.show_drain(drain, band)
        if aftermath != self._shown:
            self._shown = aftermath
            self._ask(aftermath)

    def _ask(self, aftermath: Aftermath) -> None:
        self.runner.drop()
        self._refuse("")
        self.runner.ask(aftermath, partial(_as_it_was_forecast, table_log(self.controller), aftermath))

    def _show(self, seen: tuple[Forecast, Band, bool]) -> None:
        forecast, usual, by_habit = seen
        self.forecast.say(percent(forecast.mean_drain), f"{forecast.mean_rounds:.1f} rounds")
        self.gauge.show_forecast(forecast.mean_drain)
        spending = "this table's habits" if by_habit else "typical spending"
        self.note.say(f"In the model, four fights in five drain {usual}, with {spending}.")

    def _refuse(self, reason: str) -> None:
        self.forecast.say("–")
        self.gauge.show_forecast(None)
        self.note.setText(reason)

    def _stopped(self) -> None:
        self._refuse("The forecast was stopped.")


class Gauge(QWidget):
    """The real drain and the forecast as two bars, with the target behind both."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Real and forecast drain against the target")
        self.setMinimumSize(px(170), px(56))
        self._drain, self._band = 0.0, Band(0, 0)
        self._forecast: float | None = None

    def show_drain(self, drain: float, band: Band) -> None:
        self._drain, self._band = drain, band
        self.update()

    def show_forecast(self, drain: float | None) -> None:
        self._forecast = drain
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, left, band = QPainter(self), px(58), self._band
        full = ceil(10 * max(self._drain, self._forecast or 0, band.high) + 0.5) / 10
        width = self.width() - left
        target = QRectF(left + width * band.low / full, 0, width * (band.high - band.low) / full, px(56))
        paint_box(painter, target, 4, "selected", "band")
        paint_text(painter, target.adjusted(px(4), px(2), px(40), -px(40)), "target", "accent", font("tiny"))
        for top, name, drain, fill in ((22, "Real", self._drain, "accent"), (40, "Forecast", self._forecast, "dim")):
            if drain is not None:
                paint_text(painter, QRectF(0, px(top), left - px(8), px(8)), name, "dim", font("tiny"), RIGHT)
                paint_bar(painter, QRectF(left, px(top), width, px(8)), drain / full, fill)


def _as_it_was_forecast(log: TableLog, aftermath: Aftermath, watch: Watch) -> tuple[Forecast, Band, bool]:
    from ebbtide.forecast.hindsight import look_back, usual_drain

    fights = log.fights(watch)
    if not fights or fights[-1].aftermath.fight != aftermath.fight:
        raise Refusal("The log does not reach back to the start of this fight, so it has no forecast.")
    seen = look_back(fights, seed=SEED, watch=watch)
    if seen.forecast is None:
        raise Refusal(seen.why_not)
    return seen.forecast, usual_drain(seen.forecast), seen.by_habit
