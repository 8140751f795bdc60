"""The Play screen: the order at the left, the centre with its views, and the prompt and the card at the right."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedLayout, QWidget

from ebbtide.model.clock import Clock
from ebbtide.model.state import State
from ebbtide_gui.screens.fight.arrangement import Arrangement
from ebbtide_gui.screens.fight.clocks import edit_clock
from ebbtide_gui.screens.fight.controls import Controls
from ebbtide_gui.screens.fight.game_parts import GameParts
from ebbtide_gui.screens.fight.header import Header
from ebbtide_gui.screens.fight.order import OrderView
from ebbtide_gui.screens.fight.side import Side
from ebbtide_gui.screens.fight.stage import Stage
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import column, empty_screen, frame, row
from ebbtide_gui.widgets.theme import px
from ebbtide_gui.widgets.workspace import Workspace

SIDE = 330


class FightWorkspace(Workspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.order, self.games, self._arrangement = (
            OrderView(controller),
            GameParts(controller),
            Arrangement.of(controller),
        )
        self.controls = Controls(controller, self, self.order)
        self.keys, self.stage = self.controls.keys, Stage(controller, self.order, self.games)
        self.notes, self.latest, self.between = self.stage.notes, self.stage.latest, self.stage.between
        self.header = Header(controller, self.controls, list(self.stage.views.buttons.values()))
        self.side = Side(controller, self.keys, self.notes.open)
        self.moves, self.powers, self.prompt_slot = self.side.card.moves, self.side.card.powers, self.side.prompt_slot
        self.side.setFixedWidth(SIDE)
        self.setLayout(row((self._table(), 1), self.side, spacing=10, margins=(10, 8, 10, 8)))
        self.setFocusProxy(self.order)
        self._waiting = 0
        self._following = False
        # The id of the fight on show, or 0.
        self._fight = 0
        self._due = QTimer(self, singleShot=True, interval=0)
        self._due.timeout.connect(self._catch_up)
        for part in self.games.beside_name:
            self.header.add(part)
        self.header.menu_parts += self.stage.map.fill_menu, self.latest.fill_menu
        self.stage.map.menu_wanted.connect(self.moves.open_menu)
        self.order.menu_wanted.connect(self.moves.open_menu)
        self.order.returned.connect(self.side.open_card)
        self.controls.picked.connect(self.side.open_card)
        self.controls.escaped.connect(self._escape)
        self.controls.next_view.connect(self.stage.views.choose_next)
        self.stage.views.changed.connect(self._catch_up)
        controller.selection_changed.connect(self._selected)
        controller.asked.connect(self._asked)

    def refresh(self) -> None:
        """Show the state. Within a fight, the result and the rows come first, and the other panels follow."""
        state = self.controller.state
        self.pages.setCurrentIndex(0 if state.fight or state.present else 1)
        self.controls.bind()
        self._following, turn = True, self._arrangement.turn
        self._follow_turn(state)
        self._following = False
        self.stage.show_result()
        if state.fight and state.fight.id == self._fight:
            if self._arrangement.turn != turn:
                self.header.show_state(state)
            self.side.is_behind = True
            self._due.start()
        else:
            self._catch_up()

    def reveal(self, entity: object) -> None:
        if isinstance(entity, Clock):
            edit_clock(self.controller, self, entity)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With large text or a wide window the side grows, but never past a third."""
        self.side.setFixedWidth(max(SIDE, min(self.width() // 3, max(px(SIDE), self.width() // 4))))

    def hideEvent(self, event: QHideEvent) -> None:
        """Forget the fight, so that after moves on another screen its old panels do not show for a moment."""
        self._fight = 0

    def _catch_up(self) -> None:
        self._due.stop()
        state = self.controller.state
        self._fight = state.fight.id if state.fight and self.isVisible() else 0
        self.games.show_state(state)
        self.stage.refresh(self.keys.shown("view"))
        self.header.show_state(state)
        self.side.refresh()

    def _table(self) -> QWidget:
        self.pages = QStackedLayout()
        holder = frame(self.pages)
        holder.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.pages.addWidget(frame(column(self.header, (self.stage, 1), spacing=6)))
        roster = Button("Go to the Roster", partial(self.controller.show, "Roster"), "suggested")
        self.pages.addWidget(
            empty_screen("Nobody is at the table", "Add or import characters, and mark them present.", roster)
        )
        return holder

    def _follow_turn(self, state: State) -> None:
        """The selection goes with the turn, and may then be moved: reactions happen out of turn."""
        fight, before, kept = state.fight, self.controller.selection, self._arrangement
        turn = (fight.turn, fight.round) if fight else None
        shown = [place.who for place in fight.lineup] if fight else [one.id for one in state.present]
        if fight and turn != kept.turn and not fight.places[fight.turn].gone:
            self.controller.select([fight.places[fight.turn].who])
        else:
            # When the selected one leaves, the next key must not fall on whoever happens to be first.
            self.controller.select([who for who in before if who in shown] or ([] if fight else shown[:1]))
        if kept.turn and not turn:
            kept.is_opened = False
        kept.turn = turn

    def _escape(self) -> None:
        if self.stage.map.board.is_dragging:
            self.stage.map.board.let_go()
        elif self.notes.page and self.notes.page.is_writing:
            self.notes.page.write(False)
        else:
            self.side.close_card()

    def _selected(self) -> None:
        """A move that has asked nothing yet goes with the selection: D, a click on the crab, 5."""
        if self._following:
            return
        if self.isVisible():
            self.controller.session.follow(self.controller.selection)
        if self.controller.state.fight:
            self.stage.clocks.refresh()
        elif self.order.hasFocus():
            self._arrangement.is_opened = True
        self.side.refresh()

    def _asked(self) -> None:
        """After "wait, I assist", the selection goes back to whoever was rolling."""
        waiting = self.controller.session.waiting()
        before, self._waiting = self._waiting, len(waiting)
        if 0 < len(waiting) < before and isinstance(who := waiting[-1].args.get("who"), int):
            self.controller.select([who])
