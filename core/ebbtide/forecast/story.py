"""One of the forecast's fights, played through the real moves and told round by round."""

import re
from collections import Counter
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
_LONG_NAME = 14


class Turn(Struct, frozen=True):
    """`who` has the turn, and is not named again as the subject. It is nobody's at the top of a round."""

    who: str
    is_foe: bool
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
        short = _short_names(state)
        hp = tuple((short[one.name], one.hp, one.max_hp) for one in state.in_play)
        told = (_told(turn, state) for turn in turns if any(line.text != IS_UP for line in turn))
        rounds.append(Round(number, tuple(told), hp, share(state.fight.drained, state.capacity)))
        turns[:] = [[]]

    for move in replay.lines:
        table = attempt(state, read_line(state, move), generator=Random(0)).table
        state = state if state.fight else table.state
        for line in table.lines:
            if line == LogLine("", f"Round {number + 1}."):
                close()
                number += 1
            elif line.text == IS_UP:
                turns.append([line])
            elif line != LogLine("", f"Round {number}."):
                turns[-1].append(line)
        state = table.state
    close()
    return rounds


def _told(lines: list[LogLine], state: State) -> Turn:
    """Without the dice and sums, but for a fall."""
    who, lines = (lines[0].who, lines[1:]) if lines[0].text == IS_UP else ("", lines)
    ends, sentences, subject = [line.detail.rpartition(" · ")[2] for line in lines], [], who
    for line, end in zip(lines, ends, strict=True):
        is_theirs = line.who == who == subject or not line.who
        sentences.append(line.text[:1].upper() + line.text[1:] if is_theirs else f"{line.who} {line.text}")
        sentences += [f"{end}!"] * (end in ("Down", "Defeated"))
        subject = line.who
    short = _short_names(state)
    names = "|".join(map(re.escape, sorted((one.name for one in state.combatants), key=len, reverse=True)))
    text = re.sub(names, lambda name: short.get(name[0], name[0]), " ".join(sentences))
    is_foe = any(foe.name == who and not foe.ally for foe in state.foes)
    return Turn(short.get(who, who), is_foe, text, "Down" in ends)


def _short_names(state: State) -> dict[str, str]:
    """A character with a long name goes by its first word, unless another's begins so too."""
    firsts = Counter(one.name.split()[0] for one in state.combatants)
    return {
        name: name.split()[0] if len(name) > _LONG_NAME and firsts[name.split()[0]] == 1 else name
        for name in (one.name for one in state.in_play)
    }


def _without_what_is_left_out(state: State) -> State:
    """A trigger that the forecast does not play must not go off in the telling either."""

    def idle(power: Power) -> Power:
        return power if power.forecast or power.when in CAST_BY_CHOICE else Power(power.id, power.name, forecast=False)

    state = replace(state, powers={key: idle(power) for key, power in state.powers.items()})
    if fight := state.fight:
        state = replace(state, fight=replace(fight, powers={name: idle(one) for name, one in fight.powers.items()}))
    return state
