"""Tidal Blades' part of the loot dialog."""

from random import Random
from typing import Any

from PySide6.QtWidgets import QWidget

from ebbtide import Refusal
from ebbtide.dice.expression import die
from ebbtide.dice.notation import parse_dice
from ebbtide.model.character import Character
from ebbtide.model.ruleset import LootRow
from ebbtide.model.state import State
from ebbtide.moves.questions import Question, Roll
from ebbtide.views.tidal.loot import neediest_pool, pools_on_offer, row_in_words
from ebbtide_gui.panels.games.loot import LootPart
from ebbtide_gui.widgets.faces import FaceBoxes
from ebbtide_gui.widgets.fields import ChoiceField
from ebbtide_gui.widgets.layout import card, clear, column, frame, grid, row
from ebbtide_gui.widgets.portraits import LikenessMark, Pictures, character_likeness
from ebbtide_gui.widgets.tab_order import tab_as_laid_out
from ebbtide_gui.widgets.text import Elided, Label, restyle
from ebbtide_gui.widgets.theme import px


class TidalLoot(LootPart):
    """The d20 and its table, then a row for each character."""

    rolls = True

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state, self.rows = state, state.rules.tidal.loot
        self.row: LootRow | None = None
        self.d20 = FaceBoxes("Loot d20", die(20), large=True)
        self.d20.edited.connect(self._rolled)
        self.setFocusProxy(self.d20)
        table = grid(14, 2)
        self.cells = [[Label(text, wrap=bool(at)) for at, text in enumerate(row_in_words(one))] for one in self.rows]
        for number, labels in enumerate(self.cells):
            for place, label in enumerate(labels):
                table.addWidget(label, number, place)
        table.setColumnStretch(1, 1)
        table.setColumnStretch(2, 1)
        self.grid = grid(12, 3)
        self.grid.setColumnStretch(3, 1)
        self.dice: dict[int, FaceBoxes] = {}
        self.pools: dict[int, ChoiceField] = {}
        self.results: dict[int, Label] = {}
        rolled = card("", row(column(None, self.d20, None), (table, 1), spacing=20))
        self.setLayout(column(rolled, self.grid, spacing=10))

    def show_people(self, pictures: Pictures) -> None:
        self.pictures = pictures
        self._lay_out()

    def answer(self, question: Question) -> Any:
        if isinstance(question, Roll):
            boxes = self.dice.get(question.who) if question.who else self.d20
            return boxes.value() if boxes else None
        return self.pools[question.who].value() if question.word == "pool" and self.row else None

    def is_idle(self, roll: Roll) -> bool:
        return bool(roll.who) and neediest_pool(self.state.characters[roll.who]) is None

    def roll_blanks(self, generator: Random) -> None:
        """The d20 first and by itself, since the players may then want to roll their own."""
        for boxes in self.dice.values() if self.row else [self.d20]:
            if not any(boxes.texts()):
                boxes.show_faces(boxes.dice.roll(generator))
        self._rolled()

    def show_result(self, after: State, blank: set[int]) -> None:
        for character in self.state.present if self.row else ():
            pool = self.pools[character.id].value()
            waiting = bool(pool) and character.id in blank
            text = "Every pool is full"
            if pool:
                before, now = character.tidal.pools[pool], after.characters[character.id].tidal.pools[pool].now
                text = f"{pool.title()} {before.now} → {'?' if waiting else now} of {before.most}"
            self.results[character.id].setText(text)
            restyle(self.results[character.id], "strong" if pool and not waiting else "dim")

    def _rolled(self) -> None:
        try:
            faces = self.d20.value()
        except Refusal:
            faces = None
        face = faces[0] if isinstance(faces, tuple) else faces or 0
        found = next((one for one in self.rows if one.low <= face <= one.high), None)
        if found is not self.row:
            self.row = found
            self._lay_out()
        self.edited.emit()

    def _lay_out(self) -> None:
        for one, labels in zip(self.rows, self.cells, strict=True):
            for label in labels:
                restyle(label, "accent" if one is self.row else "dim")
        clear(self.grid)
        self.dice, self.pools, self.results = {}, {}, {}
        for place, title in enumerate(("Character", "Their die", "Their pool", "Before → after")):
            self.grid.addWidget(Label(title, "small"), 0, place)
        for number, character in enumerate(self.state.present, 1):
            for place, widget in enumerate(self._row_for(character)):
                self.grid.addWidget(widget, number, place)
        tab_as_laid_out(self)

    def _row_for(self, character: Character) -> tuple[QWidget, ...]:
        name, key, points = Elided(character.name, "strong"), character.id, character.tidal.pools
        name.setFixedWidth(px(120))
        face = LikenessMark(self.pictures, 26)
        person = frame(row(face, name))
        face.show_likeness(character_likeness(character))
        lowest = neediest_pool(character)
        pools = pools_on_offer(character, self.row) if self.row else []
        pool = self.pools[key] = ChoiceField(
            f"{character.name}'s pool", [(one, f"{one.title()} {points[one].now}/{points[one].most}") for one in pools]
        )
        pool.setFixedWidth(px(150))
        pool.show_value(lowest if pools else None)
        pool.setEnabled(len(pools) > 1)
        pool.committed.connect(self.edited)
        self.results[key] = Label("" if self.row else "Waiting for the d20", "dim", wrap=True)
        dice = parse_dice(self.row.recovers) if self.row and self.row.recovers else None
        their_die: QWidget = Label(str(dice or "in full") if self.row and lowest else "–", "dim")
        if dice and dice.terms and lowest:
            their_die = self.dice[key] = FaceBoxes(f"{character.name}'s die", dice)
            self.dice[key].edited.connect(self.edited)
        return person, their_die, pool, self.results[key]
