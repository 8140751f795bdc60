"""Each past fight's real drain beside the forecast that it would have had."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from ebbtide.forecast.past_fights import ENOUGH, PastFight, learned_from
from ebbtide.forecast.progress import Watch, part_of, unwatched
from ebbtide.forecast.results import FIGHTS, Band, Forecast, share
from ebbtide.forecast.run import forecast_encounter
from ebbtide.refusal import Refusal

_FOR_EACH_OF_MANY = 2_000


class Hindsight(Struct, frozen=True):
    """Without a `forecast`, `why_not` says so. It went `by_habit` if enough fights came before it."""

    fight: PastFight
    forecast: Forecast | None = None
    by_habit: bool = False
    why_not: str = ""

    @property
    def drain(self) -> float:
        return share(self.fight.aftermath.drained, self.fight.aftermath.capacity)

    @property
    def is_as_forecast(self) -> bool:
        return self.forecast is not None and not usual_drain(self.forecast).miss(self.drain)


def usual_drain(forecast: Forecast) -> Band:
    """Four fights in five drain this much."""
    return Band(forecast.drain_at(0.1), forecast.drain_at(0.9))


def look_back(fights: Sequence[PastFight], *, seed: int, count: int = FIGHTS, watch: Watch = unwatched) -> Hindsight:
    """At the last of them, for the party as it began, and knowing only the fights before it."""
    fight, learned = fights[-1], learned_from(fights[:-1])
    aftermath, habits = fight.aftermath, learned.habits if learned.fights >= ENOUGH else None
    if not aftermath.encounter:
        return Hindsight(fight, why_not="The fight was not prepared, so it had no forecast.")
    choices = {"fights": count, "seed": seed, "habits": habits, "level": aftermath.scaling.level, "watch": watch}
    try:
        return Hindsight(fight, forecast_encounter(fight.before, aftermath.encounter, **choices), habits is not None)  # type: ignore[arg-type]
    except Refusal as refusal:
        return Hindsight(fight, why_not=str(refusal))


def look_back_at_all(
    fights: Sequence[PastFight], *, seed: int, found: Callable[[list[Hindsight]], object], watch: Watch
) -> list[Hindsight]:
    """The newest first. `found` hears of them as they come."""
    seen: list[Hindsight] = []
    for done in range(len(fights)):
        paced = part_of(watch, done / len(fights), 1 / len(fights))
        seen.append(look_back(fights[: len(fights) - done], seed=seed, count=_FOR_EACH_OF_MANY, watch=paced))
        found(seen.copy())
    return seen
