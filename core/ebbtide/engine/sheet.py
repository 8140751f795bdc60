"""What the engine is given: combatants as they stood when loaded, and the squads and hazards of an encounter."""

from typing import Final

from mypy_extensions import i64

from ebbtide.engine.condition import NO_GUARDS, Effect, Stat
from ebbtide.engine.dice import Arm, Dice
from ebbtide.engine.power import AURA, AURA_BY_HP, ON_BELOW, ON_DOWN, PER_ROUND, WHEN_ASKED, WINDS_UP, Power, WindUp

ELITE: Final = 1
BOSS: Final = 2


class Points:
    """What is left of a pool or a rank, out of its `most`."""

    def __init__(self, now: i64, most: i64) -> None:
        self.now = now
        self.most = most


class Supply:
    """An item that runs out. Its uses come back with each period `per`, unless that is `NEVER`."""

    def __init__(self, name: str, per: i64) -> None:
        self.name = name
        self.per = per


class Known:
    """A power that someone knows, with how many `times` they have used it and whether it waits to recharge.

    One that is `granted_by` conditions, by their numbers, is theirs only while they have one of those.
    """

    def __init__(self, power: Power, times: i64, is_spent: bool) -> None:
        self.power = power
        self.times = times
        self.is_spent = is_spent
        self.reaction: i64 = WHEN_ASKED
        self.granted_by: list[int] = []


class Sheet:
    """A character, a foe in a fight, or an enemy of the bestiary. Fighters start from it, and it never changes.

    A game that is off gives no `pools` or `ranks`, and only characters have any. `arms` are those that can be used.
    `importance` is `ELITE`, `BOSS` or 0.
    """

    def __init__(self, id: i64, name: str, hp: i64, max_hp: i64, known: list[Known], source: object) -> None:
        self.id = id
        self.name = name
        self.hp = hp
        self.max_hp = max_hp
        self.known = known
        self.source = source
        self.is_character = False
        self.is_friendly = False
        self.is_hidden = False
        self.is_away = False
        self.has_surged = False
        self.importance: i64 = 0
        self.actions: i64 = 1
        self.speed: i64 = 1
        self.initiative: i64 = 0
        self.accuracy: i64 = 0
        self.species_accuracy: i64 = 0
        self.evasion: i64 = 0
        self.armor: i64 = 0
        self.species_bonus: i64 = 0
        self.spirit: i64 = 0
        self.focus: i64 = 0
        self.trauma_penalty: i64 = 0
        self.stats: dict[str, int] = {}
        self.skills: dict[str, int] = {}
        self.guards = NO_GUARDS
        self.pools: list[Points] = []
        self.ranks: list[Points] = []
        self.arms: list[Arm] = []
        self.drains: list[Power] = []
        self.effects: list[Effect] = []
        # What their items hold on them, and for each item that runs out, its uses.
        self.worn: list[Effect] = []
        self.supplies: list[Supply] = []
        self.uses_left: list[Points] = []
        self.temp_hp: i64 = 0
        self.windups: list[WindUp] = []
        self.tags: set[str] = set()
        # The host's own record of what their powers are loaded for.
        self.owner: object = None
        # Every moment at which one of their powers happens, and the highest percentage of HP that sets one off.
        self.moments: i64 = 0
        self.line: i64 = -1
        self.has_recharges = False
        self.has_uses_a_round = False
        for one in known:
            power = one.power
            self.moments |= power.when | (WINDS_UP if power.windup else 0)
            if power.when & (ON_BELOW | ON_DOWN):
                self.line = max(self.line, power.percent if power.when == ON_BELOW else 0)
            if power.when == AURA and _tests_hp(power):
                self.moments |= AURA_BY_HP
            self.has_recharges = self.has_recharges or power.recharge > 0
            if power.per == PER_ROUND and (power.uses or one.times):
                self.has_uses_a_round = True

    def stat(self, stat: Stat) -> i64:
        """Return a character's rating, or else a stat of theirs, or 0 if they lack it."""
        if stat.is_spirit and self.is_character:
            return self.spirit
        if stat.is_focus and self.is_character:
            return self.focus
        return _named(self.stats, stat) if stat.name else i64(0)

    def skill(self, stat: Stat) -> i64:
        return _named(self.skills, stat)


def _tests_hp(power: Power) -> bool:
    return any(
        [
            test is not None and (test.below > 0 or test.hp >= 0)
            for test in [power.only, *[step.test for step in power.steps]]
        ]
    )


def _named(numbers: dict[str, int], stat: Stat) -> i64:
    return numbers.get(stat.name, numbers.get(stat.folded, 0)) if numbers else 0


class Squad:
    """So many of one enemy, who come in `round`. Their number is rolled as they come.

    `zone` is the id of the one that they come into, or 0 for their side's.
    """

    def __init__(self, sheet: Sheet, count: Dice, round: i64, is_hidden: bool, is_ally: bool, zone: i64) -> None:
        self.zone = zone
        self.sheet = sheet
        self.count = count
        self.round = round
        self.is_hidden = is_hidden
        self.is_ally = is_ally


class Hazard:
    """A power with no owner. It strikes as its `round` starts, and again `every` so many, unless that is 0."""

    def __init__(self, power: Power, round: i64, every: i64, source: object) -> None:
        self.power = power
        self.round = round
        self.every = every
        self.source = source
