"""Whether something is bought: by the style, or by a habit that was learned from the table."""

import numpy as np

from ebbtide.forecast.batch.fights import NONE, Fights
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.tactics import Habit, Price

# After so many chances, a character's own habit counts for as much as the style does.
EVEN_AT = 2
# Each fight takes one of so many likely values for a habit, so that what is not yet known widens the forecast.
_GUESSES = 512
_SCALE = 1 << 20


def is_learned(fights: Fights, word: str) -> bool:
    return word in fights.plan.tactics.learned


def decide(fights: Fights, word: str, cell: Numbers, by_style: Flags, able: Flags | bool) -> Flags:
    """Where they take it. A habit takes it wherever they are `able`, and keeps no points back."""
    if not is_learned(fights, word):
        return by_style
    weight, rate = _habit(fights, word)
    luck = fights.dice.below(_SCALE, len(cell))
    return np.where(luck < weight.take(fights.who(cell)), (luck < rate.take(cell)) & able, by_style)


def buy(fights: Fights, price: Price, cell: Numbers, wanted: Flags | bool, allowed: Flags | bool = True) -> Numbers:
    """Pay where it is allowed, wanted and affordable. Returns the indexes of those cells."""
    spare = fights.spare[price.pool]
    points = spare.take(cell)
    if price.is_learned:
        by_style = (points >= price.spare) & wanted & allowed
        paid = decide(fights, price.word, cell, by_style, can_afford(fights, price, cell) & allowed).nonzero()[0]
    elif wanted is False or allowed is False:
        return NONE
    else:
        pays = points >= fights.asks[price]
        if wanted is not True:
            pays &= wanted
        if allowed is not True:
            pays &= allowed
        paid = pays.nonzero()[0]
    if len(paid):
        spare[cell.take(paid)] = points.take(paid) - price.cost
    return paid


def offer(fights: Fights, price: Price, cell: Numbers, wanted: Flags | bool, allowed: Flags | bool = True) -> Numbers:
    """As `buy`, for what a move offers."""
    if not fights.diary:
        return buy(fights, price, cell, wanted, allowed)
    asked = can_afford(fights, price, cell) & allowed
    paid = buy(fights, price, cell, wanted, allowed)
    fights.diary.offers(cell, price.word, asked, paid)
    return paid


def can_afford(fights: Fights, price: Price, cell: Numbers) -> Flags:
    return fights.points(price.pool, cell) >= price.cost


def _habit(fights: Fights, word: str) -> tuple[Numbers, Numbers]:
    """How far each character goes by habit, and by cell, that much of the chance that they take it."""
    if word not in fights.habits:
        habits = [fights.plan.tactics.habits.get((one.id, word), Habit()) for one in fights.plan.lineup.characters]
        weight = np.array([_SCALE * one.chances // (one.chances + EVEN_AT) for one in habits])
        generator = fights.dice.generator
        guesses = np.array([generator.beta(o.taken + 0.1, o.chances - o.taken + 0.1, _GUESSES) for o in habits])
        rate = (guesses * weight[:, None]).astype(np.int32).take(np.arange(fights.count) % _GUESSES, axis=1)
        fights.habits[word] = weight, rate.ravel()
    return fights.habits[word]
