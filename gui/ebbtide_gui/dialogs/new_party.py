"""Naming the whole party at once, or importing it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from ebbtide.session.new_party import FIRST_WEAPON, adding_party
from ebbtide_gui.dialogs.exchange import actions as exchange
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import card, labelled
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px


class NewPartyDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent, "Add the party")
        self.controller, self.opener = controller, parent
        self.names = QLineEdit(placeholderText="Ana, Bo, Cy")
        advice = f"Each gets a starting sheet and a {FIRST_WEAPON.damage} weapon. Fill in the rest on the Roster."
        imports = Flow(
            Button("Import a file…", partial(self._instead, exchange.import_table), icon="file-table-outline"),
            Button("Paste copied cells", partial(self._instead, exchange.paste_table), icon="content-paste"),
        )
        self.body.addWidget(labelled("The characters' names, with commas between", self.names))
        self.body.addWidget(Label(advice, "dim", wrap=True))
        self.body.addWidget(card("Already in a spreadsheet?", imports))
        self.add_buttons("Add", lambda: controller.begin(adding_party(controller.state, self.names.text())))
        self.setMinimumWidth(px(460))
        self.names.setFocus()

    def _instead(self, bring_in: Callable[..., object]) -> None:
        self.reject()
        bring_in(self.controller, self.opener, "characters")
