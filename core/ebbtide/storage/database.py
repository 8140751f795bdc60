"""Connecting to a campaign file with the settings that keep it safe."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from pathlib import Path, PurePath
from typing import Any, cast

from sqlalchemy import Connection, NullPool, create_engine, event

# How long to wait for another program to let go of the file, in seconds.
PATIENCE = 5.0

PRAGMAS = (
    # Files come from other people.
    "trusted_schema=OFF",
    "cell_size_check=ON",
    # A rollback journal, because people copy a campaign as one file; with WAL that would lose commits.
    "synchronous=EXTRA",
    "fullfsync=ON",
    "foreign_keys=ON",
)


def uri_of(path: PurePath) -> str:
    """SQLite takes no host in a URI, so a network share's server must be part of the path."""
    rest = path.as_uri().removeprefix("file://")
    return f"file://{rest}" if rest.startswith("/") else f"file:////{rest}"


def connect(path: Path, mode: str = "rw") -> Connection:
    """`mode` is SQLite's, and only `rwc` makes a missing file. Readers use `rw` too, to roll back after a crash."""
    return _connect(f"{uri_of(path.absolute())}?mode={mode}")


def scratch() -> Connection:
    """A private database that spills from memory to a temporary file, and is gone once closed."""
    return _connect("")


@contextmanager
def peek(path: Path) -> Iterator[sqlite3.Connection]:
    """Yield a connection that only looks: it takes no lock and writes nothing.

    An ordinary connection would write to a stranger's file, by rolling back its journal or folding in its WAL. An
    ordinary `open` would drop the locks that SQLite holds on it in this process.
    """
    with closing(sqlite3.connect(f"{uri_of(path.absolute())}?mode=ro&immutable=1", uri=True)) as connection:
        # Lets a file be read that is shorter than it says.
        connection.execute("PRAGMA writable_schema=ON")
        yield connection


def header(path: Path) -> tuple[int, int]:
    """Return `application_id` and `user_version`."""
    with peek(path) as connection:
        application, version = (
            connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        return application, version


def driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def pragma(connection: Connection, statement: str) -> Any:
    """Run a pragma without starting a transaction, in which some would do nothing. Returns its first value."""
    rows = driver(connection).execute(f"PRAGMA {statement}").fetchall()
    return rows[0][0] if rows else None


@contextmanager
def transaction(connection: Connection) -> Iterator[Connection]:
    raw = driver(connection)
    try:
        with connection.begin():
            yield connection
    finally:
        # When COMMIT finds the file busy, SQLite keeps the transaction open and SQLAlchemy forgets it.
        if not connection.invalidated and raw.in_transaction:
            raw.rollback()


def _connect(uri: str) -> Connection:
    _wanted.set(uri)
    return _ENGINE.connect()


def _opened() -> sqlite3.Connection:
    # With no isolation level the driver sends no BEGIN of its own; ours makes DDL transactional too.
    # A campaign may be lent to another thread, and `CampaignFile` then has the two take turns.
    connection = sqlite3.connect(
        _wanted.get(), uri=True, isolation_level=None, timeout=PATIENCE, check_same_thread=False
    )
    try:
        for setting in PRAGMAS:
            connection.execute(f"PRAGMA {setting}")
    except BaseException:
        connection.close()
        raise
    return connection


# One engine for every file, since each engine compiles every statement afresh.
_wanted: ContextVar[str] = ContextVar("uri")
_ENGINE = create_engine("sqlite://", creator=_opened, poolclass=NullPool)
event.listen(_ENGINE, "begin", lambda connection: driver(connection).execute("BEGIN"))
