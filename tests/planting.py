"""A word of its own in every text of a campaign that the players may not know, found by walking the model.

Whatever is not listed here is taken for a secret, so a new field is planted without anyone remembering it.
"""

import re
from zlib import crc32

from msgspec import Struct, inspect
from msgspec.structs import asdict, replace

from ebbtide.model.state import State

WORD = re.compile(r"zq[0-9a-f]{8}")
# The players' own sheets, and what the whole table sees.
OPEN = {
    *("Party.name", "Party.stash", "Party.house_rules", "Contact.name", "Contact.place"),
    *("Character.name", "Character.player", "Character.species", "Character.stats", "Character.purse"),
    *("Character.portrait", "Character.resist", "Character.vulnerable", "Character.immune", "Character.used"),
    *("Holding.name", "Holding.damage_type", "Ability.name", "Ability.text", "OwnResource.name"),
    *("Debt.creditor", "Debt.favour", "DwindleSheet.skills", "DwindleSheet.backgrounds", "DwindleSheet.possessions"),
    *("Effect.name", "Effect.key", "Effect.tag", "Effect.giver", "Paused.used", "Enemy.revealed", "Scaling.cause"),
    *("Party.scene_name", "Objective.goods", "WindUp.power"),
}
# These cannot hold a word. test_player_view.py shows that no view depends on an enemy's numbers.
NOT_WORDS = {
    *("Modifiers.accuracy", "Modifiers.damage", "Modifiers.checks", "Modifiers.saves", "Modifiers.taken"),
    *("Holding.damage", "Attack.damage", "Drain.amount", "Hazard.amount", "Squad.dice", "Step.amount", "Boost.adds"),
    *("WeaponDice.damage", "Find.count"),
    *("Effect.dice", "Attachment.digest", "Power.when", "Power.targets", "PowerRoll.kind", "Step.do"),
}
# These must name something, or suit their kind of step, so they are planted only where they are filled in.
_IF_FILLED = ("Step.", "StepTest.", "TargetTest.", "PowerRoll.", "Power.needs", "Power.unless", "Condition.powers")
_IF_FILLED += ("Item.powers", "Item.conditions")


def text_fields(kind=State):
    """Each field that can hold text, anywhere in a campaign."""
    found, seen = set(), set()

    def walk(info, name):
        if isinstance(info, inspect.StructType):
            if info.cls not in seen:
                seen.add(info.cls)
                for field in info.fields:
                    walk(field.type, f"{info.cls.__name__}.{field.name}")
        elif isinstance(info, inspect.StrType | inspect.AnyType):
            found.add(name)
        else:
            inner = [getattr(info, part, None) for part in ("item_type", "key_type", "value_type", "type")]
            for one in (*inner, *getattr(info, "types", ()), *getattr(info, "item_types", ())):
                if one:
                    walk(one, name)

    walk(inspect.type_info(kind), "")
    return found


_TEXT = text_fields()


def word_for(text):
    """The same text gets the same word, so that a name still leads to what it names."""
    return f"zq{crc32(text.encode()):08x}"


def planted(value, known=(), name=""):
    """`known` are the things and texts that the players do know, and are left as they are."""
    if isinstance(value, Struct | str) and value in known:
        return value
    if isinstance(value, Struct):
        kind = type(value).__name__
        fields = {
            field: one for field, one in asdict(value).items() if one or not f"{kind}.{field}".startswith(_IF_FILLED)
        }
        return replace(value, **{field: planted(one, known, f"{kind}.{field}") for field, one in fields.items()})
    if name in OPEN | NOT_WORDS:
        return value
    if isinstance(value, dict):
        return {key: planted(one, known, name) for key, one in value.items()}
    if isinstance(value, tuple):
        return tuple(planted(one, known, name) for one in value or [""] * (name in _TEXT))
    if isinstance(value, str) and name in _TEXT:
        stem, dot, ending = value.partition(".png")
        return f"{stem} {word_for(value or name)}{dot}{ending}".strip()
    return value


def words_in(value, name=""):
    """Each planted word, with a field that it stands in."""
    if isinstance(value, Struct):
        for field, one in asdict(value).items():
            yield from words_in(one, f"{type(value).__name__}.{field}")
    elif isinstance(value, dict | tuple):
        for one in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from words_in(one, name)
    elif isinstance(value, str):
        yield from ((word, name) for word in WORD.findall(value))
