"""Many questions at once, a row each, to be answered in any order."""

import re
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from ebbtide.model.state import State
from ebbtide.moves.odds import percent
from ebbtide.moves.questions import Choice, Offer, Question, Roll, Share, Typed
from ebbtide_gui.panels.prompt.inputs import ChoiceInput, Input, RollInput, ShareInput, TypedInput, option_keys
from ebbtide_gui.services.shortcuts import character_keys
from ebbtide_gui.widgets.fields import CheckField, ChoiceField
from ebbtide_gui.widgets.layout import column, row, scrolling
from ebbtide_gui.widgets.text import Elided, Label, tooltip
from ebbtide_gui.widgets.theme import px


class _Tick(Input):
    """Y or N answers and moves on. `others` are the rows that a character's digit ticks."""

    def __init__(self, offer: Offer) -> None:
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

    def __init__(self, choice: Choice, state: State) -> None:
        super().__init__(choice)
        self.keys = option_keys(choice, state)
        notes = {one.value: choice.hint(one.value) if choice.hint else one.note for one in choice.options}
        names = [(one.value, " · ".join(filter(None, (one.name, notes[one.value])))) for one in choice.options]
        self.box = ChoiceField(choice.label, names)
        self.box.setFixedWidth(px(120))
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


def batch_of(questions: list[Question], state: State, room: int) -> tuple[QWidget, list[Input]]:
    """Return the widget that holds the rows, at most `room` high, and their inputs."""
    inputs = [_input_for(question, state) for question in questions]
    digits = character_keys(state)
    ticks = {digits[one.question.who]: one for one in inputs if isinstance(one, _Tick) and one.question.who in digits}
    for tick in ticks.values():
        tick.others = ticks
    keys: dict[Input, str] = {tick: digit for digit, tick in ticks.items()}
    rows = column(*(_row(one, questions, state, keys.get(one, "")) for one in inputs), spacing=3)
    area = scrolling(rows)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.ensurePolished()
    area.setFixedHeight(min(room, rows.sizeHint().height() + 2))
    return area, inputs


def shared_label(questions: list[Question]) -> str:
    """What all the labels begin with, such as `Initiative`, or nothing."""
    starts = {re.split(r" \(|[,:]", question.label)[0] for question in questions}
    return starts.pop() if len(starts) == 1 else ""


def _row(field: Input, questions: list[Question], state: State, digit: str) -> QLayout:
    question, alike = field.question, shared_label(questions)
    own = question.label.removeprefix(alike).strip(" ,:?")
    who = state.find(question.who) if any(other.who != question.who for other in questions) else None
    # A label in brackets, "(6 × Reef Crab)", names a group in place of its first member.
    name = re.sub(r"[()]", "", own) if own.startswith("(") or not who else " · ".join(filter(None, (who.name, own)))
    title, gist = Elided(name or question.label), Elided(_gist(question), "small")
    for label in (title, gist):
        label.setToolTip(tooltip(f"{name}\n{question.detail}".strip()))
    box = field.faces.boxes[0] if isinstance(field, RollInput) else field.focusProxy() or field
    box.setAccessibleName(f"{name}: {alike}" if alike and name else name or question.label)
    if isinstance(field, ChoiceInput | ShareInput):
        return column(title, field, spacing=2)
    return row(*[Label(digit, "small")] * bool(digit), title, (gist, 1), field, spacing=6)


def _gist(question: Question) -> str:
    if isinstance(question, Roll):
        return f"{percent(question.chance())} · {question.detail}" if question.good else ""
    return re.split(r"[.;,] | · ", question.detail)[0]


def _input_for(question: Question, state: State) -> Input:
    if isinstance(question, Roll):
        return RollInput(question, compact=True)
    if isinstance(question, Offer):
        return _Tick(question)
    if isinstance(question, Choice):
        return ChoiceInput(question, state) if question.many else _DropDown(question, state)
    if isinstance(question, Share):
        return ShareInput(question, state)
    assert isinstance(question, Typed)
    return TypedInput(question)
