"""The entries that a query finds, read from the campaign a page at a time."""

from msgspec.structs import replace
from PySide6.QtCore import QObject

from ebbtide import Refusal
from ebbtide.model.entry import Entry
from ebbtide.session.log import LogQuery
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.entity_list import ROOT, Index, Rows

PAGE = 100


def taken_back(entry: Entry) -> str:
    return "Undone" if entry.undone else "Reversed" if entry.reversed else ""


def entry_in_words(entry: Entry) -> str:
    return ": ".join(filter(None, (taken_back(entry), " ".join(map(str, entry.lines[:20])) or entry.label)))


class LogModel(Rows):
    """Newest first. Its rows are entries without their changes."""

    def __init__(self, controller: Controller, parent: QObject) -> None:
        super().__init__(entry_in_words, parent)
        self.controller = controller
        self.query = LogQuery()
        self._more = False

    def look_for(self, query: LogQuery) -> None:
        self.query = query
        page = self._page(None)
        self._more = False
        self.beginResetModel()
        self.rows = page
        self.endResetModel()
        self._more = len(page) == PAGE

    def catch_up(self) -> None:
        """Read the newest page again. The older ones that were read can only have been taken back or redone."""
        page, more = self._page(None), self._more
        if len(page) < PAGE or not self.rows or self.rows[0].id < page[-1].id:
            older, more = [], len(page) == PAGE
        elif older := [entry for entry in self.rows if entry.id < page[-1].id]:
            last = self.controller.campaign.next_undo()
            done, reversed_ids = last.id if last else 0, self.controller.campaign.reversed_entries()
            older = [_marked(one, one.id > done, one.id in reversed_ids) for one in older]
            # Rows that were undone may since have been dropped, and then the page does not join on to them.
            if self._page(page[-1].id, limit=1) != older[:1]:
                older, more = [], True
        else:
            more = True
        self._more = False
        self.show(page + older)
        self._more = more

    def canFetchMore(self, parent: Index) -> bool:
        return self._more and not parent.isValid()

    def fetchMore(self, parent: Index) -> None:
        if not self.canFetchMore(parent):
            return
        self._more = False
        if page := self._page(self.rows[-1].id):
            self.beginInsertRows(ROOT, len(self.rows), len(self.rows) + len(page) - 1)
            self.rows += page
            self.endInsertRows()
        self._more = len(page) == PAGE

    def _page(self, before: int | None, limit: int = 0) -> list[Entry]:
        try:
            return self.controller.campaign.log(replace(self.query, before=before, limit=limit or PAGE, light=True))
        except Refusal as refusal:
            self.controller.tell(str(refusal), refusal=True)
            return []


def _marked(entry: Entry, undone: bool, reversed: bool) -> Entry:
    same = (entry.undone, entry.reversed) == (undone, reversed)
    return entry if same else replace(entry, undone=undone, reversed=reversed)
