"""A spending style and the campaign's prices, worked out once for the whole run."""

from collections.abc import Mapping

from msgspec import Struct

from ebbtide.model.character import POOLS
from ebbtide.model.names import all_named, listed
from ebbtide.model.ruleset import Cost, Ruleset, Spend, Style
from ebbtide.refusal import Refusal

DEFAULT_STYLE = "typical"
# The style that is learned from the log, unless a house rule has taken its name.
TABLE_STYLE = "table"
# The words of offers that are not spends, and of the one action that is a habit of its own.
BLOCK, TRIGGER, ELEMENTAL, STANCE = "block", "trigger", "elemental", "stance"
# The habits of going for the toughest enemy, and for any other but the weakest. A power's is `CAST` and its name.
TOUGHEST, SPREADING, CAST = "target: toughest", "target: another", "cast: "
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
    """A spend or an enhancement, with what the forecast weighs it by."""

    def __init__(self, word: str, cost: Cost) -> None:
        self.word, self.spend, self.pool = word, cost, POOLS.index(cost.pool)
        self.cost, self.amount = cost.cost, cost.amount
        self.effect, self.allies = (cost.effect, cost.allies) if isinstance(cost, Spend) else ("", 0)
        self.raid_only = isinstance(cost, Spend) and cost.raid_only
        self.is_teamwork = self.effect == "strike" or self.allies > 1
        self.is_for_oneself = not self.allies or self.effect == "strike"


class Tactics:
    """The spends that can be bought in this fight, sorted by what they do and so by when in a turn they are weighed."""

    def __init__(self, rules: Ruleset, style: Style, raid: bool) -> None:
        self.style = style
        spends = rules.tidal.spends
        prices = [Price(word, spend) for word, spend in spends.items() if raid or not spend.raid_only]
        # A reaction is offered by the first spend of its kind, as Unbreakable is.
        firsts = {spend.effect: word for word, spend in reversed(spends.items())}
        offers = {price.effect: price for price in prices if firsts[price.effect] == price.word}  # type: ignore[index]
        self.surge, self.critical = offers.get("surge"), offers.get("critical")
        self.shrug, self.steadfast = offers.get("shrug"), offers.get("steadfast")
        self.elemental = Price(ELEMENTAL, rules.tidal.enhancements[ELEMENTAL])
        self.stance = Price("enhanced", rules.tidal.enhancements[STANCE])

        def sorted_by(effects: tuple[str, ...], own: bool) -> list[Price]:
            fitting = [price for price in prices if price.effect in effects and price.is_for_oneself == own]
            useful = [price for price in fitting if price.amount > 0 or price.effect not in ("help", "armor", "boost")]
            return sorted(useful, key=lambda price: (not price.is_teamwork, effects.index(price.effect)))

        self.mending = sorted_by(("heal", "armor"), own=True)
        self.readying = sorted_by(_FOR_A_ROLL, own=True)
        self.boosting = sorted_by(("boost",), own=True)
        self.helping = sorted_by(("heal", "armor", *_FOR_A_ROLL), own=False)

    @property
    def deeds(self) -> list[Price]:
        return [*self.mending, *self.readying, *self.boosting, *self.helping]
