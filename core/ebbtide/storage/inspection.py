"""Saying what a campaign file holds, and whether all of it is sound."""

from pathlib import Path

from msgspec import Struct
from sqlalchemy import Connection

from ebbtide.model.names import counted, listed
from ebbtide.model.state import State
from ebbtide.storage import history
from ebbtide.storage.atomic_copy import snapshot
from ebbtide.storage.checks import check_everything, check_state
from ebbtide.storage.database import transaction
from ebbtide.storage.faults import plain_errors
from ebbtide.storage.reading import admit, brought_up_to_date, is_outdated, located
from ebbtide.storage.rows import Contents


class Summary(Struct, frozen=True):
    """`moves` counts those that are not undone, and `last_move` is the label of the last of them."""

    state: State
    moves: int
    undone: int
    last_move: str

    def __str__(self) -> str:
        state = self.state
        counts = [
            counted(len(state.characters), "character"),
            counted(len(state.enemies), "enemy", "enemies"),
            counted(len(state.encounters), "encounter"),
            counted(self.moves, "move"),
        ]
        return listed([*counts, f"{self.undone:,} undone"] if self.undone else counts)


def summarise(path: Path) -> Summary:
    """A quick look, which refuses only what would not open."""
    path = located(path)
    with plain_errors(path), admit(path) as source:
        connection = brought_up_to_date(path, source) if is_outdated(source) else source
        with connection, transaction(connection):
            return _summary(connection, check_state(connection))


def check_file(path: Path) -> Summary:
    """Test everything, on a copy, so that play goes on meanwhile. Raises `Damaged` with the first fault."""
    path = located(path)
    with plain_errors(path):
        with admit(path) as source:
            copy = brought_up_to_date(path, source) if is_outdated(source) else snapshot(source)
        with copy, transaction(copy):
            return _summary(copy, check_everything(copy))


def _summary(connection: Connection, contents: Contents) -> Summary:
    cursor = contents.cursor
    last = history.first_after(connection, cursor - 1, cursor) if cursor else None
    done, undone = history.count(connection, through=cursor), history.count(connection, after=cursor)
    return Summary(contents.state, done, undone, last.label if last else "")
