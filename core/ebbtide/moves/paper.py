"""The cells in which an evening played on paper is typed back, and how their text is read."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from ebbtide import limits
from ebbtide.model.names import caseless, fold, listed, one_named, singulars
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.words import did_you_mean
from ebbtide.refusal import Refusal

# The owner of the cells that belong to no character.
PARTY = 0
NUMBER_HINT = "Type the number, or a change such as +3 or -2."
_DASHES = str.maketrans("−–—", "---")
_NUMBER = re.compile(r"([+-]?)\s*([0-9]{1,30})(?:\s*/\s*([0-9]{1,30}))?")
_COUNT_FIRST = re.compile(r"([0-9]{1,30})(?:\s*[x×])?\s+(.+)")
_COUNT_LAST = re.compile(r"(.+?)\s+(?:([+-])\s*|[x×]\s*)?([0-9]{1,30})")


class Cell(Struct, frozen=True):
    """One thing that a pencil changes. Cells with the same `field` are one row of the grid.

    `shows` words it as it stands in a state, and `write` takes what was typed, or refuses. A cell that takes a list
    has the `names` that can be in it.
    """

    owner: int
    field: str
    label: str
    shows: Callable[[State], str]
    write: Callable[[MoveContext, str], None]
    hint: str = NUMBER_HINT
    names: Callable[[State], list[str]] | None = None

    @property
    def key(self) -> str:
        return f"{self.owner}/{self.field}"


class Mention(NamedTuple):
    """One entry of a list, such as `+2 Kelp Tonic`. With no `sign`, its number is how many there now are."""

    sign: str
    number: int | None
    name: str

    def applied_to(self, held: int) -> int:
        count = 1 if self.number is None else self.number
        return {"+": held + count, "-": held - count}.get(self.sign, count)


def plain_signs(text: str) -> str:
    return text.strip().translate(_DASHES)


def read_number(text: str, now: int, most: int | None = None) -> int:
    """Return what `7`, `7/12`, `+3`, `-2` or `full` makes of a number. `most` is its maximum, if it has one."""
    if most is not None and caseless(text) in ("full", "max"):
        return most
    if not (found := _NUMBER.fullmatch(plain_signs(text))) or (found[3] and most is None):
        raise Refusal(f"'{text[:40]}' is not a number. {NUMBER_HINT}")
    if found[3] and int(found[3]) != most:
        raise Refusal(f"Its maximum is {most}, not {found[3]}. Press Later and change that first; the grid is kept.")
    number, most = Mention(found[1], int(found[2]), "").applied_to(now), limits.NUMBER if most is None else most
    if not 0 <= number <= most:
        made = f"{now} {found[1]} {found[2]} is {number:,}. " if found[1] else ""
        raise Refusal(f"{made}It must be from 0 to {most:,}.")
    return number


def read_list(text: str, known: Iterable[str]) -> Iterator[Mention]:
    """Read `+2 Kelp Tonic, -Rope, Torch x3`. A known name is taken whole, even with a comma or a number in it."""
    names = {caseless(name) for name in known}
    pieces = re.split(r"([,;]|\s(?=[+−-][0-9]*\s*[^\W\d]{2}))", text)
    while pieces:
        longest = (end for end in range(min(len(pieces), 9), 1, -2) if _is_known("".join(pieces[:end]), names))
        end = next(longest, 1)
        if words := "".join(pieces[:end]).strip():
            yield _mention(words, names)
        del pieces[: end + 1]


def _is_known(words: str, names: set[str]) -> bool:
    return caseless(_mention(words.strip(), names).name) in names


def _mention(words: str, names: set[str]) -> Mention:
    sign = plain_signs(words[:1])
    sign, rest = (sign, words[1:].strip()) if sign in ("+", "-") else ("", words)
    if caseless(rest) in names:
        return Mention(sign, None, rest)
    if first := _COUNT_FIRST.fullmatch(rest):
        return Mention(sign, int(first[1]), first[2])
    if last := _COUNT_LAST.fullmatch(plain_signs(rest)):
        return Mention(last[2] or sign, int(last[3]), rest[: last.end(1)])
    return Mention(sign, None, rest)


def named_in_full(typed: str, names: Collection[str]) -> str | None:
    """Return the name that was typed, or whose plural was."""
    return next(filter(None, (one_named(one, names, loosely=True) for one in singulars(typed))), None)


def name_among(typed: str, names: Iterable[str], otherwise: str) -> str:
    """Return the name that was typed, in full, as a plural or by the start of a word. `otherwise` is the refusal."""
    known = list(names)
    if found := named_in_full(typed, known):
        return found
    begun = names_begun(typed, known)
    if len(begun) > 1:
        raise Refusal(f"'{typed[:40]}' could be {listed(begun[:6], 'or')}.")
    if not begun:
        raise Refusal(otherwise + did_you_mean(typed, known))
    return begun[0]


def names_begun(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names with a word that starts so. Those whose first word does come first."""
    start = fold(typed)
    found = [name for name in dict.fromkeys(names) if f" {start}" in f" {fold(name)}"] if start else []
    return sorted(found, key=lambda name: not fold(name).startswith(start))


def check_named(mention: Mention, example: str) -> None:
    if not mention.name or _NUMBER.fullmatch(mention.name):
        raise Refusal(f"A name is missing. Type such as {example}.")
