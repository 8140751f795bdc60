"""One of the forecast's fights, played through the real moves and told round by round."""

from collections import Counter
from random import Random
from statistics import fmean, median, mode, pstdev

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.forecast.pacing import Pace
from ebbtide.forecast.progress import Watch, unwatched
from ebbtide.forecast.replay import Scribe
from ebbtide.forecast.results import Replay, share
from ebbtide.forecast.runner import Runner, dice_seed
from ebbtide.forecast.scenario import prepared_fight, running_fight
from ebbtide.loading.tactics import DEFAULT_STYLE, Habits
from ebbtide.model.entry import LogLine
from ebbtide.model.event import Actor, Event
from ebbtide.model.fight import Level
from ebbtide.model.power import CAST_BY_CHOICE, Power
from ebbtide.model.state import State
from ebbtide.narration.narrator import narrate
from ebbtide.rules.registry import attempt, read_line

# The fight is picked from so many. Of them, a bad one is worse than this share.
PICKED_FROM, BAD = 400, 0.95
_LONG_NAME = 14
# From what matters most: the outcome (won, undecided, lost), how many fell, the drain and the rounds.
_Figures = tuple[int, int, int, int]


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
    """`alike` is the share of fights that have its outcome."""

    replay: Replay
    rounds: tuple[Round, ...]
    alike: float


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
    """Tell a bad fight or a typical one. With no encounter, it is the rest of the running fight."""
    state = _without_what_is_left_out(state)
    if encounter_id is None:
        scenario = running_fight(state, style, habits)
    else:
        scenario = prepared_fight(state, encounter_id, style, habits, rested, level)
    dice, figures = dice_seed(seed), list[_Figures]()
    runner = Runner(scenario, dice)

    def play(first: int, count: int) -> None:
        scene = runner.policy.scene
        for number in range(first, first + count):
            runner.play(number, 1)
            fallen = sum(who.first_down > 0 for who in scene.characters)
            outcome = 0 if scene.is_won() else 1 if scene.characters_standing else 2
            figures.append((outcome, fallen, scene.drained, scene.round))

    for _ in Pace(PICKED_FROM, scenario.encounter.name).slices(play):
        watch(len(figures) / PICKED_FROM)
    number = _pick(figures, bad)
    replay, alike = Scribe(scenario, dice).replay(number), fmean(one[0] == figures[number][0] for one in figures)
    return Story(replay, tuple(_rounds(scenario.state, replay)), alike)


def _pick(figures: list[_Figures], bad: bool) -> int:
    """Return the number of a bad fight, or of the most middling of those with the likeliest outcome."""
    numbers = range(len(figures))
    if bad:
        return sorted(numbers, key=figures.__getitem__)[int(BAD * len(figures))]
    likeliest = mode(one[0] for one in figures)
    alike = [number for number in numbers if figures[number][0] == likeliest]
    columns = zip(*(figures[number] for number in alike), strict=True)
    scales = [(median(column), max(pstdev(column), 0.01)) for column in columns]

    def distance(number: int) -> float:
        return sum(abs(one - middle) / spread for one, (middle, spread) in zip(figures[number], scales, strict=True))

    return min(alike, key=distance)


def _rounds(state: State, replay: Replay) -> list[Round]:
    rounds, number = list[Round](), state.fight.round if state.fight else 1
    turns: list[tuple[Actor | None, list[Event | LogLine]]] = [(None, [])]

    def close() -> None:
        assert state.fight
        short = _short_names(state)
        hp = tuple((short[one.name], one.hp, one.max_hp) for one in state.in_play)
        told = (_told(who, happened, short) for who, happened in turns if narrate(happened))
        rounds.append(Round(number, tuple(told), hp, share(state.fight.drained, state.capacity)))
        turns[:] = [(None, [])]

    for move in replay.lines:
        table = attempt(state, read_line(state, move), generator=Random(0)).table
        state = state if state.fight else table.state
        for one in table.told:
            if isinstance(one, LogLine) or one.kind not in ("round", "up"):
                turns[-1][1].append(one)
            elif one.kind == "up":
                turns.append((one.who, []))
            elif one.amount > number:
                close()
                number = one.amount
        state = table.state
    close()
    return rounds


def _told(up: Actor | None, happened: list[Event | LogLine], short: dict[str, str]) -> Turn:
    """Tell one turn without its dice and sums."""

    def shortened(actor: Actor | None) -> Actor | None:
        return actor and replace(actor, name=short.get(actor.name, actor.name))

    def with_short_names(event: Event) -> Event:
        targets = tuple(filter(None, map(shortened, event.targets)))
        return replace(event, who=shortened(event.who), other=shortened(event.other), targets=targets)

    who = subject = short.get(up.name, up.name) if up else ""
    sentences = []
    for line in narrate(with_short_names(one) if isinstance(one, Event) else one for one in happened):
        is_theirs = line.who == who == subject or not line.who
        sentences.append(line.text[:1].upper() + line.text[1:] if is_theirs else f"{line.who} {line.text}")
        subject = line.who
    fallen = (one.who for one in happened if isinstance(one, Event) and one.outcome == "fell" and one.who)
    fells_a_character = any(one.side == "character" for one in fallen)
    return Turn(who, up is not None and up.side == "enemy", " ".join(sentences), fells_a_character)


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
