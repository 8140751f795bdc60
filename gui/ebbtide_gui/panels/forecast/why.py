"""Why a fight goes as it does: what hurts and drains, who is at risk, and the phases that are reached."""

from PySide6.QtWidgets import QWidget

from ebbtide.forecast import wording
from ebbtide.forecast.results import Cause, Forecast, share
from ebbtide_gui.panels.forecast.meters import Cell, Meters
from ebbtide_gui.widgets.layout import column
from ebbtide_gui.widgets.text import Label, heading

_MOST_CAUSES = 6


class WhyView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.risk, self.phases = Label(wrap=True), Label(wrap=True)
        self.causes = Meters("What it costs the party, by cause", "On average")
        self.setLayout(column(heading("Why"), self.risk, self.phases, self.causes, spacing=4))

    def show_forecast(self, forecast: Forecast) -> None:
        self.risk.setText(wording.most_at_risk(forecast))
        self.phases.say("\n".join(map(wording.phase_reached, forecast.phases)))
        causes, rest = list(forecast.causes), forecast.causes[_MOST_CAUSES - 1 :]
        if len(rest) > 1:
            causes[_MOST_CAUSES - 1 :] = [
                Cause("", "All the rest", sum(c.damage for c in rest), sum(c.drain for c in rest))
            ]
        spent = sum(sum(fate.spent.values()) for fate in forecast.fates)
        causes.append(Cause("", "The party's own spending", 0, max(0, spent - sum(cause.drain for cause in causes))))
        damage = sum(cause.damage for cause in causes)
        rows = [
            (wording.cause_name(cause), [_cell(cause.damage, damage, "danger"), _cell(cause.drain, spent, "accent")])
            for cause in causes
        ]
        self.causes.show_rows([("HP lost", "dim"), (f"{forecast.unit.title()}s lost", "dim")], rows)


def _cell(mean: float, whole: float, fill: str) -> Cell:
    return Cell(f"{mean:.1f}", share=share(mean, whole), fill=fill) if mean else Cell("–", ink="dim")
