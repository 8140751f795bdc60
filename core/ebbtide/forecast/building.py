"""Building encounters from nothing: some of the bestiary, in numbers that suit the party, tuned to an aim."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice
from math import ceil
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.forecast.aims import Aim
from ebbtide.forecast.levers import new_hazard_in_words
from ebbtide.forecast.progress import Watch, unwatched
from ebbtide.forecast.results import Forecast
from ebbtide.forecast.runner import dice_seed
from ebbtide.forecast.scenario import Scenario, prepared_fight
from ebbtide.forecast.trials import Trials
from ebbtide.forecast.tune import ticking, tunings
from ebbtide.loading.tactics import DEFAULT_STYLE, Habits
from ebbtide.model.encounter import Encounter, Squad
from ebbtide.model.enemy import ROLES, Enemy
from ebbtide.model.names import caseless, listed, unused_name
from ebbtide.model.state import State
from ebbtide.model.tweaks import tweaks_in_words
from ebbtide.moves.editing import bringing_in
from ebbtide.moves.move import Call
from ebbtide.refusal import Refusal

WANTED = 3
_MOST_TRIED = 12
# About the most enemies for each character, since the GM must run them all.
_CROWD = 1.5


class Built(Struct, frozen=True):
    """`enemies` says who is in it, and `changes` how it is tuned."""

    encounter: Encounter
    enemies: str
    changes: tuple[str, ...]
    forecast: Forecast

    def adding(self, state: State) -> Call:
        name = unused_name(self.encounter.name, (one.name for one in state.encounters.values()))
        return bringing_in(state, [replace(self.encounter, id=state.last_id + 1, name=name)], f"Add {name}")


def build_encounters(
    state: State,
    aim: Aim,
    tags: Collection[str] = (),
    *,
    seed: int,
    style: str = DEFAULT_STYLE,
    habits: Habits | None = None,
    rested: bool = False,
    found: Callable[[list[Built]], object] = lambda built: None,
    watch: Watch = unwatched,
) -> list[Built]:
    """Return up to three that are in the aim, each of other enemies. An enemy needs any one of the tags."""
    wanted, tick, built = set(map(caseless, tags)), ticking(watch), list[Built]()
    enemies = [one for _, one in sorted(state.enemies.items()) if not wanted or wanted & set(map(caseless, one.tags))]
    if not enemies:
        raise Refusal(f"No enemy is tagged {listed(tags, 'or')}." if state.enemies else "The bestiary is empty.")
    for cast in islice(_casts(enemies, aim, Random(seed)), _MOST_TRIED):
        name = " and ".join(one.name[:90] for one in cast)
        encounter = Encounter(state.last_id + 1, name, tuple(Squad(one.id) for one in cast))
        trial = replace(state, encounters=state.encounters | {encounter.id: encounter}, last_id=encounter.id)
        scenario = _numbered(prepared_fight(trial, encounter.id, style, habits, rested, None), aim, seed, tick)
        if one := _tuned(scenario, aim, seed, tick):
            built.append(one)
            found(built.copy())
            if len(built) == WANTED:
                break
    return built


def _casts(enemies: Sequence[Enemy], aim: Aim, luck: Random) -> Iterator[tuple[Enemy, ...]]:
    """Yield each enemy leading a lesser one, and then alone. Elites lead first, or bosses where defeat is sought."""
    is_climax = any(limit.figure == "defeat_rate" for limit in aim.limits)
    leaders = luck.sample(enemies, len(enemies))
    leaders.sort(key=lambda one: ((one.role == "boss") != is_climax, one.role != "elite"))
    crowds = [one for one in leaders if one.role in ROLES[:2]]
    seen = set[frozenset[int]]()
    for leader in leaders:
        others = (one for one in crowds if one is not leader and frozenset((leader.id, one.id)) not in seen)
        lesser = [one for one in others if leader.role != "boss" or one.hp < leader.hp]
        if lesser:
            follower = luck.choice(lesser)
            seen.add(frozenset((leader.id, follower.id)))
            yield leader, follower
    yield from ((leader,) for leader in leaders)


def _numbered(scenario: Scenario, aim: Aim, seed: int, tick: Callable[[], object]) -> Scenario:
    """Return the scenario with the largest numbers that are not too hard. An elite or a boss who leads stays one."""
    state, encounter, trials = scenario.state, scenario.encounter, Trials(scenario, dice_seed(seed), tick)
    roles = [state.enemies[squad.enemy].role for squad in encounter.squads]
    growing = [index for index, role in enumerate(roles) if role in ROLES[:2] or roles == ["elite"]]

    def with_more(more: int) -> Encounter:
        shares = {index: (more + place) // len(growing) for place, index in enumerate(growing)}
        squads = (replace(squad, count=1 + shares.get(index, 0)) for index, squad in enumerate(encounter.squads))
        return replace(encounter, squads=tuple(squads))

    fine, too_many = 0, ceil(_CROWD * len(state.present)) if growing else 0
    while too_many - fine > 1:
        middle = (fine + too_many) // 2
        is_too_hard = any(trials.of(with_more(middle)).side_of(limit) > 0 for limit in aim.limits)
        fine, too_many = (fine, middle) if is_too_hard else (middle, too_many)
    return replace(scenario, encounter=with_more(fine))


def _tuned(scenario: Scenario, aim: Aim, seed: int, tick: Callable[[], object]) -> Built | None:
    """Return the first version of it that is in the aim, if two searches find one."""

    def built(encounter: Encounter, forecast: Forecast) -> Built:
        state = scenario.state
        enemies = ", ".join(f"{one.count} × {state.enemies[one.enemy].name}" for one in encounter.squads)
        changes = [*tweaks_in_words(encounter.tweaks, state.enemies.values(), state.powers.values())]
        changes += map(new_hazard_in_words, encounter.hazards)
        return Built(encounter, enemies, tuple(changes), forecast)

    for tuning in islice(tunings(scenario, aim, seed, tick), 3):
        if tuning.fits:
            return built(tuning.encounter, tuning.forecast)
        if tuning.proposals and (best := tuning.proposals[0]).fits:
            return built(best.encounter, best.forecast)
    return None
