"""Who knows what, from either end: a line for each, with its rank and a way to forget."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from ebbtide.moves.move import call
from ebbtide_gui.panels.library.clauses import icon_button
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import NumberField
from ebbtide_gui.widgets.layout import column, frame, row
from ebbtide_gui.widgets.tab_order import page_of, tab_as_laid_out
from ebbtide_gui.widgets.text import Elided, shortened, tooltip


class Knowing(NamedTuple):
    power: int
    learner: int
    rank: int
    name: str
    note: str = ""


class KnownLines(QWidget):
    """A click on a line's name calls `opens` with it."""

    def __init__(self, controller: Controller, opens: Callable[[Knowing], object]) -> None:
        super().__init__()
        self.controller, self.opens = controller, opens
        self.known: Sequence[Knowing] = ()
        self.lines: list[tuple[QWidget, Button, Elided, NumberField, Button]] = []
        self.stack = column(spacing=2)
        self.setLayout(self.stack)

    def show_known(self, known: Sequence[Knowing]) -> None:
        self.known = known
        if len(self.lines) < len(known):
            for index in range(len(self.lines), len(known)):
                self._make_line(index)
            tab_as_laid_out(page_of(self))
        for (_, name, note, rank, forget), one in zip(self.lines, known, strict=False):
            name.relabel(shortened(one.name, 28))
            note.setText(one.note)
            note.setToolTip(tooltip(one.note))
            rank.show_value(one.rank)
            rank.setAccessibleName(f"Rank: {one.name}")
            forget.setAccessibleName(f"Forget: {one.name}")
        for index, (whole, *_) in enumerate(self.lines):
            whole.setVisible(index < len(known))

    def _make_line(self, index: int) -> None:
        name, note = Button("", partial(self._open, index), "small"), Elided(role="small")
        name.shrinks = True
        rank = NumberField("Rank", 1, 100, 78)
        rank.setPrefix("rank ")
        rank.committed.connect(partial(self._rank, index))
        forget = icon_button("close", "Forget", partial(self._forget, index))
        self.lines.append((frame(row(name, (note, 1), rank, forget, spacing=4)), name, note, rank, forget))
        self.stack.addWidget(self.lines[-1][0])

    def _open(self, index: int) -> None:
        self.opens(self.known[index])

    def _rank(self, index: int, rank: int) -> None:
        one = self.known[index]
        self.controller.play(call("teach", power=one.power, learner=one.learner, rank=rank))

    def _forget(self, index: int) -> None:
        self.controller.play(call("forget", power=self.known[index].power, learner=self.known[index].learner))
