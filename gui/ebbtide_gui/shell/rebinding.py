"""Seeing and changing the keys."""

from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QKeySequenceEdit

from ebbtide_gui.screens.fight.workspace import FightWorkspace
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.layout import grid
from ebbtide_gui.widgets.text import Elided, Label
from ebbtide_gui.widgets.theme import px

COLUMNS = 3
FIXED = (
    "These work on the Play screen, and never while text is being typed. Click a box and press its new key.\n"
    "1–8 select a character (with Alt, in the middle of a move), 9 the party and 0 the next enemy. "
    "Alt+↑ and Alt+↓ move a row. In a move, Enter is OK or No, Y is Yes, R rolls, Backspace goes back and Esc cancels."
)


def show_keys(fight: FightWorkspace) -> None:
    KeysDialog(fight).open()


class KeysDialog(Dialog):
    def __init__(self, fight: FightWorkspace) -> None:
        super().__init__(fight.window(), "Keys", "keyboard")
        self.fight, self.keys = fight, fight.keys
        self.boxes: dict[str, QKeySequenceEdit] = {}
        cells = grid(10, 4)
        names = sorted(self.keys.titles, key=lambda name: not self.keys.defaults[name])
        for number, name in enumerate(names):
            box = self.boxes[name] = QKeySequenceEdit(maximumSequenceLength=1, clearButtonEnabled=True)
            box.setAccessibleName(f"Key for {self.keys.titles[name]}")
            box.setFixedWidth(px(124))
            box.keySequenceChanged.connect(partial(self._changed, name))
            line, place = divmod(number, COLUMNS)
            cells.addWidget(box, line, 2 * place)
            cells.addWidget(Elided(self.keys.titles[name]), line, 2 * place + 1)
            cells.setColumnStretch(2 * place + 1, 1)
        self.body.addWidget(Label(FIXED, "dim", wrap=True))
        self.body.addLayout(cells)
        self.footer.insertWidget(0, Button("Reset all", self._reset))
        self.add_buttons(close="Done").setFocus()
        self._show()
        self.resize(px(900), px(620))

    def _show(self) -> None:
        for name, box in self.boxes.items():
            box.blockSignals(True)
            box.setKeySequence(QKeySequence(self.keys.bound[name]))
            box.blockSignals(False)

    def _changed(self, name: str, key: QKeySequence) -> None:
        # A box also says so when the focus only passes through it.
        if key != QKeySequence(self.keys.bound[name]):
            self.attempt(lambda: self.keys.rebind(name, key.toString()))
            self._apply()

    def _reset(self) -> None:
        self.keys.reset()
        self._apply()

    def _apply(self) -> None:
        self._show()
        self.fight.controls.bind(afresh=True)
        self.fight.refresh()
