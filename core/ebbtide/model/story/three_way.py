"""Putting together two versions of a text that both began as a third."""

from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple


class _Edit(NamedTuple):
    """The lines that take the place of the original's, from `start` up to `end`."""

    start: int
    end: int
    lines: tuple[str, ...]


def merged_text(original: str, mine: str, theirs: str) -> str | None:
    """Return the text with the changes of both, or None where both changed the same line.

    Lines that both added in one place are all kept, mine first.
    """
    if original in (mine, theirs) or mine == theirs:
        return theirs if mine == original else mine
    lines = original.split("\n")
    both = dict.fromkeys([*_edits(lines, mine), *_edits(lines, theirs)])
    edits = sorted(both, key=lambda edit: (edit.start, edit.end))
    if any(_clash(first, second) for first, second in pairwise(edits)):
        return None
    for edit in reversed(edits):
        lines[edit.start : edit.end] = edit.lines
    return "\n".join(lines)


def only_adds(before: str, after: str) -> bool:
    """Whether every line of `before` that says anything is still in `after`, in the same order."""
    left = iter(after.splitlines())
    return all(line in left for line in before.splitlines() if line.strip())


def _edits(lines: list[str], text: str) -> list[_Edit]:
    new = text.split("\n")
    return [
        _Edit(start, end, tuple(new[first:last]))
        for kind, start, end, first, last in SequenceMatcher(None, lines, new).get_opcodes()
        if kind != "equal"
    ]


def _clash(first: _Edit, second: _Edit) -> bool:
    if first.start == first.end == second.start == second.end:
        # Two blocks of front matter cannot follow each other, and what both added must not be there twice.
        return first.start == 0 or any(line.strip() and line in first.lines for line in second.lines)
    return second.start < first.end
