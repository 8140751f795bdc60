"""The guided first fight. It says what to do, and goes on when the GM has done it in the real screen."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from ebbtide.model.state import State
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.shortcuts import Keys, power_key
from ebbtide_gui.shell.guide.progress import Progress
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.icons import Icon
from ebbtide_gui.widgets.layout import row
from ebbtide_gui.widgets.terms import meaning
from ebbtide_gui.widgets.text import Label


class Step(NamedTuple):
    """`{attack}` in the text is that move's key. Any of the `moves` completes it; with none, only Next does."""

    text: str
    moves: tuple[str, ...] = ()


STEPS = (
    Step("A first fight, in eight steps. Click Poachers on the Flats, under Encounters at the right, to start it."),
    Step(f"{meaning('level')} Enter accepts it. Then type the d20s for initiative, or press R to have them rolled."),
    Step("Press 3 to select Cy, then {attack} to attack. Click a poacher, and type a d20 or press R.", ("attack",)),
    Step("The card at the right says what happened. Any move can be taken back: press {undo}.", ("undo",)),
    Step("Press {next} to pass the turn. The selection follows it, and enemies attack with {attack} too.", ("next",)),
    Step("Powers cost points from a pool. Press 1 for Ana, then {power} for her first power.", ("cast",)),
    Step(f"Watch the bar under the order. {meaning('drain', 'band')}".replace("\n", " ")),
    Step("Play on as long as you like. {loot} ends the fight and opens the loot.", ("end",)),
)
_INITIATIVE, _FIGHTING = 1, 2
_FAREWELL = "That is a fight. Prep forecasts the next one, and File → New campaign starts your own."


class Tour(QWidget):
    def __init__(self, controller: Controller, progress: Progress, close: Callable[[], object]) -> None:
        super().__init__()
        self.controller, self.progress = controller, progress
        self.step = next((step for step in range(len(STEPS) + 1) if str(step) == progress.mark), 0)
        self.count, self.text = Label(role="strong"), Label(wrap=True)
        self.next = Button("Next", lambda: self._go(self.step + 1), "small")
        self.leave = Button("Skip the guide", close, "quiet")
        self.setLayout(
            row(Icon("compass-outline", "accent", 20), self.count, (self.text, 1), self.next, self.leave, spacing=12)
        )
        controller.changed.connect(self._changed)
        controller.asked.connect(self._asked)
        self._show()
        self._asked()

    def _changed(self, before: State) -> None:
        campaign, fight = self.controller.campaign, self.controller.state.fight
        last = campaign.next_undo()
        move = "undo" if campaign.next_redo() or not last else last.move
        if before.fight and not fight and move == "end":
            self._go(len(STEPS))
        elif fight and _FIGHTING <= self.step < len(STEPS) and move in STEPS[self.step].moves:
            self._go(self.step + 1)
        else:
            self._asked()

    def _asked(self) -> None:
        """The first steps follow the screen, so that Cancel and Undo lead back to them."""
        pending = self.controller.pending
        if self.controller.state.fight:
            self._go(max(self.step, _FIGHTING))
        elif self.step < len(STEPS):
            self._go(_INITIATIVE if pending and pending.call.move == "start" else 0)

    def _go(self, step: int) -> None:
        if step != self.step:
            self.step = step
            self.progress.keep("tour", str(step))
            self._show()

    def _show(self) -> None:
        keys, over = Keys(), self.step == len(STEPS)
        keys.load(self.controller.previews.moves.values())
        named = {name: name for name in ("attack", "undo", "next", "loot")} | {"power": power_key(1)}
        shown = {word: keys.shown(name) or keys.titles.get(name, name) for word, name in named.items()}
        self.count.setText("✓" if over else f"{self.step + 1} of {len(STEPS)}")
        self.text.setText(_FAREWELL if over else STEPS[self.step].text.format_map(shown))
        self.next.setHidden(over or self.step < _FIGHTING)
        self.leave.relabel("Done" if over else "Skip the guide")
