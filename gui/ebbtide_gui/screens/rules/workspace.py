"""Rules: the book, and the house rules that change it."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtWidgets import QTabWidget

from ebbtide.views.rulebook.book import Rule, find_rules
from ebbtide_gui.screens.rules.book import BookTab
from ebbtide_gui.screens.rules.house import HouseTab
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.layout import column
from ebbtide_gui.widgets.workspace import Workspace


class RulesWorkspace(Workspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.book, self.house = BookTab(controller), HouseTab(controller)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Rules")
        self.tabs.addTab(self.book, "Rule book")
        self.tabs.addTab(self.house, "House rules")
        self.setLayout(column(self.tabs, margins=(14, 6, 14, 8)))
        self.setFocusProxy(self.tabs)

    def prepare(self) -> Iterator[None]:
        find_rules(self.controller.state, "")
        yield
        yield from self.book.prepare()

    def reveal(self, entity: Any) -> None:
        """Show a `Rule`, or the editor for `"house rules"`."""
        if isinstance(entity, Rule):
            self.tabs.setCurrentWidget(self.book)
            self.book.reveal(entity)
        elif entity == "house rules":
            self.tabs.setCurrentWidget(self.house)
