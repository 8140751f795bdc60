"""What a game can add to the common ground: moves, words for its offers, and hooks."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from ebbtide.model.character import Character
from ebbtide.model.encounter import Hazard, Objective
from ebbtide.model.fight import Scaling
from ebbtide.model.power import Condition, Edge, Power
from ebbtide.model.purse import Purse
from ebbtide.model.ruleset import Ruleset
from ebbtide.model.state import Combatant, State
from ebbtide.model.value import Path
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Move
from ebbtide.moves.params import Param
from ebbtide.moves.questions import Option

Rest = Literal["short", "long"]
# The moves that can set off a power, and so bring up any offer that a roll, a hit or a condition can.
SETTING_OFF = ("cast", "start", "improvise", "next", "delay", "add encounter", "add new")
# The moves in which damage can land.
HURTING = (*SETTING_OFF, "damage", "attack", "heavy", "spell", "ability", "drain", "volley", "break", "converge")


class Trial(Struct, frozen=True):
    """A roll that is called for. `other` is the target of an attack, or whose power a save is against.

    One that is `opposed` has no number to reach: all that matters is its total.
    """

    kind: Literal["attack", "spell", "save", "check"]
    who: int
    label: str
    against: int = 0
    stat: str = ""
    other: int = 0
    bonus: int = 0
    edges: frozenset[Edge] = frozenset()
    opposed: bool = False


class Maximum(Struct, frozen=True):
    """Something that a new Tier may raise: its word in a line, and the paths to what is left of it and to its most."""

    word: str
    name: str
    now: Path
    most: Path
    hint: str = ""


class Result(Struct, frozen=True):
    """How a roll went; `working` shows the sum term by term. `extra` is more damage: its name, dice and type."""

    success: bool
    working: str = ""
    critical: bool = False
    multiplier: int = 1
    pierces: bool = False
    extra: tuple[tuple[str, str, str], ...] = ()
    total: int = 0
    excels: bool = False

    @property
    def verb(self) -> str:
        return "lands a critical hit on" if self.critical else "hits" if self.success else "misses"


class Hit(Struct, frozen=True):
    """Damage on its way to HP. `softened` says what has come off it, and `costs` what that took."""

    who: int
    damage: int
    pierces: bool = False
    softened: tuple[str, ...] = ()
    costs: tuple[str, ...] = ()

    def less(self, points: int, how: str, cost: str = "") -> "Hit":
        points = min(points, self.damage)
        costs = (*self.costs, cost) if cost else self.costs
        return Hit(self.who, self.damage - points, self.pierces, (*self.softened, f"{points} {how}"), costs)


class Game:
    """Hooks run for each game that is on, Tidal Blades first, then for the library. By default each does nothing."""

    name = ""
    offers: tuple[Param, ...] = ()

    def moves(self, rules: Ruleset) -> Iterable[Move]:
        return ()

    def moves_alone(self) -> Iterable[Move]:
        """Those that it has only where no other game is on."""
        return ()

    def fields(self, state: State, combatant: Combatant) -> Iterable[Option]:
        """What `set` can change. Each option's value is a dotted path into the combatant."""
        return ()

    def tidied(self, state: State, before: Character, after: Character) -> Character:
        """Fit a sheet that was edited by hand to this game's bounds, or refuse it."""
        return after

    def sheet_changed(self, table: MoveContext, before: Character) -> None:
        """Bring about what follows from a sheet's being edited or imported. It must not ask."""

    def soften(self, table: MoveContext, hit: Hit) -> Hit:
        return hit

    def resists(self, table: MoveContext, who: int, condition: Condition) -> bool:
        return False

    def went_down(self, table: MoveContext, who: int) -> None:
        return

    def rest(self, table: MoveContext, who: int, rest: Rest) -> list[str]:
        """Return what came back, for the log."""
        return []

    def scaling(self, table: MoveContext, scaling: Scaling, fighters: Sequence[int]) -> Scaling:
        return scaling

    def hazard(self, table: MoveContext, hazard: Hazard, targets: list[int]) -> None:
        return

    def drains(self) -> bool:
        """Say whether this game has the pools that a hazard may drain."""
        return False

    def cannot_pay(self, table: MoveContext, who: int, power: Power, boosts: int) -> str:
        """Return why a character cannot pay this game's part of a cost, or nothing."""
        return ""

    def pay(self, table: MoveContext, who: int, power: Power, boosts: int) -> list[str]:
        """Return the changes, for the log."""
        return []

    def pay_last(self, table: MoveContext, who: int, power: Power) -> None:
        """Pay what is due once the power has had its effect."""

    def buy(self, table: MoveContext, who: int, spend: str) -> bool:
        """Buy a spend for the coming roll, unless it is waiting already. Says whether this game has it."""
        return False

    def roll(self, table: MoveContext, trial: Trial) -> Result | None:
        return None

    def stats(self, state: State, character: Character) -> dict[str, str]:
        """What they can roll a check with, each with a note of how good they are at it."""
        return {}

    def check(self, table: MoveContext, trial: Trial) -> Result | None:
        """Roll a check or a save that the GM asks for, if this game has a way for them to."""
        return None

    def group_bonus(self, table: MoveContext, group: list[int]) -> int:
        """Return what this game adds to each roll of a group check."""
        return 0

    def maxima(self, table: MoveContext, tier: int) -> Iterable[Maximum]:
        return ()

    def drain(self, table: MoveContext, who: int, pool: str, amount: int) -> list[tuple[int, str]]:
        """Return what was lost, and the change for the log, for each of this game's pools that is named."""
        return []

    def restore(self, table: MoveContext, who: int, pool: str, amount: int) -> list[str]:
        return []

    def settle(self, table: MoveContext) -> None:
        """Play what the move has set off so far."""

    def fight_starts(self, table: MoveContext) -> None:
        return

    def round_starts(self, table: MoveContext) -> None:
        return

    def turn_starts(self, table: MoveContext, who: int, first: bool) -> None:
        """For whoever stands, even if they lose the turn. It is `first` in their first turn of the round."""

    def turn_ends(self, table: MoveContext, who: int, first: bool) -> None:
        return

    def reward(self, table: MoveContext, objective: Objective) -> None:
        return

    def loot(self, table: MoveContext) -> Purse:
        """Give the characters their part of the loot, and return the goods that are found."""
        return {}

    def scene_ends(self, table: MoveContext) -> None:
        return

    def session_starts(self, table: MoveContext) -> None:
        return

    def open_threads(self, state: State) -> Iterable[str]:
        """What the table should be reminded of when a game session starts."""
        return ()
