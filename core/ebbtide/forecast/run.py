"""Forecasting a prepared encounter, or the fight that is running."""

from collections.abc import Callable, Collection, Iterator
from random import Random

import numpy as np
from msgspec import Struct
from numpy.random import SFC64, Generator, SeedSequence

from ebbtide import limits
from ebbtide.forecast.batch.diary import Diary
from ebbtide.forecast.batch.engine import batch_size, play_out
from ebbtide.forecast.batch.fights import Crowded, Fights
from ebbtide.forecast.batch.party_resources import Resources
from ebbtide.forecast.games import can_play_out
from ebbtide.forecast.plan.arrays import Numbers
from ebbtide.forecast.plan.combatant_arrays import Plan
from ebbtide.forecast.progress import Watch, part_of, unwatched
from ebbtide.forecast.replay import Script
from ebbtide.forecast.results import Forecast, Replay
from ebbtide.forecast.size import check_size
from ebbtide.forecast.tactics import DEFAULT_STYLE, Habits, style_named
from ebbtide.forecast.tally import Tally
from ebbtide.model.bounds import check_number
from ebbtide.model.fight import Level, Scaling
from ebbtide.model.state import State
from ebbtide.moves.answerers import Faces
from ebbtide.moves.ask import Ask
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Call, call
from ebbtide.refusal import Refusal
from ebbtide.rules import registry
from ebbtide.rules.common.scenes import end_scene
from ebbtide.rules.tidal.difficulty import read_party, scaling_at

FIGHTS = 10_000


class Played(Struct):
    """A batch at its end, with the party as it began and the replays that were asked for."""

    fights: Fights
    before: Resources
    replays: list[Replay]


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
    return _forecast(*plan_encounter(state, encounter_id, style, habits, rested, level), fights, seed, replays, watch)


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
    return _forecast(*plan_fight(state, style, habits), fights, seed, replays, watch)


def plan_fight(state: State, style: str, habits: Habits | None) -> tuple[Plan, Scaling]:
    _check_attacks_roll(state)
    if state.fight is None:
        raise Refusal("No fight is running. Start one first.")
    if not state.in_play:
        raise Refusal("No character is in the fight, so there is nothing to forecast.")
    return Plan(state, None, style_named(state.rules, style), habits), state.fight.scaling


def plan_encounter(
    state: State, encounter_id: int, style: str, habits: Habits | None, rested: bool, level: Level | None
) -> tuple[Plan, Scaling]:
    """Without a `level`, it is the one that the party reads as, after any rest."""
    state = ready_party(state, rested)
    encounter = state.encounters.get(encounter_id)
    if encounter is None:
        raise Refusal("That encounter is no longer in the campaign.")
    if all(squad.ally for squad in encounter.squads):
        raise Refusal(f"{encounter.name} has no enemies yet. Add some, and it can be forecast.")
    scaling = read_party(state)
    if level and level != scaling.level:
        scaling = scaling_at(state, level)
    return Plan(state, encounter, style_named(state.rules, style), habits), scaling


def ready_party(state: State, rested: bool = False) -> State:
    """The campaign as a new fight would find it. Rested is after a Long Rest that also heals."""
    _check_attacks_roll(state)
    if not state.present:
        raise Refusal("Nobody is present. Add a character, or mark one present, for a forecast.")
    if state.fight:
        state = _after(state, call("end"))
    if rested:
        state = _after(state, call("long rest", heal=True))
    table = MoveContext(state, registry.registry_of(state).games, Ask(answerer=Faces(generator=Random(0))))
    end_scene(table, keep_readied=True)
    return table.state


def play_batches(
    plan: Plan, scaling: Scaling, total: int, seed: int | None, noted: Collection[int], watch: Watch
) -> Iterator[Played]:
    """`noted` are the fights to replay, by their number in the run. Noting one changes no die."""
    check_number("The number of fights", total, 1, limits.FORECAST_FIGHTS)
    check_size(plan, total, batch_size(plan))
    start, party = 0, Resources.of(plan.state, plan.lineup.characters, 1)
    for count, generator, watch_batch in batches(total, batch_size(plan), seed, watch):
        wanted = [number - start for number in noted if start <= number < start + count]
        difficulty = np.full(count, scaling.hp_percent), np.full(count, scaling.accuracy)
        played = play_batch(plan, party, difficulty, generator, watch_batch, dict.fromkeys(wanted, scaling))
        plan, start = played.fights.plan, start + count
        yield played


def play_batch(
    plan: Plan,
    party: Resources,
    difficulty: tuple[Numbers, Numbers],
    generator: Generator,
    watch: Watch,
    noted: dict[int, Scaling] | None = None,
    vary: Callable[[Fights], None] | None = None,
) -> Played:
    """If more are summoned than there is room for, the same dice are played again with more room."""
    dice, count = generator.bit_generator.state, len(difficulty[0])
    while True:
        scripts = {at: Script(plan, scaling) for at, scaling in (noted or {}).items()}
        fights = Fights(plan, party, *difficulty, generator, Diary(count, scripts) if scripts else None)
        if vary:
            vary(fights)
        try:
            play_out(fights, watch)
        except Crowded as crowded:
            plan, generator.bit_generator.state = plan.with_more(crowded.summons), dice
            check_size(plan, count, count)
        else:
            return Played(fights, party, [script.replay(fights, at) for at, script in scripts.items()])


def batches(total: int, size: int, seed: int | None, watch: Watch) -> Iterator[tuple[int, Generator, Watch]]:
    """Split a run into even batches: how many to play in each, with which dice, and its part of the progress."""
    check_number("The number of fights", total, 1, limits.FORECAST_FIGHTS)
    # NumPy takes no negative seed, so the sign goes in as a number of its own.
    generator = Generator(SFC64(SeedSequence(None if seed is None else [abs(seed), int(seed < 0)])))
    parts = -(-total // size)
    for part in range(parts):
        start, end = total * part // parts, total * (part + 1) // parts
        yield end - start, generator, part_of(watch, start / total, (end - start) / total)


def _forecast(plan: Plan, scaling: Scaling, total: int, seed: int | None, replays: int, watch: Watch) -> Forecast:
    check_number("The number of replays", replays, 0, min(max(total, 0), limits.REPLAYS))
    if replays and plan.known.unplayed:
        raise Refusal(
            f"{plan.known.unplayed[0]} is left out of the forecast but happens by itself in play, so no replay could "
            "match. Let the forecast play it, or have it forgotten."
        )
    fight = plan.lineup.fight
    tally, noted = Tally(plan.party, fight.drained if fight else 0), list[Replay]()
    for played in play_batches(plan, scaling, total, seed, range(replays), watch):
        tally.add(played.fights, played.before)
        noted += played.replays
    if any(len(line) > limits.LINE for replay in noted for line in replay.lines):
        raise Refusal(f"A move of this fight has more faces than a line of {limits.LINE:,} characters can hold.")
    return tally.forecast(plan, scaling, tuple(noted))


def _check_attacks_roll(state: State) -> None:
    if not can_play_out(state):
        raise Refusal("With Dwindle alone enemies do not roll, so there is no fight to play out.")


def _after(state: State, move: Call) -> State:
    return registry.play(state, move, Ask(answerer=Faces(generator=Random(0)))).state
