"""The hazards of an encounter: those that are written in it, and those that are powers of the library."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ebbtide.model.encounter import Hazard
from ebbtide.model.furnishings import hazard_sentence, hazards
from ebbtide_gui.panels.games.columns import choice_of, dice_field, tick
from ebbtide_gui.panels.map.menus import offer_entries
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.fields import NumberField, TextField
from ebbtide_gui.widgets.layout import column, row
from ebbtide_gui.widgets.records import Column, Records
from ebbtide_gui.widgets.text import Elided

_WHEN = (
    Column("round", "Round", lambda name: NumberField(name, 1, 1_000, 52)),
    Column("repeats", "Repeats", tick),
    Column("every", "Every", lambda name: NumberField(name, 1, 1_000, 52)),
)


class Hazards(QWidget):
    """A field whose value is a tuple of hazards. `harms` are the games' own columns for one that is written here."""

    committed = Signal(object)

    def __init__(self, controller: Controller, harms: Sequence[Column]) -> None:
        super().__init__()
        self.controller = controller
        columns = (
            Column("name", "Name", TextField, 1),
            *harms,
            Column("amount", "Amount", dice_field),
            Column("targets", "Of", choice_of([("one", "One"), ("everyone", "All")])),
        )
        self.written = Records("hazard", (*columns, *_WHEN), lambda: Hazard("New hazard"))
        self.powers = Records("library hazard", (Column("name", "Power", lambda _: _Worded(controller), 1), *_WHEN))
        self.written.committed.connect(self._write)
        self.powers.committed.connect(self._set_powers)
        self.add = Button("+ Add one from the library", self._offer, "quiet")
        self.setLayout(column(self.written, self.powers, row(self.add, None), spacing=2))

    def show_value(self, value: Sequence[Hazard]) -> None:
        self.written.show_value(one for one in value if not one.from_library)
        self.powers.show_value(one for one in value if one.from_library)
        self.powers.setVisible(bool(self.powers.records))

    def _write(self, written: Sequence[Hazard]) -> None:
        self.committed.emit((*written, *self.powers.records))

    def _set_powers(self, powers: Sequence[Hazard]) -> None:
        self.committed.emit((*self.written.records, *powers))

    def _offer(self) -> None:
        menu, chosen = Menu(self), [one.name for one in self.powers.records]
        offer_entries(menu, hazards(self.controller.state), "hazard", chosen, self._toggle)
        menu.open_once(self.add)

    def _toggle(self, name: str) -> None:
        had = self.powers.records
        others = tuple(one for one in had if one.name != name)
        self._set_powers(others if others != had else (*had, Hazard(name, from_library=True)))


class _Worded(QWidget):
    """A power's name over its sentence."""

    committed = Signal(object)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.name, self.sentence = Elided(role="strong"), Elided(role="small")
        self.setLayout(column(self.name, self.sentence, spacing=0))

    def show_value(self, name: str) -> None:
        self.name.setText(name)
        self.sentence.setText(hazard_sentence(self.controller.state, name))
