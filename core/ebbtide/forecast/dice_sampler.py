"""Rolling dice for many fights at once."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ebbtide.dice.expression import Dice

Numbers = NDArray[np.signedinteger[Any]]
Flags = NDArray[np.bool_]

# Dice with no more ways to fall than this are written out, so that a roll is one look-up.
_FEW_WAYS = 4_096


def below(generator: Generator, sizes: Numbers | int, count: int) -> Numbers:
    """Whole numbers from 0 up to each size. Several times quicker than `Generator.integers` with an array."""
    return (generator.random(count) * sizes).astype(np.intp)


def roll(generator: Generator, dice: Dice, count: int) -> Numbers:
    ways = _ways(dice)
    if ways is not None:
        return ways.take(below(generator, len(ways), count))
    totals = np.full(count, dice.constant, np.int64)
    for term in dice.terms:
        faces = generator.integers(1, term.sides, (count, term.count), np.int16, endpoint=True)
        if term.keep < term.count:
            faces.sort()
            faces = (faces if term.lowest else faces[:, ::-1])[:, term.skip : term.skip + term.keep]
        totals += term.factor * faces.sum(axis=1, dtype=np.int64)
    return totals.astype(np.int32)


class Cup:
    """Several dice expressions, so that each fight can roll a different one in the same call."""

    def __init__(self, dice: Sequence[Dice]) -> None:
        written = {one: ways for one in dice if (ways := _ways(one)) is not None}
        starts = dict(zip(written, np.cumsum([1, *map(len, written.values())]), strict=False))
        self._totals = np.concatenate([np.zeros(1, np.int32), *written.values()])
        self._starts = np.array([starts.get(one, 0) for one in dice], np.intp)
        self._sizes = np.array([len(written.get(one, "1")) for one in dice], np.intp)
        self._large = {
            large: np.array([one == large for one in dice]) for large in dict.fromkeys(dice) if large not in written
        }

    def roll(self, generator: Generator, which: Numbers) -> Numbers:
        totals = self._totals.take(self._starts.take(which) + below(generator, self._sizes.take(which), len(which)))
        for dice, holds in self._large.items():
            these = holds.take(which).nonzero()[0]
            totals[these] = roll(generator, dice, len(these))
        return totals


@lru_cache(maxsize=256)
def _ways(dice: Dice) -> Numbers | None:
    """The total of every way that the dice can fall, or None if there are too many."""
    if prod(dice.sides) > _FEW_WAYS:
        return None
    return np.array([dice.total(faces) for faces in product(*(range(1, size + 1) for size in dice.sides))], np.int32)
