"""Which Tiers a campaign has. Tidal Blades gives each character one, and Dwindle gives one to the group."""

from typing import TypeVar

from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.games import tiers_in
from ebbtide.model.state import Party

Owner = TypeVar("Owner")


def has_own_tiers(party: Party) -> bool:
    return "own" in tiers_in(party.games)


def has_group_tier(party: Party) -> bool:
    return "group" in tiers_in(party.games)


def tier_of(party: Party, character: Character) -> int:
    """Return their own Tier, or the group's where characters have none."""
    return character.tier if has_own_tiers(party) else party.tier


def as_rated(party: Party, owner: Owner) -> Owner:
    """Return a power's owner with the Tier that its amounts go by."""
    if isinstance(owner, Character) and owner.tier != tier_of(party, owner):
        return replace(owner, tier=party.tier)
    return owner


def with_group_tier(party: Party, *facts: str) -> str:
    """Join facts about the campaign, after the group's Tier if it has one."""
    return " · ".join((f"Tier {party.tier}", *facts) if has_group_tier(party) else facts)
