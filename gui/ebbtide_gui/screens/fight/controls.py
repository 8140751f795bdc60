"""What the Play screen's keys do. Its main buttons do the same."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from ebbtide.model.state import State
from ebbtide.moves.move import call
from ebbtide_gui.dialogs import openers
from ebbtide_gui.screens.fight.clocks import edit_clock
from ebbtide_gui.screens.fight.order import OrderView
from ebbtide_gui.screens.fight.powers import cast_power
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.shortcuts import POWER_KEYS, Keys, character_keys, power_key


class Controls(QObject):
    """Single keys work only on this screen, and a text box keeps those that it can type."""

    next_view = Signal()
    # A key has selected someone; and Esc was pressed with no move to cancel.
    picked = Signal()
    escaped = Signal()

    def __init__(self, controller: Controller, screen: QWidget, order: OrderView) -> None:
        super().__init__(screen)
        self.controller, self.screen, self.order = controller, screen, order
        self.keys = Keys()
        self._shortcuts: list[QShortcut] = []
        self._bound: object = None
        self._loot_when_ended = False
        controller.changed.connect(self._changed)
        controller.asked.connect(self._asked)

    def bind(self, afresh: bool = False) -> None:
        controller, moves = self.controller, self.controller.previews.moves
        if moves is self._bound and not afresh:
            return
        self._bound = moves
        self.keys.load(moves.values())
        actions: dict[str, Callable[[], object]] = {name: partial(self._make, name) for name in moves}
        actions |= {"next": self.go_on, "loot": self.end_and_loot, "undo": controller.undo, "redo": controller.redo}
        actions["short rest"] = partial(openers.rest, controller, self.screen)
        actions |= {"clock": partial(edit_clock, controller, self.screen), "tick": self._tick}
        actions["view"] = self.next_view.emit
        actions |= {power_key(number): partial(cast_power, controller, number) for number in POWER_KEYS}
        bound = {key: actions[name] for name, key in self.keys.bound.items() if key}
        for digit in "12345678":
            bound[digit] = bound[f"Alt+{digit}"] = partial(self._select_character, digit)
        bound |= {"9": self._select_party, "0": self._select_next_foe, "Esc": self._escape}
        bound |= {f"Alt+{way}": partial(self.order.shift_selected, way == "Down") for way in ("Up", "Down")}
        for shortcut in self._shortcuts:
            shortcut.setEnabled(False)
            shortcut.deleteLater()
        context = Qt.ShortcutContext.WidgetWithChildrenShortcut
        self._shortcuts = [
            QShortcut(QKeySequence(key), self.screen, context=context, autoRepeat=False) for key in bound
        ]
        for shortcut, action in zip(self._shortcuts, bound.values(), strict=True):
            shortcut.activated.connect(action)

    def go_on(self) -> None:
        state = self.controller.state
        self.controller.play(call("next" if state.fight else "start" if state.encounters else "improvise"))

    def end_and_loot(self) -> None:
        if self.controller.state.fight is None:
            openers.loot(self.controller, self.screen)
            return
        # Ending may first ask which prepared items are kept.
        self._loot_when_ended = True
        if not self.controller.play(call("end")):
            self._loot_when_ended = False

    def _changed(self, before: State) -> None:
        aftermath = self.controller.state.party.aftermath
        if self._loot_when_ended and self.controller.state.fight is None:
            self._loot_when_ended = False
            dialog = openers.loot(self.controller, self.screen)
            if dialog and aftermath and not aftermath.won:
                dialog.rejected.connect(self._fight_on)
                dialog.offer_no_loot()

    def _fight_on(self) -> None:
        """With enemies still standing, a cancelled loot most likely follows a slip of the finger."""
        last = self.controller.campaign.next_undo()
        if last and last.move == "end" and self.controller.undo():
            self.controller.tell("The fight goes on. To end it with nothing found, choose No loot.")

    def _asked(self) -> None:
        if self.controller.state.fight and not self.controller.pending:
            self._loot_when_ended = False

    def _escape(self) -> None:
        if self.controller.pending:
            self.controller.cancel()
        else:
            self.escaped.emit()

    def _tick(self) -> None:
        """Where only one clock can be meant, nothing is asked."""
        clocks = [one.id for one in self.controller.state.clocks.values() if not (one.is_challenge or one.is_full)]
        self.controller.play(call("tick", key=clocks[0]) if len(clocks) == 1 else call("tick"))

    def _make(self, name: str) -> None:
        self.controller.play(self.controller.previews.call_for(name, self.controller.selection))

    def _select(self, combatants: list[int]) -> None:
        if combatants:
            self.controller.select(combatants)
            self.order.setFocus()
            self.picked.emit()

    def _select_character(self, digit: str) -> None:
        state = self.controller.state
        keys = character_keys(state)
        self._select([character.id for character in state.in_play if keys.get(character.id) == digit])

    def _select_party(self) -> None:
        self._select([character.id for character in self.controller.state.in_play])

    def _select_next_foe(self) -> None:
        foes = [foe.id for foe in self.controller.state.foes if foe.hp]
        last = max((who for who in self.controller.selection if who in foes), default=0)
        self._select([foe for foe in foes if foe > last][:1] or foes[:1])
