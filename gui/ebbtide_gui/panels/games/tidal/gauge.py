"""Drain so far against the target band, and what the party's level calls for."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ebbtide.model.state import State
from ebbtide.views.tidal.difficulty import drain_so_far, fight_reading, reading
from ebbtide_gui.panels.games.game import FightPart
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import column, row
from ebbtide_gui.widgets.painting import paint_box
from ebbtide_gui.widgets.terms import Term, explain
from ebbtide_gui.widgets.text import Elided, Label
from ebbtide_gui.widgets.theme import colour, px


class DrainGauge(FightPart):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.caption, self.figure, self.target = Term("Drain", "dim", "drain"), Label(role="strong"), Elided(role="dim")
        self.figure.setFixedWidth(px(38))
        self.bar, self.advice = _Bar(), Elided(role="small")
        self.forecast = Button("From here", self._forecast, "quiet", tip="Forecast from here", icon="chart-bell-curve")
        self.forecast.fold(True)
        line = row(self.caption, self.figure, (self.bar, 1), self.target, self.forecast, spacing=4)
        self.setLayout(column(line, self.advice, spacing=0, margins=(10, 0, 0, 0)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_state(self, state: State) -> None:
        live, fight = reading(state), state.fight
        advice = f"The party reads {live.level.title()}: {live.scaling.cause}. {live.advice}"
        for part in (self.caption, self.figure, self.bar, self.target, self.forecast):
            part.setVisible(fight is not None)
        explain(self.advice, "level", first=advice)
        if fight:
            drain, read = drain_so_far(state, fight), fight_reading(state, fight)
            self.figure.setText(f"{drain:.0f}%")
            # The party's level is news once it has moved. It gets no line of its own, which would shift every row.
            moved = read.level != live.level
            band, level = f"{read.drain[0]}–{read.drain[1]}%", read.level.title()
            self.target.setText(f"{band} · now {live.level.title()}" if moved else f"{level}: target {band}")
            why = f"{level}, because {read.scaling.cause}. Enemies: {read.changes}." + f"\n{advice}" * moved
            explain(self.target, "level", "band", first=why)
            self.bar.show_drain(drain, *read.drain)
        self.advice.say("" if fight else advice)

    def _forecast(self) -> None:
        from ebbtide_gui.panels.forecast.live import show_live_forecast

        show_live_forecast(self.controller, self)


class _Bar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Drain against the target")
        explain(self, "drain", "band")
        self.setFixedHeight(px(16))
        self.setMinimumWidth(px(20))
        self.shown = (0.0, 0, 0)

    def show_drain(self, drain: float, low: int, high: int) -> None:
        if self.shown != (drain, low, high):
            self.shown = (drain, low, high)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        drain, low, high = self.shown
        painter, scale = QPainter(self), self.width() / max(60, high + 10, drain)
        top, height = (self.height() - px(10)) / 2, px(10)
        paint_box(painter, QRectF(0, top, self.width(), height), height / 2, "track")
        painter.fillRect(QRectF(low * scale, top, (high - low) * scale, height), colour("band"))
        if drain:
            paint_box(
                painter,
                QRectF(0, top, max(height, drain * scale), height),
                height / 2,
                "warning" if drain > high else "accent",
            )
        for edge in (low, high):
            painter.fillRect(QRectF(round(edge * scale), 0, 1, self.height()), colour("dim"))
