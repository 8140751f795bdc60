"""Letting a file in: is it a campaign, is it whole, and can this Ebbtide read it? Nothing here changes it."""

from pathlib import Path

from sqlalchemy import Connection

from ebbtide.refusal import Refusal
from ebbtide.storage.database import connect, header, pragma, transaction
from ebbtide.storage.faults import Missing, Unsound, foreign, plain_errors
from ebbtide.storage.tables import APPLICATION_ID
from ebbtide.storage.upgrades import current_format, upgraded


def located(path: Path) -> Path:
    """The file's one true path, so that all its links share a lock and a set of backups."""
    try:
        if path.is_file():
            return path.resolve()
        if path.is_dir():
            raise Refusal(f"{path} is a folder, not a campaign.")
    except OSError as error:
        raise Refusal(f"{path.name[:250]} could not be opened: {(error.strerror or str(error)).lower()}.") from error
    raise Missing(f"There is no campaign at {path}.")


def admit(path: Path) -> Connection:
    """Connect to a campaign of this format or an older one. Call it within `plain_errors`."""
    if not path.stat().st_size:
        raise Unsound("it is empty")
    application, version = header(path)
    if application != APPLICATION_ID:
        raise foreign(path)
    _check_format(path, version)
    connection = connect(path)
    try:
        with transaction(connection):
            # The first read rolls back what a crash left half done, and holds the file still.
            _check_format(path, pragma(connection, "user_version"))
            whole = pragma(connection, "page_count") * pragma(connection, "page_size")
            if path.stat().st_size < whole and pragma(connection, "journal_mode") != "wal":
                raise Unsound("its end is cut off")
    except BaseException:
        connection.close()
        raise
    return connection


def is_outdated(connection: Connection) -> bool:
    return bool(pragma(connection, "user_version") < current_format())


def brought_up_to_date(path: Path, connection: Connection) -> Connection:
    """A private copy of an outdated campaign, in the current format."""
    try:
        with plain_errors(path):
            return upgraded(connection)
    except Exception as error:
        cause = getattr(error, "cause", None) or str(error).rstrip(".")
        raise Refusal(
            f"{path.name} could not be brought up to date: {cause}. "
            "It was left as it is, and still opens in the Ebbtide that made it."
        ) from error


def _check_format(path: Path, version: int) -> None:
    if version > current_format():
        raise Refusal(f"{path.name} was made by a newer Ebbtide (format {version}). Update Ebbtide to open it.")
    if version < 1:
        raise Unsound("its format number is lost")
