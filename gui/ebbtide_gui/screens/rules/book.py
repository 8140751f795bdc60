"""The rule book: its contents at the left, and a chapter, or whatever a search finds, at the right."""

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QTextBrowser

from ebbtide.views.rulebook.book import HOUSE, STANDINGS, Rule, find_rules
from ebbtide_gui.screens.rules.page import INKS, page
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import ChoiceField
from ebbtide_gui.widgets.layout import column, empty_screen, frame
from ebbtide_gui.widgets.outline import Item, Outline
from ebbtide_gui.widgets.reflow import beside
from ebbtide_gui.widgets.theme import px
from ebbtide_gui.widgets.workspace import Workspace


class BookTab(Workspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.found: list[Rule] = []
        self.search = QLineEdit(placeholderText="Search the rules", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the rules")
        self.standing = ChoiceField("Standing", [("", "Any standing"), *((one, one) for one in STANDINGS)])
        self.contents = Outline("Contents")
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName("Rule text")
        self.page.document().setDocumentMargin(0)
        self.nothing = empty_screen(
            "No rule matches",
            "Try fewer words, or another standing.",
            Button("Show every rule", self._show_all),
            icon="magnify",
        )
        self.pages = QStackedWidget()
        self.pages.addWidget(self.page)
        self.pages.addWidget(self.nothing)
        side = frame(column(self.search, self.standing, self.contents))
        self.setLayout(column(beside(side, 240, self.pages, 14), margins=(0, 10, 0, 0)))
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self.contents.setFocus)
        self.standing.committed.connect(self._search)
        self.contents.picked.connect(self._turn)
        self.setFocusProxy(self.search)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)

    @property
    def chosen(self) -> Rule | None:
        return next((rule for rule in self.found if rule.key == self.contents.current), None)

    def refresh(self) -> None:
        if (found := self._matches()) != self.found:
            self._list(found)

    def reveal(self, entity: Rule) -> None:
        self._show_all()
        self._list(self._matches(), entity.key)
        self.contents.scrollTo(self.contents.currentIndex(), Outline.ScrollHint.PositionAtCenter)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # Where a rule is on the page depends on the page's width, which is known only now.
        QTimer.singleShot(0, self, self._turn)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.found:
            self._turn()
        super().changeEvent(event)

    def _matches(self) -> list[Rule]:
        standing = self.standing.value()
        rules = find_rules(self.controller.state, self.search.text())
        return [rule for rule in rules if not standing or standing in rule.standings]

    def _show_all(self) -> None:
        self.standing.show_value("")
        self.search.clear()
        self.refresh()

    def _search(self) -> None:
        found = self._matches()
        self._list(found, found[0].key if found and self.search.text() else None)

    def _list(self, found: list[Rule], key: str | None = None) -> None:
        self.found, items = found, []
        for index, rule in enumerate(found):
            opens = not self.search.text().strip() and (not index or found[index - 1].chapter != rule.chapter)
            mark = HOUSE if rule.standing == HOUSE else ""
            items.append(Item(rule.key, rule.title, rule.chapter if opens else "", mark, INKS[HOUSE]))
        self.contents.show_items(items, key)
        self._turn()

    def _turn(self) -> None:
        chosen = self.chosen
        self.pages.setCurrentWidget(self.page if chosen else self.nothing)
        if chosen is None:
            return
        narrowed = self.search.text().strip() or self.standing.value()
        shown = self.found if narrowed else [rule for rule in self.found if rule.chapter == chosen.chapter]
        self.page.setHtml(page(shown, chosen))
        self._scroll_to(shown.index(chosen))

    def _scroll_to(self, index: int) -> None:
        document = self.page.document()
        card = document.rootFrame().childFrames()[index]
        top = document.documentLayout().frameBoundingRect(card).top()
        self.page.verticalScrollBar().setValue(round(top) - px(10))
