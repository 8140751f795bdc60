"""The free text on sheets and in the library: notes, descriptions, and what a power says. Names are not free text."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.character import Ability, Character, DwindleSheet
from ebbtide.model.contact import Contact
from ebbtide.model.item import Item, Shop
from ebbtide.model.power import Condition, Power, Step, Tick

Holder = TypeVar("Holder")

# The fields that are free text, or hold some.
FREE_TEXT: dict[type, tuple[str, ...]] = {
    Character: ("notes", "dwindle"),
    DwindleSheet: ("abilities",),
    Ability: ("text",),
    Contact: ("notes",),
    Power: ("text", "steps"),
    Condition: ("text", "tick", "expiry"),
    Item: ("text",),
    Shop: ("text",),
    Tick: ("steps",),
    Step: ("text",),
}


def reworded(holder: Holder, reword: Callable[[str], str]) -> Holder:
    """Pass each free text through `reword`. What does not change stays the same object."""
    new: Any = holder
    if isinstance(holder, str):
        new = holder and reword(holder)
    elif isinstance(holder, tuple):
        new = tuple(reworded(one, reword) for one in holder)
    elif isinstance(holder, Struct):
        fields = FREE_TEXT.get(type(holder), ())
        new = replace(holder, **{name: reworded(getattr(holder, name), reword) for name in fields})
    if isinstance(holder, Step) and holder.text and not new.text:
        # A step that says something must have words.
        new = replace(new, text="…")
    return holder if new == holder else new
