"""An NPC made with Dwindle's Contacts."""

from typing import Literal, get_args

from ebbtide.model.value import Value

Attitude = Literal["hostile", "wary", "neutral", "friendly", "loyal"]
ATTITUDES: tuple[Attitude, ...] = get_args(Attitude)


class Contact(Value, frozen=True):
    """`known_by` is a character's id, or 0 once that character is deleted."""

    id: int
    name: str
    place: str = ""
    attitude: Attitude = "neutral"
    known_by: int = 0
    notes: str = ""
