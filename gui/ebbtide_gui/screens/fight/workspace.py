"""The order at the left; the move in progress, the selected combatant's card and the last moves at the right."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedLayout, QWidget

from ebbtide.model.state import State
from ebbtide.moves.move import call
from ebbtide_gui.screens.fight.between import BetweenFights
from ebbtide_gui.screens.fight.briefing import Briefing
from ebbtide_gui.screens.fight.controls import Controls
from ebbtide_gui.screens.fight.game_parts import GameParts
from ebbtide_gui.screens.fight.header import Header
from ebbtide_gui.screens.fight.notes_place import NotesPlace
from ebbtide_gui.screens.fight.order import OrderView
from ebbtide_gui.screens.fight.side import Side
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import Part, clear, column, empty_screen, frame, row
from ebbtide_gui.widgets.text import shortened
from ebbtide_gui.widgets.theme import px
from ebbtide_gui.widgets.workspace import Workspace

SIDE = 340


class FightWorkspace(Workspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.order = OrderView(controller)
        self.controls = Controls(controller, self, self.order)
        self.keys = self.controls.keys
        self.header, self.side = Header(controller, self.controls), Side(controller, self.keys)
        self.moves, self.powers, self.prompt_slot = self.side.card.moves, self.side.card.powers, self.side.prompt_slot
        self.games, self.between = GameParts(controller), BetweenFights(controller)
        self.objectives = row(spacing=6)
        self._awards = frame(self.objectives)
        self.notes = NotesPlace(controller)
        self.briefing = Briefing(self.notes.show_encounter)
        self.side.setFixedWidth(SIDE)
        self.setLayout(row((self._table(), 1), self.side, spacing=12, margins=(12, 10, 12, 8)))
        self.setFocusProxy(self.order)
        self._turn: object = None
        self._waiting = 0
        self._following = False
        self._objectives: object = None
        for part in (*self.notes.buttons, *self.games.beside_name):
            self.header.add(part)
        self.header.menu_parts.append(self.side.fill_menu)
        self.order.menu_wanted.connect(self.moves.open_menu)
        controller.selection_changed.connect(self._selected)
        controller.asked.connect(self._asked)

    def refresh(self) -> None:
        state = self.controller.state
        self.pages.setCurrentIndex(0 if state.fight or state.present else 1)
        self.controls.bind()
        self.notes.refresh()
        self.header.show_state(state)
        self.order.refresh()
        self.between.setVisible(state.fight is None)
        self.briefing.show_state(state)
        if state.fight is None:
            self.between.show_state(state)
        self.games.show_state(state)
        self._show_objectives(state)
        self._following = True
        self._follow_turn(state)
        self._following = False
        self.side.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With large text or a wide window the side grows, but never past a third."""
        self.side.setFixedWidth(max(SIDE, min(self.width() // 3, max(px(SIDE), self.width() // 4))))
        self._place_awards()

    def _place_awards(self) -> None:
        """A short window leaves them to the More menu."""
        self._awards.setVisible(self.objectives.count() > 1 and self.height() > px(500))

    def _table(self) -> QWidget:
        order = column(self.order.headings, (self.order, 1), spacing=0)
        below: list[Part] = [self._awards, *self.games.under_order, (self.briefing, 1), (self.between, 1)]
        self.pages = QStackedLayout()
        holder = frame(self.pages)
        holder.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        table = self.notes.around(frame(column((order, 1000), *below, spacing=6)))
        self.pages.addWidget(frame(column(self.header, (table, 1), spacing=6)))
        roster = Button("Go to the Roster", partial(self.controller.show, "Roster"), "suggested")
        self.pages.addWidget(
            empty_screen("Nobody is at the table", "Add or import characters, and mark them present.", roster)
        )
        return holder

    def _show_objectives(self, state: State) -> None:
        objectives = state.fight.encounter.objectives if state.fight else ()
        if objectives != self._objectives:
            self._objectives = objectives
            clear(self.objectives)
            for index, objective in [(index, one) for index, one in enumerate(objectives) if not one.awarded][:3]:
                award = partial(self.controller.play, call("award", index=index))
                button = Button(f"Award: {shortened(objective.name, 34)}", award, "small", tip=objective.name)
                button.shrinks = True
                self.objectives.addWidget(button)
            self.objectives.addStretch()
            self._place_awards()

    def _follow_turn(self, state: State) -> None:
        """The selection goes with the turn, and may then be moved: reactions happen out of turn."""
        fight, before = state.fight, self.controller.selection
        turn = (fight.turn, fight.round) if fight else None
        shown = [who for one in self.order.rows.rows for who in one.ids]
        if fight and turn != self._turn and not fight.places[fight.turn].gone:
            self.controller.select([fight.places[fight.turn].who])
        else:
            # When the selected one leaves, the next key must not fall on whoever happens to be first.
            self.controller.select([who for who in before if who in shown] or ([] if fight else shown[:1]))
        self._turn = turn

    def _selected(self) -> None:
        """A move that has asked nothing yet goes with the selection: D, a click on the crab, 5."""
        if self._following:
            return
        if self.isVisible():
            self.controller.session.follow(self.controller.selection)
        self.side.show_selection()

    def _asked(self) -> None:
        """After "wait, I assist", the selection goes back to whoever was rolling."""
        waiting = self.controller.session.waiting()
        before, self._waiting = self._waiting, len(waiting)
        if 0 < len(waiting) < before and isinstance(who := waiting[-1].args.get("who"), int):
            self.controller.select([who])
