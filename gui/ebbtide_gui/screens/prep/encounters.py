"""The encounter builder, with its forecast beside it."""

from functools import partial

from ebbtide.model.encounter import Encounter, Objective, Squad, with_squad
from ebbtide.model.enemy import Enemy, highest_role
from ebbtide.model.names import counted
from ebbtide.model.state import Entity
from ebbtide.model.tweaks import tweaked_enemy
from ebbtide.moves.editing import bringing_in
from ebbtide.moves.move import Call
from ebbtide_gui.dialogs import openers
from ebbtide_gui.dialogs.exchange import actions as exchange
from ebbtide_gui.panels.forecast.panel import ForecastPanel
from ebbtide_gui.panels.games.registry import panels_of
from ebbtide_gui.panels.map.bindings import PreparedBinding
from ebbtide_gui.panels.map.editor import MapEditor
from ebbtide_gui.panels.summaries import encounter_summary
from ebbtide_gui.screens.prep.hazards import Hazards
from ebbtide_gui.screens.prep.rewards import GoodsField
from ebbtide_gui.screens.prep.squads import EnemyFinder, squad_rows
from ebbtide_gui.screens.prep.treasure import treasure_card
from ebbtide_gui.screens.prep.tweaks import Tweaks
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import NotesField, TextField
from ebbtide_gui.widgets.layout import card, column, empty_screen, frame, headed, labelled, row, scrolling
from ebbtide_gui.widgets.list_editor import ListEditor
from ebbtide_gui.widgets.portraits import Likeness, enemy_likeness
from ebbtide_gui.widgets.records import Column, Records
from ebbtide_gui.widgets.reflow import Panes


class Encounters(ListEditor):
    binding_kind = PreparedBinding

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "encounters", Encounter, lambda one: encounter_summary(controller.state, one))
        self.parts = [game.encounter_editor(self.binding) for game in panels_of(controller.state)]
        for part in self.parts:
            part.previewed.connect(self.show_subject)
        self.list.show_likenesses(self._likeness, controller.campaign.portrait)
        bind = self.binding.bind
        self.start = Button("Start the fight", self._start, "primary")
        self.finder = EnemyFinder(controller)
        self.finder.picked.connect(self._add_squad)
        self.finder.invented.connect(self._invent)
        self.name.returnPressed.connect(self.finder.setFocus)
        switches = (switch for part in self.parts for switch in part.switches)
        squads = bind(squad_rows(self._describe), "squads")
        self.tweaks = Tweaks()
        self.tweaks.changed.connect(partial(self.binding.save, ("tweaks",)))
        self.map = MapEditor(controller, self.subject)
        hazards = Hazards(controller, [one for part in self.parts for one in part.hazard_columns])
        page = column(
            row((self.name, 1), self.start),
            card("", headed("Enemies", "sword-cross", *switches), squads, self.finder),
            self.tweaks,
            *(one for part in self.parts for one in part.cards),
            card("Map", self.map, icon="map-outline"),
            card("Hazards", bind(hazards, "hazards"), icon="alert"),
            card("Objectives and their rewards", bind(self._objectives(), "objectives"), icon="flag"),
            treasure_card(self.binding, "It is left if the fight is won, beside what its enemies leave."),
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
        ready = partial(openers.ready_encounters, controller, self)
        build = partial(openers.build_encounter, controller, self)
        empty = empty_screen(
            "No encounter here",
            "An encounter is a template: starting it copies it, so it can be used again.",
            Button("Build one", self.new, "primary"),
            Button("Take a ready one…", ready, icon="book-open-variant"),
            Button("Build one for me…", build, icon="auto-fix"),
        )
        self.paper = Button(
            "Print…", lambda: openers.print_pages(controller, self, "encounter", (), self.list.current), "small"
        )
        self.share = Button("Share…", lambda: exchange.share(controller, self, self.subject()), "small")
        more = Button("Ready encounters…", ready, "small"), Button("Build one for me…", build, "small")
        under = row(self.paper, self.share, spacing=6), *more
        self.lay_out(Panes(("Build", scrolling(page), 520), ("Forecast", side, 400)), empty, *under)

    def show_subject(self) -> None:
        super().show_subject()
        encounter = self.subject()
        for button in (self.paper, self.share):
            button.setEnabled(encounter is not None)
        level = next((part.level for part in self.parts if part.level), None)
        self.forecast.show_encounter(encounter.id if encounter else None, level)
        self.map.refresh()
        if encounter is None:
            return
        self.start.bar(self.controller.previews.barred(self._start_call()))
        self.tweaks.show_encounter(self.controller.state, encounter)
        self.finder.refresh(browsing=not encounter.squads)
        for part in self.parts:
            part.show_encounter(encounter)

    def _likeness(self, encounter: Encounter) -> Likeness:
        foes = (self.controller.state.enemies.get(squad.enemy) for squad in encounter.squads if not squad.ally)
        return enemy_likeness(highest_role(filter(None, foes)))

    def _objectives(self) -> Records:
        rewards = (one for part in self.parts for one in part.objective_columns)
        goods = Column("goods", "To the stash", partial(GoodsField, self.controller))
        return Records("objective", (Column("name", "Name", TextField, 1), *rewards, goods), self._new_objective)

    def _new_objective(self) -> Objective:
        objective = Objective("New objective", points=0)
        for part in self.parts:
            objective = part.with_reward(objective)
        return objective

    def _describe(self, key: int) -> tuple[str, str]:
        encounter = self.subject()
        enemy = tweaked_enemy(self.controller.state.enemies[key], encounter.tweaks if encounter else ())
        for part in self.parts:
            enemy = part.as_met(enemy)
        numbers = [f"{enemy.hp} HP" + " (head count)" * (enemy.role == "swarm")]
        numbers += [figure for part in self.parts for figure in part.figures(enemy)]
        numbers += [attack.damage for attack in enemy.attacks[:1]]
        return enemy.name, " · ".join(numbers + [counted(enemy.actions, "action")] * (enemy.actions > 1))

    def _add_squad(self, squad: Squad) -> None:
        self.binding.save(("squads",), with_squad(self.subject(), squad).squads)

    def _invent(self, name: str, count: int) -> None:
        state = self.controller.state
        enemy = Enemy(state.last_id + 1, name)
        both: list[Entity] = [enemy, with_squad(self.subject(), Squad(enemy.id, count))]
        if self.controller.play(bringing_in(state, both, f"New enemy: {name}")):
            self.controller.tell(f"{name} is in the bestiary. Set its numbers there.")

    def _start_call(self) -> Call:
        return Call("start", {"encounter": self.list.current})

    def _start(self) -> None:
        self.controller.show("Play")
        self.controller.play(self._start_call())
