"""The side of the print dialog: which sheet, for whom, and on what paper."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QRadioButton, QWidget

from ebbtide.model.character import Character
from ebbtide.model.state import State
from ebbtide_gui.printing.order import KINDS, PAPERS, Order
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import CheckField, ChoiceField
from ebbtide_gui.widgets.layout import column, frame, labelled, row
from ebbtide_gui.widgets.text import Label, heading
from ebbtide_gui.widgets.theme import px

_ABOUT = {
    "summaries": "A page for each player to play from. Your secret notes stay off it.",
    "party": "Everyone at a glance, eight to a page.",
    "encounter": "For your eyes only: it shows hidden enemies, weaknesses and notes.",
    "cards": "To cut out: each character's powers, with their own numbers, and the conditions that they give.",
    "library": "To cut out: every power and condition, the enemies' too.",
    "reference": "The tables that get looked up, with your house rules.",
    "blank": "For a new player to fill in.",
}


class Choices(QWidget):
    changed = Signal()

    def __init__(self, state: State, order: Order) -> None:
        super().__init__()
        self._roster = state.roster
        self._kinds = {what: QRadioButton(name) for what, name in KINDS.items()}
        self._about = Label(role="small", wrap=True)
        self._people = QListWidget()
        self._people.setAccessibleName("Characters")
        self._people.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        picks = (
            Button(
                "All", lambda: self._tick(lambda one: one.attendance != "retired"), "small", tip="All but the retired"
            ),
            Button("Present", lambda: self._tick(lambda one: one.attendance == "present"), "small"),
            Button("None", lambda: self._tick(lambda one: False), "small"),
        )
        self._blank = CheckField("Blank boxes, not current values", "Blank boxes")
        self._codes = CheckField("Codes for the players' phones", "Phone codes")
        self._who = frame(
            column(row(heading("Who"), None, *picks, spacing=4), (self._people, 1), self._blank, self._codes, spacing=6)
        )
        encounters = [(key, one.name) for key, one in sorted(state.encounters.items())]
        self._encounter = ChoiceField("Encounter", [(None, "Every encounter"), *encounters])
        self._which = labelled("Encounter", self._encounter)
        self._paper = ChoiceField("Paper", PAPERS.items())
        kinds = column(heading("What"), *self._kinds.values(), self._about, spacing=7)
        parts = column(kinds, (self._who, 100), self._which, None, labelled("Paper", self._paper), spacing=14)
        self.setLayout(parts)
        self.setFixedWidth(px(250))
        self._start_with(order)
        for kind in self._kinds.values():
            kind.toggled.connect(self._kind_toggled)
        self._people.itemChanged.connect(self.changed)
        for field in (self._blank, self._codes, self._encounter, self._paper):
            field.committed.connect(self.changed)

    def order(self) -> Order:
        what = next(what for what, kind in self._kinds.items() if kind.isChecked())
        ticked = (
            one.id
            for index, one in enumerate(self._roster)
            if self._people.item(index).checkState() == Qt.CheckState.Checked
        )
        blank, codes = self._blank.isChecked(), self._codes.isChecked()
        return Order(what, tuple(ticked), self._encounter.value(), blank, self._paper.value(), codes=codes)

    def _start_with(self, order: Order) -> None:
        for one in self._roster:
            QListWidgetItem(one.name + f" ({one.attendance})" * (one.attendance != "present"), self._people)
        self._tick(lambda one: one.id in order.characters if order.characters else one.attendance != "retired")
        self._kinds[order.what].setChecked(True)
        self._encounter.show_value(order.encounter)
        self._codes.show_value(order.codes)
        self._paper.show_value(order.paper)
        self.setFocusProxy(self._kinds[order.what])
        self._kind_toggled(True)

    def _tick(self, wanted: Callable[[Character], bool]) -> None:
        with QSignalBlocker(self._people):
            for index, one in enumerate(self._roster):
                self._people.item(index).setCheckState(
                    Qt.CheckState.Checked if wanted(one) else Qt.CheckState.Unchecked
                )
        self.changed.emit()

    def _kind_toggled(self, chosen: bool) -> None:
        if chosen:
            what = self.order().what
            self._about.setText(_ABOUT[what])
            self._who.setVisible(what in ("summaries", "party", "cards"))
            self._blank.setVisible(what != "cards")
            self._codes.setVisible(what == "summaries")
            self._which.setVisible(what == "encounter")
            self.changed.emit()
