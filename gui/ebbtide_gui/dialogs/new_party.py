"""Naming the whole party at once, or importing it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QWidget

from ebbtide import Refusal
from ebbtide.session.new_party import FIRST_WEAPON, adding_party
from ebbtide.views.story.someone_new import rolled_trait
from ebbtide_gui.dialogs.exchange import actions as exchange
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import card, labelled
from ebbtide_gui.widgets.name_box import SOMEONE_NEW_KEY
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px


class PartyNames(QLineEdit):
    """Names with commas between. The key for someone new adds one."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(placeholderText=f"Ana, Bo, Cy ({SOMEONE_NEW_KEY} makes one up)")
        self.controller = controller
        QShortcut(QKeySequence(SOMEONE_NEW_KEY), self).activated.connect(self._make_one_up)

    def _make_one_up(self) -> None:
        typed = self.text().rstrip(", ")
        try:
            name = rolled_trait(self.controller.state, "Name", self.controller.dice, typed.rpartition(",")[2].strip())
        except Refusal as refusal:
            self.controller.tell(str(refusal), refusal=True)
        else:
            self.setText(f"{typed}, {name}" if typed else name)


class NewPartyDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent, "Add the party")
        self.controller, self.opener = controller, parent
        self.names = PartyNames(controller)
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
