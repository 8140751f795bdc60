"""A campaign's identity: a random word in its file, which stays the same when the file is renamed or moved."""

from uuid import uuid4

from sqlalchemy import Connection, insert

from ebbtide.storage.tables import identity


def write_new_identity(connection: Connection) -> None:
    connection.execute(insert(identity).prefix_with("OR REPLACE"), {"id": 1, "word": uuid4().hex})
