"""A spending style and the campaign's prices, worked out once for the whole run. NumPy is not needed."""

from collections.abc import Mapping

from msgspec import Struct

from ebbtide.dice.expression import Dice
from ebbtide.dice.notation import parse_dice
from ebbtide.model.character import POOLS
from ebbtide.model.enemy import Role
from ebbtide.model.names import all_named, listed
from ebbtide.model.ruleset import Cost, Ruleset, Spend, Style
from ebbtide.refusal import Refusal

DEFAULT_STYLE = "typical"
# The style that is learned from the log, unless a house rule has taken its name.
TABLE_STYLE = "table"
# The words of offers that are not spends, and of the one action that is a habit of its own.
BLOCK, TRIGGER, ELEMENTAL, STANCE = "block", "trigger", "elemental", "stance"
# Beyond any roll that a fight can need.
OUT_OF_REACH = 10**9
_FOR_A_ROLL = ("advantage", "help", "damage", "strike", "pierce")


class Habit(Struct, frozen=True):
    """How often a character took something, of the `chances` that they had and could afford."""

    taken: int = 0
    chances: int = 0


# By a character's id, and the word of a spend or an offer.
Habits = Mapping[tuple[int, str], Habit]


def style_named(rules: Ruleset, name: str) -> Style:
    styles = rules.forecast.styles
    found = all_named(name, styles)
    if not found and all_named(name, [TABLE_STYLE]):
        return styles[DEFAULT_STYLE]
    if len(found) != 1:
        choices = listed(dict.fromkeys((*styles, TABLE_STYLE)), "or")
        raise Refusal(f"There is no spending style called '{name[:40]}'. Choose {choices}.")
    return styles[found[0]]


def is_learned(rules: Ruleset, name: str) -> bool:
    return not all_named(name, rules.forecast.styles) and bool(all_named(name, [TABLE_STYLE]))


class Price:
    """Something bought with points. It takes `spare` points above the floor; a free one is always affordable."""

    def __init__(self, word: str, cost: Cost) -> None:
        self.word, self.name, self.pool = word, cost.name, POOLS.index(cost.pool)
        self.cost, self.amount = cost.cost, cost.amount
        self.spare = cost.cost or -OUT_OF_REACH
        self.dice = parse_dice(cost.dice) if cost.dice else Dice()
        self.written = str(self.dice)
        self.effect, self.allies = (cost.effect, cost.allies) if isinstance(cost, Spend) else ("", 0)
        self.spend, self.is_learned = cost, False
        self.is_teamwork = self.effect == "strike" or self.allies > 1
        self.is_for_oneself = not self.allies or self.effect == "strike"


class Tactics:
    """The spends that can be bought in this fight, sorted by what they do and so by when in a turn they are weighed."""

    def __init__(self, rules: Ruleset, style: Style, raid: bool, habits: Habits | None = None) -> None:
        self.style, self.habits = style, habits or {}
        self.learned = {word for _, word in self.habits}
        spends = rules.tidal.spends
        prices = [Price(word, spend) for word, spend in spends.items() if raid or not spend.raid_only]
        # A reaction is offered by the first spend of its kind, as Unbreakable is.
        firsts = {spend.effect: word for word, spend in reversed(spends.items())}
        offers = {price.effect: price for price in prices if firsts[price.effect] == price.word}  # type: ignore[index]
        self.surge, self.critical = offers.get("surge"), offers.get("critical")
        self.shrug, self.steadfast = offers.get("shrug"), offers.get("steadfast")
        self.elemental = Price(ELEMENTAL, rules.tidal.enhancements[ELEMENTAL])
        self.stance = Price("enhanced", rules.tidal.enhancements[STANCE])
        self.prices = (*prices, self.elemental, self.stance)
        for price in self.prices:
            price.is_learned = price.word in self.learned

        def sorted_by(effects: tuple[str, ...], own: bool) -> list[Price]:
            fitting = [price for price in prices if price.effect in effects and price.is_for_oneself == own]
            useful = [price for price in fitting if price.amount > 0 or price.effect not in ("help", "armor", "boost")]
            return sorted(useful, key=lambda price: (not price.is_teamwork, effects.index(price.effect)))

        self.mending = sorted_by(("heal", "armor"), own=True)
        self.readying = sorted_by(_FOR_A_ROLL, own=True)
        self.boosting = sorted_by(("boost",), own=True)
        self.helping = sorted_by(("heal", "armor", *_FOR_A_ROLL), own=False)
        self.aim_from = _face_for(style.aim_below)
        self.assist_from = _face_for(style.assist_below)

    @property
    def deeds(self) -> list[Price]:
        return [*self.mending, *self.readying, *self.boosting, *self.helping]

    def floor(self, most: int) -> int:
        return max(self.style.floor_points, -(-most * self.style.floor_percent // 100))


def is_among(role: Role, foes: str) -> bool:
    """`foes` is a style's word for whom something is worth it against."""
    return foes == "always" or role in {"elites": ("elite", "boss"), "bosses": ("boss",)}.get(foes, ())


def _face_for(chance: int) -> int:
    """The lowest face needed to hit at which the chance of it is under so many percent."""
    if chance > 95:
        return -OUT_OF_REACH
    return next((face for face in range(2, 21) if (21 - face) * 5 < chance), OUT_OF_REACH)
