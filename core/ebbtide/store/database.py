"""Connecting to a campaign file with the settings that keep it safe."""

import sqlite3
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine, event

_PRAGMAS = (
    # A rollback journal, because people copy a campaign as one file; with WAL that would lose commits.
    "synchronous=EXTRA",
    "fullfsync=ON",
    "foreign_keys=ON",
    # Files come from other people.
    "trusted_schema=OFF",
    "cell_size_check=ON",
)


def connect(path: Path, mode: str) -> Connection:
    """`mode` is SQLite's: `ro`, `rw`, or `rwc`, the only one that makes a missing file."""

    def opened() -> sqlite3.Connection:
        # With no isolation level the driver sends no BEGIN of its own; ours makes DDL transactional too.
        connection = sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True, isolation_level=None)
        try:
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    engine = create_engine("sqlite://", creator=opened, poolclass=NullPool)
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine.connect()
