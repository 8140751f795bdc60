"""The live chart of how an attempt can turn out, and what it is likely to cost."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from ebbtide.model.purse import in_order
from ebbtide.moves.odds import percent
from ebbtide.session.forging import OUTCOMES, Outlook
from ebbtide_gui.widgets.chart import Chart
from ebbtide_gui.widgets.layout import column, row
from ebbtide_gui.widgets.text import Elided, Label
from ebbtide_gui.widgets.theme import px

# Each outcome's icon and ink.
LOOKS = {
    "success": ("anvil", "accent"),
    "unstable": ("flash-alert", "warning"),
    "collapse": ("lock", "enemy"),
    "shattered": ("glass-fragile", "danger"),
    "miracle": ("creation", "spirit"),
}


class Odds(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.success = Elided(role="title"), Label(role="figure")
        self.working, self.aim = Label(role="dim", wrap=True), Label("to succeed", "small")
        self.chart = Chart("The chance of each outcome", height=150)
        # Or it would claim pyqtgraph's 480 pixels, and squeeze the advisor out.
        self.chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        plot = row(self.chart)
        plot.addStrut(px(120))
        self.loss, self.weapon = Label(wrap=True), Label(role="dim", wrap=True)
        self.setLayout(
            column(
                row((self.title, 1), self.success, self.aim),
                self.working,
                (plot, 1),
                self.loss,
                self.weapon,
                spacing=3,
            )
        )

    def show_outlook(self, title: str, working: str, outlook: Outlook) -> None:
        chances = outlook.outcomes
        self.title.setText(title)
        self.working.setText(working)
        self.success.setText(percent(chances["success"]))
        self.aim.setText("to succeed" + f"\n{percent(outlook.overclocked)} to Overclock" * bool(outlook.overclocked))
        means = [
            f"{float(outlook.shells_lost[shell]):.2f} {shell}"
            for shell, _ in in_order(dict.fromkeys(outlook.shells_lost, 1))
        ]
        self.loss.setText(f"Expected loss to failure: {' · '.join(means) or 'nothing'}")
        self.weapon.setText(
            "Counting any saves ticked or taken, it ends Jammed"
            f" {percent(outlook.jammed)} and Shattered {percent(outlook.shattered)} of the time."
        )

        def drawing(chart: Chart) -> None:
            places, heights = range(len(OUTCOMES)), [float(chances[outcome]) for outcome in OUTCOMES]
            chart.bars(places, heights, [LOOKS[outcome][1] for outcome in OUTCOMES], width=0.62)
            for place, outcome in enumerate(OUTCOMES):
                chart.note(place, heights[place], percent(chances[outcome]))
            names = [(float(place), outcome.title()) for place, outcome in enumerate(OUTCOMES)]
            chart.axes((-0.5, len(OUTCOMES) - 0.5), (0, max(0.5, *heights) * 1.2), names, [])

        self.chart.draw(drawing, ", ".join(f"{outcome.title()} {percent(chances[outcome])}" for outcome in OUTCOMES))
