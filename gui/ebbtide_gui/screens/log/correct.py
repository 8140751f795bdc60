"""Correcting the target or the amount of a past move."""

from typing import Any

from PySide6.QtWidgets import QWidget

from ebbtide.model.entry import Entry
from ebbtide.moves.params import Pick
from ebbtide.moves.recording import call_of
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import ChoiceField, TextField
from ebbtide_gui.widgets.layout import column
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px


class CorrectDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget, entry: Entry) -> None:
        super().__init__(parent, "Correct a move", "pencil")
        self.controller, self.entry = controller, entry
        called = call_of(entry)
        self.args = called.args if called else {}
        self.params = controller.session.correctable(entry)
        self.fields: list[ChoiceField | TextField] = []
        self.body.addWidget(Label(shortened(entry.label, 160), "strong", wrap=True))
        for param in self.params:
            field = self._choice(param) if isinstance(param, Pick) else TextField(param.label)
            field.show_value(self.args.get(param.name, ""))
            self.fields.append(field)
            self.body.addLayout(column(Label(param.label, "small"), field, spacing=2))
        advice = "The move is reversed, and made again with the same dice. Anything new is asked."
        self.body.addWidget(Label(advice, "dim", wrap=True))
        self.add_buttons("Correct", self._correct)
        self.setMinimumWidth(px(400))
        self.fields[0].setFocus()

    def _choice(self, pick: Pick) -> ChoiceField:
        """Whoever the move defeated is listed too: they stand again once it is reversed."""
        single = [one for one in pick.options(self.controller.state, self.args) if not isinstance(one.value, tuple)]
        options = [((one.value,) if pick.many else one.value, shortened(one.name, 50)) for one in single]
        had = self.args[pick.name]
        several = [(had, f"The same {len(had)}")] if pick.many and len(had) > 1 else []
        return ChoiceField(pick.label, [*several, *options])

    def _correct(self) -> None:
        wanted: dict[str, Any] = {}
        for param, field in zip(self.params, self.fields, strict=True):
            value = field.value()
            if not isinstance(param, Pick):
                value = param.parse(value, self.controller.state) if value else None
            if value != self.args.get(param.name):
                wanted[param.name] = value
        self.controller.session.correct(self.entry.id, wanted)
