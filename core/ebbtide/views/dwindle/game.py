"""Everything that Dwindle adds to the views, registered in one place."""

from collections.abc import Iterable
from typing import Any

from ebbtide.loading.standing import modifier
from ebbtide.model.carrying import attacks_of
from ebbtide.model.character import RESOURCES, Character, resource_name
from ebbtide.model.state import Combatant
from ebbtide.rules.dwindle.game import Dwindle
from ebbtide.views.common.game import CardPart, GameViews, ReferencePart, Rows, SummaryPart
from ebbtide.views.common.house_tables import Grid, Tables
from ebbtide.views.common.stats import Stats, with_added
from ebbtide.views.common.story import Thread
from ebbtide.views.dwindle.book_tables import TABLES
from ebbtide.views.dwindle.house_grids import SWITCHES, grids
from ebbtide.views.dwindle.party_card import card_part
from ebbtide.views.dwindle.reference import reference_part
from ebbtide.views.dwindle.story import people
from ebbtide.views.dwindle.summary import ability_in_words, summary_part


class DwindleViews(GameViews):
    name = Dwindle.name
    site = "teawagongames.blogspot.com"
    rule_tables = ("dwindle",)
    book_tables = TABLES
    switches = SWITCHES

    def overview(self, character: Character) -> dict[str, Any]:
        sheet, tier = character.dwindle, self.state.party.tier
        return {
            "ranks": {resource: character.rank(resource, tier) for resource in RESOURCES},
            "own_resources": {one.name: character.rank(one.name, tier) for one in sheet.resources},
            "xp": sheet.xp,
        }

    def stats(self, combatant: Combatant) -> Stats:
        """Beside Tidal Blades, a character's row has the two dice that a fight uses."""
        if not self.alone:
            return Stats()
        if isinstance(combatant, Character):
            sheet, rules = combatant.dwindle, self.state.rules.dwindle
            arms = [(one.name, "broken" if one.broken else one.damage) for one in combatant.weapons]
            lines = {
                "Abilities": [f"{one.name} {one.rank}" for one in sheet.abilities],
                "Skills": [f"{skill} {rules.die_name(rank)}" for skill, rank in sorted(sheet.skills.items()) if rank],
                "Backgrounds": list(sheet.backgrounds),
            }
            return Stats(lines=(*arms, *((label, ", ".join(names)) for label, names in lines.items() if names)))
        assert self.state.fight
        attacks = attacks_of(self.state.fight.bestiary[combatant.enemy], combatant.items)
        added = modifier(self.state, combatant, "damage")
        return Stats(lines=tuple((attack.name or "Deals", with_added(attack.damage, added)) for attack in attacks))

    def open_trauma(self, character: Character) -> tuple[int, ...]:
        return character.dwindle.trauma

    def open_dice(self, character: Character) -> list[tuple[str, str]]:
        return [
            (
                resource_name(resource),
                self.state.rules.dwindle.die_name(character.rank(resource, self.state.party.tier)),
            )
            for resource in character.dwindle.all_ranks
            if character.owns(resource)
        ]

    def own_lists(self, character: Character, contacts: Rows) -> dict[str, Rows]:
        sheet, rules = character.dwindle, self.state.rules.dwindle
        weapons = [(one.name, one.damage + " · broken" * one.broken) for one in character.weapons]
        return ({"Weapons": weapons} if self.alone else {}) | {
            "Abilities": [(f"{one.name}, rank {one.rank}", ability_in_words(one)) for one in sheet.abilities],
            "Skills": [(name, rules.die_name(rank)) for name, rank in sorted(sheet.skills.items()) if rank],
            "Backgrounds": [(name, "") for name in sheet.backgrounds],
            "XP": [(f"{sheet.xp} XP", f"A rank costs {rules.rank_xp}. The team has {self.state.party.team_xp}.")],
            "Debts": [(debt.creditor, f"You owe {debt.in_words}") for debt in sheet.debts if debt.owed],
            "Contacts": contacts,
            "Possessions": [(name, "") for name in sheet.possessions],
        }

    def story(self) -> list[Thread]:
        return people(self.state)

    def summary(self, character: Character, blank: bool, named: bool) -> SummaryPart:
        return summary_part(self.state, character, blank, named, self.alone)

    def party_figures(self) -> dict[str, int]:
        party = self.state.party
        return {"Group Tier": party.tier, "Team XP": party.team_xp, "Plot Points": party.plot_points}

    def party_card(self, character: Character, blank: bool) -> CardPart:
        return card_part(self.state, character, blank, self.alone)

    def reference(self) -> ReferencePart:
        return reference_part(self.state.rules.dwindle, self.alone)

    def house_grids(self, tables: Tables) -> Iterable[Grid]:
        return grids(tables)
