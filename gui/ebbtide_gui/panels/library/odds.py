"""A power's exact chance and mean damage, for a chosen user against a chosen target."""

from functools import partial
from typing import Any

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from ebbtide.model.power import Power
from ebbtide.views.power_odds import Prospect, Sheet, casters, figures, prospect, targets
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.tasks import Task
from ebbtide_gui.widgets.fields import ChoiceField
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import column, frame, grid
from ebbtide_gui.widgets.text import Label, heading


class Odds(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.power: Power | None = None
        self.caster, self.target = ChoiceField("Used by"), ChoiceField("Used on")
        self.figures = [(Label(role="figure"), Label(role="small")) for _ in range(4)]
        self.tiles = [frame(column(*pair, spacing=0)) for pair in self.figures]
        self.note = Label(role="small", wrap=True)
        self.task = Task(self)
        self.task.ended.connect(self._show)
        self._asked: tuple[Any, ...] = ()
        whom = grid(6, 4)
        for index, (word, field) in enumerate((("By", self.caster), ("On", self.target))):
            whom.addWidget(Label(word, "dim"), index, 0)
            whom.addWidget(field, index, 1)
            field.committed.connect(self._work_out)
        whom.setColumnStretch(1, 1)
        self.setLayout(column(heading("Exact odds"), whom, frame(Flow(*self.tiles, spacing=14)), self.note, spacing=6))
        self._say([], "")

    def show_power(self, power: Power, user: int = 0) -> None:
        """For another power, the user is the one given, or else the first who knows it."""
        fresh, self.power = not self.power or self.power.id != power.id, power
        everyone = casters(self.controller.state, power)
        self.caster.offer((one.id, one.name) for one in everyone)
        if fresh and everyone:
            self.caster.show_value(user or everyone[0].id)
            self._say([], "")
        self._work_out()

    def showEvent(self, event: QShowEvent) -> None:
        self._work_out()

    def hideEvent(self, event: QHideEvent) -> None:
        self.task.cancel()
        self._asked = ()

    def _work_out(self) -> None:
        state, power, caster = self.controller.state, self.power, self._sheet(self.caster)
        if power is None or not self.isVisible():
            return
        self.target.offer((one.id, one.name) for one in (targets(state, power, caster) if caster else ()))
        target = self._sheet(self.target)
        asked = power, caster, target, state.powers, state.conditions, state.party
        if asked == self._asked:
            return
        self._asked = asked
        self.task.cancel()
        if caster and target:
            self.task.start(partial(prospect, state, power, caster, target))
        else:
            self._say([], "Add a character and an enemy to see its odds.")

    def _sheet(self, field: ChoiceField) -> Sheet | None:
        state = self.controller.state
        return state.characters.get(field.value()) or state.enemies.get(field.value())

    def _show(self, found: object) -> None:
        if self.power and isinstance(found, Prospect):
            self._say(figures(self.power, found), "For one use, misses counted, without boosts or reactions.")
        elif found:
            self._say([], str(found))

    def _say(self, shown: list[tuple[str, str]], note: str) -> None:
        for index, (tile, labels) in enumerate(zip(self.tiles, self.figures, strict=True)):
            tile.setVisible(index < len(shown))
            for label, text in zip(labels, shown[index] if index < len(shown) else ("", ""), strict=True):
                label.setText(text)
        self.note.setText(note)
