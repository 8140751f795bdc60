"""One forecast laid out: its headline figures, the drain against the target, and each character's part."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import ceil

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ebbtide.forecast import wording
from ebbtide.forecast.results import Forecast, share
from ebbtide.model.state import State
from ebbtide.moves.odds import percent
from ebbtide_gui.panels.forecast.fold import Fold
from ebbtide_gui.panels.forecast.habits import HabitsView
from ebbtide_gui.panels.forecast.meters import Cell, Figure, Meters, ink_of
from ebbtide_gui.panels.forecast.spending import Spending
from ebbtide_gui.panels.forecast.why import WhyView
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.chart import Chart
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import column
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.terms import explain, meaning
from ebbtide_gui.widgets.text import Label, heading, restyle
from ebbtide_gui.widgets.theme import px

_MOST_BARS = 60
_WORRYING = 0.25


class Headline(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.win = Figure("Win", "Every enemy is defeated.")
        self.down = Figure("Anyone down", "At least one character falls to 0 HP.")
        self.rounds = Figure("Rounds", "The mean length of the fight.")
        self.drain = Figure("Drain", f"{meaning('drain')} This is the mean.")
        self.setLayout(Wrap((self.win, 1, 66), (self.down, 1, 84), (self.rounds, 1, 56), (self.drain, 1, 56)))

    def show_forecast(self, forecast: Forecast) -> None:
        self.win.say(percent(forecast.win_rate))
        self.down.say(percent(forecast.down_rate))
        self.rounds.say(f"{forecast.mean_rounds:.1f}")
        self.drain.say(percent(forecast.mean_drain))


class ForecastView(QWidget):
    # A fight is wanted round by round: a bad one, or else a typical one.
    tell = Signal(bool)

    def __init__(self, how_many: QWidget) -> None:
        super().__init__()
        self.forecast: Forecast | None = None
        self.lead, self.headline = Label(role="strong", wrap=True), Headline()
        self._sure, self._spent = Label(role="small", wrap=True), heading("")
        self.verdict, self.stalemates = Label(wrap=True), Label(role="warning", wrap=True)
        explain(self.verdict, "drain", "band")
        self.left_out = Label(role="small", wrap=True)
        self.chart = Chart("Drain against the target", 92)
        self.chart.setFixedHeight(px(104))
        stories = Flow(
            Button("Show me a bad one", partial(self.tell.emit, True), "small", icon="skull-outline"),
            Button("A typical one", partial(self.tell.emit, False), "small", icon="book-open-variant"),
        )
        self.why, self.habits = WhyView(), HabitsView()
        self.fates = Meters("Points spent and chance to go down, by character")
        model = Label(f"{wording.A_MODEL} {wording.NEVER_PLAYED}", "small", wrap=True)
        sure = Fold("How sure is this?", self._sure, how_many)
        top = column(
            self.lead, self.headline, self.stalemates, self.verdict, self.chart, stories, self.left_out, spacing=6
        )
        fates = column(self._spent, self.fates, spacing=2)
        self.setLayout(column(top, self.why, fates, self.habits, model, sure, None, spacing=14))
        self.habits.hide()

    def show_spending(self, state: State, spending: Spending) -> None:
        self.habits.setVisible(spending.log is not None)
        if spending.log:
            self.habits.show_learned(state, spending.log.learned())

    def show_forecast(self, forecast: Forecast) -> None:
        self.forecast = forecast
        self.lead.setText(wording.lead(forecast))
        self._sure.setText(wording.how_sure(forecast))
        self._spent.setText(f"{forecast.unit}s spent".upper())
        self.headline.show_forecast(forecast)
        self.stalemates.say(wording.stalemates(forecast))
        self.left_out.say(f"{wording.used_up(forecast)} {wording.left_out(forecast)}".strip())
        self.why.show_forecast(forecast)
        verdict = f"{wording.against_band(forecast).capitalize()}."
        if not forecast.is_deadly():
            verdict += f" {percent(forecast.in_band_rate)} of fights land in it."
        self.verdict.setText(verdict)
        restyle(self.verdict, "accent" if forecast.is_on_target() else "warning")
        self.chart.draw(partial(_draw_drain, forecast), verdict)
        headings = [*((pool.title(), ink_of(pool)) for pool in forecast.pool_drain), ("Drain", "dim"), ("Down", "dim")]
        self.fates.show_rows(headings, list(_rows(forecast)))


def _rows(forecast: Forecast) -> Iterator[tuple[str, list[Cell]]]:
    for fate in forecast.fates:
        pools = [
            Cell(f"{fate.spent[pool]:.1f}", f"/{most}", share(fate.spent[pool], most), ink_of(pool))
            for pool, most in fate.maxima.items()
        ]
        yield fate.name, [*pools, Cell(percent(fate.drain), share=fate.drain), _down(fate.down_rate)]
    pools = [Cell(percent(drain), share=drain, fill=ink_of(pool)) for pool, drain in forecast.pool_drain.items()]
    total = share(sum(sum(fate.spent.values()) for fate in forecast.fates), forecast.capacity)
    yield "Party", [*pools, Cell(percent(total), share=total), _down(forecast.down_rate)]


def _down(rate: float) -> Cell:
    return Cell(percent(rate), share=rate, fill="danger", ink="danger" if rate >= _WORRYING else "text")


def _draw_drain(forecast: Forecast, chart: Chart) -> None:
    """Each bar is a whole number of points wide, or the bars would comb."""
    band, point = forecast.band, share(100, forecast.capacity)
    right = 10 * ceil(10 * max(forecast.drain_at(0.999), band.high) + 0.5)
    points_wide = max(1, ceil(right / point / _MOST_BARS)) if point else 1
    bars: Counter[float] = Counter()
    for points, fights in forecast.drains.items():
        bars[(points - points % points_wide + (points_wide - 1) / 2) * point] += fights
    top, mean, width = max(bars.values()), 100 * forecast.mean_drain, points_wide * point or 1
    chart.band(100 * band.low, 100 * band.high)
    roles = ["disabled" if band.miss(middle / 100) else "accent" for middle in bars]
    chart.bars(list(bars), list(bars.values()), roles, 0.82 * width)
    chart.line([mean, mean], [0, top * 1.04], "text", dashed=True)
    chart.note(50 * (band.low + band.high), top * 1.45, "target", "accent", anchor=(0.5, 0))
    ticks = [(tick, f"{tick}%") for tick in range(0, min(right, 100) + 1, 10 if right <= 70 else 20)]
    chart.axes((-0.04 * right, 1.05 * right), (0, top * 1.45), ticks, [])
