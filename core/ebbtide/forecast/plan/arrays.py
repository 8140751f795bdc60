"""The array types, and dice written out so that a roll is one look-up."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import lcm, prod
from random import Random
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ebbtide.dice.expression import Dice
from ebbtide.forecast.plan.vocabulary import check_dice

Numbers = NDArray[Any]
Flags = NDArray[Any]
# Some places in a flat array, or a whole row of it.
Cells = Numbers | slice

# More than anyone's HP, and small enough that critical, vulnerable and stacked damage stay within 32 bits.
MOST_ROLLED = 20_000_000
_FEW_WAYS = 8_000


def numbers(values: Iterable[int]) -> Numbers:
    return np.array(list(values), np.int32)


def flags(values: Iterable[bool]) -> Flags:
    return np.array(list(values), np.bool_)


def constant(value: int, kind: type = np.int8) -> Numbers:
    """Beside an array of the same type, NumPy takes half as long over this as over an `int`."""
    return np.array(value, kind)


def as_slice(rows: Numbers) -> Cells:
    """Where they follow one another, since a slice copies nothing."""
    return slice(int(rows[0]), int(rows[-1]) + 1) if len(rows) and rows[-1] - rows[0] < len(rows) else rows


class Cup:
    """Several dice expressions, so that each fight can roll a different one in the same call.

    Those with too many ways to fall, or that may be thrown again, are `large`, and are rolled die by die.
    """

    def __init__(self, dice: Sequence[Dice]) -> None:
        self.dice = tuple(dice)
        kinds = dict.fromkeys(dice)
        written = {one: ways for one in kinds if (ways := _ways(one)) is not None}
        # Where few enough, each is written out several times over, so that all have one `size`.
        size = lcm(*map(len, written.values()))
        self.size = size if size <= _FEW_WAYS else 0
        if self.size:
            written = {one: np.tile(ways, size // len(ways)) for one, ways in written.items()}
        starts = dict(zip(written, np.cumsum([1, *map(len, written.values())]), strict=False))
        self.is_uniform = len(kinds) == 1
        self.totals = np.concatenate([np.zeros(1, np.int32), *written.values()])
        self.starts = np.array([starts.get(one, 0) for one in dice], np.int64)
        self.sizes = np.array([len(written.get(one, "1")) for one in dice], np.int64)
        self.large = {large: flags(one == large for one in dice) for large in kinds if large not in written}


@lru_cache(maxsize=256)
def cup_of(*dice: Dice) -> Cup:
    return Cup(dice)


def faces_of(dice: Dice, way: int) -> list[int]:
    """The faces of one of the written-out ways."""
    faces = []
    for size in reversed(dice.sides):
        way, face = divmod(way, size)
        faces.append(face + 1)
    return faces[::-1]


@lru_cache(maxsize=512)
def rough_mean(dice: Dice) -> float:
    """Exact where the dice are few, and otherwise that of some fixed rolls. It is only for choosing between attacks."""
    if (ways := _ways(dice)) is not None:
        return float(ways.mean())
    generator = Random(0)
    return fmean(dice.total(dice.roll(generator)) for _ in range(1 + 2_000 // len(dice.sides)))


@lru_cache(maxsize=512)
def _ways(dice: Dice) -> Numbers | None:
    check_dice(dice)
    if not dice.has_fixed_faces or prod(dice.sides) > _FEW_WAYS:
        return None
    totals = [dice.total(faces) for faces in product(*(range(1, size + 1) for size in dice.sides))]
    return np.clip(totals, -MOST_ROLLED, MOST_ROLLED).astype(np.int32)
