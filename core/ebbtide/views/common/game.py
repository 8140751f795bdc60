"""What a game can add to the views: its parts of the overview, the player view, each sheet and the rule book."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar

from msgspec import Struct

from ebbtide.model.character import Character, Points, Pool
from ebbtide.model.encounter import Encounter, Objective
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Fight
from ebbtide.model.power import PowerRoll
from ebbtide.model.ruleset import Ruleset
from ebbtide.model.state import Combatant, State
from ebbtide.views.common.blocks import Block, Text
from ebbtide.views.common.house_tables import Choices, Grid, Tables
from ebbtide.views.common.stats import Figure, Stats
from ebbtide.views.common.story import Thread

Cells = tuple[str, ...]

# A name, and what there is to say of it.
Rows = list[tuple[str, str]]


class SummaryPart(Struct, frozen=True):
    """A game's bands of a full page. `figures` are tiles beside the name, and `lines` go under HP.

    Items take `slots`, as does what is `kept` in them, and `ties` go beside those. A half page has only the `brief`.
    """

    blocks: tuple[Block, ...]
    brief: tuple[Block, ...]
    most_zoom: float
    figures: dict[str, str] = {}
    lines: tuple[Block, ...] = ()
    slots: int | None = None
    kept: tuple[str, ...] = ()
    ties: tuple[Block, ...] = ()


class CardPart(Struct, frozen=True):
    """From the top of a party card down. `figures` come before Initiative, and `belongings` after it."""

    figures: tuple[str, ...] = ()
    belongings: tuple[str, ...] = ()
    lines: tuple[Block, ...] = ()
    tracks: dict[str, Points] = {}
    foot: tuple[Block, ...] = ()


class ReferencePart(Struct, frozen=True):
    blocks: tuple[Block, ...]
    most_zoom: float


class Scaled(Struct, frozen=True):
    """An enemy's numbers at each level, with its HP today and at its toughest."""

    table: Block
    hp: int
    most_hp: int


class EncounterPart:
    """A game's part of the encounter sheet. Each method adds nothing unless the game overrides it."""

    def tags(self, encounter: Encounter) -> list[str]:
        return []

    def opening(self) -> list[Block]:
        """What comes before the enemies."""
        return []

    def scaled(self, enemy: Enemy) -> Scaled | None:
        return None

    def enemy_figures(self, enemy: Enemy, scaled: bool) -> list[str]:
        return []

    def enemy_lines(self, enemy: Enemy) -> list[Text]:
        return []

    def character_figures(self, character: Character) -> list[str]:
        return []

    def rewards(self, objective: Objective) -> list[str]:
        return []


class GameViews(ABC):
    """One game's parts, for one state. A game that is `alone` has the whole page to itself."""

    name: ClassVar[str]
    site: ClassVar[str]
    # The parts of the ruleset that are the game's own.
    rule_tables: ClassVar[tuple[str, ...]]
    # By the name that a rule of the book calls for it. The first row of each is its headings.
    book_tables: ClassVar[Mapping[str, Callable[[Ruleset], Iterable[Cells]]]]
    # For the house-rule editor: labels by dotted path, what can be picked, and more to say of each condition.
    switches: ClassVar[Mapping[str, str]]
    choices: ClassVar[Choices] = {}
    condition_columns: ClassVar[Mapping[str, str]] = {}

    def __init__(self, state: State) -> None:
        self.state, self.alone = state, len(state.party.games) == 1

    @abstractmethod
    def overview(self, character: Character) -> dict[str, Any]:
        """The keys that it adds to a character in `show --json`."""

    def defences(self, combatant: Combatant) -> tuple[Figure, ...]:
        """What an attack on them has to get past."""
        return ()

    def stats(self, combatant: Combatant) -> Stats:
        """Its part of their stat block in a fight."""
        return Stats()

    def level(self, fight: Fight) -> str:
        """The difficulty that it gave the fight, if it gives one."""
        return ""

    def story(self) -> list[Thread]:
        """The people and quests that its rules have made."""
        return []

    def open_pools(self, character: Character) -> list[tuple[Pool, Points]]:
        """The pools that the players may see."""
        return []

    def open_trauma(self, character: Character) -> tuple[int, ...] | None:
        """The filled boxes that the players may see, if this game has any to fill."""
        return None

    def own_lists(self, character: Character, contacts: Rows) -> dict[str, Rows]:
        """Return the rest of the sheet that their player sees, by heading."""
        return {}

    def open_dice(self, character: Character) -> list[tuple[str, str]]:
        """The dice that the players may see, each with its name."""
        return []

    @abstractmethod
    def summary(self, character: Character, blank: bool, named: bool) -> SummaryPart: ...

    def power_roll(self, character: Character, roll: PowerRoll) -> str:
        """What the character rolls for a power of theirs, where the game has a sum for it."""
        return ""

    def party_figures(self) -> dict[str, int]:
        return {}

    @abstractmethod
    def party_card(self, character: Character, blank: bool) -> CardPart: ...

    def encounter(self) -> EncounterPart:
        return EncounterPart()

    @abstractmethod
    def reference(self) -> ReferencePart: ...

    @abstractmethod
    def house_grids(self, tables: Tables) -> Iterable[Grid]: ...
