"""A binding for a power or a condition, whose edits may need more than the one field."""

from typing import Any

from PySide6.QtCore import Signal

from ebbtide.exchange.authoring import catalogue_conditions, rewriting
from ebbtide.model.library import damage_types, library_of
from ebbtide.model.power import Condition
from ebbtide.model.state import State
from ebbtide_gui.widgets.binding import Binding


class EntryBinding(Binding):
    # The GM wants to edit a condition that the entry names.
    condition_wanted = Signal(object)

    @property
    def state(self) -> State:
        return self.controller.state

    def store(self, seen: Any, wanted: Any, typing: str) -> None:
        move, notice = rewriting(self.state, seen, wanted, typing)
        self.controller.begin(move)
        if notice:
            self.controller.tell(notice)

    def open_condition(self, name: str) -> None:
        if condition := library_of(self.state).condition(name):
            self.condition_wanted.emit(condition)

    def condition_names(self) -> list[str]:
        conditions: list[Condition] = [*library_of(self.state).conditions.values(), *catalogue_conditions(self.state)]
        return [one.name for one in conditions]

    def type_names(self) -> list[str]:
        return damage_types(self.state)

    def stat_names(self) -> list[str]:
        own = (name for one in self.state.roster for name in (*one.stats, *one.dwindle.skills))
        return ["spirit", "focus", *own]
