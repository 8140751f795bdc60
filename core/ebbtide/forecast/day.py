"""Playing the day's plan many times, with all that each fight leaves carried into the next."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ebbtide.forecast.batch.engine import batch_size
from ebbtide.forecast.batch.fights import Fights
from ebbtide.forecast.batch.party_resources import Resources, maxima
from ebbtide.forecast.between import read_levels, renew, take_loot, take_rest
from ebbtide.forecast.plan.arrays import Flags
from ebbtide.forecast.plan.combatant_arrays import Plan
from ebbtide.forecast.progress import Watch, part_of, unwatched
from ebbtide.forecast.results import share
from ebbtide.forecast.run import FIGHTS, batches, play_batch, ready_party
from ebbtide.forecast.size import check_size
from ebbtide.forecast.tactics import DEFAULT_STYLE, Habits, style_named
from ebbtide.forecast.tally import points_spent
from ebbtide.model.character import POOLS, Pool
from ebbtide.model.encounter import DayStep
from ebbtide.model.fight import LEVELS, Level
from ebbtide.model.state import State
from ebbtide.refusal import Refusal

# A rest is called for before a fight that the party walks into Low or Depleted on more than this share of days.
WORN_OUT = 0.5


class Mark(Struct, frozen=True):
    """What the party has at one moment, over the days on which it is still `standing`. All are fractions of 1.

    `points` is all pools together.
    """

    standing: float
    points: float
    pools: dict[Pool, float]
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
    """With `heal`, rests restore HP too. A defeat ends its day; a fight that reaches the round cap gives no loot."""
    state, steps = ready_party(state, rested), state.party.day_plan
    state = replace(state, characters={key: replace(one, effects=()) for key, one in state.characters.items()})
    tactics = style_named(state.rules, style)
    plans = {
        step.encounter: Plan(state, state.encounters[step.encounter], tactics, habits)
        for step in steps
        if step.kind == "encounter"
    }
    if not plans:
        raise Refusal("The day has no encounter yet. Add one to the plan.")
    dawn, sums = _Sums(), [_Sums() for _ in steps]
    size = min(map(batch_size, plans.values()))
    for plan in plans.values():
        check_size(plan, days, size)
    for count, generator, watch_batch in batches(days, size, seed, watch):
        party, going = Resources.of(state, state.present, count), np.ones(count, np.bool_)
        dawn.mark(party, going)
        for index, (step, total) in enumerate(zip(steps, sums, strict=True)):
            total.reached += int(going.sum())
            if step.kind == "encounter":
                level, hp_percent, accuracy = read_levels(state, party)
                paced = part_of(watch_batch, index / len(steps), 1 / len(steps))
                fights = play_batch(plans[step.encounter], party, (hp_percent, accuracy), generator, paced).fights
                plans[step.encounter] = fights.plan
                before, party = party, fights.resources()
                total.levels += np.bincount(level[going], minlength=len(LEVELS))
                total.fought(fights, before, party)
                renew(state, party, "scene")
                take_loot(state, party, fights.won, generator)
                going = party.hp.max(axis=0) > 0
            else:
                take_rest(state, party, "short" if step.kind == "short rest" else "long", heal, going)
            total.mark(party, going)
    return Day(days, dawn.as_mark(state, days), tuple(_legs(state, steps, sums, days)))


class _Sums:
    def __init__(self) -> None:
        self.reached = self.standing = self.won = self.anyone_down = self.drained = self.hp = 0
        self.levels = np.zeros(len(LEVELS), np.int64)
        self.pools = np.zeros(len(POOLS), np.int64)

    def fought(self, fights: Fights, before: Resources, after: Resources) -> None:
        self.won += int(fights.won.sum())
        self.anyone_down += int(fights.rows(fights.fell_in).any(axis=0).sum())
        self.drained += int(points_spent(fights, before, after).sum(dtype=np.int64))

    def mark(self, party: Resources, going: Flags) -> None:
        pools = party.pools.sum(axis=1, dtype=np.int64)[:, going]
        self.pools += pools.sum(axis=1)
        self.hp += int(party.hp[:, going].sum(dtype=np.int64))
        self.standing += int(going.sum())

    def as_mark(self, state: State, days: int) -> Mark:
        most, standing = maxima(state.present).sum(axis=(1, 2)).tolist(), self.standing
        return Mark(
            standing / days,
            share(int(self.pools.sum()), standing * sum(most)),
            {pool: share(int(self.pools[row]), standing * most[row]) for row, pool in enumerate(POOLS)},
            share(self.hp, standing * sum(character.max_hp for character in state.present)),
        )


def _legs(state: State, steps: Sequence[DayStep], sums: Sequence[_Sums], days: int) -> list[Leg]:
    legs: list[Leg] = []
    for step, total in zip(steps, sums, strict=True):
        fight = step.kind == "encounter"
        levels = {level: int(n) / total.reached for level, n in zip(LEVELS, total.levels, strict=True) if n}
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
                not just_rested and levels.get("low", 0) + levels.get("depleted", 0) > WORN_OUT,
            )
        )
    return legs
