"""The forecast beside the encounter that is being built."""

from functools import partial

from ebbtide.forecast.games import can_play_out
from ebbtide.forecast.outlook import Prospect, outlook
from ebbtide.forecast.results import DEFEAT_LIMIT, Forecast
from ebbtide.forecast.run import forecast_encounter
from ebbtide.forecast.tune import auto_tune
from ebbtide.model.fight import Level
from ebbtide_gui.panels.forecast.choices import Choices, DemandFields, Notice, encounter_question, party_question
from ebbtide_gui.panels.forecast.outlook import OutlookView
from ebbtide_gui.panels.forecast.runner import SEED, Runner
from ebbtide_gui.panels.forecast.story import StoryDialog
from ebbtide_gui.panels.forecast.tuning import TuningDialog
from ebbtide_gui.panels.forecast.view import ForecastView
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import NumberField
from ebbtide_gui.widgets.layout import column, frame, row, scrolling
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.terms import explain
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.workspace import Workspace

_TUNE = "Find small changes that bring the drain into its target"


class ForecastPanel(Workspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._encounter: int | None = None
        self._level: Level | None = None
        self._locked: dict[int, set[str]] = {}
        self.runner = Runner(self)
        self.title, self.level = Label("Forecast", "title"), Label(role="pill")
        self.choices, self.demands = Choices(), DemandFields()
        self.view, self.outlook = ForecastView(), OutlookView()
        self.notice = Notice(self.refresh, self.view, self.outlook)
        self.limit = NumberField("Most chance of defeat", 0, 100, 68)
        self.limit.setSuffix("%")
        self.limit.show_value(round(100 * DEFEAT_LIMIT))
        self.tune = Button("Auto-tune", self._auto_tune, tip=_TUNE, icon="tune")
        self.tuning = frame(Wrap(row(Label("Keep defeat under", "dim"), self.limit), None, self.tune))
        top = row(self.title, column(None, self.level, None), None, (self.runner.bar, 4))
        results = scrolling(
            column(
                self.choices, self.demands, (self.notice, 1), (self.view, 1), (self.outlook, 1), margins=(0, 0, 6, 0)
            )
        )
        self.setLayout(column(top, (results, 1), self.tuning, margins=(14, 10, 14, 10)))
        self.choices.changed.connect(self.refresh)
        self.view.tell.connect(self._tell)
        self.demands.changed.connect(self.refresh)
        self.runner.finished.connect(self._show)
        self.runner.refused.connect(self._refuse)
        self.runner.slow.connect(self.notice.working)
        self.runner.stopped.connect(self.notice.stopped)
        self.notice.working()

    def show_encounter(self, encounter_id: int | None, level: Level | None = None) -> None:
        """`level` is the one being previewed, or None for the one that the party reads as."""
        if encounter_id != self._encounter:
            self.notice.working()
            self.level.hide()
        self._encounter, self._level = encounter_id, level
        self.refresh()

    def refresh(self) -> None:
        state, key, level = self.controller.state, self._encounter, self._level
        plays_out = can_play_out(state)
        self.title.setText("Forecast" if plays_out else "Outlook")
        self.choices.setVisible(plays_out)
        self.tuning.setVisible(plays_out)
        self.demands.setVisible(not plays_out)
        rested, spending, fights = self.choices.read(self.controller)
        if not plays_out:
            self.level.hide()
            demands = self.demands.read()
            self.runner.ask((key, party_question(state), demands), partial(outlook, state, demands))
        elif key is None or key not in state.encounters:
            self.runner.drop()
            self._refuse("Choose or make an encounter, and it is played out here as you build it.")
        else:
            self.runner.ask(
                (party_question(state), encounter_question(state, key), level, rested, spending, fights),
                spending.of(forecast_encounter, state, key, fights=fights, seed=SEED, rested=rested, level=level),
            )

    def _show(self, result: Forecast | list[Prospect]) -> None:
        if isinstance(result, Forecast):
            self.view.show_forecast(result)
            self.view.show_spending(self.controller.state, self.choices.read(self.controller)[1])
            self.level.say(str(result.scaling.level).title())
            explain(self.level, "level", first=f"{self.level.text()}: {result.scaling.cause}.")
            self.tune.bar("", _TUNE)
            self.notice.give_way(self.view)
        else:
            self.outlook.show_outlook(self.controller.state, result)
            self.notice.give_way(self.outlook)

    def _refuse(self, reason: str) -> None:
        self.notice.say(reason)
        self.level.hide()
        self.tune.bar(reason)

    def _auto_tune(self) -> None:
        state, key, limit = self.controller.state, self._encounter, self.limit.value()
        if key is not None and key in state.encounters:
            rested, spending, _ = self.choices.read(self.controller)
            now = None if self.runner.busy or self.view.isHidden() else self.view.forecast
            choices = {"defeat_limit": limit / 100, "seed": SEED, "rested": rested, "level": self._level, "now": now}
            tune = partial(spending.of, auto_tune, state, key, **choices)
            TuningDialog(self.controller, self, key, limit, self._locked.setdefault(key, set()), tune).open()

    def _tell(self, bad: bool) -> None:
        rested, spending, _ = self.choices.read(self.controller)
        StoryDialog(self, self.controller.state, self._encounter, bad, spending, rested, self._level).open()
