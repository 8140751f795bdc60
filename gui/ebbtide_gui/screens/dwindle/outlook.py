"""How long each resource will last: the exact chance of so many more uses."""

from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QSizePolicy

from ebbtide.model.character import resource_name
from ebbtide.model.names import counted
from ebbtide.moves.odds import percent
from ebbtide.views.dwindle.odds import outlook, rank_odds
from ebbtide_gui.screens.dwindle.parts import OWN_RESOURCE_ICON, RESOURCE_ICONS, Tab
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.chart import Chart
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import card, clear, column, row
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px


class OutlookTab(Tab):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.resource = "class"
        self.buttons: dict[str, Button] = {}
        self.choices = Flow()
        self.title, self.summary = Label(role="strong", wrap=True), Label(role="dim", wrap=True)
        self.chart = Chart("Outlook chart")
        self.chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.holder = row(self.chart)
        self.holder.addStrut(px(150))
        self.setLayout(column(self.choices, (card("", self.title, self.summary, (self.holder, 1)), 1)))

    def refresh(self) -> None:
        state = self.controller.state
        rules = state.rules.dwindle
        self._offer(list(self.character.dwindle.all_ranks))
        for resource, button in self.buttons.items():
            button.setChecked(resource == self.resource)
            die = rules.die_name(self.character.rank(resource, state.party.tier))
            button.relabel(
                f"{shortened(resource_name(resource), 24)} · {die if self.character.owns(resource) else '–'}"
            )
        rank, name = self.character.rank(self.resource, state.party.tier), resource_name(self.resource)
        lasts = outlook(rules, rank)
        sure, likely = lasts.count(Fraction(1)), sum(chance >= Fraction(1, 2) for chance in lasts)
        summary = (
            f"{counted(sure, 'use')} for certain, and {likely} at even odds or better. "
            f"The mean is {round(rank_odds(rules, rank).uses, 1):g}."
        )
        self.title.setText(f"The chance that {name} lasts so many more uses")
        lack = "is spent: it has no use until a rank returns" if self.character.owns(self.resource) else "is not bought"
        self.summary.setText(summary if rank else f"{name} {lack}.")
        spoken = ", ".join(f"{uses}: {percent(chance)}" for uses, chance in enumerate(lasts, 1))
        self.chart.draw(partial(_draw, lasts), spoken)

    def _offer(self, resources: list[str]) -> None:
        if resources != list(self.buttons):
            clear(self.choices)
            self.buttons = {}
            self.resource = self.resource if self.resource in resources else "class"
            for resource in resources:
                icon = RESOURCE_ICONS.get(resource, OWN_RESOURCE_ICON)
                self.buttons[resource] = button = Button("", partial(self._choose, resource), "small", icon=icon)
                button.setCheckable(True)
                button.setAccessibleName(f"Outlook for {resource_name(resource)}")
                self.choices.addWidget(button)

    def _choose(self, resource: str) -> None:
        self.resource = resource
        self.refresh()


def _draw(lasts: tuple[Fraction, ...], chart: Chart) -> None:
    uses = range(1, len(lasts) + 1)
    chart.bars(uses, [float(chance) for chance in lasts], ["accent" if 2 * one >= 1 else "band" for one in lasts])
    # No more figures than fit side by side.
    every = -(-len(lasts) // max(3, min(14, chart.width() // px(44))))
    for count in uses[every - 1 :: every]:
        chart.note(count, float(lasts[count - 1]), percent(lasts[count - 1]), anchor=(0.5 if every == 1 else 0.3, 1))
    ticks = [
        (count, str(count)) for count in (uses if len(lasts) * px(24) < chart.width() else uses[every - 1 :: every])
    ]
    shares = [(quarter / 4, f"{quarter * 25}%") for quarter in range(5)]
    chart.axes((0.4, len(lasts) + 1), (0, 1.16), ticks, shares, "More uses")
