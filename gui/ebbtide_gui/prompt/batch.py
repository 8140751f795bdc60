"""Many questions at once, a row each, to be answered in any order."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ebbtide.model.state import State
from ebbtide.play.questions import Choice, Offer, Question, Roll, Share, Typed
from ebbtide_gui.prompt.inputs import ChoiceInput, Input, RollInput, ShareInput, TypedInput
from ebbtide_gui.widgets.fields import CheckField, ChoiceField
from ebbtide_gui.widgets.layout import column, row, scrolling
from ebbtide_gui.widgets.text import Elided, Label, tooltip


class _Tick(Input):
    def __init__(self, offer: Offer) -> None:
        super().__init__(offer)
        self.box = CheckField(offer.cost or "Yes")
        self.setFocusProxy(self.box)
        self.setLayout(row(*([Label(f"takes {offer.about}", "small")] if offer.word == "shrug" else []), self.box))

    def answer(self) -> bool:
        return self.box.isChecked()


class _DropDown(Input):
    def __init__(self, choice: Choice) -> None:
        super().__init__(choice)
        notes = [choice.hint(option.value) if choice.hint else option.note for option in choice.options]
        names = [
            " · ".join(filter(None, (option.name, note))) for option, note in zip(choice.options, notes, strict=True)
        ]
        self.box = ChoiceField(choice.label, zip((option.value for option in choice.options), names, strict=True))
        self.box.show_value(choice.default)
        self.setFocusProxy(self.box)
        self.setLayout(row(self.box))

    def answer(self) -> object:
        return self.box.value()


def batch_of(questions: list[Question], state: State, room: int) -> tuple[QWidget, list[Input]]:
    """Return the widget that holds the rows, at most `room` high, and their inputs."""
    rows, inputs = column(spacing=3), []
    alike = shared_label(questions)
    for question in questions:
        who = state.find(question.who)
        label = question.label.removeprefix(alike).strip(" ,:?")
        name = (
            label.strip("()")
            if label.startswith("(")
            else " · ".join(filter(None, (who.name if who and len({q.who for q in questions}) > 1 else "", label)))
        )
        field = _input_for(question, state)
        title = Elided(name or question.label)
        title.setToolTip(tooltip(f"{name}\n{question.detail}".strip()))
        for named in field.faces.boxes[:1] if isinstance(field, RollInput) else [field.focusProxy() or field]:
            named.setAccessibleName(f"{name}: {alike}" if alike and name else name or question.label)
        tall = isinstance(field, ChoiceInput | ShareInput)
        rows.addLayout(column(title, field, spacing=2) if tall else row((title, 1), field))
        inputs.append(field)
    area = scrolling(rows)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    page = area.widget()
    assert page
    page.ensurePolished()
    area.setFixedHeight(min(room, rows.sizeHint().height() + 2))
    return area, inputs


def shared_label(questions: list[Question]) -> str:
    """What all the labels begin with, such as `Initiative`, or nothing."""
    starts = {question.label.partition(" (")[0].partition(",")[0].partition(":")[0] for question in questions}
    return starts.pop() if len(starts) == 1 else ""


def _input_for(question: Question, state: State) -> Input:
    if isinstance(question, Roll):
        return RollInput(question, compact=True)
    if isinstance(question, Offer):
        return _Tick(question)
    if isinstance(question, Choice):
        return ChoiceInput(question, state) if question.many else _DropDown(question)
    if isinstance(question, Share):
        return ShareInput(question, state)
    assert isinstance(question, Typed)
    return TypedInput(question)
