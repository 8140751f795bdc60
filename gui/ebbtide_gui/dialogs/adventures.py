"""Bringing in a starter adventure, and the party to play it if there is none yet."""

from PySide6.QtWidgets import QWidget

from ebbtide.exchange.adventures import adding_adventure, adventure_for
from ebbtide.session.new_party import adding_party
from ebbtide_gui.dialogs.exchange.waiting import waiting
from ebbtide_gui.dialogs.new_party import PartyNames
from ebbtide_gui.panels.story.pin import Pin
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.keyed_list import KeyedList, Line
from ebbtide_gui.widgets.layout import card, labelled
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px

_HOLDS = "One evening's play: a plan, four people, a handout, a clock, a challenge, a shop and two fights with maps."


class AdventureDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent, "Starter adventure")
        self.controller, state = controller, controller.state
        self.offered = [adventure_for(game) for game in state.party.games]
        self.list, self.pitch = KeyedList("Starter adventures"), Label(role="strong", wrap=True)
        self.names = PartyNames(controller)
        self.list.show_lines([Line(one.name, one.name, price=one.game) for one in self.offered])
        self.list.fit(len(self.offered))
        self.body.addWidget(self.list)
        self.body.addWidget(card("", self.pitch, Label(_HOLDS, "dim", wrap=True), None), 1)
        self.body.addWidget(party := labelled("The characters' names, with commas between", self.names))
        party.setVisible(not state.present)
        whom = f"the {len(state.present)} present" if state.present else "them, or for five if you name nobody"
        self.body.addWidget(Label(f"The fights are sized for {whom}. One Undo takes it all back.", "dim", wrap=True))
        add = self.add_buttons("Add", self._add)
        self.setMinimumWidth(px(540))
        self.list.selectionModel().currentChanged.connect(self._describe)
        self.list.chosen.connect(add.setFocus)
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        (add if state.present else self.names).setFocus()

    def _describe(self) -> None:
        self.pitch.setText(self.offered[self.list.currentIndex().row()].pitch)

    def _add(self) -> None:
        controller, names = self.controller, self.names.text().strip()
        party = adding_party(controller.state, names) if names else None
        with waiting():
            controller.begin(adding_adventure(controller.state, self.offered[self.list.currentIndex().row()], party))
        Pin.of(controller).put(controller.state.last_id)
        controller.show("Play")
