"""The icon for a power or a chip, from its motif: a damage type, a kind of step or effect, or what it changes."""

_ICONS = {
    "water": "water",
    "fire": "fire",
    "lightning": "lightning-bolt",
    "poison": "bottle-tonic-skull",
    "acid": "flask",
    "cold": "snowflake",
    "ice": "snowflake",
    "psychic": "head-snowflake",
    "damage": "flare",
    "heal": "heart-plus",
    "drain": "arrow-down-bold-circle",
    "restore": "arrow-up-bold-circle",
    "apply": "tag",
    "clear": "broom",
    "summon": "account-multiple-plus",
    "say": "message-text",
    "phase": "fire",
    "skips": "timer-sand",
    "advantage": "crosshairs",
    "disadvantage": "eye-off",
    "accuracy": "crosshairs",
    "evasion": "run-fast",
    "armor": "shield",
    "vulnerable": "shield-alert",
    "checks": "dice-d20",
    "saves": "dice-d20",
    "help": "hand-heart",
    "boost": "creation",
    "pierce": "arrow-projectile",
    "steadfast": "anchor",
    "push": "arm-flex",
}


def motif_icon(motif: str, otherwise: str = "") -> str:
    return _ICONS.get(motif, otherwise)
