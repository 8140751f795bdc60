"""The sheet's own cells, each row marked with what would become of it."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from ebbtide import limits
from ebbtide.exchange.spreadsheets.cells import one_line
from ebbtide.exchange.spreadsheets.columns import LINE_OF_NOTES, Column
from ebbtide.exchange.spreadsheets.grid import Grid
from ebbtide.exchange.spreadsheets.layout import Layout
from ebbtide.exchange.spreadsheets.table_import import Fate, RowPlan, TablePlan
from ebbtide.model.state import State
from ebbtide_gui.widgets.entity_list import ROOT, Index
from ebbtide_gui.widgets.painting import chip_width, paint_box, paint_chip, paint_text, text_width
from ebbtide_gui.widgets.text import shortened, tooltip
from ebbtide_gui.widgets.theme import font, px

_Role = Qt.ItemDataRole
_FILLS: dict[Fate, str] = {
    "new": "band",
    "updated": "chip",
    "unchanged": "card",
    "problem": "danger_chip",
    "skipped": "card",
}
_MEASURED_ROWS = 40


class Cells(QAbstractTableModel):
    """Column 0 is the row's fate. `shown` holds the sheet's index for the others: the name first, the unused last."""

    # The row's index under the headings, the sheet's index of the column, and the new text.
    edited = Signal(int, int, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: tuple[RowPlan, ...] = ()
        self.grid = Grid("", ())
        self.shown: list[int] = []
        self.titles: list[str] = []
        self.used: set[int] = set()
        self.causes: dict[tuple[int, int], str] = {}

    def show(self, state: State, plan: TablePlan, layout: Layout, names: dict[int, str], grid: Grid) -> None:
        """`names` has the heading of each column that holds anything."""
        columns = layout.columns
        shown = sorted(names, key=lambda index: (column.path != ("name",)) if (column := columns[index]) else 2)
        reshaped = (len(plan.rows), shown) != (len(self.rows), self.shown)
        if reshaped:
            self.beginResetModel()
        self.rows, self.shown, self.grid = plan.rows, shown, grid
        self.used = {index for index in shown if columns[index]}
        self.titles = [_title(state, columns[index], names[index]) for index in shown]
        self.causes = {(problem.row, problem.index): problem.cause for problem in plan.problems}
        if reshaped:
            self.endResetModel()
            return
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(shown))
        if self.rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, len(shown)))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown) + 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return self.grid.row_name(self.rows[section].row.number).split()[1] if section < len(self.rows) else None
        return self.titles[section - 1] if 0 < section <= len(self.titles) else ""

    def flags(self, index: Index) -> Qt.ItemFlag:
        editable = index.isValid() and index.column() > 0 and len(self.text(index)) <= limits.LINE
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if editable and "\n" not in self.text(index) else flags

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role in (_Role.DisplayRole, _Role.EditRole):
            return self.text(index)
        if role == _Role.ToolTipRole:
            return tooltip(self.remark(index) or shortened(self.text(index), 400))
        if role == _Role.AccessibleDescriptionRole:
            return self.remark(index)
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if role != _Role.EditRole or not self.flags(index) & Qt.ItemFlag.ItemIsEditable:
            return False
        if value != self.text(index):
            self.edited.emit(index.row(), self.source(index), value)
        return True

    def source(self, index: Index) -> int:
        return self.shown[index.column() - 1] if index.column() else -1

    def text(self, index: Index) -> str:
        plan = self.rows[index.row()]
        return plan.row.cell(self.source(index)) if index.column() else plan.fate.title()

    def cause(self, index: Index) -> str:
        return self.causes.get((self.rows[index.row()].row.number, self.source(index)), "")

    def was(self, index: Index) -> str | None:
        return (self.rows[index.row()].was or {}).get(self.source(index))

    def meant(self, index: Index) -> str:
        return "a note" if self.oddity(index) else (self.rows[index.row()].liberties or {}).get(self.source(index), "")

    def oddity(self, index: Index) -> str:
        return (self.rows[index.row()].odd or {}).get(self.source(index), "")

    def remark(self, index: Index) -> str:
        if cause := self.cause(index):
            return cause[0].upper() + cause[1:]
        if cause := self.oddity(index):
            return f"{cause[0].upper()}{cause[1:]} Its words go to the notes, unless you mend it here."
        was, meant = self.was(index), self.meant(index)
        said = (meant and f"Read as {meant}", was is not None and f"Was {shortened(was, 400) or 'empty'}")
        return ". ".join(part for part in said if part)

    def brief(self, index: Index) -> str:
        text, was = one_line(self.text(index)[:120]), self.was(index)
        if meant := self.meant(index):
            text = f"{shortened(text, 20)} = {meant}"
        return text if was is None else f"{shortened(one_line(was[:120]), 14) or '–'} → {text or '–'}"


class CellTable(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.cells = Cells(self)
        self.setAccessibleName("Preview")
        self.setModel(self.cells)
        self.setItemDelegate(_Marks(self.cells))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().setHighlightSections(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(px(30))

    def fit_columns(self) -> None:
        cells = self.cells
        self.setColumnWidth(0, round(chip_width("Unchanged")) + px(12))
        for column, title in enumerate(cells.titles, 1):
            texts = (cells.brief(cells.index(row, column)) for row in range(min(_MEASURED_ROWS, len(cells.rows))))
            widths = [text_width(title, font("small")), *(text_width(text, font(bold=True)) for text in texts)]
            self.setColumnWidth(column, min(px(220), round(max(widths)) + px(18)))

    def go_to(self, number: int, source: int) -> None:
        """By the sheet's own row number and column index."""
        row = next((row for row, plan in enumerate(self.cells.rows) if plan.row.number == number), 0)
        index = self.cells.index(row, self.cells.shown.index(source) + 1 if source in self.cells.shown else 0)
        self.setCurrentIndex(index)
        self.scrollTo(index)


class _Marks(QStyledItemDelegate):
    def __init__(self, cells: Cells) -> None:
        super().__init__(cells)
        self.cells = cells

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cells, rect = self.cells, QRectF(option.rect)
        fate, cause = cells.rows[index.row()].fate, cells.cause(index)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        paint_box(painter, QRectF(rect.left(), rect.bottom() - 1, rect.width(), 1), 0, "line")
        fill = "danger_chip" if cause and index.column() else "selected" if cells.was(index) is not None else ""
        fill = fill or ("chip" if cells.meant(index) else "")
        if fill or selected:
            paint_box(painter, rect.adjusted(1, 2, -1, -3), 5, fill, "accent" if selected else "")
        if not index.column():
            paint_chip(painter, rect.left() + px(4), rect.center().y(), cells.text(index), _FILLS[fate])
            return
        ink = "text" if cells.source(index) in cells.used and fate != "skipped" else "dim"
        typeface = font(bold=index.column() == 1 or bool(fill))
        paint_text(painter, rect.adjusted(px(6), 0, -px(6), -1), cells.brief(index), ink, typeface)


def _title(state: State, column: Column | None, heading: str) -> str:
    if column is LINE_OF_NOTES:
        return f"Notes: {heading}"
    return column.title if column and column.is_in(state) else f"({heading})"
