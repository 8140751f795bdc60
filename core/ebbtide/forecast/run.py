"""Forecasting a prepared encounter, or the fight that is running."""

from ebbtide import limits
from ebbtide.forecast.pacing import play_run
from ebbtide.forecast.progress import Watch, unwatched
from ebbtide.forecast.replay import Scribe
from ebbtide.forecast.results import FIGHTS, Forecast, Replay
from ebbtide.forecast.runner import dice_seed
from ebbtide.forecast.scenario import Scenario, prepared_fight, running_fight
from ebbtide.forecast.survey import unplayed_triggers
from ebbtide.forecast.tally import forecast_of
from ebbtide.loading.tactics import DEFAULT_STYLE, Habits
from ebbtide.model.bounds import check_number
from ebbtide.model.fight import Level
from ebbtide.model.state import State
from ebbtide.refusal import Refusal


def forecast_encounter(
    state: State,
    encounter_id: int,
    *,
    fights: int = FIGHTS,
    seed: int | None = None,
    style: str = DEFAULT_STYLE,
    habits: Habits | None = None,
    rested: bool = False,
    level: Level | None = None,
    replays: int = 0,
    watch: Watch = unwatched,
) -> Forecast:
    """Play it so many times, and give the first so many as `replays`. Any `habits` lie over the style."""
    return forecast(prepared_fight(state, encounter_id, style, habits, rested, level), fights, seed, replays, watch)


def forecast_fight(
    state: State,
    *,
    fights: int = FIGHTS,
    seed: int | None = None,
    style: str = DEFAULT_STYLE,
    habits: Habits | None = None,
    replays: int = 0,
    watch: Watch = unwatched,
) -> Forecast:
    """Play the running fight on from where it stands. Rounds and drain count from its start."""
    return forecast(running_fight(state, style, habits), fights, seed, replays, watch)


def forecast(scenario: Scenario, total: int, seed: int | None, replays: int = 0, watch: Watch = unwatched) -> Forecast:
    check_number("The number of fights", total, 1, limits.FORECAST_FIGHTS)
    check_number("The number of replays", replays, 0, min(total, limits.REPLAYS))
    dice = dice_seed(seed)
    written = _replays(scenario, dice, replays, watch) if replays else ()
    return forecast_of(scenario, play_run(scenario, total, dice, watch), written)


def _replays(scenario: Scenario, seed: int, count: int, watch: Watch) -> tuple[Replay, ...]:
    if unplayed := unplayed_triggers(scenario):
        raise Refusal(
            f"{unplayed[0]} is left out of the forecast but happens by itself in play, so no replay could match. "
            "Let the forecast play it, or have it forgotten."
        )
    scribe, replays = Scribe(scenario, seed), []
    for number in range(count):
        watch(0)
        replays.append(scribe.replay(number))
        if any(len(line) > limits.LINE for line in replays[-1].lines):
            raise Refusal(f"A move of this fight has more faces than a line of {limits.LINE:,} characters can hold.")
    return tuple(replays)
