"""What a game adds to a character's sheet."""

from PySide6.QtWidgets import QFrame

from ebbtide.model.character import Character
from ebbtide.model.state import State
from ebbtide_gui.widgets.binding import Binding


class GameCard(QFrame):
    """It binds its fields when it is made."""

    def __init__(self, binding: Binding) -> None:
        super().__init__()
        self.binding = binding
        self.setProperty("role", "card")

    def show_character(self, state: State, character: Character) -> None:
        """Show what the bound fields do not. They are up to date already."""

    def about_items(self, character: Character) -> str:
        """A note for the list of items."""
        return ""
