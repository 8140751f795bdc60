"""Each past fight's real drain against its forecast, beside what has been learned from them."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ebbtide.forecast.hindsight import Hindsight, look_back_at_all, usual_drain
from ebbtide.forecast.past_fights import ENOUGH
from ebbtide.forecast.progress import Watch
from ebbtide.model.names import counted
from ebbtide.moves.odds import percent
from ebbtide_gui.panels.forecast.choices import Notice
from ebbtide_gui.panels.forecast.habits import HabitsView
from ebbtide_gui.panels.forecast.runner import SEED, Runner
from ebbtide_gui.panels.forecast.spending import TableLog, table_log
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.layout import column, frame, row, scrolling
from ebbtide_gui.widgets.painting import RIGHT, paint_box, paint_text
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import font, px
from ebbtide_gui.widgets.workspace import Workspace

_ROW, _HEAD, _FIGURES = 44, 22, 124
_NONE_YET = "No fight has ended yet. Each one that does is set here beside its forecast, and teaches it how you play."
_KEY = (
    "The dot is the real drain. The bar holds four forecast fights in five, and the line in it is their mean. Each "
    f"forecast knows only the fights before it, and is Typical until there are {ENOUGH}."
)


class PastFights(Workspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.runner = Runner(self)
        self.verdict, self.strips, self.habits = Label(wrap=True), Strips(), HabitsView()
        fights = column(self.verdict, self.strips, Label(_KEY, "small", wrap=True), None)
        habits = column(frame(column(self.habits, margins=12), "card"), None)
        self._page = scrolling(column(Wrap((fights, 3, 480), (habits, 2, 280), spacing=20), margins=14))
        self.notice = Notice(self.refresh, self._page)
        top = row(Label("Past fights", "title"), None, (self.runner.bar, 1), margins=(14, 10, 14, 0))
        self.setLayout(column(top, (self.notice, 1), (self._page, 1), spacing=4))
        self.runner.came.connect(self._show)
        self.runner.finished.connect(self._show)
        self.runner.refused.connect(self.notice.say)
        self.runner.stopped.connect(self.notice.stopped)
        self.notice.working()

    def refresh(self) -> None:
        log = table_log(self.controller)
        self.runner.ask(log, partial(_look_back, log), in_parts=True)

    def _show(self, seen: list[Hindsight]) -> None:
        if not seen:
            self.notice.say(_NONE_YET)
            return
        forecast = [one for one in seen if one.forecast]
        held = sum(one.is_as_forecast for one in forecast)
        self.verdict.say(
            f"The real drain fell in the forecast's range in {held} of {counted(len(forecast), 'fight')}. "
            "Four in five would be right." * bool(forecast)
        )
        self.strips.show_fights(seen)
        self.habits.show_learned(self.controller.state, table_log(self.controller).learned())
        self.notice.give_way(self._page)


def _look_back(log: TableLog, found: Callable[[object], object], watch: Watch) -> list[Hindsight]:
    return look_back_at_all(log.fights(watch), seed=SEED, found=found, watch=watch)


class Strips(QWidget):
    """A row for each fight: its name, its drain on a scale that all share, and the figures."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Real and forecast drain of each past fight")
        self._seen: Sequence[Hindsight] = ()

    def show_fights(self, seen: Sequence[Hindsight]) -> None:
        self._seen = seen
        self.setFixedHeight(px(_HEAD) + len(seen) * px(_ROW))
        self.setAccessibleDescription(
            ". ".join(f"{one.fight.aftermath.name}: {', '.join(_figures(one))}" for one in seen)
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, left = QPainter(self), 0.32 * self.width()
        width = self.width() - left - px(_FIGURES)
        highs = [usual_drain(one.forecast).high for one in self._seen if one.forecast]
        tenths = ceil(10 * max(0.3, *highs, *(one.drain for one in self._seen)) + 0.3) if self._seen else 1
        for tenth in range(0, tenths + 1, 1 + tenths // 6):
            x = left + width * tenth / tenths
            paint_text(painter, QRectF(x + px(3), 0, px(40), px(_HEAD)), f"{10 * tenth}%", "dim", font("tiny"))
            paint_box(painter, QRectF(x, px(4), 1, self.height()), 0, "border")
        for number, one in enumerate(self._seen):
            top = px(_HEAD) + number * px(_ROW)
            _paint_words(painter, QRectF(0, top, left - px(8), px(20)), *_names(one))
            _paint_words(painter, QRectF(left + width, top, px(_FIGURES), px(20)), *_figures(one), right=True)
            _paint_strip(painter, QPointF(left, top + px(20)), width * 10 / tenths, one)


def _names(one: Hindsight) -> tuple[str, str]:
    aftermath, session = one.fight.aftermath, one.fight.session
    rounds = f"{'won in' if aftermath.won else 'ended after'} {counted(aftermath.rounds, 'round')}"
    return aftermath.name, f"Session {session} · {rounds}" if session else rounds.capitalize()


def _figures(one: Hindsight) -> tuple[str, str]:
    if one.forecast is None:
        return f"{percent(one.drain)} real", "No forecast"
    usual = usual_drain(one.forecast)
    side = "" if one.is_as_forecast else ", above it" if usual.miss(one.drain) > 0 else ", below it"
    return f"{percent(one.drain)} real{side}", f"{'Table' if one.by_habit else 'Typical'}: {usual}"


def _paint_words(painter: QPainter, rect: QRectF, main: str, note: str, right: bool = False) -> None:
    sides = (RIGHT,) if right else ()
    paint_text(painter, rect, main, "text", font("small", bold=True), *sides)
    paint_text(painter, rect.translated(0, px(17)), note, "dim", font("tiny"), *sides)


def _paint_strip(painter: QPainter, start: QPointF, whole: float, one: Hindsight) -> None:
    def around(drain: float, width: float, height: float) -> QRectF:
        return QRectF(start.x() + whole * drain - width / 2, start.y() - height / 2, width, height)

    if forecast := one.forecast:
        usual = usual_drain(forecast)
        paint_box(
            painter,
            around((usual.low + usual.high) / 2, whole * (usual.high - usual.low) + 2, px(16)),
            4,
            "selected",
            "band",
        )
        paint_box(painter, around(forecast.mean_drain, 2, px(16)), 0, "dim")
    paint_box(painter, around(one.drain, px(10), px(10)), px(5), "accent" if one.is_as_forecast else "warning")
