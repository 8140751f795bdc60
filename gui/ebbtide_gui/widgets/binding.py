"""Tying fields to an entity, so that each edit is one move that names what it changes."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject

from ebbtide import Refusal
from ebbtide.model.state import Entity
from ebbtide.model.value import Path, read, write
from ebbtide.moves.editing import editing
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.drafts import Draft, Drafts
from ebbtide_gui.widgets.fields import Field, NumberField, Typed, keep_refused, within

F = TypeVar("F", bound=Field)


class Binding(QObject):
    """`subject` returns the entity to show. An edit goes to the one that was shown, whatever `subject` has become.

        name = binding.bind(TextField("Name"), "name")
        focus = binding.bind(NumberField("Focus"), "tidal", "pools", "focus", "now")

    A field may hold any part of the entity, such as a list of records: only what differs from what it showed is sent.
    Text that is refused stays in its field, and is there again when the GM comes back to that entity.
    """

    def __init__(self, controller: Controller, subject: Callable[[], Entity | None], parent: QObject) -> None:
        super().__init__(parent)
        self.controller = controller
        self.subject = subject
        self._fields: list[tuple[Any, Path]] = []
        self._drafts = Drafts.of(controller)
        self._shown: Entity | None = None
        self._leaving = False
        # By the entity's id, then which bound field it is in, its name and the text that was stored under the draft.
        self._kept: dict[int, dict[tuple[int, str, str], Draft]] = {}
        controller.changed.connect(self._note_kept)

    def bind(self, field: F, *path: str | int) -> F:
        self._fields.append((field, path))
        self._drafts.watch(field)
        field.committed.connect(partial(self._committed, field, path))
        return field

    def refresh(self) -> None:
        if self._leaving:
            return
        if self._shown and self._shown.id != getattr(self.subject(), "id", 0):
            self._leave(self._shown)
        self._shown = entity = self.subject()
        if entity:
            for field, path in self._fields:
                field.show_value(read(entity, path))
            if entity.id in self._kept:
                self._bring_back(entity.id)

    def save(self, path: Path, value: Any, typing: str = "") -> str:
        """Store a value of the entity that is shown. Returns why it was refused, which the GM is told, or nothing."""
        seen, refusal = self._shown, ""
        if seen and read(seen, path) != value:
            try:
                self.store(seen, write(seen, path, value), typing)
            except Refusal as error:
                refusal = str(error)
                self.controller.tell(refusal, refusal=True)
        self.refresh()
        return refusal

    def store(self, seen: Entity, wanted: Entity, typing: str) -> None:
        self.controller.begin(editing(seen, wanted, typing))

    def _committed(self, field: Any, path: Path, value: Any) -> None:
        if refusal := self.save(path, value, getattr(field, "sitting", "")):
            keep_refused(field, refusal)

    def _typed_in(self) -> Iterator[tuple[int, Any]]:
        return ((place, one) for place, (field, _) in enumerate(self._fields) for one in within(field, Typed))

    def _leave(self, entity: Entity) -> None:
        self._leaving = True
        try:
            if self.controller.state.entity(entity.id):
                numbers = (one for field, _ in self._fields for one in within(field, NumberField) if one.hasFocus())
                for field in (*numbers, *(one for _, one in self._typed_in() if not one.refusal)):
                    field.finish()
        finally:
            self._leaving = False
        for place, field in self._typed_in():
            if draft := field.draft:
                self._kept.setdefault(entity.id, {})[place, field.accessibleName(), field.stored] = draft
                field.drop()
        self._note_kept()

    def _bring_back(self, key: int) -> None:
        kept = self._kept.pop(key)
        self._drafts.note(self, None, key)
        for place, field in self._typed_in():
            if draft := kept.get((place, field.accessibleName(), field.stored)):
                field.hold(draft)

    def _note_kept(self) -> None:
        for key, kept in self._kept.items():
            why = " ".join(draft.refusal for draft in kept.values()).strip()
            text = "\n\n".join(draft.text for draft in kept.values())
            self._drafts.note(self, Draft(text, why) if self.controller.state.entity(key) else None, key)
