"""Someone or something that a game's rules bring into the story."""

from typing import Literal

from msgspec import Struct


class Thread(Struct, frozen=True):
    """`contact` is the id of the contact that it is, or 0."""

    section: Literal["People", "Quests"]
    name: str
    kind: str
    facts: tuple[str, ...]
    contact: int = 0
