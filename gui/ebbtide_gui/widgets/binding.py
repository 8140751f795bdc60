"""Tying fields to a character, enemy, encounter or contact, so that each edit is one move."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject

from ebbtide.model.state import Entity
from ebbtide.model.value import read, write
from ebbtide.moves.move import call
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.fields import Field

F = TypeVar("F", bound=Field)


class Binding(QObject):
    """`subject` returns the thing as it now is. Call `end_editing` before pointing it at another one.

    name = binding.bind(TextField("Name"), "name")
    focus = binding.bind(NumberField("Focus"), "tidal", "pools", "focus", "now")
    """

    def __init__(self, controller: Controller, subject: Callable[[], Entity | None], parent: QObject) -> None:
        super().__init__(parent)
        self.controller = controller
        self.subject = subject
        self._fields: list[tuple[Field, tuple[str | int, ...]]] = []

    def bind(self, field: F, *path: str | int) -> F:
        self._fields.append((field, path))
        field.committed.connect(partial(self.save, path))
        return field

    def refresh(self) -> None:
        if entity := self.subject():
            for field, path in self._fields:
                field.show_value(read(entity, path))

    def save(self, path: tuple[str | int, ...], value: Any) -> None:
        """A refused edit is explained, and the field goes back to what is stored."""
        entity = self.subject()
        if entity and read(entity, path) != value:
            self.controller.play(call("save", entity=write(entity, path, value)))
        self.refresh()
