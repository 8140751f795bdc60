"""Auto-tune: the smallest changes that bring an encounter's drain into its band."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from ebbtide.forecast.progress import Watch, part_of, unwatched
from ebbtide.forecast.results import Forecast
from ebbtide.forecast.run import FIGHTS, forecast_encounter
from ebbtide.forecast.tactics import DEFAULT_STYLE
from ebbtide.forecast.tweaks import Draft, ladders, storing, with_draft
from ebbtide.model.fight import Level
from ebbtide.model.state import State
from ebbtide.moves.move import Call
from ebbtide.refusal import Refusal

MOST_PROPOSALS = 3
MOST_CHANGES = 3
_TRIAL_FIGHTS = 1_500
# A trial that misses by less than this may be a fit that the dice hid, so it is played in full.
_NEAR = 0.005
# How many trials a search usually takes; it only paces the progress bar.
_USUAL_TRIALS = 25


class Proposal(Struct, frozen=True):
    draft: Draft
    forecast: Forecast
    fits: bool


class Tuning(Struct, frozen=True):
    """With no proposal that `fits`, the proposals are the nearest that were found. With `fits` here, there are none."""

    state: State
    encounter: int
    forecast: Forecast
    fits: bool
    proposals: tuple[Proposal, ...]

    def applying(self, proposal: Proposal, state: State) -> Call:
        """The move that stores a proposal. Refuses if what it was worked out from has changed."""
        before = self.state.encounters[self.encounter]
        if state.encounters.get(self.encounter) != before or any(
            state.enemies.get(squad.enemy) != self.state.enemies[squad.enemy] for squad in before.squads
        ):
            raise Refusal(f"{before.name} has changed since this was proposed. Run Auto-tune again.")
        return storing(state, proposal.draft)


def auto_tune(
    state: State,
    encounter_id: int,
    *,
    defeat_limit: float = 0.05,
    seed: int | None = None,
    style: str = DEFAULT_STYLE,
    rested: bool = False,
    level: Level | None = None,
    watch: Watch = unwatched,
) -> Tuning:
    """Each proposal is one change, or up to three where one is not enough. A stalemate counts as a defeat."""
    trials = 0

    def play(state: State, fights: int) -> Forecast:
        nonlocal trials
        trials += 1
        paced = part_of(watch, trials / (trials + _USUAL_TRIALS), 0)
        return forecast_encounter(
            state, encounter_id, fights=fights, seed=seed, style=style, rested=rested, level=level, watch=paced
        )

    def miss(forecast: Forecast) -> float:
        return abs(forecast.band.miss(forecast.mean_drain)) + max(0, _risk(forecast) - defeat_limit)

    def in_full(draft: Draft) -> Proposal:
        forecast = play(with_draft(state, draft), FIGHTS)
        return Proposal(draft, forecast, not miss(forecast))

    def trial(draft: Draft) -> Proposal:
        forecast = play(with_draft(state, draft), _TRIAL_FIGHTS)
        return in_full(draft) if miss(forecast) < _NEAR else Proposal(draft, forecast, fits=False)

    now = play(state, FIGHTS)
    if not miss(now):
        return Tuning(state, encounter_id, now, True, ())
    base = Proposal(Draft(state.encounters[encounter_id]), now, fits=False)
    found: list[Proposal] = []
    for _ in range(MOST_CHANGES):
        bests = sorted(_climb(state, base, defeat_limit, trial, miss), key=lambda one: miss(one.forecast))
        found += bests
        if not bests or bests[0].fits:
            break
        base = bests[0]
    nearest = sorted(found, key=lambda one: miss(one.forecast))[:MOST_PROPOSALS]
    proposals = [one for one in found if one.fits] or [
        one if one.forecast.fights == FIGHTS else in_full(one.draft) for one in nearest
    ]
    proposals = [one for one in proposals if one.fits] or [one for one in proposals if miss(one.forecast) < miss(now)]
    # Among those that fit, the fight that stays nearest its length has changed least.
    proposals.sort(key=lambda one: (miss(one.forecast), abs(one.forecast.mean_rounds - now.mean_rounds)))
    return Tuning(state, encounter_id, now, False, _varied(proposals))


def _varied(proposals: list[Proposal]) -> tuple[Proposal, ...]:
    """The best of each kind of change comes before the second best of any."""
    kinds = [{dial.split()[0] for dial in one.draft.turned} for one in proposals]
    ranked = sorted(range(len(proposals)), key=lambda index: kinds[:index].count(kinds[index]))
    return tuple(proposals[index] for index in ranked[:MOST_PROPOSALS])


def _risk(forecast: Forecast) -> float:
    return forecast.defeat_rate + forecast.stalemate_rate


def _climb(
    state: State, base: Proposal, limit: float, trial: Callable[[Draft], Proposal], miss: Callable[[Forecast], float]
) -> Iterator[Proposal]:
    """The best rung of each ladder: the first that fits, or else the nearest before it goes too far."""

    def too_easy(forecast: Forecast) -> bool:
        return forecast.mean_drain < forecast.band.low and _risk(forecast) <= limit

    harder = too_easy(base.forecast)
    for ladder in ladders(state, base.draft, harder):
        tried: list[Proposal] = []
        for draft in ladder:
            tried.append(trial(draft))
            if tried[-1].fits or too_easy(tried[-1].forecast) != harder:
                break
        if tried:
            # In a hopeless fight every rung misses alike, and the largest change is the one to build on.
            yield min(reversed(tried), key=lambda one: (not one.fits, miss(one.forecast)))
