"""What a game can add to the common ground: moves, words for its offers, and hooks."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from ebbtide.model.character import Character
from ebbtide.model.encounter import Objective
from ebbtide.model.event import Shift
from ebbtide.model.fight import Scaling
from ebbtide.model.purse import Purse
from ebbtide.model.ruleset import Ruleset
from ebbtide.model.state import Combatant, State
from ebbtide.model.value import Path
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Move
from ebbtide.moves.paper import Cell
from ebbtide.moves.params import Param
from ebbtide.moves.questions import Option

Rest = Literal["short", "long"]
# The moves that can set off a power, and so bring up any offer that a roll, a hit or a condition can.
SETTING_OFF = (
    "cast",
    "use item",
    "start",
    "improvise",
    "next",
    "delay",
    "add encounter",
    "add new",
    "move",
    "hazard",
    "maneuver",
    "auto",
)
# The moves in which damage can land.
HURTING = (*SETTING_OFF, "damage", "attack", "heavy", "spell", "ability", "drain", "volley", "break", "converge")


class Trial(Struct, frozen=True):
    """A check or a save that the GM calls for. One that is `opposed` has no number to reach."""

    kind: Literal["save", "check"]
    who: int
    label: str
    against: int = 0
    stat: str = ""
    bonus: int = 0
    advantage: bool = False
    disadvantage: bool = False
    opposed: bool = False


class Maximum(Struct, frozen=True):
    """Something that a new Tier may raise: its word in a line, and the paths to what is left of it and to its most."""

    word: str
    name: str
    now: Path
    most: Path
    hint: str = ""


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

    def paper_cells(self, state: State, character: Character) -> Iterable[Cell]:
        """What a pencil changes on this game's part of a summary, in the order in which it is printed."""
        return ()

    def paper_ties(self, character: Character) -> Iterable[Cell]:
        """As `paper_cells`, for what is printed after the purse."""
        return ()

    def paper_party(self) -> Iterable[Cell]:
        """As `paper_cells`, for the party sheet."""
        return ()

    def tidied(self, state: State, before: Character, after: Character) -> Character:
        """Fit a sheet that was edited by hand to this game's bounds, or refuse it."""
        return after

    def sheet_changed(self, table: MoveContext, before: Character) -> None:
        """Bring about what follows from a sheet's being edited or imported. It must not ask."""

    def went_down(self, table: MoveContext, who: int) -> None:
        return

    def after_rest(self, table: MoveContext, who: int, rest: Rest) -> None:
        """Bring about what a rest does beyond a fight's numbers."""

    def choose_skill(self, table: MoveContext, who: int) -> int:
        """Ask which skill a power is rolled with, and return its rank."""
        return 0

    def after_skill_check(self, table: MoveContext, who: int, backgrounds: int, setbacks: int) -> list[Shift]:
        """Pay what a skill check has earned, and return the changes."""
        return []

    def add_progress(self, table: MoveContext, who: int, points: int) -> None:
        """Give a character healing progress."""

    def shift_rank(self, table: MoveContext, who: int, resource: str, by: int) -> list[Shift]:
        """Raise or lower a character's resource, as far as it will go, and return the change if there is one."""
        return []

    def reveal_weakness(self, table: MoveContext, foe: int) -> str:
        """Have the GM give away a weakness, and return it."""
        return ""

    def scaling(self, table: MoveContext, scaling: Scaling, fighters: Sequence[int]) -> Scaling:
        return scaling

    def buy(self, table: MoveContext, who: int, spend: str) -> bool:
        """Buy a spend for the coming roll, unless it is waiting already. Say whether this game has it."""
        return False

    def stats(self, state: State, character: Character) -> dict[str, str]:
        """What they can roll a check with, each with a note of how good they are at it."""
        return {}

    def group_bonus(self, table: MoveContext, group: list[int]) -> int:
        """Return what this game adds to each roll of a group check."""
        return 0

    def maxima(self, table: MoveContext, tier: int) -> Iterable[Maximum]:
        return ()

    def settle(self, table: MoveContext) -> None:
        """Play what the move has set off so far."""

    def reward(self, table: MoveContext, objective: Objective) -> None:
        return

    def loot(self, table: MoveContext) -> Purse:
        """Give the characters their part of the loot, and return the goods that are found."""
        return {}

    def use_good(self, table: MoveContext, who: int, name: str) -> bool:
        """Have someone use a thing whose effect is in this game's rules, and say whether it is one."""
        return False

    def pay_wealth(self, table: MoveContext, who: int, checks: int, what: str, seller: str, blind: bool) -> bool:
        """Have a character make a large purchase, if this game has such a thing. Say whether they bought it."""
        return False

    def scene_ends(self, table: MoveContext) -> None:
        return

    def session_starts(self, table: MoveContext) -> None:
        return

    def open_threads(self, state: State) -> Iterable[str]:
        """What the table should be reminded of when a game session starts."""
        return ()
