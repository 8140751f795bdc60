"""A power in use: by whom, on whom, and how it reached them."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct

from ebbtide.forecast.plan.arrays import Cup, Flags, Numbers
from ebbtide.forecast.plan.library import Casting

# Readied dice, each with the time at which each attacker had them readied, or 0.
Extra = list[tuple[Cup, Numbers]]


class Use(Struct, gc=False):
    """`cell` is the owners, each of whom has a target, and `whom` is the targets' cells.

    In a crowd, `of` indexes the owner of each target. Otherwise there is one target for each owner.
    `amounts` are by owner, for the `steps` that are being taken. `drained` is by fight, and the rest is by target.
    """

    casting: Casting
    cell: Numbers
    at: Numbers
    whom: Numbers
    of: Numbers | None = None
    critical: Flags | None = None
    pierces: Flags | bool = False
    extra: Extra = []
    halved: Flags | None = None
    steps: Sequence[int] = ()
    amounts: dict[int, Numbers] = {}
    drained: Numbers | None = None

    def __len__(self) -> int:
        return len(self.whom)

    def spread(self, by_owner: Numbers) -> Numbers:
        """The same by target."""
        return by_owner if self.of is None else by_owner.take(self.of)

    def where(self, kept: Flags) -> "Use":
        """With only some of the targets, and the owners who still have one."""
        these = kept.nonzero()[0]
        if len(these) == len(kept):
            return self
        if self.of is None:
            return self._part(these, these, None)
        return self._part(these, *renumbered(len(self.cell), self.of.take(these)))

    def in_waves(self) -> Iterator["Use"]:
        """With one target for each owner at most."""
        if self.of is None:
            return iter([self])
        return (self._part(these, self.of.take(these), None) for these in waves(self.of))

    def on_owners(self) -> "Use":
        return Use(self.casting, self.cell, self.at, self.cell, amounts=self.amounts, drained=self.drained)

    def _part(self, these: Numbers, owners: Numbers, of: Numbers | None) -> "Use":
        return Use(
            self.casting,
            self.cell.take(owners),
            self.at.take(owners),
            self.whom.take(these),
            of,
            None if self.critical is None else self.critical.take(these),
            self.pierces if isinstance(self.pierces, bool) else self.pierces.take(these),
            [(cup, when.take(these)) for cup, when in self.extra],
            None if self.halved is None else self.halved.take(these),
            self.steps,
            {index: amount.take(owners) for index, amount in self.amounts.items()},
            self.drained,
        )


def on_crowd(casting: Casting, cell: Numbers, at: Numbers, whom: Numbers, of: Numbers) -> Use:
    """Without the owners who have no target."""
    owners, of = renumbered(len(cell), of)
    if len(owners) < len(cell):
        cell, at = cell.take(owners), at.take(owners)
    return Use(casting, cell, at, whom, of)


def renumbered(owners: int, of: Numbers) -> tuple[Numbers, Numbers]:
    """The indexes of the owners who have a target, and `of` with those owners numbered afresh."""
    has_one = np.zeros(owners, np.bool_)
    has_one[of] = True
    these = has_one.nonzero()[0]
    if len(these) == owners:
        return these, of
    numbers = np.empty(owners, np.intp)
    numbers[these] = np.arange(len(these))
    return these, numbers.take(of)


def waves(at: Numbers) -> Iterator[Numbers]:
    """Indexes into a crowd: the first of each fight, then the second, and so on."""
    order = at.argsort(kind="stable")
    fights = at.take(order)
    follows = np.concatenate([[False], fights[1:] == fights[:-1], [False]])
    these = (~follows[: len(at)]).nonzero()[0]
    while len(these):
        yield order.take(these)
        these += 1
        these = these.compress(follows.take(these))


def joined(arrays: Sequence[Numbers]) -> Numbers:
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)


def by_owner(uses: Sequence[Use], values: Sequence[int], kind: type) -> Numbers:
    """A value for each use, to stand beside their owners when those are `joined`."""
    return np.array(values, kind).repeat([len(use.cell) for use in uses])
