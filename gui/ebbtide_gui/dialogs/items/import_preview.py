"""The preview of a spreadsheet of items: each that is new or changed, with what it would do."""

from PySide6.QtWidgets import QWidget

from ebbtide.exchange.intake import Intake
from ebbtide.exchange.item_authoring import with_drafts
from ebbtide.model.item import Item
from ebbtide.session.transfer import take_in
from ebbtide.views.items import item_card
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.keyed_list import KeyedList, Line
from ebbtide_gui.widgets.motifs import item_icon
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px

# A longer sheet is imported whole, and only its start is listed.
_MOST_LISTED = 200


class ItemsPreview(Dialog):
    def __init__(self, controller: Controller, parent: QWidget, intake: Intake) -> None:
        super().__init__(parent, intake.title, "bag-personal")
        self.controller, self.intake = controller, intake
        after = intake.tried.table.state if intake.tried else with_drafts(intake.planned_on, intake.entities)
        items = [one for one in intake.entities if isinstance(one, Item)][:_MOST_LISTED]
        cards = [item_card(after, one.name) for one in items]
        self.list = KeyedList("The items", tall=True)
        self.list.show_lines(
            [Line(one.key, one.name, "", one.in_a_line, one.price, icon=item_icon(one.motif)) for one in cards]
        )
        self.list.fit(9)
        self.body.addWidget(self.list)
        self.body.addWidget(Label(shortened("\n".join(intake.notes), 2_000), "dim", wrap=True))
        go = self.add_buttons("Import", self._import)
        go.bar("" if intake.changes_anything else "The library already has all of this.")
        go.setFocus()
        self.setMinimumWidth(px(640))

    def _import(self) -> None:
        self.controller.apply(lambda campaign: take_in(campaign, self.intake))
        self.controller.tell("The items are in the Library. One undo takes them back.")
