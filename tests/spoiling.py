"""Reading and spoiling a campaign file behind Ebbtide's back."""

import sqlite3
from contextlib import closing


def sql(path, *statements):
    """Return the rows of the last statement."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def scramble(path, table):
    """Write over the first page of a table or an index."""
    [(page,)] = sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    [(size,)] = sql(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xa5" * size)


def cut(path, length):
    path.write_bytes(path.read_bytes()[:length])


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
