"""The sets of options that the smith can afford, with what each buys. Picking one ticks it."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QWidget

from ebbtide import Refusal
from ebbtide.model.names import counted
from ebbtide.model.ruleset import Cost
from ebbtide.model.state import State
from ebbtide.moves.odds import percent
from ebbtide.session.forging import AIDS, Advice, Aid, Plan, advise, cost_of, price
from ebbtide_gui.services.tasks import Task
from ebbtide_gui.widgets.fields import CheckField
from ebbtide_gui.widgets.icons import paint_icon
from ebbtide_gui.widgets.layout import column, row
from ebbtide_gui.widgets.text import Elided, heading
from ebbtide_gui.widgets.theme import colour, font, px

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_FIGURES = ("Success", "Overclock", "Shattered", "Points")
_HEADINGS = (*_FIGURES, "Boost", "Allies", "Reroll", "Surge", "Recovery")
AID_ICONS: dict[Aid, str] = {
    "boost": "fire",
    "allies": "account-group",
    "reroll": "dice-d20",
    "surge": "lightning-bolt",
    "recover": "backup-restore",
}
# Under this width an option is headed by its icon, and priced by a number alone.
_ROOMY = 600


class AdviceTable(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Advice] = []
        self.costs: dict[Aid, Cost] = {}
        self.narrow = False

    def narrow_to(self, narrow: bool) -> None:
        self.narrow = narrow
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(_HEADINGS) - 1)

    def show(self, rows: list[Advice], costs: dict[Aid, Cost]) -> None:
        if (rows, costs) != (self.rows, self.costs):
            self.beginResetModel()
            self.rows, self.costs = rows, costs
            self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        as_icon = self.narrow and section >= len(_FIGURES)
        named = role in (_Role.ToolTipRole, _Role.AccessibleTextRole) or (role == _Role.DisplayRole and not as_icon)
        return _HEADINGS[section] if named and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        advice, place = self.rows[index.row()], index.column()
        aid = AIDS[place - len(_FIGURES)] if place >= len(_FIGURES) else None
        cost = self.costs[aid] if aid and aid in advice.aids else None
        if role == _Role.DisplayRole:
            if aid and self.narrow:
                return str(cost.cost) if cost else "–"
            if aid:
                # Beside the Overclock's column there is no room for the pool, which the colour gives.
                return "–" if not cost else counted(cost.cost, "pt") if advice.overclocked else price(cost)
            return (*map(percent, (advice.success, advice.overclocked, advice.shattered)), str(advice.points))[place]
        if role == _Role.ForegroundRole:
            return colour(cost.pool if cost else "dim" if aid or advice.outdone else "text")
        if role == _Role.FontRole:
            return font("small" if aid else "body", bold=place == 0)
        return Qt.AlignmentFlag.AlignCenter if role == _Role.TextAlignmentRole else None


class _Headings(QHeaderView):
    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        painter.save()
        super().paintSection(painter, rect, section)
        painter.restore()
        if not self.model().headerData(section, self.orientation()):
            icon = AID_ICONS[AIDS[section - len(_FIGURES)]]
            paint_icon(painter, rect.center().x() - px(8), rect.center().y(), icon)


class Advisor(QWidget):
    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.model, self.view = AdviceTable(self), QTableView()
        self.view.setAccessibleName("Advisor")
        self.view.setHorizontalHeader(_Headings(Qt.Orientation.Horizontal))
        self.view.setModel(self.model)
        self.view.setShowGrid(False)
        self.view.setWordWrap(False)
        self.view.setTabKeyNavigation(False)
        self.view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        for place in range(len(_FIGURES), len(_HEADINGS)):
            self.view.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
        self.view.horizontalHeader().setHighlightSections(False)
        self.view.horizontalHeader().setMinimumSectionSize(px(22))
        self.view.setMinimumHeight(px(150))
        self.view.verticalHeader().hide()
        self.view.verticalHeader().setDefaultSectionSize(px(26))
        self.view.selectionModel().selectionChanged.connect(self._selected)
        self.every = CheckField("Every set")
        self.every.committed.connect(self._list)
        self.caption = Elided(role="small")
        self._advice: list[Advice] = []
        self._costs: dict[Aid, Cost] = {}
        self._ticked: frozenset[Aid] = frozenset()
        self._listing = False
        self._asked: tuple[State, Plan] | None = None
        self._weighing = Task(self)
        self._weighing.ended.connect(self._weighed)
        self.setLayout(column(row(heading("Advisor"), (self.caption, 1), self.every), (self.view, 1), spacing=4))

    def show_plan(self, state: State, plan: Plan) -> None:
        """Weighing every set takes a moment, so the rows follow. Ticking an option does not change them."""
        bare = replace(plan, aids=frozenset(), saves=False)
        self._costs, self._ticked = {aid: cost_of(state, aid) for aid in AIDS}, plan.aids
        if not self._asked or self._asked[0] is not state or self._asked[1] != bare:
            self._asked = state, bare
            self._weighing.start(partial(advise, state, bare))
        self._list()

    def _weighed(self, outcome: list[Advice] | Refusal) -> None:
        self._advice = [] if isinstance(outcome, Refusal) else outcome
        self._list()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.model.narrow_to(self.width() < px(_ROOMY))
        self._choose_columns()

    def _choose_columns(self) -> None:
        overclocks, narrow = any(one.overclocked for one in self.model.rows), self.model.narrow
        for name, hidden in (("Overclock", not overclocks), ("Shattered", narrow and overclocks), ("Points", narrow)):
            self.view.setColumnHidden(_FIGURES.index(name), hidden)

    def _list(self) -> None:
        every = self.every.isChecked()
        rows = [one for one in self._advice if every or not one.outdone]
        self.caption.setText(
            f"{'All that can be afforded' if every else 'The best for their points'}. Pick one to tick it."
        )
        self._listing = True
        self.model.show(rows, self._costs)
        self._choose_columns()
        self.view.clearSelection()
        for index in (index for index, one in enumerate(rows) if one.aids == self._ticked):
            self.view.selectRow(index)
        self._listing = False

    def _selected(self) -> None:
        if not self._listing and (rows := self.view.selectionModel().selectedRows()):
            self.picked.emit(self.model.rows[rows[0].row()].aids)
