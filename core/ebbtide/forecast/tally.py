"""Turning the sums of a run into its forecast."""

from collections import Counter
from collections.abc import Mapping
from math import sqrt
from typing import Any

from msgspec.structs import astuple

from ebbtide.forecast.games import drained_of
from ebbtide.forecast.results import SURE, Cause, Fate, Figures, Forecast, Phase, Replay, band_of, share
from ebbtide.forecast.runner import Sums
from ebbtide.forecast.scenario import Scenario
from ebbtide.forecast.survey import left_out, phases_ahead
from ebbtide.model.character import Character


def figures_of(scenario: Scenario, sums: Sums) -> Figures:
    rounds, capacity = _counts(sums, "rounds"), scenario.state.capacity
    total, (drain, drain_error) = sum(rounds.values()), _mean_and_error(_counts(sums, "drains"))
    return Figures(
        total,
        band_of(scenario.state.rules, scenario.scaling),
        sums["won",] / total,
        (total - sums["won",] - sums["stalled",]) / total,
        sums["stalled",] / total,
        sums["anyone down",] / total,
        *_mean_and_error(rounds),
        share(drain, capacity),
        share(drain_error, capacity),
    )


def forecast_of(scenario: Scenario, sums: Sums, replays: tuple[Replay, ...] = ()) -> Forecast:
    state, figures = scenario.state, figures_of(scenario, sums)
    total = figures.fights
    fates = tuple(_fate(one, state.maxima_of(one), who, sums, total) for who, one in enumerate(scenario.characters))
    pool_drain = {
        pool: share(sum(one.spent[pool] for one in fates), sum(one.maxima[pool] for one in fates))
        for pool in drained_of(state)
    }
    return Forecast(  # type: ignore[call-arg]
        *astuple(figures),
        scenario.scaling,
        scenario.round_cap,
        state.capacity,
        _counts(sums, "drains"),
        pool_drain,
        fates,
        _causes(sums, total),
        tuple(_phase(source, sums, total) for source in phases_ahead(scenario)),
        left_out(scenario),
        replays,
        _used_up(scenario, sums, total),
    )


def _used_up(scenario: Scenario, sums: Sums, total: int) -> dict[str, float]:
    uses = Counter[str]()
    for who in range(len(scenario.characters)):
        uses.update(_counts(sums, "used", who))
    return {name: count / total for name, count in uses.most_common()}


def _counts(sums: Sums, *start: object) -> dict[Any, int]:
    """Return the sums whose keys begin so, in order, by the last part of the key."""
    found: dict[Any, int] = {key[-1]: count for key, count in sums.items() if key[:-1] == start and count}
    return dict(sorted(found.items()))


def _fate(character: Character, maxima: dict[str, int], who: int, sums: Sums, total: int) -> Fate:
    spent = {pool: sums["spent", who, slot] / total for slot, pool in enumerate(maxima)}
    falls = _counts(sums, "falls", who)
    return Fate(
        character.id,
        character.name,
        sum(falls.values()) / total,
        sums["hp", who] / total,
        share(sum(spent.values()), sum(maxima.values())),
        spent,
        maxima,
        sums["armor", who] / total,
        sums["class", who] / total,
        max(falls, key=falls.__getitem__, default=0),
    )


def _causes(sums: Sums, total: int) -> tuple[Cause, ...]:
    """Return what cost the party anything, the worst first: by its share of the damage and of the drain together."""
    sources = sorted((str(key[1]), str(key[2])) for key in sums if key[0] == "damage by")
    causes = [Cause(*one, sums["damage by", *one] / total, sums["drain by", *one] / total) for one in sources]
    damage, drain = sum(one.damage for one in causes), sum(one.drain for one in causes)
    felt = (one for one in causes if one.damage or one.drain)
    return tuple(sorted(felt, key=lambda one: -share(one.damage, damage) - share(one.drain, drain)))


def _phase(source: tuple[str, str], sums: Sums, total: int) -> Phase:
    reached = sums["reached", *source]
    return Phase(*source, reached / total, share(sums["reached in", *source], reached))


def _mean_and_error(counts: Mapping[int, int]) -> tuple[float, float]:
    total = sum(counts.values())
    mean = sum(value * times for value, times in counts.items()) / total
    variance = sum((value - mean) ** 2 * times for value, times in counts.items()) / max(1, total - 1)
    return mean, SURE * sqrt(variance / total)
