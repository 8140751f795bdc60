"""A workspace of tabs, each of which is a workspace."""

from collections.abc import Callable, Iterator, Mapping

from PySide6.QtWidgets import QTabWidget

from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import end_editing
from ebbtide_gui.widgets.layout import clear, column, frame
from ebbtide_gui.widgets.workspace import Workspace

# By its title, what builds each tab.
Tabs = Mapping[str, Callable[[Controller], Workspace]]


class TabbedWorkspace(Workspace):
    """A tab is built when it is first shown, unless it was prepared before."""

    def __init__(self, controller: Controller, name: str, tabs: Tabs) -> None:
        super().__init__(controller)
        self._builders = tabs
        self._built: dict[str, Workspace] = {}
        self._holders = {title: column() for title in tabs}
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(name)
        for title, holder in self._holders.items():
            self.tabs.addTab(frame(holder), title)
        self.tabs.currentChanged.connect(self.refresh)
        self.setLayout(column(self.tabs))

    def refresh(self) -> None:
        self._build(list(self._builders)[self.tabs.currentIndex()])

    def prepare(self) -> Iterator[None]:
        for title in self._builders:
            self._build(title)
            yield
            for _ in (tab := self._build(title)).prepare():
                yield
                if tab is not self._built.get(title):
                    break

    def tab(self, title: str) -> Workspace:
        """Go to a tab, and return it."""
        end_editing(self)
        self.tabs.setCurrentIndex(list(self._builders).index(title))
        self.refresh()
        return self._built[title]

    def discard_tabs(self) -> None:
        self._built = {}
        for holder in self._holders.values():
            clear(holder)

    def _build(self, title: str) -> Workspace:
        if title not in self._built:
            self._built[title] = tab = self._builders[title](self.controller)
            self._holders[title].addWidget(tab)
            tab.show()
        return self._built[title]
