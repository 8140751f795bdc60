"""The icon for a power or a chip, from its motif: a damage type, a kind of step or effect, or what it changes."""

from ebbtide.model.vocabulary import CONDITION_FIELDS, MODIFIERS, STEPS

_ICONS = {
    "water": "water",
    "fire": "fire",
    "lightning": "lightning-bolt",
    "poison": "bottle-tonic-skull",
    "acid": "flask",
    "cold": "snowflake",
    "ice": "snowflake",
    "psychic": "head-snowflake",
    "phase": "fire",
    "windup": "timer-alert-outline",
    "advantage": "crosshairs",
    "disadvantage": "eye-off",
    "help": "hand-heart",
    "boost": "creation",
    "pierce": "arrow-projectile",
    "steadfast": "anchor",
    "push": "arm-flex",
}


def motif_icon(motif: str, otherwise: str = "") -> str:
    word = STEPS.get(motif) or MODIFIERS.get(motif) or CONDITION_FIELDS.get(motif)
    return word.icon if word and word.icon else _ICONS.get(motif, otherwise)


def item_icon(motif: str) -> str:
    return "sword" if motif == "weapon" else motif_icon(motif, "bag-personal")
