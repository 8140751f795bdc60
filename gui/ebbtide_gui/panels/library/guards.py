"""Damage types: what someone resists, suffers from or is immune to, and the type of a weapon or an attack."""

from ebbtide_gui.widgets.binding import Binding
from ebbtide_gui.widgets.fields import TextField, WordsField
from ebbtide_gui.widgets.records import Column
from ebbtide_gui.widgets.theme import px

_GUARDS = (
    ("resist", "Resists", "fire; cold"),
    ("vulnerable", "Vulnerable to", "lightning"),
    ("immune", "Immune to", "poison; Prone"),
)


class _TypesField(WordsField):
    """A type is a word or two, so a comma parts them as well, unless a stored name has one in it."""

    def value(self) -> tuple[str, ...]:
        kept = self.stored.split("; ")
        words = (word for part in super().value() for word in ([part] if part in kept else part.split(",")))
        return tuple(dict.fromkeys(filter(None, map(str.strip, words))))


def guard_fields(binding: Binding) -> list[WordsField]:
    return [binding.bind(_TypesField(name, hint), attribute) for attribute, name, hint in _GUARDS]


def _type_field(name: str) -> TextField:
    field = TextField(name, "any type")
    field.setFixedWidth(px(76))
    return field


DAMAGE_TYPE = Column("damage_type", "Type", _type_field)
