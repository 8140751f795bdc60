"""Rests and fruit for chosen characters, with what each would get back."""

from functools import partial

from PySide6.QtWidgets import QButtonGroup, QWidget

from ebbtide import Refusal
from ebbtide.model.state import State
from ebbtide.moves.move import Call, call
from ebbtide_gui.panels.games.registry import panels_of
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import CheckField
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import card, grid
from ebbtide_gui.widgets.people import PersonTick
from ebbtide_gui.widgets.text import Label, restyle, shortened
from ebbtide_gui.widgets.theme import px

_ICONS = {"short rest": "coffee", "long rest": "weather-night"}
RESTS = tuple(_ICONS)


def show_rest(controller: Controller, parent: QWidget) -> None:
    if controller.state.present:
        RestDialog(controller, parent).open()
    else:
        controller.tell("Nobody is present to rest.", refusal=True)


class RestDialog(Dialog):
    """`kind` is a rest's move, or a fruit's key. A fruit feeds one character."""

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent, "Rest and recover", "campfire")
        self.controller, state = controller, controller.state
        self.kind = RESTS[0]
        kinds, group = Flow(), QButtonGroup(self)
        for kind, name in _kinds(state).items():
            button = Button(shortened(name, 24), partial(self._choose, kind), icon=_ICONS.get(kind, "fruit-pineapple"))
            button.setCheckable(True)
            button.setChecked(kind == self.kind)
            group.addButton(button)
            kinds.addWidget(button)
        cells = grid(12, 6)
        cells.setColumnStretch(1, 1)
        self.boxes = {one.id: PersonTick(one, controller.campaign.portrait) for one in state.present}
        self.results = {who: Label(wrap=True) for who in self.boxes}
        for number, (who, box) in enumerate(self.boxes.items()):
            box.committed.connect(partial(self._ticked, who))
            cells.addWidget(box, number, 0)
            cells.addWidget(self.results[who], number, 1)
        self.heal = CheckField("Also heal to full HP")
        self.heal.committed.connect(self._preview)
        self.body.addLayout(kinds)
        self.body.addWidget(card("", cells, None), 1)
        self.footer.insertWidget(0, self.heal)
        self.go = self.add_buttons("Rest", lambda: controller.begin(self._call(self._chosen())))
        self._preview()
        self.resize(px(780), px(300))
        self.go.setFocus()

    def _chosen(self) -> tuple[int, ...]:
        return tuple(who for who, box in self.boxes.items() if box.isChecked())

    def _call(self, who: tuple[int, ...]) -> Call:
        if self.kind in RESTS:
            return call(self.kind, who=who, heal=self.heal.isChecked())
        return call("eat", who=who[0], fruit=self.kind)

    def _choose(self, kind: str) -> None:
        was_rest, self.kind = self.kind in RESTS, kind
        if was_rest != (kind in RESTS):
            eater = next((who for who in (*self.controller.selection, *self._chosen()) if who in self.boxes), 0)
            for who, box in self.boxes.items():
                box.setChecked(kind in RESTS or who == eater)
        self._preview()

    def _ticked(self, ticked: int, value: bool) -> None:
        for who, box in self.boxes.items() if self.kind not in RESTS else ():
            box.setChecked(value and who == ticked)
        self._preview()

    def _preview(self) -> None:
        """Those who are not ticked are previewed too, to help in choosing."""
        chosen, refused = self._chosen(), ""
        for who, label in self.results.items():
            try:
                label.setText(self.controller.previews.outcome(self._call((who,))).lines[-1].detail)
            except Refusal as refusal:
                label.setText(str(refusal))
                refused = str(refusal) if who in chosen else refused
            restyle(label, "" if who in chosen else "dim")
        self.heal.setEnabled(self.kind in RESTS)
        self.go.relabel("Rest" if self.kind in RESTS else "Eat")
        self.go.bar(refused if chosen else "Tick at least one character.")


def _kinds(state: State) -> dict[str, str]:
    fruits = {key: name for game in panels_of(state) for key, name in game.fruits().items()}
    return {rest: rest.title() for rest in RESTS} | fruits
