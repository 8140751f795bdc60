"""Adding up how fights ended."""

from mypy_extensions import i64

from ebbtide.engine.fighter import Fighter
from ebbtide.engine.rules import ARMOR, CLASS
from ebbtide.engine.scene import Scene


class Total:
    def __init__(self) -> None:
        self.sum: i64 = 0


class Fate:
    """One character's sums. `falls` counts fights by the round in which they first went down."""

    def __init__(self, pools: i64) -> None:
        self.hp: i64 = 0
        self.armor_rank: i64 = 0
        self.class_rank: i64 = 0
        self.spent = [Total() for _ in range(pools)]
        self.falls: dict[int, int] = {}
        # The uses that have gone from each of their items, by its name.
        self.used: dict[str, int] = {}

    def add(self, who: Fighter) -> None:
        self.hp += who.hp
        if who.ranks:
            self.armor_rank += who.ranks[ARMOR].now
            self.class_rank += who.ranks[CLASS].now
        for slot, pool in enumerate(who.pools or who.ranks):
            self.spent[slot].sum += pool.lost
        for index, left in enumerate(who.uses_left):
            name = who.sheet.supplies[index].name
            self.used[name] = self.used.get(name, 0) + left.lost
        if who.first_down:
            _count(self.falls, who.first_down)


class Tally:
    """Sums over a run, so that no fight has to be kept. `rounds` and `drains` count fights by each."""

    def __init__(self, characters: i64, pools: i64) -> None:
        self.won: i64 = 0
        self.stalled: i64 = 0
        self.anyone_down: i64 = 0
        self.rounds: dict[int, int] = {}
        self.drains: dict[int, int] = {}
        self.fates = [Fate(pools) for _ in range(characters)]

    def add(self, scene: Scene) -> None:
        if scene.is_won():
            self.won += 1
        elif scene.characters_standing:
            self.stalled += 1
        anyone_down = False
        for index, who in enumerate(scene.characters):
            self.fates[index].add(who)
            anyone_down = anyone_down or who.first_down > 0
        if anyone_down:
            self.anyone_down += 1
        _count(self.rounds, scene.round)
        _count(self.drains, scene.drained)


class Stock:
    """The sums of what the party has at one moment of a day, over the `count` of days that come to it."""

    def __init__(self, pools: i64) -> None:
        self.count: i64 = 0
        self.hp: i64 = 0
        self.pools = [Total() for _ in range(pools)]

    def add(self, scene: Scene) -> None:
        self.count += 1
        for who in scene.characters:
            self.hp += who.hp
            for slot, pool in enumerate(who.pools or who.ranks):
                self.pools[slot].sum += pool.now


def _count(counts: dict[int, int], value: int) -> None:
    counts[value] = counts.get(value, 0) + 1
