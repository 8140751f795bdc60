"""The common kinds of power, each as a sentence to start from."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from ebbtide.model.power import Condition, Power
from ebbtide.model.sentences.clauses import names_in
from ebbtide.model.sentences.reading import entry_from
from ebbtide.model.state import GAME_KEYS, State


class Recipe(NamedTuple):
    """`conditions` are the sentences of those that it needs and the catalogue lacks."""

    sentence: str
    conditions: Mapping[str, str] = {}


RECIPES = {
    "Strike": Recipe("One enemy. Attack. Weapon + 1d6 damage."),
    "Blast": Recipe("All enemies. Save against 12, for half. 2d6 damage."),
    "Heal": Recipe("One ally. Heal 1d6 + Tier."),
    "Hex": Recipe("One enemy. Save against 12. Shaken for 2 rounds."),
    "Counter": Recipe("When an attack misses them. Once a round. The attacker. Use the owner's attack."),
    "Aura": Recipe("Always. All allies. Emboldened."),
    "Trap": Recipe("At the start of an enemy's turn. Once a scene. That enemy. Save against 12. 2d6 damage."),
    "Zone trap": Recipe("When someone enters the zone. Once a scene. Whoever came in. Save against 12. 2d6 damage."),
    "Lifesteal": Recipe("One enemy. Attack. Weapon damage, then heal half the damage dealt (self)."),
    "Taunt": Recipe(
        "One enemy. Taunted for 1 round.",
        {"Taunted": "Attacks with Disadvantage. That counts with anyone but its source."},
    ),
    "Mark": Recipe(
        "Takes no action. One enemy. Quarry while the owner sustains it.",
        {"Quarry": "+1d6 damage taken from each hit. That counts only with its source."},
    ),
    "Grapple": Recipe("One enemy. Attack. Grappled while the owner stands.", {"Grappled": "−2 Accuracy. Cannot move."}),
    "Shield": Recipe("One ally. 8 temporary HP."),
    "Parry": Recipe("As an attack hits them. Once a round. Reduce the hit by 1d6."),
    "Sneak attack": Recipe(
        "As their attack hits. Once a round. Whoever was hit. Only if the target is Prone. 1d6 damage."
    ),
    "Charged beam": Recipe("Winds up for 1 round. Broken by a hit of 10 or more. All enemies. 3d6 damage."),
}

# With Dwindle alone an enemy rolls only its damage. It never misses, and what hinders its d20 would do nothing.
_WHERE_ENEMIES_DO_NOT_ROLL = {
    "Hex": Recipe("One enemy. Save against 12. Smarting for 2 rounds."),
    "Counter": Recipe("When damaged. Once a round. Whoever dealt the damage. Use the owner's attack."),
    "Taunt": Recipe(
        RECIPES["Taunt"].sentence,
        {"Taunted": "−2 damage. Attacks with Disadvantage. That counts with anyone but its source."},
    ),
    "Grapple": Recipe(RECIPES["Grapple"].sentence, {"Grappled": "−2 to attacks, −2 damage. Cannot move."}),
}


def recipe_for(title: str, games: Collection[str]) -> Recipe:
    return (RECIPES if "tidal" in games else RECIPES | _WHERE_ENEMIES_DO_NOT_ROLL)[title]


def from_recipe(state: State, power: Power, title: str) -> tuple[Power, list[Condition]]:
    """Return a power as the recipe has it, with its own name, text and tags, and the recipe's conditions."""
    names, recipe = names_in(state), recipe_for(title, state.party.games)
    written = [entry_from(words, Condition(0, name), names, GAME_KEYS) for name, words in recipe.conditions.items()]
    return entry_from(recipe.sentence, power, names, GAME_KEYS), written
