"""The Powers section of a character's sheet or an enemy's page."""

from PySide6.QtWidgets import QFrame

from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.library import powers_known
from ebbtide.model.power import Power
from ebbtide_gui.panels.library.entry_list import sentence
from ebbtide_gui.panels.library.guards import guard_fields
from ebbtide_gui.panels.library.known import Knowing, KnownLines
from ebbtide_gui.widgets.binding import Binding
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import column, labelled, row
from ebbtide_gui.widgets.text import Elided, heading


class PowersSection(QFrame):
    """Its dialogs are imported when they are first opened."""

    def __init__(self, binding: Binding) -> None:
        super().__init__()
        self.controller, self.owner = binding.controller, 0
        self.known = KnownLines(self.controller, self._edit)
        self.none = Elided("None yet", "small")
        add = Button("+ Add a power…", self._choose, "quiet", tip="From your library or the catalogue")
        new = Button("+ New power…", self._invent, "quiet")
        guards = row(*((labelled(field.accessibleName(), field), 1) for field in guard_fields(binding)))
        top = row(heading("Powers"), self.none, None, add, new)
        self.setLayout(column(top, self.known, guards, spacing=3, margins=(12, 6, 12, 8)))
        self.setProperty("role", "card")

    def show_owner(self, owner: Character | Enemy) -> None:
        state, self.owner = self.controller.state, owner.id
        self.known.show_known(
            [
                Knowing(power.id, owner.id, rank, power.name, sentence(power, state.party.games))
                for power, rank in powers_known(state, owner)
            ]
        )
        self.none.setVisible(not owner.powers)

    def _choose(self) -> None:
        from ebbtide_gui.dialogs.library.catalogue import CatalogueDialog

        CatalogueDialog(self.controller, self, Power, self.owner).open()

    def _invent(self) -> None:
        from ebbtide.exchange.authoring import inventing_for

        owner = self.controller.state.entity(self.owner)
        if isinstance(owner, Character | Enemy) and self.controller.play(inventing_for(self.controller.state, owner)):
            self._open(self.controller.state.last_id, to_name=True)

    def _edit(self, known: Knowing) -> None:
        self._open(known.power)

    def _open(self, key: int, to_name: bool = False) -> None:
        from ebbtide_gui.dialogs.library.editing import EntryDialog

        dialog = EntryDialog(self.controller, self, self.controller.state.powers[key], self.owner)
        dialog.open()
        dialog.name.setFocus()
        if to_name:
            dialog.name.selectAll()
