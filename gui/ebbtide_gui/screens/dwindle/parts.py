"""What the Dwindle tabs are made of."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QHBoxLayout, QWidget

from ebbtide.model.character import Character
from ebbtide.moves.move import Call
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.icons import Icon
from ebbtide_gui.widgets.layout import Part, column, row
from ebbtide_gui.widgets.text import heading

Line = TypeVar("Line", bound=QWidget)
RESOURCE_ICONS = {
    "class": "star-four-points",
    "armor": "shield",
    "contacts": "account-voice",
    "preparation": "bag-personal",
    "wealth": "hand-coin",
}
OWN_RESOURCE_ICON = "timer-sand"


def titled_row(icon: str, title: str, *after: Part) -> QHBoxLayout:
    """A card's heading, with what belongs at its right."""
    return row(Icon(icon), heading(title), None, *after, spacing=6)


class Tab(QWidget):
    """Only the tab that can be seen is shown the chosen character."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.who = 0

    def show_character(self, character: Character) -> None:
        self.who = character.id
        self.refresh()

    @property
    def character(self) -> Character:
        return self.controller.state.characters[self.who]

    def refresh(self) -> None:
        """Show `character`."""

    def edit_button(self) -> Button:
        return Button("Edit…", self._open_sheet, "quiet", tip="On their sheet", icon="pencil")

    def _open_sheet(self) -> None:
        self.controller.show("Roster", self.character)


class MoveButton(Button):
    """Plays the move that it was last offered, or is greyed with the reason why it cannot."""

    def __init__(self, controller: Controller, text: str = "", role: str = "", name: str = "", icon: str = "") -> None:
        super().__init__(text, self.play, role, icon=icon)
        self.controller = controller
        self.move_offered: Call | None = None
        self.setAccessibleName(name)

    def offer(self, move: Call, text: str = "", tip: str = "", reason: str = "") -> str:
        """Returns why it is greyed, if it is."""
        self.move_offered = move
        if text:
            self.relabel(text)
        reason = reason or self.controller.previews.barred(move)
        self.bar(reason, tip)
        return reason

    def play(self) -> None:
        if self.move_offered:
            self.controller.play(self.move_offered)


class Lines(QWidget, Generic[Line]):
    """A column of like widgets. They are kept through a refresh, so that the focus stays where it is."""

    def __init__(self, make: Callable[[], Line], spacing: int = 4) -> None:
        super().__init__()
        self.make = make
        self.lines: list[Line] = []
        self.box = column(spacing=spacing)
        self.setLayout(self.box)

    def resized(self, count: int) -> list[Line]:
        while len(self.lines) > count:
            line = self.lines.pop()
            self.box.removeWidget(line)
            line.hide()
            line.deleteLater()
        while len(self.lines) < count:
            self.lines.append(self.make())
            self.box.addWidget(self.lines[-1])
        return self.lines
