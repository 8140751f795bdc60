"""A move's optional arguments, which can be set while it waits: Aim, the weapon, a duration, paying blind."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ebbtide.session.prompts import Setting
from ebbtide_gui.widgets.fields import CheckField, ChoiceField, TextField
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import frame, row
from ebbtide_gui.widgets.text import Elided, shortened
from ebbtide_gui.widgets.theme import px


class Options(QWidget):
    # A setting's name, and its new value.
    edited = Signal(str, object)

    def __init__(self, settings: tuple[Setting, ...]) -> None:
        super().__init__()
        self._shape = _shape_of(settings)
        self._last: QWidget | None = None
        self.fields = [_field(setting) for setting in settings]
        self.setLayout(flow := Flow(spacing=5))
        for setting, field in zip(settings, self.fields, strict=True):
            field.committed.connect(partial(self._committed, setting.name, field))
            label = [Elided(setting.label, "small")] * (setting.kind != "flag")
            flow.addWidget(option := frame(row(*label, field, spacing=4, margins=(0, 0, 4, 0))))
            option.setMinimumHeight(px(18) + 10)

    @property
    def is_being_filled(self) -> bool:
        """Whether one is being typed in, or Tab has just gone on to it. It should then keep the focus."""
        return any(one.hasFocus() and (one is not self._last or getattr(one, "draft", None)) for one in self.fields)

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


def _field(setting: Setting) -> Any:
    if setting.kind == "flag":
        return CheckField(setting.label)
    if setting.kind == "text":
        box = TextField(setting.label)
        box.setFixedWidth(px(140 if setting.wordy else 52))
        return box
    options = [(option.value, shortened(option.name, 40)) for option in setting.options]
    choice = ChoiceField(setting.label, [(None, "–"), *options])
    choice.setFixedWidth(px(84))
    choice.view().setMinimumWidth(px(180))
    return choice
