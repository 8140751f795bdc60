"""What a game can add to the window."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import ClassVar

from PySide6.QtWidgets import QWidget

from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.state import Entity, State
from ebbtide_gui.panels.games.cells import Cell
from ebbtide_gui.panels.games.loot import LootPart
from ebbtide_gui.panels.games.prep import EncounterPart, EnemyPart
from ebbtide_gui.panels.games.sheet_card import GameCard
from ebbtide_gui.services.controller import Controller


class FightPart(QWidget):
    """Something on the Play screen. It shows while its game is on and it is wanted."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller

    def is_wanted(self, state: State) -> bool:
        return True

    def show_state(self, state: State) -> None:
        return


class GamePanels(ABC):
    """One game's parts, for one state. A game that is `alone` has all the room to itself."""

    # Its name on the rail.
    screen: ClassVar[str]
    sheet_card: ClassVar[type[GameCard]]
    enemy_editor: ClassVar[type[EnemyPart]] = EnemyPart
    encounter_editor: ClassVar[type[EncounterPart]] = EncounterPart
    beside_fight_name: ClassVar[tuple[type[FightPart], ...]] = ()
    under_order: ClassVar[tuple[type[FightPart], ...]] = ()

    def __init__(self, state: State) -> None:
        self.state, self.alone = state, len(state.party.games) == 1

    @abstractmethod
    def moves(self) -> dict[str, str]:
        """Those listed beside the fight, each with its icon."""

    @abstractmethod
    def cells(self) -> list[Cell]: ...

    def foe_facts(self, enemy: Enemy) -> list[str]:
        """What a foe's row says of it, after its defences and conditions."""
        return []

    def character_tips(self, character: Character) -> list[str]:
        """Lines for their row's tooltip."""
        return []

    @abstractmethod
    def loot(self) -> LootPart: ...

    def fruits(self) -> dict[str, str]:
        """What the rest dialog offers to eat: names, by their keys."""
        return {}

    def findable(self) -> Iterable[tuple[Mapping[int, Entity], str]]:
        """The collections that the command bar can find on its screen, each with its kind."""
        return ()

    def would_cap(self, rank: int) -> bool:
        """Say whether an imported rank stands above what the group allows."""
        return False
