"""One of the forecast's fights, played through the real moves and told round by round."""

from random import Random

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ebbtide.forecast.plan.arrays import Numbers
from ebbtide.forecast.progress import Watch, part_of, unwatched
from ebbtide.forecast.results import Replay, share
from ebbtide.forecast.run import Played, plan_encounter, plan_fight, play_batches
from ebbtide.forecast.tactics import DEFAULT_STYLE, Habits
from ebbtide.forecast.tally import points_spent
from ebbtide.model.entry import LogLine
from ebbtide.model.fight import Level
from ebbtide.model.power import CAST_BY_CHOICE, Power
from ebbtide.model.state import State
from ebbtide.rules.common.turns import IS_UP
from ebbtide.rules.registry import attempt, read_line

# The fight is picked from so many. Of them, a bad one is worse than this share.
PICKED_FROM, BAD = 400, 0.95


class Turn(Struct, frozen=True):
    text: str
    fells_a_character: bool


class Round(Struct, frozen=True):
    """`hp` has each character's name, HP and maximum, as the round leaves them."""

    number: int
    turns: tuple[Turn, ...]
    hp: tuple[tuple[str, int, int], ...]
    drain: float


class Story(Struct, frozen=True):
    replay: Replay
    rounds: tuple[Round, ...]


def tell_a_fight(
    state: State,
    encounter_id: int | None,
    *,
    bad: bool,
    seed: int,
    style: str = DEFAULT_STYLE,
    habits: Habits | None = None,
    rested: bool = False,
    level: Level | None = None,
    watch: Watch = unwatched,
) -> Story:
    """With no encounter, it is the rest of the running fight."""
    state = _without_what_is_left_out(state)
    if encounter_id is None:
        plan, scaling = plan_fight(state, style, habits)
    else:
        plan, scaling = plan_encounter(state, encounter_id, style, habits, rested, level)
    batches = play_batches(plan, scaling, PICKED_FROM, seed, (), part_of(watch, 0, 0.5))
    number = _pick(np.concatenate([_figures(played) for played in batches], axis=1), bad)
    again = play_batches(plan, scaling, PICKED_FROM, seed, (number,), part_of(watch, 0.5, 0.5))
    replay = next(replay for played in again for replay in played.replays)
    return Story(replay, tuple(_rounds(plan.state, replay)))


def _figures(played: Played) -> Numbers:
    """A row each, from what matters most: whether it was not won, how many fell, the drain and the rounds."""
    fights = played.fights
    drain = points_spent(fights, played.before, fights.resources()).sum(axis=(0, 1))
    return np.stack([~fights.won, np.count_nonzero(fights.rows(fights.fell_in), axis=0), drain, fights.rounds])


def _pick(figures: Numbers, bad: bool) -> int:
    if bad:
        return int(np.lexsort(figures[::-1])[int(BAD * figures.shape[1])])
    spread = np.maximum(figures.std(axis=1, keepdims=True), 0.01)
    return int((np.abs(figures - np.median(figures, axis=1, keepdims=True)) / spread).sum(axis=0).argmin())


def _rounds(state: State, replay: Replay) -> list[Round]:
    rounds, turns, number = list[Round](), list[list[LogLine]]([[]]), state.fight.round if state.fight else 1

    def close() -> None:
        assert state.fight
        hp = tuple((one.name, one.hp, one.max_hp) for one in state.in_play)
        rounds.append(
            Round(number, tuple(_told(turn) for turn in turns if turn), hp, share(state.fight.drained, state.capacity))
        )
        turns[:] = [[]]

    for move in replay.lines:
        table = attempt(state, read_line(state, move), generator=Random(0)).table
        state = state if state.fight else table.state
        for line in table.lines:
            if line == LogLine("", f"Round {number + 1}."):
                close()
                number += 1
            elif line.text == IS_UP:
                turns.append([])
            elif line != LogLine("", f"Round {number}."):
                turns[-1].append(line)
        state = table.state
    close()
    return rounds


def _told(lines: list[LogLine]) -> Turn:
    """Without the dice and sums, but for a fall."""
    ends = [line.detail.rpartition(" · ")[2] for line in lines]
    falls = [f"{end}!" * (end in ("Down", "Defeated")) for end in ends]
    words = (word for line, fall in zip(lines, falls, strict=True) for word in (line.who, line.text, fall))
    return Turn(" ".join(filter(None, words)), "Down" in ends)


def _without_what_is_left_out(state: State) -> State:
    """A trigger that the forecast does not play must not go off in the telling either."""

    def idle(power: Power) -> Power:
        return power if power.forecast or power.when in CAST_BY_CHOICE else Power(power.id, power.name, forecast=False)

    state = replace(state, powers={key: idle(power) for key, power in state.powers.items()})
    if fight := state.fight:
        state = replace(state, fight=replace(fight, powers={name: idle(one) for name, one in fight.powers.items()}))
    return state
