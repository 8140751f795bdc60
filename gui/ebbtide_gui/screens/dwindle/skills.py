"""Skill checks, and the Trauma that makes them harder."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ebbtide.model.character import MOST_BACKGROUNDS, TOP_RANK, TRAUMA_BOXES
from ebbtide.model.value import write
from ebbtide.moves.editing import editing
from ebbtide.moves.move import Call, call
from ebbtide.moves.odds import percent
from ebbtide.session.skill_checks import skill_terms
from ebbtide_gui.screens.dwindle.parts import Lines, MoveButton, Tab, titled_row
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import ChoiceField, NumberField
from ebbtide_gui.widgets.figures import Bar
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.ladder import Die
from ebbtide_gui.widgets.layout import card, column, labelled, row
from ebbtide_gui.widgets.painting import CENTRE, paint_box, paint_text
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Elided, Label, restyle, shortened
from ebbtide_gui.widgets.theme import font, px

_EDGES = (
    ("", "Neither"),
    ("advantage", "Advantage"),
    ("disadvantage", "Disadvantage"),
    ("advantage disadvantage", "Both"),
)


class _Skill(QWidget):
    def __init__(self, controller: Controller, rolled: Callable[[], None]) -> None:
        super().__init__()
        self.die, self.name, self.dice, self.chance = Die(), Elided(role="strong"), Elided(role="small"), Label()
        self.roll = MoveButton(controller, "Roll", "suggested")
        self.roll.clicked.connect(rolled)
        self.setLayout(row(self.die, (column(self.name, self.dice, spacing=0), 1), self.chance, self.roll))


class _Chips(QWidget):
    """Small buttons that each roll a check."""

    def __init__(self, controller: Controller, rolled: Callable[[], None]) -> None:
        super().__init__()
        self.controller, self.rolled = controller, rolled
        self.buttons: list[MoveButton] = []
        self.flow = Flow(spacing=4)
        self.setLayout(self.flow)

    def resized(self, count: int) -> list[MoveButton]:
        while len(self.buttons) < count:
            self.buttons.append(button := MoveButton(self.controller, role="small"))
            button.clicked.connect(self.rolled)
            self.flow.addWidget(button)
        for index, button in enumerate(self.buttons):
            button.setVisible(index < count)
        return self.buttons[:count]


class _TraumaBox(Button):
    def paintEvent(self, event: QPaintEvent) -> None:
        painter, rect, full = QPainter(self), QRectF(self.rect()), self.isChecked()
        outline = "accent" if self.hasFocus() or self.underMouse() else "danger" if full else "border"
        paint_box(painter, rect, 6, "danger_chip" if full else "window", outline)
        paint_text(
            painter,
            rect,
            "×" if full else self.text(),
            "text" if full else "dim",
            font("figure" if full else "body"),
            CENTRE,
        )


class SkillsTab(Tab):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._usual = -1
        self.item, self.against = ChoiceField("With an item"), NumberField("Target", most=1_000)
        self.against.setKeyboardTracking(True)
        self.backgrounds, self.edge = (
            NumberField("Backgrounds used", most=MOST_BACKGROUNDS),
            ChoiceField("Advantage", _EDGES),
        )
        self.backgrounds.setKeyboardTracking(True)
        self.past, self.untrained = Label(wrap=True), Label(role="small", wrap=True)
        self.add_background = MoveButton(controller, "Add…", "quiet", "Add a Background", "plus")
        for field in (self.item, self.against, self.backgrounds, self.edge):
            field.committed.connect(self._show_skills)
        self.skills = Lines(partial(_Skill, controller, self._rolled), spacing=2)
        self.others, self.any_die = _Chips(controller, self._rolled), _Chips(controller, self._rolled)
        self.boxes = [_TraumaBox(str(box), partial(self._toggle, box)) for box in range(1, TRAUMA_BOXES + 1)]
        self.tiers = [Label(role="small") for _ in self.boxes]
        self.penalty = Label(wrap=True)
        self.wound = MoveButton(controller, "Give a Trauma", icon="bandage")
        self.progress, self.bar = Label(role="strong"), Bar()
        self.heal_one, self.heal_more = MoveButton(controller, "+1 progress"), MoveButton(controller, "Add more…")
        checks = card(
            "",
            titled_row("dice-d20", "Skill check", self.edit_button()),
            row((labelled("Item, for a larger die", self.item), 1), labelled("Target", self.against)),
            row((labelled("Advantage", self.edge), 1), labelled("Backgrounds", self.backgrounds)),
            self.skills,
            self.untrained,
            self.others,
            Label("Or with any die", "small"),
            self.any_die,
            None,
            Label("Top faces count as Bonuses, and ones as Setbacks, which earn XP.", "small", wrap=True),
        )
        healing = card(
            "",
            titled_row("medical-bag", "Healing progress", self.progress),
            self.bar,
            Label("When it fills, each Trauma drops a tier, and the lowest are gone.", "small", wrap=True),
            Flow(self.heal_one, self.heal_more),
            None,
        )
        past = card("", titled_row("book-account", "Backgrounds", self.add_background), self.past, None)
        self.setLayout(Wrap((checks, 1, 300), (column(self._trauma_card(), healing, (past, 1)), 1, 280)))

    def refresh(self) -> None:
        rules, character = self.controller.state.rules.dwindle, self.character
        sheet = character.dwindle
        if rules.skill_target != self._usual:
            self._usual = rules.skill_target
            self.against.show_value(self._usual)
        self.item.offer([("", "No item"), *((name, name) for name in dict.fromkeys(i.name for i in character.items))])
        self._show_skills()
        self.past.setText(
            " · ".join(sheet.backgrounds) or "None yet. Each one used adds to a check, and gives you a Plot Point."
        )
        restyle(self.past, "" if sheet.backgrounds else "dim")
        self.add_background.offer(call("background", who=self.who))
        for box, (button, label) in enumerate(zip(self.boxes, self.tiers, strict=True), 1):
            full = box in sheet.trauma
            button.setChecked(full)
            button.bar("", f"{'Clear' if full else 'Fill'} box {box} by hand")
            label.setText(f"tier {rules.trauma_tiers[box - 1]}")
        penalty = skill_terms(self.controller.state, self._check(0)).penalty
        if len(sheet.trauma) == TRAUMA_BOXES:
            self.penalty.setText("All six are full: they leave the story.")
        else:
            self.penalty.setText(
                f"Tier {penalty} is full: +{penalty} to every target." if penalty else "No tier is full."
            )
        restyle(self.penalty, "danger" if penalty else "dim")
        self.wound.offer(call("trauma", who=self.who), tip="A d6 picks the box")
        self.progress.setText(f"{sheet.healing} of {rules.healing_fills_at}")
        self.bar.show_share(sheet.healing, rules.healing_fills_at)
        self.heal_one.offer(call("healing", who=self.who, points=1))
        self.heal_more.offer(call("healing", who=self.who))

    def _trauma_card(self) -> QWidget:
        boxes = row(spacing=4)
        for box, (button, label) in enumerate(zip(self.boxes, self.tiers, strict=True), 1):
            button.setCheckable(True)
            button.setFixedSize(px(36), px(36))
            button.setAccessibleName(f"Trauma box {box}")
            boxes.addLayout(column(button, row(None, label, None, spacing=0), spacing=2))
        return card("", titled_row("heart-broken", "Trauma"), boxes, self.penalty, row(self.wound, None))

    def _show_skills(self) -> None:
        rules, character = self.controller.state.rules.dwindle, self.character
        own = sorted(character.dwindle.skills)
        for line, skill in zip(self.skills.resized(len(own)), own, strict=True):
            rank, dice, chance = self._terms(skill)
            line.die.show_rank(rules, rank)
            line.name.setText(skill)
            line.dice.setText(dice)
            line.chance.setText(chance)
            line.roll.setAccessibleName(f"Roll {skill}")
            line.roll.offer(self._check(skill))
        _, dice, chance = self._terms(0)
        self.untrained.setText(f"Unskilled: {dice} · {chance}")
        others = [name for name in rules.skills_of(character) if name not in own]
        for button, skill in zip(self.others.resized(len(others)), others, strict=True):
            button.setAccessibleName(f"Roll {skill}")
            button.offer(self._check(skill), shortened(skill, 24), dice)
        for rank, button in enumerate(self.any_die.resized(TOP_RANK + 1)):
            _, dice, chance = self._terms(rank)
            button.setAccessibleName(f"Roll Rank {rank}" if rank else "Roll Unskilled")
            button.offer(self._check(rank), f"{rules.die_name(rank) if rank else 'None'} · {chance}", dice)

    def _terms(self, skill: str | int) -> tuple[int, str, str]:
        """The rank that is rolled, the roll in words, and its chance."""
        previews, check = self.controller.previews, self._check(skill)
        terms, chance = skill_terms(previews.state, check), previews.chance(check)
        added = (previews.state.rules.dwindle.die_name(rank) for rank in (terms.rank, self.backgrounds.value()) if rank)
        dice = f"{' + '.join(('d20', *added))} to reach {terms.target}"
        return terms.rank, dice, "" if chance is None else percent(chance)

    def _check(self, skill: str | int) -> Call:
        options: dict[str, Any] = {"item": self.item.value(), "backgrounds": self.backgrounds.value()}
        options = {name: value for name, value in options.items() if value} | dict.fromkeys(
            self.edge.value().split(), True
        )
        return call("skill", who=self.who, skill=skill, against=self.against.value(), **options)

    def _rolled(self) -> None:
        """Backgrounds and advantage are for one roll: left set, they would give Plot Points unasked."""
        self.backgrounds.show_value(0)
        self.edge.show_value("")
        self._show_skills()

    def _toggle(self, box: int) -> None:
        trauma = tuple(sorted(set(self.character.dwindle.trauma) ^ {box}))
        if not self.controller.play(editing(self.character, write(self.character, ("dwindle", "trauma"), trauma))):
            self.refresh()
