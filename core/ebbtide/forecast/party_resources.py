"""What the party has left, in many fights at once: all that carries from one fight to the next."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from msgspec import Struct

from ebbtide.forecast.dice_sampler import Numbers
from ebbtide.forecast.games import top_rank
from ebbtide.model.character import POOLS, Character, Resource
from ebbtide.model.state import State


class Tide(Struct):
    """Each array is by character and fight; `pools` is by pool first. With Dwindle off, every rank is 0."""

    hp: Numbers
    pools: Numbers
    armor_rank: Numbers
    class_rank: Numbers

    @classmethod
    def of(cls, state: State, characters: Sequence[Character], fights: int) -> Self:
        def ranks(resource: Resource) -> Numbers:
            return in_every([character.rank(resource, top_rank(state)) for character in characters], fights)

        pools = [in_every([one.tidal.pools[pool].now for one in characters], fights) for pool in POOLS]
        return cls(in_every([one.hp for one in characters], fights), np.stack(pools), ranks("armor"), ranks("class"))


def in_every(values: Sequence[int], fights: int) -> Numbers:
    """A row for each value, and a column for each fight."""
    return np.repeat(np.array(values, np.int32)[:, None], fights, axis=1)


def maxima(characters: Sequence[Character]) -> Numbers:
    """By pool and character, shaped to stand beside `Tide.pools`."""
    return np.array([[[one.tidal.pools[pool].most] for one in characters] for pool in POOLS], np.int32)
