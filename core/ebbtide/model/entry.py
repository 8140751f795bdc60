"""What the history keeps of one move."""

from msgspec import Struct

from ebbtide.model.changes import Change


class LogLine(Struct, frozen=True, array_like=True):
    """Reads as `who` (in bold), `text`, then `detail` (dimmed): **Cy** aims. Focus 8 → 7"""

    who: str
    text: str
    detail: str = ""

    def __str__(self) -> str:
        return " ".join(part for part in (self.who, self.text, self.detail) if part)


class Throw(Struct, frozen=True, array_like=True):
    """One roll of dice by the combatant `who` (0 for the GM). `faces` is empty if only the outcome was called."""

    who: int
    label: str
    dice: str
    faces: tuple[int, ...]
    outcome: str = ""


class Entry(Struct, frozen=True):
    """`move` is the move's name, and `fight` the id of the fight that it was made in, or 0."""

    id: int
    at: int
    move: str
    label: str
    session: int
    fight: int
    fight_name: str
    lines: tuple[LogLine, ...]
    throws: tuple[Throw, ...]
    changes: tuple[Change, ...]
    undone: bool = False
