"""Advantage, Disadvantage and a bonus for one d20: the only one that is asked for, or the one that the cursor is on."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ebbtide.moves.questions import Favour
from ebbtide.session.prompts import AskedRoll, Prompt, Setting
from ebbtide_gui.panels.prompt.options import Options
from ebbtide_gui.widgets.layout import clear, column
from ebbtide_gui.widgets.text import Label


class Favours(QWidget):
    # A roll's key, and its new `Favour`.
    given = Signal(str, object)

    def __init__(self) -> None:
        super().__init__()
        self._rolls: dict[str, AskedRoll] = {}
        self._key = ""
        self._options: Options | None = None
        self._is_shifted = False
        # The key of the roll that was last given something, which then keeps the cursor.
        self.just_given = ""
        self._whose, self._problem = Label(role="small", wrap=True), Label(role="danger", wrap=True)
        self._holder = column()
        self.setLayout(column(self._whose, self._holder, self._problem, spacing=2))

    def show_prompt(self, prompt: Prompt) -> None:
        """Where the move has such options of its own, they are for all its d20s, and one of several needs Shift."""
        is_shifted = any(setting.name == "advantage" for setting in prompt.settings)
        rolls = {one.key: one for one in prompt.questions if isinstance(one, AskedRoll) and one.favour}
        is_covered = is_shifted and len(rolls) == 1 and all(one.favour == Favour() for one in rolls.values())
        self._rolls = {} if is_covered else rolls
        if self.just_given not in rolls:
            self.just_given = ""
        if self._rolls and (self._options is None or is_shifted != self._is_shifted):
            clear(self._holder)
            self._options, self._is_shifted = Options(_settings(Favour()), is_shifted), is_shifted
            self._options.edited.connect(self._edited)
            self._holder.addWidget(self._options)
        self.setVisible(bool(self._rolls))
        self.rest_on(self.just_given or next(iter(self._rolls), ""))

    def rest_on(self, key: str) -> None:
        if (roll := self._rolls.get(key)) and roll.favour and self._options:
            self._key = key
            self._whose.say(f"For {roll.caption or roll.label} alone:" if len(self._rolls) > 1 else "")
            self._problem.say("")
            self._options.show_values(_settings(roll.favour))

    def press(self, letter: str) -> bool:
        return self._options is not None and self._options.press(letter)

    def _edited(self, name: str, value: Any) -> None:
        roll = self._rolls.get(self._key)
        if not (roll and roll.favour):
            return
        try:
            value = int(value.replace("−", "-").replace(" ", "") or 0) if name == "bonus" else value
        except ValueError:
            self._problem.say("A bonus is a whole number, such as 2 or -1.")
            return
        self.just_given = self._key
        self.given.emit(self._key, replace(roll.favour, **{name: value}))


def _settings(favour: Favour) -> tuple[Setting, ...]:
    return (
        Setting("advantage", "Advantage", "flag", favour.advantage),
        Setting("disadvantage", "Disadvantage", "flag", favour.disadvantage),
        Setting("bonus", "Bonus", "text", str(favour.bonus or "")),
    )
