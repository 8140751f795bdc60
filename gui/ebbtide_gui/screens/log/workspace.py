"""The log: game sessions and fights at the left, their entries in the middle, and the chosen one at the right."""

from bisect import bisect_left
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHeaderView, QLineEdit, QStackedWidget, QTableView

from ebbtide import Campaign, Refusal
from ebbtide.exchange.disk import write_bytes
from ebbtide.forecast.progress import Watch
from ebbtide.model.sessions import session_title
from ebbtide.session.log import LogQuery, kinds_of_move, whole_log
from ebbtide.views.transcript import transcript
from ebbtide_gui.dialogs import openers
from ebbtide_gui.screens.log.entry_card import EntryCard
from ebbtide_gui.screens.log.model import LogModel
from ebbtide_gui.screens.log.rows import ROW, EntryPainter
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets import files
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import ChoiceField
from ebbtide_gui.widgets.layout import column, empty_screen, frame, row
from ebbtide_gui.widgets.outline import Item, Outline
from ebbtide_gui.widgets.reflow import Panes, Wrap, beside
from ebbtide_gui.widgets.tab_order import tab_as_laid_out
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px
from ebbtide_gui.widgets.waiting import wait_for_reading
from ebbtide_gui.widgets.workspace import Workspace

# A chapter's id is its game session and its fight, where None is any.
_WHOLE = Item((None, None), "Whole campaign")


class LogWorkspace(Workspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.chapters = Outline("Game sessions and fights")
        self.search = QLineEdit(placeholderText="Search the log", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the log")
        self.kind = ChoiceField("Kind of move")
        self.export_button = Button("Export…", self._export, icon="export")
        self.recap_button = Button(
            "Recap…",
            self._recap,
            tip="Draft this game session as a note, to write up and share",
            icon="script-text-outline",
        )
        self.model = LogModel(controller, self)
        self.view = self._table()
        self.card = EntryCard(controller)
        self.entries = Panes(("Entries", self.view, 380), ("This entry", self.card, 300), spacing=12)
        self.unplayed = empty_screen(
            "Nothing has happened yet",
            "Every move is written here with its dice, and can be taken back.",
            Button("Go to Play", lambda: controller.show("Play"), "primary"),
            icon="history",
        )
        self.unmatched = empty_screen(
            "No entry matches",
            "Try fewer words, or look in the whole campaign.",
            Button("Show all", self._show_all),
            icon="magnify",
        )
        self.pages = QStackedWidget()
        for page in (self.entries, self.unplayed, self.unmatched):
            self.pages.addWidget(page)
        side = frame(column(Label("Log", "title"), self.chapters, spacing=12, margins=(0, 3, 0, 0)))
        main = column(
            Wrap((self.search, 1, 140), self.kind, row(self.recap_button, self.export_button)),
            (self.pages, 1),
            spacing=10,
        )
        self.setLayout(column(beside(side, 190, main, 14), margins=14))
        self.setFocusProxy(self.view)
        tab_as_laid_out(self)
        self._first_session = 0
        self.chapters.picked.connect(self._look)
        self.search.textChanged.connect(self._look)
        self.search.returnPressed.connect(self.view.setFocus)
        self.kind.committed.connect(self._look)
        self.view.selectionModel().currentChanged.connect(self._show_current)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)

    def refresh(self) -> None:
        self._list_kinds()
        try:
            self._list_chapters()
        except Refusal as refusal:
            self.controller.tell(str(refusal), refusal=True)
        if self._query() != self.model.query:
            self._look()
            return
        following = self.view.currentIndex().row() <= 0
        self.model.catch_up()
        self._settle(to_top=following)

    def reveal(self, entity: str) -> None:
        """Words to search the whole campaign for."""
        self._show_all()
        self.search.setText(entity)

    def _table(self) -> QTableView:
        """Unlike a list, a table never lays out the rows that cannot be seen."""
        view = QTableView(showGrid=False)
        view.setTabKeyNavigation(False)
        view.setAccessibleName("Entries")
        view.setModel(self.model)
        view.setItemDelegate(EntryPainter(self.model))
        view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        view.verticalHeader().setDefaultSectionSize(px(ROW))
        view.horizontalHeader().hide()
        view.verticalHeader().hide()
        return view

    def _list_kinds(self) -> None:
        kinds = kinds_of_move(self.controller.state)
        self.kind.offer([(None, "Every kind of move"), *((moves, name) for name, moves in sorted(kinds.items()))])

    def _list_chapters(self) -> None:
        campaign = self.controller.campaign
        newest = campaign.log(LogQuery(limit=1))
        last = max([self.controller.state.party.session_played, *(entry.session for entry in newest)])
        if newest and not self._first_session:
            # A campaign that was copied or shared without its history has none of its early game sessions.
            self._first_session = bisect_left(
                range(newest[0].session), True, key=lambda one: bool(campaign.log(LogQuery(session=one, limit=1)))
            )
        fights: dict[int, list[Item]] = {}
        for chapter in reversed(campaign.chapters()):
            fights.setdefault(chapter.session, []).append(Item((None, chapter.fight), chapter.name, indented=True))
        items = [_WHOLE]
        for session in range(last, (self._first_session or last) - 1, -1):
            items += [Item((session, None), session_title(session)), *fights.get(session, ())]
        self.chapters.show_items(items)

    def _query(self) -> LogQuery:
        session, fight = self.chapters.current or (None, None)
        return LogQuery(search=self.search.text().strip(), session=session, fight=fight, moves=self.kind.value())

    def _look(self) -> None:
        self.model.look_for(self._query())
        self._settle(to_top=True)

    def _show_all(self) -> None:
        self.kind.show_value(None)
        self.chapters.show_items(self.chapters.items.rows, _WHOLE.id)
        self.search.clear()
        self._look()

    def _settle(self, to_top: bool) -> None:
        empty = self.unplayed if self.model.query == LogQuery() else self.unmatched
        self.pages.setCurrentWidget(self.entries if self.model.rows else empty)
        self.export_button.bar(
            "" if self.model.rows else "There is nothing to export.",
            "Save these entries as Markdown, with all that is hidden. For players, use Recap",
        )
        if self.model.rows and (to_top or not self.view.currentIndex().isValid()):
            self.view.setCurrentIndex(self.model.index(0))
            self.view.scrollToTop()
        self._show_current()

    def _show_current(self) -> None:
        if (index := self.view.currentIndex()).isValid():
            self.card.show_entry(self.model.rows[index.row()])

    def _recap(self) -> None:
        session, fight = self.chapters.current or (None, None)
        openers.recap(self.controller, self, self.model.rows[0].session if fight and self.model.rows else session)

    def _export(self) -> None:
        chapter = self.chapters.items.rows[max(0, self.chapters.currentIndex().row())]
        name = self.controller.state.party.name
        suggested = f"{name} log.md" if chapter == _WHOLE else f"{name} - {chapter.name}.md"
        if path := files.ask_save(self, "Export the log", suggested, "Markdown (*.md)"):
            export = partial(_write_log, path, name, self.model.query)
            try:
                wait_for_reading(self, "Exporting", self.controller.campaign, export)
            except Refusal as refusal:
                self.controller.tell(str(refusal), refusal=True)
            else:
                self.controller.tell(f"The log is in {path.name}.")


def _write_log(path: Path, title: str, query: LogQuery, campaign: Campaign, watch: Watch) -> None:
    text = transcript(title, whole_log(campaign, query))
    # This stops it if the GM has cancelled.
    watch(1)
    write_bytes(path, text.encode())
