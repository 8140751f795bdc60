"""One forecast laid out: its headline figures, the drain against the target, and each character's part."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import ceil

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ebbtide.forecast import wording
from ebbtide.forecast.results import Forecast, share
from ebbtide.forecast.wording import plus_or_minus
from ebbtide.model.character import POOLS
from ebbtide.model.state import State
from ebbtide.moves.odds import percent
from ebbtide_gui.panels.forecast.habits import HabitsView
from ebbtide_gui.panels.forecast.meters import Cell, Figure, Meters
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
_ERROR = "± is the sampling error, 19 times in 20. More fights make it smaller."


class Headline(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.win = Figure("Win", f"Every enemy is defeated. {_ERROR}")
        self.down = Figure("Anyone down", f"At least one character falls to 0 HP. {_ERROR}")
        self.rounds = Figure("Rounds", f"The mean length of the fight. {_ERROR}")
        self.drain = Figure("Drain", f"{meaning('drain')} This is the mean. {_ERROR}")
        self.setLayout(Wrap((self.win, 1, 66), (self.down, 1, 84), (self.rounds, 1, 56), (self.drain, 1, 56)))

    def show_forecast(self, forecast: Forecast) -> None:
        self.win.say(percent(forecast.win_rate), plus_or_minus(forecast.error(forecast.win_rate)))
        self.down.say(percent(forecast.down_rate), plus_or_minus(forecast.error(forecast.down_rate)))
        self.rounds.say(f"{forecast.mean_rounds:.1f}", f"±{max(0.01, forecast.rounds_error):.2f}")
        self.drain.say(percent(forecast.mean_drain), plus_or_minus(forecast.drain_error))


class ForecastView(QWidget):
    # A fight is wanted round by round: a bad one, or else a typical one.
    tell = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.forecast: Forecast | None = None
        self.headline = Headline()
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
        top = column(self.headline, self.stalemates, self.verdict, self.chart, stories, self.left_out, spacing=6)
        fates = column(heading("Points spent"), self.fates, spacing=2)
        self.setLayout(column(top, self.why, fates, self.habits, model, None, spacing=14))
        self.habits.hide()

    def show_spending(self, state: State, spending: Spending) -> None:
        self.habits.setVisible(spending.log is not None)
        if spending.log:
            self.habits.show_learned(state, spending.log.learned())

    def show_forecast(self, forecast: Forecast) -> None:
        self.forecast = forecast
        self.headline.show_forecast(forecast)
        self.stalemates.say(wording.stalemates(forecast))
        self.left_out.say(wording.left_out(forecast))
        self.why.show_forecast(forecast)
        verdict = f"{wording.against_band(forecast).capitalize()}."
        if not forecast.is_deadly():
            verdict += f" {percent(forecast.in_band_rate)} of fights land in it."
        self.verdict.setText(verdict)
        restyle(self.verdict, "accent" if forecast.is_on_target() else "warning")
        self.chart.draw(partial(_draw_drain, forecast), verdict)
        headings = [*((pool.title(), pool) for pool in POOLS), ("Drain", "dim"), ("Down", "dim")]
        self.fates.show_rows(headings, list(_rows(forecast)))


def _rows(forecast: Forecast) -> Iterator[tuple[str, list[Cell]]]:
    for fate in forecast.fates:
        pools = [
            Cell(f"{fate.spent[pool]:.1f}", f"/{most}", share(fate.spent[pool], most), pool)
            for pool, most in fate.maxima.items()
        ]
        yield fate.name, [*pools, Cell(percent(fate.drain), share=fate.drain), _down(fate.down_rate)]
    pools = [Cell(percent(drain), share=drain, fill=pool) for pool, drain in forecast.pool_drain.items()]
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
