"""The encounter builder, with its forecast beside it."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QButtonGroup

from ebbtide.model.character import POOLS
from ebbtide.model.encounter import Encounter, Hazard, Objective, Squad
from ebbtide.model.fight import LEVELS, Level, Scaling
from ebbtide.model.names import counted, signed
from ebbtide.moves.move import Call
from ebbtide.rules.common.edits import with_squad
from ebbtide.rules.tidal.difficulty import enemy_changes, read_party, scaling_at
from ebbtide.rules.tidal.prep import checklist
from ebbtide_gui.dialogs import openers
from ebbtide_gui.dialogs.exchange import actions as exchange
from ebbtide_gui.panels.forecast.panel import ForecastPanel
from ebbtide_gui.panels.summaries import encounter_summary
from ebbtide_gui.screens.prep.columns import DRAINED, choice_of, dice_field, tick
from ebbtide_gui.screens.prep.rewards import GoodsField
from ebbtide_gui.screens.prep.squads import EnemyFinder, squad_rows
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import CheckField, NotesField, NumberField, TextField, titled
from ebbtide_gui.widgets.layout import card, column, empty_screen, frame, labelled, row, scrolling
from ebbtide_gui.widgets.list_editor import ListEditor
from ebbtide_gui.widgets.records import Column, Records
from ebbtide_gui.widgets.terms import Term, explain
from ebbtide_gui.widgets.text import Label, heading
from ebbtide_gui.widgets.theme import px


class Encounters(ListEditor):
    """`level` is the difficulty being previewed, or None for the one that the party reads as."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "encounters", Encounter, lambda one: encounter_summary(controller.state, one))
        self.tidal = controller.state.plays("tidal")
        self.level: Level | None = None
        bind = self.binding.bind
        self.start = Button("Start the fight", self._start, "primary")
        self.finder = EnemyFinder(controller)
        self.finder.picked.connect(self._add_squad)
        self.name.returnPressed.connect(self.finder.setFocus)
        self.advice, self.checklist = Label(role="dim", wrap=True), Label(wrap=True)
        raid = [bind(CheckField("Raid"), "raid")] if self.tidal else []
        for box in raid:
            explain(box, "raid")
        explain(self.advice, "level", "drain")
        page = column(
            row((self.name, 1), self.start),
            card("", row(heading("Enemies"), None, *raid), bind(squad_rows(self._describe), "squads"), self.finder),
            *([card("", self._levels(), self.advice, self.checklist)] if self.tidal else []),
            card("Hazards", bind(self._hazards(), "hazards")),
            card("Objectives and their rewards", bind(self._objectives(), "objectives")),
            card(
                "",
                labelled(
                    "A chance to rest",
                    bind(TextField("Rest opportunity", "Where they could catch their breath"), "rest"),
                ),
                labelled(
                    "A way round the fight",
                    bind(TextField("Way round", "A bribe, a side passage, a parley"), "way_round"),
                ),
                labelled("Notes", bind(NotesField("Notes"), "notes")),
            ),
            None,
            spacing=10,
            margins=12,
        )
        self.forecast = ForecastPanel(controller)
        side = frame(column(self.forecast), "right")
        side.setFixedWidth(px(400))
        ready = partial(openers.ready_encounters, controller, self)
        empty = empty_screen(
            "No encounter here",
            "An encounter is a template: starting it copies it, so it can be used again.",
            Button("Build one", self.new, "primary"),
            Button("Take a ready one…", ready, icon="book-open-variant"),
        )
        self.paper = Button(
            "Print…", lambda: openers.print_pages(controller, self, "encounter", (), self.list.current), "small"
        )
        self.share = Button("Share…", lambda: exchange.share(controller, self, self.subject()), "small")
        under = row(self.paper, self.share, spacing=6), Button("Ready encounters…", ready, "small")
        self.lay_out(frame(row((scrolling(page), 1), side, spacing=0)), empty, *under)

    def show_subject(self) -> None:
        super().show_subject()
        state, encounter = self.controller.state, self.subject()
        for button in (self.paper, self.share):
            button.setEnabled(encounter is not None)
        self.forecast.show_encounter(encounter.id if encounter else None, self.level)
        if encounter is None:
            return
        self.start.bar(self.controller.previews.barred(self._start_call()))
        self.finder.refresh(browsing=not encounter.squads)
        if level := (scaling := self._scaling()).level:
            band = state.rules.tidal.difficulty.levels[level]
            aim = f"{band.drain_low}–{band.drain_high}%"
            cause = "a preview; the party is untouched" if self.level else scaling.cause
            self.advice.setText(f"{level.title()}: {cause}. Enemies {enemy_changes(scaling)}; aim to drain {aim}.")
            self.checklist.setText(
                "\n".join(
                    f"✓  {wanted}" if has else f"○  {wanted}: still wanted"
                    for wanted, has in checklist(state, encounter, level)
                )
            )

    def _levels(self) -> Any:
        buttons, group = (
            row(Term("DIFFICULTY", "heading", "level", "drain", "band"), None, spacing=4),
            QButtonGroup(self),
        )
        for level in (None, *LEVELS):
            button = Button(level.title() if level else "As the party is", partial(self._preview, level), "small")
            button.setCheckable(True)
            button.setChecked(level is None)
            group.addButton(button)
            buttons.addWidget(button)
        return buttons

    def _hazards(self) -> Records:
        columns = (
            Column("name", "Name", TextField, 1),
            *[Column("harms", "Harms", choice_of([("hp", "HP"), *DRAINED]))] * self.tidal,
            Column("amount", "Amount", dice_field),
            Column("targets", "Of", choice_of([("one", "One"), ("everyone", "All")])),
            Column("round", "Round", lambda name: NumberField(name, 1, 1_000, 52)),
            Column("repeats", "Repeats", tick),
        )
        return Records("hazard", columns, lambda: Hazard("New hazard"))

    def _objectives(self) -> Records:
        points = (
            Column("points", "Points each", lambda name: NumberField(name, 0, 1_000, 62)),
            Column("pool", "In", choice_of([("lowest", "Lowest"), *titled(POOLS), ("all", "All pools")])),
        )
        goods = Column("goods", "To the stash", partial(GoodsField, self.controller))
        columns = (Column("name", "Name", TextField, 1), *points * self.tidal, goods)
        return Records("objective", columns, lambda: Objective("New objective", points=2 * self.tidal))

    def _scaling(self) -> Scaling:
        state = self.controller.state
        return Scaling() if not self.tidal else scaling_at(state, self.level) if self.level else read_party(state)

    def _describe(self, key: int) -> tuple[str, str]:
        enemy, scaling = self.controller.state.enemies[key], self._scaling()
        numbers = [f"{scaling.hp(enemy.hp)} HP" + " (head count)" * (enemy.role == "swarm")]
        if self.tidal:
            numbers += [
                f"Armor {enemy.armor}",
                f"Evasion {enemy.evasion}",
                f"{signed(enemy.accuracy + scaling.accuracy)} to hit",
            ]
        numbers += [attack.damage for attack in enemy.attacks[:1]] + [counted(enemy.actions, "action")] * (
            enemy.actions > 1
        )
        return enemy.name, " · ".join(numbers)

    def _preview(self, level: Level | None) -> None:
        self.level = level
        self.show_subject()

    def _add_squad(self, squad: Squad) -> None:
        self.binding.save(("squads",), with_squad(self.subject(), squad).squads)

    def _start_call(self) -> Call:
        return Call("start", {"encounter": self.list.current})

    def _start(self) -> None:
        self.controller.show("Fight")
        self.controller.play(self._start_call())
