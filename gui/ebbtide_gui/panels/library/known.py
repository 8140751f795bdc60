"""Who knows what, from either end: a line for each, with its rank and a way to forget."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, get_args

from PySide6.QtWidgets import QFrame, QWidget

from ebbtide.model.power import Power, Reaction
from ebbtide.moves.move import call
from ebbtide.session.powers import reacting
from ebbtide_gui.panels.library.clauses import icon_button
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import NumberField
from ebbtide_gui.widgets.layout import column, frame, row
from ebbtide_gui.widgets.tab_order import page_of, tab_as_laid_out
from ebbtide_gui.widgets.text import Elided, shortened, tooltip


class Knowing(NamedTuple):
    power: Power
    learner: int
    rank: int
    name: str
    note: str = ""
    reaction: str = ""


class KnownLines(QWidget):
    """A click on a line's name calls `opens` with it. With `raises`, a line can be moved up: it gets the index."""

    def __init__(
        self, controller: Controller, opens: Callable[[Knowing], object], raises: Callable[[int], object] | None = None
    ) -> None:
        super().__init__()
        self.controller, self.opens, self.raises = controller, opens, raises
        self.lines: list[_Line] = []
        self.stack = column(spacing=2)
        self.setLayout(self.stack)

    def show_known(self, known: Sequence[Knowing]) -> None:
        if len(self.lines) < len(known):
            for index in range(len(self.lines), len(known)):
                self.lines.append(_Line(self, index))
                self.stack.addWidget(self.lines[-1])
            tab_as_laid_out(page_of(self))
        for index, line in enumerate(self.lines):
            if index < len(known):
                line.show_knowing(known[index])
            line.setVisible(index < len(known))


class _Line(QFrame):
    known: Knowing

    def __init__(self, lines: KnownLines, index: int) -> None:
        super().__init__()
        self.controller = lines.controller
        self.name, self.note = Button("", lambda: lines.opens(self.known), "small"), Elided(role="small")
        self.name.shrinks = True
        self.rank = NumberField("Rank", 1, 100, 78)
        self.rank.setPrefix("rank ")
        self.rank.committed.connect(self._teach)
        self.forget = icon_button("close", "Forget", self._forget)
        self.up = [icon_button("arrow-up", "Move up", partial(lines.raises, index))] if lines.raises and index else []
        self.reactions = {
            word: Button(word.title(), partial(self._react, word), "small") for word in get_args(Reaction)
        }
        for button in self.reactions.values():
            button.setCheckable(True)
        self.switch = frame(row(*self.reactions.values(), spacing=2))
        icons = row(*self.up, self.forget, spacing=0)
        self.setLayout(row(self.name, (self.note, 1), self.switch, self.rank, icons, spacing=6))

    def show_knowing(self, known: Knowing) -> None:
        self.known = known
        self.name.relabel(shortened(known.name, 28))
        self.note.setText(known.note)
        self.note.setToolTip(tooltip(known.note))
        self.rank.show_value(known.rank)
        self.rank.setVisible(known.rank > 1 or known.power.has_ranks)
        self.rank.setAccessibleName(f"Rank: {known.name}")
        self.forget.setAccessibleName(f"Forget: {known.name}")
        self.switch.setVisible(bool(known.reaction))
        for word, button in self.reactions.items():
            button.setChecked(word == known.reaction)
            button.setAccessibleName(f"{word.title()}: {known.name}")
        for button in self.up:
            button.setAccessibleName(f"Move up: {known.name}")

    def _teach(self, rank: int) -> None:
        self.controller.play(call("teach", power=self.known.power.id, learner=self.known.learner, rank=rank))

    def _react(self, reaction: str) -> None:
        known = self.known
        if reaction != known.reaction:
            self.controller.play(reacting(self.controller.state, known.learner, known.power.name, reaction))
        self.show_knowing(self.known)

    def _forget(self) -> None:
        self.controller.play(call("forget", power=self.known.power.id, learner=self.known.learner))
