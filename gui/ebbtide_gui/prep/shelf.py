"""What the bestiary and the encounters share: a list with New, Duplicate and Delete, beside an editor."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QStackedLayout, QWidget

from ebbtide.model.names import fold, unused_name
from ebbtide.play.move import call
from ebbtide_gui.controller import Controller
from ebbtide_gui.theme import px
from ebbtide_gui.widgets.binding import Binding
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import TextField
from ebbtide_gui.widgets.layout import Part, column, frame, row
from ebbtide_gui.widgets.things import ThingList
from ebbtide_gui.workspace import Workspace


class Shelf(Workspace):
    """`field` is the shelf's name in State. A subclass builds its editor, then calls `lay_out`."""

    def __init__(self, controller: Controller, field: str, kind: Any, subtitle: Callable[[Any], str]) -> None:
        super().__init__(controller)
        self.field, self.kind, self.noun = field, kind, kind.__name__.lower()
        self.list = ThingList(field.title(), subtitle)
        self.binding = Binding(controller, self.subject, self)
        self.name = self.binding.bind(TextField("Name", role="title"), "name")
        self.pages = QStackedLayout()
        self.duplicate, self.delete = (
            Button("Duplicate", self._duplicate, "small"),
            Button("Delete", self._delete, "small"),
        )
        self.list.picked.connect(self.show_subject)

    @property
    def things(self) -> Mapping[int, Any]:
        things: Mapping[int, Any] = getattr(self.controller.state, self.field)
        return things

    def subject(self) -> Any:
        return self.things.get(self.list.current)

    def lay_out(self, editor: QWidget, empty: QWidget, *under_list: Part) -> None:
        new = Button(f"New {self.noun}", self.new, "primary")
        side = frame(
            column(
                (self.list, 1), new, row(self.duplicate, self.delete, spacing=6), *under_list, spacing=6, margins=10
            ),
            "left",
        )
        side.setFixedWidth(px(226))
        pages = frame(self.pages)
        self.pages.addWidget(editor)
        self.pages.addWidget(empty)
        self.setLayout(row(side, (pages, 1), spacing=0))

    def refresh(self) -> None:
        before = self.list.current
        self.list.show_things(sorted(self.things.values(), key=lambda thing: fold(thing.name)))
        if self.list.current == before:
            self.show_subject()

    def reveal(self, thing: Any) -> None:
        self.list.pick(thing.id)

    def show_subject(self) -> None:
        subject = self.subject()
        self.pages.setCurrentIndex(int(subject is None))
        for button in (self.duplicate, self.delete):
            button.setEnabled(subject is not None)
        self.binding.refresh()

    def new(self) -> None:
        name = unused_name(f"New {self.noun}", (thing.name for thing in self.things.values()))
        self._make(call("save", thing=self.kind(0, name)))

    def _duplicate(self) -> None:
        self._make(call("copy", thing=self.subject()))

    def _make(self, move: Any) -> None:
        if self.controller.play(move):
            self.list.pick(self.controller.state.last_id)
            self.name.setFocus()
            self.name.selectAll()

    def _delete(self) -> None:
        thing = self.subject()
        if self.controller.play(call("discard", thing=thing)):
            self.controller.tell(f"{thing.name} is deleted. Undo brings it back.")
