"""Sizing an enemy from another game for this party: its HP and damage, by one factor that the forecast finds."""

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

DEFEAT_LIMIT = 0.05
_TRIED_FIGHTS, _CHECKED_FIGHTS, _TRIALS = 300, 2_000, 9
_LEAST_FACTOR, _MOST_FACTOR = 1 / 32, 32
_DICE = (12, 10, 8, 6, 4, 2)


class Sized(Struct, frozen=True):
    """An enemy, and the forecast of a fight with some of it."""

    enemy: Enemy
    forecast: Forecast

    @property
    def is_deadly(self) -> bool:
        return self.forecast.defeat_rate + self.forecast.stalemate_rate > DEFEAT_LIMIT

    @property
    def miss(self) -> float:
        """How far the drain is outside its band. A deadly fight is further than any."""
        return self.is_deadly + abs(self.forecast.band.miss(self.forecast.mean_drain))


def usual_count(state: State, enemy: Enemy) -> int:
    """Guess how many are met at once: so many that they act about half as often as the party."""
    return 1 if enemy.role in ("boss", "swarm") else max(1, (len(state.present) + 1) // 2 // enemy.actions)


def sized_for_party(
    state: State, enemy: Enemy, count: int, seed: int = 1, watch: Watch = unwatched
) -> tuple[Sized, Sized | None]:
    """Return the enemy as it is, and the size of it that comes nearest the band, if that is nearer."""
    key = state.last_id + 1
    encounter = Encounter(key, enemy.name, (Squad(enemy.id, count),))

    def forecast(one: Enemy, fights: int, step: int) -> Sized:
        trial = replace(state, enemies=state.enemies | {one.id: one}, encounters={key: encounter}, last_id=key)
        paced = part_of(watch, step / (_TRIALS + 2), 1 / (_TRIALS + 2))
        dice = seed + (fights == _CHECKED_FIGHTS)
        return Sized(one, forecast_encounter(trial, key, fights=fights, seed=dice, rested=True, watch=paced))

    now = forecast(enemy, _CHECKED_FIGHTS, 0)
    if not now.miss:
        return now, None
    low, high, factor, tried = _LEAST_FACTOR, float(_MOST_FACTOR), 1.0, [now]
    middle = (now.forecast.band.low + now.forecast.band.high) / 2
    for step in range(1, _TRIALS + 1):
        is_hard = tried[-1].is_deadly or tried[-1].forecast.mean_drain > middle
        low, high = (low, factor) if is_hard else (factor, high)
        factor = sqrt(low * high)
        tried.append(forecast(scaled(enemy, factor), _TRIED_FIGHTS, step))
    best = min(tried, key=lambda one: (one.miss, abs(one.forecast.mean_drain - middle)))
    checked = forecast(best.enemy, _CHECKED_FIGHTS, _TRIALS + 1)
    return now, checked if checked.miss < now.miss and checked.enemy != enemy else None


def scaled(enemy: Enemy, factor: float) -> Enemy:
    """Multiply its HP, and the average damage of each attack."""
    attacks = tuple(replace(one, damage=_scaled_damage(one.damage, factor)) for one in enemy.attacks)
    return replace(enemy, hp=min(limits.NUMBER, max(1, round(enemy.hp * factor))), attacks=attacks)


def _scaled_damage(damage: str, factor: float) -> str:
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
