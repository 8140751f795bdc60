"""Making a clock or a challenge, or changing one."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ebbtide import Refusal
from ebbtide.model.clock import FEWEST_SEGMENTS, MOST_CHECKS, MOST_SEGMENTS, Clock
from ebbtide.model.names import fold
from ebbtide.moves.editing import editing
from ebbtide.moves.move import call
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import CheckField, ChoiceField, NumberField, TextField
from ebbtide_gui.widgets.layout import card, labelled, row
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px

_BEATS = [("", "By hand"), ("round", "Each round"), ("scene", "Each scene"), ("rest", "Each rest")]
_USUAL_CLOCK, _USUAL_CHALLENGE = Clock(0, "", 6), Clock(0, "", 4, lost_at=3)


class ClockDialog(Dialog):
    """Without a `clock`, it makes a new one."""

    def __init__(self, controller: Controller, parent: QWidget, clock: Clock | None = None) -> None:
        super().__init__(parent, clock.name if clock else "A clock or a challenge", "clock-outline")
        self.controller, self.clock, state = controller, clock or _USUAL_CLOCK, controller.state
        self.kind = ChoiceField("Kind", [(False, "Clock"), (True, "Challenge")])
        self.kind.show_value(self.clock.is_challenge)
        self.fields: dict[str, Any] = {
            "name": TextField("Name", "Alarm"),
            "size": NumberField("Segments", 1, MOST_CHECKS),
            "filled": NumberField("So far", 0, MOST_CHECKS),
            "lost_at": NumberField("Failures that lose", 1, MOST_CHECKS),
            "failures": NumberField("Failed so far", 0, MOST_CHECKS),
            "each": ChoiceField("It ticks", _BEATS),
            "shown": CheckField("The players see it"),
            "text": TextField("It says", "The guards are at the door."),
            "power": ChoiceField("It casts", _one_of(state.powers)),
            "encounter": ChoiceField("It offers to start", _one_of(state.encounters)),
        }
        for name, field in self.fields.items():
            field.show_value(getattr(self.clock, name))
        boxes = self._boxes = {
            name: labelled(field.accessibleName(), field) for name, field in self.fields.items() if name != "shown"
        }
        self.body.addLayout(row((boxes["name"], 1), labelled("Kind", self.kind)))
        self.body.addLayout(row(*(boxes[name] for name in ("size", "filled", "lost_at", "failures", "each")), None))
        self.body.addWidget(self.fields["shown"])
        self.body.addWidget(card("When it fills", boxes["text"], row(boxes["power"], boxes["encounter"])))
        if clock:
            self.footer.insertWidget(0, Button("Remove", self._remove, "danger", tip="Undo brings it back"))
        self.add_buttons("Save" if clock else "Add", self._save)
        self.kind.currentIndexChanged.connect(self._change_kind)
        self._show_kind()
        self.fields["name"].setFocus()
        self.resize(px(500), 0)

    def _change_kind(self) -> None:
        usual = _USUAL_CHALLENGE if self.kind.value() else _USUAL_CLOCK
        self._show_kind()
        self.fields["size"].setValue(usual.size)
        self.fields["lost_at"].setValue(usual.lost_at)

    def _show_kind(self) -> None:
        is_challenge = self.kind.value()
        self.fields["size"].setRange(*((1, MOST_CHECKS) if is_challenge else (FEWEST_SEGMENTS, MOST_SEGMENTS)))
        self.fields["size"].setAccessibleName(words := "Successes that win" if is_challenge else "Segments")
        for label in self._boxes["size"].findChildren(Label):
            label.setText(words)
        for name in ("lost_at", "failures", "each"):
            self._boxes[name].setVisible(is_challenge != (name == "each"))

    def _save(self) -> None:
        values = {name: field.value() for name, field in self.fields.items() if name != "shown"}
        values |= {"each": ""} if self.kind.value() else {"lost_at": 0}
        wanted = replace(self.clock, shown=self.fields["shown"].isChecked(), **values).fitted()
        if not wanted.name:
            raise Refusal("Give it a name.")
        if wanted != self.clock:
            self.controller.begin(editing(self.clock, wanted) if wanted.id else call("save", entity=wanted))

    def _remove(self) -> None:
        if self.attempt(lambda: self.controller.begin(call("discard", key=self.clock.id))):
            self.accept()


def _one_of(things: dict[int, Any]) -> list[tuple[int, str]]:
    by_name = sorted(things.values(), key=lambda one: fold(one.name))
    return [(0, "Nothing"), *((one.id, shortened(one.name, 40)) for one in by_name)]
