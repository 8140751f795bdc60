"""The story: folders and one search at the left, the open note in the middle, and what it is tied to at the right."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QShortcut, QTextCursor
from PySide6.QtWidgets import QApplication, QLineEdit, QStackedWidget, QWidget

from ebbtide import Refusal
from ebbtide.model.contact import Contact
from ebbtide.model.entry import Entry
from ebbtide.model.note import Attachment, Note
from ebbtide.model.state import Entity, State
from ebbtide.model.story.front_matter import is_shared
from ebbtide.views.common.story import Thread
from ebbtide.views.recapping.written import session_recapped
from ebbtide.views.story.cards import record_of, threads
from ebbtide.views.story.templates import BLANK, Template, new_note, shipped, templates
from ebbtide_gui.dialogs import openers
from ebbtide_gui.dialogs.exchange import notes as exchange
from ebbtide_gui.panels.story.links import go_to
from ebbtide_gui.panels.story.notebook import Notebook
from ebbtide_gui.screens.story import filing
from ebbtide_gui.screens.story.page import READ, WRITE, Page
from ebbtide_gui.screens.story.related import Related
from ebbtide_gui.screens.story.rows import Row, RowList, found_row, key_of, lists_alike, tree
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.layout import column, empty_screen, frame, row
from ebbtide_gui.widgets.reflow import Panes
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px
from ebbtide_gui.widgets.workspace import Workspace

_MOST_TAGS = 60
_NO_FINDS = "Nothing in the notes, library, bestiary or log holds those words."


class StoryWorkspace(Workspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.notebook = Notebook.of(controller)
        self.story = self.notebook.story
        self.page, self.related = Page(controller, self.story), Related(self.story)
        self.search = QLineEdit(placeholderText="Search everything, or #tag", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the notes, library, bestiary and log")
        self.search.installEventFilter(self)
        self.tree, self.finds = RowList("Notes"), RowList("Found", lines=2)
        self.no_finds = Label(role="dim", wrap=True)
        self.new_button = Button("New", self._offer_templates, tip="Ctrl+T makes a blank note", icon="plus")
        self.more = Button("", self._open_menu, tip="Tags, recap, import and export", icon="dots-horizontal")
        self.back = Button("", self._go_back, "quiet", tip="Back  Alt+Left", icon="arrow-left")
        self.more.setAccessibleName("More of the story")
        self.back.setAccessibleName("Back")
        self.page.top.insertWidget(0, self.back)
        self.thread_page, self.pages = _ThreadPage(self), QStackedWidget()
        self.unwritten = self._empty_screen()
        for page in (self.page, self.thread_page, self.unwritten):
            self.pages.addWidget(page)
        top = row(Label("Story", "title"), None, self.new_button, self.more, spacing=6)
        self.side = frame(column(top, self.search, self.no_finds, (self.tree, 1), (self.finds, 1), spacing=10))
        self.panes = Panes(("Note", self.pages, 470), ("Tags and links", self.related, 200), spacing=16)
        self.setLayout(row(self.side, (self.panes, 1), spacing=16, margins=14))
        self.opened: set[str] = set()
        self._listed: tuple[State, set[str] | None] = controller.state, None
        self._opened_to: object = None
        self._trail: list[int] = []
        self._thread: Any = None
        self._connect()

    def refresh(self) -> None:
        state = self.controller.state
        thread = next((one for one in threads(state) if key_of(one) == self._thread), None) if self._thread else None
        if not thread and self.page.subject is None:
            self._trail = [key for key in self._trail if state.entity(key)]
            if key := (self._trail.pop() if self._trail else max(state.notes, default=0)):
                self.page.open(key)
        self._open_folders_to(self.page.subject)
        self.page.refresh()
        self.thread_page.show_thread(thread)
        self.pages.setCurrentWidget(self.thread_page if thread else self.page if self.page.subject else self.unwritten)
        self.back.setEnabled(bool(self._trail))
        self._list()
        self._relate()

    def revealed(self) -> int:
        return self.page.key

    def reveal(self, entity: Any) -> None:
        """A note, an attachment or a contact; the title of a note to begin; or no text, for the search."""
        if entity == "":
            self._focus_search()
        elif isinstance(entity, str):
            self._begin_unwritten(entity)
        elif isinstance(entity, Note) and session_recapped(entity) and not is_shared(entity):
            self.open(entity, mode=WRITE)
            self.page.focus_body()
        else:
            self.open(entity)

    def open(self, entity: Entity, heading: str = "", mode: str = "") -> None:
        entity = record_of(self.controller.state, entity)
        if self.page.key not in (0, entity.id):
            self._trail.append(self.page.key)
        self._thread = None
        self.panes.bring(self.pages)
        self.page.open(entity.id, mode)
        self.refresh()
        if heading:
            self._show_heading(heading)

    def begin(self, template: Template = BLANK, title: str = "", folder: str | None = None) -> None:
        """Make a note, beside the open one unless told. One with no `title` waits for it to be typed."""
        folder = getattr(self.page.subject, "folder", "") if folder is None else folder
        if note := filing.saved(self.controller, new_note(self.controller.state, template, title, folder)):
            self.search.clear()
            self.open(note, mode=WRITE)
            self.page.title.selectAll()
            (self.page.editor if title else self.page.title).setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrows go through the finds while the search keeps the keys."""
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and self.search.text():
            if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Return, Qt.Key.Key_Enter):
                return QApplication.sendEvent(self.finds, event)
            if event.key() == Qt.Key.Key_Escape:
                self.search.clear()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.side.setFixedWidth(min(px(260), self.width() // 4))

    def _connect(self) -> None:
        self.setFocusProxy(self.tree)
        self.notebook.read.connect(self._relate)
        self.notebook.read.connect(self._list)
        self.search.textChanged.connect(self._list)
        self.tree.chosen.connect(self._chosen)
        self.tree.reached.connect(self._reached)
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tree.customContextMenuRequested.connect(self._open_row_menu)
        self.finds.chosen.connect(self._go_to_find)
        self.related.backlinks.chosen.connect(self._go_to_find)
        self.related.contents.chosen.connect(self._heading_chosen)
        self.related.tag_wanted.connect(self.search.setText)
        self.page.opened.connect(self.open)
        self.page.reader.note_wanted.connect(self.open)
        self.page.reader.unwritten.connect(self._begin_unwritten)
        keys = {"Ctrl+F": self._focus_search, "Ctrl+T": self.begin, "Ctrl+E": self._flip, "Alt+Left": self._go_back}
        for key, action in keys.items():
            QShortcut(QKeySequence(key), self).activated.connect(action)

    def _empty_screen(self) -> QWidget:
        return empty_screen(
            "The story begins here",
            "Keep places, people and plans as linked notes. A note is yours alone until you show it to the players.",
            Button("Plan a game session", lambda: self.begin(shipped()[0]), "suggested", icon="plus"),
            Button("Starter adventure…", partial(openers.adventure, self.controller, self)),
            Button("Blank note", self.begin),
            Button("Import a folder…", partial(exchange.import_notes, self.controller, self)),
        )

    def _list(self) -> None:
        text = self.search.text().strip()
        self.tree.setVisible(not text)
        self.finds.setVisible(bool(text))
        ready = not text or self.notebook.is_read()
        if text:
            try:
                self.finds.rows.show(list(map(found_row, self.story.search(text) if ready else ())))
            except Refusal as refusal:
                self.controller.tell(str(refusal), refusal=True)
            if self.search.hasFocus():
                self.finds.setCurrentIndex(self.finds.rows.index(0))
        else:
            self._list_folders()
        self.no_finds.say((_NO_FINDS if ready else "Reading the notes…") * bool(text and not self.finds.rows.rows))

    def _list_folders(self) -> None:
        state, (listed, opened), key = self.controller.state, self._listed, self._thread or self.page.key
        if opened != self.opened or not lists_alike(listed, state):
            self.tree.rows.show(tree(state, self.opened))
        self._listed = state, set(self.opened)
        if self.tree.current is None or self.tree.current.id != key:
            self.tree.setCurrentIndex(self.tree.rows.index_of(key))

    def _relate(self) -> None:
        subject = self.page.subject if self.pages.currentWidget() is self.page else None
        self.related.show_entity(subject, self.notebook.is_read())

    def _open_folders_to(self, entity: Entity | None) -> None:
        """Once for each note and place, so that the GM can close them again."""
        parts = getattr(entity, "folder", "People").split("/")
        if entity and (entity.id, parts) != self._opened_to:
            self._opened_to = entity.id, parts
            self.opened |= {"/".join(parts[:depth]) for depth in range(1, len(parts) + 1)}

    def _chosen(self, chosen: Row) -> None:
        if isinstance(chosen.id, str):
            self.opened ^= {chosen.id}
            self._list()
            self.tree.setCurrentIndex(self.tree.rows.index_of(chosen.id))
        else:
            self._reached(chosen)

    def _reached(self, reached: Row) -> None:
        if isinstance(reached.id, tuple):
            self._thread = reached.id
            self.refresh()
        elif isinstance(reached.id, int) and (entity := self.controller.state.entity(reached.id)):
            self.open(entity)

    def _go_to_find(self, chosen: Row) -> None:
        if (found := chosen.found) is None:
            return
        words = self.search.text().strip()
        if isinstance(found.thing, Entry):
            self.controller.show("Log", words)
        elif isinstance(found.thing, Note | Attachment | Contact):
            self.open(found.thing)
            if words and self.page.mode != WRITE:
                self.page.reader.show_words(words.split()[0])
        else:
            go_to(self.controller, found.thing)

    def _heading_chosen(self, chosen: Row) -> None:
        self._show_heading(chosen.title)

    def _show_heading(self, heading: str) -> None:
        self.panes.bring(self.pages)
        if self.page.mode == WRITE:
            self.page.editor.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.editor.find(f"# {heading}")
        else:
            self.page.reader.show_heading(heading)

    def _begin_unwritten(self, written: str) -> None:
        folder, slash, title = written.removesuffix(".md").rpartition("/")
        self.begin(BLANK, title, folder.strip("./") if slash else None)

    def _go_back(self) -> None:
        if self._trail:
            self._thread = None
            self.page.open(self._trail.pop())
            self.refresh()

    def _flip(self) -> None:
        self.page.set_mode(READ if self.page.mode == WRITE else WRITE)

    def _focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _offer_templates(self) -> None:
        menu = Menu(self)
        menu.add(BLANK.name, self.begin, key="Ctrl+T")
        menu.addSeparator()
        for template in templates(self.controller.state):
            menu.add(shortened(template.name, 40), partial(self.begin, template))
        menu.open_once(self.new_button)

    def _open_menu(self) -> None:
        menu, controller = Menu(self), self.controller
        tags, counts = menu.submenu("Tags"), self.story.index.tags()
        for tag in sorted(sorted(counts, key=counts.__getitem__, reverse=True)[:_MOST_TAGS]):
            tags.add(f"#{shortened(tag, 40)}", partial(self.search.setText, f"#{tag}"), key=str(counts[tag]))
        tags.setEnabled(bool(counts))
        menu.add("Recap…", partial(openers.recap, controller, self))
        menu.addSeparator()
        menu.add("Import a folder of notes…", partial(exchange.import_notes, controller, self))
        menu.add("Export to a folder…", partial(exchange.export_notes, controller, self, False))
        menu.add("Export for players…", partial(exchange.export_notes, controller, self, True))
        menu.open_once(self.more)

    def _open_row_menu(self, at: QPoint) -> None:
        index, menu = self.tree.indexAt(at), Menu(self)
        key = self.tree.rows.rows[index.row()].id if index.isValid() else ""
        if isinstance(key, int) and (entity := self.controller.state.entity(key)):
            self.page.fill_menu(menu, entity)
        else:
            menu.add("New note here", partial(self.begin, BLANK, "", key if isinstance(key, str) else key[0]))
            if key and isinstance(key, str):
                menu.add("Rename or move the folder…", partial(filing.ask_to_rename, self.controller, self, key))
        menu.open_once(self.tree.viewport().mapToGlobal(at))


class _ThreadPage(QWidget):
    """A creditor or a Recovery Mission that has no note of its own yet."""

    def __init__(self, workspace: StoryWorkspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.shown: Thread | None = None
        self.title, self.kind, self.facts = Label(role="title", wrap=True), Label(role="dim"), Label(wrap=True)
        self.write = Button("Write a note on this", self._write, "suggested", icon="plus")
        self.setLayout(column(self.title, self.kind, self.facts, row(self.write, None), None, spacing=12, margins=6))

    def show_thread(self, thread: Thread | None) -> None:
        self.shown = thread
        if thread:
            self.title.setText(thread.name)
            self.kind.setText(thread.kind)
            self.facts.setText("\n".join(thread.facts))

    def _write(self) -> None:
        if thread := self.shown:
            self.workspace.begin(next(one for one in shipped() if one.folder == thread.section), thread.name)
