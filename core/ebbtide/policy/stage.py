"""The part of the forecast's host that needs no judgement: its dice, its goods, and what it hears."""

from mypy_extensions import i64

from ebbtide.engine.condition import Condition, Effect
from ebbtide.engine.costs import NOTHING, unaffordable, unready
from ebbtide.engine.dice import Dice
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.host import Entrant, Host
from ebbtide.engine.power import Power
from ebbtide.engine.rules import Offer, Rules
from ebbtide.engine.scene import Scene
from ebbtide.engine.sheet import Hazard, Sheet
from ebbtide.engine.trial import ADVANTAGE, DISADVANTAGE
from ebbtide.policy.generator import Generator
from ebbtide.policy.outside import Library, Script
from ebbtide.policy.style import CERTAIN, Habit, Player, Style


class Toll:
    """What one cause has cost the party. For a phase: how many fights reached it, and the sum of their rounds."""

    def __init__(self) -> None:
        self.hp: i64 = 0
        self.points: i64 = 0
        self.reached: i64 = 0
        self.rounds: i64 = 0
        self.last_fight: i64 = -1


class Stage(Host):
    """A scene with its dice, and the `players` by their fighters' `number`. A `script` writes its fights down."""

    def __init__(self, rules: Rules, style: Style, library: Library, seed: i64, script: Script | None) -> None:
        self.style = style
        self.library = library
        self.script = script
        self.dice = Generator(seed)
        self.players: list[Player] = []
        # The fight's number in the run, and how many fights this stage has begun.
        self.fight: i64 = 0
        self.fights_begun: i64 = 0
        self.tolls: list[Toll] = []
        # Whom the character who is acting goes for: by habit, or to break a wind-up.
        self.focus: Fighter | None = None
        # Who began this move by casting something.
        self.caster: Fighter | None = None
        self._goods: dict[str, list[int]] = {}
        self._ticks: dict[tuple[Condition, Sheet, int, bool], Power] = {}
        self._enemies: dict[str, Sheet | None] = {}
        self.scene = Scene(rules, self, script is not None)

    def begin(self, number: i64) -> None:
        """Take up the dice of this fight, or day, of the run. The party has all its goods again."""
        self.fight = number
        self.dice.begin_fight(number)
        if self._goods:
            self._goods.clear()

    def change_library(self, library: Library) -> None:
        """Summon from another library from now on, as each fight of a day does."""
        self.library = library
        self._enemies.clear()

    def begin_move(self, word: str, who: Fighter, targets: list[Fighter], casting: Casting | None, pick: i64) -> None:
        self.scene.move += 1
        self.caster = who if casting is not None else None
        if self.script is not None:
            self.script.move(word, who, targets, casting, pick)

    def takes(self, habit: Habit, by_style: bool) -> bool:
        """Say whether someone takes what they can afford. A habit keeps no points back."""
        if not habit.weight:
            return by_style
        luck = self.dice.below(CERTAIN)
        return luck < habit.rates[self.fight % len(habit.rates)] if luck < habit.weight else by_style

    def is_ready(self, casting: Casting) -> bool:
        """Say whether its owner can use a power now, and pay for it."""
        if self.scene.tells and not self.library.may_use(casting):
            return False
        return unready(casting) == NOTHING and unaffordable(self.scene, casting) == NOTHING

    def roll(self, who: Fighter, dice: Dice) -> i64:
        if not dice.is_simple:
            return self.library.roll(dice, self.dice)
        total = dice.plus
        for _die in range(dice.count):
            total += self.dice.face(dice.sides)
        return total if dice.more is None else total + self.roll(who, dice.more)

    def roll_d20(self, who: Fighter) -> i64:
        edges, first = who.trial.edges, self.dice.face(20)
        if not edges:
            return first
        second = self.dice.face(20)
        high, low = max(first, second), min(first, second)
        if edges == ADVANTAGE:
            return high
        return low if edges == DISADVANTAGE else max(low, min(high, self.dice.face(20)))

    def roll_skill(self, who: Fighter) -> i64:
        trial = who.trial
        total = self.roll_d20(who)
        if trial.needs_face:
            trial.faces = [total]
        if trial.skill:
            total += self.dice.face(self.scene.rules.rank_dice[trial.skill - 1])
        return total + trial.bonus

    def roll_die(self, who: Fighter, sides: i64, needed: i64, why: i64, what: str) -> i64:
        return self.dice.face(sides)

    def roll_initiative(self, entrant: Entrant) -> i64:
        return self.dice.face(20) + entrant.members[0].sheet.initiative

    def roll_victim(self, hazard: Hazard, standing: list[Fighter]) -> Fighter:
        return standing[self.dice.face(len(standing)) - 1]

    def withhold(self, who: Fighter, offer: Offer, stake: i64) -> None:
        if self.script is not None:
            self.script.offer(offer.word, who, None)

    def welcome(self, foes: list[Fighter]) -> None:
        if self.script is not None:
            self.script.welcome(foes)

    def note_toll(self, cause: i64, hp: i64, points: i64) -> None:
        toll = self._toll(cause)
        toll.hp += hp
        toll.points += points

    def note_phase(self, casting: Casting) -> None:
        toll = self._toll(casting.power.cause)
        if toll.last_fight != self.fights_begun and not casting.owner.is_friendly:
            toll.last_fight = self.fights_begun
            toll.reached += 1
            toll.rounds += self.scene.round

    def tick_of(self, effect: Effect, bearer: Sheet) -> Power:
        return self._steps_of(effect, bearer, False)

    def expiry_of(self, effect: Effect, bearer: Sheet) -> Power:
        return self._steps_of(effect, bearer, True)

    def _steps_of(self, effect: Effect, bearer: Sheet, is_expiry: bool) -> Power:
        key = (effect.condition, bearer, int(effect.stacks), is_expiry)
        if key not in self._ticks:
            self._ticks[key] = self.library.tick_of(effect, bearer, is_expiry)
        return self._ticks[key]

    def enemy_named(self, name: str) -> Sheet | None:
        if name not in self._enemies:
            self._enemies[name] = self.library.enemy_named(name)
        return self._enemies[name]

    def has_goods(self, casting: Casting) -> bool:
        for good, count in self.library.goods_of(casting.power).items():
            held = self._held(good)
            if held[casting.owner.number] + held[-1] < count:
                return False
        return True

    def pay_goods(self, casting: Casting) -> None:
        for good, count in self.library.goods_of(casting.power).items():
            held = self._held(good)
            own = min(count, held[casting.owner.number])
            held[casting.owner.number] -= own
            held[-1] -= count - own

    def _held(self, good: str) -> list[int]:
        if good not in self._goods:
            self._goods[good] = self.library.holdings(good).copy()
        return self._goods[good]

    def _toll(self, cause: i64) -> Toll:
        while len(self.tolls) <= cause:
            self.tolls.append(Toll())
        return self.tolls[cause]
