"""What the policy knows of each character: their spending style, their habits, and what they can choose from."""

from typing import Final

from mypy_extensions import i64

from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.power import Power, Step
from ebbtide.engine.rules import OTHER_OFFER

# Beyond any number that a fight can have.
NEVER: Final = 10**9
# A habit's chances are out of this.
CERTAIN: Final = 1 << 20

# What a spend is for.
HEALING: Final = 0
ARMOR: Final = 1
AIM: Final = 2
HELP: Final = 3
DAMAGE: Final = 4
STRIKE: Final = 5
PIERCE: Final = 6
BOOST: Final = 7


class Style:
    """The lines at which the party spends. A `*_from` is the least face, Armor, damage or importance that does."""

    def __init__(self) -> None:
        self.aim_from: i64 = NEVER
        self.assist_from: i64 = NEVER
        self.infusion_from: i64 = NEVER
        self.teamwork_from: i64 = NEVER
        self.heavy_from: i64 = NEVER
        self.precision_from: i64 = NEVER
        # With 0, only a hit that would down them is worth stopping.
        self.shrug_from: i64 = 0
        self.reacts = False
        self.checks_class = False
        self.elemental_mean = 0.0


class Habit:
    """What was learned of how often someone takes something. It overrules the style `weight` times in `CERTAIN`.

    Each fight has one of the `rates`, likely values times the weight, so that what is not known widens the forecast.
    """

    def __init__(self, weight: i64, rates: list[int]) -> None:
        self.weight = weight
        self.rates = rates


NO_HABIT: Final = Habit(0, [])


class Spend:
    """A spend as one character buys it. By their style they buy it only with at least `least` points in its pool."""

    def __init__(self, word: str, purpose: i64, casting: Casting, slot: i64, cost: i64, least: i64) -> None:
        self.word = word
        self.purpose = purpose
        self.casting = casting
        self.condition = casting.power.steps[0].condition
        self.pool = casting.owner.pools[slot]
        self.cost = cost
        self.least = least
        self.allies: i64 = 0
        self.least_importance: i64 = 0
        self.raid_only = False
        self.habit = NO_HABIT


class Option:
    """A power that a character may choose, with the mean of each part of its damage, and the same with one boost."""

    def __init__(self, casting: Casting, parts: list[Step], means: list[float]) -> None:
        self.casting = casting
        self.parts = parts
        self.means = means
        self.mean = sum(means, 0.0)
        self.pierces = any([part.piercing for part in parts])
        self.boosted: Casting | None = None
        # The powers that it uses, each with how likely that is, and how many attacks with a weapon it is worth.
        self.used: list[tuple[Option, float]] = []
        self.attacks = 0.0
        # It is for someone who is hurt, and otherwise restores Class, where it is among those for `tending`.
        self.is_for_the_hurt = False
        self.cast_in_fight: i64 = -1
        # Their habit may have ruled it out for this action.
        self.habit = NO_HABIT
        self.is_passed_over = False


class Player:
    """A character, and their spends and powers by when in a turn they are weighed."""

    def __init__(self, fighter: Fighter, floors: list[int], hurt_below: i64, guards_below: i64) -> None:
        self.fighter = fighter
        self.floors = floors
        self.hurt_below = hurt_below
        self.guards_below = guards_below
        self.weapon_mean = 0.0
        self.uses_class = False
        # The ranks of the skills that they roll an attack and a power with, where those are skill checks.
        self.attack_skill: i64 = 0
        self.best_skill: i64 = 0
        # By the kind of offer.
        self.habits = [NO_HABIT] * (OTHER_OFFER + 1)
        self.has_habits = False
        self.trigger_habit = NO_HABIT
        self.stance_habit = NO_HABIT
        self.toughest_habit = NO_HABIT
        self.spreading_habit = NO_HABIT
        # The powers for which they have a habit, by name.
        self.favourites: list[Option] = []
        self.mending: list[Spend] = []
        self.readying: list[Spend] = []
        self.boosting: list[Spend] = []
        self.helping: list[Spend] = []
        self.has_powers = False
        self.free: list[Casting] = []
        self.tending: list[Option] = []
        self.once_a_fight: list[Option] = []
        self.damaging: list[Option] = []
        self.stunning: list[Casting] = []

    def is_hurt(self) -> bool:
        return self.fighter.hp < self.hurt_below

    def can_spare(self, power: Power) -> bool:
        """Say whether paying for a power would leave each pool at its floor, and them not hurt."""
        if power.hp and self.fighter.hp - power.hp < self.hurt_below:
            return False
        for price in power.prices:
            if self.fighter.pools[price.pool].now - price.points < self.floors[price.pool]:
                return False
        return True


def chance_to_reach(needed: i64) -> float:
    """Return the chance that a d20 reaches a number."""
    return float(21 - max(2, min(20, needed))) / 20.0
