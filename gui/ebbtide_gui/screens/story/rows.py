"""The rows of the story's lists: folders and what is in them, and finds with a line of their text."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ebbtide.model.character import Character
from ebbtide.model.contact import Contact
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.entry import Entry
from ebbtide.model.names import caseless, fold
from ebbtide.model.note import Attachment, Filed, Note
from ebbtide.model.state import State
from ebbtide.model.story.directory import rewritten
from ebbtide.model.story.front_matter import is_shared
from ebbtide.session.story import Found
from ebbtide.views.common.story import Thread
from ebbtide.views.story.cards import threads
from ebbtide_gui.widgets.entity_list import Index, Rows, RowsView
from ebbtide_gui.widgets.icons import paint_icon
from ebbtide_gui.widgets.painting import RIGHT, paint_box, paint_text
from ebbtide_gui.widgets.theme import font, px

_ICONS = {
    Note: "file-document-outline",
    Attachment: "image-outline",
    Character: "account",
    Contact: "account-outline",
    Encounter: "sword-cross",
    Enemy: "sword",
    Entry: "history",
}


class Row(NamedTuple):
    """A folder's `id` is its path, and a thread's its section and name. The rest have their own."""

    id: Any
    title: str
    icon: str
    note: str = ""
    depth: int = 0
    found: Found | None = None

    @property
    def below(self) -> str:
        """Worked out only for the rows that are drawn."""
        return self.found.excerpt if self.found else ""


def key_of(thread: Thread) -> Any:
    return thread.contact or (thread.section, thread.name)


def found_row(found: Found) -> Row:
    thing = found.thing
    icon = _ICONS.get(type(thing), "auto-fix")
    return Row((type(thing), thing.id), found.title, icon, found.kind, found=found)


def lists_alike(before: State, after: State) -> bool:
    """Typing in a note moves no row."""
    files = before.attachments is after.attachments and rewritten(before.notes, after.notes) is not None
    return files and threads(before) == threads(after)


def tree(state: State, opened: Collection[str]) -> list[Row]:
    """Only what can be seen. Contacts, creditors and missions that have no note stand in People and Quests."""
    inside: dict[str, list[Filed | Thread]] = {"": []}
    for collection in (state.notes, state.attachments):
        for filed in collection.values():
            inside.setdefault(filed.folder, []).append(filed)
    made = {caseless(thread.name): thread for thread in threads(state)}
    noted = {caseless(note.name) for note in state.notes.values()} if made else set()
    for name in made.keys() - noted:
        inside.setdefault(made[name].section, []).append(made[name])
    folders: dict[str, set[str]] = {}
    for path in inside:
        while path:
            above = path.rpartition("/")[0]
            folders.setdefault(above, set()).add(path)
            path = above

    def rows(folder: str, depth: int) -> Iterator[Row]:
        for path in sorted(folders.get(folder, ()), key=fold):
            icon = "chevron-down" if path in opened else "chevron-right"
            yield Row(path, path.rpartition("/")[2], icon, str(len(inside.get(path, ())) or ""), depth)
            if path in opened:
                yield from rows(path, depth + 1)
        for one in sorted(inside.get(folder, ()), key=lambda one: (isinstance(one, Attachment), fold(one.name))):
            if isinstance(one, Thread):
                icon = "account-outline" if one.section == "People" else "flag-outline"
                yield Row(key_of(one), one.name, icon, one.kind.split()[-1], depth)
            else:
                thread = made.get(caseless(one.name))
                kind = "Shared" if isinstance(one, Note) and is_shared(one) else thread.kind if thread else ""
                yield Row(one.id, one.name, _ICONS[type(one)], kind.rpartition(" ")[2], depth)

    return list(rows("", 0))


class RowList(RowsView):
    """`chosen` is for a click or Enter, and `reached` for the arrow keys."""

    chosen = Signal(object)
    reached = Signal(object)

    def __init__(self, name: str, lines: int = 1) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.rows = Rows(lambda row: " ".join(filter(None, (row.title, row.note, row.below))), self)
        self.setModel(self.rows)
        self.setItemDelegate(_Painter(self.rows, lines))
        self.clicked.connect(self._clicked)

    @property
    def current(self) -> Row | None:
        row: Row | None = self.rows.rows[self.currentIndex().row()] if self.currentIndex().isValid() else None
        return row

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.current
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and before:
            self.chosen.emit(before)
            return
        super().keyPressEvent(event)
        if self.current and self.current != before:
            self.reached.emit(self.current)

    def _clicked(self, index: Index) -> None:
        self.chosen.emit(self.rows.rows[index.row()])


class _Painter(QStyledItemDelegate):
    def __init__(self, rows: Rows, lines: int) -> None:
        super().__init__(rows)
        self.rows, self.lines = rows, lines

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(100), px(10 + 17 * self.lines))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, rect = self.rows.rows[index.row()], QRectF(option.rect)
        if option.state & QStyle.StateFlag.State_Selected:
            paint_box(painter, rect, 6, "selected", "accent" if option.state & QStyle.StateFlag.State_HasFocus else "")
        line = QRectF(rect.left() + px(6 + 14 * min(row.depth, 6)), rect.top() + px(5), 0, px(17))
        line.setRight(rect.right() - px(8))
        line.setLeft(line.left() + paint_icon(painter, line.left(), line.center().y(), row.icon) + px(6))
        paint_text(painter, line.translated(0, px(17)), row.below, "dim", font("small"))
        ink = "accent" if row.note == "Shared" else "dim"
        noted = paint_text(painter, line.adjusted(line.width() * 0.6, 0, 0, 0), row.note, ink, font("small"), RIGHT)
        paint_text(
            painter, line.adjusted(0, 0, -noted - px(4), 0), row.title, "text", font(bold=isinstance(row.id, str))
        )
