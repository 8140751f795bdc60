"""The treasure in the loot dialog: its dice, and each item with its card, to be dragged or keyed to its taker."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import QFrame

from ebbtide.model.purse import CURRENCIES, Purse, described
from ebbtide.moves.move import call
from ebbtide.moves.questions import Question, Roll
from ebbtide.session.goods import STASH
from ebbtide.session.items import NOBODY, Extra, found_between, with_treasure_tables
from ebbtide.views.items import item_card
from ebbtide_gui.panels.library.printed_card import PrintedCard
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.shortcuts import character_keys
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import NumberField
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.keyed_list import Line, PickList
from ebbtide_gui.widgets.layout import clear, column, frame, headed, row
from ebbtide_gui.widgets.motifs import item_icon
from ebbtide_gui.widgets.text import Label, set_role, shortened

# More of one item than this are one line, of which the GM may hand out some.
_MOST_APART = 4


class Spoils(QFrame):
    """Its dice are rolled as it opens, and the GM may type their own total over each."""

    edited = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        set_role(self, "card")
        self.controller, state = controller, controller.state
        # By each question's key.
        self.totals: dict[str, int] = {}
        self._asked: list[Roll] = []
        self._shown: list[str] = []
        self._found: Purse = {}
        # By a line's id, which is an item's name and which of them it is.
        self._takers: dict[tuple[str, int], int] = {}
        # Where the lines of an item start that has been split, counting from 0.
        self._splits: dict[str, set[int]] = {}
        self._is_dragging = False
        self.dice, self.told = column(spacing=2), Label(role="small", wrap=True)
        self.list, self.card = PickList("Treasure", tall=True), PrintedCard()
        keys = character_keys(state)
        takers = [*((one.id, one.name, keys.get(one.id, "")) for one in state.present), (STASH, "Stash", "0")]
        takers.append((NOBODY, "Leave it", "X"))
        self._names = {who: name for who, name, _ in takers}
        self._by_key = {key: who for who, _, key in takers if key}
        # A bare digit does only in the list, since the dialog's other boxes take numbers.
        self.buttons = {
            who: Button(shortened(name, 14), partial(self.give, who), "small", key and f"Alt+{key}")
            for who, name, key in takers
        }
        for key, who in self._by_key.items():
            QShortcut(QKeySequence(f"Alt+{key}"), self).activated.connect(partial(self.give, who))
        for who, button in self.buttons.items():
            button.setAccessibleName(f"To {self._names[who]}")
        how = Label("Drag an item to its taker, or press their key.", "small", wrap=True)
        self.how_many = NumberField("How many to hand out", 1)
        self.some = frame(row(Label("Hand out", "small"), self.how_many, Label("of these", "small"), None))
        buttons = Flow(*self.buttons.values(), spacing=4)
        self.items = frame(column(self.list, how, self.some, buttons, self.card, spacing=6))
        top = headed("Treasure", "treasure-chest")
        self.setLayout(column(top, self.dice, self.told, self.items, None, spacing=6, margins=12))
        self.list.installEventFilter(self)
        self.list.viewport().installEventFilter(self)
        self.list.selectionModel().currentChanged.connect(self._show_card)

    def shares(self) -> tuple[Extra, ...]:
        return tuple(Extra(key[0], count, self._takers[key]) for key, count in self._lots() if self._takers.get(key))

    def refresh(self) -> None:
        """Work out what the treasure comes to with its dice as they stand. It may refuse."""
        state, self._asked = self.controller.state, []
        made = self.controller.previews.outcome(with_treasure_tables(state, call("treasure take")), self._answer)
        self._found = found_between(state, made.state)
        coins = {name: count for name, count in self._found.items() if name in CURRENCIES}
        rows = [str(line) for line in made.lines if not str(line).startswith("To the stash")]
        self.told.say(shortened("\n".join([*rows, *[f"It holds {described(coins)}."] * bool(coins)]), 600))
        self._show_dice()
        self._show_items()

    def give(self, who: int) -> None:
        """Hand the picked item to someone, or so many of it, and go on to the next."""
        index = self.list.currentIndex()
        if line := self.list.line_at(index):
            self.how_many.interpretText()
            (name, first), some = line.id, self.how_many.value()
            if some < dict(self._lots())[line.id]:
                self._splits.setdefault(name, set()).add(first + some)
            self._takers[line.id] = who
            self.edited.emit()
            self.list.setCurrentIndex(self.list.lines.index(min(index.row() + 1, len(self.list.lines.rows) - 1)))
            self.list.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                # On to the dialog, whose Award it is.
                event.ignore()
                return True
            if (who := self._by_key.get(event.text().upper())) is not None:
                self.give(who)
            return who is not None
        return isinstance(event, QMouseEvent) and self._drag(event)

    def _drag(self, event: QMouseEvent) -> bool:
        spot, viewport = event.globalPosition().toPoint(), self.list.viewport()
        under = [who for who, button in self.buttons.items() if button.rect().contains(button.mapFromGlobal(spot))]
        if event.type() == QEvent.Type.MouseButtonPress:
            self._is_dragging = self.list.indexAt(event.position().toPoint()).isValid()
        elif self._is_dragging:
            self._is_dragging = event.type() == QEvent.Type.MouseMove
            viewport.setCursor(Qt.CursorShape.ClosedHandCursor if self._is_dragging else Qt.CursorShape.ArrowCursor)
            for who, button in self.buttons.items():
                button.setDown(self._is_dragging and who in under)
            if under and not self._is_dragging:
                self.give(under[0])
            # The list would pick each line that the item is dragged over.
            return self._is_dragging
        return False

    def _answer(self, question: Question) -> Any:
        if not isinstance(question, Roll):
            return question.unasked()
        self._asked.append(question)
        dice, total = question.dice, self.totals.get(question.key)
        if total is None or not dice.least <= total <= dice.most:
            total = self.totals[question.key] = dice.total(dice.roll(self.controller.dice))
        return total

    def _show_dice(self) -> None:
        if (asked := [f"{one.key} {one.dice}" for one in self._asked]) == self._shown:
            return
        self._shown = asked
        clear(self.dice)
        for roll in self._asked:
            total = NumberField(roll.label, roll.dice.least, roll.dice.most)
            total.show_value(self.totals[roll.key])
            total.committed.connect(partial(self._set_total, roll.key))
            self.dice.addLayout(row((Label(f"{roll.label}: {roll.dice}", wrap=True), 1), total))

    def _set_total(self, key: str, total: int) -> None:
        self.totals[key] = total
        self.edited.emit()

    def _lots(self) -> Iterator[tuple[tuple[str, int], int]]:
        """Yield each line's id, and how many it stands for."""
        for name, count in self._found.items():
            if name not in CURRENCIES:
                splits = range(count) if count <= _MOST_APART else self._splits.get(name, ())
                ends = sorted({0, count, *(at for at in splits if at < count)})
                yield from (((name, start), end - start) for start, end in pairwise(ends))

    def _show_items(self) -> None:
        lines = []
        for key, count in self._lots():
            card, who = item_card(self.controller.state, key[0]), self._takers.get(key, STASH)
            title, note = card.name + f" ×{count}" * (count > 1), card.in_a_line
            ink = "dim" if who in (STASH, NOBODY) else "accent"
            lines.append(Line(key, title, "", note, f"→ {self._names[who]}", ink, icon=item_icon(card.motif)))
        self.list.show_lines(lines)
        self.list.fit(5)
        self.items.setVisible(bool(lines))
        if lines and not self.list.currentIndex().isValid():
            self.list.setCurrentIndex(self.list.lines.index(0))
        self._show_card()

    def _show_card(self) -> None:
        state, line = self.controller.state, self.list.line_at(self.list.currentIndex())
        item = state.items.get(item_card(state, line.id[0]).key) if line else None
        count = dict(self._lots()).get(line.id, 1) if line else 1
        self.some.setVisible(count > 1)
        self.how_many.setMaximum(count)
        self.how_many.setValue(count)
        self.card.setVisible(item is not None)
        if item:
            self.card.show_entry(state, item)
