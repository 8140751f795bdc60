"""Picking an encounter from the catalogue."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ebbtide.exchange.ready_encounters import Sized, ready_encounters, sized
from ebbtide.forecast import wording
from ebbtide.model.enemy import highest_role
from ebbtide_gui.panels.forecast.runner import Runner
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.icons import ROLE_ICONS
from ebbtide_gui.widgets.keyed_list import KeyedList, Line
from ebbtide_gui.widgets.layout import card
from ebbtide_gui.widgets.terms import meaning
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px


class ReadyEncountersDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent, "Ready encounters")
        self.controller, self.ready = controller, ready_encounters(controller.state)
        self.list, self.enemies = KeyedList("Ready encounters"), Label(wrap=True)
        self.terms = Label(role="small", wrap=True)
        self.lead, self.runner = Label(role="strong", wrap=True), Runner(self)
        self._sized: Sized | None = None
        self.runner.finished.connect(self._describe)
        self.runner.refused.connect(self.lead.say)
        lines = []
        for index, one in enumerate(self.ready):
            worst = highest_role(one.enemies)
            kind = "Raid" if one.encounter.raid else "For a new party" if one.gentle else "For a seasoned party"
            ink = "accent" if one.gentle else "warning"
            lines.append(Line(index, one.encounter.name, price=kind, ink=ink, icon=ROLE_ICONS[worst]))
        self.list.show_lines(lines)
        self.list.fit(len(lines))
        present = len(controller.state.present)
        whom = f"The forecast sizes them for the {present} present. " if present else ""
        self.body.addWidget(Label(f"{whom}Each brings its enemies, and is yours to change in Prep.", "dim", wrap=True))
        self.body.addWidget(self.list)
        about = card("", self.enemies, self.lead, self.terms, None)
        about.setMinimumHeight(px(132))
        self.body.addWidget(about, 1)
        add = self.add_buttons("Add", self._add)
        self.setMinimumWidth(px(540))
        self.list.selectionModel().currentChanged.connect(self._size)
        self.list.doubleClicked.connect(add.click)
        self.list.chosen.connect(add.setFocus)
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        add.setFocus()

    def _size(self) -> None:
        index, self._sized = self.list.currentIndex().row(), None
        self.enemies.setText(self.ready[index].encounter.notes)
        self.lead.say("Sizing it…")
        self.runner.drop()
        self.runner.ask(index, partial(sized, self.controller.state, self.ready[index]))

    def _describe(self, result: Sized) -> None:
        one, self._sized = self.ready[self.list.currentIndex().row()], result
        self.lead.say(wording.lead(result.forecast) if result.forecast else "")
        squads = (
            f"{squad.count} × " * (squad.count > 1)
            + enemy.name
            + (" (ally)" if squad.ally else f" ({enemy.role})" * (enemy.role != "standard"))
            for squad, enemy in zip(result.encounter.squads, one.enemies, strict=True)
        )
        aims = "".join(f"\nObjective: {objective.name}." for objective in one.encounter.objectives)
        self.enemies.setText(f"{', '.join(squads)}.{aims}\n{one.encounter.notes}".strip())
        swarms = any(enemy.role == "swarm" for enemy in one.enemies)
        self.terms.setText(meaning(*["raid"] * one.encounter.raid, *["swarm"] * swarms))

    def _add(self) -> None:
        controller = self.controller
        chosen = self._sized or sized(controller.state, self.ready[self.list.currentIndex().row()])
        controller.begin(chosen.adding(controller.state))
        controller.show("Prep", controller.state.encounters[max(controller.state.encounters)])
