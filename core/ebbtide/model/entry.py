"""What the history keeps of one move."""

from typing import Any

from msgspec import Struct

from ebbtide.model.changes import Change
from ebbtide.model.event import Event

# The `move` of an entry that takes back another.
REVERSE = "reverse"


class LogLine(Struct, frozen=True, array_like=True):
    """Reads as `who` (in bold), `text`, then `detail` (dimmed): **Cy** heals 3. HP 5 → 8"""

    who: str
    text: str
    detail: str = ""

    def __str__(self) -> str:
        return " ".join(part for part in (self.who, self.text, self.detail) if part)


class Throw(Struct, frozen=True, array_like=True):
    """One roll of dice by the combatant `who` (0 for the GM). `faces` is empty if only the outcome was called.

    `open_label` is as its question had it.
    """

    who: int
    label: str
    dice: str
    faces: tuple[int, ...]
    outcome: str = ""
    open_label: str = ""


class Decision(Struct, frozen=True, array_like=True):
    """A question that was put to the combatant `who` (0 for the GM), and its answer. `word` is its word in a line.

    An offer's answer is true or false; one that could not be afforded was never put. `shown` is any other answer in
    words, and `about` the number that prompted the question, such as the damage that a Shrug would meet.
    """

    who: int
    word: str
    label: str
    answer: Any
    shown: str = ""
    about: int | None = None


class RecordedCall(Struct, frozen=True, omit_defaults=True):
    """All that it takes, with the entry's throws, to make the move again. Values are in JSON's terms.

    `words` is the call for people to read. The actor is the argument `who`. `ahead` is what the line said ahead of time
    that no question came to, `last_id` the last id given out before the move, and `seat` the character whose player
    made it, or 0 for the GM. A reversal's only argument is the `entry` that it took back. A move that `corrects`
    another follows that one's reversal, and the two are undone and redone as one.
    """

    words: str = ""
    args: dict[str, Any] = {}
    decisions: tuple[Decision, ...] = ()
    ahead: tuple[tuple[str, int, Any], ...] = ()
    last_id: int = 0
    seat: int = 0
    corrects: bool = False


class Entry(Struct, frozen=True):
    """`move` is the move's name, and `fight` the id of the fight that it was made in, or 0.

    An entry from format 1 has no `call`, and one from before format 3 no `events`. `undone` and `reversed` are not
    stored, but follow from the rest of the log.
    """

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
    call: RecordedCall | None = None
    reversed: bool = False
    events: tuple[Event, ...] = ()

    @property
    def corrects(self) -> bool:
        return bool(self.call and self.call.corrects)

    @property
    def reverses(self) -> int:
        """The id of the entry that this one took back, or 0."""
        key = self.call.args.get("entry") if self.call and self.move == REVERSE else 0
        return key if isinstance(key, int) else 0
