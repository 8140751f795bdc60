"""The move in progress: what has happened so far, what it asks now, and its odds."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLineEdit

from ebbtide import Refusal
from ebbtide.model.names import listed
from ebbtide.moves.move import Move
from ebbtide.moves.questions import Choice, Offer, Question, Roll, Share, Typed
from ebbtide.rules.common.targets import TARGET
from ebbtide.rules.registry import registry_of
from ebbtide_gui.panels.prompt.batch import batch_of, shared_label
from ebbtide_gui.panels.prompt.inputs import ChoiceInput, Input, OfferInput, RollInput, ShareInput, TypedInput
from ebbtide_gui.panels.prompt.keys import CardKeys
from ebbtide_gui.panels.prompt.options import Options
from ebbtide_gui.panels.prompt.stakes import option_hint, stakes
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.pending import Pending
from ebbtide_gui.widgets.buttons import Button, end_editing
from ebbtide_gui.widgets.layout import clear, column, row
from ebbtide_gui.widgets.tab_order import tab_stops
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px


class PromptCard(QFrame):
    # The combatant that a choice is resting on, or 0.
    aimed = Signal(int)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.setProperty("role", "prompt")
        self.setAccessibleName("The move in progress")
        self.shown: Pending | None = None
        self.inputs: list[Input] = []
        self.set_options: Options | None = None
        self.title, self.so_far = Label(role="strong", wrap=True), Label(role="small", wrap=True)
        self.asks, self.detail = Label(wrap=True), Label(role="small", wrap=True)
        self.odds, self.problem = Label(role="accent", wrap=True), Label(role="danger", wrap=True)
        self.body, self.options = column(), column()
        self.ok = Button("OK", self.submit, "primary")
        self.roll = Button("Roll for me", partial(self.submit, rolling=True), key="R")
        self.back = Button("Back", controller.back, tip="Backspace")
        buttons = row(self.ok, self.roll, self.back, Button("Cancel", controller.cancel, tip="Esc"), None, spacing=4)
        question = self.asks, self.detail, self.body, self.odds, self.options, self.problem
        self.setLayout(column(self.title, self.so_far, *question, buttons, spacing=6, margins=10))
        self.keys = CardKeys(self)

    def refresh(self) -> None:
        pending, before = self.controller.pending, self.shown
        if before:
            before.drafts |= {one.question.key: draft for one in self.inputs if (draft := one.draft()) is not None}
        self.shown, self.inputs = pending, []
        # Held here for now, so that the focus does not wander off as the old inputs go.
        if self.isAncestorOf(self.window().focusWidget() or self.window()) and not self._options_have_focus():
            self.setFocus()
        clear(self.body)
        if pending is not before:
            clear(self.options)
            self.set_options = None
        self.aimed.emit(0)
        if pending:
            self._show(pending)

    def focus_input(self) -> None:
        if not self._options_have_focus():
            (self.inputs[0] if self.inputs else self).setFocus()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes round the card, so that no key meant for the move lands outside it."""
        stops = [stop for stop in tab_stops(self) if stop.isVisible() and stop.isEnabled()]
        if not stops:
            return False
        at = next((index for index, stop in enumerate(stops) if stop.hasFocus()), -1)
        stops[(at + (1 if forward else -1)) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def pick_combatant(self, who: int) -> bool:
        """Answer with a row that was clicked, if that is what is being asked for."""
        choice = self.inputs[0] if len(self.inputs) == 1 else None
        if (
            isinstance(choice, ChoiceInput)
            and choice.of_combatants
            and any(o.value == who for o in choice.choice.options)
        ):
            choice.pick(who)
            return True
        return False

    def submit(self, rolling: bool = False) -> None:
        end_editing(self)
        answers = {}
        try:
            for one in self.inputs:
                answer = one.answer()
                if answer is None and rolling and isinstance(one.question, Roll):
                    answer = one.question.dice.roll(self.controller.dice)
                if answer is not None:
                    one.question.accept(answer)
                    answers[one.question.key] = answer
            if self.inputs and not answers:
                rolls = isinstance(self.inputs[0].question, Roll)
                raise Refusal("Type what the dice show, or press R to roll." if rolls else "Nothing is picked.")
            self.controller.answer(answers)
        except Refusal as refusal:
            self.problem.say(str(refusal))
            if isinstance(box := self.window().focusWidget(), QLineEdit):
                box.selectAll()

    def _options_have_focus(self) -> bool:
        return self.set_options is not None and self.set_options.is_being_filled

    def _move_on(self, done: Input) -> None:
        self.inputs[min(self.inputs.index(done) + 1, len(self.inputs) - 1)].setFocus()

    def _show(self, pending: Pending) -> None:
        table, questions = pending.attempt.table, pending.attempt.questions
        move = registry_of(self.controller.state)[pending.call.move]
        self.title.setText(shortened(_title(pending, move), 120))
        lines = table.lines[:2] if len(questions) > 1 else table.lines[-3:]
        self.so_far.say("\n".join(shortened(str(line), 160) for line in lines))
        chosen = (answer for question, answer in table.ask.asked if question.label == TARGET.label)
        self._aim(pending.call.args.get("target") or next(chosen, 0))
        if len(questions) > 1:
            area, self.inputs = batch_of(questions, table.state, max(px(120), self.window().height() - px(310)))
            self.body.addWidget(area)
        elif questions:
            self.inputs = [self._input_for(questions[0], pending)]
            self.body.addWidget(self.inputs[0])
        self.asks.say(self._asked(pending))
        self.detail.say(questions[0].detail if len(questions) == 1 else "")
        self.odds.say(stakes(self.controller.state, pending))
        self.problem.say("")
        self._show_options(pending)
        self.ok.setVisible(not any(isinstance(one, OfferInput) for one in self.inputs))
        self.roll.setVisible(any(isinstance(question, Roll) for question in questions))
        self.back.setEnabled(bool(pending.steps))
        for one in self.inputs:
            one.answered.connect(partial(self._answer, one.question))
            one.moved_on.connect(partial(self._move_on, one))
            if (draft := pending.drafts.get(one.question.key, pending.answers.get(one.question.key))) is not None:
                one.restore(draft)

    def _asked(self, pending: Pending) -> str:
        questions, title = pending.attempt.questions, self.title.text()
        if len(questions) != 1:
            return shared_label(questions) if questions else "Nothing is left to ask."
        who = pending.attempt.table.state.find(questions[0].who)
        name = who.name if who and not title.startswith(who.name) else ""
        said = isinstance(questions[0], Roll) and not name and questions[0].label.lower() in title.lower()
        return "" if said else ": ".join(filter(None, (name, questions[0].label)))

    def _show_options(self, pending: Pending) -> None:
        if self.set_options is None:
            self.set_options = Options(self.controller, registry_of(self.controller.state)[pending.call.move])
            self.set_options.refused.connect(self.problem.say)
            self.options.addWidget(self.set_options)
        # Once dice have fallen, it is too late to change what they were rolled for.
        self.set_options.setVisible(bool(self.set_options.fields) and not pending.attempt.table.ask.throws)

    def _input_for(self, question: Question, pending: Pending) -> Input:
        state = pending.attempt.table.state
        if isinstance(question, Roll):
            return RollInput(question)
        if isinstance(question, Offer):
            return OfferInput(question)
        if isinstance(question, Share):
            return ShareInput(question, state)
        if isinstance(question, Typed):
            return TypedInput(question)
        assert isinstance(question, Choice)
        hint = option_hint(self.controller, pending, question)
        likely = self.controller.likely_target(pending.call.args.get("who")) if question.label == TARGET.label else None
        choice = ChoiceInput(question, state, likely, hint)
        if choice.of_combatants:
            choice.highlighted.connect(self._aim)
            self._aim(choice.current())
        return choice

    def _aim(self, who: int | None) -> None:
        self.aimed.emit(who or 0)

    def _answer(self, question: Question, answer: Any) -> None:
        end_editing(self)
        try:
            question.accept(answer)
            self.controller.answer({question.key: answer})
        except Refusal as refusal:
            self.problem.say(str(refusal))


def _title(pending: Pending, move: Move) -> str:
    table, who = pending.attempt.table, pending.call.args.get("who", ())
    actors = listed(table[key].name for key in (who if isinstance(who, tuple) else (who,)))
    return table.title or (f"{actors}: {move.title}" if actors else move.title)
