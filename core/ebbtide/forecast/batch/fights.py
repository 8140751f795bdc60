"""All that changes in the fights, and how they end."""

from collections import Counter, defaultdict
from functools import partial
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.random import Generator

from ebbtide.dice.notation import parse_dice
from ebbtide.forecast.batch.diary import Diary
from ebbtide.forecast.batch.dice_sampler import Sampler
from ebbtide.forecast.batch.party_resources import Resources
from ebbtide.forecast.batch.turn_order import TurnOrder
from ebbtide.forecast.batch.widths import largest_number, narrowest
from ebbtide.forecast.plan.arrays import Cup, Flags, Numbers, constant, cup_of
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
WHO_BITS = 9
NONE = np.zeros(0, np.intp)


class Crowded(Exception):
    """More were summoned than the plan has room for."""

    def __init__(self, summons: Summons) -> None:
        self.summons = summons


class Readied(Struct):
    """Extra damage that waits for an attack: by cell, when it was `given` or 0, and any target that it is `against`."""

    cup: Cup
    given: Numbers
    against: Numbers | None = None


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
        self.enemy_keys: Numbers = NONE

        self.every = np.arange(count)
        self._count = constant(count, np.intp)

        # A number for each cell. The last row belongs to the seats of those who left, and never has HP.
        self.blank = blank = partial(np.zeros, (plan.size + 1) * count, dtype=np.int32)
        self.kind = narrowest(largest_number(plan, int(np.abs(accuracy).max())))
        self.hp, self.max_hp = blank(), blank()
        self.numbers: dict[str, Numbers] = {
            name: values.astype(self.kind).repeat(count) for name, values in plan.numbers.items()
        }
        self._stats: dict[str, Numbers] = {}
        self._scale(party, hp_percent, accuracy)
        points = narrowest(max(party.pools.max(), plan.maxima.max(), plan.floors.max()))
        self.spare = [self._by_cell(spare, points) for spare in party.pools - plan.floors[:, :, None]]
        self.floors = [self._by_cell(floors[:, None], points) for floors in plan.floors]
        most = np.iinfo(points).max
        self.asks = {price: constant(min(price.cost, most) or -most, points) for price in plan.tactics.prices}
        self.restored = np.zeros((len(POOLS), self.party_cells * plan.restores), np.int32)
        self.armor_rank = self._by_cell(party.armor_rank, np.int8)
        self.class_rank = self._by_cell(party.class_rank, np.int8)
        self.goods = {good: self._by_cell(counts) for good, counts in party.goods.items()}
        self.mends_below: Numbers = NONE
        self.surged = np.zeros(self.party_cells, np.bool_)
        # Each fight's standing characters are the first `upright` in its column, oldest first.
        self.upright = np.full(count, plan.party, np.int16)
        self.standing: Numbers = np.arange(plan.party, dtype=narrowest(plan.party)).repeat(count)
        self.anyone_fell = self.any_party_fell = False

        # Conditions: their stacks, when they were given and when they end, and their order where an aura holds them.
        self.stacks: dict[Mark, Numbers] = defaultdict(partial(blank, dtype=np.int8))
        self.given: dict[Mark, Numbers] = defaultdict(blank)
        self.moments = narrowest(2 * (plan.last_round + 4) * (len(plan.seats) + 2))
        self.ends: dict[Mark, Numbers] = defaultdict(partial(blank, dtype=self.moments))
        self.held: dict[Mark, Numbers] = defaultdict(blank)
        # By round and by whether at a turn's end, the conditions that may run out, and for which fighters.
        self.alarms: dict[tuple[int, bool], dict[Mark, slice]] = defaultdict(dict)
        # What waits for a roll, by its kind; and the extra damage, by its word, its dice and any target's id.
        self.waiting: dict[str, Numbers] = defaultdict(partial(blank, dtype=self.kind))
        self.readied: dict[tuple[str, str, int], Readied] = {}

        # Powers, by name.
        counts = [power.uses.count for one in plan.fighters for power, _ in one.powers if power.uses]
        gone = [usage.times for one in plan.fighters if one.now for usage in one.now.used.values()]
        most = max([0, *counts, *gone, *(times.max() for times in party.uses.values())])
        self.uses: dict[str, Numbers] = defaultdict(partial(blank, dtype=narrowest(most)))
        for name, times in party.uses.items():
            self.rows(self.uses[name])[: plan.party] = times
        self._limited = list(party.uses)
        self.spent: dict[str, Flags] = defaultdict(partial(blank, dtype=np.bool_))
        self.not_yet_cast: dict[Casting, Flags] = defaultdict(partial(np.ones, count, np.bool_))
        self.kits_in_hand = plan.party_choosers
        self.acted = blank(dtype=narrowest(plan.last_round + 2))
        self.summoned: dict[Summons, Numbers] = defaultdict(partial(np.zeros, count, np.intp))

        # Triggers. `lately` has the time at which something last befell each cell, to set beside `move_began`.
        self.events: list[tuple[When, Numbers, Numbers]] = []
        self.muted = False
        self.stirred = np.zeros(count, np.bool_)
        self.any_stirred = False
        self.lately: dict[str, Numbers] = defaultdict(blank)
        self.move_began = np.ones(count, np.int32)
        self.line: Numbers = NONE
        self.struck_by = blank(dtype=np.intp) if plan.minds_strikers else NONE

        # Where the fights are of different drafts of the encounter: a power's field by cell, and the rest by fight.
        self.tuned: dict[tuple[str, str], Numbers] = {}
        self.last_arrival: Numbers | int = plan.last_arrival
        self.hazard_is_on: dict[int, Flags] = {}

        # For the reasons why.
        self.damage_by: Counter[Source] = Counter()
        self.drain_by: Counter[Source] = Counter()
        self.fell_in = np.zeros(self.party_cells, self.acted.dtype)
        self.reached: dict[Source, Numbers] = defaultdict(partial(np.zeros, count, np.int32))
        self.habits: dict[str, tuple[Numbers, Numbers]] = {}

    def fit_to_hp(self) -> None:
        """Narrow the HP and make what goes with it, once nothing more will change anyone's maximum."""
        kind = narrowest(max(self.max_hp.max(), self.hp.max(), self.plan.mends_below.max()))
        self.hp, self.max_hp = self.hp.astype(kind), self.max_hp.astype(kind)
        self.mends_below = self.plan.mends_below.astype(kind).repeat(self.count)
        # Added to HP in the high bits: the fighter in the low ones, and a point off, so that 0 wraps round to the most.
        keys = np.uint32 if self.hp.itemsize < 4 else np.uint64
        self.enemy_keys = (self.plan.sides[False] - (1 << WHO_BITS)).astype(keys)[:, None]
        self.line = np.full(len(self.hp) * self.plan.has_lines, -1, kind)

    def rows(self, flat: Numbers) -> Numbers:
        """A view by fighter and fight."""
        return flat.reshape(-1, self.count)

    def cell(self, who: Numbers, at: Numbers) -> Numbers:
        cell: Numbers = who * self._count
        cell += at
        return cell

    def who(self, cell: Numbers) -> Numbers:
        return cell // self._count

    def at(self, cell: Numbers) -> Numbers:
        # Several times quicker than `%`.
        at: Numbers = cell - cell // self._count * self._count
        return at

    def now(self) -> int:
        self.clock += 1
        return self.clock

    def number(self, name: str, cell: Numbers) -> Numbers | int:
        return self.numbers[name].take(cell) if name in self.numbers else 0

    def of_power(self, power: Power, field: Literal["recharge", "percent"], cell: Numbers) -> Numbers | int:
        tuned = self.tuned.get((power.name, field))
        return int(getattr(power, field)) if tuned is None else tuned.take(cell)

    def stat(self, name: str) -> Numbers:
        """A rating or a stat, by cell."""
        if name not in self._stats:
            self._stats[name] = self.plan.stat(name).astype(self.kind).repeat(self.count)
        return self._stats[name]

    def points(self, pool: int, cell: Numbers) -> Numbers:
        points: Numbers = self.spare[pool].take(cell) + self.floors[pool].take(cell)
        return points

    def begin_move(self, cell: Numbers, move: str, pick: str = "") -> None:
        """A new line, by these fighters."""
        if self.lately:
            self.move_began[self.at(cell)] = self.now()
        if self.diary:
            self.diary.line(cell, move, pick)

    @property
    def is_unsettled(self) -> bool:
        """Whether anything may have been set off that is still to be played."""
        return self.any_stirred or bool(self.events)

    def in_this_move(self, what: str, cell: Numbers) -> Flags:
        recent: Flags = self.lately[what].take(cell) >= self.move_began.take(self.at(cell))
        return recent

    def stir(self, cell: Numbers) -> None:
        """Something has happened to them that may cross one of their `below` or `down` lines."""
        if self.plan.has_lines and len(cell := cell[self.plan.watched.take(cell // self.count)]):
            self.stirred[self.at(cell)] = self.any_stirred = True

    def stir_if_low(self, cell: Numbers) -> None:
        """Most hits leave their target above every line."""
        if self.plan.has_lines and len(low := (self.hp.take(cell) <= self.line.take(cell)).nonzero()[0]):
            self.stirred[self.at(cell.take(low))] = self.any_stirred = True

    def draw_lines(self, cell: Numbers) -> None:
        """`line` is the HP at or under which a `below` or `down` power is still to come, or else -1."""
        who, percent = self.who(cell), np.zeros(len(cell), np.int64)
        for kit in self.plan.kits_for.get("below", ()):
            theirs = self.plan.kit_numbers.take(who) == kit.number
            for power in (casting.power for casting in kit.by_moment["below"]):
                to_come = theirs & ~self.spent[power.name].take(cell)
                percent = np.maximum(percent, to_come * self.of_power(power, "percent", cell))
        has_one = percent > 0
        if "down" in self.plan.waits_for:
            has_one |= self.plan.waits_for["down"].take(who)
        self.line[cell] = self.max_hp.take(cell) * percent // 100 - ~has_one

    def ready_dice(self, key: tuple[str, str, int], cell: Numbers, target: Numbers | None) -> None:
        if key not in self.readied:
            self.readied[key] = Readied(cup_of(parse_dice(key[1])), self.blank())
        readied = self.readied[key]
        readied.given[cell] = self.now()
        if readied.against is None and target is not None:
            readied.against = self.blank() + NO_ONE
        if readied.against is not None:
            readied.against[cell] = NO_ONE if target is None else target

    @property
    def won(self) -> Flags:
        won: Flags = self.over & (self.target == NO_TARGET) & (self.rounds >= self.last_arrival)
        return won

    def resources(self) -> Resources:
        party, pools = self.plan.party, [spare + floors for spare, floors in zip(self.spare, self.floors, strict=True)]
        return Resources(
            self.rows(self.hp)[:party].astype(np.int32),
            np.stack(pools).reshape(len(POOLS), party, -1),
            self.rows(self.armor_rank),
            self.rows(self.class_rank),
            {name: self.rows(self.uses[name])[:party] for name in self._limited},
            {good: self.rows(counts) for good, counts in self.goods.items()},
        )

    def _by_cell(self, rows: Numbers, kind: type = np.int32) -> Numbers:
        """One column may stand for them all."""
        narrow: Numbers = rows.astype(kind).ravel()
        return narrow.repeat(self.count) if rows.shape[1] == 1 else narrow

    def _scale(self, party: Resources, hp_percent: Numbers, accuracy: Numbers) -> None:
        hp, max_hp = self.rows(self.hp), self.rows(self.max_hp)
        hp[: self.plan.party] = party.hp
        scaled: dict[int, Numbers] = {}
        accuracy = accuracy.astype(self.kind)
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
