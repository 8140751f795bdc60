"""How each kind of question is answered when it is asked alone."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from ebbtide.model.names import exact_first, fold
from ebbtide.model.state import State
from ebbtide.session.prompts import (
    Alternative,
    AnyAsked,
    Asked,
    AskedChoice,
    AskedOffer,
    AskedRoll,
    AskedShare,
    AskedText,
)
from ebbtide_gui.services.shortcuts import character_keys
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.faces import FaceBoxes
from ebbtide_gui.widgets.fields import NumberField
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.keyed_list import KeyedList, Line
from ebbtide_gui.widgets.layout import column, frame, row
from ebbtide_gui.widgets.name_box import SOMEONE_NEW_KEY, takes_a_name
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Elided, Label

SEARCHED_FROM = 16


class Input(QWidget):
    """`answered` carries an answer that needs no OK. `takes_text` is set where letters are not the prompt's keys."""

    answered = Signal(object)
    # In a batch, this row is done and the next may have the keys.
    moved_on = Signal()
    takes_text = False

    def __init__(self, question: Asked) -> None:
        super().__init__()
        self.question = question

    def answer(self) -> Any:
        """What OK would give, or None if it is blank. May refuse."""

    def press(self, event: QKeyEvent) -> bool:
        return False

    def draft(self) -> Any:
        return None

    def restore(self, draft: Any) -> None:
        return


class RollInput(Input):
    def __init__(self, roll: AskedRoll, compact: bool = False) -> None:
        super().__init__(roll)
        self.faces = FaceBoxes(roll.label, roll.dice, roll.as_total, large=not compact)
        self.setFocusProxy(self.faces)
        self.keys: dict[str, str] = {}
        dice = Elided(roll.notation.removesuffix("kh1") if roll.dice.sides == (20, 20) else roll.notation, "dim")
        if compact:
            self.setLayout(row(dice, self.faces, spacing=6))
            return
        top = Wrap(self.faces, dice, None)
        if roll.chance:
            chance, aim = Label(roll.chance, "figure"), Label(roll.aim, "small")
            chance.setAccessibleName("Chance")
            for label in (chance, aim):
                label.setAlignment(Qt.AlignmentFlag.AlignRight)
            top.addWidget(frame(column(chance, aim, spacing=0)))
        outcomes = [self._outcome(outcome) for outcome in roll.outcomes]
        self.setLayout(column(top, *([Flow(*outcomes, spacing=4)] if outcomes else []), spacing=6))

    def answer(self) -> Any:
        return self.faces.value()

    def press(self, event: QKeyEvent) -> bool:
        outcome = self.keys.get(event.text().upper())
        if outcome:
            self.answered.emit(outcome)
        return bool(outcome)

    def draft(self) -> Any:
        return self.faces.texts()

    def restore(self, draft: Any) -> None:
        if isinstance(draft, list | tuple):
            self.faces.show_faces(draft)
            self.faces.boxes[0].selectAll()

    def is_filled_to(self, box: QWidget) -> bool:
        """Say whether this is its last box, and it has its total or a face for each die."""
        words, faces = " ".join(self.draft()).split(), self.faces
        return box is faces.boxes[-1] and len(words) >= (1 if faces.as_total else len(faces.dice.sides))

    def _outcome(self, outcome: str) -> Button:
        name = outcome.capitalize()
        assert isinstance(self.question, AskedRoll)
        # Only where there is room for key caps, and R is Roll for me.
        is_word = name[0].isalpha() and not name[-1].isdigit()
        key = name[0] if self.question.chance and is_word and name[0] not in (*self.keys, "R") else ""
        if key:
            self.keys[key] = outcome
        return Button(name, partial(self.answered.emit, outcome), "small", key, f"Call it without the face: {outcome}")


class OfferInput(Input):
    """Enter declines."""

    def __init__(self, offer: AskedOffer) -> None:
        super().__init__(offer)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        yes = Button(
            f"Yes, for {offer.cost.partition(',')[0]}" if offer.cost else "Yes",
            partial(self.answered.emit, True),
            key="Y",
        )
        yes.setAccessibleName("Yes")
        self.setLayout(Flow(yes, Button("No", partial(self.answered.emit, False), "primary", "Enter")))

    def answer(self) -> bool:
        return False

    def press(self, event: QKeyEvent) -> bool:
        letter = event.text().lower()
        if letter in ("y", "n"):
            self.answered.emit(letter == "y")
        return letter in ("y", "n")


class ChoiceInput(Input):
    """A digit picks, and a long list has a box to search it instead."""

    highlighted = Signal(object)

    def __init__(self, choice: AskedChoice, state: State) -> None:
        super().__init__(choice)
        self.choice = choice
        # Those in reach come first, on each side.
        self.options = sorted((*choice.options, *choice.beyond), key=partial(_place_in_the_list, choice))
        self.ticked: list[Any] = list(choice.default) if isinstance(choice.default, tuple) else []
        self.takes_text = len(choice.options) >= SEARCHED_FROM
        self.keys = {} if self.takes_text else option_keys(choice, state)
        self.search = QLineEdit(placeholderText="Type to find")
        self.search.setAccessibleName("Find an option")
        self.search.textChanged.connect(self._show)
        self.list = KeyedList(choice.label)
        self.list.chosen.connect(self._chosen)
        self.list.selectionModel().currentChanged.connect(self._moved)
        self.setLayout(column(self.search, self.list, spacing=4))
        self.search.setVisible(self.takes_text)
        self.setFocusProxy(self.search if self.takes_text else self.list)
        self._show()
        # Whoever is on the other side from the first option is seldom meant, and is a scroll away.
        sides = [option.side for option in choice.options if choice.of_combatants]
        sides += sides[:1] * len(choice.beyond)
        self.list.fit(min(8, max(2, sides.count(sides[0]))) if sides else 8)
        for value in (choice.likely, choice.default):
            if (index := self.list.lines.index_of(value)).isValid():
                self.list.setCurrentIndex(index)

    def current(self) -> Any:
        line = self.list.line_at(self.list.currentIndex())
        return line.id if line else None

    def answer(self) -> Any:
        if not self.choice.many:
            return self.current()
        return tuple(self.ticked or ([self.current()] if self.choice.many[0] == 1 else []))

    def pick(self, value: Any) -> None:
        if not self.choice.many:
            self.answered.emit(value)
            return
        self.ticked = [one for one in self.ticked if one != value] if value in self.ticked else [*self.ticked, value]
        self._show()
        if (len(self.ticked),) * 2 == self.choice.many:
            self.answered.emit(tuple(self.ticked))

    def press(self, event: QKeyEvent) -> bool:
        if event.text() in self.keys:
            self.pick(self.keys[event.text()])
        elif event.key() == Qt.Key.Key_Space and not self.takes_text:
            self.pick(self.current())
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.search.hasFocus():
            self.list.keyPressEvent(event)
        else:
            return False
        return True

    def _show(self) -> None:
        words, keys = fold(self.search.text()).split(), {value: key for key, value in self.keys.items()}
        ticks = self.choice.many not in (None, (1, 1))
        self.list.show_lines(
            [
                Line(
                    option.value,
                    option.name,
                    keys.get(option.value, ""),
                    option.note,
                    option.hint,
                    barred=option.barred,
                    ticked=option.value in self.ticked if ticks else None,
                )
                for option in exact_first(self.search.text(), self.options, lambda option: option.name)
                if all(word in fold(option.name) for word in words)
            ]
        )
        if not self.list.currentIndex().isValid() or words:
            self.list.setCurrentIndex(self.list.lines.index(0))

    def _chosen(self, line: Line) -> None:
        self.pick(line.id)

    def _moved(self) -> None:
        self.highlighted.emit(self.current())


class TypedInput(Input):
    someone_wanted = Signal(object)
    takes_text = True

    def __init__(self, typed: AskedText) -> None:
        super().__init__(typed)
        self.box = QLineEdit(typed.default)
        self.box.setAccessibleName(typed.label)
        self.box.selectAll()
        self.setFocusProxy(self.box)
        self.suggested = {str(number): name for number, name in enumerate(typed.suggestions[:9], 1)}
        self.setLayout(box := column(self.box, spacing=4))
        if typed.is_a_person:
            takes_a_name(self.box)
            box.addLayout(Flow(Button("Someone new", self._want_someone, "small", SOMEONE_NEW_KEY)))
        if self.suggested:
            self.box.setPlaceholderText("Type a name, or pick one")
            self.list = KeyedList("Suggestions")
            self.list.show_lines([Line(name, name, key) for key, name in self.suggested.items()])
            self.list.chosen.connect(self._chosen)
            self.list.fit(6)
            box.addWidget(self.list)

    def answer(self) -> str:
        return self.box.text()

    def press(self, event: QKeyEvent) -> bool:
        name = None if self.box.text() else self.suggested.get(event.text())
        if name:
            self.answered.emit(name)
        return bool(name)

    def draft(self) -> str:
        return self.box.text()

    def restore(self, draft: Any) -> None:
        """Put back what was typed. Only a default or an earlier answer is selected, to be typed over."""
        is_offered = draft in (self.box.text(), self.question.earlier)
        self.box.setText(str(draft))
        if is_offered:
            self.box.selectAll()

    def _chosen(self, line: Line) -> None:
        self.answered.emit(line.id)

    def _want_someone(self) -> None:
        self.someone_wanted.emit(self.box)


class ShareInput(Input):
    def __init__(self, share: AskedShare) -> None:
        super().__init__(share)
        self.fields = {giver.who: NumberField(giver.name, 0, giver.most) for giver in share.givers}
        self.setLayout(rows := column(spacing=3))
        for giver, field in zip(share.givers, self.fields.values(), strict=True):
            field.show_value(giver.default)
            rows.addLayout(row((Elided(giver.name), 1), Label(f"has {giver.most}", "small"), field))
        self.setFocusProxy(next(iter(self.fields.values())))

    def answer(self) -> dict[int, int]:
        for field in self.fields.values():
            field.finish()
        return {who: field.value() for who, field in self.fields.items()}


def input_for(question: AnyAsked, state: State) -> Input:
    if isinstance(question, AskedRoll):
        return RollInput(question)
    if isinstance(question, AskedOffer):
        return OfferInput(question)
    if isinstance(question, AskedShare):
        return ShareInput(question)
    return TypedInput(question) if isinstance(question, AskedText) else ChoiceInput(question, state)


def _place_in_the_list(choice: AskedChoice, option: Alternative) -> tuple[bool, bool]:
    if not any(one.barred for one in choice.options):
        return False, bool(option.barred)
    return option.side != choice.options[0].side, bool(option.barred)


def option_keys(choice: AskedChoice, state: State) -> dict[str, Any]:
    """A combatant keeps one digit all through the fight, so that 5 is Crab 5 to the end."""
    values = [option.value for option in choice.options]
    if choice.of_combatants:
        foes = dict(zip(sorted(state.fight.foes if state.fight else ()), "123456789", strict=False))
        digits = character_keys(state) if values[0] in state.characters else foes
        if keys := {digit: who for who, digit in digits.items() if who in values}:
            return keys
    return dict(zip("0123456789" if choice.counts else "123456789", values, strict=False))
