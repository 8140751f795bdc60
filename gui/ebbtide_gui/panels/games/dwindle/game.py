"""Everything that Dwindle adds to the window, registered in one place."""

from collections.abc import Iterable, Mapping

from ebbtide.model.enemy import Enemy
from ebbtide.model.state import Entity
from ebbtide_gui.panels.games.cells import Cell
from ebbtide_gui.panels.games.dwindle.cells import cells
from ebbtide_gui.panels.games.dwindle.loot import DwindleLoot
from ebbtide_gui.panels.games.dwindle.plot import PlotPoints
from ebbtide_gui.panels.games.dwindle.sheet_card import DwindleCard
from ebbtide_gui.panels.games.game import GamePanels
from ebbtide_gui.panels.games.loot import LootPart

_ATTACKS = {"attack": "sword", "volley": "account-multiple", "break": "axe-battle"}
_MOVES = {"ability": "star-four-points-outline", "use": "dice-multiple"}
_WHEN_ALONE = {
    "skill": "dice-d20",
    "prepare": "bag-personal",
    "contact": "account-voice",
    "buy": "hand-coin",
    "repair": "hammer-wrench",
    "trauma": "bandage",
    "healing": "medical-bag",
}


class DwindlePanels(GamePanels):
    screen = "Dwindle"
    sheet_card = DwindleCard
    beside_fight_name = (PlotPoints,)

    def moves(self) -> dict[str, str]:
        return _ATTACKS | _MOVES | _WHEN_ALONE if self.alone else _MOVES

    def cells(self) -> list[Cell]:
        return cells(self.alone)

    def foe_facts(self, enemy: Enemy) -> list[str]:
        """Enemies do not roll in Dwindle, so alone it shows only the damage that the GM might enter."""
        return [f"{attack.name or 'deals'} {attack.damage}" for attack in enemy.attacks] * self.alone

    def loot(self) -> LootPart:
        return DwindleLoot(self.state)

    def findable(self) -> Iterable[tuple[Mapping[int, Entity], str]]:
        return [(self.state.contacts, "Contact")]

    def would_cap(self, rank: int) -> bool:
        return rank > self.state.party.tier
