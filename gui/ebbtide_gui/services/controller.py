"""The session as the window has it: the GM's selection, refusals shown, and signals."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from ebbtide import Campaign, Refusal
from ebbtide.model.state import State
from ebbtide.moves.ask import Answers
from ebbtide.moves.move import Call
from ebbtide.session.previews import Previews
from ebbtide.session.prompts import GM
from ebbtide.session.session import Listener, Session, TimeHeld
from ebbtide.session.waiting import Waiting

T = TypeVar("T")


class Controller(QObject):
    """Connect its signals to methods of QObjects, not to lambdas, so that they let go when the widget does."""

    # With the state before. What did not change is the very same object, so `is` tells what to redraw.
    changed = Signal(object)
    # A message, and whether it is a refusal.
    noticed = Signal(str, bool)
    # The GM's move in progress began, went on or ended.
    asked = Signal()
    selection_changed = Signal()
    # A typed line made a move at once, which has this label.
    line_played = Signal(str)
    # Pages went to a printer or a PDF.
    printed = Signal()
    # What was played on paper is to be typed back.
    paper_returned = Signal()
    # The name of a workspace, and something in it to show, or None.
    navigated = Signal(str, object)
    # A text that holds a stat block is to be previewed: what it came from, and the text.
    import_wanted = Signal(str, str)
    # The id of a shop to buy and sell in.
    shop_wanted = Signal(int)

    def __init__(self, campaign: Campaign, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.campaign, self.session = campaign, Session(campaign)
        self.session.listeners.append(_Relay(self))
        self.selection: tuple[int, ...] = ()

    @property
    def state(self) -> State:
        return self.session.state

    @property
    def previews(self) -> Previews:
        return self.session.previews

    @property
    def dice(self) -> Random:
        return self.session.dice

    @property
    def pending(self) -> Waiting | None:
        return next(reversed(self.session.waiting()), None)

    def play(self, call: Call, answers: Answers | None = None) -> bool:
        """Make a move. The prompt asks what it leaves open, and a refusal is shown. Returns False if it was refused."""
        return self._shown(lambda: self.begin(call, answers))

    def begin(self, call: Call, answers: Answers | None = None) -> None:
        """As `play`, but a refusal is raised, for a dialog to show in its own place."""
        self.session.play(call, answers)

    def run_line(self, line: str) -> bool:
        def play() -> None:
            if entry := self.session.play_line(line, self.selection):
                self.line_played.emit(entry.label)

        return self._shown(play)

    def apply(self, change: Callable[[Campaign], T]) -> T:
        """Change the campaign through one of its own methods, then tell everyone. A refusal is raised."""
        return self.session.apply(change)

    def undo(self) -> bool:
        return self._shown(self.session.undo)

    def redo(self) -> bool:
        return self._shown(self.session.redo)

    def back(self, owner: int = GM) -> None:
        self._shown(lambda: self.session.back(owner))

    def cancel(self) -> None:
        self.session.cancel()

    def select(self, combatants: Sequence[int]) -> None:
        if tuple(combatants) != self.selection:
            self.selection = tuple(combatants)
            self.selection_changed.emit()

    def show(self, workspace: str, entity: Any = None) -> None:
        """Go to a workspace by its name on the rail, and to a thing in it."""
        self.navigated.emit(workspace, entity)

    def tell(self, message: str, refusal: bool = False) -> None:
        self.noticed.emit(message, refusal)

    def _shown(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except Refusal as refusal:
            if isinstance(refusal, TimeHeld):
                # The keys go back to the move that must be finished.
                self.asked.emit()
            self.tell(str(refusal), refusal=True)
            return False
        return True


class _Relay(Listener):
    def __init__(self, controller: Controller) -> None:
        self.controller = controller

    def changed(self, before: State) -> None:
        controller = self.controller
        controller.selection = tuple(who for who in controller.selection if controller.state.find(who))
        controller.changed.emit(before)

    def asked(self, owner: int) -> None:
        if owner == GM:
            self.controller.asked.emit()

    def told(self, owner: int, message: str, refusal: bool) -> None:
        if owner == GM:
            self.controller.tell(message, refusal)
