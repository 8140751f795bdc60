"""What a game can add to the common ground: moves, words for its offers, and hooks."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from ebbtide.model.character import Character
from ebbtide.model.encounter import Hazard, Objective
from ebbtide.model.fight import Scaling
from ebbtide.model.purse import Purse
from ebbtide.model.ruleset import Condition, Ruleset
from ebbtide.model.state import Combatant, State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Move
from ebbtide.moves.params import Param
from ebbtide.moves.questions import Option

Rest = Literal["short", "long"]
# The moves in which damage can land. Hazards strike whenever a round begins.
HURTING = ("damage", "attack", "heavy", "spell", "ability", "start", "next", "delay")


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
    """Hooks run for each game that is on, Tidal Blades first. Each does nothing unless the game overrides it."""

    name = ""
    offers: tuple[Param, ...] = ()

    def moves(self, rules: Ruleset) -> Iterable[Move]:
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

    def scaling(self, table: MoveContext, scaling: Scaling) -> Scaling:
        return scaling

    def hazard(self, table: MoveContext, hazard: Hazard, targets: list[int]) -> None:
        """Apply a hazard that harms something other than HP."""

    def drains(self) -> bool:
        """Say whether `hazard` does anything in this game."""
        return False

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
