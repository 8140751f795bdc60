"""The move in progress: what has happened so far, what it asks now, and its odds."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from ebbtide import Refusal
from ebbtide.moves.questions import Favour
from ebbtide.session.prompts import GM, Asked, AskedChoice, AskedRoll, Prompt, Reply
from ebbtide_gui.panels.prompt.batch import batch_of, rolls_to_come
from ebbtide_gui.panels.prompt.favours import Favours
from ebbtide_gui.panels.prompt.inputs import ChoiceInput, Input, OfferInput, RollInput, TypedInput, input_for
from ebbtide_gui.panels.prompt.keys import CardKeys
from ebbtide_gui.panels.prompt.options import Options
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button, end_editing
from ebbtide_gui.widgets.fitted_page import FittedPage
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import clear, column
from ebbtide_gui.widgets.tab_order import tab_stops
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px


class PromptCard(QFrame):
    # The combatant that a choice is resting on, or 0.
    aimed = Signal(int)
    # Esc on a player's move, which it does not cancel.
    left = Signal()
    # Someone is to be made up, for the box in which a name is asked.
    someone_wanted = Signal(object)

    def __init__(self, controller: Controller, owner: int = GM) -> None:
        super().__init__()
        self.controller, self.owner = controller, owner
        self.setProperty("role", "prompt")
        self.setAccessibleName("The move in progress")
        self.shown: Prompt | None = None
        # What is typed and not yet entered, by move and question, so that another move in between loses none of it.
        self._drafts: dict[tuple[int, str], Any] = {}
        self.inputs: list[Input] = []
        # The rolls that follow if the only one goes well, which may be typed with it.
        self.later: list[RollInput] = []
        self.set_options: Options | None = None
        self.favours = Favours()
        self.favours.given.connect(self._give)
        self.title, self.so_far = Label(role="strong", wrap=True), Label(role="small", wrap=True)
        self.asks, self.detail = Label(wrap=True), Label(role="small", wrap=True)
        self.odds, self.problem = Label(role="accent", wrap=True), Label(role="danger", wrap=True)
        self.body, self.options = column(), column()
        self.ok = Button("OK", self.submit, "primary", "Enter")
        self.roll = Button("Roll for me", partial(self.submit, rolling=True), key="R")
        self.back = Button("", partial(controller.back, owner), tip="Back (Backspace)", icon="arrow-left")
        self.back.setAccessibleName("Back")
        cancel = Button("Cancel", partial(controller.session.cancel, owner), tip="Esc" * (owner == GM))
        buttons = Flow(self.ok, self.roll, self.back, cancel, spacing=4)
        question = self.asks, self.detail, self.body, self.odds, self.options, self.favours
        self.page = FittedPage(column(self.title, self.so_far, *question, spacing=6))
        self.setLayout(column(self.page, self.problem, buttons, spacing=6, margins=10))
        self.keys = CardKeys(self)

    def refresh(self) -> None:
        session, before = self.controller.session, self.shown
        prompt, waiting = session.prompt(self.owner), {one.id for one in session.waiting(self.owner)}
        if before:
            drafts = {(before.move, one.question.key): one.draft() for one in self.inputs}
            self._drafts = {key: draft for key, draft in (self._drafts | drafts).items() if key[0] in waiting}
        self.shown, self.inputs, self.later = prompt, [], []
        # Held here for now, so that the focus does not wander off as the old inputs go.
        if self.isAncestorOf(self.window().focusWidget() or self.window()) and not self._options_have_focus():
            self.setFocus()
        clear(self.body)
        same_move = prompt and before and prompt.move == before.move
        if self.set_options and not (prompt and same_move and self.set_options.can_show(prompt.settings)):
            # A box that is taken away while it has the focus commits what it holds.
            self.set_options.blockSignals(True)
            self.set_options = None
            clear(self.options)
        self.aimed.emit(0)
        self.page.verticalScrollBar().setValue(0)
        if prompt:
            self._show(prompt)

    def refresh_in_place(self) -> None:
        """After someone else's answer. The keys stay where they were, in the card or out of it, as does the cursor."""
        focus = self.window().focusWidget() or self.window()
        had_keys, cursor = focus is self or self.isAncestorOf(focus), _cursor(focus)
        places = {one.question.key: _boxes(one).index(focus) for one in self.inputs if focus in _boxes(one)}
        self.refresh()
        boxes = [_boxes(one)[places[one.question.key] :] for one in self.inputs if one.question.key in places]
        if boxes and boxes[0]:
            boxes[0][0].setFocus()
            boxes[0][0].setSelection(*cursor)
        elif had_keys:
            self.focus_input()

    def escape(self) -> None:
        if self.owner == GM:
            self.controller.cancel()
        else:
            self.left.emit()

    def focus_input(self) -> None:
        if not self._options_have_focus():
            favoured = [one for one in self.inputs if one.question.key == self.favours.just_given]
            # The GM's own choices have their defaults, and a face typed there would change them.
            rolls = [one for one in self.inputs if isinstance(one, RollInput) and not self.inputs[0].question.who]
            [*favoured, *rolls, *self.inputs, self][0].setFocus()

    def follow_focus(self, widget: QWidget) -> None:
        for one in self.inputs:
            if one.isAncestorOf(widget):
                self.favours.rest_on(one.question.key)

    def press_option(self, event: QKeyEvent) -> bool:
        """Give a key to the move's options, or else to the d20 that the cursor is on. Say whether either takes it."""
        is_shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier) and self.favours.isVisible()
        if not is_shifted and self.set_options and self.set_options.press(event.text()):
            return True
        return self.favours.press(event.text())

    def go_to_next_roll(self, holder: Input | None, box: QWidget) -> bool:
        """Go on from a roll's last face to the next row, or to a roll that may follow. Say whether there is one."""
        rolls = [*self.inputs, *self.later]
        if not (holder in rolls[:-1] and isinstance(holder, RollInput) and holder.is_filled_to(box)):
            return False
        rolls[rolls.index(holder) + 1].setFocus()
        return True

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes round the card, so that no key meant for the move lands outside it."""
        stops = [stop for stop in tab_stops(self) if stop.isVisible() and stop.isEnabled()] if self.isVisible() else []
        if not stops:
            return False
        at = next((index for index, stop in enumerate(stops) if stop.hasFocus()), -1)
        stops[(at + (1 if forward else -1)) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)
        if (focus := self.focusWidget()) and self.page.isAncestorOf(focus):
            self.page.ensureWidgetVisible(focus, 0, 0)
        return True

    def pick_combatant(self, who: int) -> bool:
        """Answer with a row that was clicked, if that is what is being asked for."""
        choice = self.inputs[0] if len(self.inputs) == 1 else None
        if (
            isinstance(choice, ChoiceInput)
            and choice.choice.of_combatants
            and any(o.value == who for o in (*choice.choice.options, *choice.choice.beyond))
        ):
            choice.pick(who)
            return True
        return False

    def pick_zone(self, key: int, name: str) -> bool:
        """Answer with a zone that was clicked, if one is asked for, or else set the option that takes one."""
        for one in self.inputs:
            options = (*one.question.options, *one.question.beyond) if isinstance(one.question, AskedChoice) else ()
            if (key, name) in ((option.value, option.name) for option in options):
                one.pick(key) if isinstance(one, ChoiceInput) else self._answer(one.question, key)
                return True
        for setting in self.shown.settings if self.shown else ():
            if (key, name) in ((option.value, option.name) for option in setting.options):
                self._set(setting.name, key)
                return True
        return False

    def submit(self, rolling: bool = False) -> None:
        end_editing(self)
        try:
            answers = {one.question.key: answer for one in self.inputs if (answer := one.answer()) is not None}
            if self.inputs and not answers and not rolling:
                rolls = isinstance(self.inputs[0].question, AskedRoll)
                raise Refusal("Type what the dice show, or press R to roll." if rolls else "Nothing is picked.")
            move, later = (
                self.shown.move if self.shown else 0,
                [(one.question, one.answer(), one.draft()) for one in self.later],
            )
            self._reply(answers=answers, roll=rolling)
            self._answer_in_turn(move, [one for one in later if one[1] is not None])
        except Refusal as refusal:
            self._refuse(refusal)
            if isinstance(box := self.window().focusWidget(), QLineEdit):
                box.selectAll()

    def _answer_in_turn(self, move: int, typed: list[tuple[Any, Any, Any]]) -> None:
        """Give the faces that were typed ahead, as long as those very dice are what is asked for next."""
        while typed and self.shown and self.shown.move == move:
            asked = {one.key: one.dice for one in self.shown.questions if isinstance(one, AskedRoll)}
            roll, faces, _ = typed[0]
            if asked.get(roll.key) != roll.dice:
                break
            self._reply(answers={roll.key: faces})
            typed.pop(0)
        # An offer has come between, such as a second try, so they wait in their boxes.
        if self.shown and not any(isinstance(one, AskedRoll) for one in self.shown.questions):
            self._drafts |= {(move, roll.key): draft for roll, _, draft in typed}

    def _options_have_focus(self) -> bool:
        return self.set_options is not None and self.set_options.is_being_filled

    def _is_aiming_a_roll(self) -> bool:
        """Its options then wait for the roll, which they are about."""
        pending = next(reversed(self.controller.session.waiting(self.owner)), None)
        only = self.inputs[0] if len(self.inputs) == 1 else None
        aims = isinstance(only, ChoiceInput) and only.choice.of_combatants
        return bool(aims and pending and self.controller.previews.moves[pending.call.move].tested)

    def _move_on(self, done: Input) -> None:
        self.inputs[min(self.inputs.index(done) + 1, len(self.inputs) - 1)].setFocus()

    def _show(self, prompt: Prompt) -> None:
        questions, state = prompt.questions, self.controller.state
        self.title.setText(shortened(prompt.title, 120))
        self.so_far.say("\n".join(shortened(line, 160) for line in prompt.so_far))
        self._aim(prompt.target)
        if len(questions) > 1:
            area, self.inputs = batch_of(prompt, state, max(px(120), self.window().height() - px(310)))
            self._add(area)
        elif questions:
            self.inputs = [only := input_for(questions[0], state)]
            self._add(only)
            if prompt.to_come:
                area, self.later = rolls_to_come(prompt)
                self._add(area)
            if isinstance(only, ChoiceInput) and only.choice.of_combatants:
                only.highlighted.connect(self._aim)
                self._aim(only.current())
        self.asks.say(prompt.heading)
        self.detail.say(questions[0].detail if len(questions) == 1 else "")
        self.odds.say(prompt.odds)
        self.problem.say("")
        self._show_options(prompt)
        self.favours.show_prompt(prompt)
        if self.set_options:
            self.set_options.setVisible(not self._is_aiming_a_roll())
        self.ok.setVisible(not any(isinstance(one, OfferInput) for one in self.inputs))
        self.roll.setVisible(any(isinstance(question, AskedRoll) for question in questions))
        self.back.setVisible(prompt.can_go_back)
        for one in self.inputs:
            one.answered.connect(partial(self._answer, one.question))
            one.moved_on.connect(partial(self._move_on, one))
            if isinstance(one, TypedInput):
                one.someone_wanted.connect(self.someone_wanted)
            if (draft := self._drafts.get((prompt.move, one.question.key), one.question.earlier)) is not None:
                one.restore(draft)

    def _add(self, widget: QWidget) -> None:
        self.body.addWidget(widget)
        # A layout would show it only later, and the card might first be painted with a hole in it.
        widget.show()

    def _show_options(self, prompt: Prompt) -> None:
        if self.set_options is None and prompt.settings:
            self.set_options = Options(prompt.settings)
            self.set_options.edited.connect(self._set)
            self.options.addWidget(self.set_options)
        if self.set_options:
            self.set_options.show_values(prompt.settings)

    def _aim(self, who: int | None) -> None:
        self.aimed.emit(who or 0)

    def _answer(self, question: Asked, answer: Any) -> None:
        end_editing(self)
        try:
            self._reply(answers={question.key: answer})
        except Refusal as refusal:
            self._refuse(refusal)

    def _refuse(self, refusal: Refusal) -> None:
        """The options come into sight, if one of them overrules a refusal."""
        self.problem.say(str(refusal))
        if self.set_options and self.shown and any(one.name == "anyway" for one in self.shown.settings):
            self.set_options.show()

    def _set(self, name: str, value: Any) -> None:
        try:
            self._reply(settings={name: value})
        except Refusal as refusal:
            self.problem.say(str(refusal))
            if self.shown:
                self._show_options(self.shown)

    def _give(self, key: str, favour: Favour) -> None:
        try:
            self._reply(favours={key: favour})
        except Refusal as refusal:
            self.problem.say(str(refusal))

    def _reply(self, **parts: Any) -> None:
        if self.shown:
            self.controller.session.reply(Reply(self.shown.move, self.shown.revision, **parts))


def _boxes(one: Input) -> list[QLineEdit]:
    return list(one.findChildren(QLineEdit))


def _cursor(box: QWidget) -> tuple[int, int]:
    """Where its selection starts, and how long it is."""
    if not isinstance(box, QLineEdit):
        return 0, 0
    return box.selectionStart() if box.hasSelectedText() else box.cursorPosition(), box.selectionLength()
