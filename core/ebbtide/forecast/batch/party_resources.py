"""What the party has left, in many fights at once: all that carries from one fight to the next."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from msgspec import Struct

from ebbtide.forecast.games import top_rank
from ebbtide.forecast.plan.arrays import Numbers
from ebbtide.forecast.plan.library import goods_of
from ebbtide.model.character import POOLS, Character, Resource
from ebbtide.model.library import powers_known
from ebbtide.model.names import one_named
from ebbtide.model.state import State
from ebbtide.rules.common.goods import STASH, holdings
from ebbtide.rules.powers.usage import usage_of


class Resources(Struct):
    """Each array is by character and fight; `pools` is by pool first. With Dwindle off, every rank is 0.

    Where all the fights begin alike, one column stands for them all.
    `uses` counts those gone of each limited power. `goods` are those that powers cost, with the stash as a last row.
    """

    hp: Numbers
    pools: Numbers
    armor_rank: Numbers
    class_rank: Numbers
    uses: dict[str, Numbers]
    goods: dict[str, Numbers]

    @classmethod
    def of(cls, state: State, characters: Sequence[Character], fights: int) -> Self:
        def ranks(resource: Resource) -> Numbers:
            return in_every([character.rank(resource, top_rank(state)) for character in characters], fights)

        pools = [in_every([one.tidal.pools[pool].now for one in characters], fights) for pool in POOLS]
        powers = [power for character in characters for power, _ in powers_known(state, character)]
        uses = {p.name: in_every([usage_of(one, p).times for one in characters], fights) for p in powers if p.uses}
        goods: dict[str, Numbers] = {}
        for good in (good for power in powers for good in goods_of(power)):
            purses = [holdings(state, holder) for holder in (*(one.id for one in characters), STASH)]
            counts = in_every([purse.get(one_named(good, purse) or good, 0) for purse in purses], fights)
            goods[good.casefold()] = counts
        hp = in_every([one.hp for one in characters], fights)
        return cls(hp, np.stack(pools), ranks("armor"), ranks("class"), uses, goods)


def in_every(values: Sequence[int] | Numbers, fights: int) -> Numbers:
    """A row for each value, and a column for each fight."""
    return np.repeat(np.array(values, np.int32)[:, None], fights, axis=1)


def maxima(characters: Sequence[Character]) -> Numbers:
    """By pool and character, shaped to stand beside `Resources.pools`."""
    return np.array([[[one.tidal.pools[pool].most] for one in characters] for pool in POOLS], np.int32)
