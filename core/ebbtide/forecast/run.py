"""Forecasting a prepared encounter, or the fight that is running."""

from collections.abc import Iterator
from random import Random

import numpy as np
from msgspec.structs import replace
from numpy.random import SFC64, Generator, SeedSequence

from ebbtide import limits
from ebbtide.forecast.combatant_arrays import Cast
from ebbtide.forecast.engine import batch_size, play_out
from ebbtide.forecast.fights import Fights
from ebbtide.forecast.games import can_play_out
from ebbtide.forecast.lineup import Lineup, live_lineup, prepared_lineup
from ebbtide.forecast.party_resources import Tide
from ebbtide.forecast.progress import Watch, part_of, unwatched
from ebbtide.forecast.results import Forecast
from ebbtide.forecast.tactics import DEFAULT_STYLE, style_named
from ebbtide.forecast.tally import Tally
from ebbtide.model.bounds import check_number
from ebbtide.model.fight import Level, Scaling
from ebbtide.model.state import State
from ebbtide.moves.answerers import Faces
from ebbtide.moves.ask import Ask
from ebbtide.moves.move import Call, call
from ebbtide.refusal import Refusal
from ebbtide.rules import registry
from ebbtide.rules.tidal.difficulty import read_party, scaling_at

FIGHTS = 10_000


def forecast_encounter(
    state: State,
    encounter_id: int,
    *,
    fights: int = FIGHTS,
    seed: int | None = None,
    style: str = DEFAULT_STYLE,
    rested: bool = False,
    level: Level | None = None,
    watch: Watch = unwatched,
) -> Forecast:
    """Play it so many times. Without a `level`, it is the one that the party reads as, after any rest."""
    state = ready_party(state, rested)
    encounter = state.encounters.get(encounter_id)
    if encounter is None:
        raise Refusal("That encounter is no longer in the campaign.")
    if all(squad.ally for squad in encounter.squads):
        raise Refusal(f"{encounter.name} has no enemies yet. Add some, and it can be forecast.")
    scaling = read_party(state)
    if level and level != scaling.level:
        scaling = scaling_at(state, level)
    return _forecast(state, prepared_lineup(state, encounter), scaling, fights, seed, style, watch)


def forecast_fight(
    state: State, *, fights: int = FIGHTS, seed: int | None = None, style: str = DEFAULT_STYLE, watch: Watch = unwatched
) -> Forecast:
    """Play the running fight on from where it stands. Rounds and drain count from its start."""
    _check_attacks_roll(state)
    if state.fight is None:
        raise Refusal("No fight is running. Start one first.")
    if not state.in_play:
        raise Refusal("No character is in the fight, so there is nothing to forecast.")
    return _forecast(state, live_lineup(state, state.fight), state.fight.scaling, fights, seed, style, watch)


def ready_party(state: State, rested: bool = False) -> State:
    """The campaign as a new fight would find it. Rested is after a Long Rest that also heals."""
    _check_attacks_roll(state)
    if not state.present:
        raise Refusal("Nobody is present. Add a character, or mark one present, for a forecast.")
    if state.fight:
        state = _after(state, call("end"))
    if rested:
        state = _after(state, call("long rest", heal=True))
    characters = {
        key: replace(one, effects=tuple(effect for effect in one.effects if effect.until.moment in ("removed", "used")))
        for key, one in state.characters.items()
    }
    return replace(state, characters=characters)


def batches(total: int, size: int, seed: int | None, watch: Watch) -> Iterator[tuple[int, Generator, Watch]]:
    """Split a run into even batches: how many to play in each, with which dice, and its part of the progress."""
    check_number("The number of fights", total, 1, limits.FORECAST_FIGHTS)
    # NumPy takes no negative seed, so the sign goes in as a number of its own.
    generator = Generator(SFC64(SeedSequence(None if seed is None else [abs(seed), int(seed < 0)])))
    parts = -(-total // size)
    for part in range(parts):
        start, end = total * part // parts, total * (part + 1) // parts
        yield end - start, generator, part_of(watch, start / total, (end - start) / total)


def _forecast(
    state: State, lineup: Lineup, scaling: Scaling, total: int, seed: int | None, style: str, watch: Watch
) -> Forecast:
    cast = Cast(state, lineup, style_named(state.rules, style))
    tally = Tally(cast.party, state.fight.drained if state.fight else 0)
    for count, generator, watch_batch in batches(total, batch_size(lineup), seed, watch):
        tide = Tide.of(state, lineup.characters, count)
        fights = Fights(cast, tide, np.full(count, scaling.hp_percent), np.full(count, scaling.accuracy), generator)
        play_out(fights, watch_batch)
        tally.add(fights, tide)
    return tally.forecast(fights, scaling)


def _check_attacks_roll(state: State) -> None:
    if not can_play_out(state):
        raise Refusal("With Dwindle alone enemies do not roll, so there is no fight to play out.")


def _after(state: State, move: Call) -> State:
    return registry.play(state, move, Ask(answerer=Faces(generator=Random(0)))).state
