"""The exact outlook of a campaign that plays Dwindle alone."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtWidgets import QWidget

from ebbtide.forecast.outlook import Prospect, outlook
from ebbtide.model.character import RESOURCES
from ebbtide.model.state import State
from ebbtide.moves.odds import percent
from ebbtide_gui.panels.forecast.choices import DemandFields, party_question
from ebbtide_gui.panels.forecast.meters import Cell, Meters
from ebbtide_gui.panels.forecast.runner import Runner
from ebbtide_gui.widgets.layout import column
from ebbtide_gui.widgets.text import Label, heading

EXACT = (
    "These odds are exact, if each character makes the uses and takes the hits above, and blocks all that they can. "
    "Restore abilities and repairs are left out."
)


class OutlookView(QWidget):
    """It is worked out only while it can be seen."""

    def __init__(self) -> None:
        super().__init__()
        self._state = State()
        self.runner, self._demands = Runner(self), DemandFields()
        self._demands.changed.connect(self._ask)
        self.runner.finished.connect(self._show)
        self.spent = Meters("Chance that it runs out")
        self.left = Meters("Rank left on average")
        titled = (column(heading(meters.accessibleName()), meters, spacing=2) for meters in (self.spent, self.left))
        self.setLayout(
            column(self._demands, *titled, Label(EXACT, "small", wrap=True), None, spacing=14, margins=(0, 6, 0, 0))
        )

    def show_party(self, state: State) -> None:
        self._state = state
        self._ask()

    def _ask(self) -> None:
        state, demands = self._state, self._demands.read()
        self.runner.ask((party_question(state), demands), lambda watch: outlook(state, demands))

    def _show(self, prospects: Sequence[Prospect]) -> None:
        spent, left = [], []
        for (_, name), theirs in groupby(prospects, lambda one: (one.who, one.name)):
            held = {one.resource: one for one in theirs}
            spent.append((name, [_spent(held.get(resource)) for resource in RESOURCES]))
            left.append((name, [_left(held.get(resource), self._state.party.tier) for resource in RESOURCES]))
        headings = [(resource.title(), "dim") for resource in RESOURCES]
        self.spent.show_rows(headings, spent)
        self.left.show_rows(headings, left)


def _spent(prospect: Prospect | None) -> Cell:
    if prospect is None:
        return Cell("–", ink="dim")
    return Cell(percent(prospect.chance_spent), share=float(prospect.chance_spent), fill="danger")


def _left(prospect: Prospect | None, tier: int) -> Cell:
    if prospect is None:
        return Cell("–", ink="dim")
    rank = float(prospect.mean_rank)
    return Cell(f"{rank:.1f}", f" of {prospect.rank}", rank / tier)
