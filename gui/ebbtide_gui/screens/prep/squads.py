"""The enemies of an encounter: their rows, and the box that adds more."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from ebbtide import Refusal, limits
from ebbtide.dice.notation import parse_dice
from ebbtide.model.encounter import Squad
from ebbtide.model.enemy import Enemy
from ebbtide.model.names import exact_first, fold, one_named
from ebbtide_gui.panels.games.columns import tick
from ebbtide_gui.panels.summaries import enemy_summary
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.fields import NumberField, TextField
from ebbtide_gui.widgets.keyed_list import KeyedList, Line
from ebbtide_gui.widgets.layout import column
from ebbtide_gui.widgets.records import Column, Records
from ebbtide_gui.widgets.text import Elided, Label
from ebbtide_gui.widgets.theme import px

_SPELLED = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def squad_rows(describe: Callable[[int], tuple[str, str]]) -> Records:
    """`describe` gives an enemy's name, and its numbers at the level being previewed."""
    return _Squads(
        "enemy",
        (
            Column("count", "Count", lambda name: NumberField(name, 1, limits.COMBATANTS, 56)),
            Column("dice", "Or dice", _dice_field),
            Column("enemy", "Enemy", lambda name: _Described(describe), 1),
            Column("round", "Round", lambda name: NumberField(name, 1, 1_000, 56)),
            Column("hidden", "Hidden", tick),
            Column("ally", "Ally", tick),
        ),
    )


def _dice_field(name: str) -> TextField:
    field = TextField(name, "none")
    field.setFixedWidth(px(62))
    return field


class _Squads(Records):
    def _edit(self, index: int, attribute: str, value: Any) -> None:
        """A count and dice stand in for each other. Dice that cannot be read are left for the move to refuse."""
        if index < len(self.records) and (attribute == "count" or (attribute == "dice" and value)):
            with suppress(Refusal):
                squad = self.records[index].numbering(parse_dice(value) if attribute == "dice" else value)
                self.commit((*self.records[:index], squad, *self.records[index + 1 :]))
                return
        super()._edit(index, attribute, value)


class _Described(QWidget):
    committed = Signal(object)

    def __init__(self, describe: Callable[[int], tuple[str, str]]) -> None:
        super().__init__()
        self.describe = describe
        self.name, self.numbers = Elided(role="strong"), Elided(role="small")
        self.setLayout(column(self.name, self.numbers, spacing=0))

    def show_value(self, enemy: int) -> None:
        for label, text in zip((self.name, self.numbers), self.describe(enemy), strict=True):
            label.setText(text)


class EnemyFinder(QWidget):
    """Type `6 reef crabs`, or `six reef`, and press Enter. A name that the bestiary lacks is offered as a new enemy."""

    picked = Signal(object)
    # The name of an enemy to make, and how many of it.
    invented = Signal(str, int)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.browsing = False
        self.box = QLineEdit(placeholderText="Add enemies: type a number and a name, such as  6 crab")
        self.box.setAccessibleName("Add enemies")
        self.box.textChanged.connect(self._find)
        self.found, self.none = KeyedList("Enemies found"), Label(role="dim", wrap=True)
        self.found.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.found.chosen.connect(self._add)
        self.setLayout(column(self.box, self.found, self.none, spacing=4))
        self.setFocusProxy(self.box)

    def refresh(self, browsing: bool) -> None:
        """With `browsing`, the bestiary shows before anything is typed."""
        self.browsing = browsing
        self._find()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.found.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _wanted(self) -> tuple[int, list[str]]:
        first, *rest = fold(self.box.text()).split() or [""]
        if first in _SPELLED or (first.isascii() and first.isdigit() and len(first) < 7):
            return _SPELLED.index(first) + 1 if first in _SPELLED else int(first), rest
        return 1, [first, *rest]

    def _find(self) -> None:
        state, (count, words) = self.controller.state, self._wanted()
        browsing = bool(self.box.text()) or self.browsing
        found = [enemy for enemy in state.enemies.values() if _has_words(enemy, words)] if browsing else []
        found.sort(key=lambda enemy: (not fold(enemy.name).startswith(words[0] if words else ""), fold(enemy.name)))
        found = exact_first(" ".join(self.box.text().split()[-len(words) :]), found, lambda enemy: enemy.name)
        lines = [Line(one.id, one.name, "", enemy_summary(one), f"Add {count}", "accent") for one in found[:200]]
        if (name := self._typed_name()) and not one_named(name, state.enemies.values(), lambda enemy: enemy.name):
            lines.append(Line(0, f"Make {name}", "", enemy_summary(Enemy(0, name)), f"Add {count}", "accent"))
        self.found.show_lines(lines)
        self.found.setCurrentIndex(self.found.lines.index(0))
        self.found.fit(6)
        self.found.setVisible(bool(lines))
        self.none.say("The bestiary is empty. Type a name to make an enemy." if browsing and not lines else "")

    def _typed_name(self) -> str:
        words, typed = self._wanted()[1], self.box.text().split()
        return " ".join(typed[len(typed) - len(words) :]) if any(words) else ""

    def _add(self, line: Line) -> None:
        if line.id:
            self.picked.emit(Squad(line.id, self._wanted()[0]))
        else:
            self.invented.emit(self._typed_name(), self._wanted()[0])
        self.box.clear()


def _has_words(enemy: Enemy, words: list[str]) -> bool:
    text = fold(f"{enemy.name} {enemy_summary(enemy)}")
    return all(word.removesuffix("s") in text for word in words)
