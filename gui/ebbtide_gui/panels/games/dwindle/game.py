"""Everything that Dwindle adds to the window, registered in one place."""

from collections.abc import Iterable

from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Foe
from ebbtide.model.state import Entity, State
from ebbtide_gui.panels.games.cells import Cell
from ebbtide_gui.panels.games.dwindle.cells import cells
from ebbtide_gui.panels.games.dwindle.loot import DwindleLoot
from ebbtide_gui.panels.games.dwindle.sheet_card import DwindleCard
from ebbtide_gui.panels.games.game import GamePanels
from ebbtide_gui.panels.games.loot import LootPart

_WHEN_ALONE = ("skill", "prepare", "contact", "buy", "repair", "trauma", "healing")


class DwindlePanels(GamePanels):
    screen = "Dwindle"
    sheet_card = DwindleCard

    def moves(self) -> tuple[str, ...]:
        return ("ability", "use", *(_WHEN_ALONE if self.alone else ()))

    def cells(self) -> list[Cell]:
        return cells(self.alone)

    def foe_facts(self, state: State, foe: Foe, enemy: Enemy) -> list[str]:
        """Enemies do not roll in Dwindle, so alone it shows only the damage that the GM might enter."""
        return [f"{attack.name or 'deals'} {attack.damage}" for attack in enemy.attacks] * self.alone

    def loot(self) -> LootPart:
        return DwindleLoot(self.state)

    def findable(self) -> Iterable[tuple[Entity, str]]:
        return ((contact, "Contact") for contact in self.state.contacts.values())

    def would_cap(self, rank: int) -> bool:
        return rank > self.state.party.tier
