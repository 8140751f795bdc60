"""The chart of what some dice can give, and their chance of reaching a number."""

from bisect import bisect_left
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedLayout, QWidget

from ebbtide.dice.distribution import at_least, distribution, is_countable, is_quick, mean
from ebbtide.dice.expression import Dice
from ebbtide.moves.odds import percent
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.chart import Chart
from ebbtide_gui.widgets.fields import NumberField
from ebbtide_gui.widgets.layout import column, frame, row
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.waiting import GaveUp, wait_for

_MOST_BARS = 150
# What a spin box can hold.
_LARGEST = 2**31 - 1


class Spread(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._dice: Dice | None = None
        self._reached: dict[int, Fraction] = {}
        self._aim_was_set = False
        self.chart, self.summary = Chart("The chance of each total", height=190), Label(role="dim")
        self.aim, self.chance = NumberField("At least", -_LARGEST, _LARGEST, width=84), Label(role="figure")
        self.aim.setKeyboardTracking(True)
        self.aim.committed.connect(self._aimed)
        self.why_not, self.count = Label(role="dim", wrap=True), Button("Work out the odds", self._count_slowly)
        self.why_not.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.pages = QStackedLayout(self)
        self.pages.addWidget(
            frame(column(row(self.summary, None, Label("At least"), self.aim, self.chance), (self.chart, 1)))
        )
        self.pages.addWidget(frame(column(None, self.why_not, row(None, self.count, None), None)))

    def show_dice(self, dice: Dice | None) -> None:
        """Odds that would hold up the typing wait for a click."""
        self._dice, self._reached = dice, {}
        if dice and is_quick(dice):
            self._count()
            return
        self.pages.setCurrentIndex(1)
        self.count.setVisible(bool(dice and is_countable(dice)))
        if dice is None:
            self.why_not.setText("Type some dice, or click a die, to see their odds.")
        else:
            cost = "take a second or two" if is_countable(dice) else "are past the limit, but they can be rolled"
            self.why_not.setText(f"{dice.least:,} to {dice.most:,}. Their exact odds {cost}.")

    def chance_of(self, total: int) -> Fraction | None:
        """The chance of at least this total, if the odds are worked out."""
        totals = list(self._reached)
        index = bisect_left(totals, total)
        return None if not totals else self._reached[totals[index]] if index < len(totals) else Fraction()

    def _count_slowly(self) -> None:
        if dice := self._dice:
            with suppress(GaveUp):
                wait_for(self, "Working out the odds", lambda watch: distribution(dice))
                self._count()

    def _count(self) -> None:
        assert self._dice
        dice, self._reached = self._dice, at_least(self._dice)
        average = mean(dice)
        self.summary.setText(f"{dice.least:,} to {dice.most:,} · mean {float(average):,.2f}".rstrip("0").rstrip("."))
        if dice.cut_off:
            self.summary.setText(f"{self.summary.text()} · {dice.cut_off}")
        if not (self._aim_was_set and dice.least <= self.aim.value() <= dice.most):
            self.aim.show_value(max(-_LARGEST, min(_LARGEST, -(-average // 1))))
        self.pages.setCurrentIndex(0)
        self._draw()

    def _aimed(self) -> None:
        self._aim_was_set = True
        self._draw()

    def _draw(self) -> None:
        aim = self.aim.value()
        chance = self.chance_of(aim)
        if self._dice is None or chance is None:
            return
        self.chance.setText(percent(chance))
        bars, width = _bars(self._dice, aim)
        tallest = max(bars.values())
        steps = [(tallest * part, f"{tallest * part:.1%}") for part in (0.5, 1)]
        ticks = [(float(total), str(round(total))) for total in bars] if width == 1 and len(bars) <= 24 else None

        def drawing(chart: Chart) -> None:
            inks = ["accent" if total >= aim else "border" for total in bars]
            chart.bars(list(bars), list(bars.values()), inks, width * 0.8)
            chart.axes((min(bars) - width, max(bars) + width), (0, tallest * 1.08), ticks, steps)

        self.chart.draw(drawing, f"{self.summary.text()}; at least {aim}: {percent(chance)}")


def _bars(dice: Dice, aim: int) -> tuple[dict[float, float], int]:
    """The height at the middle of each bar, and how many totals one bar holds. No bar straddles the aim."""
    chances = {total: float(chance) for total, chance in distribution(dice).items()}
    # The far tails of many dice are too low to see, and would leave the chart mostly empty.
    floor = max(chances.values()) / 10_000 if len(chances) > _MOST_BARS / 2 else 0
    seen = [total for total, chance in chances.items() if chance >= floor]
    width = (seen[-1] - seen[0]) // _MOST_BARS + 1
    bars: dict[float, float] = defaultdict(float)
    for total in seen:
        bars[total - (total - aim) % width + (width - 1) / 2] += chances[total]
    return bars, width
