"""A forecast day, or with Dwindle alone its exact outlook, as the rows and lines that the day plan shows."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ebbtide.forecast.day import WORN_OUT, Day, Leg, forecast_day
from ebbtide.forecast.outlook import Demands, outlook
from ebbtide.forecast.progress import Watch
from ebbtide.forecast.results import rate_error
from ebbtide.forecast.tactics import Habits
from ebbtide.forecast.wording import A_MODEL, plus_or_minus
from ebbtide.model.character import POOLS, RESOURCES
from ebbtide.model.encounter import DayStep
from ebbtide.model.state import State
from ebbtide.moves.odds import percent
from ebbtide_gui.panels.forecast.runner import SEED

TIDAL_HEADINGS = ("Likely level", "Win", "Down", "Drain", "Pools left")
DWINDLE_HEADINGS = ("Class spent", "Armor spent")
_RANK_INKS = ("accent", "resilience", "spirit", "focus", "synergy")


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
    safe: bool = True


def step_name(state: State, step: DayStep) -> str:
    return state.encounters[step.encounter].name if step.kind == "encounter" else step.kind.title()


def played_day(
    state: State, days: int, rested: bool, heal: bool, style: str, habits: Habits | None, watch: Watch
) -> TideTable:
    day = forecast_day(state, days=days, seed=SEED, style=style, habits=habits, rested=rested, heal=heal, watch=watch)
    marks = [mark for mark in (day.dawn, *(leg.after for leg in day.legs)) if mark.standing]
    lines = [Line(pool.title(), pool, [mark.pools[pool] for mark in marks]) for pool in POOLS]
    rest_before = next((index for index, leg in enumerate(day.legs) if leg.needs_rest), None)
    error = plus_or_minus(rate_error(day.legs[-1].after.standing, days))
    return TideTable(
        [_row(leg) for leg in day.legs],
        [*lines, Line("HP", "text", [mark.hp for mark in marks], dashed=True)],
        [mark.points for mark in marks],
        state.rules.tidal.difficulty.low_below / 100,
        rest_before,
        _advice(day, rest_before),
        f"Bars are all pools together. {A_MODEL} Loot is rolled after each win and goes to each lowest pool. "
        f"Figures are over the days that get that far; the chance to last the day is good to {error} points.",
        _is_safe(day),
    )


def _row(leg: Leg) -> list[str]:
    left = percent(leg.after.points) if leg.after.standing else "–"
    if not leg.levels:
        return ["" if leg.reached else "Never reached", "", "", "", left]
    level = max(leg.levels, key=lambda level: leg.levels[level])
    return [
        f"{level.title()} {percent(leg.levels[level])}",
        *map(percent, (leg.win_rate, leg.down_rate, leg.mean_drain)),
        left,
    ]


def _is_safe(day: Day) -> bool:
    return day.legs[-1].after.standing >= 0.9


def _advice(day: Day, rest_before: int | None) -> str:
    lasts = f"The party lasts the day {percent(day.legs[-1].after.standing)} of the time."
    if rest_before is None and not _is_safe(day):
        return f"{lasts} Its pools hold up but its HP does not: let a rest heal, or ease a fight."
    if rest_before is None:
        return f"{lasts} No further rest is called for."
    leg = day.legs[rest_before]
    worn = leg.levels.get("low", 0) + leg.levels.get("depleted", 0)
    return f"{lasts} It needs a rest before {leg.name}, which it meets Low or Depleted on {percent(worn)} of days."


def exact_day(state: State, demands: Demands, watch: Watch) -> TideTable:
    steps = state.party.day_plan
    prospects = outlook(state, demands, steps, watch)
    held = {resource: [one for one in prospects if one.resource == resource] for resource in RESOURCES}
    moments = range(len(steps) + 1)
    spent = {
        resource: [fmean(one.chance_spent(moment) for one in theirs) for moment in moments]
        for resource, theirs in held.items()
        if theirs
    }
    lines = [
        Line(
            resource.title(),
            ink,
            [fmean(one.mean_rank(at) for one in held[resource]) / state.party.tier for at in moments],
        )
        for resource, ink in zip(RESOURCES, _RANK_INKS, strict=True)
        if held[resource]
    ]
    worn = (index for index, step in enumerate(steps) if step.kind == "encounter" and spent["class"][index] > WORN_OUT)
    rest_before = next(worn, None)
    advice = "Most of the party has Class left for every encounter."
    if rest_before is not None:
        name = step_name(state, steps[rest_before])
        advice = f"The party needs a rest before {name}: most have no Class left by then."
    return TideTable(
        [[percent(spent[one][at]) if one in spent else "–" for one in ("class", "armor")] for at in moments[1:]],
        lines,
        (),
        0,
        rest_before,
        advice,
        "Exact, if every encounter asks this of each character. The chart is the mean rank, as a share of the Tier.",
    )
