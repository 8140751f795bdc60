"""The one way from a widget to the campaign, and the signals that come back."""

from collections import deque
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from ebbtide import Campaign, Refusal
from ebbtide.model.entry import Entry
from ebbtide.model.names import fold
from ebbtide.model.state import Combatant, State
from ebbtide.moves.ask import Answers
from ebbtide.moves.move import Call
from ebbtide.rules.common.targets import on_party_side
from ebbtide.rules.registry import read_line
from ebbtide_gui.services.pending import Pending

T = TypeVar("T")


class Controller(QObject):
    """Connect its signals to methods of QObjects, not to lambdas, so that they let go when the widget does."""

    # With the state before. What did not change is the very same object, so `is` tells what to redraw.
    changed = Signal(object)
    # A message, and whether it is a refusal.
    noticed = Signal(str, bool)
    # The move in progress began, went on or ended.
    asked = Signal()
    selection_changed = Signal()
    # The name of a workspace, and something in it to show, or None.
    navigated = Signal(str, object)

    def __init__(self, campaign: Campaign, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self.dice = Random()
        self.selection: tuple[int, ...] = ()
        # A move made between two answers ("wait, I assist") goes on top, and the one under it is read again after.
        self.waiting: list[Pending] = []
        self._struck: deque[int] = deque(maxlen=20)

    @property
    def state(self) -> State:
        return self.campaign.state

    @property
    def pending(self) -> Pending | None:
        return self.waiting[-1] if self.waiting else None

    def play(self, call: Call, answers: Answers | None = None) -> bool:
        """Make a move. The prompt asks what it leaves open, and a refusal is shown. Returns False if it was refused."""
        return self._shown(lambda: self.begin(call, answers))

    def begin(self, call: Call, answers: Answers | None = None) -> None:
        """As `play`, but a refusal is raised, for a dialog to show in its own place."""
        pending = Pending(self.state, call, answers)
        if not pending.attempt.questions:
            self.apply(lambda campaign: campaign.play(call, answers))
            return
        top = self.pending
        if top and (not top.is_under_way or (top.call == call and not top.steps)):
            self.waiting.pop()
        self.waiting.append(pending)
        self.asked.emit()

    def run_line(self, line: str) -> bool:
        if fold(line) in ("undo", "redo"):
            return self.undo() if fold(line) == "undo" else self.redo()
        return self._shown(lambda: self.begin(read_line(self.state, line, self.selection)))

    def apply(self, change: Callable[[Campaign], T]) -> T:
        """Change the campaign through one of its own methods, then tell everyone. A refusal is raised."""
        before = self.state
        result = change(self.campaign)
        self.selection = tuple(who for who in self.selection if self.state.find(who))
        self._struck += (one.id for one in self.state.foes if (was := before.find(one.id)) and one.hp < was.hp)
        self.changed.emit(before)
        self._read_again()
        return result

    def undo(self) -> bool:
        return self._travel("Undone", Campaign.undo)

    def redo(self) -> bool:
        return self._travel("Redone", Campaign.redo)

    def answer(self, answers: Answers) -> None:
        """Add to the move in progress, and make it if nothing is left to ask. A refusal is raised, and adds nothing."""
        pending = self.waiting[-1]
        pending.steps.append(answers)
        try:
            pending.run(self.state)
            if pending.attempt.questions:
                self.asked.emit()
            else:
                self.apply(self._finish)
        except Refusal:
            pending.steps.pop()
            pending.run(self.state)
            raise

    def amend(self, call: Call) -> None:
        """Change the arguments of the move in progress, keeping its answers. A refusal is raised."""
        pending = self.waiting[-1]
        pending.attempt = Pending(self.state, call, pending.answers).attempt
        pending.call = call
        self.asked.emit()

    def back(self) -> None:
        if self.pending and self.pending.steps:
            self.pending.steps.pop()
            self._read_again()
        else:
            self.cancel()

    def cancel(self) -> None:
        if self.waiting:
            self.waiting.pop()
            self._read_again(always=True)

    def select(self, combatants: Sequence[int]) -> None:
        if tuple(combatants) != self.selection:
            self.selection = tuple(combatants)
            self.selection_changed.emit()

    def likely_target(self, who: Any) -> int:
        """Whom a combatant would attack: the foe that was last hurt, or else the first opponent standing."""
        actor = self.state.find(who) if isinstance(who, int) else None
        everyone: list[Combatant] = [*self.state.foes, *self.state.in_play]
        opponents = [one.id for one in everyone if actor and one.hp and on_party_side(one) != on_party_side(actor)]
        return next((target for target in reversed(self._struck) if target in opponents), next(iter(opponents), 0))

    def show(self, workspace: str, entity: Any = None) -> None:
        """Go to a workspace by its name on the rail, and to a thing in it."""
        self.navigated.emit(workspace, entity)

    def tell(self, message: str, refusal: bool = False) -> None:
        self.noticed.emit(message, refusal)

    def _finish(self, campaign: Campaign) -> None:
        pending = self.waiting[-1]
        campaign.play(pending.call, pending.answers)
        self.waiting.pop()
        if not self.waiting:
            self.asked.emit()

    def _read_again(self, always: bool = False) -> None:
        if not self.waiting and not always:
            return
        while self.waiting and not self._shown(lambda: self.waiting[-1].run(self.state)):
            self.waiting.pop()
        self.asked.emit()

    def _travel(self, done: str, step: Callable[[Campaign], Entry]) -> bool:
        return self._shown(lambda: self.tell(f"{done}: {self.apply(step).label}"))

    def _shown(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except Refusal as refusal:
            self.tell(str(refusal), refusal=True)
            return False
        return True
