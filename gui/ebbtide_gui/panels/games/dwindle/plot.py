"""The GM's Plot Points, beside a fight's name."""

from ebbtide.model.names import counted
from ebbtide.model.state import State
from ebbtide.moves.move import call
from ebbtide_gui.panels.games.game import FightPart
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import row


class PlotPoints(FightPart):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.spend = Button(
            "", lambda: controller.play(call("plot spend")), "small", tip="Spend one", icon="drama-masks"
        )
        self.spend.setAccessibleName("Spend a Plot Point")
        self.setLayout(row(self.spend))

    def is_wanted(self, state: State) -> bool:
        return state.party.plot_points > 0

    def show_state(self, state: State) -> None:
        self.spend.relabel(counted(state.party.plot_points, "Plot Point"))
