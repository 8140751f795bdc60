"""Where the notes stand in the fight: beside the order, or under it in a narrow window. They load when first wanted."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from ebbtide.moves.move import call
from ebbtide_gui.panels.story.pin import Pin
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import row
from ebbtide_gui.widgets.text import shortened
from ebbtide_gui.widgets.theme import px

if TYPE_CHECKING:
    from ebbtide_gui.screens.fight.notes import FightNotes

# What the order needs, and what the notes take beside it.
_ORDER, _NOTES = 620, 270
_BUTTONS = 480


class NotesPlace(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller, self.pin = controller, Pin.of(controller)
        self.panel: FightNotes | None = None
        self.button = Button(
            "Notes", self._toggle, tip="The encounter's notes, and the pinned note", icon="notebook-outline"
        )
        self.put_away = Button("Put away", partial(controller.play, call("put away")), icon="monitor-off")
        self.buttons = self.button, self.put_away
        self._box = row(spacing=10)
        self.setLayout(self._box)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.pin.changed.connect(self._show_pinned)

    def around(self, order: QWidget) -> QWidget:
        self._box.addWidget(order, 1)
        self._show_pinned()
        return self

    def refresh(self) -> None:
        self._show_buttons()
        if self.panel:
            self.panel.refresh()

    def show_encounter(self) -> None:
        self._show(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        self._show_buttons()

    def _show_buttons(self) -> None:
        """A narrow window leaves Put away to the Moves menu."""
        state = self.controller.state
        self.button.setVisible(bool(state.fight or self.pin.note))
        self.put_away.setVisible(state.shown is not None and self.width() >= px(_BUTTONS))
        if state.shown:
            self.put_away.bar("", f"Take {shortened(state.shown.name, 40)} off the player screen")

    def _toggle(self) -> None:
        if self.panel and not self.panel.isHidden():
            self.panel.hide()
        else:
            self._show(self.pin.note.id if self.pin.note else 0)

    def _show_pinned(self) -> None:
        if self.pin.note:
            self._show(self.pin.note.id)
        elif self.panel:
            self.panel.hide()
        if self.button.parent():
            self.refresh()

    def _show(self, key: int) -> None:
        if self.panel is None:
            from ebbtide_gui.screens.fight.notes import FightNotes

            self.panel = FightNotes(self.controller)
            self._box.addWidget(self.panel)
            self._arrange()
        self.panel.show_note(key)

    def _arrange(self) -> None:
        if self.panel:
            beside = self.width() >= px(_ORDER + _NOTES)
            self._box.setDirection(QBoxLayout.Direction.LeftToRight if beside else QBoxLayout.Direction.TopToBottom)
            wide = max(px(_NOTES), self.width() // 4)
            self.panel.setFixedSize(wide if beside else self.width(), self.height() if beside else self.height() // 3)
