"""A spending style and the campaign's prices, worked out once for the whole run."""

from ebbtide.dice.expression import Dice
from ebbtide.dice.notation import parse_dice
from ebbtide.model.character import POOLS
from ebbtide.model.enemy import Role
from ebbtide.model.names import all_named, listed
from ebbtide.model.ruleset import Ruleset, Spend, Style
from ebbtide.refusal import Refusal

DEFAULT_STYLE = "typical"
_FOR_ONESELF = ("aim", "infusion", "precision", "second wind", "shield")
_FOR_ALLIES = ("assist", "raid boost", "strike")
_REACTIONS = ("surge", "critical", "shrug")
# Beyond any roll that a fight can need.
_OUT_OF_REACH = 10**9


def style_named(rules: Ruleset, name: str) -> Style:
    styles = rules.forecast.styles
    found = all_named(name, styles)
    if len(found) != 1:
        raise Refusal(f"There is no spending style called '{name[:40]}'. Choose {listed(styles, 'or')}.")
    return styles[found[0]]


class Price:
    """A spend as the forecast buys it. It takes `spare` points above the floor; a free one is always affordable."""

    def __init__(self, spend: Spend) -> None:
        self.pool = POOLS.index(spend.pool)
        self.cost, self.amount, self.allies = spend.cost, spend.amount, spend.allies
        self.spare = spend.cost or -_OUT_OF_REACH
        self.dice = parse_dice(spend.dice) if spend.dice else Dice()


class Tactics:
    """`buys` are the spends that this style ever makes in this fight."""

    def __init__(self, rules: Ruleset, style: Style, raid: bool) -> None:
        spends, teamwork = rules.tidal.spends, style.teamwork != "never"
        self.style = style
        self.prices = {key: Price(spends[key]) for key in (*_FOR_ONESELF, *_FOR_ALLIES, *_REACTIONS)}
        wanted = {
            "aim": style.aim_below,
            "infusion": style.infusion != "never",
            "precision": style.precision_armor,
            "second wind": style.mend_below,
            "shield": style.mend_below,
            "assist": style.assist_below,
            "raid boost": teamwork,
            "strike": teamwork,
            "surge": style.reactions,
            "critical": style.reactions,
            "shrug": True,
        }
        self.buys = {key for key, wants in wanted.items() if wants and _can_buy(key, spends[key], raid)}
        self.aim_from = _face_for(style.aim_below)
        self.assist_from = _face_for(style.assist_below)

    def floor(self, most: int) -> int:
        return max(self.style.floor_points, -(-most * self.style.floor_percent // 100))

    def infuses(self, role: Role) -> bool:
        return self.style.infusion == "always" or role in ("elite", "boss")

    def teams_up(self, role: Role) -> bool:
        return self.style.teamwork == "always" or role == "boss"


def _can_buy(key: str, spend: Spend, raid: bool) -> bool:
    """A house rule that turns a spend on someone else makes it a new spend, which no style knows how to use."""
    if key in _REACTIONS:
        return True
    return (raid or not spend.raid_only) and bool(spend.allies) == (key in _FOR_ALLIES)


def _face_for(chance: int) -> int:
    """The lowest face needed to hit at which the chance of it is under so many percent."""
    if chance > 95:
        return -_OUT_OF_REACH
    return next((face for face in range(2, 21) if (21 - face) * 5 < chance), _OUT_OF_REACH)
