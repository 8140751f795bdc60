"""Bringing a campaign of an older format up to date. The number of steps sets the format's number."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from ebbtide.storage import history
from ebbtide.storage.atomic_copy import snapshot
from ebbtide.storage.checks import check_everything, check_inert
from ebbtide.storage.database import pragma, transaction
from ebbtide.storage.from_format_1 import to_format_2

if TYPE_CHECKING:
    from alembic.operations import Operations

# The first takes format 1 to 2, and so on. A step spells out its own tables and shapes, since the model moves on.
STEPS: list[Callable[["Operations"], None]] = [to_format_2]


def current_format() -> int:
    return 1 + len(STEPS)


def upgraded(source: Connection) -> Connection:
    """Return a private copy in the current format, checked as far as undo and redo reach. The source is only read."""
    from alembic.migration import MigrationContext
    from alembic.operations import Operations

    copy = snapshot(source)
    try:
        # A batch operation drops and remakes its table, which with foreign keys on deletes the rows that refer to it.
        pragma(copy, "foreign_keys=OFF")
        with transaction(copy):
            check_inert(copy)
            operations = Operations(MigrationContext.configure(copy))
            for step in STEPS[pragma(copy, "user_version") - 1 :]:
                step(operations)
            history.index_afresh(copy)
            pragma(copy, f"user_version={current_format()}")
            check_everything(copy, whole_log=False)
    except BaseException:
        copy.close()
        raise
    return copy
