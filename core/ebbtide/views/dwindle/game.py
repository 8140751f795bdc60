"""Everything that Dwindle adds to the views, registered in one place."""

from collections.abc import Iterable
from typing import Any

from ebbtide.model.character import RESOURCES, Character
from ebbtide.rules.dwindle.game import Dwindle
from ebbtide.views.common.game import CardPart, GameViews, ReferencePart, SummaryPart
from ebbtide.views.common.house_tables import Grid, Tables
from ebbtide.views.dwindle.book_tables import TABLES
from ebbtide.views.dwindle.house_grids import SWITCHES, grids
from ebbtide.views.dwindle.party_card import card_part
from ebbtide.views.dwindle.reference import reference_part
from ebbtide.views.dwindle.summary import summary_part


class DwindleViews(GameViews):
    name = Dwindle.name
    site = "teawagongames.blogspot.com"
    rule_tables = ("dwindle",)
    book_tables = TABLES
    switches = SWITCHES

    def overview(self, character: Character) -> dict[str, Any]:
        return {"ranks": {resource: character.rank(resource, self.state.party.tier) for resource in RESOURCES}}

    def open_dice(self, character: Character) -> list[tuple[str, str]]:
        return [
            (resource.title(), self.state.rules.dwindle.die_name(character.rank(resource, self.state.party.tier)))
            for resource in RESOURCES
            if resource == "class" or character.dwindle.ranks[resource].bought
        ]

    def summary(self, character: Character, blank: bool, named: bool) -> SummaryPart:
        return summary_part(self.state, character, blank, named, self.alone)

    def party_facts(self) -> list[str]:
        return [f"group Tier {self.state.party.tier}", f"{self.state.party.team_xp} team XP"]

    def party_card(self, character: Character, blank: bool) -> CardPart:
        return card_part(self.state, character, blank, self.alone)

    def reference(self) -> ReferencePart:
        return reference_part(self.state.rules.dwindle, self.alone)

    def house_grids(self, tables: Tables) -> Iterable[Grid]:
        return grids(tables)
