"""Loot in one go: previewed, applied once, and undone in one step."""

from contextlib import suppress
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QRadioButton, QWidget

from ebbtide import Refusal
from ebbtide.model.purse import added, described
from ebbtide.model.state import State
from ebbtide.model.visible import visible_goods
from ebbtide.moves.move import Call, call
from ebbtide.moves.questions import Question, Roll
from ebbtide.refusal import NothingFound, Unconfirmed
from ebbtide.session.goods import Extra, holders
from ebbtide.session.items import treasure_waiting, with_treasure_tables
from ebbtide_gui.dialogs.items.spoils import Spoils
from ebbtide_gui.panels.games.registry import panels_of
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.phones import phones_are_on
from ebbtide_gui.widgets.buttons import Button, end_editing
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.faces import FaceBoxes
from ebbtide_gui.widgets.fields import CheckField, ChoiceField, NumberField, TextField
from ebbtide_gui.widgets.icons import Icon
from ebbtide_gui.widgets.layout import card, column, row
from ebbtide_gui.widgets.records import Column, Records
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px

_NO_LOOT = "No loot"


def show_loot(controller: Controller, parent: QWidget) -> "LootDialog | None":
    if not controller.state.present:
        controller.tell("Nobody is present to take loot.", refusal=True)
        return None
    dialog = LootDialog(controller, parent)
    dialog.open()
    return dialog


class LootDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent, "Loot", "treasure-chest")
        self.controller, state = controller, controller.state
        self.parts = [game.loot() for game in panels_of(state)]
        for part in self.parts:
            part.show_people(controller.campaign.portrait)
        self.again = CheckField("Loot has been awarded in this scene. Award it again", "Again")
        to_stash, self.split = QRadioButton("All to the stash"), QRadioButton("Split evenly")
        to_stash.setChecked(True)
        columns = (
            Column("name", "Item", TextField, 1),
            Column("count", "How many", lambda name: NumberField(name, 1, 1_000)),
            Column("holder", "For", lambda name: ChoiceField(name, holders(state.present))),
        )
        self.extras = Records("item", columns, lambda: Extra("New item"))
        self.extras.show_value(())
        self.goods = Label(wrap=True)
        own = column(self.again, *self.parts, self.extras, None, spacing=10)
        self.spoils = Spoils(controller) if treasure_waiting(state) else None
        if self.spoils:
            self.spoils.edited.connect(self._preview)
        self.body.addLayout(Wrap((own, 2, 560), (self.spoils, 1, 320)) if self.spoils else own, 1)
        shares = row(to_stash, self.split, None, spacing=18)
        self.keep_in_sight(card("", shares, row(Icon("sack", "accent"), (self.goods, 1))))
        self.again.setVisible(state.party.looted)
        roll = Button("Roll for me", self._roll, key="R", icon="dice-d20")
        self.footer.insertWidget(0, roll)
        roll.setVisible(any(part.rolls for part in self.parts))
        self.ask = Button("Ask the phones", self._ask, icon="cellphone")
        self.footer.insertWidget(1, self.ask)
        self.ask.setVisible(phones_are_on(controller) and any(part.rolls for part in self.parts))
        # A box for dice lets R through; one for a name keeps it.
        QShortcut(QKeySequence("R"), self).activated.connect(self._roll)
        self.award = self.add_buttons("Award", self._award)
        self._no_loot: Button | None = None
        for signal in (self.again.toggled, self.split.toggled, *(part.edited for part in self.parts)):
            signal.connect(self._preview)
        self.extras.committed.connect(self._set_extras)
        self._preview()
        self.resize(px(1040 if self.spoils else 680), px(300))
        # As if by Tab, which selects a number, so that what is typed replaces it.
        self.parts[0].setFocus(Qt.FocusReason.TabFocusReason)

    def offer_no_loot(self) -> None:
        """Add a button that closes it with nothing awarded, for as long as the bright one would award something."""
        self._no_loot = Button(_NO_LOOT, self.accept)
        self.footer.insertWidget(self.footer.count() - 1, self._no_loot)
        self._preview()

    def _label_buttons(self, is_empty: bool) -> None:
        self.award.relabel(_NO_LOOT if is_empty else "Award")
        if self._no_loot:
            self._no_loot.setVisible(not is_empty)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_R:
                self._roll()
                return True
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and (blank := self._blank_boxes()):
                blank[0].setFocus()
                return True
        return False

    def _blank_boxes(self) -> list[QWidget]:
        return [
            box
            for boxes in self.findChildren(FaceBoxes)
            if boxes.isVisibleTo(self)
            for box in boxes.boxes
            if not box.text()
        ]

    def _call(self) -> Call:
        again, split, shares = (
            self.again.isChecked(),
            self.split.isChecked(),
            self.spoils.shares() if self.spoils else (),
        )
        made = call("loot", again=again, split=split, extras=self.extras.records, shares=shares)
        return with_treasure_tables(self.controller.state, made)

    def _run(self, asking: bool = False) -> tuple[State, dict[str, Any], set[int]]:
        """Return the state it would leave, the answers, and who has a die still to roll. Those count as 1 for now.

        When `asking`, the answers leave out all that is for a player to say.
        """
        answers: dict[str, Any] = {}
        blank: set[int] = set()

        def answer(question: Question) -> Any:
            if self.spoils and question.key in self.spoils.totals:
                return answers.setdefault(question.key, self.spoils.totals[question.key])
            given = next((one for part in self.parts if (one := part.answer(question)) is not None), None)
            if given is None and isinstance(question, Roll):
                given = question.dice.least
                if any(part.is_idle(question) for part in self.parts):
                    given = question.dice.roll(self.controller.dice)
                else:
                    blank.add(question.who)
            given = question.unasked() if given is None else given
            if not (asking and question.who in blank):
                answers[question.key] = given
            return given

        return self.controller.previews.outcome(self._call(), answer).state, answers, blank

    def _preview(self) -> None:
        for boxes in self.findChildren(FaceBoxes):
            for box in boxes.boxes:
                box.installEventFilter(self)
        before = self.controller.state
        try:
            if self.spoils:
                self.spoils.refresh()
            after, _, blank = self._run()
        except Refusal as refusal:
            # A greyed button would swallow Enter, and finding nothing is no mistake.
            is_empty = isinstance(refusal, NothingFound)
            self._label_buttons(is_empty)
            reason = f"{refusal.cause} Tick the box above for more." if isinstance(refusal, Unconfirmed) else refusal
            self.goods.setText(str(reason))
            self.award.bar("" if is_empty else str(reason))
            self.ask.bar(str(reason))
            return
        self._label_buttons(is_empty=False)
        for part in self.parts:
            part.show_result(after, blank)
        self.award.bar("Some dice are still to be rolled." if blank else "")
        tip = "Each player whose die is blank rolls it, and picks a pool, on their phone"
        self.ask.bar("Roll the d20 first." if 0 in blank else "" if blank else "Every die is rolled.", tip)
        self.goods.setText("Type the d20, or press R to roll it." if 0 in blank else _goods_gained(before, after))

    def _set_extras(self, extras: tuple[Extra, ...]) -> None:
        self.extras.show_value(extras)
        self._preview()

    def _roll(self) -> None:
        for part in self.parts:
            part.roll_blanks(self.controller.dice)

    def _ask(self) -> None:
        self._finish(lambda: self.controller.begin(self._call(), self._run(asking=True)[1]))

    def _award(self) -> None:
        end_editing(self)
        with suppress(NothingFound):
            self.controller.begin(self._call(), self._run()[1])


def _goods_gained(before: State, after: State) -> str:
    was, now = before.party.goods, visible_goods(after, after.party.goods)
    stash = " · ".join(
        f"{good} {was.get(good, 0)} → {count}" for good, count in now.items() if count != was.get(good, 0)
    )
    gains = {one.name: described(added(after.characters[one.id].goods, one.goods, -1)) for one in before.present}
    alike = set(gains.values())
    purses = (
        [f"Each takes {alike.pop()}"] if len(alike) == 1 else [f"{name} takes {goods}" for name, goods in gains.items()]
    )
    return "\n".join([f"Stash: {stash or 'no change'}", *(line for line in purses if not line.endswith(" nothing"))])
