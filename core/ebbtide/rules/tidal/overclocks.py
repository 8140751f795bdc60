"""What a heritage's Overclock leaves on a character."""

from ebbtide.model.effect import OVERCLOCK, Effect, Until
from ebbtide.model.power import Condition, Modifiers
from ebbtide.model.ruleset import Heritage
from ebbtide.moves.context import MoveContext
from ebbtide.rules.common.engine_host import playing

_LASTS = {"scene": "for the scene", "rest": "until a rest", "removed": "until you clear it"}


def gifts_of(heritage: Heritage) -> list[str]:
    gifts = (
        heritage.armor and f"+{heritage.armor} Armor",
        heritage.speed and f"+{heritage.speed} speed",
        heritage.far and "twice the range (at least 1)",
        heritage.critical and "the next attack is a critical",
    )
    return [gift for gift in gifts if gift]


def overclock_in_words(heritage: Heritage) -> str:
    """`+3 Armor until a rest`."""
    lasts = "" if heritage.critical and heritage.lasts == "removed" else _LASTS[heritage.lasts]
    return f"{' and '.join(gifts_of(heritage)) or heritage.overclock} {lasts}".strip()


def overclock(table: MoveContext, who: int, heritage: Heritage, weapon: str) -> None:
    name = f"Overclock: {heritage.overclock}"
    own = Condition(0, name, overclock_in_words(heritage), Modifiers(armor=heritage.armor, speed=heritage.speed))
    # The key says what ends it, and keeps a second Overclock of the kind from stacking.
    key = f"{OVERCLOCK} {heritage.lasts}" + " critical" * heritage.critical + " far" * heritage.far
    until = Until("scene" if heritage.lasts == "scene" else "removed")
    with playing(table) as host:
        host.place(who, Effect(key, name, until=until, tag="Overclock", own=own))
    table.announce(0, f"{weapon} is Overclocked: {own.text}.", f"{heritage.name}, on {heritage.overclocks} or more")
