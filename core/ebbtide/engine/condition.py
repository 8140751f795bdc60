"""Conditions, their timers, and the effects that put the two together on someone."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from ebbtide.engine.dice import Arm, Dice

# The kinds of roll. A condition with one of these among its traits is used up by the next such roll.
CHECK: Final = 1
ATTACK: Final = 1 << 1
SPELL: Final = 1 << 2
FORGE: Final = 1 << 3
SAVE: Final = 1 << 4
STRENGTH: Final = 1 << 5
SKILL: Final = 1 << 6
ANY_D20: Final = CHECK | ATTACK | SPELL | FORGE | SAVE

# The other traits. A fighter has those of all their effects, so a rule that does not apply costs one test.
ATTACKS_WELL: Final = 1 << 8
ATTACKS_BADLY: Final = 1 << 9
EASY_TO_HIT: Final = 1 << 10
HARD_TO_HIT: Final = 1 << 11
SKIPS_TURN: Final = 1 << 12
STEADFAST: Final = 1 << 13
GUARDED: Final = 1 << 14
TICKS_AT_START: Final = 1 << 15
TICKS_AT_END: Final = 1 << 16
ENDS_ON_SAVE: Final = 1 << 17
MODIFIES: Final = 1 << 18
ENDS_AT_REST: Final = 1 << 20
# What a condition gives to the roll that uses it up.
HELPS: Final = 1 << 21
BOOSTS: Final = 1 << 22
AIMS: Final = 1 << 23
HINDERS: Final = 1 << 24
PIERCES: Final = 1 << 25
SURE: Final = 1 << 26
SAVES_WELL: Final = 1 << 27
SAVES_BADLY: Final = 1 << 28
# It has dice, a scope or `taken`, so what it adds is worked out at each roll and hit.
SITUATIONAL: Final = 1 << 29
STOPS_HEALING: Final = 1 << 30
STOPS_POWERS: Final = 1 << 31
STOPS_REACTIONS: Final = 1 << 32
STOPS_TARGETING: Final = 1 << 33
ENDS_ON_ATTACK: Final = 1 << 34
ENDS_ON_DAMAGE: Final = 1 << 35
EXPIRES: Final = 1 << 36
TIED: Final = 1 << 37
SUSTAINED: Final = 1 << 38
STOPS_MOVING: Final = 1 << 39
ENDS_ON_MOVE: Final = 1 << 40
DOUBLES_RANGE: Final = 1 << 41
CHECKS_WELL: Final = 1 << 42
CHECKS_BADLY: Final = 1 << 43
LOWERS_MAX_HP: Final = 1 << 44
ENDS_AT_LONG_REST: Final = 1 << 45
TICKS_ON_ENTRY: Final = 1 << 46

# With whom a condition's modifiers and edges count, if not with everyone.
WITH_SOURCE: Final = 1
WITH_OTHERS: Final = 2

# When an effect ends. `TURN_START` and the three after it wait for a moment in a fight.
REMOVED: Final = 0
USED: Final = 1
SCENE: Final = 2
ALWAYS: Final = 3
WAITING_ROUNDS: Final = 4
TURN_START: Final = 5
TURN_END: Final = 6
NEXT_TURN_END: Final = 7
ROUND: Final = 8
# Later than any round.
NEVER: Final = 1 << 40

# The ways to meet a damage type.
RESISTS: Final = 1
VULNERABLE: Final = 2
IMMUNE: Final = 4
# Immune to all damage, which says nothing of conditions.
UNHURT: Final = 8


class _Way:
    def __init__(self, word: str, way: i64) -> None:
        self.word = word
        self.way = way


class Guards:
    """The damage types that someone resists or is vulnerable to, and the types and conditions they are immune to."""

    def __init__(self, resist: set[str], vulnerable: set[str], immune: set[str]) -> None:
        self.resist = resist
        self.vulnerable = vulnerable
        self.immune = immune
        self._always: i64 = (RESISTS if "all" in resist else 0) | (UNHURT if "all" in immune else 0)
        self._ways = [
            _Way(word, way)
            for way, words in ((RESISTS, resist), (VULNERABLE, vulnerable), (IMMUNE, immune))
            for word in words
        ]
        self.traits: i64 = GUARDED if self._ways else 0

    def against(self, word: str) -> i64:
        """Return a bit for each way in which they meet a damage type or a condition."""
        ways = self._always
        if not word:
            return ways
        # There are only ever a few, and a dictionary takes four times as long.
        for one in self._ways:
            if one.word == word:
                ways |= one.way
        return ways


class Stat:
    """What a save adds: a rating, a stat or a skill. `folded` is its name in lower case."""

    def __init__(self, name: str, folded: str) -> None:
        self.name = name
        self.folded = folded
        self.is_spirit = folded == "spirit"
        self.is_focus = folded == "focus"


NO_GUARDS: Final = Guards(set(), set(), set())
NO_STAT: Final = Stat("", "")


class Condition:
    """What something that lasts does: one of the library, an improvised one, or what a spend leaves.

    Two with the same `key` are the same effect, and do not stack. Powers name one by its `number`, which is 0 for what
    a spend leaves. `word` is its name as an immunity spells it.
    """

    def __init__(self, name: str, key: i64, source: object) -> None:
        self.name = name
        self.key = key
        # Few keys share one, so it usually shows at once that someone lacks the condition.
        self.bit: i64 = 1 << (key & 31)
        self.source = source
        self.number: i64 = 0
        self.word = ""
        self.traits: i64 = 0
        self.most_stacks: i64 = 1
        self.is_preventable = False
        self.is_improvised = False
        self.is_harmful = False
        # Added for each stack, for as long as it lasts.
        self.accuracy: i64 = 0
        self.evasion: i64 = 0
        self.armor: i64 = 0
        self.damage: i64 = 0
        self.checks: i64 = 0
        self.saves: i64 = 0
        self.taken: i64 = 0
        self.speed: i64 = 0
        self.max_hp: i64 = 0
        # Rolled for each stack, at each use.
        self.attack_dice: list[Dice] = []
        self.check_dice: list[Dice] = []
        self.save_dice: list[Dice] = []
        self.damage_dice: list[Dice] = []
        self.taken_dice: list[Dice] = []
        # One with a scope keeps its edges here, and not among its traits.
        self.scope: i64 = 0
        self.edges: i64 = 0
        # What it does to checks and saves, where that is only for those of one `stat`, or is an edge on checks.
        self.on_tests: Condition | None = None
        self.stat = ""
        self.guards = NO_GUARDS
        self.save_against: i64 = 0
        self.save_with = NO_STAT
        # Given to the roll that uses it up. `giver` is who gave help.
        self.amount: i64 = 0
        self.giver = ""
        self.extra_die: Dice | None = None
        self.extra_damage: Arm | None = None


@mypyc_attr(acyclic=True, free_list_len=1)
class Timer:
    """When an effect ends. It names a moment instead of counting down, so nothing can tick twice. It never changes.

    A turn's moment is that of the fighter `anchor`. `ROUND` comes when the place `anchor` comes up in `round`, and
    also counts the bearer's own turns, so that no change of order adds or drops one. `covers` has a bit for each of
    their places that it counts, and `short` for those whose last turn under it is in the round before.

    No time passes for one that belongs to a `paused` fight, which has `rounds_left`.
    """

    def __init__(self, moment: i64, anchor: i64, round: i64, covers: i64, short: i64) -> None:
        self.moment = moment
        self.anchor = anchor
        self.round = round
        self.covers = covers
        self.short = short
        self.paused: i64 = 0
        self.rounds_left: i64 = 0
        self.source: object = None


UNTIL_REMOVED: Final = Timer(REMOVED, 0, 0, 0, 0)
UNTIL_USED: Final = Timer(USED, 0, 0, 0, 0)
FOR_THE_SCENE: Final = Timer(SCENE, 0, 0, 0, 0)


@mypyc_attr(acyclic=True, free_list_len=1)
class Effect:
    """A condition on someone. It never changes. One with a `target` counts only in attacks on that fighter.

    `giver` is the id of its source, or 0. Its `tie` to them is 0, `TIED`, or that and `SUSTAINED`.
    """

    def __init__(
        self, condition: Condition, timer: Timer, stacks: i64, target: i64, giver: i64 = 0, tie: i64 = 0
    ) -> None:
        self.condition = condition
        self.timer = timer
        self.stacks = stacks
        self.target = target
        self.giver = giver
        self.tie = tie
        self.traits: i64 = condition.traits | tie
        # The first round in which it may run out.
        self.due: i64 = NEVER
        if timer.moment >= TURN_START and not timer.paused:
            self.due = timer.round if timer.moment == ROUND else i64(0)
        self.source: object = None

    def counts_with(self, other: i64) -> bool:
        """Say whether its modifiers and edges count between its bearer and the fighter with this id."""
        scope = self.condition.scope
        return not scope or (scope == WITH_SOURCE) == (other != 0 and other == self.giver)
