"""The steps of a power or a tick: a line each, which can be changed, moved and removed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from ebbtide import limits
from ebbtide.model.character import POOLS
from ebbtide.model.names import fold
from ebbtide.model.power import OWN_ATTACK, RANK_POOLS, Step, StepTest
from ebbtide.model.power_shapes import step_as
from ebbtide.model.power_words import LASTING, ON_THE_ZONE
from ebbtide.model.vocabulary import OUTCOMES, STEPS, TIES, offered_steps
from ebbtide_gui.panels.library.clauses import Clause, NameField, amount_field, choice, icon_button, phrase
from ebbtide_gui.panels.library.entry_binding import EntryBinding
from ebbtide_gui.panels.library.word_fields import TEST_PARTS, has_part, say_test, with_part
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.fields import CheckField, NumberField, TextField, WordsField, titled
from ebbtide_gui.widgets.layout import column, frame, row
from ebbtide_gui.widgets.tab_order import page_of, tab_as_laid_out
from ebbtide_gui.widgets.theme import px

_POOLS = [
    *titled(POOLS),
    ("highest", "the highest pool"),
    ("lowest", "the lowest pool"),
    ("all", "every pool"),
    *((pool, f"{pool.title()} ranks") for pool in RANK_POOLS),
]
_LASTING = [("rounds", "for rounds:"), *LASTING.items()]
_OUTCOMES = [(outcome, word.sentence) for outcome, word in OUTCOMES.items()]
_TIES = [("", "whatever befalls the owner"), *((tie, word.sentence) for tie, word in TIES.items())]
_USUAL_ROUNDS = 3


def _takes(field: str) -> Callable[[Step], bool]:
    return lambda step: field in STEPS[step.do].fields


def _lasting(step: Step, how: Any) -> Step:
    if how == "rounds":
        return replace(step, rounds=step.rounds or _USUAL_ROUNDS, until="")
    return replace(step, rounds=0, until=how)


def _halved(step: Step, half: bool) -> Step:
    return replace(step, half=half, amount="" if half else STEPS[step.do].usual)


def _fit(field: QWidget, text: str) -> None:
    """Its longest option would otherwise take a line of its own."""
    field.setFixedWidth(field.fontMetrics().horizontalAdvance(text) + px(40))


class _StepLine(Clause):
    def __init__(self, steps: "Steps", number: int) -> None:
        super().__init__()
        self.steps, binding, of = steps, steps.binding, f"of {steps.noun} {number}"
        self.kind = self.tie(choice(f"Kind {of}"), lambda step: step.do, self._as)
        self.amount = self.field(amount_field(f"Amount {of}"), "amount")
        self.condition = self.field(NameField(f"Condition {of}", "Poisoned", binding.names("condition")), "condition")
        self.enemy = self.field(choice(f"Enemy {of}"), "enemy")
        clock = self.field(NameField(f"Clock {of}", "Alarm", binding.names("clock")), "clock")
        self.words = self.field(TextField(f"Text {of}", "The water boils."), "text")
        self.words.setFixedWidth(px(200))
        edit = icon_button("pencil-outline", f"Edit the condition {of}", self._open_condition)
        kind = self.field(NameField(f"Type {of}", "any type", binding.names("type"), 84), "type")
        lasting = self.tie(
            choice(f"Length {of}", _LASTING),
            lambda step: "rounds" if step.rounds else step.until or "scene",
            _lasting,
        )
        _fit(lasting, lasting.currentText())
        lasting.currentTextChanged.connect(partial(_fit, lasting))
        rounds = self.field(NumberField(f"Rounds {of}", 1, 1_000, 52), "rounds")
        self.bearer = self.field(choice(f"Bearer {of}"), "to")
        self.power = self.field(NameField(f"Power {of}", OWN_ATTACK, self._powers), "power")
        self.powers = self.field(WordsField(f"Powers {of}", "Leech; Grab"), "powers")
        self.powers.setFixedWidth(px(200))
        half = self.tie(CheckField("by half", f"Half {of}"), lambda step: step.half, _halved)
        self.more = icon_button("dots-horizontal", f"More words for {steps.noun} {number}", self._offer_words)
        self.say(self.kind)
        for field in (self.amount, kind, self.condition, self.words, self.power, self.powers):
            field.returnPressed.connect(partial(steps.go_on_from, field))
        self.say(clock, "by", where=_takes("clock"))
        self.say(self.amount, where=lambda step: _takes("amount")(step) and not step.half)
        self.say(half, where=_takes("half"))
        self.say(self.power, where=_takes("power"))
        self.say(self.powers, where=_takes("powers"))
        self.say(kind, "damage", where=_takes("type"))
        self.say(self.field(CheckField("piercing", f"Piercing {of}"), "piercing"), where=self._meets_armor)
        self.pool = self.field(choice(f"Pool {of}", _POOLS), "pool")
        self.say(self.pool, where=_takes("pool"))
        self.say(self.condition, edit, where=_takes("condition"))
        self.say(lasting, where=lambda step: "until" in STEPS[step.do].fields and not steps.always)
        self.say(rounds, where=lambda step: step.rounds and not steps.always)
        self.say(self.enemy, where=_takes("enemy"))
        self.say(self.words, where=_takes("text"))
        self.say(self.bearer, where=self._could_fall_on_either)
        self.say(self.field(choice(f"Tie {of}", _TIES), "tie"), where=lambda step: step.tie)
        self.say(self.field(choice(f"Outcome {of}", _OUTCOMES), "on"), where=lambda step: step.on != "success")
        say_test(self, binding, "test", StepTest, f" {of}")

    def show_value(self, value: Step) -> None:
        kinds = ((kind, word.menu.replace("&", "").split()[0]) for kind, word in offered_steps().items())
        self.kind.offer((kind, verb) for kind, verb in kinds if not self.steps.barred(kind))
        if "enemy" in STEPS[value.do].fields:
            names = sorted((one.name for one in self.steps.binding.state.enemies.values()), key=fold)
            self.enemy.offer((name, name) for name in names)
        plays = self.steps.binding.state.plays
        self.pool.offer(
            one for one in _POOLS if one[0] == value.pool or plays("dwindle" if one[0] in RANK_POOLS else "tidal")
        )
        on_the_zone = [("zone", ON_THE_ZONE)] if self._could_fall_on_a_zone(value) else []
        self.bearer.offer([("targets", "on target"), ("self", "on self"), *on_the_zone])
        super().show_value(value)

    def focus(self) -> None:
        field = next(
            (
                one
                for one in (self.amount, self.condition, self.words, self.power, self.powers)
                if one.isVisibleTo(self)
            ),
            self.kind,
        )
        field.setFocus()
        if isinstance(field, QLineEdit):
            field.selectAll()

    def _powers(self) -> list[str]:
        return [OWN_ATTACK, *self.steps.binding.names("power")()]

    def _offer_words(self) -> None:
        step, menu, is_rolled = self.record, Menu(self), not (self.steps.ticks or self.steps.always)
        changes: dict[str, Step] = {}
        if "tie" in STEPS[step.do].fields and not self.steps.always:
            changes |= {f"Only {word.sentence}": replace(step, tie=tie) for tie, word in TIES.items()}
        if is_rolled:
            changes |= {words.capitalize(): replace(step, on=outcome) for outcome, words in _OUTCOMES}
        for part, (words, start) in TEST_PARTS.items():
            if not has_part(step.test, part) and (is_rolled or part not in ("face", "margin")):
                changes[f"If {words}"] = replace(step, test=with_part(StepTest, step.test, part, start))
        for words, changed in changes.items():
            if changed != step:
                menu.add(words, partial(self.committed.emit, changed))
        menu.open_once(self.more)

    def _as(self, step: Step, kind: str) -> Step:
        return step_as(self.steps.binding.state, kind, step)

    def _could_fall_on_either(self, step: Step) -> bool:
        all_on_one = self.steps.ticks or (self.steps.only_self and step.to != "self")
        return step.to == "zone" or (not STEPS[step.do].once and not all_on_one)

    def _could_fall_on_a_zone(self, step: Step) -> bool:
        return "condition" in STEPS[step.do].fields and not (self.steps.ticks or self.steps.always)

    def _meets_armor(self, step: Step) -> bool:
        return "piercing" in STEPS[step.do].fields and not self.steps.ticks

    def _open_condition(self) -> None:
        self.steps.binding.open_condition(self.record.condition)


class Steps(QWidget):
    """Its value is a tuple of steps. Those of a condition that `ticks` all fall on its bearer."""

    committed = Signal(object)

    def __init__(self, binding: EntryBinding, ticks: bool = False, noun: str = "step") -> None:
        super().__init__()
        self.binding, self.ticks, self.noun = binding, ticks, noun
        self.always = self.only_self = self.during_hit = False
        self.steps: tuple[Step, ...] = ()
        self.lines: list[tuple[QWidget, _StepLine, Button, Button]] = []
        self.stack = column(spacing=10)
        self.add_button = Button(f"+ Add a {noun}", self._offer, "quiet")
        self.setLayout(column(self.stack, row(phrase(self.add_button), None), spacing=4))

    def barred(self, kind: str) -> str:
        if self.always and kind != "apply":
            return "A power that is always on can only apply conditions."
        if STEPS[kind].during_hit and not self.during_hit:
            return "Only a power that comes during a hit can change it."
        if "enemy" in STEPS[kind].fields and not self.binding.state.enemies:
            return "The bestiary has no enemy to summon."
        return ""

    def show_value(self, value: tuple[Step, ...]) -> None:
        self.steps = value
        if len(self.lines) < len(value):
            for index in range(len(self.lines), len(value)):
                self._make_line(index)
            tab_as_laid_out(page_of(self))
        for index, (whole, words, up, down) in enumerate(self.lines):
            if index < len(value):
                words.show_value(value[index])
                up.setEnabled(index > 0)
                down.setEnabled(index < len(value) - 1)
                for button in (up, down):
                    button.setVisible(len(value) > 1)
            whole.setVisible(index < len(value))
        self.add_button.bar(f"The limit is {limits.STEPS} steps." * (len(value) >= limits.STEPS))

    def go_on_from(self, field: TextField) -> None:
        """Enter ends a step, and the next Enter adds another."""
        field.finish()
        if not field.refusal:
            self.add_button.setFocus()

    def focus_first(self) -> None:
        if self.steps:
            self.lines[0][1].focus()

    def _make_line(self, index: int) -> None:
        words, name = _StepLine(self, index + 1), f"{self.noun} {index + 1}"
        words.committed.connect(partial(self._put, index))
        up = icon_button("arrow-up", f"Move {name} up", partial(self._swap, index - 1))
        down = icon_button("arrow-down", f"Move {name} down", partial(self._swap, index))
        buttons = phrase(words.more, up, down, icon_button("close", f"Remove {name}", partial(self._put, index)))
        if inner := buttons.layout():
            inner.setSpacing(0)
        parts = row((words, 1), spacing=0)
        parts.addWidget(buttons, alignment=Qt.AlignmentFlag.AlignTop)
        self.lines.append((frame(parts), words, up, down))
        self.stack.addWidget(self.lines[-1][0])

    def _put(self, index: int, *steps: Step) -> None:
        if index < len(self.steps):
            self.committed.emit((*self.steps[:index], *steps, *self.steps[index + 1 :]))

    def _swap(self, first: int) -> None:
        steps = self.steps
        self.committed.emit((*steps[:first], steps[first + 1], steps[first], *steps[first + 2 :]))

    def _offer(self) -> None:
        menu = Menu(self)
        for kind, word in offered_steps().items():
            action = menu.add(word.menu.replace("&", ""), partial(self._add, kind), self.barred(kind))
            action.setText(f"{word.menu}\t{word.menu.partition('&')[2][0].upper()}")
        menu.open_once(self.add_button)

    def _add(self, kind: str) -> None:
        count = len(self.steps)
        self.committed.emit((*self.steps, step_as(self.binding.state, kind)))
        if len(self.steps) > count:
            self.lines[count][1].focus()
