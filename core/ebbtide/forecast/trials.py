"""Playing versions of one encounter on the same dice, each for no more fights than a question needs."""

from collections.abc import Callable

from msgspec.structs import replace

from ebbtide.compiled import is_compiled
from ebbtide.forecast.aims import Aim, Limit
from ebbtide.forecast.pacing import Pace
from ebbtide.forecast.results import Figures, Forecast
from ebbtide.forecast.runner import Runner, Sums
from ebbtide.forecast.scenario import Scenario
from ebbtide.forecast.setting_up import ForecastLoader
from ebbtide.forecast.tally import figures_of, forecast_of
from ebbtide.model.encounter import Encounter

_FIRST_LOOK = 20
# The most fights of one version in a search, and in a check. Each has at least `_FEWEST`, however long they are.
_MOST_TRIED, _MOST_CHECKED, _FEWEST = (540, 5_000, 180) if is_compiled() else (180, 400, 60)
# The turns after which a version in a search is played no further. A check has ten times as many.
_TURNS = 150_000 if is_compiled() else 10_000
# In a search, a figure that is this share of its error from an end is taken to be on that side.
_FAIRLY_SURE = 0.7
# A check is looked at several times, so it stops early only when it is further off than its error.
_VERY_SURE = 1.3


class Trial:
    """One version's fights so far."""

    def __init__(self, scenario: Scenario, loader: ForecastLoader, dice: int, tick: Callable[[], object]) -> None:
        self._scenario, self._tick, self._sums = scenario, tick, Sums()
        self._runner = Runner(scenario, dice, loader=loader)
        enemies, squads = scenario.state.enemies, scenario.encounter.squads
        self._places = len(scenario.characters) + sum(one.count * enemies[one.enemy].actions for one in squads)
        self.seen = self._play(0, _FIRST_LOOK)

    def side_of(self, limit: Limit) -> int:
        """Return -1 if the figure is below the inner part of its limit, 1 if it is above, and otherwise 0."""
        while True:
            (low, high), value = limit.inner_ends(self.seen), limit.value(self.seen)
            error = _FAIRLY_SURE * limit.error(self.seen)
            side = (value > high) - (value < low)
            ends = (low, high) if side else limit.ends(self.seen)
            if all(abs(value - end) > error for end in ends if end) or not self._play_more(_MOST_TRIED, _TURNS):
                return side

    def checked(self, aim: Aim) -> Forecast:
        """Return its forecast, from enough fights to tell whether it is in the aim."""
        while self.seen.fights < _FEWEST or not self._is_settled(aim):
            if not self._play_more(_MOST_CHECKED, 10 * _TURNS):
                break
        return self.forecast()

    def forecast(self) -> Forecast:
        return forecast_of(self._scenario, self._sums)

    def _is_settled(self, aim: Aim) -> bool:
        sure = [limit for limit in aim.limits if limit.is_sure(self.seen, _VERY_SURE)]
        return len(sure) == len(aim.limits) or any(limit.miss(self.seen) for limit in sure)

    def _play_more(self, most: int, turns: int) -> bool:
        """Treble the fights, as far as these limits allow, and say whether any were played."""
        played, affordable = self.seen.fights, int(turns / (self._places * self.seen.mean_rounds))
        wanted = min(3 * played, most, max(_FEWEST, affordable))
        if wanted < 1.2 * played:
            return False
        self.seen = self._play(played, wanted - played)
        return True

    def _play(self, played: int, more: int) -> Figures:
        pace = Pace(more, self._scenario.encounter.name)
        for _ in pace.slices(lambda first, count: self._runner.play(played + first, count)):
            self._tick()
        self._sums.update(self._runner.take_sums())
        return figures_of(self._scenario, self._sums)


class Trials:
    """Gives the trial of any version of a scenario's encounter, and keeps it. `dice` is a `dice_seed`."""

    def __init__(self, scenario: Scenario, dice: int, tick: Callable[[], object]) -> None:
        self.scenario, self._dice, self._tick = scenario, dice, tick
        self._loader = ForecastLoader(scenario.state)
        self._kept: dict[object, Trial] = {}

    def of(self, encounter: Encounter) -> Trial:
        key = encounter.squads, encounter.hazards, frozenset(encounter.tweaks)
        if key not in self._kept:
            self._kept[key] = Trial(replace(self.scenario, encounter=encounter), self._loader, self._dice, self._tick)
        return self._kept[key]
