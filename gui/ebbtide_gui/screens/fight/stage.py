"""The order and the centre, with all that lies under them. It shares out its room by hand."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ebbtide_gui.screens.fight.arrangement import NOTES
from ebbtide_gui.screens.fight.awards import Awards
from ebbtide_gui.screens.fight.battle_map import BattleMap
from ebbtide_gui.screens.fight.between import BetweenFights
from ebbtide_gui.screens.fight.briefing import LINE as BRIEFING_LINE
from ebbtide_gui.screens.fight.briefing import Briefing
from ebbtide_gui.screens.fight.clocks import LINE as CLOCK_LINE
from ebbtide_gui.screens.fight.clocks import ClockList
from ebbtide_gui.screens.fight.game_parts import GameParts
from ebbtide_gui.screens.fight.latest import Latest
from ebbtide_gui.screens.fight.notes_view import NotesView
from ebbtide_gui.screens.fight.order import OrderView
from ebbtide_gui.screens.fight.views import Views
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.layout import column, frame, scrolling
from ebbtide_gui.widgets.theme import px

_ORDER, _GAP = 326, 8
# The last move's height, and what it makes do with in a low window.
_RESULT, _LEAST_RESULT = 84, 44


class Stage(QWidget):
    """In the table view the order spreads over the centre. What is under either stays where it was."""

    def __init__(self, controller: Controller, order: OrderView, games: GameParts) -> None:
        super().__init__()
        self.controller, self.order, self.games = controller, order, games
        self.map, self.notes = BattleMap(controller), NotesView(controller)
        # A further view is one more widget here.
        self.views = Views(controller, self, self.map, self.notes)
        self.latest, self.between, self.awards = Latest(controller), BetweenFights(controller), Awards(controller)
        self.briefing = Briefing(lambda: self.notes.open(0))
        self.clocks = ClockList(controller, windups=True)
        page = scrolling(column(self.clocks, None, spacing=0))
        page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        page.keep_room_for_bar()
        page.setMinimumHeight(1)
        self._strip = frame(column(page, margins=(10, 3, 0, 3)), "card")
        self._gauges = frame(column(*games.under_order, spacing=0))
        own = self._strip, self._gauges, self.latest, self.between, self.awards, self.briefing
        for part in (order.headings, order, *self.views.widgets.values(), *own):
            part.setParent(self)
        self.notes.wanted.connect(self._show_notes)
        self.notes.pinned.connect(self._show_plan)

    def show_result(self) -> None:
        """Show the last move and the rows, which are what the GM looks at first."""
        self.order.refresh()
        self.latest.refresh()

    def refresh(self, view_key: str) -> None:
        """Show all the rest."""
        state = self.controller.state
        self.views.refresh(view_key)
        self.briefing.show_state(state)
        self.awards.show_state(state)
        if state.fight:
            self.clocks.refresh()
        elif self._lists_encounters():
            self.between.show_state(state)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _show_notes(self) -> None:
        self.views.choose(NOTES)

    def _show_plan(self) -> None:
        """A fight is played on its map, so that stays in view."""
        if self.views.current is not self.map:
            self._show_notes()

    def _lists_encounters(self) -> bool:
        view = self.views.current
        return self.controller.state.fight is None and (view is None or (view is self.notes and self.notes.is_empty))

    def _arrange(self) -> None:
        width, height = self.width(), self.height()
        narrow = min(px(_ORDER), max(width * 42 // 100, min(px(190), width // 2)))
        left, centre = QRect(0, 0, narrow, height), QRect(narrow + _GAP, 0, width - narrow - _GAP, height)
        result = min(px(_RESULT), max(px(_LEAST_RESULT), height * 18 // 100))
        gauges = sum(_height_of(part) for part in self.games.under_order if not part.isHidden())
        self.order.set_narrow(self.views.current is not None)
        if self.controller.state.fight:
            self._arrange_fight(left, centre, result, gauges)
        else:
            self._arrange_scene(left, centre, result, gauges)

    def _arrange_fight(self, left: QRect, centre: QRect, result: int, gauges: int) -> None:
        view, is_tall = self.views.current, self.height() > px(500)
        self.between.hide()
        result = max(result, self.latest.summary_height(centre.width(), centre.height() * 2 // 3))
        clocks = min(self.clocks.height_at(centre.width() - px(24)), px(CLOCK_LINE) * (1 + is_tall))
        _from_foot(centre, self._strip, clocks and clocks + 8)
        _from_foot(left, self._gauges, gauges)
        _from_foot(left, self.awards, self.awards.wanted_height * is_tall)
        briefing = px(BRIEFING_LINE) + _GAP if self.briefing.text and view is not self.notes else 0
        if view:
            _from_foot(centre, self.latest, result)
            view.setGeometry(centre)
            left.setTop(self._place_order(left.width(), left.height() - briefing))
        else:
            top = self._place_order(self.width(), min(left.height() - briefing, centre.height() - result - _GAP))
            left.setTop(top)
            centre.setTop(top)
            _from_foot(centre, self.latest, centre.height())
        _from_foot(left, self.briefing, left.height() if briefing else 0)

    def _arrange_scene(self, left: QRect, centre: QRect, result: int, gauges: int) -> None:
        view = self.views.current
        for part in (self._strip, self.awards, self.briefing):
            part.hide()
        if view:
            top = self._place_order(left.width(), left.height() - result - _GAP)
        else:
            centre.setTop(top := self._place_order(self.width(), left.height() - px(130)))
        left.setTop(top)
        if not view and centre.width() < px(_ORDER):
            # The encounters need the whole width.
            centre.setLeft(0)
            left.setHeight(0)
        _from_foot(left, self._gauges, gauges if left.height() > result + gauges + _GAP else 0)
        _from_foot(left, self.latest, left.height())
        if view and self._lists_encounters():
            offer = max(view.heightForWidth(centre.width()), view.minimumSizeHint().height())
            view.setGeometry(centre.x(), 0, centre.width(), offer)
            centre.setTop(offer + _GAP)
        elif view:
            view.setGeometry(centre)
        _from_foot(centre, self.between, centre.height() if self._lists_encounters() else 0)

    def _place_order(self, width: int, most: int) -> int:
        """Give it no more height than its rows want, and return where the room under it begins."""
        headings = self.order.headings
        headings.setGeometry(0, 0, width, headings.height())
        self.order.resize(width, self.order.height())
        rows = max(0, min(self.order.content_height() + 2, most - headings.height()))
        self.order.setGeometry(0, headings.height(), width, rows)
        return headings.height() + rows + _GAP


def _height_of(part: QWidget) -> int:
    """Its layout may not yet know what has just been shown or hidden in it."""
    if layout := part.layout():
        layout.activate()
    return part.sizeHint().height()


def _from_foot(room: QRect, part: QWidget, height: int) -> None:
    """Put a part at the foot of the room, and take that out of it. With no height, it is hidden."""
    part.setVisible(height > 0)
    if height > 0:
        part.setGeometry(room.x(), room.bottom() + 1 - height, room.width(), height)
        room.setHeight(room.height() - height - _GAP)
