"""Writing a whole campaign into an empty database: a new one, or a copy of one that is open."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from msgspec.structs import replace
from sqlalchemy import Connection, insert

from ebbtide.model.state import State
from ebbtide.refusal import Refusal
from ebbtide.storage.database import pragma, transaction
from ebbtide.storage.digests import digests_in
from ebbtide.storage.identity import write_identity
from ebbtide.storage.rows import write_first
from ebbtide.storage.tables import APPLICATION_ID, portraits
from ebbtide.storage.upgrades import current_format


def write_campaign(connection: Connection, state: State, images: Mapping[str, bytes], identity: str = "") -> None:
    """Without an `identity` it is a new campaign, and gets one of its own."""
    with transaction(connection):
        pragma(connection, f"application_id={APPLICATION_ID}")
        pragma(connection, f"user_version={current_format()}")
        write_first(connection, state)
        write_identity(connection, identity)
        for digest, image in images.items():
            connection.execute(insert(portraits), {"digest": digest, "image": image})


def write_without_history(
    connection: Connection, state: State, portrait: Callable[[str], bytes | None], identity: str
) -> None:
    """Only the pictures and attachments in use go along. One that cannot be read does not stop the rest."""
    images = {}
    for digest in digests_in(state):
        with suppress(Refusal):
            if (image := portrait(digest)) is not None:
                images[digest] = image
    characters = {
        key: one if one.portrait in images else replace(one, portrait="") for key, one in state.characters.items()
    }
    write_campaign(connection, replace(state, characters=characters), images, identity)
