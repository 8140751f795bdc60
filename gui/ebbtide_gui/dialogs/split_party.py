"""Starting a fight for only some of those who are present."""

from PySide6.QtWidgets import QWidget

from ebbtide import Refusal
from ebbtide.moves.move import call
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import ChoiceField
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import card
from ebbtide_gui.widgets.people import PersonTick
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px


class SplitPartyDialog(Dialog):
    """Those who are in a paused fight begin unticked."""

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent, "Split the party", "call-split")
        self.controller, state = controller, controller.state
        prepared = sorted(state.encounters.values(), key=lambda one: (one.id in state.party.played, -one.id))
        options = [(one.id, shortened(one.name, 50)) for one in prepared]
        self.encounter = ChoiceField("Encounter", [*options, (0, "An unprepared fight")])
        self.encounter.setCurrentIndex(0)
        busy = {who for paused in state.party.paused.values() for who in paused.fight.fighters}
        self.boxes = {
            one.id: PersonTick(one, controller.campaign.portrait, one.id not in busy) for one in state.present
        }
        self.body.addWidget(card("What they meet", self.encounter, icon="sword-cross"))
        self.body.addWidget(card("Who fights", Flow(*self.boxes.values()), icon="account-group"))
        self.body.addWidget(Label("Pause this fight to turn to the others.", "dim", wrap=True))
        self.add_buttons("Start", self._start)
        self.resize(px(630), 0)

    def _start(self) -> None:
        fighters = tuple(who for who, box in self.boxes.items() if box.isChecked())
        if not fighters:
            raise Refusal("Tick whoever fights.")
        key = self.encounter.value()
        self.controller.begin(
            call("start", encounter=key, fighters=fighters) if key else call("improvise", fighters=fighters)
        )
