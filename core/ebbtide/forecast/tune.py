"""Auto-tune: the smallest changes that bring an encounter's drain into its band.

One run tries every single change. From those it works out what they would do together, and the most promising are
then played on fresh dice. Only what that check finds is shown.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations, count, product
from math import ceil, prod

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.compiled import is_compiled
from ebbtide.forecast.drafts import Draft, as_drafted, storing
from ebbtide.forecast.progress import Watch, part_of, unwatched
from ebbtide.forecast.results import DEFEAT_LIMIT, FIGHTS, Band, Forecast
from ebbtide.forecast.run import forecast
from ebbtide.forecast.runner import dice_seed
from ebbtide.forecast.scenario import prepared_fight
from ebbtide.forecast.tactics import DEFAULT_STYLE, Habits
from ebbtide.forecast.tweaks import Change, dials, drafted
from ebbtide.model.fight import Level
from ebbtide.model.state import State
from ebbtide.moves.move import Call
from ebbtide.refusal import Refusal

MOST_PROPOSALS = 3
MOST_CHANGES = 3
_CHECKS, _CHECKED_AT_ONCE = 3, 5
# The turns that each run is sized to play, and the fewest fights of a draft in a trial and in a check.
_TURNS, _FEWEST_TRIED, _FEWEST_CHECKED = (400_000, 40, 300) if is_compiled() else (20_000, 10, 100)
_LEAST_ROUNDS = 8
# A combination aims this far inside the band, as a share of its width. Each change costs so much size.
_MARGIN, _EACH_CHANGE = 0.15, 0.15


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
        enemies = any(state.enemies.get(squad.enemy) != self.state.enemies[squad.enemy] for squad in before.squads)
        powers = any(state.powers.get(power.id) != self.state.powers[power.id] for _, power in proposal.draft.powers)
        if state.encounters.get(self.encounter) != before or enemies or powers:
            raise Refusal(f"{before.name} has changed since this was proposed. Run Auto-tune again.")
        return storing(state, proposal.draft)


class _Guess(Struct, frozen=True):
    """What some changes, each with its dial's key, should come to."""

    turns: tuple[tuple[str, Change], ...]
    drain: float
    risk: float

    @property
    def size(self) -> float:
        return sum(change.size + _EACH_CHANGE for _, change in self.turns)


def auto_tune(
    state: State,
    encounter_id: int,
    *,
    defeat_limit: float = DEFEAT_LIMIT,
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
    """A stalemate counts as a defeat. `now` is the encounter's forecast, if there is one; `found` hears of progress."""
    scenario = prepared_fight(state, encounter_id, style, habits, rested, level)
    encounter, runs = scenario.encounter, count(1)
    now = now or forecast(scenario, _FEWEST_CHECKED, seed)
    places = len(scenario.characters) + sum(one.count * state.enemies[one.enemy].actions for one in encounter.squads)
    fights = int(_TURNS / (places * now.mean_rounds))

    def play(drafts: list[Draft], fewest: int, rounds: int = 0) -> list[Forecast]:
        """Forecast each draft on the same dice. Any `rounds` is a lower round cap."""
        run, each = next(runs), min(FIGHTS, max(fewest, fights // len(drafts)))
        dice, paced = (
            dice_seed(None) if seed is None else seed * 100 + run,
            part_of(watch, 1 - 0.5 ** (run - 1), 0.5**run),
        )
        capped = replace(scenario, round_cap=min(scenario.round_cap, rounds or scenario.round_cap))
        return [
            forecast(as_drafted(capped, draft), each, dice, watch=part_of(paced, done / len(drafts), 1 / len(drafts)))
            for done, draft in enumerate(drafts)
        ]

    def miss(seen: Forecast) -> float:
        return _miss(seen.band, seen.mean_drain, seen.risk, defeat_limit)

    if not miss(now):
        return Tuning(state, encounter_id, now, True, ())
    found(Tuning(state, encounter_id, now, False, ()))
    harder = now.mean_drain < now.band.low and now.risk <= defeat_limit
    turns = [
        (dial.key, one) for dial in dials(state, encounter) if dial.key not in locked for one in dial.changes(harder)
    ]
    # A safe fight that is made easier stays safe, and its few long plays take time and add little drain.
    rounds = 0 if harder or now.risk > defeat_limit / 10 else max(_LEAST_ROUNDS, ceil(now.mean_rounds))
    tried = play([drafted(encounter, [change]) for _, change in turns], _FEWEST_TRIED, rounds) if turns else []
    tried = [replace(one, stalemate_rate=0) for one in tried] if rounds else tried
    guesses = list(_guesses(now, turns, tried))
    fitting, others, correction = list[Proposal](), list[Proposal](), 1.0
    for _ in range(_CHECKS):
        picked = _most_promising(guesses, now.band, defeat_limit, correction)
        if not picked:
            break
        drafts = [drafted(encounter, [change for _, change in guess.turns]) for guess in picked]
        checked = play(drafts, _FEWEST_CHECKED)
        for draft, seen in zip(drafts, checked, strict=True):
            (others if miss(seen) else fitting).append(Proposal(draft, seen, not miss(seen)))
        nearest = sorted((one for one in others if miss(one.forecast) < miss(now)), key=lambda one: miss(one.forecast))
        tuning = Tuning(state, encounter_id, now, False, tuple((fitting or nearest)[:MOST_PROPOSALS]))
        guesses = [guess for guess in guesses if guess not in picked]
        correction = sum(one.mean_drain for one in checked) / max(1e-9, sum(guess.drain for guess in picked))
        is_hopeful = any(not _miss(now.band, one.drain * correction, one.risk, defeat_limit) for one in guesses)
        if fitting or not is_hopeful:
            return tuning
        found(tuning)
    return tuning if others else Tuning(state, encounter_id, now, False, ())


def _miss(band: Band, drain: float, risk: float, limit: float) -> float:
    return abs(band.miss(drain)) + max(0, risk - limit)


def _guesses(now: Forecast, turns: Sequence[tuple[str, Change]], tried: Sequence[Forecast]) -> Iterator[_Guess]:
    """Changes that lessen something multiply, and those that add to it add."""

    def together(base: float, singles: Sequence[float]) -> float:
        lessened = base * prod(single / base for single in singles if single < base)
        return lessened + sum(single - base for single in singles if single > base)

    by_dial: dict[str, list[_Guess]] = {}
    for turn, seen in zip(turns, tried, strict=True):
        by_dial.setdefault(turn[0], []).append(_Guess((turn,), seen.mean_drain, seen.risk))
    for changes in range(1, MOST_CHANGES + 1):
        for singles in (one for ladders in combinations(by_dial.values(), changes) for one in product(*ladders)):
            touched = [part for single in singles for part in single.turns[0][1].touches]
            if len(touched) == len(set(touched)):
                drain = together(now.mean_drain, [single.drain for single in singles])
                risk = together(now.risk, [single.risk for single in singles])
                yield _Guess(tuple(single.turns[0] for single in singles), drain, risk)


def _most_promising(guesses: list[_Guess], band: Band, limit: float, correction: float) -> list[_Guess]:
    """The smallest that should fit, none only a variation or an extension of one before it; or else the nearest."""
    margin = _MARGIN * (band.high - band.low)
    inner = Band(band.low + margin * (band.low > 0), band.high - margin)

    def rank(guess: _Guess) -> tuple[float, float]:
        miss = round(_miss(inner, guess.drain * correction, guess.risk, limit), 2)
        # In a hopeless fight every change misses alike, and the largest is the one to try.
        return miss, -guess.size if guess.risk > 0.9 else guess.size

    picked: list[_Guess] = []
    for guess in sorted(guesses, key=rank):
        keys = {key for key, _ in guess.turns}
        if not any(
            keys == dict(other.turns).keys() or all(one in guess.turns for one in other.turns) for other in picked
        ):
            picked.append(guess)
            if len(picked) == _CHECKED_AT_ONCE:
                break
    return picked
