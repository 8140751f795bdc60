"""Comparing and listing names the way people do.

Only `exact` says whether two names are the same. The rest help to find a name from what was typed.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

_T = TypeVar("_T")

# Letters whose accent Unicode does not split off.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
# The marks that people leave off: accents on Latin and Greek letters, the dots of ё, Hebrew and Arabic vowels.
# Any other makes another letter, as in ガ, й and ज़.
_OPTIONAL_MARKS = re.compile(
    "(?<![\u0300-\u036f\u0400-\u052f])[\u0300-\u036f]+|(?<=\u0435)\u0308"
    "|[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0655\u0670]"
)
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
AS_WRITTEN, OTHER_CASE, FOLDED = range(3)


@lru_cache(maxsize=32768)
def exact(name: str) -> str:
    """What makes a name itself: all but spare spaces, and how Unicode happens to encode its letters."""
    return " ".join(unicodedata.normalize("NFC", name).split())


@lru_cache(maxsize=32768)
def caseless(name: str) -> str:
    """`Ana  Marín` → `ana marín`. Full-width letters and a word processor's apostrophe become ordinary ones."""
    return exact(unicodedata.normalize("NFKC", name).lower().replace("’", "'"))


@lru_cache(maxsize=32768)
def fold(name: str) -> str:
    """`Ana  Marín` → `ana marin`, for searching and sorting. Different names may fold alike."""
    if name.isascii():
        return " ".join(name.lower().split())
    letters = unicodedata.normalize("NFKD", caseless(name).casefold()).translate(_PLAIN)
    return exact(_OPTIONAL_MARKS.sub("", letters))


@lru_cache(maxsize=32768)
def plain(name: str) -> str:
    """As a move line reads it: folded, and without the commas and quotes that mean something there."""
    return fold(name.replace(",", " ").replace('"', " ")) or exact(name)


def unmarked(text: str) -> str:
    """Fold, and drop every mark in any script. The log's stored index is spelled so, which is why it cannot change."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    return _NOT_ASCII.sub(lambda letter: "" if unicodedata.combining(letter[0]) else letter[0], letters)


def likeness(typed: str, name: str) -> int:
    """How faithfully a name was typed, given that the two fold alike."""
    if exact(typed) == exact(name):
        return AS_WRITTEN
    return OTHER_CASE if caseless(typed) == caseless(name) else FOLDED


def adds_accents(typed: str, name: str) -> bool:
    """People leave accents off, but do not make them up: `Pena` may mean Peña, and `Peña` is not Pena."""
    return caseless(typed).replace("ς", "σ") != fold(typed) and caseless(typed) not in caseless(name)


def all_named(typed: str, things: Iterable[_T], name: Callable[[_T], str] = str) -> list[_T]:
    """Return the things whose whole name was typed most faithfully. More than one means that it is ambiguous."""
    folded = fold(typed)
    alike = [(likeness(typed, name(thing)), thing) for thing in things if fold(name(thing)) == folded]
    best = min((rank for rank, _ in alike), default=FOLDED)
    return [thing for rank, thing in alike if rank == best]


def one_named(typed: str, things: Iterable[_T], name: Callable[[_T], str] = str, loosely: bool = False) -> _T | None:
    """Return the one thing that is meant, where any other name would be a new thing.

    The case may differ, and `loosely` accents may be left off too, as long as only one fits.
    """
    found = all_named(typed, things, name)
    if len(found) != 1:
        return None
    known = name(found[0])
    fits = likeness(typed, known) != FOLDED or (loosely and not adds_accents(typed, known))
    return found[0] if fits else None


def exact_first(typed: str, things: Iterable[_T], name: Callable[[_T], str] = str) -> list[_T]:
    """Order a search's finds so that Enter takes the one whose name was typed. The rest stay as they are."""
    folded = fold(typed)
    return sorted(things, key=lambda thing: likeness(typed, name(thing)) if fold(name(thing)) == folded else FOLDED + 1)


def namesakes(coming: Iterable[str], here: Iterable[str]) -> dict[str, list[str]]:
    """For each `exact` name that is being brought in, the names here that it may stand for.

    A name that one of them spells exactly is not also taken by another.
    """
    arriving, present = dict.fromkeys(map(exact, coming)), dict.fromkeys(map(exact, here))
    free: dict[str, list[str]] = {}
    for name in present:
        if name not in arriving:
            free.setdefault(fold(name), []).append(name)
    return {
        name: [name]
        if name in present
        else [known for known in all_named(name, free.get(fold(name), ())) if not adds_accents(name, known)]
        for name in arriving
    }


def listed(names: Iterable[str], last: str = "and") -> str:
    """`Ana, Bo and Cy`."""
    *most, final = list(names) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def some(names: Sequence[str], most: int = 12, rest: str = "more") -> str:
    """`Ana, Bo and 40 more`."""
    return listed(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most:,} {rest}"])


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 check`, `3 checks`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def singulars(name: str) -> list[str]:
    """Return a name, and then each that it may be the plural of: `Torches` gives `Torche` and `Torch`."""
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "fe"), ("ves", "f"))
    return [name, *(name[: -len(many)] + one for many, one in endings if name.lower().endswith(many))]


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def unused_name(name: str, taken: Iterable[str]) -> str:
    """Return the name itself, or `Name 2`, `Name 3`… if it is taken or would differ only in case."""
    used = {caseless(other) for other in taken}
    number, unused = 1, name
    while caseless(unused) in used:
        number += 1
        unused = f"{name[:190]} {number}"
    return unused
