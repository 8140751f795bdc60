"""A forecast day as the rows and lines that the day plan shows."""

from collections.abc import Sequence
from typing import NamedTuple

from ebbtide.forecast.day import Day, Leg, forecast_day
from ebbtide.forecast.games import enemies_roll
from ebbtide.forecast.progress import Watch
from ebbtide.forecast.results import rate_error
from ebbtide.forecast.wording import A_MODEL, plus_or_minus
from ebbtide.loading.tactics import Habits
from ebbtide.model.encounter import DayStep
from ebbtide.model.state import State
from ebbtide.moves.odds import percent
from ebbtide_gui.panels.forecast.meters import ink_of
from ebbtide_gui.panels.forecast.runner import SEED


class Line(NamedTuple):
    """A share of the whole at dawn and after each step. It stops where no day is left standing."""

    name: str
    ink: str
    shares: Sequence[float]
    dashed: bool = False


class TideTable(NamedTuple):
    """`rest_before` is the first step that the party should rest before. `low` is the share that counts as low."""

    rows: Sequence[Sequence[str]]
    lines: Sequence[Line]
    bars: Sequence[float]
    low: float
    rest_before: int | None
    advice: str
    small_print: str
    how_sure: str
    safe: bool


def headings_of(state: State) -> tuple[str, ...]:
    if enemies_roll(state):
        return "Likely level", "Win", "Down", "Drain", "Pools left"
    return "Out of Class", "Win", "Down", "Drain", "Ranks left"


def step_name(state: State, step: DayStep) -> str:
    return state.encounters[step.encounter].name if step.kind == "encounter" else step.kind.title()


def played_day(
    state: State, days: int, rested: bool, heal: bool, style: str, habits: Habits | None, watch: Watch
) -> TideTable:
    day = forecast_day(state, days=days, seed=SEED, style=style, habits=habits, rested=rested, heal=heal, watch=watch)
    marks = [mark for mark in (day.dawn, *(leg.after for leg in day.legs)) if mark.standing]
    lines = [Line(pool.title(), ink_of(pool), [mark.pools[pool] for mark in marks]) for pool in day.dawn.pools]
    has_pools = enemies_roll(state)
    bars = "all pools together. Loot goes to each lowest pool after a win" if has_pools else "Class and Armor together"
    rest_before = next((index for index, leg in enumerate(day.legs) if leg.needs_rest), None)
    error = plus_or_minus(rate_error(day.legs[-1].after.standing, days))
    return TideTable(
        [_row(leg) for leg in day.legs],
        [*lines, Line("HP", "text", [mark.hp for mark in marks], dashed=True)],
        [mark.points for mark in marks],
        state.rules.tidal.difficulty.low_below / 100 if has_pools else 0,
        rest_before,
        _advice(day, rest_before),
        f"Bars are {bars}. Figures are over the days that get that far. {A_MODEL}",
        f"From {days:,} days. The chance to last the day is good to {error} points, 19 times in 20.",
        _is_safe(day),
    )


def _row(leg: Leg) -> list[str]:
    left = percent(leg.after.points) if leg.after.standing else "–"
    if leg.step.kind != "encounter" or not leg.reached:
        return ["" if leg.reached else "Never reached", "", "", "", left]
    level = max(leg.levels, key=lambda level: leg.levels[level], default=None)
    return [
        f"{level.title()} {percent(leg.levels[level])}" if level else percent(leg.worn_out),
        *map(percent, (leg.win_rate, leg.down_rate, leg.mean_drain)),
        left,
    ]


def _is_safe(day: Day) -> bool:
    return day.legs[-1].after.standing >= 0.9


def _advice(day: Day, rest_before: int | None) -> str:
    lasts = f"The party lasts the day {percent(day.legs[-1].after.standing)} of the time."
    if rest_before is None and not _is_safe(day):
        return f"{lasts} It is HP that runs out: let a rest heal, or ease a fight."
    if rest_before is None:
        return f"{lasts} No further rest is called for."
    leg = day.legs[rest_before]
    worn = "Low or Depleted" if leg.levels else "mostly out of Class"
    return f"{lasts} It needs a rest before {leg.name}, which it meets {worn} on {percent(leg.worn_out)} of days."
