"""Auto-tune: the fewest and smallest changes that give an encounter the feeling that is asked for.

Candidates are compared on the same dice. The winners are then played on fresh ones, and only those figures are shown.
"""

from collections.abc import Callable, Collection, Iterator
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.forecast.aims import DEFAULT_AIM, Aim, aims
from ebbtide.forecast.levers import levers_of
from ebbtide.forecast.progress import Watch, unwatched
from ebbtide.forecast.results import Forecast
from ebbtide.forecast.runner import dice_seed
from ebbtide.forecast.scenario import Scenario, prepared_fight
from ebbtide.forecast.search import Search, Setting
from ebbtide.forecast.trials import Trials
from ebbtide.loading.tactics import DEFAULT_STYLE, Habits
from ebbtide.model.encounter import Encounter
from ebbtide.model.fight import Level
from ebbtide.model.state import State
from ebbtide.moves.editing import bringing_in
from ebbtide.moves.move import Call
from ebbtide.refusal import Refusal

MOST_PROPOSALS = 3
# So many searches are made while none has reached the aim.
_MOST_SEARCHES = 6
# What one more change adds to a proposal's size, and what is taken off that of the one that starts with the blame.
_EACH_CHANGE, _BLAMED = 0.4, 0.25
_FEW_CHANGES = 3


class Proposal(Struct, frozen=True):
    """The encounter with some `changes`, which are in words. It `fits` if its forecast is in the aim."""

    encounter: Encounter
    changes: tuple[str, ...]
    size: float
    forecast: Forecast
    fits: bool


class Tuning(Struct, frozen=True):
    """The `proposals` are best first. There are none if it `fits` as it is, and if none fits, one is the nearest."""

    state: State
    encounter: Encounter
    aim: Aim
    forecast: Forecast
    fits: bool
    proposals: tuple[Proposal, ...] = ()

    def applying(self, proposal: Proposal, state: State) -> Call:
        """Return the move that stores a proposal. Refuses if what it was worked out from has changed."""
        before = self.encounter
        enemies = any(state.enemies.get(squad.enemy) != self.state.enemies[squad.enemy] for squad in before.squads)
        if state.encounters.get(before.id) != before or enemies or state.powers != self.state.powers:
            raise Refusal(f"{before.name} has changed since this was proposed. Run Auto-tune again.")
        notes = [f"{change}." for change in proposal.changes]
        return bringing_in(state, [proposal.encounter], f"Auto-tune {before.name}", notes)


def auto_tune(
    state: State,
    encounter_id: int,
    *,
    aim: Aim | None = None,
    locked: Collection[str] = (),
    seed: int | None = None,
    style: str = DEFAULT_STYLE,
    habits: Habits | None = None,
    rested: bool = False,
    level: Level | None = None,
    now: Forecast | None = None,
    found: Callable[[Tuning], object] = lambda tuning: None,
    watch: Watch = unwatched,
) -> Tuning:
    """Tune a prepared encounter. `now` is its forecast, if there is one, and `found` hears of each result so far."""
    scenario = prepared_fight(state, encounter_id, style, habits, rested, level)
    for tuning in tunings(scenario, aim or aims()[DEFAULT_AIM], seed, ticking(watch), locked, now):
        found(tuning)
    return tuning


def ticking(watch: Watch) -> Callable[[], object]:
    """Return a function that moves progress on a little, for work whose length is not known."""
    ticks = count()
    return lambda: watch(1 - 0.997 ** next(ticks))


def tunings(
    scenario: Scenario,
    aim: Aim,
    seed: int | None,
    tick: Callable[[], object],
    locked: Collection[str] = (),
    now: Forecast | None = None,
) -> Iterator[Tuning]:
    """Yield the tuning as it begins, and again as each proposal is checked."""
    state, encounter, dice = scenario.state, scenario.encounter, dice_seed(seed)
    tried, fresh = Trials(scenario, dice_seed(dice), tick), Trials(scenario, dice_seed(dice + 1), tick)
    now = now or fresh.of(encounter).checked(aim)
    tuning = Tuning(state, encounter, aim, now, not aim.miss(now))
    yield tuning
    # One at the very edge of the aim is moved further in, if it can be.
    if aim.holds_firmly(now):
        return
    search = Search(tried, [lever for lever in levers_of(state, encounter) if lever.key not in locked], aim, now)
    proposals = list[Proposal]()

    def rank(one: Proposal) -> tuple[bool, bool, float]:
        """One that surely fits comes first, then one that adds nothing to the GM's own fight, then the smallest."""
        return not aim.holds_firmly(one.forecast), len(one.encounter.hazards) > len(encounter.hazards), one.size

    for number, setting in enumerate(_settings(search, aim)):
        changes, changed = search.changes(setting), search.encounter(setting)
        forecast = fresh.of(changed).checked(aim)
        size = sum(change.size + _EACH_CHANGE for change in changes) - (0 if number else _BLAMED)
        proposals.append(Proposal(changed, search.in_words(setting), size, forecast, not aim.miss(forecast)))
        fitting = list(_worth_showing(sorted((one for one in proposals if one.fits), key=rank)))
        nearest = min(proposals, key=lambda one: aim.miss(one.forecast))
        is_nearer = aim.miss(nearest.forecast) < aim.miss(now)
        yield replace(
            tuning, fits=tuning.fits and not fitting, proposals=tuple(fitting[:MOST_PROPOSALS] or [nearest] * is_nearer)
        )
        if fitting and aim.holds_firmly(fitting[0].forecast) and len(proposals) >= MOST_PROPOSALS:
            return


def _worth_showing(best_first: list[Proposal]) -> Iterator[Proposal]:
    """Leave out each that only adds to a better one, changes far more than the best, or has a needless hazard."""
    for place, one in enumerate(best_first):
        best = best_first[0]
        only_adds = any(set(better.changes) <= set(one.changes) for better in best_first[:place])
        is_long = len(one.changes) > len(best.changes) + _FEW_CHANGES
        if not (only_adds or is_long or len(one.encounter.hazards) > len(best.encounter.hazards)):
            yield one


def _settings(search: Search, aim: Aim) -> Iterator[Setting]:
    """Yield settings that each move another set of levers. Each search begins with a lever that none before did."""
    order, seen = search.by_blame(aim.limits[0]), list[Setting]()
    own, last_resorts = [one for one in order if one.strength], [one for one in order if not one.strength]
    by_effect, yet_to_lead = search.by_effect(aim.limits[0]), last_resorts.copy()
    for _ in range(_MOST_SEARCHES):
        setting = search.find(order)
        if by_effect and not search.is_in_aim(setting):
            # What is most blamed may be the wrong sort of thing, as more HP is where a fight should be short and sharp.
            setting, by_effect = search.nearest([setting, search.find(by_effect)]), []
        if setting and not any(setting.keys() == other.keys() for other in seen):
            seen.append(setting)
            yield setting
        used = next((index for index, lever in enumerate(own) if lever.key in setting), 0)
        own = own[used + 1 :] + own[: used + 1]
        # One new hazard may do what many numbers at their ends barely can.
        is_strained = len(setting) > _FEW_CHANGES or not search.is_in_aim(setting)
        order = [yet_to_lead.pop(0), *own] if is_strained and yet_to_lead else own + last_resorts
