"""Drain so far against the target band, and what the party's level calls for."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ebbtide.model.state import State
from ebbtide.views.tidal.difficulty import drain_so_far, fight_reading, reading
from ebbtide_gui.panels.games.game import FightPart
from ebbtide_gui.widgets.layout import column, row
from ebbtide_gui.widgets.painting import paint_box
from ebbtide_gui.widgets.text import Elided, Label
from ebbtide_gui.widgets.theme import colour, px


class DrainGauge(FightPart):
    def __init__(self) -> None:
        super().__init__()
        self.caption, self.figure, self.target = Label("Drain so far", "dim"), Label(role="strong"), Label(role="dim")
        self.figure.setFixedWidth(px(40))
        self.bar, self.advice = _Bar(), Elided(role="dim")
        self.setLayout(column(row(self.caption, self.figure, (self.bar, 1), self.target), self.advice, spacing=4))

    def show_state(self, state: State) -> None:
        live = reading(state)
        self.advice.setText(f"The party reads {live.level.title()}: {live.scaling.cause}. {live.advice}")
        fight = state.fight
        for part in (self.caption, self.figure, self.bar, self.target):
            part.setVisible(fight is not None)
        if fight:
            drain, (low, high) = drain_so_far(state, fight), fight_reading(state, fight).drain
            self.figure.setText(f"{drain:.0f}%")
            self.target.setText(f"target {low}–{high}%")
            self.bar.show_drain(drain, low, high)


class _Bar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Drain against the target")
        self.setFixedHeight(px(16))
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
