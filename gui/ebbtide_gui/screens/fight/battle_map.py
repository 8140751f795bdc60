"""The fight's map, in the centre of the Play screen: tokens are dragged and aimed at, and zones are picked."""

from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from ebbtide.model.state import State, on_party_side
from ebbtide.moves.move import call
from ebbtide.session.aims import can_aim_again, captions
from ebbtide.session.waiting import Waiting
from ebbtide.views.map.maps import fight_map
from ebbtide.views.map.parts import MapZone
from ebbtide.views.whereabouts import zone_name
from ebbtide_gui.dialogs import openers
from ebbtide_gui.screens.fight.views import CentreView
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Menu
from ebbtide_gui.widgets.layout import column
from ebbtide_gui.widgets.map.board import MapBoard
from ebbtide_gui.widgets.map.view import Part

_PLACING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
# Chances are worked out for so long at a time, between the GM's keys.
_SLICE_SECONDS = 0.008


class _Board(MapBoard):
    """`is_placing` says whether Ctrl or Alt was held for the latest click or key."""

    is_placing = False

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.is_placing = bool(event.modifiers() & _PLACING)
        super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.is_placing = bool(event.modifiers() & _PLACING)
        super().keyPressEvent(event)


class BattleMap(CentreView):
    """The prompt gets each click first, through `offer_token` and `offer_zone`, which say whether it took it."""

    title, icon = "Map", "map-outline"
    # Where the selected combatant's moves should be offered.
    menu_wanted = Signal(QPoint)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller, self.aimed = controller, 0
        self.offer_token: Callable[[int], bool] = lambda who: False
        self.offer_zone: Callable[[int, str], bool] = lambda key, name: False
        self.board = _Board(controller.campaign.portrait)
        # A click leaves the keys with the prompt or the order.
        self.board.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.board.setMinimumSize(1, 1)
        self.setLayout(column(self.board))
        self._captions: dict[int, str] = {}
        self._captioned: Waiting | None = None
        self._to_come: Iterator[tuple[int, str]] = iter(())
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._work_out_captions)
        self.board.token_clicked.connect(self._token_clicked)
        self.board.zone_clicked.connect(self._zone_clicked)
        self.board.token_dropped.connect(self._dropped)
        self.board.menu_wanted.connect(self._open_menu)
        # These come with a move too, whose result is painted first.
        self._due = QTimer(self, singleShot=True, interval=0)
        self._due.timeout.connect(self._refresh_if_shown)
        controller.asked.connect(self._due.start)
        controller.selection_changed.connect(self._due.start)

    def is_offered(self, state: State) -> bool:
        return bool(state.fight and state.fight.encounter.zones)

    def leads(self, state: State) -> bool:
        return True

    def refresh(self) -> None:
        self._due.stop()
        waiting = self.controller.pending
        if waiting is not self._captioned:
            self._captioned, self._captions, self._to_come = waiting, {}, iter(())
            if waiting:
                self._to_come = captions(waiting, self.controller.session.prompt_of(waiting))
                self._timer.start()
        self._show()

    def aim_at(self, who: int) -> None:
        if who != self.aimed:
            self.aimed = who
            self._refresh_if_shown()

    def fill_menu(self, menu: Menu) -> None:
        if self.controller.state.fight:
            menu.add("Edit the map…", self._edit)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            self.board.let_go()
        return super().event(event)

    def _refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()

    def _show(self) -> None:
        """Distances are from whoever is making a move, or else from the selected combatant."""
        controller, waiting = self.controller, self.controller.pending
        actor = waiting.args.get("who") if waiting else None
        viewpoint = actor if isinstance(actor, int) else next(iter(controller.selection), 0)
        marked = {self.aimed, *controller.selection}
        self.board.show_map(fight_map(controller.state, viewpoint), self._captions, marked)

    def _work_out_captions(self) -> None:
        until = perf_counter() + _SLICE_SECONDS
        for who, caption in self._to_come:
            self._captions[who] = caption
            if perf_counter() > until:
                self._timer.start()
                break
        if self._captions:
            self._show()

    def _token_clicked(self, who: int) -> None:
        zone = self.board.zone_of(("token", who))
        if not (self.offer_token(who) or self.offer_zone(zone.id, zone.name) or self._aim_again(who)):
            had = self.controller.selection if self.board.is_placing else ()
            self.controller.select([one for one in had if one != who] if who in had else [*had, who])

    def _aim_again(self, who: int) -> bool:
        """Turn an attack that has not been rolled on another opponent."""
        controller, waiting = self.controller, self.controller.pending
        if not (waiting and can_aim_again(waiting)):
            return False
        attacker, target = controller.state.find(waiting.args["who"]), controller.state.find(who)
        if not (attacker and target) or on_party_side(attacker) == on_party_side(target):
            return False
        aimed = replace(waiting.call, args={**waiting.args, "target": who})
        if reason := controller.previews.barred(aimed):
            controller.tell(reason, refusal=True)
        elif who != waiting.args["target"]:
            controller.cancel()
            controller.play(aimed)
        return True

    def _zone_clicked(self, key: int) -> None:
        part: Part = ("zone", key)
        if not (self.offer_zone(key, self.board.zone_of(part).name) or self.controller.pending):
            self._open_menu(part, self.board.mapToGlobal(self.board.rect_of(part).center().toPoint()))

    def _dropped(self, who: int, zone: int) -> None:
        """Whoever cannot walk there at all is placed."""
        walk = call("move", who=who, zone=zone)
        by_hand = self.board.is_placing or self.controller.previews.barred(walk)
        self.controller.play(call("place", who=(who,), zone=zone) if by_hand else walk)

    def _open_menu(self, part: Part, at: QPoint) -> None:
        if part[0] == "token":
            if part[1] not in self.controller.selection:
                self.controller.select([part[1]])
            self.menu_wanted.emit(at)
        else:
            self._fill_zone_menu(menu := Menu(self), self.board.zone_of(part))
            menu.open_once(at)

    def _fill_zone_menu(self, menu: Menu, zone: MapZone) -> None:
        controller, state = self.controller, self.controller.state
        who = tuple(one for one in controller.selection if zone_name(state, one) not in (None, zone.name))
        moves = {}
        if len(who) == 1 and (mover := state.find(who[0])):
            moves[f"Move {mover.name} here"] = call("move", who=mover.id, zone=zone.id)
        if who:
            moves["Place the selected here"] = call("place", who=who, zone=zone.id)
        moves["Add enemies here…"] = call("add", zone=zone.id)
        moves["Add a zone next to it…"] = call("zone", beside=(zone.id,))
        if zone.hidden:
            moves["Reveal to the players"] = call("reveal zone", zone=zone.id)
        else:
            moves["Hide from the players"] = call("zone", names=zone.name, hidden=True)
        for title, move in moves.items():
            menu.add(title, partial(controller.play, move), controller.previews.barred(move))
        menu.add("Edit the map…", partial(self._edit, zone.id))

    def _edit(self, zone: int = 0) -> None:
        openers.edit_map(self.controller, self, zone)
