"""The order at the left; the move in progress, the selected combatant's moves and the log at the right."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QStackedLayout, QWidget

from ebbtide.forecast.games import can_play_out
from ebbtide.model.state import State
from ebbtide.moves.move import call
from ebbtide.views.fight import Progress, progress
from ebbtide_gui.dialogs import openers
from ebbtide_gui.panels.recent import ENTRIES, RecentLog
from ebbtide_gui.screens.fight.between import BetweenFights
from ebbtide_gui.screens.fight.briefing import Briefing, briefing_for
from ebbtide_gui.screens.fight.controls import Controls
from ebbtide_gui.screens.fight.game_parts import GameParts
from ebbtide_gui.screens.fight.moves import MoveList
from ebbtide_gui.screens.fight.order import OrderView
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.dialog import tell
from ebbtide_gui.widgets.keyed_list import line_height
from ebbtide_gui.widgets.layout import clear, column, empty_screen, frame, row
from ebbtide_gui.widgets.text import Elided, heading, restyle, shortened
from ebbtide_gui.widgets.theme import px
from ebbtide_gui.widgets.workspace import Workspace


class FightWorkspace(Workspace):
    fits_any_width = True

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.order = OrderView(controller)
        self.controls = Controls(controller, self, self.order)
        self.keys = self.controls.keys
        self.moves, self.log = MoveList(controller, self.keys), RecentLog()
        self.games, self.between = GameParts(), BetweenFights(controller)
        self.title, self.status = Elided(role="title"), Elided(role="dim")
        self.status.setMinimumWidth(px(60))
        self.more = Button("More…", self._open_fight_menu)
        self.loot = Button("", self.controls.end_and_loot)
        self.next = Button("Next turn", self.controls.go_on, "primary")
        self.objectives = row()
        self.briefing = Briefing()
        self.can = Elided(role="heading")
        self.prompt_slot = column()
        self.setLayout(row((self._table(), 1), self._side(), spacing=0))
        self.setFocusProxy(self.order)
        self._turn: object = None
        self._waiting = 0
        self._following = False
        self._objectives: object = None
        self.order.menu_wanted.connect(self.moves.open_menu)
        controller.selection_changed.connect(self._selected)
        controller.asked.connect(self._asked)

    def refresh(self) -> None:
        state = self.controller.state
        self.pages.setCurrentIndex(0 if state.fight or state.present else 1)
        self.controls.bind()
        recent = self.controller.campaign.recent(ENTRIES)
        self._show_header(state, progress(state))
        self.order.refresh()
        self.order.setMaximumHeight(self.order.content_height() + 2)
        self.between.setVisible(state.fight is None)
        self.briefing.show_state(state)
        if state.fight is None:
            self.between.show_state(state)
        self.games.show_state(state)
        self._show_objectives(state)
        self.log.show_entries(recent)
        self._following = True
        self._follow_turn(state)
        self._following = False
        self._show_moves()

    def _table(self) -> QWidget:
        header = row(self.title, *self.games.beside_name, (self.status, 1), self.more, self.loot, self.next)
        order = column(self.order.headings, (self.order, 1), spacing=0)
        table = column(
            header,
            (order, 1000),
            self.objectives,
            *self.games.under_order,
            (self.briefing, 1),
            (self.between, 1),
            margins=(14, 12, 14, 10),
        )
        self.pages = QStackedLayout()
        holder = frame(self.pages)
        self.pages.addWidget(frame(table))
        roster = Button("Go to the Roster", partial(self.controller.show, "Roster"), "primary")
        self.pages.addWidget(
            empty_screen("Nobody is at the table", "Add or import characters, and mark them present.", roster)
        )
        return holder

    def _side(self) -> QWidget:
        assert self.prompt_slot is not None
        lists = frame(column(self.can, (self.moves, 3), heading("Log"), (self.log, 1), spacing=6))
        # These give way to a tall prompt, which must never make the window grow.
        lists.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        side = frame(column(self.prompt_slot, (lists, 1), spacing=10, margins=(12, 12, 12, 6)), "right")
        # With large text it grows only as much as the prompt's buttons need.
        side.setFixedWidth(max(340, px(316)))
        return side

    def _show_header(self, state: State, so_far: Progress) -> None:
        fight = state.fight
        self.title.setText(fight.name if fight else "Between fights")
        self.status.setText(so_far.words)
        self.loot.relabel("End and loot" if fight else "Loot", self.keys.shown("loot"))
        self.next.relabel("Next turn" if fight else "Start a fight", self.keys.shown("next"))
        restyle(self.loot, "primary" if so_far.beaten else "")
        restyle(self.next, "" if so_far.beaten else "primary")

    def _show_objectives(self, state: State) -> None:
        objectives = state.fight.encounter.objectives if state.fight else ()
        if objectives != self._objectives:
            self._objectives = objectives
            clear(self.objectives)
            for index, objective in [(index, one) for index, one in enumerate(objectives) if not one.awarded][:3]:
                award = partial(self.controller.play, call("award", index=index))
                self.objectives.addWidget(
                    Button(f"Award: {shortened(objective.name, 34)}", award, "small", tip=objective.name)
                )
            self.objectives.addStretch()

    def _follow_turn(self, state: State) -> None:
        """The selection goes with the turn, and may then be moved: reactions happen out of turn."""
        fight, before = state.fight, self.controller.selection
        turn = (fight.turn, fight.round) if fight else None
        shown = [one.combatant.id for one in self.order.rows.rows]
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
        self._show_moves()

    def _asked(self) -> None:
        """After "wait, I assist", the selection goes back to whoever was rolling."""
        waiting = self.controller.session.waiting()
        before, self._waiting = self._waiting, len(waiting)
        if 0 < len(waiting) < before and isinstance(who := waiting[-1].args.get("who"), int):
            self.controller.select([who])

    def _show_moves(self) -> None:
        selection = self.controller.selection
        first = self.controller.state.find(selection[0]) if selection else None
        name = f"These {len(selection)}" if len(selection) > 1 else first.name if first else ""
        self.can.setText(f"{name} can".upper() if name else "")
        self.moves.refresh()
        self.moves.setMaximumHeight(len(self.moves.lines.rows) * line_height() + 2)

    def _open_fight_menu(self) -> None:
        controller, state = self.controller, self.controller.state
        menu, previews = Menu(self), controller.previews
        for name in ("add", "join", "award", "end") if state.fight else ("start", "improvise", "new scene"):
            menu.add(
                previews.moves[name].title,
                partial(controller.play, call(name)),
                previews.barred(call(name)),
                self.keys.shown(name),
            )
        if state.fight:
            menu.add("Loot without ending…", partial(openers.loot, controller, self))
            if can_play_out(state):
                menu.add("Forecast from here…", partial(openers.live_forecast, controller, self))
            if notes := briefing_for(state):
                menu.add("The encounter's notes…", partial(tell, self, state.fight.name, notes))
        menu.open_once(self.more)
