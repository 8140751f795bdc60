"""All that changes in the fights, and how they end."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Literal

import numpy as np
from numpy.random import Generator

from ebbtide.forecast.batch.diary import Diary
from ebbtide.forecast.batch.dice_sampler import Sampler
from ebbtide.forecast.batch.party_resources import Resources
from ebbtide.forecast.batch.turn_order import TurnOrder
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.plan.combatant_arrays import Plan, Source
from ebbtide.forecast.plan.library import Casting, Mark
from ebbtide.forecast.plan.lineup import Summons
from ebbtide.model.character import POOLS
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Foe
from ebbtide.model.power import Power, When

# Cell 0 is a character's, and so never a target.
NO_TARGET = 0
NO_ONE = -1
_WHO_BITS = 9
NONE = np.zeros(0, np.intp)


class Crowded(Exception):
    """More were summoned than the plan has room for."""

    def __init__(self, summons: Summons) -> None:
        self.summons = summons


class Fights:
    """`hp_percent` and `accuracy` are the difficulty of each fight. `spare` is the points above the style's floor.

    What is kept in a dictionary has an array only once something needs one. The `clock` says what came after what.
    """

    def __init__(
        self,
        plan: Plan,
        party: Resources,
        hp_percent: Numbers,
        accuracy: Numbers,
        generator: Generator,
        diary: Diary | None = None,
    ) -> None:
        self.plan, self.diary, self.dice = plan, diary, Sampler(generator, diary)
        self.count = count = len(hp_percent)
        self.party_cells = plan.party * count
        self.round, self.clock = plan.lineup.round, 1
        self.arms = plan.arms_in(self.round)
        self.order = TurnOrder(plan, self.dice, count)
        self.rounds = np.zeros(count, np.int32)
        self.over = np.zeros(count, np.bool_)
        self.target = np.zeros(count, np.intp)

        self.hp, self.max_hp = self.blank(), self.blank()
        self.numbers = {name: values.repeat(count) for name, values in plan.numbers.items()}
        self._scale(party, hp_percent, accuracy)
        is_small = self.max_hp.max() < 1 << 22
        self._key: type = np.uint32 if is_small else np.uint64
        self._fallen = 1 << (31 if is_small else 40)
        self.spare = [self._by_cell(points) for points in party.pools - plan.floors[:, :, None]]
        self.restored = np.zeros((len(POOLS), self.party_cells), np.int32)
        self.armor_rank, self.class_rank = self._by_cell(party.armor_rank), self._by_cell(party.class_rank)
        self.goods = {good: self._by_cell(counts) for good, counts in party.goods.items()}
        self.mends_below = plan.mends_below[: plan.party].repeat(count)
        self.surged = np.zeros(self.party_cells, np.bool_)
        # Each fight's standing characters are the first `upright` in its column, oldest first.
        self.upright = np.full(count, plan.party, np.intp)
        self.standing = np.arange(self.party_cells)
        self.anyone_fell = False

        # Conditions: their stacks, when they were given and when they end, and their order where an aura holds them.
        self.stacks: dict[Mark, Numbers] = defaultdict(self.blank)
        self.given: dict[Mark, Numbers] = defaultdict(self.blank)
        self.ends: dict[Mark, Numbers] = defaultdict(self.blank)
        self.held: dict[Mark, Numbers] = defaultdict(self.blank)
        self.alarms: dict[tuple[int, bool], dict[Mark, Flags]] = defaultdict(dict)
        # What waits for a roll, by its kind; and by its word and dice, the extra damage with its target and time.
        self.waiting: dict[str, Numbers] = defaultdict(self.blank)
        self.readied: dict[tuple[str, str, int], tuple[Numbers, Numbers]] = {}

        # Powers, by name.
        self.uses: dict[str, Numbers] = defaultdict(self.blank)
        for name, times in party.uses.items():
            self.uses[name][: self.party_cells] = self._by_cell(times)
        self.spent: dict[str, Numbers] = defaultdict(self.blank)
        self.cast_once: dict[Casting, Numbers] = defaultdict(self.blank)
        self.acted = self.blank()
        self.summoned: dict[Summons, Numbers] = defaultdict(lambda: np.zeros(count, np.intp))

        # Triggers. `lately` has the time at which something last befell each cell, to set beside `move_began`.
        self.events: list[tuple[When, Numbers, Numbers]] = []
        self.muted = False
        self.stirred = np.zeros(count, np.bool_)
        self.any_stirred = False
        self.lately: dict[str, Numbers] = defaultdict(self.blank)
        self.move_began = np.ones(count, np.int32)
        self.line = self.blank()
        self.struck_by = np.zeros(len(self.hp), np.intp)

        # Where the fights are of different drafts of the encounter: a power's field by cell, and the rest by fight.
        self.tuned: dict[tuple[str, str], Numbers] = {}
        self.last_arrival: Numbers | int = plan.last_arrival
        self.hazard_is_on: dict[int, Flags] = {}

        # For the reasons why.
        self.damage_by: Counter[Source] = Counter()
        self.drain_by: Counter[Source] = Counter()
        self.fell_in = np.zeros(self.party_cells, np.int32)
        self.reached: dict[Source, Numbers] = defaultdict(lambda: np.zeros(count, np.int32))
        # By cell, whether a character may have a power to use in this round; and the castings that anyone may.
        self.may_cast = np.zeros(self.party_cells, np.bool_)
        self.castable: set[Casting] = set()
        self.habits: dict[str, tuple[Numbers, Numbers]] = {}

    def blank(self) -> Numbers:
        """A number for each cell. The last row belongs to the seats of those who left, and never has HP."""
        return np.zeros((self.plan.size + 1) * self.count, np.int32)

    def rows(self, flat: Numbers) -> Numbers:
        """A view by fighter and fight."""
        return flat.reshape(-1, self.count)

    def who(self, cell: Numbers) -> Numbers:
        return cell // self.count

    def at(self, cell: Numbers) -> Numbers:
        # Several times quicker than `%`.
        at: Numbers = cell - cell // self.count * self.count
        return at

    def now(self) -> int:
        self.clock += 1
        return self.clock

    def number(self, name: str, cell: Numbers) -> Numbers | int:
        return self.numbers[name].take(cell) if name in self.numbers else 0

    def of_power(self, power: Power, field: Literal["recharge", "percent"], cell: Numbers) -> Numbers | int:
        tuned = self.tuned.get((power.name, field))
        return int(getattr(power, field)) if tuned is None else tuned.take(cell)

    def points(self, pool: int, cell: Numbers) -> Numbers:
        points: Numbers = self.spare[pool].take(cell) + self.plan.floors[pool].take(cell // self.count)
        return points

    def begin_move(self, cell: Numbers, move: str, pick: str = "") -> None:
        """A new line, by these fighters."""
        if self.lately:
            self.move_began[self.at(cell)] = self.now()
        if self.diary:
            self.diary.line(cell, move, pick)

    def in_this_move(self, what: str, cell: Numbers) -> Flags:
        recent: Flags = self.lately[what].take(cell) >= self.move_began.take(self.at(cell))
        return recent

    def one_by_one(self, crowd: Numbers) -> AbstractContextManager[None]:
        return self.diary.one_by_one(crowd) if self.diary else nullcontext()

    def stir(self, cell: Numbers) -> None:
        """Something has happened to them that may cross one of their `below` or `down` lines."""
        if self.plan.has_lines and len(cell := cell[self.plan.watched.take(cell // self.count)]):
            self.stirred[self.at(cell)] = self.any_stirred = True

    def stir_if_low(self, cell: Numbers) -> None:
        """Most hits leave their target above every line."""
        if self.plan.has_lines and len(low := cell.compress(self.hp.take(cell) <= self.line.take(cell))):
            self.stir(low)

    def draw_lines(self, cell: Numbers) -> None:
        """`line` is the HP at or under which a `below` power is still to come."""
        who, percent = self.who(cell), np.zeros(len(cell), np.int64)
        for kit in self.plan.kits_for.get("below", ()):
            theirs = self.plan.kit_numbers.take(who) == kit.number
            for power in (casting.power for casting in kit.by_moment["below"]):
                to_come = theirs & (self.spent[power.name].take(cell) == 0)
                percent = np.maximum(percent, to_come * self.of_power(power, "percent", cell))
        self.line[cell] = self.max_hp.take(cell) * percent // 100

    def readied_dice(self, word: str, dice: str, apart: int = 0) -> tuple[Numbers, Numbers]:
        if (word, dice, apart) not in self.readied:
            self.readied[word, dice, apart] = self.blank(), self.blank()
        return self.readied[word, dice, apart]

    def regroup(self, at: Numbers) -> None:
        """A character has fallen or risen."""
        down = self.rows(self.hp)[: self.plan.party].take(at, axis=1) == 0
        self.rows(self.standing)[:, at] = down.argsort(axis=0, kind="stable") * self.count + at
        self.upright[at] = self.plan.party - down.sum(axis=0)
        self.anyone_fell = True
        self._judge(at)

    def retarget(self, at: Numbers) -> None:
        """The party's target is the standing enemy with the least HP."""
        rows = self.plan.sides[False]
        if len(rows):
            # As an unsigned number, 0 less 1 is the greatest there is. The fighter goes in the low bits.
            hp = self.rows(self.hp)[rows[0] : rows[-1] + 1].take(at, axis=1)
            if len(hp) > len(rows):
                hp = hp.take(rows - rows[0], axis=0)
            hp -= 1
            keys: Numbers = hp.view(np.uint32).astype(self._key, copy=False)
            keys <<= _WHO_BITS
            keys += rows[:, None].astype(self._key)
            least = keys.min(axis=0)
            who = (least & (1 << _WHO_BITS) - 1).astype(np.intp)
            who *= self.count
            who += at
            who *= least < self._fallen
            self.target[at] = who
        self._judge(at)

    @property
    def won(self) -> Flags:
        won: Flags = self.over & (self.target == NO_TARGET) & (self.rounds >= self.last_arrival)
        return won

    def resources(self) -> Resources:
        party = self.plan.party
        pools = np.stack(self.spare).reshape(len(POOLS), party, -1)
        pools += self.plan.floors[:, :, None]
        return Resources(
            self.rows(self.hp)[:party].copy(),
            pools,
            self.rows(self.armor_rank),
            self.rows(self.class_rank),
            {name: self.rows(times)[:party] for name, times in self.uses.items()},
            {good: self.rows(counts) for good, counts in self.goods.items()},
        )

    def _by_cell(self, rows: Numbers) -> Numbers:
        return np.broadcast_to(rows, (len(rows), self.count)).flatten()

    def _judge(self, at: Numbers) -> None:
        last = self.last_arrival if isinstance(self.last_arrival, int) else self.last_arrival.take(at)
        over = (self.target.take(at) == NO_TARGET) & (self.round >= last)
        if self.anyone_fell:
            over |= self.upright.take(at) == 0
        self.over[at] = over

    def _scale(self, party: Resources, hp_percent: Numbers, accuracy: Numbers) -> None:
        hp, max_hp = self.rows(self.hp), self.rows(self.max_hp)
        hp[: self.plan.party] = party.hp
        scaled: dict[int, Numbers] = {}
        for who, fighter in enumerate(self.plan.fighters):
            if fighter.now:
                max_hp[who] = fighter.now.max_hp
                if isinstance(fighter.now, Foe):
                    hp[who] = fighter.now.hp
            elif fighter.friendly:
                max_hp[who] = fighter.sheet.hp
            elif isinstance(enemy := fighter.sheet, Enemy):
                if enemy.hp not in scaled:
                    scaled[enemy.hp] = np.maximum(1, (enemy.hp * (100 + hp_percent.astype(np.int64)) + 50) // 100)
                max_hp[who] = scaled[enemy.hp]
                self.rows(self.numbers["accuracy"])[who] += accuracy


def waves(at: Numbers) -> Iterator[Numbers]:
    """Indexes into a crowd: the first of each fight, then the second, and so on."""
    left = np.arange(len(at))
    if not np.count_nonzero(at[1:] <= at[:-1]):
        yield left
        return
    while len(left):
        firsts = np.unique(at.take(left), return_index=True)[1]
        yield left.take(firsts)
        left = without(left, firsts)


def without(cell: Numbers, these: Numbers) -> Numbers:
    """Quicker than `np.delete`."""
    gone = np.zeros(len(cell), np.bool_)
    gone[these] = True
    return cell.compress(~gone)
