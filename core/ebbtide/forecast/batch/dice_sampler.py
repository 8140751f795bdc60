"""Rolling dice for many fights at once."""

import numpy as np
from numpy.random import Generator

from ebbtide.dice.expression import Dice
from ebbtide.dice.terms import EXPLOSIONS, Term
from ebbtide.forecast.batch.diary import Diary
from ebbtide.forecast.plan.arrays import MOST_ROLLED, Cup, Flags, Numbers, cup_of, faces_of

_BITS = 32
# Fewer numbers than this come out of a supply that is drawn ahead.
_FEW = 1_500
# Dividing leaves the last number a little short: up to this size, by under 4 in a million of all draws.
_DIVIDED_UP_TO = 16_384


class Sampler:
    """Each roll is for some cells, so that the `diary` can note its faces."""

    def __init__(self, generator: Generator, diary: Diary | None = None) -> None:
        self.generator, self.diary = generator, diary
        self._ready: dict[int, Numbers] = {}

    def below(self, sizes: Numbers | int, count: int) -> Numbers:
        """Whole numbers from 0 up to each size. Several times quicker than `Generator.integers`."""
        if not isinstance(sizes, int) or count >= _FEW:
            return self._draw(sizes, count)
        ready = self._ready.get(sizes)
        if ready is None or len(ready) < count:
            ready = self._draw(sizes, 4 * _FEW)
        self._ready[sizes] = ready[count:]
        return ready[:count]

    def _draw(self, sizes: Numbers | int, count: int) -> Numbers:
        bits = self.generator.bit_generator.random_raw(count // 2 + 1).view(np.uint32)[:count]
        if isinstance(sizes, int) and 1 < sizes <= _DIVIDED_UP_TO:
            bits //= -(-(1 << _BITS) // sizes)
            return bits.astype(np.intp)
        picks: Numbers = bits.astype(np.int64)
        picks *= sizes
        picks >>= _BITS
        return picks

    def die(self, sides: Numbers | int, cell: Numbers) -> Numbers:
        """Faces counted from 0."""
        faces = self.below(sides, len(cell))
        if self.diary:
            self.diary.faces(cell, lambda index: [int(faces[index]) + 1])
        return faces

    def roll(self, dice: Dice, cell: Numbers) -> Numbers:
        return self.pour(cup_of(dice), None, cell)

    def pour(self, cup: Cup, which: Numbers | None, cell: Numbers) -> Numbers:
        """Roll one of the cup's expressions for each cell. `which` may be left out where they are all the same."""
        if cup.is_uniform:
            dice = cup.dice[0]
            if cup.large:
                return self._die_by_die(dice, cell)
            if not dice.terms:
                return np.full(len(cell), cup.totals[1])
            ways = self.below(len(cup.totals) - 1, len(cell))
            if self.diary:
                self.diary.faces(cell, lambda index: faces_of(dice, int(ways[index])))
            return cup.totals[1:].take(ways)
        assert which is not None
        ways = self.below(cup.size or cup.sizes.take(which), len(cell))
        if self.diary:
            rolled = cup.dice
            self.diary.faces(
                cell, lambda i: [] if rolled[which[i]] in cup.large else faces_of(rolled[which[i]], int(ways[i]))
            )
        ways += cup.starts.take(which)
        totals = cup.totals.take(ways)
        for dice, holds in cup.large.items():
            these = holds.take(which).nonzero()[0]
            totals[these] = self._die_by_die(dice, cell.take(these))
        return totals

    def _die_by_die(self, dice: Dice, cell: Numbers) -> Numbers:
        return self._sum(dice, cell).clip(-MOST_ROLLED, MOST_ROLLED).astype(np.int32)

    def _sum(self, dice: Dice, cell: Numbers) -> Numbers:
        totals = np.full(len(cell), dice.constant, np.int64)
        for term in dice.terms:
            value = self._term(term, cell) if isinstance(term, Term) else self._sum(term.dice, cell) // term.divisor
            totals += term.factor * value
        return totals

    def _term(self, term: Term, cell: Numbers) -> Numbers:
        """Each of `throws` has a face for every die, or 0 where that die was not thrown again."""

        def throw(wanted: Flags) -> Numbers:
            throws.append(np.zeros_like(values))
            throws[-1][wanted] = self.generator.integers(1, term.sides + 1, np.count_nonzero(wanted), np.int16)
            return throws[-1]

        faces = term.faces
        first = values = self.generator.integers(faces.start, faces.stop, (len(cell), term.count), np.int16)
        throws: list[Numbers] = []
        if term.rerolls:
            again = (values >= term.rerolls.start) & (values < term.rerolls.stop)
            values = np.where(again, throw(again), values)
        latest = values
        for _ in range(EXPLOSIONS * term.explodes):
            if not (again := latest == term.sides).any():
                break
            values = values + (latest := throw(again))
        if self.diary:
            self.diary.faces(
                cell,
                lambda i: [*first[i].tolist(), *(int(t[i, n]) for n in range(term.count) for t in throws if t[i, n])],
            )
        if term.floor:
            values = np.maximum(values, term.floor)
        if term.keep < term.count:
            values = np.sort(values)
            values = (values if term.lowest else values[:, ::-1])[:, term.skip : term.skip + term.keep]
        if term.successes is not None:
            values = (values >= term.successes.start) & (values < term.successes.stop)
        totals: Numbers = values.sum(axis=1, dtype=np.int64)
        return totals
