"""The views that the centre of the Play screen can hold, and the buttons that choose among them."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ebbtide.model.state import State
from ebbtide_gui.screens.fight.arrangement import TABLE, Arrangement
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.text import tooltip


class CentreView(QWidget):
    """It stands beside the narrow order, and is refreshed only while it is the chosen view."""

    title = icon = ""

    def is_offered(self, state: State) -> bool:
        return True

    def leads(self, state: State) -> bool:
        """Say whether it is the view to open on, until the GM chooses another."""
        return False

    def title_in(self, state: State) -> str:
        return self.title

    def refresh(self) -> None:
        """Show the campaign as it stands."""


class Views(QObject):
    """The table is no widget of its own: it is the order, spread over the centre too."""

    changed = Signal()

    def __init__(self, controller: Controller, parent: QObject, *views: CentreView) -> None:
        super().__init__(parent)
        self.controller, self._arrangement = controller, Arrangement.of(controller)
        self.widgets = {view.title: view for view in views}
        icons = {TABLE: "table"} | {view.title: view.icon for view in views}
        self.buttons = {name: Button(name, partial(self.choose, name), icon=icon) for name, icon in icons.items()}
        for button in self.buttons.values():
            button.setCheckable(True)

    @property
    def offered(self) -> list[str]:
        return [TABLE, *(name for name, view in self.widgets.items() if view.is_offered(self.controller.state))]

    @property
    def current(self) -> CentreView | None:
        """None is the table."""
        state, offered = self.controller.state, self.offered
        if (chosen := self._arrangement.views.get(state.fight is not None)) in offered:
            return self.widgets.get(chosen)
        return next((view for name, view in self.widgets.items() if name in offered and view.leads(state)), None)

    def choose(self, name: str) -> None:
        self._arrangement.views[self.controller.state.fight is not None] = name
        self.changed.emit()

    def choose_next(self) -> None:
        offered, current = self.offered, self.current
        self.choose(offered[(offered.index(current.title if current else TABLE) + 1) % len(offered)])

    def refresh(self, key: str) -> None:
        """`key` is the one that changes the view."""
        current, offered = self.current, self.offered
        for name, button in self.buttons.items():
            view = self.widgets.get(name)
            button.relabel(view.title_in(self.controller.state) if view else name)
            button.setToolTip(tooltip(f"{button.text()}. {key} changes the view" if key else button.text()))
            button.setChecked(view is current)
            button.setVisible(name in offered)
        for view in self.widgets.values():
            view.setVisible(view is current)
        if current:
            current.refresh()
