"""Picking an encounter from the catalogue."""

from PySide6.QtWidgets import QWidget

from ebbtide.exchange.ready_encounters import adding_encounter, ready_encounters
from ebbtide.model.enemy import highest_role
from ebbtide.model.names import counted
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
        lines = []
        for index, one in enumerate(self.ready):
            foes = sum(squad.count for squad in one.encounter.squads if not squad.ally)
            worst = highest_role(one.enemies)
            kind = "Raid" if one.encounter.raid else "For a new party" if one.gentle else "For a seasoned party"
            ink = "accent" if one.gentle else "warning"
            note = counted(foes, "enemy", "enemies")
            lines.append(Line(index, one.encounter.name, note=note, price=kind, ink=ink, icon=ROLE_ICONS[worst]))
        self.list.show_lines(lines)
        self.list.fit(len(lines))
        present = len(controller.state.present)
        sized = f"Crowds are sized for the {present} present. " * bool(present)
        self.body.addWidget(Label(f"{sized}Each brings its enemies, and is yours to change in Prep.", "dim", wrap=True))
        self.body.addWidget(self.list)
        about = card("", self.enemies, self.terms, None)
        about.setMinimumHeight(px(132))
        self.body.addWidget(about, 1)
        add = self.add_buttons("Add", self._add)
        self.setMinimumWidth(px(540))
        self.list.selectionModel().currentChanged.connect(self._describe)
        self.list.doubleClicked.connect(add.click)
        self.list.chosen.connect(add.setFocus)
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        add.setFocus()

    def _describe(self) -> None:
        one = self.ready[self.list.currentIndex().row()]
        squads = (
            f"{squad.count} × " * (squad.count > 1)
            + enemy.name
            + (" (ally)" if squad.ally else f" ({enemy.role})" * (enemy.role != "standard"))
            for squad, enemy in zip(one.encounter.squads, one.enemies, strict=True)
        )
        aims = "".join(f"\nObjective: {objective.name}." for objective in one.encounter.objectives)
        self.enemies.setText(f"{', '.join(squads)}.{aims}\n{one.encounter.notes}".strip())
        swarms = any(enemy.role == "swarm" for enemy in one.enemies)
        self.terms.setText(meaning(*["raid"] * one.encounter.raid, *["swarm"] * swarms))

    def _add(self) -> None:
        controller = self.controller
        controller.begin(adding_encounter(controller.state, self.ready[self.list.currentIndex().row()]))
        controller.show("Prep", controller.state.encounters[max(controller.state.encounters)])
