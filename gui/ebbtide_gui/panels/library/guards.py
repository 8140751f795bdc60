"""Damage types: what someone resists, suffers from or is immune to, and the type of a weapon or an attack."""

from ebbtide.model.enemy import types_listed
from ebbtide.model.vocabulary import CONDITION_FIELDS, filled
from ebbtide_gui.widgets.binding import Binding
from ebbtide_gui.widgets.fields import TextField, WordsField
from ebbtide_gui.widgets.records import Column
from ebbtide_gui.widgets.theme import px

_HINTS = {"resist": "fire; cold", "vulnerable": "lightning", "immune": "poison; Prone"}


class _TypesField(WordsField):
    """A type is a word or two, so a comma parts them as well, unless a stored name has one in it."""

    def value(self) -> tuple[str, ...]:
        kept = self.stored.split("; ")
        words = (word for part in super().value() for word in ([part] if part in kept else part.split(",")))
        return tuple(dict.fromkeys(filter(None, map(str.strip, words))))


class VulnerabilitiesField(WordsField):
    """A comma parts single words, as in `fire, cold`, but not a hint such as `the soft, pale underside`."""

    def value(self) -> tuple[str, ...]:
        words: list[str] = []
        for part in super().value():
            pieces = [piece.strip() for piece in part.split(",") if piece.strip()]
            words += pieces if all(map(types_listed, pieces)) else [part]
        return tuple(dict.fromkeys(words))


def guard_fields(binding: Binding, without: str = "") -> list[WordsField]:
    names = {guard: filled(CONDITION_FIELDS[guard].sentence, {guard: ""}) for guard in _HINTS}
    return [binding.bind(_TypesField(names[guard], hint), guard) for guard, hint in _HINTS.items() if guard != without]


def _type_field(name: str) -> TextField:
    field = TextField(name, "any type")
    field.setFixedWidth(px(76))
    return field


DAMAGE_TYPE = Column("damage_type", "Type", _type_field)
