"""A game's part of the loot dialog. It holds answers; the preview comes from running the move with them."""

from random import Random
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ebbtide.model.state import State
from ebbtide.moves.questions import Question, Roll
from ebbtide_gui.widgets.portraits import Pictures


class LootPart(QWidget):
    """One that `rolls` has dice of its own."""

    rolls = False
    edited = Signal()

    def show_people(self, pictures: Pictures) -> None:
        """Called once, before it is shown."""

    def answer(self, question: Question) -> Any:
        """Return the answer to one of the loot move's questions, or None if it is blank or not this part's."""

    def is_idle(self, roll: Roll) -> bool:
        """Say whether a die can change nothing, so that nobody need roll it."""
        return False

    def roll_blanks(self, generator: Random) -> None:
        return

    def show_result(self, after: State, blank: set[int]) -> None:
        """`blank` holds whoever's die is still missing, with 0 for the GM's."""
