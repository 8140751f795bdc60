"""Tidal Blades on a character's card of the party sheet."""

from ebbtide.model.character import POOLS, Character
from ebbtide.model.names import signed
from ebbtide.views.common.blocks import Text
from ebbtide.views.common.game import CardPart
from ebbtide.views.common.page_parts import dotted


def card_part(character: Character) -> CardPart:
    own = character.tidal
    weapons = (
        f"{one.name} {one.deals}{' (Jammed)' * one.jammed}{' (Shattered)' * one.shattered}" for one in character.weapons
    )
    return CardPart(
        figures=(
            f"Evasion {own.evasion}",
            f"Armor {own.armor}",
            f"Attack {signed(own.accuracy + own.species_accuracy)}",
        ),
        lines=(Text(dotted(*weapons) or "Unarmed", "small"),),
        tracks={pool.title(): own.pools[pool] for pool in POOLS},
    )
