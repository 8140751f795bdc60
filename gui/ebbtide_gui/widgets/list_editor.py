"""A list with New, Duplicate and Delete, beside an editor."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QScrollArea, QStackedLayout, QWidget

from ebbtide.model.names import fold, unused_name
from ebbtide.moves.move import call
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.binding import Binding
from ebbtide_gui.widgets.buttons import Button, tool
from ebbtide_gui.widgets.entity_list import EntityList
from ebbtide_gui.widgets.fields import TextField
from ebbtide_gui.widgets.layout import Part, column, frame, row
from ebbtide_gui.widgets.reflow import beside
from ebbtide_gui.widgets.workspace import Workspace


class ListEditor(Workspace):
    """`field` is the collection's name in State. A subclass builds its editor, then calls `lay_out`."""

    binding_kind = Binding

    def __init__(self, controller: Controller, field: str, kind: Any, subtitle: Callable[[Any], str]) -> None:
        super().__init__(controller)
        self.field, self.kind, self.noun = field, kind, kind.__name__.lower()
        self.list = self.make_list(subtitle)
        self.binding = self.binding_kind(controller, self.subject, self)
        self.name = self.binding.bind(TextField("Name", role="title"), "name")
        self.pages = QStackedLayout()
        self.duplicate = tool("Duplicate", "content-copy", self._duplicate)
        self.delete = tool("Delete", "delete-outline", self.discard, "Undo brings it back")
        self.list.picked.connect(self._to_top)
        self.list.picked.connect(self.show_subject)

    @property
    def entities(self) -> Mapping[int, Any]:
        entities: Mapping[int, Any] = getattr(self.controller.state, self.field)
        return entities

    def make_list(self, subtitle: Callable[[Any], str]) -> EntityList:
        return EntityList(self.field.title(), subtitle)

    def blank(self, name: str) -> Any:
        return self.kind(0, name)

    def subject(self) -> Any:
        return self.entities.get(self.list.current)

    def lay_out(self, editor: QWidget, empty: QWidget, *under_list: Part) -> None:
        new = Button(f"New {self.noun}", self.new, "suggested", icon="plus")
        tools = row(self.duplicate, self.delete, spacing=2)
        side = frame(column((self.list, 1), new, tools, *under_list, spacing=4, margins=10), "left")
        pages = frame(self.pages)
        self.pages.addWidget(editor)
        self.pages.addWidget(empty)
        self.setLayout(beside(side, 236, pages))

    def refresh(self) -> None:
        before = self.list.current
        self.list.show_things(sorted(self.entities.values(), key=lambda entity: fold(entity.name)))
        if self.list.current == before:
            self.show_subject()

    def reveal(self, entity: Any) -> None:
        self.list.pick(entity.id)

    def show_subject(self) -> None:
        subject = self.subject()
        self.pages.setCurrentIndex(int(subject is None))
        for button in (self.duplicate, self.delete):
            button.setEnabled(subject is not None)
        self.binding.refresh()

    def new(self) -> None:
        name = unused_name(f"New {self.noun}", (entity.name for entity in self.entities.values()))
        self._make(call("save", entity=self.blank(name)))

    def _to_top(self) -> None:
        for page in self.findChildren(QScrollArea):
            page.verticalScrollBar().setValue(0)

    def _duplicate(self) -> None:
        self._make(call("copy", key=self.list.current))

    def _make(self, move: Any) -> None:
        if self.controller.play(move):
            self.list.pick(self.controller.state.last_id)
            self.name.setFocus()
            self.name.selectAll()

    def discard(self) -> None:
        entity = self.subject()
        if self.controller.play(call("discard", key=entity.id)):
            self.controller.tell(f"{entity.name} is deleted. Undo brings it back.")
