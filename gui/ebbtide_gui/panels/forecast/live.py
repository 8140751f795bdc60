"""The running fight, forecast from where it stands."""

from PySide6.QtWidgets import QWidget

from ebbtide.forecast.results import Forecast, share
from ebbtide.moves.odds import percent
from ebbtide_gui.panels.forecast.choices import Choices, Notice, party_question
from ebbtide_gui.panels.forecast.runner import SEED, Runner
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.layout import column, scrolling
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px


def show_live_forecast(controller: Controller, parent: QWidget | None) -> Dialog:
    dialog = LiveForecast(controller, parent)
    dialog.open()
    return dialog


class LiveForecast(Dialog):
    def __init__(self, controller: Controller, parent: QWidget | None) -> None:
        from ebbtide_gui.panels.forecast.view import ForecastView

        super().__init__(parent, "Forecast from here", "chart-bell-curve")
        self.controller = controller
        self.runner = Runner(self)
        self.where, self.choices = Label(role="dim", wrap=True), Choices(can_rest=False)
        self.view = ForecastView(self.choices.how_many)
        self.notice = Notice(self.refresh, self.view)
        self.body.addWidget(
            scrolling(column(self.where, self.choices, (self.notice, 1), (self.view, 1), margins=(0, 0, 6, 0)))
        )
        self.footer.insertWidget(0, self.runner.bar, 4)
        self.add_buttons(close="Close").setFocus()
        self.resize(px(560), min(px(690), self.screen().availableGeometry().height() - 40))
        self.runner.finished.connect(self._show)
        self.runner.refused.connect(self.notice.say)
        self.runner.slow.connect(self.notice.working)
        self.runner.stopped.connect(self.notice.stopped)
        self.view.tell.connect(self._tell)
        self.choices.changed.connect(self.refresh)
        controller.changed.connect(self.refresh)
        self.notice.working()
        self.refresh()

    def refresh(self) -> None:
        from ebbtide.forecast.run import forecast_fight

        state, fight = self.controller.state, self.controller.state.fight
        _, spending, fights = self.choices.read(self.controller)
        self.where.say(
            f"{fight.name}, round {fight.round}, {percent(share(fight.drained, state.capacity))} drained so far. "
            "Rounds and drain count from the start of the fight; the table shows what is still to come."
            if fight
            else ""
        )
        work = spending.of(forecast_fight, state, fights=fights, seed=SEED)
        self.runner.ask((party_question(state), fight, spending, fights), work)

    def _show(self, forecast: Forecast) -> None:
        self.view.show_forecast(forecast)
        self.view.show_spending(self.controller.state, self.choices.read(self.controller)[1])
        self.notice.give_way(self.view)

    def _tell(self, bad: bool) -> None:
        from ebbtide_gui.panels.forecast.story import StoryDialog

        StoryDialog(self, self.controller.state, None, bad, self.choices.read(self.controller)[1]).open()
