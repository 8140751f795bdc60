"""Playing the day's plan many times, with all that each fight leaves carried into the next."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ebbtide import limits
from ebbtide.dice.notation import parse_dice
from ebbtide.engine import pools, rests
from ebbtide.engine.difficulty import read_party
from ebbtide.engine.rules import CLASS
from ebbtide.engine.scene import Scene
from ebbtide.engine.snapshot import Snapshot, next_fight, restore
from ebbtide.forecast.games import drained_of
from ebbtide.forecast.pacing import Pace
from ebbtide.forecast.progress import Watch, unwatched
from ebbtide.forecast.results import FIGHTS, share
from ebbtide.forecast.runner import Runner, dice_seed
from ebbtide.forecast.scenario import Scenario, ready_party, scenario_of
from ebbtide.forecast.setting_up import ScenarioLibrary
from ebbtide.loading.dice import dice_for
from ebbtide.loading.tactics import DEFAULT_STYLE, Habits
from ebbtide.model.bounds import check_number
from ebbtide.model.character import POOLS
from ebbtide.model.encounter import DayStep
from ebbtide.model.fight import LEVELS, Level, Scaling
from ebbtide.model.state import State
from ebbtide.policy.fights import play_out
from ebbtide.policy.tally import Stock
from ebbtide.refusal import Refusal

# A rest is called for before a fight that the party walks into worn out on more than this share of days.
WORN_OUT = 0.5


class Mark(Struct, frozen=True):
    """What the party has at one moment, over the days on which it is still `standing`. All are fractions of 1.

    `points` is all pools together. Where there are none, Class and Armor ranks stand in for them.
    """

    standing: float
    points: float
    pools: dict[str, float]
    hp: float


class Leg(Struct, frozen=True):
    """One step of the plan, over the days that `reached` it. A rest has no levels, and none of a fight's figures."""

    step: DayStep
    name: str
    reached: float
    after: Mark
    levels: dict[Level, float]
    win_rate: float
    down_rate: float
    mean_drain: float
    worn_out: float
    needs_rest: bool


class Day(Struct, frozen=True):
    days: int
    dawn: Mark
    legs: tuple[Leg, ...]


def forecast_day(
    state: State,
    *,
    days: int = FIGHTS,
    seed: int | None = None,
    style: str = DEFAULT_STYLE,
    habits: Habits | None = None,
    rested: bool = False,
    heal: bool = False,
    watch: Watch = unwatched,
) -> Day:
    """Play the plan so many times. With `heal`, rests restore HP too.

    A defeat ends its day, and a fight that reaches the round cap gives no loot.
    """
    check_number("The number of days", days, 1, limits.FORECAST_FIGHTS)
    state, steps = ready_party(state, rested), state.party.day_plan
    state = replace(state, characters={key: replace(one, effects=()) for key, one in state.characters.items()})
    scenarios = {
        step.encounter: scenario_of(state, state.encounters[step.encounter], Scaling(), style, habits)
        for step in steps
        if step.kind == "encounter"
    }
    if not scenarios:
        raise Refusal("The day has no encounter yet. Add one to the plan.")
    walk, pace = _Walk(state, scenarios, dice_seed(seed), heal), Pace(days, "the plan", "day")
    for _ in pace.slices(walk.play):
        watch(pace.given / days)
    return Day(days, walk.dawn.as_mark(state, days), tuple(_legs(state, steps, walk.sums, days)))


class _Sums:
    def __init__(self) -> None:
        self.reached = self.won = self.anyone_down = self.drained = self.worn_out = 0
        self.levels = Counter[int]()
        self.left = Stock(len(POOLS))

    def as_mark(self, state: State, days: int) -> Mark:
        standing, left = int(self.left.count), [int(total.sum) for total in self.left.pools]
        pools = drained_of(state)
        most = [sum(state.maxima_of(one)[pool] for one in state.present) for pool in pools]
        return Mark(
            standing / days,
            share(sum(left), standing * sum(most)),
            {pool: share(left[slot], standing * most[slot]) for slot, pool in enumerate(pools)},
            share(int(self.left.hp), standing * sum(character.max_hp for character in state.present)),
        )


class _Walk:
    """Takes one party through the plan, day after day."""

    def __init__(self, state: State, scenarios: dict[int, Scenario], seed: int, heal: bool) -> None:
        first = next(iter(scenarios.values()))
        self._runner, self._rules, self._heal = Runner(first, seed), state.rules, heal
        self._steps, self._round_cap = state.party.day_plan, first.round_cap
        self._openings = {key: scenario.opening(self._runner.loader) for key, scenario in scenarios.items()}
        self._libraries = {key: ScenarioLibrary(one, self._runner.loader) for key, one in scenarios.items()}
        # What each face of the loot's d20 recovers. A row with no dice fills the pool.
        rows = (next(row for row in state.rules.tidal.loot if face <= row.high) for face in range(1, 21))
        self._loot = [dice_for(parse_dice(row.recovers or str(limits.NUMBER)), "") for row in rows]
        self.dawn, self.sums = _Sums(), [_Sums() for _ in self._steps]

    def play(self, first: int, count: int) -> None:
        policy = self._runner.policy
        scene = policy.scene
        for number in range(first, first + count):
            policy.begin(number)
            restore(scene, self._runner.opening)
            self.dawn.left.add(scene)
            for step, sums in zip(self._steps, self.sums, strict=True):
                sums.reached += 1
                if step.kind == "encounter":
                    policy.change_library(self._libraries[step.encounter])
                    self._fight(scene, self._openings[step.encounter], sums)
                    if not scene.characters_standing:
                        break
                else:
                    for who in scene.characters:
                        rests.rest(scene, who, step.kind == "long rest", self._heal)
                sums.left.add(scene)

    def _fight(self, scene: Scene, opening: Snapshot, sums: _Sums) -> None:
        """Play a fight at the level that the party reads as. After a win, all put their loot in their lowest pool."""
        policy, levels = self._runner.policy, self._rules.tidal.difficulty.levels
        if scene.rules.all_roll:
            reading = read_party(scene.rules, scene.characters)
            opening.hp_percent = levels[LEVELS[reading.level_for_hp(reading.level)]].hp_percent
            opening.added_accuracy = levels[LEVELS[reading.level]].accuracy
            sums.levels[reading.level] += 1
        sums.worn_out += _is_worn_out(scene)
        next_fight(scene, opening)
        play_out(policy, self._round_cap)
        sums.drained += scene.drained
        sums.anyone_down += any(who.first_down for who in scene.characters)
        if scene.is_won():
            sums.won += 1
            recovers = self._loot[policy.dice.below(20)]
            for who in scene.characters if scene.rules.all_roll else ():
                pools.restore(scene, who, pools.LOWEST, scene.roll(who, recovers))
        rests.end_scene(scene, False)


def _is_worn_out(scene: Scene) -> bool:
    """Say whether the party is Low or Depleted. With no pools, it is when most have no Class left."""
    if scene.rules.all_roll:
        return LEVELS[read_party(scene.rules, scene.characters).level] in ("low", "depleted")
    return 2 * sum(not who.ranks[CLASS].now for who in scene.characters) > len(scene.characters)


def _legs(state: State, steps: Sequence[DayStep], sums: Sequence[_Sums], days: int) -> list[Leg]:
    legs: list[Leg] = []
    for step, total in zip(steps, sums, strict=True):
        fight = step.kind == "encounter"
        levels = {LEVELS[level]: count / total.reached for level, count in sorted(total.levels.items())}
        just_rested = bool(legs) and legs[-1].step.kind != "encounter"
        legs.append(
            Leg(
                step,
                state.encounters[step.encounter].name if fight else step.kind.title(),
                total.reached / days,
                total.as_mark(state, days),
                levels,
                share(total.won, total.reached),
                share(total.anyone_down, total.reached),
                share(total.drained, total.reached * state.capacity),
                share(total.worn_out, total.reached),
                not just_rested and total.worn_out > WORN_OUT * total.reached,
            )
        )
    return legs
