"""Everything that Tidal Blades adds to the window, registered in one place."""

from ebbtide.model.character import Character
from ebbtide.views.tidal.combatants import pools_line
from ebbtide_gui.panels.games.cells import Cell
from ebbtide_gui.panels.games.game import GamePanels
from ebbtide_gui.panels.games.loot import LootPart
from ebbtide_gui.panels.games.tidal.cells import cells
from ebbtide_gui.panels.games.tidal.gauge import DrainGauge
from ebbtide_gui.panels.games.tidal.loot import TidalLoot
from ebbtide_gui.panels.games.tidal.prep import TidalEncounterPart, TidalEnemyPart
from ebbtide_gui.panels.games.tidal.sheet_card import TidalCard

_MOVES = {
    "attack": "sword",
    "volley": "account-multiple",
    "drain": "arrow-down-bold-circle",
    "heavy": "axe-battle",
    "aim": "crosshairs",
    "assist": "hand-heart",
    "infusion": "flare",
    "precision": "arrow-projectile",
    "shield": "shield",
    "second wind": "heart-pulse",
    "insight": "eye",
    "raid boost": "account-group",
}
_CONVERGENCE = {"converge": "creation"}
_WHEN_ALONE = {"strike": "sword-cross", "spell": "creation", "stance": "shield-half-full", "check": "dice-d20"}


class TidalPanels(GamePanels):
    screen = "Forge"
    sheet_card = TidalCard
    enemy_editor = TidalEnemyPart
    encounter_editor = TidalEncounterPart
    under_order = (DrainGauge,)

    def moves(self) -> dict[str, str]:
        return (
            _MOVES
            | (_CONVERGENCE if self.state.rules.tidal.convergence.on else {})
            | (_WHEN_ALONE if self.alone else {})
        )

    def cells(self) -> list[Cell]:
        return cells()

    def character_tips(self, character: Character) -> list[str]:
        return [pools_line(character)]

    def loot(self) -> LootPart:
        return TidalLoot(self.state)

    def fruits(self) -> dict[str, str]:
        return {key: fruit.name for key, fruit in self.state.rules.tidal.fruits.items()}
