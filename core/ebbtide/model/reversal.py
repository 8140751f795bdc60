"""Taking back one old entry while keeping what followed it."""

from collections.abc import Sequence

from ebbtide.model.changes import Change
from ebbtide.model.entry import Entry
from ebbtide.model.state import State
from ebbtide.refusal import Refusal

# Every spend adds to this tally, in any order, so it is no conflict that a later one did too.
_DRAIN = ("fight", "drained")


def reversal(state: State, entry: Entry, later: Sequence[Entry]) -> list[Change]:
    """Return the changes that take the entry back, or refuse, naming the first later move that built on it."""
    if not entry.changes:
        raise Refusal(f"'{entry.label}' changed nothing, so there is nothing to reverse.")
    changes = [change.flipped() for change in reversed(entry.changes) if change.path != _DRAIN]
    for other in later:
        if any(mine.overlaps(theirs) for mine in changes for theirs in other.changes):
            raise Refusal(f"'{entry.label}' cannot be reversed alone: '{other.label}' changed the same thing later.")
    if (fight := state.fight) and fight.id == entry.fight:
        drained = sum(change.after - change.before for change in entry.changes if change.path == _DRAIN)
        changes.append(Change(_DRAIN, fight.drained, fight.drained - drained))
    return changes
