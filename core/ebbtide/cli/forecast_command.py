"""`ebbtide forecast FILE ENCOUNTER [--fights N] [--seed N] [--style NAME] [--rested] [--level LEVEL] …`"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from ebbtide import Campaign, Refusal, limits
from ebbtide.forecast import wording
from ebbtide.forecast.games import enemies_roll
from ebbtide.forecast.outlook import Demands, Prospect, outlook
from ebbtide.forecast.past_fights import Learned, learned_from, past_fights, read_back
from ebbtide.forecast.results import FIGHTS, Forecast
from ebbtide.forecast.run import forecast_encounter
from ebbtide.loading.tactics import DEFAULT_STYLE, is_learned
from ebbtide.model.bounds import check_number
from ebbtide.model.encounter import Encounter
from ebbtide.model.fight import LEVELS
from ebbtide.model.names import counted
from ebbtide.model.state import State
from ebbtide.moves.odds import percent
from ebbtide.moves.words import Word, did_you_mean, matches
from ebbtide.rules.common.fights import encounters


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("encounter", metavar="ENCOUNTER", help="its name, or any unambiguous start of it")
    parser.add_argument(
        "--fights", metavar="N", type=int, default=FIGHTS, help=f"how many to play; {FIGHTS:,} if left out"
    )
    parser.add_argument("--seed", metavar="N", type=int, help="makes the result repeatable")
    parser.add_argument(
        "--style", metavar="NAME", default=DEFAULT_STYLE, help="thrifty, typical, lavish, or table: as the log shows"
    )
    parser.add_argument("--rested", action="store_true", help="after a Long Rest that also heals")
    parser.add_argument("--level", type=str.lower, choices=LEVELS, help="instead of the one that the party reads as")
    parser.add_argument("--replay", metavar="N", type=int, default=0, help="also give the first N fights as move lines")
    parser.add_argument("--json", action="store_true", help="for programs")
    alone = parser.add_argument_group("with Dwindle alone, exact odds if this is asked of each character")
    alone.add_argument("--uses", metavar="N", type=int, dest="class_uses", help="uses of Class")
    alone.add_argument("--other-uses", metavar="N", type=int, help="uses of each other resource")
    alone.add_argument("--hits", metavar="N", type=int, help="hits to block with Armor")
    alone.add_argument("--damage", metavar="N", type=int, help="the damage of each hit")


def run(options: Namespace) -> None:
    check_number("The number of fights", options.fights, 1, limits.FORECAST_FIGHTS)
    with Campaign.open(options.file, read_only=True) as campaign:
        state = campaign.state
        by_habit = is_learned(state.rules, options.style)
        learned = learned_from(past_fights(state, read_back(campaign.recent))) if by_habit else None
    encounter = encounter_named(state, options.encounter)
    asked = {name: value for name in Demands.__struct_fields__ if (value := getattr(options, name)) is not None}
    demands = Demands(**asked)
    prospects = [] if enemies_roll(state) else outlook(state, demands)
    if prospects and all(squad.ally for squad in encounter.squads):
        # The outlook asks nothing of the enemies.
        alone = json.dumps({"encounter": encounter.name, "outlook": _outlook_fields(prospects)}, indent=2)
        print(alone if options.json else "\n".join(_outlook_lines(demands, prospects)))
        return
    choices = {name: getattr(options, name) for name in ("fights", "seed", "style", "rested", "level")}
    habits = learned.habits if learned else None
    forecast = forecast_encounter(state, encounter.id, habits=habits, replays=options.replay, **choices)
    if options.json:
        fields = _fields(forecast) | ({"learned": _learned_fields(state, learned)} if learned else {})
        fields |= {"outlook": _outlook_fields(prospects)} if prospects else {}
        print(json.dumps({"encounter": encounter.name, "style": options.style.lower(), **fields}, indent=2))
        return
    habitual = [f"  {name} {how}." for name, how in wording.habits_in_words(state, learned)] if learned else []
    said = [f"{wording.learned_from_fights(learned)} {wording.SIMULATED_ONLY}", *habitual] if learned else []
    print("\n".join(filter(None, _lines(encounter, options.style.lower(), forecast, said))))
    if prospects and asked:
        print("\n".join(_outlook_lines(demands, prospects)))


def _learned_fields(state: State, learned: Learned) -> dict[str, Any]:
    habits = [
        {"name": state.characters[who].name, "word": word, "taken": habit.taken, "chances": habit.chances}
        for (who, word), habit in sorted(learned.habits.items(), key=lambda pair: pair[0])
        if who in state.characters
    ]
    return {"fights": learned.fights, "habits": habits}


def encounter_named(state: State, name: str) -> Encounter:
    words, options = [Word(name, quoted=True)], encounters(state, {})
    if found := matches(words, options):
        return state.encounters[found[0].only(words).value]
    raise Refusal(f"There is no encounter called '{name[:80]}'.{did_you_mean(name, (one.name for one in options))}")


def _fields(forecast: Forecast) -> dict[str, Any]:
    plain = ("fights", "win_rate", "defeat_rate", "stalemate_rate", "down_rate", "mean_rounds", "mean_drain")
    return {
        "level": forecast.scaling.level,
        **{name: getattr(forecast, name) for name in plain},
        "target": [forecast.band.low, forecast.band.high],
        "errors": {
            "win_rate": forecast.error(forecast.win_rate),
            "down_rate": forecast.error(forecast.down_rate),
            "mean_rounds": forecast.rounds_error,
            "mean_drain": forecast.drain_error,
        },
        "pools": forecast.pool_drain,
        "characters": [
            {
                "name": fate.name,
                "down_rate": fate.down_rate,
                "mean_drain": fate.drain,
                "worst_round": fate.worst_round or None,
            }
            for fate in forecast.fates
        ],
        **{name: to_builtins(getattr(forecast, name)) for name in ("causes", "phases", "left_out", "used_up")},
        **({"replays": to_builtins(forecast.replays)} if forecast.replays else {}),
    }


def _lines(encounter: Encounter, style: str, forecast: Forecast, learned: list[str]) -> Iterator[str]:
    yield wording.lead(forecast)
    yield f"{encounter.name} · {style} spending"
    if forecast.scaling.level:
        yield f"{forecast.scaling.level.title()}: {forecast.scaling.cause}"
    for name, rate in (("Win", forecast.win_rate), ("Someone goes down", forecast.down_rate)):
        yield f"{name}: {percent(rate)}"
    yield wording.stalemates(forecast)
    yield f"Rounds: {forecast.mean_rounds:.1f}"
    yield f"Drain: {forecast.mean_drain:.0%}, {wording.against_band(forecast)}"
    yield "  " + " · ".join(f"{pool.title()} {drain:.0%}" for pool, drain in forecast.pool_drain.items())
    for fate in forecast.fates:
        yield f"  {fate.name}: drain {fate.drain:.0%} · goes down {percent(fate.down_rate)}"
    yield wording.most_at_risk(forecast)
    yield "What it costs the party, on average:" * bool(forecast.causes)
    for cause in forecast.causes:
        yield f"  {wording.cause_name(cause)}: {cause.damage:.1f} HP · {cause.drain:.1f} {forecast.unit}s"
    yield from map(wording.phase_reached, forecast.phases)
    yield from learned
    yield wording.left_out(forecast)
    yield from filter(None, [wording.used_up(forecast)])
    yield wording.how_sure(forecast)
    yield f"{wording.A_MODEL} {wording.NEVER_PLAYED}"
    for number, replay in enumerate(forecast.replays, 1):
        yield f"Fight {number}: {wording.ending(replay)}"
        yield from (f"  {line}" for line in replay.lines)


def _outlook_fields(prospects: list[Prospect]) -> list[dict[str, Any]]:
    return [
        {
            "name": one.name,
            "resource": one.resource,
            "rank": one.rank,
            "chances": {str(rank): str(odds) for rank, odds in sorted(one.chances.items())},
        }
        for one in prospects
    ]


def _outlook_lines(demands: Demands, prospects: list[Prospect]) -> Iterator[str]:
    yield (
        f"Exact odds, if each character has {counted(demands.class_uses, 'use')} of Class, {demands.other_uses} of "
        f"each other resource, and {counted(demands.hits, 'hit')} of {demands.damage} to block"
    )
    for one in prospects:
        change = f"rank {one.rank} → {float(one.mean_rank):.1f} on average"
        yield f"  {one.name}'s {one.resource.title()}: {change} · spent {percent(one.chance_spent)}"
