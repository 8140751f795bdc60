"""Sizing an enemy from another game for this party: its HP and damage, by factors that the forecast finds."""

from collections.abc import Callable
from itertools import count as count_from
from math import sqrt

from msgspec import Struct
from msgspec.structs import replace

from ebbtide import limits
from ebbtide.dice.expression import Dice
from ebbtide.dice.notation import parse_dice
from ebbtide.dice.terms import Term
from ebbtide.forecast.progress import Watch, part_of, unwatched
from ebbtide.forecast.results import Forecast
from ebbtide.forecast.run import forecast_encounter
from ebbtide.model.encounter import Encounter, Squad
from ebbtide.model.enemy import Enemy
from ebbtide.model.state import State

_TRIED_FIGHTS, _CHECKED_FIGHTS, _TRIALS = 300, 1_000, 7
# An enemy that kills before it drains must hit softer for its size, and last longer.
_DAMAGE_SHARES = (1, 0.5, 0.25)
_DICE = (12, 10, 8, 6, 4, 2)


class Sized(Struct, frozen=True):
    """An enemy, and the forecast of a fight with some of it."""

    enemy: Enemy
    forecast: Forecast

    @property
    def miss(self) -> float:
        """How far the drain is outside its band. A deadly fight is further than any."""
        return self.forecast.is_deadly() + abs(self.forecast.band.miss(self.forecast.mean_drain))


def usual_count(state: State, enemy: Enemy) -> int:
    """Guess how many are met at once: so many that they act about half as often as the party."""
    return 1 if enemy.role in ("boss", "swarm") else max(1, (len(state.present) + 1) // 2 // enemy.actions)


def sized_for_party(
    state: State, enemy: Enemy, count: int, seed: int = 1, watch: Watch = unwatched
) -> tuple[Sized, Sized | None]:
    """Return the enemy as it is, and the size of it that comes nearest the band, if that is nearer."""
    key = state.last_id + 1
    encounter = Encounter(key, enemy.name, (Squad(enemy.id, count),))

    runs = count_from(0)

    def forecast(one: Enemy, fights: int) -> Sized:
        trial = replace(state, enemies=state.enemies | {one.id: one}, encounters={key: encounter}, last_id=key)
        done = 1 - 0.85 ** next(runs)
        paced, dice = part_of(watch, done, 0.15 * (1 - done)), seed + (fights == _CHECKED_FIGHTS)
        return Sized(one, forecast_encounter(trial, key, fights=fights, seed=dice, rested=True, watch=paced))

    best = now = forecast(enemy, _CHECKED_FIGHTS)
    factor = 1.0
    for share in _DAMAGE_SHARES:
        if best.miss:
            found, factor = _search(enemy, factor, share, lambda one: forecast(one, _TRIED_FIGHTS))
            best = min(best, forecast(found, _CHECKED_FIGHTS), key=lambda one: one.miss)
    return now, None if best.enemy == enemy else best


def _search(enemy: Enemy, factor: float, share: float, play: Callable[[Enemy], Sized]) -> tuple[Enemy, float]:
    """Double or halve the factor until the band's middle is passed, then close in. Return the best, and its factor."""
    low = high = 0.0
    tried: list[tuple[float, Enemy, float]] = []
    for _ in range(_TRIALS):
        sized = play(scaled(enemy, factor, factor * share))
        band = sized.forecast.band
        off = sized.forecast.mean_drain - (band.low + band.high) / 2
        tried.append((sized.forecast.is_deadly() + abs(off), sized.enemy, factor))
        if tried[-1][0] < (band.high - band.low) / 4:
            break
        low, high = (low, factor) if sized.forecast.is_deadly() or off > 0 else (factor, high)
        factor = sqrt(low * high) or 2 * low or high / 2
    return min(tried, key=lambda one: one[0])[1:]


def scaled(enemy: Enemy, hp: float, damage: float) -> Enemy:
    """Multiply its HP by one factor, and the average damage of each attack by another."""
    attacks = tuple(replace(one, damage=_scaled_damage(one.damage, damage)) for one in enemy.attacks)
    return replace(enemy, hp=min(limits.NUMBER, max(1, round(enemy.hp * hp))), attacks=attacks)


def _scaled_damage(damage: str, factor: float) -> str:
    if factor == 1:
        return damage
    parts = parse_dice(damage).parts()
    return " + ".join(f"{_scaled_dice(dice, factor)} {kind}".strip() for dice, kind in parts)


def _scaled_dice(dice: Dice, factor: float) -> str:
    """Keep the size of die where it fits, with as many as fit, and make up the rest with a bonus."""
    mean = min(max(1, (dice.least + dice.most) / 2 * factor), limits.DICE)
    own = max((term.sides for term in dice.terms if isinstance(term, Term)), default=0)
    sides = next((one for one in (own, *_DICE) if 1 < one <= own and (one + 1) / 2 <= mean), 0)
    if not sides:
        return str(round(mean))
    share = 1 - max(0, dice.constant) / max(1, (dice.least + dice.most) / 2)
    count = max(1, min(int(mean * share / ((sides + 1) / 2) + 0.01), 100))
    bonus = round(mean - count * (sides + 1) / 2)
    return f"{count}d{sides}" + f"+{bonus}" * (bonus > 0)
