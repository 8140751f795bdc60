"""The Powers section of a character's sheet or an enemy's page."""

from functools import partial

from PySide6.QtWidgets import QFrame

from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.library import powers_known
from ebbtide.model.names import listed
from ebbtide.model.power import Power
from ebbtide.model.state import State
from ebbtide.model.visible import visible_powers
from ebbtide.session.powers import reaction_of
from ebbtide_gui.panels.library.entry_list import sentence
from ebbtide_gui.panels.library.guards import guard_fields
from ebbtide_gui.panels.library.known import Knowing, KnownLines
from ebbtide_gui.widgets.binding import Binding
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import column, frame, headed, labelled
from ebbtide_gui.widgets.reflow import Wrap


def _does(state: State, power: Power) -> str:
    shown = visible_powers(state, [(power, 1)])
    return sentence(shown[0][0], state.party.games) if shown else "It does nothing while its game is off."


class PowersSection(QFrame):
    """Its dialogs are imported when they are first opened."""

    def __init__(self, binding: Binding, for_enemies: bool = False) -> None:
        super().__init__()
        self.binding, self.controller, self.owner = binding, binding.controller, 0
        self.known = KnownLines(self.controller, self._edit, self._raise)
        add = Button("+ Add…", self._choose, "quiet", tip="Teach one from your library or the catalogue")
        add.setAccessibleName("Add a power")
        new = Button("+ New power…", self._invent, "quiet")
        # An enemy's vulnerabilities have a card of their own.
        self.guard_fields = guard_fields(binding, without="vulnerable" if for_enemies else "")
        self.guards = frame(Wrap(*((labelled(one.accessibleName(), one), 1, 92) for one in self.guard_fields)))
        tip = listed([field.accessibleName() for field in self.guard_fields]).capitalize()
        self.unfold = Button("+ Resistances", self._unfold, "quiet", tip=tip)
        buttons = frame(Flow(new, add, self.unfold, spacing=0))
        title = headed("Powers", "creation")
        self.setLayout(column(title, self.known, buttons, self.guards, spacing=3, margins=(12, 8, 12, 8)))
        self.setProperty("role", "card")

    def show_owner(self, owner: Character | Enemy) -> None:
        state, opened = self.controller.state, owner.id == self.owner and not self.guards.isHidden()
        self.owner = owner.id
        self.known.show_known(
            [
                Knowing(
                    power,
                    owner.id,
                    rank,
                    power.name,
                    _does(state, power),
                    reaction_of(state, owner, power),
                )
                for power, rank in powers_known(state, owner)
            ]
        )
        self.guards.setVisible(opened or any(field.text() for field in self.guard_fields))
        self.unfold.setVisible(self.guards.isHidden())

    def _unfold(self) -> None:
        self.guards.show()
        self.guard_fields[0].setFocus()
        self.unfold.hide()

    def _raise(self, index: int) -> None:
        """The order counts: triggers fire in it, and the forecast's enemies try their powers in it."""
        if isinstance(owner := self.binding.subject(), Character | Enemy):
            powers = list(owner.powers)
            powers.insert(index - 1, powers.pop(index))
            self.binding.save(("powers",), tuple(powers))

    def _choose(self) -> None:
        from ebbtide_gui.dialogs.library.catalogue import CatalogueDialog

        CatalogueDialog(self.controller, self, Power, self.owner).open()

    def _invent(self) -> None:
        from ebbtide.exchange.authoring import inventing_for

        owner = self.controller.state.entity(self.owner)
        if isinstance(owner, Character | Enemy) and self.controller.play(inventing_for(self.controller.state, owner)):
            self._open(self.controller.state.last_id, to_name=True)

    def _edit(self, known: Knowing) -> None:
        self._open(known.power.id)

    def _open(self, key: int, to_name: bool = False) -> None:
        from ebbtide_gui.dialogs.library.editing import EntryDialog

        dialog = EntryDialog(self.controller, self, self.controller.state.powers[key], self.owner)
        dialog.open()
        dialog.name.setFocus()
        if to_name:
            dialog.name.selectAll()
            dialog.finished.connect(partial(self._drop_if_untouched, self.controller.state))

    def _drop_if_untouched(self, as_made: State, _result: int) -> None:
        if self.controller.state is as_made:
            self.controller.undo()
