"""The side of the print dialog for a note, a picture or a recap: for whom, and on what paper."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ebbtide_gui.printing.order import PAPERS, Order
from ebbtide_gui.widgets.fields import CheckField, ChoiceField
from ebbtide_gui.widgets.layout import column, labelled
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px


class StoryChoices(QWidget):
    changed = Signal()

    def __init__(self, order: Order) -> None:
        super().__init__()
        self._order = order
        self.players, self._paper = CheckField("For players"), ChoiceField("Paper", PAPERS.items())
        self.players.show_value(order.players)
        self._paper.show_value(order.paper)
        about = Label("Leaves out your secrets, and the names of what they have not met.", "small", wrap=True)
        self.setLayout(column(self.players, about, None, labelled("Paper", self._paper)))
        self.setFixedWidth(px(200))
        self.setFocusProxy(self.players)
        for field in (self.players, self._paper):
            field.committed.connect(self.changed)

    def order(self) -> Order:
        return replace(self._order, players=self.players.isChecked(), paper=self._paper.value())
