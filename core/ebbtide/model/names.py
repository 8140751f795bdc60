"""Comparing and listing names the way people do."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Letters whose accent Unicode does not split off, and the apostrophe that word processors substitute.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "’": "'"})


@lru_cache(maxsize=32768)
def fold(name: str) -> str:
    """`Ana  Marín` → `ana marin`."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN))
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


def listed(names: Iterable[str], last: str = "and") -> str:
    """`Ana, Bo and Cy`."""
    *most, final = list(names) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 check`, `3 checks`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def unused_name(name: str, taken: Iterable[str]) -> str:
    """Return the name itself, or `Name 2`, `Name 3`… if it is taken."""
    folded = {fold(other) for other in taken}
    number, unused = 1, name
    while fold(unused) in folded:
        number += 1
        unused = f"{name[:190]} {number}"
    return unused
