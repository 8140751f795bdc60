"""Everything that Tidal Blades adds to the window, registered in one place."""

from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Foe
from ebbtide.model.state import State
from ebbtide.views.tidal.combatants import defences, drain_line, drained_by, pools_line
from ebbtide_gui.panels.games.cells import Cell
from ebbtide_gui.panels.games.game import GamePanels
from ebbtide_gui.panels.games.loot import LootPart
from ebbtide_gui.panels.games.tidal.badges import Badges
from ebbtide_gui.panels.games.tidal.cells import cells
from ebbtide_gui.panels.games.tidal.gauge import DrainGauge
from ebbtide_gui.panels.games.tidal.loot import TidalLoot
from ebbtide_gui.panels.games.tidal.sheet_card import TidalCard

_ATTACKS = ("attack", "drain", "heavy")
_SPENDS = ("aim", "assist", "infusion", "precision", "shield", "second wind", "insight", "raid boost")
_WHEN_ALONE = ("strike", "spell", "stance", "check")


class TidalPanels(GamePanels):
    screen = "Forge"
    sheet_card = TidalCard
    beside_fight_name = (Badges,)
    under_order = (DrainGauge,)

    def moves(self) -> tuple[str, ...]:
        return (*_ATTACKS, *_SPENDS, *(_WHEN_ALONE if self.alone else ()))

    def cells(self) -> list[Cell]:
        return cells()

    def foe_facts(self, state: State, foe: Foe, enemy: Enemy) -> list[str]:
        attack = (f"{attack.name} {attack.damage}".strip() for attack in enemy.attacks[:1])
        return [f"Evasion {defences(state, foe).evasion}", *attack, *filter(None, [drained_by(enemy)])]

    def character_tips(self, character: Character) -> list[str]:
        return [pools_line(character)]

    def enemy_tips(self, enemy: Enemy) -> list[str]:
        return [drain_line(drain) for drain in enemy.drains]

    def loot(self) -> LootPart:
        return TidalLoot(self.state)

    def fruits(self) -> dict[str, str]:
        return {key: fruit.name for key, fruit in self.state.rules.tidal.fruits.items()}
