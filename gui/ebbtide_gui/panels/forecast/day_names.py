"""Choosing among the campaign's day plans."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ebbtide.model.names import unused_name
from ebbtide.moves.move import call
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.fields import TextField
from ebbtide_gui.widgets.layout import row
from ebbtide_gui.widgets.text import shortened


class DayNames(QWidget):
    """The name of the plan in use, which can be typed over, and a menu of the others."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.name = TextField("Name of the day plan", role="title")
        self.name.committed.connect(self._rename)
        self.plans = Button("Plans", self._offer, tip="Open another day plan, or make one", icon="chevron-down")
        self.setLayout(row((self.name, 1), self.plans))

    def refresh(self) -> None:
        self.name.show_value(self.controller.state.party.day_name)

    def _rename(self, name: str) -> None:
        if name != self.controller.state.party.day_name:
            self.controller.play(call("name day", name=name))

    def _offer(self) -> None:
        party, play, menu = self.controller.state.party, self.controller.play, Menu(self)
        for name in sorted(party.other_days):
            menu.add(shortened(name, 60), partial(play, call("open day", name=name)))
        menu.addSeparator()
        new = unused_name("Another day", (party.day_name, *party.other_days))
        menu.add("New plan", partial(play, call("open day", name=new)))
        if party.other_days:
            menu.add("Delete this plan", partial(play, call("drop day")))
        menu.open_once(self.plans)
