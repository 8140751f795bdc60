"""Tidal Blades in the enemy and encounter editors: defences, drains, raids and the difficulty."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QButtonGroup, QWidget

from ebbtide import limits
from ebbtide.model.character import POOLS
from ebbtide.model.encounter import Encounter, Objective
from ebbtide.model.enemy import Drain, Enemy
from ebbtide.model.fight import LEVELS, Level
from ebbtide.model.names import signed
from ebbtide.moves.editing import editing
from ebbtide.views.tidal.difficulty import reading
from ebbtide.views.tidal.prep import drains_described, level_advice, level_checklist, sizes
from ebbtide_gui.panels.games.columns import DRAINED, choice_of, dice_field, tick
from ebbtide_gui.panels.games.prep import EncounterPart, EnemyPart
from ebbtide_gui.widgets.binding import Binding
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.fields import CheckField, NumberField, TextField, titled
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import card, column, frame, headed, labelled
from ebbtide_gui.widgets.records import Column, Records
from ebbtide_gui.widgets.terms import Term, explain
from ebbtide_gui.widgets.text import Label

_DRAIN_COLUMNS = (
    Column("name", "Name", TextField, 1),
    Column("pool", "Pool", choice_of(DRAINED)),
    Column("amount", "Amount", dice_field),
    Column("targets", "From", choice_of(titled(("one", "chosen", "everyone")))),
    Column("save", "Save", lambda name: NumberField(name, 0, 100, 72, zero="None")),
    Column("save_with", "Adding", choice_of([("none", "Nothing"), ("spirit", "Spirit"), ("focus", "Focus")])),
    Column("heals", "Heals it", tick),
)


class TidalEnemyPart(EnemyPart):
    enemy: Enemy

    def __init__(self, binding: Binding) -> None:
        super().__init__(binding)
        self.figures = [
            labelled(name, binding.bind(NumberField(name, 0 if name == "Armor" else -limits.NUMBER), name.lower()))
            for name in ("Armor", "Evasion", "Accuracy")
        ]
        self.presets = Button("Presets…", self._offer_presets)
        self.tools = [frame(column(None, self.presets))]
        self.examples = Button("Examples…", self._offer_drains, "quiet")
        drains = binding.bind(Records("drain", _DRAIN_COLUMNS, lambda: Drain("New drain")), "drains")
        self.cards = [
            card("", headed(Term("DRAINS", "heading", "drains"), "arrow-down-bold-circle", self.examples), drains)
        ]

    def show_enemy(self, enemy: Enemy) -> None:
        self.enemy = enemy
        self.presets.relabel(f"{enemy.role.title()} presets…")
        self.presets.setVisible(enemy.role != "standard")

    def _offer_presets(self) -> None:
        self._offer(Menu(self.presets), sizes(self.controller.state, self.enemy), self.presets)

    def _offer_drains(self) -> None:
        # The catalogue is read only when it is asked for.
        from ebbtide.exchange.catalogue import starter_enemies

        menu, enemy = Menu(self.examples), self.enemy
        menu.addAction("Ebbtide's own examples").setEnabled(False)
        drains = drains_described(starter_enemies())
        self._offer(menu, [(text, replace(enemy, drains=(*enemy.drains, one))) for text, one in drains], self.examples)

    def _offer(self, menu: Menu, versions: list[tuple[str, Enemy]], under: QWidget) -> None:
        for text, version in versions:
            menu.add(text, partial(self.controller.play, editing(self.enemy, version)))
        menu.open_once(under)


class TidalEncounterPart(EncounterPart):
    hazard_columns = (Column("harms", "Harms", choice_of([("hp", "HP"), *DRAINED])),)
    objective_columns = (
        Column("points", "Points each", lambda name: NumberField(name, 0, 1_000, 62)),
        Column("pool", "In", choice_of([("lowest", "Lowest"), *titled(POOLS), ("all", "All pools")])),
    )

    def __init__(self, binding: Binding) -> None:
        super().__init__(binding)
        self.switches = [raid := binding.bind(CheckField("Raid"), "raid")]
        self.advice, self.checklist = Label(role="dim", wrap=True), Label(wrap=True)
        explain(raid, "raid")
        explain(self.advice, "level", "drain")
        buttons, group = Flow(spacing=4), QButtonGroup(self)
        for level in (None, *LEVELS):
            button = Button(level.title() if level else "As the party is", partial(self._preview, level), "small")
            button.setCheckable(True)
            button.setChecked(level is None)
            group.addButton(button)
            buttons.addWidget(button)
        title = Term("DIFFICULTY", "heading", "level", "drain", "band")
        self.cards = [card("", headed(title, "gauge"), frame(buttons), self.advice, self.checklist)]

    def show_encounter(self, encounter: Encounter) -> None:
        self.advice.setText(level_advice(self.controller.state, self.level))
        self.checklist.setText("\n".join(level_checklist(self.controller.state, encounter, self.level)))

    def as_met(self, enemy: Enemy) -> Enemy:
        scaling = reading(self.controller.state, self.level).scaling
        return replace(enemy, hp=scaling.hp(enemy.hp), accuracy=enemy.accuracy + scaling.accuracy)

    def figures(self, enemy: Enemy) -> list[str]:
        return [f"Armor {enemy.armor}", f"Evasion {enemy.evasion}", f"{signed(enemy.accuracy)} to hit"]

    def with_reward(self, objective: Objective) -> Objective:
        return replace(objective, points=2)

    def _preview(self, level: Level | None) -> None:
        self.level = level
        self.previewed.emit()
