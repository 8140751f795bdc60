"""Bringing a campaign of an older format up to date. The number of steps sets the format's number."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sqlalchemy import Column, Connection, Integer, Text

from ebbtide.storage import history
from ebbtide.storage.atomic_copy import snapshot
from ebbtide.storage.checks import check_everything, check_inert
from ebbtide.storage.database import pragma, transaction
from ebbtide.storage.identity import write_identity

if TYPE_CHECKING:
    from alembic.operations import Operations


def to_format_2(operations: "Operations") -> None:
    _upgrade_tables(operations, 1)


def to_format_3(operations: "Operations") -> None:
    _upgrade_tables(operations, 2)
    key = Column("id", Integer, primary_key=True, autoincrement=False)
    operations.create_table("identity", key, Column("word", Text, nullable=False))
    write_identity(operations.get_bind())


def _upgrade_tables(operations: "Operations", out_of: int) -> None:
    # Few launches need the older formats.
    from ebbtide.model.formats.chain import UPGRADES
    from ebbtide.storage.upgrade_tables import upgrade_tables

    upgrade_tables(operations, UPGRADES[out_of])


# The first takes format 1 to 2, and so on. A step spells out its own tables and shapes, since the model moves on.
STEPS: list[Callable[["Operations"], None]] = [to_format_2, to_format_3]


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
