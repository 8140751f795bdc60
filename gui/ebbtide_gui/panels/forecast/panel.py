"""The forecast beside the encounter that is being built."""

from functools import partial

from ebbtide.forecast.aims import DEFAULT_AIM, aims
from ebbtide.forecast.games import enemies_roll
from ebbtide.forecast.results import DEFEAT_LIMIT, Forecast
from ebbtide.forecast.run import forecast_encounter
from ebbtide.forecast.tune import auto_tune
from ebbtide.model.fight import Level
from ebbtide_gui.panels.forecast.choices import Choices, Notice, aim_field, encounter_question, party_question
from ebbtide_gui.panels.forecast.fold import Fold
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

_TUNE = "Find the fewest and smallest changes that make it feel so"


class ForecastPanel(Workspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._encounter: int | None = None
        self._level: Level | None = None
        self._locked: dict[int, set[str]] = {}
        self.runner = Runner(self)
        self.title, self.level = Label("Forecast", "title"), Label(role="pill")
        self.choices, self.aim, self.outlook = Choices(), aim_field(), OutlookView()
        self.view = ForecastView(self.choices.how_many)
        self.exact = Fold("Exact odds for each resource", self.outlook)
        self.notice = Notice(self.refresh, self.view)
        self.limit = NumberField("Most chance of defeat", 0, 100, 68)
        self.limit.setSuffix("%")
        self.limit.show_value(round(100 * DEFEAT_LIMIT))
        self.tune = Button("Auto-tune", self._auto_tune, tip=_TUNE, icon="tune")
        self._limiting = frame(row(Label("Defeat under", "dim"), self.limit))
        self.tuning = frame(Wrap(row(Label("Aim", "dim"), self.aim), self._limiting, None, self.tune))
        top = row(self.title, column(None, self.level, None), None, (self.runner.bar, 4))
        results = scrolling(column(self.choices, (self.notice, 1), (self.view, 1), self.exact, margins=(0, 0, 6, 0)))
        self.setLayout(column(top, (results, 1), self.tuning, margins=(14, 10, 14, 10)))
        self.choices.changed.connect(self.refresh)
        self.view.tell.connect(self._tell)
        self.aim.committed.connect(self._show_limit)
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
        self.exact.setVisible(not enemies_roll(state))
        self.outlook.show_party(state)
        rested, spending, fights = self.choices.read(self.controller)
        if key is None or key not in state.encounters:
            self.runner.drop()
            self._refuse("Choose or make an encounter, and it is played out here as you build it.")
        else:
            self.runner.ask(
                (party_question(state), encounter_question(state, key), level, rested, spending, fights),
                spending.of(forecast_encounter, state, key, fights=fights, seed=SEED, rested=rested, level=level),
            )

    def _show(self, forecast: Forecast) -> None:
        self.view.show_forecast(forecast)
        self.view.show_spending(self.controller.state, self.choices.read(self.controller)[1])
        level = (forecast.scaling.level or "").title()
        self.level.say(level and f"Difficulty level: {level}")
        explain(self.level, "level", first=f"{level}: {forecast.scaling.cause}.")
        self.tune.bar("", _TUNE)
        self.notice.give_way(self.view)

    def _show_limit(self, aim: str) -> None:
        """The other aims say for themselves how much defeat they allow."""
        self._limiting.setVisible(aim == DEFAULT_AIM)

    def _refuse(self, reason: str) -> None:
        self.notice.say(reason)
        self.level.hide()
        self.tune.bar(reason)

    def _auto_tune(self) -> None:
        state, key, aim = self.controller.state, self._encounter, aims()[self.aim.value()]
        if self.aim.value() == DEFAULT_AIM:
            aim = aim.with_risk_under(self.limit.value() / 100)
        if key is not None and key in state.encounters:
            rested, spending, _ = self.choices.read(self.controller)
            now = None if self.runner.busy or self.view.isHidden() else self.view.forecast
            choices = {"aim": aim, "seed": SEED, "rested": rested, "level": self._level, "now": now}
            tune = partial(spending.of, auto_tune, state, key, **choices)
            TuningDialog(self.controller, self, key, self._locked.setdefault(key, set()), tune).open()

    def _tell(self, bad: bool) -> None:
        rested, spending, _ = self.choices.read(self.controller)
        StoryDialog(self, self.controller.state, self._encounter, bad, spending, rested, self._level).open()
