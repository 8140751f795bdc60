"""Many questions at once, a row each, to be answered in any order."""

from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from ebbtide.model.state import State
from ebbtide.session.prompts import AnyAsked, AskedChoice, AskedOffer, AskedRoll, Prompt
from ebbtide_gui.panels.prompt.inputs import ChoiceInput, Input, RollInput, ShareInput, input_for, option_keys
from ebbtide_gui.services.shortcuts import character_keys
from ebbtide_gui.widgets.fields import CheckField, ChoiceField
from ebbtide_gui.widgets.layout import column, frame, row
from ebbtide_gui.widgets.scrolling_page import ScrollingPage
from ebbtide_gui.widgets.text import Elided, Label, tooltip
from ebbtide_gui.widgets.theme import px

_FEW = 4


class _Tick(Input):
    """Y or N answers and moves on. `others` are the rows that a digit ticks."""

    def __init__(self, offer: AskedOffer) -> None:
        super().__init__(offer)
        self.box = CheckField(offer.cost or "Yes")
        self.others: dict[str, _Tick] = {}
        self.setFocusProxy(self.box)
        self.setLayout(row(self.box))

    def answer(self) -> bool:
        return self.box.isChecked()

    def press(self, event: QKeyEvent) -> bool:
        key = event.text().lower()
        if key in self.others:
            self.others[key].box.toggle()
        elif key in ("y", "n"):
            self.box.setChecked(key == "y")
            self.moved_on.emit()
        return key in (*self.others, "y", "n")

    def draft(self) -> str:
        return "ticked" * self.box.isChecked()

    def restore(self, draft: Any) -> None:
        self.box.setChecked(bool(draft))


class _DropDown(Input):
    """A digit answers and moves on."""

    def __init__(self, choice: AskedChoice, state: State) -> None:
        super().__init__(choice)
        self.keys = option_keys(choice, state)
        names = [(one.value, " · ".join(filter(None, (one.name, one.hint or one.note)))) for one in choice.options]
        self.box = ChoiceField(choice.label, names)
        self.box.setFixedWidth(px(160))
        self.box.show_value(choice.default)
        self.setFocusProxy(self.box)
        self.setLayout(row(self.box))

    def answer(self) -> object:
        return self.box.value()

    def press(self, event: QKeyEvent) -> bool:
        if event.text() in self.keys:
            self.box.show_value(self.keys[event.text()])
            self.moved_on.emit()
        return event.text() in self.keys

    def draft(self) -> list[Any]:
        return [self.box.value()]

    def restore(self, draft: Any) -> None:
        self.box.show_value(draft[0] if isinstance(draft, list) else draft)


class _Rows(ScrollingPage):
    """As high as its rows, up to `room`. They grow once they are in the window and wear its theme."""

    def __init__(self, rows: QLayout, room: int) -> None:
        self._rows, self._room = rows, room
        super().__init__(frame(rows, "page"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            rows = self._rows
            height = rows.heightForWidth(self.width()) if rows.hasHeightForWidth() else rows.sizeHint().height()
            self.setFixedHeight(min(self._room, height + 2))
        return super().event(event)


def batch_of(prompt: Prompt, state: State, room: int) -> tuple[QWidget, list[Input]]:
    """Return the widget that holds the rows, at most `room` high, and their inputs."""
    inputs = [_input_for(question, state) for question in prompt.questions]
    ticks = _by_digit([one for one in inputs if isinstance(one, _Tick)], state)
    for tick in ticks.values():
        tick.others = ticks
    keys: dict[Input, str] = {tick: digit for digit, tick in ticks.items()}
    rows = column(*(_row(one, prompt.heading, keys.get(one, ""), len(inputs) <= _FEW) for one in inputs), spacing=3)
    return _Rows(rows, room), inputs


def rolls_to_come(prompt: Prompt) -> tuple[QWidget, list[RollInput]]:
    """Return the widget that holds the rolls that may follow a prompt's own, and their inputs."""
    first, inputs = prompt.questions[0], [RollInput(roll, compact=True) for roll in prompt.to_come]
    assert isinstance(first, AskedRoll)
    heading = Label(f"If it {first.aim.removeprefix('to ')}s (Space, if you rolled these too):", "small", wrap=True)
    return frame(column(heading, *(_row(one, "if needed", "") for one in inputs), spacing=3)), inputs


def _by_digit(ticks: list[_Tick], state: State) -> dict[str, _Tick]:
    """Give each character's first offer their digit. Where all are one character's, number them from the top."""
    if len(ticks) > 1 and len({one.question.who for one in ticks}) == 1:
        return dict(zip("123456789", ticks, strict=False))
    digits = character_keys(state)
    return {digits[one.question.who]: one for one in reversed(ticks) if one.question.who in digits}


def _row(field: Input, alike: str, digit: str, is_one_of_few: bool = False) -> QLayout:
    """Return a question's row. Among few, a decision has its gist on a second line, where it can be read whole."""
    question, name = field.question, field.question.caption
    # A roll with nothing but its name, as for initiative, may be told from the next only by how that ends.
    wraps = isinstance(field, RollInput) and not question.gist
    title, gist = (Label if wraps else Elided)(name or question.label, wrap=wraps), Elided(question.gist, "small")
    for label in (title, gist):
        label.setToolTip(tooltip(f"{name}\n{question.detail}".strip()))
    box = field.faces.boxes[0] if isinstance(field, RollInput) else field.focusProxy() or field
    box.setAccessibleName(f"{name}: {alike}" if alike and name else name or question.label)
    if isinstance(field, ChoiceInput | ShareInput):
        return column(title, field, spacing=2)
    if wraps:
        title.setMinimumWidth(px(40))
    words: list[QWidget | tuple[QWidget, int]] = [(title, 1)] if wraps else [title, (gist, 1)]
    is_wide = isinstance(field, _DropDown) or (isinstance(field, RollInput) and len(field.faces.boxes) > 1)
    if is_wide and px(100) > 100:
        # With large text, it leaves no room for a name.
        return column(row(*words, spacing=6), row(None, field), spacing=2)
    key = [Label(digit, "small")] if digit else []
    if is_one_of_few and question.gist and not isinstance(field, RollInput):
        return column(row(*key, (title, 1), field, spacing=6), gist, spacing=0)
    return row(*key, *words, field, spacing=6)


def _input_for(question: AnyAsked, state: State) -> Input:
    if isinstance(question, AskedRoll):
        return RollInput(question, compact=True)
    if isinstance(question, AskedOffer):
        return _Tick(question)
    if isinstance(question, AskedChoice) and not question.many:
        return _DropDown(question, state)
    return input_for(question, state)
