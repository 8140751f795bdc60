"""A move's optional arguments, which can be set while it waits: Aim, the weapon, a duration, paying blind."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from ebbtide.session.prompts import Setting
from ebbtide_gui.widgets.fields import CheckField, ChoiceField, TextField
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import frame, row
from ebbtide_gui.widgets.text import Elided, shortened
from ebbtide_gui.widgets.theme import px

# The keys that reach these while a roll is being asked for.
KEYS = {"advantage": "A", "disadvantage": "D", "bonus": "B"}


class Options(QWidget):
    # A setting's name, and its new value.
    edited = Signal(str, object)

    def __init__(self, settings: tuple[Setting, ...], shifted: bool = False) -> None:
        """The keys of options that are `shifted` are shown with Shift."""
        super().__init__()
        self._shape = _shape_of(settings)
        self._last: QWidget | None = None
        self.fields = [_field(setting, shifted) for setting in settings]
        self.setLayout(flow := Flow(spacing=5))
        for setting, field in zip(settings, self.fields, strict=True):
            field.committed.connect(partial(self._committed, setting.name, field))
            label = [Elided(_with_key(setting, shifted), "small")] * (setting.kind != "flag")
            flow.addWidget(option := frame(row(*label, field, spacing=4, margins=(0, 0, 4, 0))))
            option.setMinimumHeight(px(18) + 10)

    @property
    def is_being_filled(self) -> bool:
        """Whether one is being typed in, or Tab has just gone on to it. It should then keep the focus."""
        return any(one.hasFocus() and (one is not self._last or getattr(one, "draft", None)) for one in self.fields)

    def press(self, letter: str) -> bool:
        """Tick the option that has this key, or go to its box. Say whether there is one."""
        for setting, field in zip(self._shape, self.fields, strict=True):
            if KEYS.get(setting.name) == letter.upper() and field.isVisible():
                if isinstance(field, CheckField):
                    field.click()
                else:
                    field.setFocus(Qt.FocusReason.TabFocusReason)
                return True
        return False

    def can_show(self, settings: tuple[Setting, ...]) -> bool:
        return _shape_of(settings) == self._shape

    def show_values(self, settings: tuple[Setting, ...]) -> None:
        for setting, field in zip(settings, self.fields, strict=True):
            field.show_value(setting.value)

    def _committed(self, name: str, field: QWidget, value: Any) -> None:
        self._last = field
        self.edited.emit(name, value)


def _shape_of(settings: tuple[Setting, ...]) -> list[Setting]:
    return [replace(setting, value=None) for setting in settings]


def _with_key(setting: Setting, shifted: bool) -> str:
    return f"{setting.label} ({'Shift+' * shifted}{KEYS[setting.name]})" if setting.name in KEYS else setting.label


def _field(setting: Setting, shifted: bool) -> Any:
    if setting.kind == "flag":
        return CheckField(_with_key(setting, shifted), setting.label)
    if setting.kind == "text":
        box = TextField(setting.label)
        box.setFixedWidth(px(140 if setting.wordy else 52))
        return box
    options = [(option.value, shortened(option.name, 40)) for option in setting.options]
    choice = ChoiceField(setting.label, [(None, "–"), *options])
    choice.setFixedWidth(px(84))
    choice.view().setMinimumWidth(px(180))
    return choice
