"""Everything that Tidal Blades adds to the views, registered in one place."""

from collections.abc import Iterable
from typing import Any, ClassVar

from ebbtide.model.character import POOLS, Character, Points, Pool
from ebbtide.model.fight import Fight
from ebbtide.model.power import PowerRoll
from ebbtide.model.state import Combatant
from ebbtide.rules.tidal.game import TidalBlades
from ebbtide.views.common.game import CardPart, EncounterPart, GameViews, ReferencePart, Rows, SummaryPart
from ebbtide.views.common.house_tables import Grid, Tables
from ebbtide.views.common.page_parts import d20
from ebbtide.views.common.stats import Figure, Stats
from ebbtide.views.common.story import Thread
from ebbtide.views.tidal import optional
from ebbtide.views.tidal.book_tables import TABLES
from ebbtide.views.tidal.combatants import defences, stats
from ebbtide.views.tidal.encounter import TidalEncounter
from ebbtide.views.tidal.house_grids import CHOICES, SWITCHES, grids
from ebbtide.views.tidal.party_card import card_part
from ebbtide.views.tidal.reference import reference_part
from ebbtide.views.tidal.story import quests
from ebbtide.views.tidal.summary import summary_part


class TidalViews(GameViews):
    name = TidalBlades.name
    site = "tidal.dehleez.club"
    rule_tables = ("tidal", "forecast")
    book_tables = TABLES | optional.TABLES
    switches = SWITCHES
    choices = CHOICES | optional.CHOICES
    condition_columns: ClassVar = {"preventable": "Unbreakable stops it"}

    def overview(self, character: Character) -> dict[str, Any]:
        pools = character.tidal.pools
        return {"pools": {pool: {"points": pools[pool].now, "max": pools[pool].most} for pool in POOLS}}

    def defences(self, combatant: Combatant) -> tuple[Figure, ...]:
        return defences(self.state, combatant)

    def stats(self, combatant: Combatant) -> Stats:
        return stats(self.state, combatant)

    def level(self, fight: Fight) -> str:
        return (fight.scaling.level or "").title()

    def open_pools(self, character: Character) -> list[tuple[Pool, Points]]:
        return [(pool, character.tidal.pools[pool]) for pool in POOLS]

    def own_lists(self, character: Character, contacts: Rows) -> dict[str, Rows]:
        weapons = []
        for one in character.weapons:
            facts = (one.deals, f"Tier {one.tier}", "Jammed" * one.jammed, "Shattered" * one.shattered)
            weapons.append((one.name, " · ".join(filter(None, facts))))
        return {"Weapons": weapons}

    def story(self) -> list[Thread]:
        return quests(self.state)

    def summary(self, character: Character, blank: bool, named: bool) -> SummaryPart:
        return summary_part(self.state, character, blank, named, self.alone)

    def power_roll(self, character: Character, roll: PowerRoll) -> str:
        own = character.tidal
        bonuses = {"attack": own.accuracy + own.species_accuracy + roll.bonus, "spell": own.spirit_rating}
        return d20(bonuses[roll.kind]) if roll.kind in bonuses else ""

    def party_card(self, character: Character, blank: bool) -> CardPart:
        return card_part(character)

    def encounter(self) -> EncounterPart:
        return TidalEncounter(self.state)

    def reference(self) -> ReferencePart:
        return reference_part(self.state, self.alone)

    def house_grids(self, tables: Tables) -> Iterable[Grid]:
        return (*grids(tables), *optional.grids(tables))
