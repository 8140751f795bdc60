"""The clocks and challenges, each with its face and its buttons, and in a fight the powers that are winding up."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from ebbtide.model.clock import Clock
from ebbtide.model.state import State
from ebbtide.moves.editing import editing
from ebbtide.moves.move import call
from ebbtide.views.chips import WINDUP, chips_of
from ebbtide.views.clocks import ClockFace, face_for_the_gm, next_check, usual_check
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dial import paint_dial
from ebbtide_gui.widgets.icons import paint_icon
from ebbtide_gui.widgets.layout import row
from ebbtide_gui.widgets.painting import paint_text, wrapped
from ebbtide_gui.widgets.text import shortened, tooltip
from ebbtide_gui.widgets.theme import font, px

LINE, _DIAL, _LEAST_WIDTH, _GAP = 48, 36, 290, 12


def edit_clock(controller: Controller, parent: QWidget, clock: Clock | None = None) -> None:
    from ebbtide_gui.dialogs.clock import ClockDialog

    ClockDialog(controller, parent, clock).open()


class _Line(QWidget):
    """A mark at the left, then a name over one or two small lines."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.title = self.words = ""

    def say(self, title: str, words: str, tip: str) -> None:
        self.title, self.words = title, words
        self.setAccessibleName(title)
        self.setAccessibleDescription(words)
        self.setToolTip(tooltip(shortened(f"{title}\n{words}\n{tip}".strip(), 1_000)))
        self.update()

    def paint_words(self, painter: QPainter, left: float, right: float) -> None:
        lines = wrapped(self.words, font("small"), right - left, 2)
        top = (self.height() - px(18) - px(14) * len(lines)) / 2
        paint_text(painter, QRectF(left, top, right - left, px(18)), self.title, "text", font(bold=True))
        for number, line in enumerate(lines):
            room = QRectF(left, top + px(18) + px(14) * number, right - left, px(14))
            paint_text(painter, room, line, "dim", font("small"))


class ClockLine(_Line):
    """A click on its face ticks it, and one on its name opens it."""

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent)
        self.controller, self.clock = controller, Clock(0, "")
        self.face: ClockFace | None = None
        self._shown: object = None
        self.eye = Button("", self._show_or_hide, "quiet", icon="eye-off-outline")
        self.back = Button("", partial(self._tick, -1), "small", icon="minus")
        self.on = Button("", partial(self._tick, 1), "small", icon="plus")
        self.check = Button("Check", self._check, "small")
        self.start = Button("Start", self._start, "suggested")
        self._buttons = self.eye, self.back, self.on, self.check, self.start
        self.setLayout(row(None, *self._buttons, spacing=3))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_clock(self, state: State, clock: Clock, chances: dict[int, Fraction | None]) -> None:
        """`chances` keeps those of the selected character's checks, by the number to reach, for the next line."""
        roller = next((one for who in self.controller.selection if (one := state.characters.get(who))), None)
        each_check, tip = None, "Click its name to change it."
        if roller and clock.is_challenge and clock.outcome == "open":
            check = usual_check(state, clock, roller.id)
            if (against := check.args["against"]) not in chances:
                chances[against] = self.controller.previews.chance(check)
            each_check, tip = chances[against], f"The chance is for {roller.name}'s checks against {against}. {tip}"
        face = face_for_the_gm(state, clock, each_check)
        offered = state.encounters.get(clock.encounter) if clock.is_full else None
        is_offered = offered is not None and state.party.played.get(offered.id) != state.party.session
        if (shown := (clock, face, tip, is_offered, state.fight is None)) == self._shown:
            return
        self._shown, self.clock, self.face, name = shown, clock, face, clock.name
        self.say(name, face.words, tip)
        self.eye.icon_name = "eye" if clock.shown else "eye-off-outline"
        self.start.relabel("Add" if state.fight else "Start")
        for button, words, is_wanted in (
            (self.eye, f"Hide {name} from the players" if clock.shown else f"Show {name} to the players", True),
            (self.back, f"Take back a tick of {name}", not clock.is_challenge),
            (self.on, f"Tick {name}", not clock.is_challenge and not is_offered),
            (self.check, f"Check for {name}", clock.is_challenge and clock.outcome == "open"),
            (self.start, f"{self.start.text()} {offered.name}" if offered else "", is_offered),
        ):
            button.setAccessibleName(words)
            button.setToolTip(tooltip(words))
            button.setVisible(is_wanted)
        self.back.bar("" if clock.filled else f"{name} is empty.", self.back.accessibleName())
        self.on.bar(f"{name} is full." if clock.is_full else "", self.on.accessibleName())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.face:
            painter, side = QPainter(self), px(_DIAL)
            paint_dial(painter, QRectF(1, (self.height() - side) / 2, side, side), self.face)
            self.paint_words(painter, side + px(9), self.eye.x())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or event.position().x() >= self.eye.x():
            return
        if event.position().x() <= px(_DIAL):
            self._tick(1)
        else:
            edit_clock(self.controller, self, self.clock)

    def _tick(self, by: int) -> None:
        self.controller.play(call("tick", key=self.clock.id, by=by))

    def _show_or_hide(self) -> None:
        self.controller.play(editing(self.clock, replace(self.clock, shown=not self.clock.shown)))

    def _check(self) -> None:
        self.controller.play(next_check(self.controller.state, self.clock, self.controller.selection))

    def _start(self) -> None:
        move = "add encounter" if self.controller.state.fight else "start"
        self.controller.play(call(move, encounter=self.clock.encounter))


class _WindUpLine(_Line):
    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        paint_icon(painter, px(8), self.height() / 2, "alert", "warning", px(20))
        self.paint_words(painter, px(_DIAL + 9), self.width())


class ClockList(QWidget):
    """As many abreast as there is room for. What is winding up comes first, being the more urgent."""

    def __init__(self, controller: Controller, windups: bool = False) -> None:
        super().__init__()
        self.controller, self._has_windups = controller, windups
        self.lines: dict[int, ClockLine] = {}
        self._windups: list[_WindUpLine] = []
        self.setAccessibleName("Clocks")

    def refresh(self) -> None:
        state, before = self.controller.state, self._all()
        for key in self.lines.keys() - state.clocks.keys():
            _drop(self.lines.pop(key))
        chances: dict[int, Fraction | None] = {}
        for key, clock in sorted(state.clocks.items()):
            if key not in self.lines:
                self.lines[key] = ClockLine(self.controller, self)
            self.lines[key].show_clock(state, clock, chances)
        owners = (one for one in state.combatants if one.windups and self._has_windups)
        winding = [(one, chip) for one in owners for chip in chips_of(state, one) if chip.motif == WINDUP]
        while len(self._windups) > len(winding):
            _drop(self._windups.pop())
        self._windups += [_WindUpLine(self) for _ in winding[len(self._windups) :]]
        for line, (owner, chip) in zip(self._windups, winding, strict=True):
            line.say(f"{owner.name} is winding up", f"{chip.text}: {chip.aside}", chip.does)
        if self._all() != before:
            self._arrange()

    def height_at(self, width: int) -> int:
        return -(-len(self._all()) // self._abreast(width)) * px(LINE)

    def sizeHint(self) -> QSize:
        return QSize(px(100), self.minimumHeight())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _all(self) -> list[_Line]:
        return [*self._windups, *(self.lines[key] for key in sorted(self.lines))]

    def _abreast(self, width: int) -> int:
        return max(1, min(len(self._all()), width // px(_LEAST_WIDTH)))

    def _arrange(self) -> None:
        abreast = self._abreast(self.width())
        step = (self.width() + px(_GAP)) // abreast
        self.setFixedHeight(self.height_at(self.width()))
        for number, line in enumerate(self._all()):
            line.setGeometry(number % abreast * step, number // abreast * px(LINE), step - px(_GAP), px(LINE))
            line.show()


def _drop(line: QWidget) -> None:
    line.hide()
    line.deleteLater()
