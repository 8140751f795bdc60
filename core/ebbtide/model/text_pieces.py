"""Where two versions of a long text differ, so that an edit to it is stored without the rest."""

from bisect import bisect_left
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate

LONG_TEXT = 400
# So much unchanged text goes with a piece on each side, to know its place by.
_CONTEXT = 24


def changed_pieces(before: str, after: str) -> Iterator[tuple[str, str, int]]:
    """Yield each old piece, its new text, and where it begins once those before it have been replaced."""
    if before == after:
        return
    head, tail = _shared_ends(before, after)
    old, new = (text[head : len(text) - tail].splitlines(keepends=True) for text in (before, after))
    old_at, new_at = (list(accumulate(map(len, lines), initial=head)) for lines in (old, new))
    text = before
    for kind, old_first, old_end, new_first, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal":
            gone, come = before[old_at[old_first] : old_at[old_end]], after[new_at[new_first] : new_at[new_end]]
            first, last = _shared_ends(gone, come)
            start, end = new_at[new_first] + first, new_at[new_first] + len(gone) - last
            come = come[first : len(come) - last]
            at = max(0, start - _CONTEXT)
            yield text[at : end + _CONTEXT], text[at:start] + come + text[end : end + _CONTEXT], at
            text = text[:start] + come + text[end:]


def _shared_ends(one: str, other: str) -> tuple[int, int]:
    """How long a start they share, and then how long an end."""
    most = min(len(one), len(other))
    head = bisect_left(range(1, most + 1), True, key=lambda length: one[:length] != other[:length])
    return head, bisect_left(range(1, most - head + 1), True, key=lambda length: one[-length:] != other[-length:])
