"""The Omni-Forge: the plan at the left, its odds and the advisor in the middle, and the attempt at the right."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from ebbtide import Refusal
from ebbtide.model.character import Character
from ebbtide.model.state import State
from ebbtide.moves.odds import percent
from ebbtide.session import forging
from ebbtide.session.forging import Aid, Plan, fitted
from ebbtide.session.waiting import Waiting
from ebbtide_gui.panels.side_column import SideColumn
from ebbtide_gui.screens.forge.advisor import Advisor
from ebbtide_gui.screens.forge.attempt_panel import AttemptPanel
from ebbtide_gui.screens.forge.odds import Odds
from ebbtide_gui.screens.forge.plan import PlanForm
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import column, empty_screen, frame, row, scrolling
from ebbtide_gui.widgets.reflow import Panes
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.workspace import Workspace


class ForgeWorkspace(Workspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.plan: Plan | None = None
        self.form, self.odds, self.advisor, self.attempt = (
            PlanForm(controller),
            Odds(),
            Advisor(),
            AttemptPanel(controller),
        )
        self.form.edited.connect(self._edit)
        self.advisor.picked.connect(self._take_advice)
        controller.asked.connect(self._asked)
        # It is not the bright button: after an attempt, one Enter too many must press nothing.
        self.begin = Button("Begin the Forge", self._begin, "suggested", icon="anvil")
        self.begin.setAccessibleName("Begin the Forge")
        self.reason = Label(role="danger", wrap=True)
        self.no_odds = Label(role="dim", wrap=True)
        self.no_odds.setAlignment(Qt.AlignmentFlag.AlignCenter)
        left = scrolling(column(self.form, margins=(12, 10, 4, 6)))
        middle = scrolling(column((self.odds, 4), (self.advisor, 5), self.no_odds, spacing=12, margins=(8, 10, 12, 6)))
        self.panes = Panes(("Plan", left, 316), ("Odds and advisor", middle, 540), wide=1)
        unarmed = empty_screen(
            "Nothing to forge",
            "The Omni-Forge raises a weapon's Tier. Give a character a weapon on their sheet first.",
            Button("Go to the Roster", lambda: controller.show("Roster"), "suggested", icon="account-group"),
        )
        self.pages = QStackedWidget()
        self.pages.addWidget(self.panes)
        self.pages.addWidget(unarmed)
        self.pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.start = frame(column(self.begin, self.reason, margins=(10, 10, 10, 0)))
        self.side = SideColumn(controller, (self.attempt, 1), above=self.start)
        self.prompt_slot = self.side.prompt_slot
        self.setLayout(row((self.pages, 1), self.side, spacing=0))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.side.fit(self.width())

    def reveal(self, entity: Any) -> None:
        """A character, or their id."""
        self._edit({"who": entity.id if isinstance(entity, Character) else entity})

    def refresh(self) -> None:
        state, under_way = self.controller.state, forging.attempt_under_way(self.controller.session)
        self.plan = fitted(state, forging.plan_of(under_way, self.plan) if under_way else self.plan)
        self.pages.setCurrentIndex(self.plan is None)
        for part in (self.form, self.advisor):
            part.setEnabled(under_way is None)
        reason = self.controller.previews.barred(self.plan.call) if self.plan and not under_way else ""
        self.start.setVisible(bool(self.plan) and not under_way)
        self.begin.bar(reason, "Nothing is spent until the attempt is over, and Undo takes it all back.")
        self.reason.say(reason)
        if self.plan:
            self.form.show_plan(state, self.plan)
            paid_so_far = under_way.attempt.table.state if under_way else state
            self.form.pools.show_points(paid_so_far.characters[self.plan.who].tidal.pools)
            self._show_odds(state, self.plan, under_way)
        last = None if under_way else self.controller.campaign.next_undo()
        self.side.show_result(last if last and last.move in ("forge", "unjam", "mission") else None)
        self.attempt.refresh()

    def _show_odds(self, state: State, plan: Plan, under_way: Waiting | None) -> None:
        problem = chance = ""
        try:
            prospect = forging.prospect(state, plan, under_way)
            self.odds.show_outlook(prospect.title, prospect.roll, prospect.outlook)
            chance = f" · {percent(prospect.outlook.outcomes['success'])}"
            # Its thread would slow the window while this screen is only being prepared.
            if self.isVisible():
                self.advisor.show_plan(state, plan)
        except Refusal as refusal:
            problem = f"{refusal}\nChoose another smith or weapon to see the odds."
        self.begin.relabel(f"Begin the Forge{chance}")
        self.no_odds.say(problem)
        self.odds.setVisible(not problem)
        self.advisor.setVisible(not problem)

    def _edit(self, fields: dict[str, Any]) -> None:
        state = self.controller.state
        if smith := state.characters.get(fields.get("who", 0)):
            fields = {**fields, "weapon": forging.usual_weapon(smith), "owner": 0}
        elif "owner" in fields and self.plan:
            fields = {**fields, "weapon": forging.usual_weapon(state.characters[fields["owner"] or self.plan.who])}
        if plan := fitted(state, self.plan):
            self.plan = replace(plan, **fields)
        self.refresh()

    def _take_advice(self, aids: frozenset[Aid]) -> None:
        self._edit({"aids": aids})

    def _begin(self) -> None:
        if self.plan:
            self.controller.play(self.plan.call)

    def _asked(self) -> None:
        self._changed()
