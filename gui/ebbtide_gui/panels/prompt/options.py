"""A move's optional arguments, which can be set while it waits: Aim, the weapon, a duration, paying blind."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ebbtide import Refusal
from ebbtide.moves.move import Move, call
from ebbtide.moves.params import Flag, Param, Pick
from ebbtide.rules.registry import barred
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.fields import CheckField, ChoiceField, TextField
from ebbtide_gui.widgets.layout import grid
from ebbtide_gui.widgets.text import shortened


class Options(QWidget):
    refused = Signal(str)

    def __init__(self, controller: Controller, move: Move) -> None:
        super().__init__()
        assert controller.pending
        self.controller, self.pending = controller, controller.pending
        self._last: QWidget | None = None
        self.fields = [(param, field) for param in move.params if param.optional and (field := self._field(param))]
        self.setLayout(cells := grid(5, 5))
        for number, (param, field) in enumerate(self.fields):
            field.committed.connect(partial(self._amend, param, field))
            cells.addWidget(field, *divmod(number, 2))
            cells.setColumnStretch(number % 2, 1)
        self._show()

    def _field(self, param: Param) -> Any:
        if isinstance(param, Flag):
            # Aim and Boost are moves of their own too, and no option while that move cannot be made.
            state, args = self.controller.state, self.pending.call.args
            is_spend = param.name in state.rules.tidal.spends and "who" in args and not args.get(param.name)
            return None if is_spend and barred(state, call(param.name, who=args["who"])) else CheckField(param.label)
        if isinstance(param, Pick) and not param.many:
            allowed = param.allowed(self.controller.state, self.pending.call.args)
            options = [(None, f"{param.label}…"), *((option.value, shortened(option.name, 40)) for option in allowed)]
            # A lone weapon is no choice; a lone item is, since it may be left out.
            return ChoiceField(param.label, options) if len(allowed) > (param.name == "weapon") else None
        return None if isinstance(param, Pick) else TextField(param.label, param.label)

    @property
    def is_being_filled(self) -> bool:
        """Whether Tab has just gone on from one option to another, which should then keep the focus."""
        return any(field.hasFocus() and field is not self._last for _, field in self.fields)

    def _show(self) -> None:
        for param, field in self.fields:
            blank = False if isinstance(param, Flag) else None if isinstance(param, Pick) else ""
            field.show_value(self.pending.call.args.get(param.name, blank))

    def _amend(self, param: Param, field: QWidget, value: Any) -> None:
        if self.controller.pending is not self.pending:
            return
        self._last = field
        args = {name: old for name, old in self.pending.call.args.items() if name != param.name}
        try:
            if isinstance(field, TextField) and value:
                args[param.name] = param.parse(value, self.controller.state)
            elif not isinstance(field, TextField) and value is not None and value is not False:
                args[param.name] = value
            self.controller.amend(replace(self.pending.call, args=args))
        except Refusal as refusal:
            self.refused.emit(str(refusal))
        self._show()
